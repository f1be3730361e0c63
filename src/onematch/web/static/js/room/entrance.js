// The small screens of a room: joining, the how-to, the countdown, and being shut out.
import { guided } from "../boards/guide.js";
import { howTo, whatToTap } from "../cards/how_to.js";
import { announced, button, labelled, row, submitted } from "../lib/controls.js";
import { recall, remember } from "../lib/memory.js";
import { games, root, t } from "../lib/site.js";
import { h } from "../lib/tree.js";
import { newGame, sitting, toLobby, totalsTable } from "./menu.js";
import { few, member, namesOf, placeNumber, rankOf } from "./people.js";
import { CLOSED } from "./socket.js";

/** @param {RoomState} state @param {RoomActions} actions */
export function joinForm({ code, otherTab, refusal, nameless }, { send }) {
  const onsubmit = submitted(({ name = "" }, _, role) => {
    if (!nameless) remember("name", name.trim());
    send({
      ...{ type: "join", name: name.trim(), secret: otherTab, or_watch: true },
      role: role === "spectator" ? role : "player",
      avatar: recall("avatar", null),
    });
  });
  const input = {
    id: "name",
    name: "name",
    maxlength: 20,
    autocomplete: "nickname",
    value: recall("name", ""),
  };
  return h(
    "form",
    { class: "panel narrow", onsubmit },
    h("h1", {}, t("Room {code}", { code })),
    nameless
      ? h("p", {}, t("You will be given a name."))
      : labelled(
          t("Your name"),
          h("input", { ...input, autofocus: true, placeholder: t("Player") }),
        ),
    h("p", { id: "refusal", role: "alert" }, refusal),
    row(
      h("button", { class: "primary", value: "player" }, t("Join")),
      h("button", { value: "spectator" }, t("Just watch")),
    ),
    newGame(null),
  );
}

/** What to say if the room's cards will never come. @param {Seated} state */
export const gone = ({ room, deleted }) =>
  deleted === room.table.key && t("That deck has been deleted or has expired. Choose another.");

/** The results wait for a tie-break, so two who are last could think that they play to win.
 * @param {RoomInfo} room */
function atStake(room) {
  const names = namesOf(room, room.seats).join(" = ");
  if (!room.unsettled) return t("{names}: a tie for the match!", { names });
  const { places, players } = room.unsettled;
  const at = rankOf(room.unsettled, room.seats[0]);
  if (!at) return t("{names}: a tie for first place!", { names });
  const winner = places[0].length === 1 && member(room, players[places[0][0]]).name;
  const tie = t("{names}: a tie for place {n}.", { names, n: placeNumber(places, at) });
  return winner ? `${t("{name} wins!", { name: winner })} ${tie}` : tie;
}

/** @param {Seated} state @param {RoomActions} actions @returns {Child} */
export function intro(state, actions) {
  const { room, art, me, guide } = state;
  const { send, set } = actions;
  const [game, hosting] = [room.game ?? "", room.host === me];
  const back =
    hosting && button(t("Change the game"), () => toLobby(state, actions), { id: "lobby" });
  if (!art)
    return h("div", { class: "intro" }, h("h1", {}, gone(state) || t("Loading the cards…")), back);
  const ready = () => {
    remember(`read.${game}`, true);
    send({ type: "ready" });
  };
  const due = room.awaited.includes(me);
  if (guide) {
    const change = (/** @type {Guide | null} */ next) => (
      next || (due && ready()),
      set({ guide: next })
    );
    return [h("h1", { class: "unseen" }, t("Try a turn")), guided(art, guide, change)];
  }
  const tryIt = () => actions.fetchGuide(game);
  const newcomer = due && !games[game].speed && !recall(`read.${game}`, false);
  const purpose =
    room.purpose === "tie-break"
      ? atStake(room)
      : room.purpose === "practice" && t("Practice: this one does not count.");
  const own = member(room, me);
  const others = room.awaited.filter((id) => id !== me);
  return [
    h(
      "section",
      { class: "panel intro" },
      h(
        "div",
        {},
        h("h1", {}, games[game].title),
        purpose && h("p", {}, h("b", {}, purpose)),
        howTo(game, art),
      ),
      !state.bigScreen &&
        row(
          !newcomer && button(t("Try a turn"), tryIt, { id: "try" }),
          h(
            "a",
            { class: "button", href: `${root}/rules/${game}`, target: "_blank" },
            t("Full rules"),
          ),
          back,
          own.role === "spectator" && !room.classroom && sitting(own, actions),
        ),
      totalsTable(room),
    ),
    h(
      "div",
      { class: "go" },
      newcomer && button(t("Try a turn"), tryIt, { id: "try", class: "primary" }),
      due
        ? button(t("Ready"), ready, { id: "ready", class: !newcomer && "primary" })
        : h(
            "p",
            { role: "status" },
            t("Waiting for {name}…", { name: few(namesOf(room, others)) }),
          ),
      hosting && !due && button(t("Start now"), () => send({ type: "skip" }), { id: "skip" }),
    ),
  ];
}

/** Whole seconds to go. @param {RoomState} state */
export const secondsLeft = ({ room, heardAt, now }) =>
  room?.stage === "countdown" ? Math.max(1, Math.ceil((heardAt + room.countdown - now) / 1000)) : 0;

/** @param {Seated} state @param {Art} art */
export function countdown(state, art) {
  const game = state.room.game ?? "";
  const left = secondsLeft(state) || 1;
  return h(
    "div",
    { class: "countdown" },
    h("h1", {}, games[game].title),
    h("b", { key: left, "aria-hidden": "true" }, left),
    announced(left),
    h("p", {}, whatToTap(game, art)),
  );
}

/** @param {RoomState} state */
export function ended({ room, closed: why }) {
  /** @type {Record<number, string>} */
  const reasons = {
    [CLOSED.removed]: t("The host has removed you from this room."),
    [CLOSED.noRoom]: room
      ? t("This room has been closed, or has expired.")
      : t("No room has that code. It may be mistyped, or have expired."),
    [CLOSED.elsewhere]: t("You are playing in another tab now."),
    [CLOSED.left]: t("You have left the room."),
  };
  const byChoice = why === CLOSED.elsewhere || why === CLOSED.left;
  return h(
    "section",
    { class: "panel narrow" },
    h("h1", {}, reasons[why] ?? t("This page is out of date. Reload it.")),
    row(
      newGame(room, "button primary"),
      button(byChoice ? t("Come back") : t("Reload"), () => location.reload(), { id: "reload" }),
    ),
  );
}
