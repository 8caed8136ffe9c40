// The chime for what waits for a person, and the microphone.

import { $ } from "./dom.js";
import { post, toast } from "./link.js";

const REPEAT = { alarm: 8000, question: 30000 }; // milliseconds
const LONGEST_RECORDING = 120000;
let context;
let waiting = [];
let chimedAt = 0;
let recorder;

/** A browser lets a page make sound only after a tap or a key. */
function wake() {
  context ??= new AudioContext();
  context.resume().then(remind);
}

/** `ids` stand for all that waits. A new one chimes at once, and the rest now and then. */
export function chimeFor(ids) {
  if (ids.some((id) => !waiting.includes(id))) chimedAt = 0;
  waiting = ids;
  remind();
}

function remind() {
  const alarm = waiting.some((id) => id.startsWith("alarm"));
  const awake = context?.state === "running";
  $("sound").hidden = awake || !waiting.length;
  if (!awake || !waiting.length || recorder || Date.now() < chimedAt + REPEAT[alarm ? "alarm" : "question"]) return;
  chimedAt = Date.now();
  (alarm ? [880, 660, 880, 660] : [660, 880]).forEach((frequency, at) => {
    const begin = context.currentTime + 0.2 * at;
    const [tone, gain] = [new OscillatorNode(context, { frequency }), new GainNode(context, { gain: 0.25 })];
    gain.gain.setTargetAtTime(0, begin + 0.1, 0.03);
    tone.connect(gain).connect(context.destination);
    tone.start(begin);
    tone.stop(begin + 0.2);
  });
}

/** Starts a recording, or ends it. `heard` gets the words. */
export async function toggleRecording(heard) {
  if (recorder) return recorder.stop();
  if (!navigator.mediaDevices) return toast("the browser allows the microphone only over HTTPS: give the console a certificate", true);
  const stream = await navigator.mediaDevices.getUserMedia({ audio: true }).catch((error) => toast(`there is no microphone to use: ${error.message}`, true));
  if (!stream) return;
  const show = (label, pressed) => {
    $("speak").textContent = label;
    $("speak").setAttribute("aria-pressed", pressed);
  };
  recorder = new MediaRecorder(stream);
  const limit = setTimeout(() => {
    recorder.ondataavailable = null; // half a request is worse than none
    recorder.stop();
    toast("a recording may last two minutes at most", true);
  }, LONGEST_RECORDING);
  recorder.ondataavailable = ({ data }) => {
    toast("Working out what you said…");
    post("api/listen", data).then(({ text }) => heard(text), (error) => toast(error.message, true));
  };
  recorder.onstop = () => {
    clearTimeout(limit);
    stream.getTracks().forEach((track) => track.stop());
    recorder = null;
    show("Speak", false);
  };
  recorder.start();
  show("Done speaking", true);
}

for (const event of ["pointerup", "keydown"]) addEventListener(event, wake);
setInterval(remind, 1000);
