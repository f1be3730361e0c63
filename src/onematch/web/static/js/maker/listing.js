// Showing how a list was understood, so that its owner can correct that before the deck is made.
import { api } from "../lib/api.js";
import { button, dialog, labelled, row, select, tick } from "../lib/controls.js";
import { languages, t } from "../lib/site.js";
import { h } from "../lib/tree.js";

const ENCODINGS = {
  "windows-1252": "Français, Español, Deutsch",
  "windows-1250": "Čeština, Polski, Magyar",
  "windows-1251": "Русский",
  "windows-1253": "Ελληνικά",
  "windows-1254": "Türkçe",
  macintosh: "Mac",
  gb18030: "简体中文",
  big5: "繁體中文",
  cp932: "日本語",
  cp949: "한국어",
};

/**
 * `how` holds the corrections that gave `seen`, and `asked` those whose answer is awaited.
 * @typedef {{file: File, how: Record<string, any>, seen: ListView, asked?: Record<string, any>, added?: () => void,
 *   wishes: {language?: string, illustrate?: boolean, use_all?: boolean, two_sided?: boolean}}} Open
 */

/** @param {Session} session @param {File} file @param {Record<string, any>} how @returns {Promise<ListView>} */
function understood(session, file, how) {
  const symbols = session.get().draft?.symbols ?? [];
  const among_pairs = `${2 * symbols.filter(({ faces }) => faces[1]).length > symbols.length}`;
  const query = new URLSearchParams({ name: file.name, among_pairs, ...how });
  return api(`lists?${query}`, { body: file });
}

/** A single plain word needs no look, and a list that is sent twice needs one.
 * @param {Session} session @param {File} file @param {() => void} [added] */
export const review = (session, file, added) =>
  session.add(t("Reading your files…"), async () => {
    const seen = await understood(session, file, {});
    if (session.lists().some((list) => JSON.stringify(list.seen) === JSON.stringify(seen))) return;
    if (seen.rows.flat().length > 1)
      return session.offer({ kind: "list", file, how: {}, seen, added, wishes: {} });
    const edit = { edit: "entries", rows: seen.rows };
    session.set({ failed: false });
    await session.call("/edits", edit, edit);
    added?.();
  });

/** @param {ListView} seen @param {(how: object) => void} reread */
function question({ asking, rows }, reread) {
  const [text, yes, how, key] =
    asking === "numbered"
      ? [
          t("The lines are numbered. Do the numbers go on the cards too?"),
          t("Yes, in pairs"),
          false,
          asking,
        ]
      : [
          t("Is “{text}” a pair, and not one number?", { text: rows[0][0] }),
          t("Yes, in pairs"),
          "comma",
          "separator",
        ];
  const no = asking === "numbered" ? true : "none";
  return h(
    "div",
    { id: "question", class: "question" },
    h("b", {}, text),
    row(
      button(yes, () => reread({ [key]: how }), { id: "paired" }),
      button(t("No"), () => reread({ [key]: no }), { id: "unpaired" }),
    ),
  );
}

/** @param {Open} open @param {(how: object) => void} reread */
function corrections({ seen: read, asked }, reread) {
  const seen = { ...read, ...asked };
  /** @type {[string, string][]} */
  const separators = [
    ["none", t("Nothing")],
    ["comma", ","],
    ["semicolon", ";"],
    ["dash", "-"],
    ["equals", "="],
    ["colon", ":"],
    ["slash", "/"],
    ["bar", "|"],
    ["brackets", "( )"],
    ["tab", t("A tab")],
    ["space", t("A space")],
  ];
  return h(
    "details",
    { id: "correct" },
    h("summary", {}, t("Not right? Correct it")),
    seen.separator &&
      labelled(
        t("What separates the words on a line"),
        select(separators, seen.separator, (separator) => reread({ separator }), {
          id: "separator",
        }),
      ),
    tick("pairs", t("The words on a line belong together"), seen.pairs, (pairs) =>
      reread({ pairs }),
    ),
    tick("numbered", t("The first column is numbering"), seen.numbered, (numbered) =>
      reread({ numbered }),
    ),
    tick("header", t("The first line is a heading"), seen.header, (header) => reread({ header })),
  );
}

/** @param {Open} open @param {Shown | null} deck @param {Session} session @param {Dialog} how */
export function listReview(open, deck, session, { change, close, foot }) {
  const { file, seen, added } = open;
  const { rows } = seen;
  const reread = (/** @type {object} */ more) => {
    const how = { ...open.how, ...open.asked, ...more };
    const awaited = () => session.get().dialog?.asked === how;
    change({ asked: how });
    understood(session, file, how).then(
      (seen) => awaited() && change({ seen, how, asked: undefined }),
      (error) => awaited() && (change({ asked: undefined }), session.tell([error.message])),
    );
  };
  const fresh = !deck?.draft.symbols.length;
  const wishes = {
    language: deck?.draft.word_language ?? seen.language,
    use_all: fresh || deck?.draft.use_all,
    two_sided: deck?.draft.two_sided,
    ...open.wishes,
  };
  const wish = (/** @type {object} */ more) => change({ wishes: { ...open.wishes, ...more } });
  const paired = rows.some((cells) => cells.length > 1) || wishes.illustrate;
  const make = async () => {
    close();
    const two_sided = wishes.two_sided && (paired || !fresh);
    const done = seen.deck
      ? session.startWith([{ edit: "cards", cards: rows }])
      : session.edit({ edit: "entries", rows, ...wishes, two_sided });
    if (await done) added?.();
  };
  const title = seen.deck
    ? t("A deck of {n} cards", { n: rows.length })
    : t("{n} {n:entry|entries}. Is this right?", { n: rows.length });
  const encoding = (open.asked ?? open.how).encoding ?? seen.encoding;
  return dialog(
    "dialog",
    title,
    close,
    h("h2", {}, title),
    h(
      "ul",
      { id: "entries", tabindex: 0 },
      rows.map((cells) =>
        h(
          "li",
          {},
          cells.map((cell) => h("span", {}, cell)),
        ),
      ),
    ),
    seen.asking && question(seen, reread),
    encoding &&
      labelled(
        t("The letters were guessed. If they are garbled, pick their language"),
        select(
          Object.entries({ [encoding]: encoding, ...ENCODINGS }),
          encoding,
          (encoding) => reread({ encoding }),
          { id: "encoding" },
        ),
      ),
    corrections(open, reread),
    !seen.deck && [
      tick("use-all", t("Use every word"), Boolean(wishes.use_all), (use_all) => wish({ use_all })),
      h(
        "div",
        { class: "row", key: "pictures" },
        tick(
          "illustrate",
          t("Add a picture to each word"),
          Boolean(wishes.illustrate),
          (illustrate) => wish({ illustrate }),
        ),
        select(Object.entries(languages), wishes.language, (language) => wish({ language }), {
          id: "word-language",
          "aria-label": t("The words' language"),
        }),
      ),
      paired &&
        tick(
          "two-sided",
          t("Questions on the front, answers on the back"),
          Boolean(wishes.two_sided),
          (two_sided) => wish({ two_sided }),
        ),
    ],
    foot(
      button(t("Cancel"), close),
      button(fresh || seen.deck ? t("Make the deck") : t("Add the words"), make, {
        id: "done",
        class: "primary",
        disabled: Boolean(open.asked),
      }),
    ),
  );
}
