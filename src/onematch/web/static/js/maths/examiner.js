// Checking, completing and repairing a deck that is pasted or dropped, with its faults on its cards.
import { api, download, latestOnly } from "../lib/api.js";
import { announced, button, labelled, row, select, submitted } from "../lib/controls.js";
import { remember } from "../lib/memory.js";
import { toast } from "../lib/messages.js";
import { byId, root, t } from "../lib/site.js";
import { h } from "../lib/tree.js";

export const EXAMPLE =
  "sun cat key\nsun dog fish\nsun bee car\ncat dog bee\ncat fish car\nkey dog car";

/** @type {Record<string, object>} */
const READINGS = {
  rows: { cards_in: "rows", numbered: false },
  numbered: { cards_in: "rows", numbered: true },
  columns: { cards_in: "columns" },
};

const latest = latestOnly();

/** @typedef {MathsState["examiner"]} Examiner */

/** @param {string[]} names @param {Child} tag @param {unknown[]} classes @param {(name: string, index: number) => string | false} mark */
const wordCard = (names, tag, classes, mark) =>
  h(
    "li",
    { class: ["words", ...classes] },
    h("small", {}, tag),
    names.map((name, index) => h("span", { class: mark(name, index) }, name)),
  );

/** The cards that matter come first, and a new `key` scrolls the list back to them.
 * @param {string} key @param {Child} drawn @param {string[][]} missing */
const cardList = (key, drawn, missing) =>
  h(
    "ul",
    { id: "own-cards", key, tabindex: 0 },
    drawn,
    missing.map((names) => wordCard(names, t("Missing card"), ["missing"], () => false)),
  );

/** Each card with what went from it and what came. @param {Examined} answer */
function changesOnTheCards({ cards, places, mended, copies, missing }) {
  const kept = [...cards.keys()].filter((card) => !copies.includes(card));
  const drawn = cards.map((before, card) => {
    const after = mended?.[kept.indexOf(card)] ?? [];
    const names = [...before, ...after.filter((name) => !before.includes(name))];
    const mark = (/** @type {string} */ name, /** @type {number} */ index) =>
      index >= before.length
        ? "new"
        : (!after.includes(name) || names.indexOf(name) < index) && "gone";
    return wordCard(names, places[card], [names.some(mark) && "changed"], mark);
  });
  return cardList("changes", drawn, missing);
}

/** @param {Examined} answer @param {number} at the fault that is being looked at @param {(changes: Partial<Examiner>) => void} change */
function faultsOnTheCards({ cards, places, faults, missing }, at, change) {
  const fault = faults[at];
  const drawn = cards.map((names, card) => {
    const involved = fault?.cards.includes(card + 1);
    const faulty = faults.some((other) => other.cards.includes(card + 1));
    const mark = (/** @type {string} */ name) => involved && fault.symbols.includes(name) && "bad";
    return wordCard(names, places[card], [faulty && "faulty", involved && "involved"], mark);
  });
  const step = (/** @type {number} */ by) =>
    change({ fault: (at + by + faults.length) % faults.length });
  return [
    fault &&
      h(
        "div",
        { class: "fault", key: "fault" },
        button("‹", () => step(-1), { "aria-label": t("Previous") }),
        h(
          "p",
          { id: "fault" },
          h("small", {}, t("Fault {n} of {count}", { n: at + 1, count: faults.length })),
          fault.text,
        ),
        button("›", () => step(1), { id: "next-fault", "aria-label": t("Next") }),
      ),
    cardList(`${at}`, drawn, missing),
  ];
}

