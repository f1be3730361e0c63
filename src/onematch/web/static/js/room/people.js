// Showing who is who.
import { root, t } from "../lib/site.js";
import { h } from "../lib/tree.js";

// Faces that are in none of the built-in decks, so that an avatar is never taken for a symbol.
const AVATARS =
  "1f600 1f60e 1f913 1f920 1f973 1f929 1f92a 1f607 1f978 1f60d 1f608 1f976 1f92f 1f60b 1f9d0 1f634";
const CODES = AVATARS.split(" ");

/** @param {RoomInfo} room @param {number} id */
export const member = (room, id) =>
  /** @type {MemberInfo} */ (room.members.find((m) => m.id === id));

/** @param {RoomInfo} room @param {number[]} ids */
export const namesOf = (room, ids) => ids.map((id) => member(room, id).name);

/** A screen has no name of its own. @param {MemberInfo} who */
export const shownName = (who) => who.name || t("Big screen");

/** Which of a result's `places` that member is in. @param {Result} result @param {number} id */
export const rankOf = ({ places, players }, id) =>
  places.findIndex((tied) => tied.includes(players.indexOf(id)));

/** After two who share first place comes third. @param {number[][]} places @param {number} index */
export const placeNumber = (places, index) => 1 + places.slice(0, index).flat().length;

/** @param {{id: number, avatar: number}} who */
export const avatar = (who) =>
  h("img", {
    class: "avatar",
    alt: "",
    src: `${root}/emoji/${CODES[who.avatar]}.svg`,
    style: { "--hue": (85 + who.id * 137) % 360 },
  });

/** @param {MemberInfo} me @param {string} whose @param {(avatar: number) => void} choose */
export const avatarPicker = (me, whose, choose) =>
  h(
    "div",
    { class: "avatars", role: "group", "aria-label": whose },
    CODES.map((_, index) => {
      const label = t("Avatar {n}", { n: index + 1 });
      const attributes = { "aria-label": label, "aria-pressed": `${index === me.avatar}` };
      const onclick = () => void choose(index);
      return h(
        "button",
        { ...attributes, type: "button", onclick },
        avatar({ id: me.id, avatar: index }),
      );
    }),
  );

/** @returns {Record<string, string>} */
export const levels = () => ({
  child: t("Child"),
  casual: t("Casual"),
  sharp: t("Sharp"),
  champion: t("Champion"),
});

/** A whole class's names would fill the screen. @param {string[]} names */
export const few = (names) =>
  names.length > 3
    ? t("{names} and {n} others", { names: names.slice(0, 2).join(", "), n: names.length - 2 })
    : names.join(", ");

/** Whom this page plays for, its own member first. @param {Seated} state */
export const onScreen = ({ room, me }) => [
  member(room, me),
  ...room.members.filter((who) => who.device === me && !who.gone),
];

/** The match so far, best first, each with their place. @param {RoomInfo} room */
export function standings(room) {
  const ahead = (/** @type {number} */ id) =>
    room.decider.includes(id) ? room.decider.indexOf(id) : 99;
  const rows = Object.entries(room.totals)
    .map(([id, points]) => ({ who: member(room, Number(id)), points }))
    .sort((a, b) => b.points - a.points || ahead(a.who.id) - ahead(b.who.id));
  return rows.map((row, at) => ({
    ...row,
    place:
      1 + (ahead(row.who.id) < 99 ? at : rows.findIndex(({ points }) => points === row.points)),
  }));
}
