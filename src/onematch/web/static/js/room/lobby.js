// The lobby: the invitation, who is here, and something to do while waiting.
import { lesson } from "../cards/how_to.js";
import { practicePair } from "../cards/practice.js";
import { announced, button, labelled, row, select, submitted } from "../lib/controls.js";
import { games, root, t } from "../lib/site.js";
import { h } from "../lib/tree.js";
import { closing, door } from "./classroom.js";
import { gone } from "./entrance.js";
import { invitation, profiles, removing, sitting } from "./menu.js";
import { avatar, few, levels, member, shownName } from "./people.js";
import { programme } from "./programme.js";

const HANDICAPS = [0, 1, 2, 3, 5, 8];

/** @param {Seated} state @param {RoomActions} actions @param {MemberInfo} who */
function line({ room, me }, actions, who) {
  const hosting = room.host === me;
  const notes = [
    who.id === room.host && t("host"),
    who.id === me && t("you"),
    who.bot && levels()[who.bot],
    who.device !== null &&
      (who.device === me
        ? t("same screen")
        : t("with {name}", { name: member(room, who.device).name })),
    who.role === "spectator" && (who.queued ? t("next free seat") : t("watching")),
    !who.here && t("away"),
    !hosting && who.handicap > 0 && t("Handicap {n}", { n: who.handicap }),
  ];
  const handicap = select(
    HANDICAPS.map((n) => [n, n ? t("+{n} s", { n }) : "±0"]),
    who.handicap,
    (value) => actions.adjust({ type: "handicap", member: who.id, seconds: Number(value) }),
    { id: `handicap-${who.id}`, "aria-label": t("Handicap for {name}", { name: who.name }) },
  );
  return h(
    "li",
    { key: who.id, class: !who.here && "away" },
    avatar(who),
    h("span", { class: "who" }, shownName(who), h("small", {}, notes.filter(Boolean).join(" · "))),
    hosting && who.role === "player" && !room.classroom && handicap,
    hosting && who.id !== me && removing(who, actions),
  );
}

/** @param {Seated} state @param {RoomActions} actions */
function adding({ guest }, { send, set }) {
  const addBot = (/** @type {any} */ bot) => bot && send({ type: "add", bot });
  const onsubmit = submitted(({ guest: name }, form) => {
    if (!send({ type: "add", name })) return;
    set({ guest: { name, failed: false } });
    form.reset();
  });
  const value = guest?.failed ? guest.name : "";
  const box = h("input", { id: "guest", name: "guest", maxlength: 20, required: true, value });
  return [
    row(
      select([["", t("Add a bot…")], ...Object.entries(levels())], "", addBot, {
        id: "bot",
        "aria-label": t("Add a bot…"),
      }),
    ),
    h(
      "form",
      { class: "row", onsubmit },
      h("div", { class: "grow" }, labelled(t("Another player on this screen"), box)),
      h("button", {}, t("Add")),
    ),
    h(
      "small",
      {},
      t(
        "A handicap delays each claim by that many seconds. In the slower games it costs that many points.",
      ),
    ),
  ];
}

/** @param {Seated} state @param {RoomActions} actions @returns {Child} */
export function lobby(state, actions) {
  const { room, art, bigScreen, practice, code, choosing } = state;
  const [me, hosting] = [member(room, state.me), room.host === state.me];
  const chosen = room.programme.games.map((game) => games[game]);
  const seats = Math.min(...chosen.map(({ players }) => players[1]));
  const extra = room.members.filter((who) => who.role === "player" && who.here).length - seats;
  const listed = room.members.filter((who) => hosting || who.role !== "screen");
  const players = h(
    "section",
    { class: "panel", key: "players" },
    h("h2", {}, t("Players"), room.classroom && h("span", { class: "count" }, extra + seats)),
    h(
      "ul",
      { class: "members" },
      listed.map((who) => line(state, actions, who)),
    ),
    announced(`${t("Players")}: ${few(listed.map(shownName).reverse())}`), // the newest first
    seats > 1 &&
      extra > 0 &&
      h(
        "p",
        {},
        t("There are {seats} seats. The last to come will watch until one is free.", { seats }),
      ),
    hosting
      ? [door(state, actions), room.classroom ? row(closing(actions)) : adding(state, actions)]
      : h("p", { class: "quiet" }, chosen.map(({ title }) => title).join(" · ")),
  );
  const [first] = room.programme.games;
  const coming =
    art && first && !hosting && h("section", { class: "panel", key: "coming" }, lesson(first, art));
  const warming = h(
    "section",
    { class: "panel", id: "warming" },
    h(
      "h2",
      {},
      t("Find the match while you wait"),
      practice.found > 0 && h("span", { class: "count" }, practice.found),
    ),
    art
      ? practicePair(art, practice, (practice) => actions.set({ practice }))
      : h("div", { class: "teaser" }),
  );
  const own = h(
    "section",
    { class: "panel", id: "own" },
    profiles(state, actions),
    row(
      !room.classroom && sitting(me, actions),
      hosting &&
        h(
          "a",
          { class: "button", href: `${root}/r/${code}/screen`, target: "_blank" },
          t("Open the big screen"),
        ),
    ),
  );
  const columns = bigScreen
    ? [[invitation(state)], [players], [!room.classroom && coming]]
    : hosting
      ? [
          [invitation(state), players, own],
          [programme(state, actions), !room.classroom && warming],
        ]
      : [
          [players, own],
          [warming, coming],
        ];
  const start = () => actions.send({ type: "start" });
  const host = room.members.find(({ id }) => id === room.host);
  return [
    !bigScreen && !hosting && h("h1", { class: "unseen" }, t("Room {code}", { code })),
    h(
      "div",
      { class: "columns" },
      columns.map((column) => h("div", {}, column)),
    ),
    h(
      "div",
      { class: "go" },
      hosting &&
        h("p", { id: "obstacle", class: "problem", role: "status" }, gone(state) || room.obstacle),
      hosting
        ? button(choosing ? t("Loading the cards…") : t("Start"), start, {
            id: "start",
            class: "primary",
            disabled: Boolean(choosing || room.obstacle),
          })
        : h(
            "p",
            { role: "status" },
            t("Waiting for {name} to start…", { name: host?.name ?? t("host") }),
          ),
    ),
  ];
}
