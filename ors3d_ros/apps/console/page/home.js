// Questions about the home, its names and rooms, and the state of the set-up.

import { $, button, buttons, card, h, photoOf, render, sentence, whileBusy } from "./dom.js";
import { act, post, toast } from "./link.js";
import { openPicker } from "./picker.js";

const conversation = Math.random().toString(36).slice(2);
const MOST_PHOTOS = 12;

export function showHome(state, request) {
  render($("answer"), state.answer, (answer) => drawAnswer(answer, request));
  const rooms = state.rooms?.map((room) => ({ ...room, taught: state.names.some((name) => isOf(room, name)) }));
  render($("names"), state.names?.filter((name) => !rooms.some((room) => isOf(room, name))), drawNames);
  render($("rooms"), rooms, drawRooms);
  render($("nodes"), state.nodes, (nodes) => card("The agent", "", findings(nodes.map(({ node, ...rest }) => ({ check: node, ...rest })))));
  render($("invitation"), state.invites, () => card("Add a phone", "",
    h("p", { class: "note" }, "Whoever scans this can see the home and move the robot."),
    h("details", {}, h("summary", {}, "Show the code"), h("img", { src: "api/invitation", alt: "QR code of the console's link", loading: "lazy" }))));
}

const isOf = ({ label, point: [x, y] }, { name, box }) => name === label && box[0] < x && x < box[3] && box[1] < y && y < box[4];

function drawAnswer({ question, sentence: said, task, mentions }, request) {
  return card("Answer", "",
    question && h("blockquote", {}, question),
    h("p", { class: "step" }, said),
    h("div", { class: "targets" }, mentions.filter(({ area }) => !area).slice(0, MOST_PHOTOS).map(({ id, label, box, found }) =>
      h("span", { class: "target" }, photoOf(box, `the ${label}`), h("span", {}, label, h("em", {}, `object ${id}${found ? "" : ", a guess"}`))))),
    task && buttons(button("Plan these chores", () => request(task), { class: "primary" })));
}

const rename = (old) => openPicker({
  title: `Rename “${old}”`, verb: "Rename", name: old, pointing: false, action: (_, name) => ({ do: "rename", old, name }),
});

const edits = (name) => buttons(
  button("Rename", () => rename(name), { class: "small", "aria-label": `Rename ${name}` }),
  button("Forget", () => confirm(`Forget “${name}”?`) && act("forget", { name }), { class: "small", "aria-label": `Forget ${name}` }));

function drawNames(names) {
  const teach = () => openPicker({ title: "Name a thing", verb: "Remember it", name: "", action: (point, name) => ({ do: "teach", name, point }) });
  return card("Names", "",
    names.length ? h("ul", { class: "names" }, names.map(({ name, box }) =>
      h("li", {}, photoOf(box, name), h("div", {}, h("strong", {}, name), edits(name)))))
      : h("p", { class: "note" }, "Teach me what you call things, and I will not mistake them."),
    buttons(button("Name a thing", teach, { class: "primary" })));
}

function drawRooms(rooms) {
  const name = ({ label, point }) => openPicker({
    title: "Name this room", verb: "Remember it", name: label, pointing: false, action: (_, name) => ({ do: "teach", name, point, room: true }),
  });
  return rooms.length > 0 && card("Rooms", "", h("ul", { class: "names" }, rooms.map((room, at) => {
    const label = room.label || `unnamed room ${at + 1}`;
    return h("li", {}, h("div", { class: "line" }, h("strong", {}, label),
      room.taught ? edits(label) : button(room.label ? "Rename" : "Name it", () => name(room), { class: "small", "aria-label": `Name the ${label}` })));
  })));
}

function findings(rows) {
  return h("ul", { class: "findings" }, rows.map(({ check = "doctor", level = "error", message, cure }) =>
    h("li", {}, h("span", { class: `pill ${level}` }, level),
      h("div", {}, h("strong", {}, sentence(check)), h("p", {}, message), cure && h("p", { class: "note" }, `Mend: ${cure}`)))));
}

$("ask").onsubmit = async (event) => {
  event.preventDefault();
  const text = $("ask-text").value;
  $("ask-text").value = "";
  $("thinking").textContent = `Thinking about “${text}”`;
  if (!(await act("ask", { text, conversation }))) $("ask-text").value ||= text;
  if ($("thinking").textContent.includes(text)) $("thinking").textContent = "";
};

$("ask-this").onclick = () => openPicker({
  title: "What is this?", verb: "Ask", action: (point) => ({ do: "ask", text: "What is this?", conversation, point }),
});

$("check").onclick = () => whileBusy($("check"), async () => {
  $("findings").replaceChildren(h("p", {}, "Checking…"));
  const rows = await post("api/doctor", {}).catch((error) => toast(error.message, true));
  const worst = (row) => ["error", "warning", "ok"].indexOf(row.level);
  $("findings").replaceChildren(findings((rows ?? []).sort((one, other) => worst(one) - worst(other))));
});
