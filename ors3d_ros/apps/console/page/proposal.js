// A plan that waits for a yes: what was understood, its targets, and its timeline.

import { $, button, buttons, card, duration, h, photo, photoOf, sentence, settling } from "./dom.js";
import { act } from "./link.js";
import { openPicker } from "./picker.js";

export function drawProposal(plan) {
  const decide = (confirm, options) => act("decide", { id: plan.id, confirm }, options);
  const change = async () => {
    if (!(await decide(false, { quietly: true }))) return;
    $("request-text").value = plan.request;
    $("request-text").focus();
  };
  const unread = plan.unread.map((words) => `“${words}”`).join(" or ");
  const remarks = plan.remarks || (unread && `I did not understand ${unread}, so the plan leaves that out.`);
  const saving = plan.saved >= 60 ? `, and saves ${duration(plan.saved)} by working while things run` : "";
  return card("Shall I start?", "attention",
    plan.request && h("blockquote", {}, marked(plan.request, plan.unread)),
    remarks && h("p", { class: "warning" }, remarks),
    h("ol", { class: "chores" }, plan.subtasks.map((subtask) =>
      h("li", {}, badge(subtask), h("div", {},
        h("strong", {}, sentence(subtask.text)), h("p", { class: "note" }, terms(subtask)), targets(subtask))))),
    timeline(plan),
    h("p", {}, `It takes ${duration(plan.total)}${saving}.`),
    buttons(
      settling("Start", () => decide(true), { class: "primary" }),
      settling("Change", change),
      settling("Drop", () => decide(false))));
}

export const badge = ({ id, color }) => h("span", { class: "badge", "--own": color }, id);

export function pointOut(subtask, { role, phrase }) {
  openPicker({
    title: `Where is ${phrase}?`,
    verb: "It is there",
    action: (point) => ({ do: "point_out", subtask: subtask.id, text: subtask.text, role, point }),
  });
}

/** Each is a button, since any guess may need correcting. */
export function targets(subtask) {
  return h("div", { class: "targets" }, subtask.targets.map((target) => {
    const doubt = target.found ? target.ambiguous && "one of several" : "not found yet";
    const picture = target.found ? !target.area && photoOf(target.box, target.phrase) : photo();
    const caption = h("span", {}, target.role === "destination" && "→ ", target.phrase, doubt && h("em", {}, doubt));
    const label = `Point out ${target.phrase}${doubt ? `: ${doubt}` : ""}`;
    return button([picture, caption], () => pointOut(subtask, target), { class: "target", "aria-label": label });
  }));
}

function terms({ duration: seconds, estimated, parallel, hazard, not_before, deadline, after, state }) {
  return [
    state && (state === "running" ? "running already" : "from before"),
    `${duration(seconds)}${estimated ? ", my guess" : ""}`,
    parallel && "runs by itself",
    hazard && "heat or water",
    after.length > 0 && `after ${after.join(" and ")}`,
    not_before > 0 && `starts in ${duration(not_before)}`,
    deadline !== null && `done within ${duration(deadline)}`,
  ].filter(Boolean).join(" · ");
}

function marked(request, unread) {
  const patterns = unread.map((words) => words.replace(/[.*+?^${}()|[\]\\]/g, "\\$&").replace(/\s+/g, "\\s+"));
  const parts = patterns.length ? request.split(new RegExp(`(${patterns.join("|")})`, "i")) : [request];
  return parts.map((part, at) => (at % 2 ? h("mark", {}, part) : part));
}

function timeline({ subtasks, steps, total }) {
  const bar = (begin, end, kind) =>
    h("span", { class: kind, "--from": `${(100 * begin) / total}%`, "--long": `${(100 * (end - begin)) / total}%` });
  const rows = subtasks.map((subtask) => {
    const own = steps.filter((step) => step.subtask === subtask.id);
    const [start, recheck] = ["start", "recheck"].map((kind) => own.find((step) => step.kind === kind));
    return [badge(subtask), h("div", { class: "track", "--own": subtask.color },
      recheck && bar(start?.end ?? 0, recheck.begin, "running"), own.map((step) => bar(step.begin, step.end, "busy")))];
  });
  return [
    h("div", { class: "timeline", "aria-hidden": "true" }, rows, h("span"),
      h("div", { class: "axis note" }, h("span", {}, "now"), h("span", {}, duration(total)))),
    h("details", {}, h("summary", {}, "Step by step"),
      h("ol", {}, steps.map((step) => h("li", {}, `After ${duration(step.begin)}: ${step.text}`)))),
  ];
}
