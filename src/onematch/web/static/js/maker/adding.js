// The ways to add symbols: files, words, and emoji.
import { api, latestOnly } from "../lib/api.js";
import { button, dialog, labelled, row, submitted } from "../lib/controls.js";
import { root, t, themes } from "../lib/site.js";
import { h } from "../lib/tree.js";
import { isList } from "./draft.js";
import { review } from "./listing.js";
import { withNaming } from "./naming.js";

/** @param {string} id @param {(files: File[]) => unknown} use */
export function filePicker(id, use, attributes = {}) {
  const onchange = (/** @type {any} */ { target }) => {
    if (target.files.length) use([...target.files]);
    target.value = "";
  };
  return h("input", { id, type: "file", class: "unseen", onchange, ...attributes });
}

/** The last list among the files is shown before it is used. @param {Session} session @param {File[]} files */
export function bring(session, files) {
  const list = files.filter(isList).at(-1);
  if (files.length > Number(Boolean(list))) session.upload(files.filter((file) => file !== list));
  if (list) review(session, list);
}

/** Words that were typed or pasted are read as a list in a file is.
 * @param {Session} session @param {string} words @param {() => void} [added] */
export const bringWords = (session, words, added) =>
  review(session, new File([words], t("Words")), added);

/** With an `item`, the emoji is to be its picture. @param {Session} session @param {string} query @param {number} [item] */
export function pickEmoji(session, query, item) {
  session.set({ dialog: { kind: "emoji", query, item, found: [] } });
  search(session, query);
}

/** @param {Session} session @param {DraftView | null} draft @returns {Child} */
export function adding(session, draft) {
  const { words } = session.get();
  const oninput = (/** @type {any} */ { target }) => void session.set({ words: target.value });
  const added = () => void (session.get().words === words && session.set({ words: "" }));
  const onsubmit = submitted(() => bringWords(session, words, added));
  const faces = (/** @type {File[]} */ files) =>
    withNaming(session, () => session.upload(files, { people: 1 }));
  return [
    h(
      "label",
      { id: "dropzone", class: "drop" },
      h("b", {}, t("Choose or drop pictures")),
      h("small", {}, t("Photos, drawings, a zip, a word list or a saved deck. They stay private.")),
      filePicker("files", (files) => bring(session, files), { multiple: true }),
    ),
    row(
      h(
        "label",
        { class: "button" },
        t("A group photo: one symbol a face"),
        filePicker("group", faces, { multiple: true, accept: "image/*" }),
      ),
      draft && button(t("Pick emoji"), () => pickEmoji(session, ""), { id: "pick-emoji" }),
    ),
    h(
      "form",
      { id: "words", onsubmit },
      labelled(
        t("Or paste words, one a line. For pairs: dog, chien"),
        h("textarea", { id: "text", rows: 2, required: true, value: words, oninput }),
      ),
      h("button", {}, t("Add the words")),
    ),
    h(
      "fieldset",
      {},
      h("legend", {}, t("Or fill up with emoji")),
      h(
        "div",
        { class: "row" },
        Object.entries(themes).map(([theme, name]) =>
          button(name, () => session.edit({ edit: "theme", theme }), {
            "data-theme": theme,
            disabled: session.get().jobs > 0,
          }),
        ),
      ),
    ),
  ];
}

const latest = latestOnly();

/** @param {Session} session @param {string} query */
async function search(session, query) {
  const path = `emoji?${new URLSearchParams({ q: query })}`;
  const tell = session.tellWhileOpen();
  const found = await latest((isLatest) => api(path, { retry: session.whileOpen(isLatest) })).catch(
    (error) => (tell(error), []),
  );
  session.set(({ dialog }) =>
    dialog?.kind === "emoji" ? { dialog: { ...dialog, found, answered: true } } : {},
  );
}

let typing = 0;

/** @param {{query: string, item?: number, answered?: boolean, added?: string[], found: {text: string, name: string, code: string}[]}} open
 * @param {Shown} _ @param {Session} session @param {Dialog} how */
export function emojiPicker(
  { query, item, found, answered, added = [] },
  _,
  session,
  { change, close, told },
) {
  const oninput = (/** @type {any} */ { target }) => {
    change({ query: target.value });
    clearTimeout(typing);
    typing = setTimeout(search, 150, session, target.value);
  };
  /** @param {string | null} text */
  const choose = async (text) => {
    if (item !== undefined) return (close(), session.edit({ edit: "emoji", item, emoji: text }));
    if (!text || added.includes(text)) return;
    change({ added: [...added, text] });
    if (await session.edit({ edit: "words", text })) return;
    /** @type {string[]} */
    const since = session.get().dialog?.added ?? [];
    change({ added: since.filter((other) => other !== text) });
  };
  const choices = found.map(({ text, name, code }) =>
    button(h("img", { src: `${root}/emoji/${code}.svg`, alt: name }), () => choose(text), {
      key: code,
      title: name,
      "aria-pressed": `${added.includes(text)}`,
    }),
  );
  return dialog(
    "dialog",
    t("Pick emoji"),
    close,
    labelled(
      t("Search for an emoji"),
      h("input", { id: "search", type: "search", value: query, oninput }),
    ),
    h(
      "div",
      { id: "emoji" },
      choices,
      answered && !found.length && h("p", {}, t("No emoji has that name.")),
    ),
    told,
    row(
      item !== undefined && button(t("No picture"), () => choose(null), { id: "bare" }),
      button(t("Done"), close, { id: "done", class: "primary" }),
    ),
  );
}
