// Solo scores: personal bests and leaderboards.
import { table } from "../lib/controls.js";
import { recall, remember } from "../lib/memory.js";
import { seconds, t } from "../lib/site.js";
import { h } from "../lib/tree.js";

/** What a best score is filed under: the daily deal has its own. @param {RoomInfo} room @param {string} game */
export const soloKind = (room, game) => (room.daily ? "daily" : game);

/** @param {string} game @param {Omit<Score, "name">} score */
export const shown = (game, score) =>
  game === "sprint" ? `${score.matches}` : seconds(score.milliseconds);

/** @param {string} board @param {string} game */
const best = (board, game) =>
  recall(`best.${board}.${game}`, /** @type {Omit<Score, "name"> | null} */ (null));

/** @param {string} board @param {string} game */
export function personalBest(board, game) {
  const score = best(board, game);
  return score && shown(game, score);
}

/** Gives the best that this score has beaten, if there was one.
 * @param {string} board @param {string} game @param {Omit<Score, "name">} score */
export function recordBest(board, game, score) {
  const old = best(board, game);
  if (old && (score.matches - old.matches || old.milliseconds - score.milliseconds) <= 0) return "";
  remember(`best.${board}.${game}`, score);
  const beaten = old ? shown(game, old) : "";
  return beaten === shown(game, score) ? "" : beaten; // too close to tell apart on the page
}

/** @param {string} game @param {Score[]} scores
 * @param {string} [player] who has just played: only the first ten are shown, and this name */
export function leaderboard(game, scores, player) {
  if (!scores.length) return h("p", {}, t("Nobody yet. Be the first!"));
  const rows = scores.flatMap((score, place) => {
    const own = score.name.toLowerCase() === player?.toLowerCase();
    const name = `${place + 1}. ${score.name}`;
    if (player && place >= 10 && !own) return [];
    return [[own ? h("mark", {}, name) : name, shown(game, score)]];
  });
  return table([t("Name"), game === "sprint" ? t("Score") : t("Time")], rows);
}
