// The dialog in which a person points something out, names it, or both.

import { $, h, sentence, whileBusy } from "./dom.js";
import { post, toast } from "./link.js";
import { drawMap } from "./map.js";

let state = {};
let point = null;
let taps = 0;

export function keepPickerFresh(newState) {
  state = newState;
  if (state.down) $("picker").close();
  else if ($("picker").open) draw();
}

/**
 * `action(point, name)` gives what to have the agent do. With a `name`, even an empty one, the
 * dialog asks for a name, and without `pointing` for nothing else.
 */
export async function openPicker({ title, verb, action, name = null, pointing = true, rooms = false }) {
  point = null;
  taps += 1;
  $("picker-title").textContent = title;
  $("picker-use").textContent = verb;
  $("picker-naming").hidden = name === null;
  $("picker-name").required = name !== null;
  $("picker-name").value = name ?? "";
  $("picker-pointing").hidden = !pointing;
  $("picker-photo").replaceChildren();
  $("picker-known").replaceChildren();
  note("");
  $("picker").firstElementChild.onsubmit = (event) => {
    event.preventDefault();
    if (pointing && !point) return note("Tap it first.");
    whileBusy($("picker-use"), () =>
      post("api/do", action(point, $("picker-name").value)).then(({ message }) => {
        $("picker").close();
        toast(message);
      }, (error) => note(error.message)), 0);
  };
  $("picker").showModal();
  draw();
  if (pointing) offer(rooms ? state.rooms : await fetch("api/objects").then((reply) => reply.json(), () => []));
}

/** The list is the way in for a keyboard or a screen reader. */
function offer(known) {
  const label = (own, at) => (own.id ? `${own.label} (object ${own.id})` : own.label || `unnamed room ${at + 1}`);
  known.sort((one, other) => one.label.localeCompare(other.label));
  $("picker-known").replaceChildren(h("option", { value: "" }, "Choose…"), ...known.map((own, at) => h("option", { value: at }, label(own, at))));
  $("picker-known").onchange = ({ target }) => {
    const own = known[target.value];
    point = own?.point;
    taps += 1;
    $("picker-photo").replaceChildren(...(own?.id ? [h("img", { src: `api/photo?box=${own.box}`, alt: `Photograph of the ${own.label}` })] : []));
    draw();
  };
}

async function tap(picture, across, down) {
  const number = (taps += 1);
  point = null;
  try {
    const found = await post("api/tap", { picture, across, down });
    if (number !== taps) return;
    point = found.point;
    $("picker-known").value = "";
    $("picker-photo").replaceChildren(...(found.photo ? [tappable(found.photo)] : []));
    note(found.photo ? "The frame in the photograph shows what you tapped." : "No photograph shows that spot.");
  } catch (error) {
    $("picker-photo").replaceChildren();
    note(error.message);
  }
  draw();
}

function tappable(id) {
  const onclick = ({ target, offsetX, offsetY }) => tap(id, offsetX / target.width, offsetY / target.height);
  return h("img", { src: `api/photo/${id}`, alt: "Photograph of the spot that you tapped", onclick });
}

function draw() {
  drawMap($("picker-map"), { ...state, route: [] }, point ? [{ box: [...point, ...point], label: "✓", words: "your spot" }] : [], tap);
}

function note(text) {
  $("picker-note").textContent = sentence(text);
}

$("picker-close").onclick = () => $("picker").close();
