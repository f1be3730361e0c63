// Why 57: the symbols on a grid, each card a line through eight of them, and any two lines crossing.
import { match } from "../cards/deck.js";
import { drawCard, drawToken } from "../cards/drawing.js";
import { button, row } from "../lib/controls.js";
import { t } from "../lib/site.js";
import { h } from "../lib/tree.js";

const OFFERED = 6; // cards to pick from at a time

/** `lost` is a card that was taken away, and `guessed` the symbols of it that were found again.
 * @typedef {{plane: Plane, art: Art, picked: number[], lost: number | null, guessed: number[], offset: number}} Crossing */

/** Where each symbol lies, in cells. The horizon is a row of its own, above. @param {Plane} plane */
function placesOf({ points: { rows, horizon } }) {
  /** @type {Map<number, number[]>} */
  const places = new Map(horizon.map((symbol, x) => [symbol, [x + 0.5, 0.5]]));
  rows.forEach((line, y) =>
    line.forEach((symbol, x) => places.set(symbol, [x + 1, rows.length - y + 0.9])),
  );
  return places;
}

/** A line's steps. One that wraps round the edge, or goes to the horizon, is dashed.
 * @param {number[][]} points @param {string} colour */
function line(points, colour) {
  const far = points.filter(([, y]) => y < 1);
  const ordered =
    far.length > 1
      ? far.sort((a, b) => a[0] - b[0])
      : [...points.filter(([, y]) => y > 1).sort((a, b) => a[0] - b[0] || b[1] - a[1]), ...far];
  const rises = ordered.slice(1).map(([, y], at) => Math.round(y - ordered[at][1]));
  const usual = rises.reduce((best, rise) => (Math.abs(rise) < Math.abs(best) ? rise : best));
  return ordered.slice(1).map(([x2, y2], at) => {
    const [x1, y1] = ordered[at];
    const wraps = rises[at] !== usual || (y2 < 1 && far.length === 1);
    return h("line", {
      x1,
      y1,
      x2,
      y2,
      class: [colour, wraps && "wraps"],
      style: { "--step": at },
    });
  });
}

/** @param {Crossing} state */
function finding({ plane: { names, cards }, art, picked, lost, guessed }) {
  if (lost !== null && guessed.length < cards[lost].length)
    return t(
      "One card is gone. Each number says how many cards a symbol is still on. Tap the symbols that are one short.",
    );
  if (lost !== null) return t("They lie on one line: that is the lost card, found again.");
  if (picked.length === 2)
    return t(
      "Two lines cross at exactly one point. Here it is {name}, the match of these two cards.",
      { name: names[match(art, picked[0], picked[1])] },
    );
  return picked.length
    ? t("Its eight symbols lie on a line, which wraps round the edges. Now pick another card.")
    : t("Pick a card to see its line.");
}

/** @param {Crossing} state @param {(changes: Partial<Crossing>) => void} change */
export function crossing(state, change) {
  const { plane, art, picked, lost, guessed, offset } = state;
  const [places, { cards }, across] = [placesOf(plane), plane, plane.points.horizon.length];
  const found = lost !== null && guessed.length === cards[lost].length;
  const shown = found ? [Number(lost)] : picked;
  const shared = shown.length === 2 ? match(art, shown[0], shown[1]) : -1;
  const tokens = [...places].map(([symbol, [x, y]]) => {
    const on = shown.flatMap((card, at) =>
      cards[card].includes(symbol) ? [at ? "second" : "first"] : [],
    );
    const short = lost !== null && cards[lost].includes(symbol);
    const guess = () =>
      void (short && !guessed.includes(symbol) && change({ guessed: [...guessed, symbol] }));
    const classes = [
      symbol === shared ? "both" : on[0],
      guessed.includes(symbol) && "first",
      shown.length && !on.length && "off",
    ];
    const style = { left: `${(100 * x) / across}%`, top: `${(100 * y) / (across + 0.5)}%` };
    return h(
      "div",
      { class: ["point", ...classes], style },
      drawToken(art, symbol, lost === null || found ? {} : { onclick: guess, "data-short": short }),
      lost !== null && !found && h("b", { class: short && "short" }, across - Number(short)),
    );
  });
  const lines = shown.map((card, at) =>
    h(
      "g",
      { key: card },
      line(
        cards[card].map((s) => places.get(s) ?? []),
        at ? "second" : "first",
      ),
    ),
  );
  const pick = (/** @type {number} */ card) =>
    change({
      lost: null,
      guessed: [],
      picked: picked.length === 1 && picked[0] !== card ? [picked[0], card] : [card],
    });
  // Steps of 11 go through every card, and mix the slopes.
  const offered = Array.from(
    { length: OFFERED },
    (_, at) => (8 + 11 * (offset + at)) % cards.length,
  ).map((card) =>
    button(drawCard(art, card, { lit: [shared] }), () => pick(card), {
      "aria-label": t("Card {n}", { n: card + 1 }),
      "aria-pressed": `${picked.includes(card)}`,
      class: ["first", "second"][picked.indexOf(card)],
    }),
  );
  const lose = () =>
    change({ picked: [], guessed: [], lost: Math.floor(Math.random() * cards.length) });
  return h(
    "div",
    { class: "explorer" },
    h(
      "div",
      { class: "plane" },
      h("svg", { viewBox: `0 0 ${across} ${across + 0.5}`, "aria-hidden": "true" }, lines),
      tokens,
    ),
    h(
      "div",
      {},
      h("p", { id: "crossed", role: "status" }, finding(state)),
      h(
        "div",
        { id: "offered" },
        found ? drawCard(art, Number(lost), { class: "found" }) : offered,
      ),
      row(
        button(
          t("Other cards"),
          () => change({ offset: offset + OFFERED, picked: [], lost: null, guessed: [] }),
          { id: "others" },
        ),
        lost !== null && !found
          ? button(t("Show me"), () => change({ guessed: cards[lost] }), { id: "reveal" })
          : button(t("Take a card away"), lose, { id: "take" }),
      ),
    ),
  );
}
