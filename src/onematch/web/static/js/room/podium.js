// The end of a match: the podium, and a line of fame for everyone.
import { seconds, t } from "../lib/site.js";
import { h } from "../lib/tree.js";
import { avatar, placeNumber, rankOf, standings } from "./people.js";

/** Each title goes to whoever earned it, and nobody is left without a line.
 * @param {Record<number, Feats>} all @param {number} id */
function fame(all, id) {
  const own = all[id];
  if (!own?.finds) return own?.slips ? t("Fearless: never stopped trying") : t("In it to the end");
  const everyone = Object.values(all);
  const quickest = Math.min(...everyone.map(({ fastest }) => fastest ?? Infinity));
  const time = seconds(own.fastest ?? 0, 2);
  const titles = [
    own.fastest === quickest && t("Fastest find: {time}", { time }),
    own.streak > 1 &&
      everyone.every(({ streak }) => streak <= own.streak) &&
      t("Longest streak: {n} in a row", { n: own.streak }),
  ].filter(Boolean);
  if (titles.length) return titles.join(" · ");
  if (!own.slips && own.finds > 1) return t("Never wrong, in {n} finds", { n: own.finds });
  return own.fastest ? t("Best find: {time}", { time }) : t("Finds: {n}", { n: own.finds });
}

/** A match of one game is ranked by that game. @param {RoomInfo} room @param {Result} last */
export function podium(room, last) {
  const ranked = standings(room);
  if (room.length === 1) {
    for (const row of ranked) row.place = placeNumber(last.places, rankOf(last, row.who.id));
    ranked.sort((a, b) => a.place - b.place);
  }
  const steps = ranked
    .slice(0, 3)
    .filter(({ place }) => place !== ranked[3]?.place) // those who tie stand together, or not at all
    .map(({ who, place }) =>
      h(
        "li",
        { style: { "--place": place } },
        avatar(who),
        h("b", {}, who.name),
        h("span", {}, place),
      ),
    );
  const lines = ranked.map(({ who }) =>
    h(
      "li",
      {},
      avatar(who),
      h("span", { class: "who" }, who.name, h("small", {}, fame(room.feats, who.id))),
    ),
  );
  return {
    steps: steps.length > 0 && h("ol", { class: "podium" }, steps),
    fame: h("section", { class: "panel", id: "fame" }, h("ul", { class: "members" }, lines)),
  };
}
