// The page round a deck: its title, its cards, the panels and the messages.
import { sideOf } from "../cards/deck.js";
import { drawCard } from "../cards/drawing.js";
import { openRoom } from "../home/opening.js";
import { announced, button, correctedBox, row } from "../lib/controls.js";
import { language, t } from "../lib/site.js";
import { h } from "../lib/tree.js";
import { adding, emojiPicker } from "./adding.js";
import { cardEditor, editCard } from "./card_editor.js";
import { stepsLeft } from "./draft.js";
import { SHORTCUTS } from "./keys.js";
import { listReview } from "./listing.js";
import { look } from "./look.js";
import { naming } from "./naming.js";
import { openPrinting, printing } from "./printing.js";
import { inWords } from "./session.js";
import { sharing } from "./sharing.js";
import { start } from "./start.js";
import { symbolEditor } from "./symbol_editor.js";
import { swapTarget, symbols } from "./symbols.js";

/** @type {{deck?: Shown, tree?: Tree, cards: Map<string, Tree>}} */
const kept = { cards: new Map() };

/** Only the cards that have changed are drawn again. @param {Shown} deck @param {Session} session */
function cards(deck, session) {
  if (kept.deck === deck) return kept.tree;
  const { draft, art } = deck;
  const [before, shape] = [kept.cards, JSON.stringify([art.width, art.height, art.edge])];
  const looks = art.symbols.map((symbol) => JSON.stringify(symbol));
  kept.cards = new Map();
  const drawn = art.cards.map((spots, card) => {
    const crowded = draft.crowded[card]?.length > 0;
    const key = `${card} ${shape} ${crowded} ${spots} ${art.backs?.[card]} ${spots.map(([symbol]) => looks[symbol])}`;
    const tree =
      before.get(key) ??
      button(
        [
          drawCard(art, card),
          art.backs && drawCard(sideOf(art, true), card),
          crowded && h("span", { class: "flag" }, t("Overlap")),
        ],
        () => (session.set({ notes: [] }), editCard(session, card)),
        { "aria-label": t("Edit card {n}", { n: card + 1 }), key: card },
      );
    kept.cards.set(key, tree);
    return tree;
  });
  kept.deck = deck;
  return (kept.tree = h(
    "div",
    { id: "cards", class: ["preview", art.backs && "two-sided"], ...swapTarget(draft, session) },
    drawn,
  ));
}

/** @param {"undo" | "redo"} way @param {DraftView} draft @param {Session} session */
export function stepButton(way, draft, session, attributes = {}) {
  const { draft: saved, pending } = session.get();
  const what = inWords(pending.length ? null : draft[way]);
  const steps = stepsLeft(saved ?? draft, pending)[way];
  const label = way === "undo" ? t("Undo: {what}", { what }) : t("Redo: {what}", { what });
  const step = () => session.edit({ edit: way });
  const name = steps ? label : way === "undo" ? t("Undo") : t("Redo");
  const usual = { id: way, class: "step", title: name, "aria-label": name, disabled: !steps };
  return button(way === "undo" ? "↶" : "↷", step, { ...usual, ...SHORTCUTS[way], ...attributes });
}

/** @param {MakerState} state @param {DraftView} draft @param {Session} session */
function topBar({ jobs, failed }, draft, session) {
  const onchange = (/** @type {any} */ { target }) =>
    void session.edit({ edit: "title", title: target.value });
  const name = {
    id: "title",
    maxlength: 60,
    placeholder: t("Name your deck"),
    "aria-label": t("The deck's title"),
  };
  const saved = jobs ? t("Saving…") : failed ? t("Not saved") : `✓ ${t("Saved")}`;
  return h(
    "div",
    { class: "top", key: "top" },
    h("h1", { class: "unseen" }, t("Make your own deck")),
    h("a", { class: "button", id: "my-decks", href: "#" }, t("My decks")),
    h(
      "div",
      { class: "titling" },
      correctedBox(draft.title, onchange, name),
      h("small", { id: "saved", class: failed && "problem" }, saved),
    ),
    stepButton("undo", draft, session),
    stepButton("redo", draft, session),
  );
}

/** They stay at the foot of the screen, and over any dialog.
 * @param {MakerState} state @param {Session} session */
