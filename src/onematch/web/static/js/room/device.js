// The phone itself: sounds, and keeping the screen on.
import { recall, remember } from "../memory.js";

/** @type {Record<string, number[]>} */
const TUNES = {
  tick: [520],
  mine: [660, 990],
  theirs: [392],
  wrong: [180, 140],
  end: [523, 659, 784, 1047],
};

/** @type {AudioContext | undefined} */
let audio;
// Browsers allow sound only after a touch.
addEventListener("pointerup", () => (audio ??= new AudioContext()), { once: true });

export const isMuted = () => recall("muted", false);
export const toggleMute = () => remember("muted", !isMuted());

/** @param {string} tune */
export function sound(tune) {
  if (!audio || isMuted()) return;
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

/** @type {HTMLVideoElement | undefined} */
let film;

export function stayAwake() {
  if (document.hidden) return;
  if (navigator.wakeLock) return void navigator.wakeLock.request("screen").catch(() => {});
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
  film.play().catch(() => {});
}
