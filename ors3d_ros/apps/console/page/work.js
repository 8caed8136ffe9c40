// The work in hand, and whatever waits for a person.

import { $, button, buttons, card, clockFace, h, photo, photoOf, render, sentence, settling } from "./dom.js";
import { act } from "./link.js";
import { badge, pointOut, targets } from "./proposal.js";

const MORE = 300; // seconds
const OPTIONS = { retry: "Retry", mark_done: "Mark done", finished_early: "It has finished", more_time: "5 more minutes", skip: "Skip" };
const STATES = { pending: "to do", active: "in hand", waiting: "needs you" };
export const isOver = ({ state }) => ["done", "failed", "skipped", "cancelled"].includes(state);

export function showWork(state) {
  const { alarms = [], question, proposal, confirmation_id: waiting, subtasks = [], requests = [] } = state;
  render($("alarms"), alarms.length > 0 && { alarms, id: state.alarms_id }, drawAlarms);
  const asked = requests.filter((request) => request !== question?.text);
  const about = subtasks.find(({ id }) => id === question?.subtask);
  render($("attention"), {
    question: about && { ...question, about: { id: about.id, text: about.text } },
    asked,
    waiting: !proposal && asked.length > 0 && waiting,
  }, ({ question, asked, waiting }) => [question && drawQuestion(question), asked.length > 0 && drawRequests(asked, waiting)]);

  const busy = subtasks.some((subtask) => !isOver(subtask));
  render($("now"), (busy || state.state === "paused") && { state: state.state, step: state.step || (subtasks.some((own) => own.state === "active") && "I am taking a close look."), goal: state.goal, busy }, drawNow);
  render($("work"), subtasks.length > 0, () => card("Chores", "", h("ol", { class: "chores", id: "chores" })));
  if (subtasks.length) showChores(subtasks);
  render($("said"), state.said?.length > 0 && state.said.slice(-8).reverse(), drawSaid);
}

/** Each row is drawn by itself, so that a change in one does not swallow a tap on another. */
function showChores(subtasks) {
  const list = $("chores");
  while (list.children.length > subtasks.length) list.lastChild.remove();
  subtasks.forEach(({ remaining, ...subtask }, at) => {
    const row = list.children[at] ?? list.appendChild(h("li"));
    render(row, subtask, drawChore);
    const countdown = row.querySelector(".countdown");
    countdown.textContent = remaining === null ? "" : remaining < 0 ? `${clockFace(-remaining)} late` : `${clockFace(remaining)} left`;
    countdown.classList.toggle("late", remaining < 0);
  });
}

function drawChore(subtask) {
  const { id, text, state, reason, options } = subtask;
  const steer = (option) => act(option, { subtask: id, text, ...(option === "more_time" && { seconds: MORE }) });
  return [badge(subtask), h("div", {},
    h("div", { class: "line" }, h("strong", {}, sentence(text)), h("span", { class: `pill ${state}` }, STATES[state] ?? state)),
    h("p", { class: "countdown", role: "timer" }),
    reason && h("p", { class: "note" }, sentence(reason)),
    (!isOver(subtask) || state === "failed") && targets(subtask),
    options.length > 0 && buttons(options.map((option) =>
      button(OPTIONS[option], () => steer(option), { class: "small", "aria-label": `${OPTIONS[option]}: ${text}` }))))];
}

function drawNow({ state, step, goal, busy }) {
  const words = { paused: "I am paused. The timers go on.", held: "I am being held. The timers go on.", waiting: "I am waiting for you." };
  return card("Now", "",
    h("p", { class: "step" }, words[state] ?? (step || "I am waiting for the next step.")),
    buttons(
      state === "paused" && settling("Resume", () => act("resume"), { class: "primary" }),
      goal && state !== "paused" && settling("This step is done", () => act("finish_step", { id: goal })),
      busy && settling("Cancel the rest", () => act("cancel"))));
}

function drawAlarms({ alarms, id }) {
  return card(alarms.length > 1 ? "Alarms" : "Alarm", "alarm",
    h("ul", {}, alarms.map((alarm) => h("li", {}, alarm))),
    buttons(settling("I have seen to it", () => act("acknowledge", { id }), { class: "primary" })));
}

function drawRequests(requests, waiting) {
  const decide = (confirm) => act("decide", { id: waiting, confirm });
  return card("I need you", "attention",
    h("ul", {}, requests.map((request) => h("li", {}, request))),
    waiting && buttons(settling("Confirm", () => decide(true), { class: "primary" }), settling("Discard", () => decide(false))));
}

function drawQuestion(question) {
  const { id, choices, phrase, about } = question;
  const none = async () => (await act("choose", { id, choice: 0 })) && pointOut(about, question);
  return card(choices.length > 1 ? `Which one is ${phrase}?` : `Is this ${phrase}?`, "attention",
    h("div", { class: "choices" }, choices.map(({ words, photo: has, box }, at) =>
      settling(
        [has ? photo(`api/choice/${id}/${at + 1}`, `Photograph of ${words}`) : photoOf(box, words), h("span", {}, `${letter(at)}: ${words}`)],
        () => act("choose", { id, choice: at + 1 }),
        { class: "choice" }))),
    buttons(settling("None of these", none)));
}

export const letter = (at) => String.fromCharCode(65 + at);

function drawSaid(said) {
  const time = (at) => new Date(1000 * at).toLocaleTimeString([], { hour: "2-digit", minute: "2-digit" });
  return card("What I said", "", h("ul", { class: "log" }, said.map(({ at, text }) => h("li", {}, h("time", {}, time(at)), h("span", {}, text)))));
}