/** @param {Examiner} state @param {(changes: Partial<Examiner>) => void} change @param {MathsActions} actions */
export function examiner(
  { text, reading, unread, thinking, answer, problem, fault },
  change,
  { explore },
) {
  /** On a phone, the answer begins below the foot of the screen. @param {Partial<Examiner>} changes */
  const tell = (changes) => {
    change(changes);
    byId("answer").scrollIntoView({ block: "nearest" });
  };
  const failed = (/** @type {Error} */ { message }) =>
    tell({ thinking: false, answer: null, problem: message });
  /** @param {string} task */
  const examine = (task, deck = text, how = reading) => {
    tell({ thinking: true, problem: "", text: deck, reading: how, unread: undefined });
    const body = { text: deck, task, ...READINGS[how] };
    return latest(() => api("maths", { body })).then(
      (answer) => tell({ thinking: false, answer, fault: 0 }),
      failed,
    );
  };
  const read = (/** @type {File | undefined} */ file, how = "") => {
    if (!file) return;
    change({ reading: how, unread: file });
    const query = new URLSearchParams({ name: file.name, ...READINGS[how] });
    latest(() => api(`maths/file?${query}`, { body: file })).then(
      // It comes back as a card a row, however it was written.
      ({ text, notes }) => (toast(notes.join(" ")), examine("check", text, how && "rows")),
      failed,
    );
  };
  const dropping = {
    ondragover: (/** @type {DragEvent} */ event) => event.preventDefault(),
    ondrop: (/** @type {DragEvent} */ event) =>
      void (
        event.dataTransfer?.files.length &&
        (event.preventDefault(), read(event.dataTransfer.files[0]))
      ),
  };
  const onchange = (/** @type {any} */ { target }) =>
    void (read(target.files[0]), (target.value = ""));
  const oninput = (/** @type {any} */ { target }) => {
    latest(() => null); // an answer that is on its way is about other cards
    change({ text: target.value, thinking: false, answer: null, unread: undefined });
  };
  /** @type {[string, string][]} */
  const readings = [
    ["", t("auto")],
    ["rows", t("A card a row")],
    ["numbered", t("A card a row, after its number")],
    ["columns", t("A card a column")],
  ];
  const make = () => {
    remember("sent", answer?.mended ?? answer?.cards, "sessionStorage");
    location.assign(`${root}/make`);
  };
  const print = () => download("maths/print", { body: { cards: answer?.missing } }).catch(toast);
  const { plane, text: mended } = answer ?? {};
  const changed = mended && `${answer?.mended}` !== `${answer?.cards}`;
  const details = answer?.lines.filter((line) => line !== answer.verdict) ?? [];
  return [
    h(
      "form",
      {
        id: "examine",
        onsubmit: submitted((_, __, task) => examine(task || "check")),
        ...dropping,
      },
      labelled(
        t("One card a line, with spaces or commas between its symbols"),
        h("textarea", {
          id: "deck",
          rows: 7,
          wrap: "off",
          required: true,
          spellcheck: "false",
          value: text,
          oninput,
        }),
      ),
      row(
        labelled(
          t("How to read it"),
          select(
            readings,
            reading,
            (reading) => (unread ? read(unread, reading) : change({ reading })),
            { id: "reading" },
          ),
        ),
        h(
          "label",
          { class: "button" },
          t("Or choose or drop a file"),
          h("input", { id: "deck-file", type: "file", class: "unseen", onchange }),
        ),
      ),
      h(
        "div",
        { class: "row" },
        h("button", { class: "primary", value: "check" }, t("Check")),
        h("button", { value: "complete" }, t("Complete")),
        h("button", { value: "repair" }, t("Repair")),
      ),
    ),
    announced(thinking ? t("Thinking…") : problem || answer?.verdict),
    h(
      "div",
      { id: "answer" },
      thinking ? h("p", {}, t("Thinking…")) : problem && h("p", { class: "problem" }, problem),
      answer &&
        !thinking && [
          h("p", { id: "verdict", class: !answer.valid && !mended && "problem" }, answer.verdict),
          mended ? changesOnTheCards(answer) : faultsOnTheCards(answer, fault, change),
          h(
            "div",
            { class: "row", key: "next" },
            !answer.valid &&
              !mended &&
              button(t("Mend it"), () => examine("repair"), { id: "mend", class: "primary" }),
            mended &&
              changed &&
              button(t("Use it"), () => examine("check", mended, ""), {
                id: "use",
                class: "primary",
              }),
            answer.whole &&
              (answer.valid || mended) &&
              button(t("Make it into cards"), make, { id: "to-maker" }),
            answer.missing.length > 0 &&
              button(t("Print the missing cards"), print, { id: "print" }),
            plane && button(t("Show it on the grid"), () => explore(plane), { id: "on-grid" }),
          ),
          details.length > 0 &&
            h(
              "ul",
              { id: "lines-told", tabindex: 0 },
              details.map((line) => h("li", {}, line)),
            ),
        ],
    ),
  ];
}
