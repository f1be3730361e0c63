// The chips along the top of the table: who is playing, whose turn it is, and the scores.
import { fill, h, say, stillness, style } from "../dom.js";
import { avatar, colour, member } from "./people.js";

const MOST = 8;
const IN_ONE_ROW = 3; // on a narrow screen

/** In a crowd: oneself, whose turn it is, and the leaders. @param {View} view */
function seatsShown({ scores, seat: own, turn }) {
  const seats = scores.map((_, seat) => seat);
  const vital = (/** @type {number} */ seat) => Number(seat === own || seat === turn);
  if (seats.length <= MOST) return seats;
  return seats.sort((a, b) => vital(b) - vital(a) || scores[b] - scores[a]).slice(0, MOST);
}

export class Scoreboard {
  element = h("ul", { class: "chips" });
  cast = ""; // what the chips show besides scores

  /** @param {RoomInfo} room @param {View} view */
  show(room, view) {
    const out = view.facts.barred ?? view.facts.eliminated ?? [];
    const seats = seatsShown(view);
    const cast = JSON.stringify([seats, view.turn, out, room.members]);
    if (cast === this.cast) {
      this.element.querySelectorAll("b").forEach((score, at) => {
        if (say(score, `${view.scores[seats[at]]}`) && !stillness.matches)
          score.animate({ transform: ["scale(1.7)", "none"] }, 350);
      });
      return;
    }
    this.cast = cast;
    // The rows depend on the count alone, so that a longer score never pushes the cards down.
    const many = seats.length > IN_ONE_ROW;
    this.element.classList.toggle("many", many);
    this.element.classList.toggle("tight", seats.length > 2);
    style(this.element, {
      "--count": seats.length,
      "--across": many ? Math.ceil(seats.length / 2) : seats.length,
    });
    const chips = seats.map((seat) => {
      const who = member(room, room.seats[seat]);
      const states = {
        me: seat === view.seat,
        turn: seat === view.turn,
        away: !who.here,
        out: out.includes(seat),
      };
      const classes = Object.entries(states).flatMap(([name, on]) => (on ? [name] : []));
      return h(
        "li",
        { class: ["chip", ...classes].join(" "), "data-seat": seat, style: colour(who) },
        avatar(who),
        h("span", { class: "name" }, who.name),
        h("b", {}, view.scores[seat]),
      );
    });
    fill(this.element, chips);
  }

  /** @param {number | undefined} seat @returns {Point | null} */
  where(seat) {
    const chip = this.element.querySelector(`[data-seat="${seat}"]`);
    if (!(chip instanceof HTMLElement)) return null;
    return { x: chip.offsetLeft + chip.offsetWidth / 2, y: chip.offsetTop };
  }
}
