// After a game: the standings, how the points came about, and what next.
import { api } from "../api.js";
import { drawToken } from "../cards.js";
import { fill, h, style, table, toast } from "../dom.js";
import { leaderboard, personalBest, recordBest, shown } from "../scores.js";
import { games, root, seconds, t } from "../site.js";
import { avatar, isMine, member } from "./people.js";

/** @param {string} game @param {string} scoring */
function explanation(game, scoring) {
  if (scoring === "wins") return t("One point for winning the game.");
  /** @type {Record<string, string>} */
  const exceptions = {
    "scorepad catch": t("+20 for the first; +10 for the second"),
    "scorepad gift": t("−1 for each card received"),
    "jedisjeux well": t(
      "+10 for the first out; −1 a card left; with three or more, −5 for the most",
    ),
    "jedisjeux potato": t("−1 for each card kept"),
    "jedisjeux gift": t("−1 a card, and at least the loss of the player above plus your place"),
  };
  return exceptions[`${scoring} ${game}`] ?? games[game].points;
}

/** @param {Member} who @param {number} place */
const placed = (who, place) =>
  h(
    "span",
    { class: place > 1 ? "placed" : "placed first" },
    h("span", {}, `${place}. `),
    avatar(who),
    who.name,
  );

/** @param {RoomContext} context @param {Result} result */
function standings({ room }, result) {
  let above = 0;
  const rows = result.places.flatMap((tied) => {
    const place = above + 1;
    above += tied.length;
    return tied.map((seat) => {
      const id = result.players[seat];
      const times = room.reactions[id];
      const points = result.points[seat];
      return [
        placed(member(room, id), place),
        result.scores[seat],
        points > 0 ? `+${points}` : `${points}`.replace("-", "−"),
        times
          ? [
              seconds(times.median, 2),
              h("small", {}, t("best {time}", { time: seconds(times.best, 2) })),
            ]
          : "–",
      ];
    });
  });
  return h(
    "section",
    { class: "panel standings" },
    h("h2", {}, games[result.game].title),
    table([t("Name"), t("Score"), t("Points"), t("Reaction")], rows),
    h(
      "p",
      { class: "quiet" },
      result.practice
        ? t("Practice: this one does not count.")
        : explanation(result.game, room.programme.scoring),
      result.played_off && h("span", {}, h("br"), t("A tie was played off.")),
    ),
  );
}

/** @param {RoomContext} context */
function totals({ room }) {
  const ranked = Object.entries(room.totals).sort(([, a], [, b]) => b - a);
  const rows = ranked.map(([id, points]) => [
    placed(member(room, Number(id)), 1 + ranked.findIndex(([, other]) => other === points)),
    points,
  ]);
  return h(
    "section",
    { class: "panel", id: "totals" },
    h("h2", {}, t("The match")),
    table([t("Name"), t("Total")], rows),
  );
}

/** @param {RoomContext} context @param {Result} result */
function solo({ room, me, code, secret }, result) {
  const score = { matches: result.scores[0], milliseconds: result.duration };
  if (room.ranked && result.players[0] === me) recordBest(room.table.board, result.game, score);
  const best = personalBest(room.table.board, result.game);
  const times = room.reactions[result.players[0]];
  const leaders = h("div", { id: "leaders" });
  api(`rooms/${code}/board`, { secret }).then(
    (scores) => fill(leaders, leaderboard(result.game, scores.slice(0, 10))),
    toast,
  );
  return {
    headline:
      result.game === "sprint"
        ? t("Matches found: {n}", { n: score.matches })
        : shown(result.game, score),
    panels: h(
      "section",
      { class: "panel" },
      best && h("p", {}, h("b", {}, t("Your best: {score}", { score: best }))),
      times &&
        h(
          "p",
          {},
          `${t("Reaction")}: ${seconds(times.median, 2)} (${t("best {time}", { time: seconds(times.best, 2) })})`,
        ),
      !room.ranked && h("p", {}, t("The clock was stopped, so this one is not ranked.")),
      h("h2", {}, room.daily ? t("Daily deal") : t("Leaderboards")),
      leaders,
    ),
  };
}

/** @param {RoomContext} context */
function whatNext(context) {
  const { room, me, send } = context;
  const button = (/** @type {string} */ text, /** @type {object} */ message, attributes = {}) =>
    h("button", { onclick: () => send(message), ...attributes }, text);
  if (room.chooser !== null && isMine(context, room.chooser)) {
    const choices = room.programme.games.map((game) =>
      button(games[game].title, { type: "choose", game }, { "data-game": game }),
    );
    return h(
      "section",
      { class: "panel" },
      h("h2", {}, t("You lost, so you choose the next game")),
      h("div", { class: "row fill" }, choices),
    );
  }
  const chooser = room.chooser === null ? null : member(room, room.chooser);
  const choosing = chooser && !chooser.bot && chooser.here;
  const waiting = h(
    "p",
    { role: "status" },
    t("Waiting for {name}…", { name: (choosing ? chooser : member(room, room.host)).name }),
  );
  if (room.host !== me) return h("div", { class: "go" }, waiting);
  const next = room.winners ? t("Play again") : choosing ? t("Pick at random") : t("Next game");
  return [
    choosing && waiting,
    h(
      "div",
      { class: "go" },
      button(next, { type: "start" }, { id: "start", class: choosing ? "" : "primary" }),
      button(t("Change the game"), { type: "lobby" }, { id: "lobby" }),
    ),
  ];
}

/** @param {RoomContext} context */
export function results(context) {
  const { room, art } = context;
  const result = room.results[room.results.length - 1];
  const winners = room.winners ?? result.places[0].map((seat) => result.players[seat]);
  const names = winners.map((id) => member(room, id).name).join(", ");
  const several = room.results.filter(({ practice }) => !practice).length > 1;
  const { headline, panels } =
    games[result.game].players[1] === 1
      ? solo(context, result)
      : {
          headline:
            winners.length > 1 ? t("{names} win!", { names }) : t("{name} wins!", { name: names }),
          panels: [
            standings(context, result),
            (several || (!room.winners && !result.practice)) && totals(context),
          ],
        };
  const confetti = art?.cards[0].slice(0, 5).map(([symbol], order) => {
    const token = drawToken(art, symbol);
    style(token, { "--order": order });
    return token;
  });
  return [
    h(
      "section",
      { class: "hero verdict" },
      h("div", { class: "confetti", "aria-hidden": "true" }, confetti),
      h("div", { role: "status" }, h("h1", {}, headline)),
      h("p", {}, room.winners && several ? t("The match is over.") : games[result.game].title),
    ),
    h("div", { class: "columns" }, panels),
    whatNext(context),
    h("p", {}, h("a", { href: `${root}/` }, t("Start a new game"))),
  ];
}
