// Which screen a room shows.
import { t } from "../lib/site.js";
import { h } from "../lib/tree.js";
import { countdown, ended, intro, joinForm } from "./entrance.js";
import { lobby } from "./lobby.js";
import { bar, menu } from "./menu.js";
import { results } from "./results.js";
import { asSet } from "./state.js";
import { sides } from "./table.js";

/** @param {Seated} state @param {RoomActions} actions @returns {Child} */
function stage(state, actions) {
  const { room, art, play } = state;
  if (art && play && room.stage === "play") return sides(state, art, play, actions);
  const shown =
    room.stage === "lobby"
      ? lobby(state, actions)
      : room.stage === "results"
        ? results(state, actions)
        : art && room.stage !== "intro"
          ? countdown(state, art)
          : intro(state, actions);
  return h("div", { key: room.stage, class: "screen" }, bar(state, actions), shown);
}

/** @param {RoomState} state @param {RoomActions} actions @returns {Child} */
export function screen(state, actions) {
  const { room, closed, online } = state;
  if (closed) return ended(state);
  const offline = h(
    "div",
    { id: "offline", role: "status", hidden: online },
    t("No connection. Trying again…"),
  );
  if (state.stranger && !state.bigScreen) return [joinForm(state, actions), offline];
  if (!room) {
    // The page came a moment ago, so the server is there.
    const advice = t(
      "If this goes on, your network may block live connections (WebSockets), as some schools do. Try another network, or mobile data.",
    );
    return [h("h1", { class: "quiet" }, t("Connecting…")), !online && h("p", {}, advice), offline];
  }
  const seated = asSet(state, room);
  return [stage(seated, actions), state.menu && menu(seated, actions), offline];
}
