// The Fano plane, with real cards for its points.
import { drawCard, drawToken } from "../cards/drawing.js";
import { h } from "../lib/tree.js";

/** @param {{plane: Plane, art: Art, lit: number}} state @param {(changes: object) => void} change */
export function fano({ plane: { cards }, art, lit }, change) {
  const bearers = (/** @type {number} */ symbol) =>
    cards.flatMap((card, i) => (card.includes(symbol) ? [i] : []));
  const shared = (/** @type {number} */ a, /** @type {number} */ b) =>
    cards[a].find((s) => cards[b].includes(s)) ?? 0;
  /** The third card on the line through two. @param {number} a @param {number} b */
  const third = (a, b) => bearers(shared(a, b)).find((card) => card !== a && card !== b) ?? 0;
  const corners = [0, 1, cards.findIndex((card) => !card.includes(shared(0, 1)))];
  const middles = corners.map((_, i) => third(corners[(i + 1) % 3], corners[(i + 2) % 3]));
  const toward = (/** @type {number} */ i, /** @type {number} */ far) => [
    50 + far * Math.sin((i * 2 * Math.PI) / 3),
    57 - far * Math.cos((i * 2 * Math.PI) / 3),
  ];
  const at = new Map([[third(corners[0], middles[0]), [50, 57]]]);
  corners.forEach((card, i) => at.set(card, toward(i, 45)).set(middles[i], toward(i, -22.5)));
  const circle = shared(middles[0], middles[1]);
  const lines = art.symbols.map((_, symbol) => {
    const look = { key: symbol, class: symbol === lit && "lit" };
    const points = bearers(symbol)
      .map((card) => at.get(card))
      .join(" ");
    return symbol === circle
      ? h("circle", { cx: 50, cy: 57, r: 22.5, ...look })
      : h("polyline", { points, ...look });
  });
  const points = [...at].map(([card, [x, y]]) =>
    drawCard(art, card, { lit: [lit], style: { left: `${x}%`, top: `${y / 0.92}%` } }),
  );
  const tokens = art.symbols.map((_, symbol) =>
    drawToken(art, symbol, {
      class: symbol === lit && "chosen",
      "aria-current": symbol === lit && "true",
      onclick: () => change({ lit: symbol }),
    }),
  );
  return [
    h(
      "div",
      { class: "fano" },
      h("svg", { viewBox: "0 0 100 92", "aria-hidden": "true" }, lines),
      points,
    ),
    h("div", { class: "palette" }, tokens),
  ];
}
