// The sheet of the score pad. It lives in this browser, where several tabs may have it open.
import { recall, remember } from "../lib/memory.js";
import { freeName } from "../lib/namesakes.js";

const UNDO_STEPS = 50;
export const MOST_PLAYERS = 60;

/** @type {Pad} */
export const BLANK = { players: [], away: [], scoring: "booklet", cards: 57, rows: [] };

/** @returns {Pad} */
export const savedPad = () => ({ ...BLANK, ...recall("pad", {}) });

/** @returns {Pad[]} */
export const earlierPads = () => recall("pad.undo", []);

/** Other tabs watch the pad, so it goes last. @param {Pad} pad @param {Pad[]} earlier */
function save(pad, earlier) {
  remember("pad.undo", earlier);
  remember("pad", pad);
}

/** Every change is made to what is saved now, so that no tab writes over another's.
 * @param {(pad: Pad) => Partial<Pad>} change */
export function changePad(change) {
  const pad = savedPad();
  const changed = { ...pad, ...change(pad) };
  if (JSON.stringify(changed) === JSON.stringify(pad)) return;
  save(changed, [...earlierPads(), pad].slice(-UNDO_STEPS));
}

export function undo() {
  const steps = earlierPads();
  const pad = savedPad();
  // A sheet from before there was a history can still lose its last game.
  const earlier = steps.pop() ?? { ...pad, rows: pad.rows.slice(0, -1) };
  save(earlier, steps);
}

/** The places on the sheet of those who play the next game. @param {Pad} pad */
export const playing = ({ players, away }) =>
  [...players.keys()].filter((at) => !away.includes(at));

/** @param {Pad} pad @param {number} at @param {string} name */
export function renamed({ players }, at, name) {
  const others = players.filter((_, other) => other !== at);
  return { players: players.map((old, each) => (each === at ? freeName(others, name) : old)) };
}
