// What a teacher has: the door, the race's settings, and which words were hard.
import { drawToken } from "../cards/drawing.js";
import { download } from "../lib/api.js";
import { button, row, table, tick } from "../lib/controls.js";
import { recall, remember } from "../lib/memory.js";
import { ask, toast } from "../lib/messages.js";
import { seconds, t } from "../lib/site.js";
import { h } from "../lib/tree.js";

/** @param {Seated} state @param {RoomActions} actions */
export const door = ({ room }, { adjust }) => [
  tick("locked", t("Lock the room"), room.locked, (locked) => adjust({ type: "door", locked })),
  room.classroom &&
    tick("generated-names", t("Give out names"), room.generated_names, (generated_names) =>
      adjust({ type: "door", generated_names }),
    ),
];

/** @param {RoomActions} actions */
export function closing({ send }) {
  const question = t("Delete this room, with its names and its report?");
  const close = async () => (await ask(question, t("Delete"))) && send({ type: "close" });
  return button(t("End the class"), close);
}

/** @param {Seated} state */
export function report({ words, code, secret, room, art }) {
  if (!words?.length) return null;
  /** A photo's name may say nothing. @param {number} symbol */
  const picture = (symbol) => {
    const face = art?.symbols[symbol]?.faces.findIndex(({ word }) => !word) ?? -1;
    return art && face >= 0 && drawToken(art, symbol, { face, "aria-hidden": "true" });
  };
  const rows = words.map(({ symbol, name, asked, missed, missed_by, hard, seconds: time }) => [
    [
      picture(symbol),
      hard ? h("mark", {}, name) : name,
      room.classroom && h("small", {}, missed_by.join(", ")),
    ],
    `${missed} / ${asked}`,
    time === null ? "–" : seconds(1000 * time),
  ]);
  // The browser's own way with numbers, not the page's, is likely to be the spreadsheet's.
  const decimal = () => ((0.5).toLocaleString().includes(",") ? "," : ".");
  const save = () =>
    download(`rooms/${code}/report.csv?decimal=${decimal()}`, { secret }).catch(toast);
  return h(
    "section",
    { class: "panel", id: "report" },
    h("h2", {}, t("Which words were hard")),
    table([t("Word"), t("Missed"), t("Time")], rows),
    room.classroom && [
      row(button(t("Download as CSV"), save, { id: "csv" })),
      h(
        "small",
        {},
        t("Nothing about your pupils is kept once the room ends, unless you download it."),
      ),
    ],
  );
}

/** The hard words of practice stay on this device, until they have become easy. @param {WordReport[]} words */
export function rememberHard(words) {
  const others = recall("hard", /** @type {string[]} */ ([])).filter((name) =>
    words.every((word) => word.name !== name),
  );
  const hard = words.flatMap(({ name, hard }) => (hard ? [name] : []));
  remember("hard", [...hard, ...others].slice(0, 200));
}
