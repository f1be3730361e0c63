// The deck's size, shape and back, each picked from a picture of it.
import { button, labelled, row, select, submitted, tick } from "../lib/controls.js";
import { numberBox } from "../lib/number_box.js";
import { language, languages, t } from "../lib/site.js";
import { h } from "../lib/tree.js";
import { filePicker } from "./adding.js";
import { USE_ALL, canUseAll, ownSize } from "./draft.js";

const SIZES = [3, 4, 5, 6, 8, 9, 10, 12];

/** @param {DraftView} draft */
export const useAllLabel = ({ symbols }) =>
  symbols.every(({ worded }) => worded) ? t("Use every word") : t("Use every picture");

/** A card with that many of the deck's own symbols. @param {Art} art @param {number} count */
function sample(art, count) {
  const side = 66 / Math.sqrt(count + 1);
  const dots = Array.from({ length: count }, (_, at) => {
    const middle = count > 5 && at >= Math.min(count - 1, 9);
    const ring = middle
      ? count - Math.min(count - 1, 9)
      : count > 5
        ? Math.min(count - 1, 9)
        : count;
    const [turn, far] = [(2 * Math.PI * at) / ring, middle ? 12 * Number(ring > 1) : 44 - side / 2];
    const style = {
      left: `${50 + far * Math.sin(turn)}%`,
      top: `${50 - far * Math.cos(turn)}%`,
      width: `${side}%`,
      height: `${side}%`,
    };
    const url = art.symbols[at]?.faces[0].url;
    return h(
      "span",
      { class: ["symbol", !url && "lacking"], style },
      url && h("img", { src: url, alt: "" }),
    );
  });
  return h("span", { class: "card" }, dots);
}

/** @param {DraftView} draft @param {(changes: object) => unknown} set @param {Session} session */
function forWords({ early_reader, word_language }, set, session) {
  const illustrate = submitted(({ language }) => session.edit({ edit: "illustrate", language }));
  const choices = Object.entries(languages).map(([value, name]) =>
    h("option", { value, selected: value === (word_language ?? language) }, name),
  );
  return h(
    "div",
    { id: "for-words" },
    h("h2", {}, t("Words")),
    tick("early-reader", t("Letters for early readers"), early_reader, (early_reader) =>
      set({ early_reader }),
    ),
    h(
      "form",
      { class: "row fill", onsubmit: illustrate },
      h("button", { id: "add-pictures" }, t("Add a picture to each word")),
      h("select", { name: "language", "aria-label": t("The words' language") }, choices),
    ),
  );
}

