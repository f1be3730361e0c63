// The maths page: one state, and a tree for each of its figures.
import { fetchArt } from "../cards/art.js";
import { always, api, latestOnly } from "../lib/api.js";
import { recall, remember } from "../lib/memory.js";
import { toast } from "../lib/messages.js";
import { byId } from "../lib/site.js";
import { render } from "../lib/tree.js";
import { clocks } from "./clocks.js";
import { crossing } from "./crossing.js";
import { examiner, EXAMPLE } from "./examiner.js";
import { explorer, exploring } from "./explorer.js";
import { fano } from "./fano.js";

/** The built-in deck's cards are shuffled, so put them in the order of the plane's.
 * @param {number} size @param {() => boolean} retry @returns {Promise<Figure>} */
async function builtIn(size, retry = always) {
  const [plane, art] = await Promise.all([
    api(`maths/planes/${size}`, { retry }),
    fetchArt(`themes/mixed/${size}`, { retry }),
  ]);
  const bySymbols = new Map(
    art.cards.map((spots) => [`${spots.map(([s]) => s).sort((a, b) => a - b)}`, spots]),
  );
  const cards = plane.cards.map((/** @type {number[]} */ card) => bySymbols.get(`${card}`));
  return {
    plane: { ...plane, names: art.symbols.map(({ name }) => name) },
    art: { ...art, cards },
  };
}

/** @type {MathsState} */
let state = {
  fano: null,
  crossing: null,
  explorer: null,
  clocks: { way: "clock 6", slopeA: 0, slopeB: 2, height: 0 },
  examiner: {
    ...recall("examined", { text: EXAMPLE, reading: "" }, "sessionStorage"),
    ...{ thinking: false, answer: null, problem: "", fault: 0 },
  },
};

/** @type {Record<string, (part: any, change: (changes: object) => void, actions: MathsActions) => Child>} */
const FIGURES = { fano, crossing, explorer, clocks, examiner };

/** @param {keyof MathsState} name @param {object} changes */
function set(name, changes) {
  state = { ...state, [name]: { ...state[name], ...changes } };
  // A whole deck may have been typed in, card by card.
  const { text, reading } = state.examiner;
  if (name === "examiner") remember("examined", { text, reading }, "sessionStorage");
  render(
    byId(name),
    FIGURES[name](state[name], (more) => set(name, more), actions),
  );
}

const latest = latestOnly();

/** @param {(retry: () => boolean) => Figure | Promise<Figure>} ask */
const show = (ask) => latest(ask).then((figure) => set("explorer", exploring(figure)), toast);

/** @type {MathsActions} */
const actions = {
  resize: (size) => show((retry) => builtIn(size, retry)),
  explore: (plane) =>
    show(() => ({ plane, art: null })).then(() => byId("explorer").scrollIntoView()),
};

builtIn(3).then((figure) => set("fano", { ...figure, lit: 0 }), toast);
builtIn(8).then(
  (figure) => set("crossing", { ...figure, picked: [], lost: null, guessed: [], offset: 0 }),
  toast,
);
actions.resize(6);
set("clocks", {});
set("examiner", {});
byId("verdicts").addEventListener("click", (/** @type {any} */ { target }) => {
  if (target.dataset.why) render(byId("why"), target.dataset.why);
});
