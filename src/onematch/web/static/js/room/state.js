// The room page's one state, and how each message changes it. Nothing here touches the page.
import { seeing } from "../boards/side.js";
import { member } from "./people.js";

/** That member's name, if this news of the room changes it.
 * @param {RoomState} state @param {RoomInfo} news @param {number} id */
export function newName({ room }, news, id) {
  const name = member(news, id)?.name;
  return room && name !== member(room, id)?.name && name;
}

/** With no name or move on its way any more. @param {RoomState} state @returns {Partial<RoomState>} */
const unsent = ({ play, guest }) => ({
  naming: {},
  guest: guest && { ...guest, failed: true },
  play: play && { ...play, sides: play.sides.map((side) => ({ ...side, sent: null })) },
});

/** Changes with the screen, also for a phone that slept until the same stage of a later game.
 * @param {RoomInfo} room */
const sceneOf = ({ stage, game, number, seats, results }) =>
  JSON.stringify([stage, game, stage === "play" && [number, seats], results.at(-1)]);

/** @param {RoomState} state @param {Told} message @param {number} now @returns {Partial<RoomState>} */
export function heard(state, message, now) {
  // What the host has sent may have been refused, or lost with the link.
  const unsure = { settings: [], choosing: state.choosing?.sent ? null : state.choosing };
  switch (message.type) {
    case "welcome":
      return {
        ...unsure,
        ...unsent(state),
        redialled: true,
        me: message.member,
        secret: message.secret,
        stranger: false,
        refusal: "",
      };
    case "stranger":
      return { stranger: true, nameless: Boolean(message.nameless), room: null, play: null };
    case "room": {
      const same = state.room && sceneOf(message) === sceneOf(state.room);
      const art = message.table.key === state.room?.table.key ? state.art : null;
      const menu = state.menu && message.stage !== "countdown";
      const outcome = { leaders: null, beaten: "", words: null };
      const moved = { since: now, menu, guide: null, play: null, ...outcome };
      const dropped = message.host === state.me ? {} : unsure;
      const typed = Object.entries(state.naming);
      const naming = Object.fromEntries(typed.filter(([id]) => !newName(state, message, +id)));
      const came = message.members.some(
        ({ id, device }) => device === state.me && state.room && !member(state.room, id),
      );
      const names = { naming, guest: came ? null : state.guest };
      return { room: message, heardAt: now, art, ...names, ...dropped, ...(same ? {} : moved) };
    }
    case "views": {
      const { seq, step, clock, tempo, views } = message;
      const missed = state.redialled && state.play?.step !== step;
      const sides = views.map((view) => {
        const side = state.play?.sides.find((side) => side.view.seat === view.seat);
        return seeing(side && missed ? { ...side, events: [], late: null } : side, view, now);
      });
      // The race is on as soon as a new card shows, so after a claim the cards are drawn first.
      const claimed = views[0]?.events.some(({ kind }) => kind === "claim");
      const lagging = claimed ? state.play?.sides : undefined;
      return { play: { seq, step, clock, tempo, shownAt: now, sides, lagging }, redialled: false };
    }
    case "late":
      return changingSide(state, message.seat, { sent: null, late: { behind: message.behind } });
    case "error":
      return { ...unsure, ...unsent(state), refusal: message.text };
    default:
      return {};
  }
}

/** Except for a handicap, a setting's fields are the room's own.
 * @param {RoomInfo} room @param {Setting} setting @returns {RoomInfo} */
function withSetting(room, setting) {
  if (setting.type !== "handicap") return Object.assign({}, room, setting, { type: room.type });
  const members = room.members.map((who) =>
    who.id === setting.member ? { ...who, handicap: setting.seconds } : who,
  );
  return { ...room, members };
}

/** The room as its host has set it. Nobody else can, so news that differs is only older.
 * @param {RoomState} state @param {RoomInfo} room @returns {Seated} */
export const asSet = (state, room) => ({
  ...state,
  room: state.settings.reduce(withSetting, room),
  choosing: state.choosing?.sent === room.table.board ? null : state.choosing,
});

/** @param {RoomState} state @param {number | null} seat @param {Partial<Side>} change @returns {Partial<RoomState>} */
export function changingSide({ play }, seat, change) {
  const sides = play?.sides.map((side) =>
    side.view.seat === seat ? { ...side, ...change } : side,
  );
  return play && sides ? { play: { ...play, sides } } : {};
}

/** @param {RoomState} state @returns {Partial<RoomState>} */
export const caughtUp = ({ play }) => ({ play: play && { ...play, lagging: undefined } });

/** The game's own time. @param {Play} play @param {number} now */
export const clockOf = ({ clock, tempo, shownAt }, now) => clock + (now - shownAt) * tempo;

/** Whether going back to the lobby would throw anything away. @param {RoomInfo} room */
export const hasStakes = ({ stage, over, totals }) =>
  stage === "play" || (!over && Object.keys(totals).length > 0);
