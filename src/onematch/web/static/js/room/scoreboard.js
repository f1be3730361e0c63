// The chips along the top of the table: who is playing, whose turn it is, and the scores.
import { games, t } from "../lib/site.js";
import { h } from "../lib/tree.js";
import { avatar, member } from "./people.js";

const MOST = 9;
const LONG_NOTE = 15; // letters

/** In a crowd: oneself, whose turn it is, and the leaders.
 * @param {View} view @param {(number | null)[]} onScreen seats with a side, and a chip, of their own */
function seatsShown({ scores, seat: own, turn }, onScreen) {
  const seats = [...scores.keys()].filter((seat) => seat === own || !onScreen.includes(seat));
  const vital = (/** @type {number} */ seat) => Number(seat === own || seat === turn);
  if (seats.length <= MOST) return seats;
  return seats.sort((a, b) => vital(b) - vital(a) || scores[b] - scores[a]).slice(0, MOST);
}

/** The rows depend on the count alone, so that nothing here ever pushes the cards down.
 * @param {RoomInfo} room @param {View} view @param {(number | null)[]} onScreen
 * @param {string[]} [notes] a few words on each seat */
export function scoreboard(room, view, onScreen, notes) {
  const seats = seatsShown(view, onScreen);
  // The big screen's bar is full for whoever leads.
  const highest = Math.max(...view.scores);
  const leads = view.scores.map((score) =>
    games[view.game].fewest_wins ? highest - score : Math.max(0, score),
  );
  const most = Math.max(1, ...leads);
  const chips = seats.map((seat) => {
    const who = member(room, room.seats[seat]);
    const said = [
      who.covered ? t("bot playing") : !who.here && t("away"),
      notes?.[seat],
      room.length > 1 && t("match {n}", { n: room.totals[who.id] ?? 0 }),
    ].filter(Boolean);
    const classes = [
      "chip",
      seat === view.seat && "me",
      seat === view.turn && "turn",
      !who.here && "away",
      said.length > 0 && "noted",
      (notes?.[seat].length ?? 0) > LONG_NOTE && "wordy",
    ];
    const style = { "--share": leads[seat] / most };
    return h(
      "li",
      { key: seat, class: classes, "data-seat": seat, style },
      avatar(who),
      h("span", { class: "name" }, who.name),
      h("b", {}, view.scores[seat]),
      said.length > 0 && h("small", {}, said.join(" · ")),
    );
  });
  const style = {
    "--count": seats.length,
    "--across": seats.length > 4 ? 3 : Math.min(2, seats.length),
  };
  return h("ul", { class: ["chips", seats.length > 4 && "many"], style }, chips);
}
