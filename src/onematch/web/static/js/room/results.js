// After a game: who won, how the points came about, and what next.
import { leaderboard, personalBest, shown, soloKind } from "../leaderboards/scores.js";
import { button, table } from "../lib/controls.js";
import { games, seconds, t } from "../lib/site.js";
import { h } from "../lib/tree.js";
import { report } from "./classroom.js";
import { newGame, placed, sitting, toLobby, totalsTable } from "./menu.js";
import { few, member, onScreen, placeNumber } from "./people.js";
import { podium } from "./podium.js";
import { teamName } from "./race.js";

export const SETTLING = 700; // ms in which a finger is still tapping at the game that has ended

/** @param {RoomInfo} room @param {Result} result */
function scores(room, result) {
  const rows = result.places.flatMap((tied, index) =>
    tied.map((seat) => {
      const id = result.players[seat];
      const [times, points] = [room.reactions[id], result.points[seat]];
      const best = times && h("small", {}, t("best {time}", { time: seconds(times.best, 2) }));
      return [
        placed(member(room, id), placeNumber(result.places, index)),
        result.scores[seat],
        points > 0 ? `+${points}` : `${points}`.replace("-", "−"),
        times ? [seconds(times.median, 2), best] : "–",
      ];
    }),
  );
  const { title, points } = games[result.game];
  const { scoring } = room.programme;
  const why = result.practice
    ? t("Practice: this one does not count.")
    : scoring === "wins"
      ? t("One point for winning the game.")
      : (points[scoring] ?? points.booklet).text;
  return h(
    "section",
    { class: "panel standings" },
    h("h2", {}, title),
    table([t("Name"), t("Score"), t("Points"), t("Reaction")], rows),
    result.played_off &&
      h("p", { id: "settled", class: "quiet" }, t("There was a tie, and a play-off decided it.")),
    h("p", { class: "quiet" }, why),
  );
}

/** @param {Seated} state @param {Result} result */
function solo(state, result) {
  const { room, leaders } = state;
  const found = t("Matches found: {n}", { n: result.scores[0] });
  if (games[result.game].board === "race") return { headline: found, panels: report(state) };
  const score = { matches: result.scores[0], milliseconds: result.duration };
  const best = personalBest(room.table.board, soloKind(room, result.game));
  const { name } = member(room, result.players[0]);
  const times = room.reactions[result.players[0]];
  const reaction =
    times && `${seconds(times.median, 2)} (${t("best {time}", { time: seconds(times.best, 2) })})`;
  return {
    headline: result.game === "sprint" ? found : shown(result.game, score),
    panels: h(
      "section",
      { class: "panel" },
      best && h("p", {}, h("b", {}, t("Your best: {score}", { score: best }))),
      reaction && h("p", {}, `${t("Reaction")}: ${reaction}`),
      !room.ranked && h("p", {}, t("The clock was stopped, so this one is not ranked.")),
      h("h2", {}, room.daily ? t("Daily deal") : t("Leaderboards")),
      h("div", { id: "leaders" }, leaders && leaderboard(result.game, leaders, name)),
    ),
  };
}

/** @param {Seated} state @param {MemberInfo} loser @param {RoomActions} actions @param {boolean} disabled */
function choice(state, loser, { send }, disabled) {
  const heading =
    onScreen(state).length > 1
      ? t("{name} lost, and so chooses the next game", { name: loser.name })
      : t("You lost, so you choose the next game");
  const choices = state.room.programme.games
    .filter((game) => games[game].counts)
    .map((game) =>
      button(games[game].title, () => send({ type: "choose", game }), {
        "data-game": game,
        disabled,
      }),
    );
  return h(
    "section",
    { class: "panel", id: "choice" },
    h("h2", {}, heading),
    h("div", { class: "choices" }, choices),
  );
}

/** @param {Seated} state @param {RoomActions} actions @param {boolean} disabled */
function onward(state, actions, disabled) {
  const { room, me } = state;
  const chooser = room.chooser === null ? null : member(room, room.chooser);
  const choosing = chooser && !chooser.bot && chooser.here ? chooser : null;
  const host = room.members.find(({ id }) => id === room.host);
  const waiting = h(
    "p",
    { role: "status" },
    choosing
      ? t("{name} is choosing the next game…", { name: choosing.name })
      : t("Waiting for {name}…", { name: host?.name ?? "" }),
  );
  const own = member(room, me);
  if (room.host !== me)
    return h(
      "div",
      { class: "go" },
      waiting,
      own.role === "spectator" && !room.classroom && sitting(own, actions),
    );
  const next = room.over ? t("Play again") : choosing ? t("Pick at random") : t("Next game");
  return h(
    "div",
    { class: "go" },
    choosing && waiting,
    button(next, () => actions.send({ type: "start" }), {
      id: "start",
      class: !choosing && "primary",
      disabled,
    }),
    room.game !== "practice" &&
      button(room.classroom ? t("Lobby") : t("Change the game"), () => toLobby(state, actions), {
        id: "lobby",
        disabled,
      }),
  );
}

/** @param {Seated} state @param {RoomActions} actions @returns {Child} */
export function results(state, actions) {
  const { room } = state;
  const result = room.results[room.results.length - 1];
  const disabled = state.now - state.since < SETTLING;
  const winners = room.winners ?? result.places[0].map((seat) => result.players[seat]);
  const teams = room.programme.options[result.game]?.teams ?? 0;
  const teamed = teams > 1 && teams <= result.players.length;
  const named = winners.map((id) =>
    teamed ? teamName(result.players.indexOf(id), teams) : member(room, id).name,
  );
  const names = few([...new Set(named)]);
  const alone = games[result.game].players[1] === 1;
  const end = room.winners && !alone && !teamed ? podium(room, result) : null;
  const won =
    new Set(named).size > 1 ? t("{names} win!", { names }) : t("{name} wins!", { name: names });
  const totals = room.length > 1 && totalsTable(room);
  const { headline, panels } = alone
    ? solo(state, result)
    : {
        headline: games[result.game].counts ? won : t("Warmed up!"),
        panels: [
          report(state),
          !room.classroom && end?.fame,
          totals && h("section", { class: "panel", id: "totals" }, totals),
          (!room.classroom || room.host === state.me) && scores(room, result),
        ],
      };
  const record = state.beaten && t("A new best! Before, it was {score}.", { score: state.beaten });
  const level = room.decider.length > 0 && t("The match ended level, and a play-off decided it.");
  const remark = record || level;
  const longTable = !room.classroom && result.players.length > 4;
  const choosing = onScreen(state).find(({ id }) => id === room.chooser);
  return [
    h(
      "section",
      { class: ["hero verdict", choosing && "brief", longTable && "low"] },
      h("div", {}, h("h1", {}, headline), remark && h("p", { role: "status" }, remark)),
      room.classroom &&
        result.players.includes(state.me) &&
        h("p", {}, t("Matches found: {n}", { n: result.scores[result.players.indexOf(state.me)] })),
      end?.steps,
    ),
    choosing && choice(state, choosing, actions, disabled),
    h("div", { class: "columns" }, panels),
    !room.classroom && !state.bigScreen && h("p", {}, newGame(room)),
    !choosing && onward(state, actions, disabled),
  ];
}
