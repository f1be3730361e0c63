// The maker's page: one state, and one tree.
import { recall, remember, watch } from "../lib/memory.js";
import { byId } from "../lib/site.js";
import { mount } from "../lib/tree.js";
import { bring, bringWords } from "./adding.js";
import { artOf, guess } from "./draft.js";
import { droppedFiles, pasted } from "./dropping.js";
import { isTyping, pressByShortcut, settleField } from "./keys.js";
import { showSheet } from "./printing.js";
import { NO_DECK, Session } from "./session.js";
import { followPicture } from "./symbol_editor.js";
import { workspace } from "./workspace.js";

/** @type {MakerState} */
let state = {
  ...NO_DECK,
  ...{ jobs: 0, doing: "", share: null, notes: [], panel: "" },
  words: recall("words", "", "sessionStorage"),
  base: byId("maker").dataset.base,
};

/** @type {Setter<MakerState>} */
function set(change = {}) {
  const { draft, words } = state;
  state = { ...state, ...(typeof change === "function" ? change(state) : change) };
  draw(state);
  if (state.words !== words) remember("words", state.words, "sessionStorage");
  // What a dialog fetches from the server does not follow the state by itself.
  if (state.draft !== draft && state.dialog?.kind === "printing") showSheet(session);
  if (state.draft !== draft && state.dialog?.kind === "symbol") followPicture(session);
  // Drawn by itself, the next dialog is a new element: it takes the focus, and no double tap.
  const [next, ...questions] = state.questions;
  return next && !state.dialog ? set({ dialog: next, questions }) : state;
}
const session = new Session(set, () => state);

/** @type {{from: unknown[], deck: Shown | null}} */
let last = { from: [], deck: null };

/** Worked out only when it changes, so that trees made from it can be kept too. @param {MakerState} state */
function shown({ draft, pending }) {
  if (last.from[0] !== draft || last.from[1] !== pending) {
    const guessed = draft && pending.reduce(guess, draft);
    last = {
      from: [draft, pending],
      deck: guessed && { draft: guessed, art: artOf(guessed, session.folder()) },
    };
  }
  return last.deck;
}

const draw = mount(byId("maker"), state, (now) => workspace(now, shown(now), session));

for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, async (event) => {
    const { dataTransfer } = /** @type {DragEvent} */ (event);
    if (!dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type === "drop") bring(session, await droppedFiles(dataTransfer));
  });
}
addEventListener("paste", (event) => {
  if (!event.clipboardData || state.dialog) return;
  const { files, words } = pasted(event.clipboardData);
  if (files.length) (event.preventDefault(), bring(session, files));
  else if (words && !isTyping(event)) bringWords(session, words);
});
addEventListener("keydown", pressByShortcut);
addEventListener("beforeunload", (event) => {
  settleField();
  const { words, dialog } = state;
  const unsent = words.trim() || dialog?.changed || dialog?.renamed || session.lists().length;
  if (unsent || state.pending.length || session.additions) event.preventDefault();
});
addEventListener("hashchange", () => session.open());
watch("decks", () => session.follow());
document.addEventListener("visibilitychange", () => document.hidden || session.refresh());

// The maths page leaves a deck here to be made.
const sent = recall("sent", null, "sessionStorage");
remember("sent", null, "sessionStorage");
if (sent) session.startWith([{ edit: "cards", cards: sent }]);
else session.open();
