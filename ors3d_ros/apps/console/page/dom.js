// Builds elements. Text only ever becomes text nodes, so nobody's words are read as markup.

const SVG = new Set(["svg", "g", "image", "rect", "circle", "path", "polyline", "text"]);
const SETTLING = 800; // milliseconds in which a tap was still meant for what stood there before

export const $ = (id) => document.getElementById(id);

export function h(tag, attributes = {}, ...children) {
  const element = SVG.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

const drawn = new WeakMap();

/** Fills `element` with `draw(data)` if the data has changed, and keeps the keyboard's place. */
export function render(element, data, draw) {
  const key = JSON.stringify(data);
  if (drawn.get(element) === key) return;
  drawn.set(element, key);
  const focused = element.contains(document.activeElement) && document.activeElement;
  const name = (own) => own.getAttribute("aria-label") ?? own.textContent;
  element.replaceChildren(...[data && draw(data)].flat(Infinity).filter(Boolean));
  if (!focused) return;
  // A button that settles is for a new decision, and must not inherit a pressed key.
  const same = [...element.querySelectorAll("button:not(.settles)")].find((own) => name(own) === name(focused));
  const next = same ?? element.closest("main, dialog");
  if (!same) next.tabIndex = -1;
  next.focus({ preventScroll: true });
}

/** Ignores further taps until `work` is over, and for `lingering` milliseconds after. */
export async function whileBusy(element, work, lingering = SETTLING / 2) {
  if (element.getAttribute("aria-disabled") === "true") return;
  element.setAttribute("aria-disabled", "true");
  try {
    await work();
  } finally {
    setTimeout(() => element.removeAttribute("aria-disabled"), lingering);
  }
}

export function button(text, work, attributes = {}) {
  const element = h("button", { type: "button", ...attributes }, text);
  element.addEventListener("click", () => whileBusy(element, work));
  return element;
}

/** A button that cannot be hit by a tap that was on its way when it appeared. */
export function settling(text, work, attributes = {}) {
  const element = button(text, work, { ...attributes, "aria-disabled": "true" });
  element.classList.add("settles");
  setTimeout(() => element.removeAttribute("aria-disabled"), SETTLING);
  return element;
}

export const card = (title, kind, ...children) =>
  h("section", { class: `card ${kind}`, "aria-label": title }, h("h2", {}, title), children);
export const buttons = (...children) => h("div", { class: "buttons" }, children);
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export function duration(seconds) {
  if (seconds < 59.5) return `${Math.round(seconds)} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export function clockFace(seconds) {
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  return parts.slice(parts[0] ? 0 : 1).map((part, at) => String(part).padStart(at ? 2 : 1, "0")).join(":");
}

/** A photograph that leaves a plain tile if there is none. */
export function photo(source, words) {
  const image = source && h("img", { src: source, alt: words, onerror: () => image.remove() });
  return h("span", { class: "photo" }, image);
}

export const photoOf = (box, words) => photo(`api/photo?box=${box}`, `Photograph of ${words}`);