/** @param {Shown} deck @param {Session} session @returns {Child} */
export function look({ draft, art }, session) {
  const { style, per_card, card_count: cards, with_names } = draft;
  /** @param {object} changes @param {object} [looks] */
  const set = (changes, looks) => session.edit({ edit: "settings", ...changes, style: looks });
  const have = draft.symbols.length;
  const sizes = SIZES.filter(
    (size, at) => size <= 8 || have > SIZES[at - 1] ** 2 - SIZES[at - 1] + 1,
  ).map((size) => {
    const need = size * size - size + 1;
    return button(
      [
        sample(art, size),
        h("b", {}, t("{n} a card", { n: size })),
        h("small", {}, t("Needs {need}; you have {have}", { need, have })),
      ],
      () => set({ per_card: size === per_card ? null : size, cards: null }),
      {
        "data-size": size,
        class: need > have && "short",
        "aria-pressed": `${size === (per_card ?? draft.cards[0]?.length)}`,
      },
    );
  });
  const lacking = per_card ? per_card * per_card - per_card + 1 - have : 0;
  const shapes = Object.entries({
    round: t("Round"),
    square: t("Square"),
    hexagon: t("Hexagon"),
    "playing-card": t("Playing card"),
  }).map(([shape, name]) =>
    button([h("span", { class: `shape ${shape}` }), name], () => set({}, { shape }), {
      "data-shape": shape,
      "aria-pressed": `${shape === style.shape}`,
    }),
  );
  /** @param {string} name @param {string} text @param {number | null} value @param {(value: number | null) => unknown} change */
  const number = (name, text, value, change, attributes = {}) =>
    numberBox(text, value, change, { name, min: 0, placeholder: t("auto"), ...attributes });
  /** @type {[string, string][]} */
  const levels = [
    ["easy", t("Easy")],
    ["normal", t("Normal")],
    ["hard", t("Hard")],
  ];
  /** @type {[string, string][]} */
  const rules = [
    ["12", t("Any two share one symbol")],
    ["22", t("Any two share two symbols")],
    ["13", t("Any three share one symbol")],
  ];
  return [
    draft.symbols.some(({ worded }) => worded) && forWords(draft, set, session),
    h("h2", { key: "size" }, t("Size")),
    canUseAll(draft) &&
      tick("all-used", useAllLabel(draft), draft.use_all, (use_all) =>
        session.edit({ ...USE_ALL, use_all }),
      ),
    h("div", { id: "sizes", class: "choices" }, sizes),
    lacking > 0 &&
      !cards &&
      row(
        button(
          t("Add the other {n} as emoji", { n: lacking }),
          () => session.edit({ edit: "theme", theme: "mixed" }),
          { id: "fill" },
        ),
      ),
    h("h2", {}, t("Shape")),
    h("div", { id: "shapes", class: "choices" }, shapes),
    tick("upright", t("All upright"), style.upright, (upright) => set({}, { upright })),
    h("h2", {}, t("The back")),
    (draft.two_sided || draft.symbols.some(({ faces }) => faces[1])) &&
      tick(
        "both-sides",
        t("Questions on the front, answers on the back"),
        draft.two_sided,
        (two_sided) => set({ two_sided }),
      ),
    !draft.two_sided &&
      row(
        h(
          "label",
          { class: "button" },
          draft.back ? t("Change its picture") : t("Put a picture on it"),
          filePicker("back", (files) => session.upload(files, { back: 1 })),
        ),
        draft.back &&
          button(t("No picture"), () => session.edit({ edit: "noback" }), { id: "no-back" }),
      ),
    !draft.two_sided &&
      h("small", { key: "back" }, t("The title goes on the back too. Print shows it.")),
    h(
      "details",
      { id: "more" },
      h("summary", {}, t("More choices")),
      h(
        "div",
        { class: "pairs" },
        number(
          "size",
          t("Size (mm)"),
          ownSize(style) ?? null,
          (size) => set({}, { size: size ?? undefined }),
          { min: 20, max: 200 },
        ),
        labelled(
          t("Difficulty"),
          select(levels, style.difficulty, (difficulty) => set({}, { difficulty })),
        ),
        number("per_card", t("Symbols a card"), per_card, (per_card) => set({ per_card }), {
          min: 2,
          max: 14,
          step: 1,
        }),
        number("cards", t("Cards"), cards, (cards) => set({ cards }), {
          min: 1,
          max: 183,
          step: 1,
        }),
        number("gap", t("Gap (mm)"), style.gap, (gap) => set({}, { gap })),
        number("margin", t("Margin (mm)"), style.margin, (margin) => set({}, { margin })),
        number("min_symbol", t("Smallest symbol (mm)"), style.min_symbol, (min_symbol) =>
          set({}, { min_symbol }),
        ),
      ),
      labelled(
        t("What the cards share"),
        select(
          rules,
          `${draft.matches}${draft.among}`,
          ([matches, among]) =>
            set({ matches: +matches, among: +among, per_card: null, cards: null }),
          { id: "rule" },
        ),
      ),
      tick("ring", t("Ring, for Horizon"), style.ring, (ring) => set({}, { ring })),
      tick("with-names", t("Pair pictures with their names"), with_names, (with_names) =>
        set({ with_names }),
      ),
    ),
  ];
}
