// The table, once for each player on this screen. On a shared tablet the far ones are upside down.
import { boardOf } from "../boards/index.js";
import { actions as buttons, promptLine } from "../boards/parts.js";
import { acting, showingSent } from "../boards/side.js";
import { button } from "../lib/controls.js";
import { felt } from "../felt/felt.js";
import { games, seconds, stillness, t } from "../lib/site.js";
import { h } from "../lib/tree.js";
import { aloud, askToEnd, bar, sitting } from "./menu.js";
import { news } from "./news.js";
import { member } from "./people.js";
import { lanes, ownLane } from "./race.js";
import { SETTLING } from "./results.js";
import { scoreboard } from "./scoreboard.js";
import { changingSide, clockOf } from "./state.js";

const LAST_MOMENT = 1000; // ms before a deadline, when picks that were made are sent as they are

/** @param {Seated} state @param {Art} art @param {Play} play @param {Side} side @param {RoomActions} actions */
function boardFor(state, art, play, side, { send, set }) {
  const { room, online } = state;
  const { seat } = side.view;
  const change = (/** @type {Partial<Side>} */ changes) => set(changingSide(state, seat, changes));
  /** @type {Seat["act"]} */
  const act = (action, at) => {
    // A tap that cannot arrive must not look as if it had.
    if (seat === null || !online) return;
    const [after, due] = acting(side, art, action, at);
    const reaction = Math.max(0, at - play.shownAt);
    if (!due || send({ type: "act", seq: play.seq, reaction, seat, action })) change(after);
  };
  const pick = (/** @type {Partial<Picked>} */ picks) =>
    change({ picked: { ...side.picked, ...picks } });
  const name = (/** @type {number} */ other) => member(room, room.seats[other]).name;
  return { ...boardOf({ ...side, art, name, act, pick }), act };
}

/** @param {RoomState} state @param {RoomActions} actions @param {number} now */
export function sayLastWords(state, actions, now) {
  const { room, art, play } = state;
  const side = play?.sides[0];
  if (!room || !art || !side?.view.ends_at || side.sent) return;
  if (!play || side.view.ends_at - clockOf(play, now) > LAST_MOMENT * play.tempo) return;
  const { lastWord, act } = boardFor({ ...state, room }, art, play, side, actions);
  if (lastWord) act(lastWord, now);
}

/** Whether what is shown changes with time alone. @param {RoomState} state */
export function needsClock({ room, play, now, since }) {
  if (room?.stage === "results") return now - since < SETTLING;
  const timed = (/** @type {Side} */ { view, picked }) =>
    view.waits_until !== null ||
    (games[view.game].players[1] === 1 && games[view.game].board !== "race") ||
    (view.ends_at && picked.symbols.length);
  return room?.stage === "countdown" || Boolean(play?.sides.some(timed));
}

/** Set afresh at each draw, as the phone's clock and the game's can each stop without the other.
 * @param {View} view @param {Play} play */
function timer({ phase, ends_at: ends }, play) {
  const ref = (/** @type {HTMLElement & {draining?: Animation}} */ bar) => {
    if (ends === null) return;
    const left = Math.max(0, ends - clockOf(play, performance.now())) / play.tempo;
    bar.draining ??= bar.animate(
      { scale: ["1 1", "0 1"] },
      { duration: left, easing: stillness.matches ? "steps(5)" : "linear", fill: "backwards" },
    );
    bar.draining.currentTime = Number(bar.draining.effect?.getTiming().duration) - left;
  };
  return h("div", { key: `${phase} ${ends}`, class: "timer", ref });
}

/** @param {Seated} state @param {View} view @param {RoomActions} actions */
function raceButtons(state, view, actions) {
  const finish = async () =>
    (await askToEnd(state.room, t("End the race now, for everyone?"), t("Finish now"))) &&
    actions.send({ type: "finish" });
  return h(
    "div",
    { class: "actions", key: "racing" },
    view.seat !== null && aloud(state, actions),
    state.room.host === state.me && button(t("Finish now"), finish, { id: "finish" }),
  );
}

/** @param {Seated} state @param {Art} art @param {Play} play @param {number} index @param {RoomActions} actions */
function table(state, art, play, index, actions) {
  const { room } = state;
  const side = play.sides[index];
  const { view } = side;
  const told = play.lagging?.[index] ?? side;
  const board = boardFor(state, art, play, side, actions);
  const clock = clockOf(play, state.now);
  const racing = games[view.game].board === "race";
  const solo = games[view.game].players[1] === 1 && !racing;
  const until = view.waits_until;
  const flipped = index >= Math.ceil(play.sides.length / 2);
  const onScreen = play.sides.map((each) => each.view.seat);
  const me = member(room, state.me);
  const teaching = room.classroom && room.host === me.id;
  const watching = view.seat === null && me.role !== "screen" && !teaching;
  const waits = me.role === "player" || me.queued;
  return h(
    "div",
    {
      key: index,
      class: ["table", flipped && "flipped", (until !== null || !state.online) && "waiting"],
      "data-phase": view.phase,
      "data-seq": play.seq,
    },
    h("h1", { class: "unseen" }, games[view.game].title),
    !index && bar(state, actions),
    !racing
      ? scoreboard(room, told.view, onScreen, board.notes)
      : view.seat !== null && ownLane(told.view),
    timer(view, play),
    solo &&
      h(
        "p",
        { class: "prompt", role: "timer", key: "clock" },
        seconds(view.ends_at === null ? clock : Math.max(0, view.ends_at - clock)),
      ),
    (!solo || board.prompt) && promptLine(board.prompt),
    racing && view.seat === null
      ? lanes(room, view)
      : felt(art, showingSent(board.sections, side.sent), Boolean(play.lagging)),
    // A whole class is not told whose tap was wrong.
    !(racing && view.seat === null) && news(told, art, (seat) => member(room, room.seats[seat])),
    view.seat !== null && buttons(board.buttons),
    racing && me.role !== "screen" && raceButtons(state, view, actions),
    watching &&
      h(
        "div",
        { class: "actions", key: "watching" },
        waits ? t("You join the next game that has a seat.") : sitting(me, actions),
      ),
    until !== null &&
      h(
        "div",
        { class: "lock", key: "lock" },
        t("Wait {time}", { time: seconds(Math.max(0, until - clock)) }),
      ),
  );
}

/** @param {Seated} state @param {Art} art @param {Play} play @param {RoomActions} actions */
export function sides(state, art, play, actions) {
  const tables = play.sides.map((_, index) => table(state, art, play, index, actions));
  const near = tables.slice(0, Math.ceil(tables.length / 2));
  return h(
    "div",
    { class: ["sides", tables.length > 1 && "shared"], style: { "--columns": near.length } },
    tables.slice(near.length),
    tables.length === 3 && h("span"),
    near,
  );
}
