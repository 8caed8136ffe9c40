// The home from above, in metres, with north up.

import { h } from "./dom.js";

/** `marks` have a box, a label and perhaps a colour. `onTap` gets shares of the width and height. */
export function drawMap(holder, { map, rooms = [], robot, route = [] }, marks, onTap) {
  if (!map) {
    holder.replaceChildren(h("p", { class: "note" }, "There is no map yet. It grows as the camera sees the home."));
    return;
  }
  const [left, bottom, right, top] = map.bounds;
  const area = { x: left, y: -top, width: right - left, height: top - bottom };
  let svg = holder.querySelector("svg");
  if (!svg) holder.replaceChildren((svg = h("svg", { class: "map", role: "img" }, h("image"), h("g"))));
  const [image, overlay] = svg.children;
  const source = `api/map/${map.id}`;
  if (image.getAttribute("href") !== source) {
    for (const [name, value] of Object.entries({ ...area, href: source })) image.setAttribute(name, value);
    svg.setAttribute("viewBox", Object.values(area).join(" "));
  }
  const labels = marks.map((mark) => mark.words ?? mark.label).join("; ");
  svg.setAttribute("aria-label", `The home from above${robot ? ", with the robot" : ""}${labels && `. Marked: ${labels}`}`);
  svg.onclick = onTap && ((event) => {
    const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
    const shares = [(at.x - area.x) / area.width, (at.y - area.y) / area.height];
    if (shares.every((share) => share >= 0 && share <= 1)) onTap(map.id, ...shares);
  });

  // What is read keeps its size on the screen, however large the home is.
  const pixel = svg.clientWidth ? Math.max(area.width / svg.clientWidth, area.height / svg.clientHeight) : 0.02;
  const pinned = (x, y, attributes, ...children) =>
    h("g", { transform: `translate(${x} ${-y}) scale(${pixel})`, ...attributes }, children);
  const middle = (box) => [(box[0] + box[3]) / 2, (box[1] + box[4]) / 2];
  overlay.replaceChildren(
    ...rooms.filter((room) => room.label).map((room) => pinned(...room.point.slice(0, 2), { class: "room" }, h("text", {}, room.label))),
    h("polyline", { class: "route casing", points: route.map(([x, y]) => `${x},${-y}`).join(" ") }),
    h("polyline", { class: "route", points: route.map(([x, y]) => `${x},${-y}`).join(" ") }),
    ...marks.map(({ box, label, color = "#ffc933" }) =>
      h("g", { class: "mark", "--own": color },
        h("rect", { x: box[0], y: -box[4], width: box[3] - box[0], height: box[4] - box[1] }),
        pinned(...middle(box), {}, h("circle", { r: 11 }), h("text", {}, label)))),
    ...(robot ? [pinned(robot[0], robot[1], { class: "robot" }, h("circle", { r: 12 }),
      h("path", { d: "M8 0L-5 6L-2 0L-5 -6Z", transform: `rotate(${(-robot[2] * 180) / Math.PI})` }))] : []),
  );
}
