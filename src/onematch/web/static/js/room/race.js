// The class race as it is watched: a lane for each pupil, or for each team.
import { language, t } from "../lib/site.js";
import { h } from "../lib/tree.js";
import { avatar, member } from "./people.js";

/** @param {number} seat @param {number} teams */
export const teamName = (seat, teams) => t("Team {n}", { n: (seat % teams) + 1 });

/** @param {Child} label @param {number} found @param {number} goal @param {string | number} key */
const lane = (label, found, goal, key) =>
  h(
    "li",
    { key, class: found >= goal && "home", style: { "--share": found / goal } },
    h("span", { class: "who" }, label),
    h("b", {}, found >= goal ? "✓" : found.toLocaleString(language, { maximumFractionDigits: 1 })),
  );

/** Nobody moves from their lane, so that a pupil can find their name, and nobody is shown last.
 * @param {RoomInfo} room @param {View} view */
export function lanes(room, { scores, facts: { goal, teams } }) {
  const pupils = scores.map((found, seat) => {
    const who = member(room, room.seats[seat]);
    const name = h("span", { class: "name" }, who.name);
    return lane([avatar(who), name, !who.here && h("small", {}, t("away"))], found, goal, seat);
  });
  const team = (/** @type {unknown} */ _, /** @type {number} */ index) => {
    const seats = scores.map((_, seat) => seat).filter((seat) => seat % teams === index);
    const mean = seats.reduce((sum, seat) => sum + scores[seat], 0) / seats.length;
    const names = seats.map((seat) => member(room, room.seats[seat]).name).join(", ");
    return lane(
      [h("span", { class: "team" }, teamName(index, teams)), h("small", {}, names)],
      mean,
      goal,
      index,
    );
  };
  const shown = teams ? Array.from({ length: teams }, team) : pupils;
  const style = { "--columns": Math.ceil(shown.length / 12), "--count": shown.length };
  return h("ol", { class: "lanes", key: "lanes", tabindex: 0, style }, shown);
}

/** A pupil's own progress. @param {View} view */
export function ownLane({ seat, scores, facts: { goal, teams } }) {
  const found = scores[seat ?? 0];
  const label = [
    t("{n} of {count}", { n: found, count: goal }),
    teams > 0 && ` · ${teamName(seat ?? 0, teams)}`,
  ];
  return h("ol", { class: "lanes own", key: "own" }, lane(label, found, goal, "own"));
}
