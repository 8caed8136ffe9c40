// The page's link to the console's server.

import { $, sentence } from "./dom.js";

const SILENCE = 2500; // milliseconds; the server sends something every second
const RETRY = 1000;
const UNSENT = "the link to the robot is down, so that may not have reached it";
let toastTimer;

/** Calls `show` with each new state, or with `{ down }` while there is no link. */
export async function follow(show) {
  const secret = new URLSearchParams(location.hash.slice(1)).get("secret");
  if (secret) {
    history.replaceState(null, "", location.pathname);
    await post("login", { secret }).catch((error) => toast(error.message, true));
  }
  for (;;) {
    await listen(show);
    show({ down: "link" });
    const reply = await fetch("api/state", { signal: AbortSignal.timeout(SILENCE) }).catch(() => null);
    if (reply?.status === 401) {
      show({ down: "secret" });
      await new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
      return follow(show);
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY));
  }
}

function listen(show) {
  return new Promise((resolve) => {
    const socket = new WebSocket(new URL("api/state", location.href).href.replace(/^http/, "ws"));
    let heard = Date.now();
    const end = () => {
      socket.onmessage = socket.onclose = document.onvisibilitychange = window.onoffline = null;
      clearInterval(watch);
      socket.close();
      resolve();
    };
    const check = () => Date.now() - heard > SILENCE && end();
    const watch = setInterval(check, 250);
    document.onvisibilitychange = check; // a phone's timers sleep with its screen
    socket.onclose = window.onoffline = end;
    socket.onopen = () => $("toast").textContent === sentence(UNSENT) && toast("");
    socket.onmessage = ({ data }) => {
      heard = Date.now();
      const state = JSON.parse(data);
      if (state) show(state.agent ? state : { ...state, down: "agent" });
    };
  });
}

/** Returns the reply's JSON, or throws the server's refusal. */
export async function post(path, body) {
  const sound = body instanceof Blob;
  const reply = await fetch(path, {
    method: "POST",
    headers: { "Content-Type": sound ? "audio/recording" : "application/json" },
    body: sound ? body : JSON.stringify(body),
  }).catch(() => {
    throw new Error(UNSENT);
  });
  if (reply.status === 413) throw new Error(`that is over the limit of ${sound ? "16 MB" : "128 kB"}`);
  if (!reply.ok) throw new Error(await reply.text());
  return reply.json();
}

/** Has the agent do something, shows what it says, and returns whether it was done. */
export async function act(name, fields = {}, { quietly = false } = {}) {
  try {
    const { message } = await post("api/do", { do: name, ...fields });
    toast(quietly ? "" : message);
    return true;
  } catch (error) {
    toast(error.message, true);
    return false;
  }
}

/** A refusal stays until it is tapped, or something else is said. */
export function toast(text, refused = false) {
  clearTimeout(toastTimer);
  $("toast").textContent = sentence(text);
  $("toast").className = refused ? "refused" : "";
  $("toast").onclick = () => toast("");
  if (!refused) toastTimer = setTimeout(() => toast(""), 3000 + 60 * text.length);
}
