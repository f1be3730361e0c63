// Asking who is who, once a group photo has become a symbol a face.
import { drawToken } from "../cards/drawing.js";
import { button, dialog, submitted } from "../lib/controls.js";
import { freeName } from "../lib/namesakes.js";
import { byId, t } from "../lib/site.js";
import { h } from "../lib/tree.js";
import { USE_ALL, canUseAll, positionOf } from "./draft.js";

/** Whether faces would be left off first cards whose size and rule nobody has chosen.
 * @param {DraftView | null} before @param {DraftView} after */
const leavesOut = (before, after) =>
  !before?.cards.length &&
  after.cards.length > 0 &&
  after.symbols.some(({ spare }) => spare) &&
  !(after.per_card || after.card_count || after.matches > 1 || after.among > 2) &&
  canUseAll(after);

/** Asks about every face that `change` brings. In a new deck, everybody gets on the cards.
 * @param {Session} session @param {() => Promise<unknown>} change */
export async function withNaming(session, change) {
  const [before] = await Promise.all([session.queue.then(() => session.get().draft), change()]);
  const { draft, notes } = session.get();
  const known = new Set(before?.symbols.map(({ source }) => source));
  const ids = draft?.symbols.flatMap(({ id, source }) => (known.has(source) ? [] : [id]));
  if (!draft || !ids?.length) return;
  if (leavesOut(before, draft)) {
    session.edit(USE_ALL);
    session.tell(notes); // an edit clears what was said of the upload
  }
  session.offer({ kind: "naming", ids });
}

/** Enter would otherwise close the form with the other faces unnamed. @param {any} event */
function onkeydown(event) {
  const next = event.currentTarget.nextElementSibling.querySelector("input");
  if (event.key !== "Enter" || event.isComposing || !next) return;
  event.preventDefault();
  next.focus();
}

/** @param {{ids: number[]}} open @param {Shown} deck @param {Session} session @param {Dialog} how */
export function naming({ ids }, { draft, art }, session, { change, close, foot }) {
  const onsubmit = submitted((names) => {
    close();
    const taken = new Map(draft.symbols.map(({ id, name }) => [id, name]));
    const numbered = [];
    for (const item of ids.filter((id) => names[id]?.trim())) {
      const typed = names[item].trim().replace(/\s+/g, " ");
      taken.delete(item);
      const name = freeName([...taken.values()], typed);
      taken.set(item, name);
      if (name !== typed)
        numbered.push(t("“{typed}” was taken, so another is now “{name}”.", { typed, name }));
      session.edit({ edit: "rename", item, name });
    }
    session.tell(numbered);
  });
  const oninput = () => change({ changed: true });
  const rows = ids.flatMap((item) => {
    const at = positionOf(draft, item);
    if (at < 0 || draft.leaving?.includes(item)) return [];
    const { name } = draft.symbols[at];
    // Tab goes from name to name, where a space typed on this button would press it.
    const cross = { class: "step", tabindex: -1, "aria-label": t("Remove {name}", { name }) };
    return h(
      "div",
      { class: "naming", key: item, onkeydown },
      drawToken(art, at),
      h("input", { name: item, maxlength: 80, placeholder: name, "aria-label": name }),
      button("✕", () => session.edit({ edit: "remove", item }), cross),
    );
  });
  if (!rows.length) return null;
  const done = foot(h("button", { id: "done", class: "primary" }, t("Done")));
  const head = [
    h("h2", {}, t("Who is who?")),
    h(
      "small",
      {},
      t("Faces found: {n}. If somebody is missing, add a closer photo of them.", {
        n: rows.length,
      }),
    ),
  ];
  return dialog(
    "dialog",
    t("Who is who?"),
    () => byId("naming").requestSubmit(), // Escape, or a phone's Back, keeps a whole class's names
    h("form", { id: "naming", onsubmit, oninput }, head, rows, done),
  );
}
