// What has just happened, in a line: who, and by which symbol.
import { mention } from "../cards/drawing.js";
import { games, seconds, t } from "../lib/site.js";
import { h } from "../lib/tree.js";
import { avatar } from "./people.js";

const ROOM_FOR_FORMS = 50; // letters, where no player's name shares the line

/** @param {string} kind @param {{name: string, n: number}} blanks @param {boolean} alone */
function sentence(kind, blanks, alone) {
  switch (kind) {
    case "claim":
    case "found":
      return alone ? t("Found:") : t("{name} found", blanks);
    case "wrong":
      return alone ? t("Not quite.") : t("{name} was wrong.", blanks);
    case "missed":
      return t("{name} missed with", blanks);
    case "out":
      return t("{name} has no cards left!", blanks);
    case "round-lost":
      return t("{name} keeps {n} {n:card|cards}.", blanks);
    case "clear":
      return t("It is not");
    case "guess":
      return blanks.n > 0 ? t("{name} found", blanks) : t("{name} missed with", blanks);
    case "stop":
      return t("{name} says STOP!", blanks);
    case "too-slow":
      return t("{name} ran out of time.", blanks);
    case "false-alarm":
      return t("Nothing repeats.");
    case "repeat":
      return t("{name} repeated", blanks);
    case "markers-lost":
      return t("{name}: −{n}", blanks);
    case "draw":
      return t("{name} draws.", blanks);
    case "choose":
      return blanks.n
        ? t("{name} chose a race.", blanks)
        : t("{name} chose to take turns.", blanks);
    case "lap":
      return t("{name} laps!", blanks);
    case "trick":
      return t("{name} takes the trick (+{n}).", blanks);
    case "take":
      return t("{name} takes a pile.", blanks);
    default:
      return null;
  }
}

/** @param {Side} side @param {Art} art @param {(seat: number) => MemberInfo} who */
export function news({ view, events, late }, art, who) {
  // In the class race too, a pupil hears of nobody else.
  const alone = view.scores.length === 1 || games[view.game].board === "race";
  const told = events.flatMap(({ kind, seat, symbols = [], value = 0 }) => {
    const player = typeof seat === "number" ? who(seat) : undefined;
    const text = sentence(kind, { name: player?.name ?? "", n: value }, alone);
    const tokens = symbols.map((symbol) => mention(art, symbol, alone ? ROOM_FOR_FORMS : 0));
    const classes = ["told", seat === view.seat && "own"];
    return text
      ? [h("span", { class: classes }, player && !alone && avatar(player), `${text} `, tokens)]
      : [];
  });
  const excuse = late?.behind
    ? t("{time} behind", { time: seconds(Math.max(10, late.behind), 2) })
    : t("Just too late. No harm done.");
  return h(
    "p",
    { class: "news", role: "status", "aria-atomic": "true" },
    told.slice(late ? -1 : -2),
    late && h("span", { class: "excuse", key: "excuse" }, excuse),
  );
}