export const messages = ({ notes, doing, share }, session) =>
  h(
    "div",
    { id: "messages", role: "status" },
    doing &&
      h(
        "label",
        { id: "busy" },
        doing,
        h("progress", { key: share === null, ...(share === null ? {} : { value: share }) }),
      ),
    notes.length > 0 &&
      h(
        "div",
        { class: "told" },
        h(
          "ul",
          { tabindex: 0 },
          notes.map((note) => h("li", {}, note)),
        ),
        button("✕", () => session.set({ notes: [] }), { "aria-label": t("Close") }),
      ),
  );

/** @param {MakerState} state @param {Shown | null} deck @param {Session} session */
function dialogOf(state, deck, session) {
  const { dialog } = state;
  const show = {
    card: cardEditor,
    symbol: symbolEditor,
    emoji: emojiPicker,
    list: listReview,
    naming,
    printing,
    sharing,
  };
  /** @type {Dialog["change"]} */
  const change = (changes) =>
    void session.set((now) => ({
      dialog: now.dialog?.kind === dialog?.kind ? { ...now.dialog, ...changes } : now.dialog,
    }));
  const close = () => void session.set({ dialog: null });
  const told = messages(state, session);
  /** @type {Dialog["foot"]} */
  const foot = (...buttons) => h("div", { class: "foot", key: "foot" }, told, row(buttons));
  if (!dialog) return null;
  const draw = show[/** @type {"card"} */ (dialog.kind)];
  const tree = draw(dialog, /** @type {Shown} */ (deck), session, { change, close, told, foot });
  // What it was about has left the deck.
  if (!tree) queueMicrotask(() => session.get().dialog === dialog && close());
  return tree;
}

/** @param {MakerState} state @param {Shown | null} deck @param {Session} session @returns {Child} */
export function workspace(state, deck, session) {
  if (!deck)
    return [
      state.id && state.jobs ? h("h1", { class: "quiet" }, t("Opening…")) : start(session),
      state.dialog?.kind === "list" ? dialogOf(state, null, session) : messages(state, session),
      announced(""),
    ];
  const { draft } = deck;
  const ready = draft.cards.length > 0;
  /** @type {Record<string, [string, () => Child]>} */
  const panels = {
    add: [t("Add"), () => adding(session, draft)],
    symbols: [t("Symbols"), () => symbols(state, deck, session)],
    look: [t("Look"), () => look(deck, session)],
  };
  // A wide screen always has a panel open; a phone slides one up over the foot of the cards.
  const panel = state.panel || (ready ? "symbols" : "add");
  const tabs = Object.entries(panels).map(([id, [label]]) =>
    button(label, () => session.set({ panel: state.panel === id ? "" : id, swapping: null }), {
      id: `tab-${id}`,
      class: id === panel && "current",
      "aria-expanded": `${id === state.panel}`,
    }),
  );
  const notes = draft.notes.map((note) => note[language] ?? note.en);
  const play = (/** @type {string} */ mode) =>
    session.work(t("Opening…"), () => openRoom(mode, state.id));
  const dialog = dialogOf(state, deck, session);
  return [
    topBar(state, draft, session),
    h(
      "div",
      { class: ["maker", state.panel && "open"], key: "maker" },
      h(
        "section",
        { class: "canvas", "aria-label": t("Cards") },
        h(
          "ul",
          { id: "notes", class: "notes", tabindex: 0 },
          notes.map((note) => h("li", {}, note)),
        ),
        !ready && h("div", { class: "panel waiting" }, symbols(state, deck, session, true)),
        cards(deck, session),
        ready &&
          h(
            "div",
            { class: "row fill" },
            button(t("Shuffle all"), () => session.edit({ edit: "arrange", afresh: true }), {
              id: "afresh",
            }),
          ),
      ),
      h(
        "div",
        { class: "dock" },
        !dialog && messages(state, session),
        h(
          "section",
          { class: "side", key: panel, "aria-label": panels[panel][0] },
          panels[panel][1](),
        ),
        h(
          "div",
          { class: "tabs" },
          tabs,
          button(t("Share"), () => session.set({ dialog: { kind: "sharing", play } }), {
            id: "share",
          }),
          button(t("Print"), () => openPrinting(session), {
            id: "print",
            class: "primary",
            disabled: !ready,
            ...SHORTCUTS.print,
          }),
        ),
      ),
    ),
    dialog,
    announced(notes.join(" ")), // the list's new lines would be read in any order
  ];
}
