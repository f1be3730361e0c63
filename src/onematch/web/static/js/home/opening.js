// Opening a room and going to it.
import { tableFor } from "../cards/deck_choice.js";
import { api } from "../lib/api.js";
import { recall, remember, rememberSeat } from "../lib/memory.js";
import { root, t } from "../lib/site.js";

/** A number of this browser's own, so that two people with no name are two on a leaderboard. */
function nameless() {
  const n = recall("number", 1000 + Math.floor(Math.random() * 9000));
  remember("number", n);
  return t("Player {n}", { n });
}

/** @param {string} mode @param {string} [deck] one of somebody's own */
export async function openRoom(mode, deck) {
  const table = deck ? (await tableFor({ deck })).table : null;
  const usual = { class: t("Teacher"), tablet: t("Player {n}", { n: 1 }) }[mode];
  const name = recall("name", "") || usual || nameless();
  const others = [t("Player {n}", { n: name === t("Player {n}", { n: 2 }) ? 1 : 2 })];
  const hard = mode === "practice" ? recall("hard", /** @type {string[]} */ ([])) : [];
  const body = { mode, table, name, others, avatar: recall("avatar", null), hard };
  const { code, secret } = await api("rooms", { body });
  location.assign(`${root}/r/${code}${rememberSeat(code, secret) ? "" : `#seat=${secret}`}`);
}
