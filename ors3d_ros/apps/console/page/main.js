// Puts the page together. It keeps no state of its own: all comes from the agent.

import { $, card, h, render, sentence, whileBusy } from "./dom.js";
import { showHome } from "./home.js";
import { act, follow } from "./link.js";
import { drawMap } from "./map.js";
import { keepPickerFresh } from "./picker.js";
import { drawProposal } from "./proposal.js";
import { chimeFor, toggleRecording } from "./sound.js";
import { isOver, letter, showWork } from "./work.js";

const DOWN = {
  link: ["No link to the robot", "I cannot show what it is doing, and it may still be moving. I keep trying."],
  agent: ["The agent is not running", "It is starting, or has stopped. Appliances that it started may still be on."],
  secret: ["This console needs its secret", "Open the link that the robot printed when it started, or scan its QR code."],
};
let state = { down: "link" };

function show(newState) {
  const isNew = newState.proposal && newState.proposal.id !== state.proposal?.id;
  state = newState;
  const { down, proposal, question, alarms = [], requests = [] } = state;
  const status = down ? (down === "agent" ? "agent down" : "no link") : state.state;
  render($("status"), status, sentence);
  $("status").className = `pill ${down ? "error" : status}`;
  document.body.classList.toggle("down", Boolean(down));
  render($("down"), down, () => card(DOWN[down][0], "alarm", h("p", {}, DOWN[down][1])));
  render($("proposal"), proposal, drawProposal);
  const grant = state.nodes?.find(({ node }) => node === "grant");
  render($("waiting-for"), grant?.level !== "ok" && grant?.message, (message) =>
    `Not ready yet: ${message === "not running" ? "the grant node is not running" : message}.`);
  showWork(state);
  showHome(state, request);
  showMap();
  keepPickerFresh(state);
  const waiting = [alarms.length && `alarm ${state.alarms_id}`, question?.id, state.confirmation_id, ...requests].filter(Boolean);
  chimeFor(waiting);
  document.title = down ? "Robot: offline" : waiting.length ? "Robot: needs you" : "Robot";
  document.querySelector("nav button").classList.toggle("flagged", Boolean(proposal));
  if (isNew && document.activeElement.closest("#request")) $("proposal").scrollIntoView({ block: "start" });
}

function showMap() {
  const { proposal, question, subtasks = [], names = [], answer } = state;
  const chores = proposal?.subtasks ?? subtasks.filter((subtask) => !isOver(subtask));
  const marks = {
    work: [
      ...chores.flatMap(({ id, color, targets }) =>
        targets.filter(({ found }) => found).map(({ box, phrase }) => ({ box, color, label: id, words: phrase }))),
      ...(question?.choices ?? []).map(({ box, words }, at) => ({ box, words, label: letter(at) })),
    ],
    room: (answer?.mentions ?? []).filter(({ id }) => id).map(({ box, id, label }) => ({ box, label: id, words: label })),
    names: names.map(({ box, name }) => ({ box, label: sentence([...name][0]), words: name })),
  };
  drawMap($("map"), state, marks[document.body.dataset.tab] ?? []);
}

function openTab(name) {
  document.body.dataset.tab = name;
  for (const tab of document.querySelectorAll("nav button")) {
    tab.setAttribute("aria-current", tab.dataset.tab === name ? "page" : "false");
  }
  showMap();
}

function request(text) {
  openTab("work");
  return whileBusy($("plan"), async () => {
    $("plan").textContent = "Planning…";
    if ((await act("request", { text })) && $("request-text").value === text) $("request-text").value = "";
    $("plan").textContent = "Plan it";
  });
}

for (const tab of document.querySelectorAll("nav button")) tab.onclick = () => openTab(tab.dataset.tab);
for (const pause of document.querySelectorAll("#pause, .pause")) pause.onclick = () => act("pause");
$("request").onsubmit = (event) => {
  event.preventDefault();
  request($("request-text").value);
};
$("request-text").onkeydown = (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  $("request").requestSubmit();
};
$("speak").onclick = () => toggleRecording((text) => request(($("request-text").value = text)));
addEventListener("resize", showMap);
follow(show);
