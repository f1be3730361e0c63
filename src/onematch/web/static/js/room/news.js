// What has just happened, in a line: who, and by which symbol.
import { drawToken } from "../cards.js";
import { h } from "../dom.js";
import { t } from "../site.js";
import { avatar } from "./people.js";

/** @param {string} kind @param {{name: string, n: number}} blanks */
function sentence(kind, blanks) {
  switch (kind) {
    case "claim":
    case "found":
      return t("{name} found", blanks);
    case "wrong":
      return t("{name} was wrong.", blanks);
    case "missed":
      return t("{name} missed with", blanks);
    case "out":
      return t("{name} has no cards left!", blanks);
    case "round-lost":
      return t("{name} keeps {n} cards.", blanks);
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

/** @param {View} view @param {Art} art @param {(seat: number) => Member} who */
export function news(view, art, who) {
  return view.events.flatMap(({ kind, seat, symbols = [], value = 0 }) => {
    const player = seat === undefined ? undefined : who(seat);
    const text = sentence(kind, { name: player?.name ?? "", n: value });
    const tokens = symbols.map((symbol) => drawToken(art, symbol));
    const classes = seat === view.seat ? "told own" : "told";
    return text
      ? [h("span", { class: classes }, player && avatar(player), `${text} `, tokens)]
      : [];
  });
}
