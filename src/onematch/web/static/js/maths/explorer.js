// A full deck's cards on their grid, and as a table of crosses.
import { drawCard, drawToken } from "../cards/drawing.js";
import { button, labelled, row, select, table } from "../lib/controls.js";
import { sizes, t } from "../lib/site.js";
import { h } from "../lib/tree.js";

/** A deck that was pasted has names and no `art`. @param {Figure} figure */
export const exploring = ({ plane, art }) => ({
  ...{ plane, art, lit: -1, crosses: false },
  horizon: plane.names.length - 1,
  lost: plane.cards.map((_, card) => card).slice(plane.present),
  touched: /** @type {number[]} */ ([]),
});

/** @typedef {ReturnType<typeof exploring>} Explorer */

/** @param {Explorer} state */
function finding({ plane: { cards, names }, touched, lost, lit, horizon }) {
  const list = touched.length ? cards[touched[0]].map((symbol) => names[symbol]).join(", ") : "";
  if (touched.length === 2)
    return t("One line goes through both. Their match is: {name}.", { name: names[lit] });
  if (lost.includes(touched[0]))
    return t("The lines through this hole say what was on it: {names}.", { names: list });
  if (touched.length) return t("This card has: {names}. Now touch another.", { names: list });
  if (lit === horizon)
    return t(
      "The line of “{name}” is the horizon itself. Choose another horizon to bring it onto the grid.",
      { name: names[lit] },
    );
  if (lit >= 0)
    return t("The line of “{name}”. It wraps round the edges, and ends on the horizon.", {
      name: names[lit],
    });
  return lost.length
    ? t("Each missing card leaves a hole. Touch one.")
    : t("Touch two cards to see their match, or a symbol to light its line.");
}

/** @param {Explorer} state */
function crossesOf({ plane: { cards, names, present }, art }) {
  const heads = names.map((name, symbol) => (art ? drawToken(art, symbol) : name));
  const rows = cards
    .slice(0, present)
    .map((card, i) => [i + 1, ...names.map((_, s) => (card.includes(s) ? "×" : ""))]);
  return table([t("Card"), ...heads], rows, { class: "crosses" });
}

/** @param {Explorer} state @param {(changes: Partial<Explorer>) => void} change @param {MathsActions} actions */
export function explorer(state, change, { resize }) {
  const {
    plane: { cards, names, grids },
    art,
    touched,
    lost,
    lit,
    horizon,
  } = state;
  const touch = (/** @type {number} */ card) => {
    const pair = touched.length === 1 && touched[0] !== card;
    const shared = pair && cards[card].find((symbol) => cards[touched[0]].includes(symbol));
    change({ touched: pair ? [touched[0], card] : [card], lit: pair ? Number(shared) : -1 });
  };
  const point = (/** @type {number} */ card) => {
    const [hole, on] = [lost.includes(card), cards[card].includes(lit) || touched.includes(card)];
    const face =
      art && !hole
        ? drawCard(art, card)
        : h("span", { class: ["token", hole && "lost"] }, hole ? "?" : card + 1);
    return button(face, () => touch(card), {
      id: `point-${card}`,
      class: on ? "on" : lit >= 0 && "off",
      "aria-label": hole ? t("Missing card") : t("Card {n}", { n: card + 1 }),
      "aria-pressed": `${on}`,
    });
  };
  const grid = grids[horizon];
  const rank = (/** @type {number[]} */ line, top = false) =>
    h(
      "div",
      { class: ["rank", top && "horizon"], style: { "--across": grid.horizon.length } },
      line.map(point),
    );
  const tokens = names.map((name, symbol) => {
    const attributes = {
      class: symbol === lit && "chosen",
      "aria-current": symbol === lit && "true",
      onclick: () => change({ lit: symbol, touched: [] }),
    };
    return art ? drawToken(art, symbol, attributes) : h("button", attributes, name);
  });
  const lose = () => {
    const first = Math.floor(Math.random() * cards.length);
    const second = (first + 1 + Math.floor(Math.random() * (cards.length - 1))) % cards.length;
    change({ lost: [first, second], lit: -1, touched: [] });
  };
  const title = t("The same deck as a table of crosses");
  return [
    row(
      labelled(
        t("Symbols a card"),
        select(
          sizes.map((n) => [n, `${n}`]),
          cards[0].length,
          (n) => resize(Number(n)),
          { id: "size" },
        ),
      ),
      labelled(
        t("Horizon"),
        select([...names.entries()], horizon, (n) => change({ horizon: Number(n) }), {
          id: "horizon",
        }),
      ),
    ),
    h(
      "div",
      { class: "explorer" },
      h(
        "div",
        { id: "grid" },
        rank(grid.horizon, true),
        [...grid.rows].reverse().map((line) => rank(line)),
      ),
      h(
        "div",
        {},
        h("p", { id: "finding", role: "status" }, finding(state)),
        h(
          "div",
          { id: "pair", class: "pair" },
          art && touched.map((card) => drawCard(art, card, { lit: [lit] })),
        ),
        h(
          "div",
          { id: "lines", class: "palette", role: "group", "aria-label": t("The symbols") },
          tokens,
        ),
        art && button(t("Lose two cards"), lose, { id: "lose" }),
      ),
    ),
    h(
      "details",
      { ontoggle: (/** @type {any} */ { target }) => change({ crosses: target.open }) },
      h("summary", {}, title),
      h(
        "p",
        {},
        t(
          "A row for each card, a column for each symbol. Any two rows have one cross in the same column. Turn the table on its side, and it is still a deck!",
        ),
      ),
      h(
        "div",
        { id: "crosses", class: "scrolls", tabindex: 0, role: "group", "aria-label": title },
        state.crosses && crossesOf(state),
      ),
    ),
  ];
}
