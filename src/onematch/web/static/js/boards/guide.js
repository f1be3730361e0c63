// A guided turn: the real board, on a deal that waits for the learner.
import { mention } from "../cards/drawing.js";
import { whatToTap } from "../cards/how_to.js";
import { felt } from "../felt/felt.js";
import { games, t } from "../lib/site.js";
import { h } from "../lib/tree.js";
import { isWrong } from "./claiming.js";
import { boardOf } from "./index.js";
import { actions, promptLine } from "./parts.js";
import { seeing } from "./side.js";

/** @param {Step[]} steps @param {number} at @param {Side} [before] @returns {Guide} */
export const guideAt = (steps, at, before) => ({
  steps,
  at,
  side: seeing(before, steps[at].view, 0),
  slipped: false,
});

/** @param {Art} art @param {Action} made @param {Action} wanted */
function isWanted(art, made, wanted) {
  const parts = (/** @type {Action} */ { kind, cards = [], symbols = [], spot = 0 }) =>
    `${kind} ${[...cards].sort()} ${[...symbols].sort()} ${spot}`;
  return made.kind === "claim" ? !isWrong(art, made) : parts(made) === parts(wanted);
}

/** @param {Art} art @param {Guide} guide @param {(guide: Guide | null) => void} change null when it is done */
export function guided(art, guide, change) {
  const { steps, at, side, slipped } = guide;
  const { text, view, action, symbols } = steps[at];
  const next = () => change(at + 1 < steps.length ? guideAt(steps, at + 1, side) : null);
  const board = boardOf({
    ...side,
    art,
    name: (seat) => (seat === view.seat ? t("You") : t("A rival")),
    pick: (picks) => change({ ...guide, side: { ...side, picked: { ...side.picked, ...picks } } }),
    act: (made) =>
      action && isWanted(art, made, action)
        ? next()
        : change({ ...guideAt(steps, at), slipped: true }),
  });
  /** @param {Item} item @returns {Item} */
  const pointed = (item) => ({
    ...item,
    lit: [...(item.lit ?? []), ...symbols],
    hint: Boolean(
      item.tap && (action?.cards?.includes(item.card ?? -1) || symbols.includes(item.token ?? -1)),
    ),
  });
  const sections = board.sections.map((section) => ({
    ...section,
    items: section.items.map(pointed),
  }));
  const onward = [
    { label: at + 1 < steps.length ? t("Next") : t("Got it"), primary: true, press: next },
  ];
  const words = text === games[view.game].how ? whatToTap(view.game, art) : text;
  const tokens = action?.kind === "claim" ? [] : symbols.map((symbol) => mention(art, symbol));
  return h(
    "div",
    { class: "table guide", "data-step": at },
    promptLine([slipped && `${t("Not quite.")} `, words, tokens]),
    felt(art, sections),
    actions(action ? (board.buttons ?? []) : onward),
  );
}
