// The phone itself: sounds, and keeping the screen on.
import { language } from "../lib/site.js";
import { secondsLeft } from "./entrance.js";
import { tuneForMove } from "./tunes.js";

/** @type {Record<string, number[]>} */
const TUNES = {
  tick: [520],
  gain: [660, 990],
  move: [392],
  loss: [180, 140],
  end: [523, 659, 784, 1047],
};

/** @type {AudioContext | undefined} */
let audio;

/** What a change sounds like, if anything. @param {RoomState} before @param {RoomState} after */
export function tuneOf(before, after) {
  const views = after.play?.sides.map(({ view }) => view) ?? [];
  if (views[0] !== before.play?.sides[0].view && views[0]?.events.length) return tuneForMove(views);
  if (!before.room || !after.room) return null;
  if (after.room.stage === "results" && before.room.stage === "play") return "end";
  if (after.room.members.length > before.room.members.length) return "move";
  return secondsLeft(after) && secondsLeft(after) !== secondsLeft(before) ? "tick" : null;
}

/** @param {string} tune */
export function sound(tune) {
  if (audio?.state !== "running") return;
  for (const [index, frequency] of TUNES[tune].entries()) {
    const start = audio.currentTime + index * 0.08;
    const [note, gain] = [
      new OscillatorNode(audio, { type: "triangle", frequency }),
      new GainNode(audio),
    ];
    gain.gain.setValueAtTime(0.18, start);
    gain.gain.exponentialRampToValueAtTime(0.001, start + 0.18);
    note.connect(gain).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.2);
  }
}

/** Says the word that this page's player has just found, in the deck's language.
 * @param {RoomState} before @param {RoomState} after */
export function readAloud(before, { play, art }) {
  const view = play?.sides[0].view;
  if (!art || !view || view === before.play?.sides[0].view) return;
  const own = view.events.find(({ kind, seat }) => kind === "claim" && seat === view.seat);
  const name = art.symbols[own?.symbols?.[0] ?? -1]?.name;
  if (!name || !window.speechSynthesis) return;
  const speech = new SpeechSynthesisUtterance(name.split(" / ")[0]);
  speech.lang = art.language ?? language;
  speechSynthesis.cancel();
  speechSynthesis.speak(speech);
}

/** Nobody can scroll a television, so a page that is too long for it is set in smaller type. */
export function fitTelevision() {
  const { style } = document.documentElement;
  style.fontSize = "";
  if (innerWidth < innerHeight) return; // it is in somebody's hand
  const usual = parseFloat(getComputedStyle(document.body).fontSize);
  for (let share = 0.96; share > 0.5 && document.body.offsetHeight > innerHeight; share -= 0.04)
    style.fontSize = `${usual * share}px`;
}

/** @type {HTMLVideoElement | undefined} */
let film;

/** @type {Promise<WakeLockSentinel | void> | undefined} */
let lock;

function stayAwake() {
  if (navigator.wakeLock) {
    const forget = () => (lock = undefined);
    lock ??= navigator.wakeLock.request("screen").then((held) => {
      held.onrelease = forget;
      return held;
    }, forget);
    return;
  }
  // Plain HTTP, as on a home network, has no wake lock. A playing film keeps most screens on.
  if (!film) {
    const canvas = Object.assign(document.createElement("canvas"), { width: 2, height: 2 });
    setInterval(() => canvas.getContext("2d")?.clearRect(0, 0, 2, 2), 1000);
    canvas.getContext("2d");
    film = Object.assign(document.createElement("video"), {
      muted: true,
      playsInline: true,
      className: "unseen",
    });
    film.setAttribute("aria-hidden", "true");
    film.srcObject = canvas.captureStream();
    document.body.append(film);
  }
  if (film.paused) film.play().catch(() => {});
}

// Safari grants the wake lock, and lets sound start, only during a tap. Both are lost again to a
// call or a locked screen, where it leaves the sound "interrupted". So every tap asks if need be.
function wake() {
  if (document.hidden) return;
  if (audio && audio.state !== "running") audio.resume().catch(() => {});
  stayAwake();
}
for (const type of ["pointerup", "click", "keydown"])
  addEventListener(type, () => ((audio ??= new AudioContext()), wake()), true);
document.addEventListener("visibilitychange", wake);
if (navigator.wakeLock) wake();
