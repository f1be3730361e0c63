// The symbols on the cards, and the spares, which a tap or a drag swaps in.
import { drawToken } from "../cards/drawing.js";
import { button, row } from "../lib/controls.js";
import { t } from "../lib/site.js";
import { h } from "../lib/tree.js";
import { USE_ALL, canUseAll } from "./draft.js";
import { useAllLabel } from "./look.js";
import { editSymbol } from "./symbol_editor.js";

const SPARE = "application/x-onematch-spare";

/** The listeners of anything on whose symbols a spare can be dropped. @param {DraftView} draft @param {Session} session */
export const swapTarget = (draft, session) => ({
  ondragover: (/** @type {DragEvent} */ event) =>
    void (event.dataTransfer?.types.includes(SPARE) && event.preventDefault()),
  ondrop: (/** @type {any} */ event) => {
    const spare = event.dataTransfer.getData(SPARE);
    const under = draft.symbols[event.target.closest("[data-symbol]")?.dataset.symbol];
    if (spare && under) session.edit({ edit: "swap", item: Number(spare), other: under.id });
  },
});

/** With `bare`, only the symbols themselves.
 * @param {MakerState} state @param {Shown} deck @param {Session} session @returns {Child} */
export function symbols({ swapping }, { draft, art }, session, bare = false) {
  const laidOut = draft.cards.length > 0;
  const coming = draft.symbols.find(({ id, spare }) => id === swapping && spare);
  /** @param {DraftSymbol} symbol */
  const tap = (symbol) => {
    const { id, spare } = symbol;
    if (!(spare && laidOut) && !coming) return editSymbol(session, symbol);
    session.set({ swapping: spare && id !== swapping ? id : null });
    if (coming && !spare) session.edit({ edit: "swap", item: coming.id, other: id });
  };
  /** @param {boolean} spares */
  const tiles = (spares) =>
    draft.symbols.flatMap((symbol, at) => {
      if (spares !== (symbol.spare && laidOut) || draft.leaving?.includes(symbol.id)) return [];
      const ondragstart = (/** @type {DragEvent} */ event) =>
        event.dataTransfer?.setData(SPARE, `${symbol.id}`);
      const moves = spares
        ? { draggable: "true", ondragstart, "aria-pressed": `${symbol === coming}` }
        : { "data-symbol": at };
      const picture = symbol.faces.findIndex(({ kind }) => kind !== "word");
      const token = drawToken(art, at, { face: Math.max(0, picture), "aria-hidden": "true" });
      return [
        button([token, h("span", { class: "name" }, symbol.name)], () => tap(symbol), {
          key: symbol.id,
          class: symbol.trouble && "doubted",
          ...moves,
        }),
      ];
    });
  const [used, spares] = [tiles(false), tiles(true)];
  if (bare) return h("div", { class: "symbols" }, used);
  return [
    spares.length > 0 && [
      h("h2", { key: "spares" }, t("Spares ({n})", { n: spares.length })),
      h("div", { id: "spares", class: "symbols" }, spares),
      h(
        "p",
        { id: "swapping", role: "status" },
        coming
          ? [
              t("Now tap the symbol that “{name}” replaces.", { name: coming.name }),
              " ",
              button(t("Edit it instead"), () => editSymbol(session, coming), {
                class: "small",
              }),
            ]
          : t("These are on no card. Tap one, or drag it onto a symbol, to swap it in."),
      ),
      canUseAll(draft) && row(button(useAllLabel(draft), () => session.edit(USE_ALL))),
    ],
    h("h2", { key: "used" }, t("Symbols ({n})", { n: used.length })),
    h(
      "div",
      { id: "symbols", class: ["symbols", coming && "targets"], ...swapTarget(draft, session) },
      used,
    ),
  ];
}
