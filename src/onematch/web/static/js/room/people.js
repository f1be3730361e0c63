// Showing who is who.
import { h } from "../dom.js";
import { t } from "../site.js";

/** @param {RoomInfo} room @param {number} id */
export const member = (room, id) => /** @type {Member} */ (room.members.find((m) => m.id === id));

/** @param {Member} who */
export const colour = (who) => ({ "--hue": (85 + who.id * 137) % 360 });

/** @param {Member} who */
export const avatar = (who) =>
  h("span", {
    class: "avatar",
    "aria-hidden": "true",
    "data-initial": [...who.name][0]?.toUpperCase(),
    style: colour(who),
  });

/** @returns {Record<string, string>} */
export const levels = () => ({
  child: t("Child"),
  casual: t("Casual"),
  sharp: t("Sharp"),
  champion: t("Champion"),
});

/** Whether this page plays for that member. @param {RoomContext} context @param {number} id */
export const isMine = ({ room, me }, id) => id === me || member(room, id).device === me;
