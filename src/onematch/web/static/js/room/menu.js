// The bar at the top of every screen, and the menu behind it.
import { deckOf } from "../cards/deck_choice.js";
import { button, correctedBox, dialog, labelled, row, submitted, table } from "../lib/controls.js";
import { remember } from "../lib/memory.js";
import { ask, linkLimit, share } from "../lib/messages.js";
import { games, root, t } from "../lib/site.js";
import { h } from "../lib/tree.js";
import { closing, door } from "./classroom.js";
import { avatar, avatarPicker, member, onScreen, shownName, standings } from "./people.js";
import { hasStakes } from "./state.js";

/** @param {RoomInfo} room */
function progress({ stage, purpose, number, length, game, results }) {
  // After a tie-break, the results are still those of the game that it settled.
  const title = games[(stage === "results" ? results.at(-1)?.game : game) ?? ""]?.title;
  if (stage === "lobby" || !title) return t("Lobby");
  if (purpose === "practice") return `${t("Practice")} · ${title}`;
  const now = purpose === "tie-break" && stage !== "results" ? t("Tie-break") : title;
  return length > 1 ? `${t("Game {n} of {count}", { n: number, count: length })} · ${now}` : now;
}

/** The link as people type it. It wraps before its code. @param {string} link @param {string} code */
const address = (link, code) => [
  link.slice(link.indexOf("//") + 2, -code.length),
  h("wbr", {}),
  code,
];

/** @param {Seated} state @param {RoomActions} actions */
export const bar = ({ room, code, bigScreen, link, guide }, { set }) =>
  h(
    "div",
    { class: "bar", key: "bar" },
    button("☰", () => set({ menu: true }), { id: "open-menu", "aria-label": t("Menu") }),
    h("b", { id: "progress" }, progress(room)),
    bigScreen && h("span", { class: "address" }, address(link, code)),
    guide
      ? button(t("Skip"), () => set({ guide: null }), { id: "skip-guide" })
      : h("span", { class: "code" }, code),
  );

/** @param {Seated} state */
export const invitation = ({ code, link, bigScreen }) =>
  h(
    "section",
    { class: "panel invite" },
    h("img", { src: `${root}/r/${code}/qr.svg`, alt: t("QR code of this room's link") }),
    h(
      "div",
      {},
      h("small", {}, t("Room code")),
      h("h1", {}, code),
      h("a", { class: "link", href: link }, address(link, code)),
      !bigScreen && button(t("Share the link"), () => share(link), { class: "small" }),
    ),
    linkLimit(),
  );

/** @param {RoomInfo} room */
export function totalsTable(room) {
  const rows = standings(room).map(({ who, points, place }) => [placed(who, place), points]);
  return rows.length > 0 && table([t("The match"), t("Total")], rows, { class: "totals" });
}

/** @param {MemberInfo} who @param {number} place */
export const placed = (who, place) =>
  h(
    "span",
    { class: ["placed", place === 1 && "first"] },
    h("span", {}, `${place}. `),
    avatar(who),
    who.name,
  );

/** Whoever is alone is not warned about the others. @param {RoomInfo} room @param {string} warning @param {string} yes */
export const askToEnd = ({ members }, warning, yes) =>
  ask(members.filter((who) => !who.bot && !who.gone).length > 1 ? warning : t("Stop here?"), yes);

/** @param {Seated} state @param {RoomActions} actions */
export async function toLobby({ room }, { send, set }) {
  const question = t("End this match for everyone? Its scores will be lost.");
  if (hasStakes(room) && !(await askToEnd(room, question, t("End the match")))) return;
  send({ type: "lobby" });
  set({ menu: false });
}

/** @param {MemberInfo} who @param {RoomActions} actions */
export function removing(who, { send }) {
  const name = shownName(who);
  const remove = async () =>
    (who.bot || (await ask(t("Remove {name} from the room?", { name }), t("Remove")))) &&
    send({ type: "remove", member: who.id });
  return button("✕", remove, { "aria-label": t("Remove {name}", { name }) });
}

/** A name and an avatar for each who plays on this screen.
 * @param {Seated} state @param {RoomActions} actions */
export const profiles = (state, { send, set }) =>
  onScreen(state).map((who, at) => {
    const own = who.id === state.me;
    const change = (/** @type {{name?: string, avatar?: number}} */ what) =>
      send({ type: "profile", member: who.id, ...what });
    const onchange = (/** @type {any} */ { target: { value: name } }) => {
      change({ name });
      set({ naming: { ...state.naming, [who.id]: name } });
    };
    const input = correctedBox(state.naming[who.id] ?? who.name, onchange, {
      name: "name",
      class: "rename",
      maxlength: 20,
      disabled: state.room.generated_names,
    });
    const label = own ? t("Your name") : t("Name of player {n}", { n: at + 1 });
    return h(
      "div",
      { key: who.id, class: "profile" },
      h("form", { onsubmit: submitted(() => {}) }, labelled(label, input)),
      avatarPicker(who, own ? t("Your avatar") : who.name, (avatar) => {
        if (own) remember("avatar", avatar);
        change({ avatar });
      }),
    );
  });

/** @param {MemberInfo} me @param {RoomActions} actions */
export function sitting(me, { send }) {
  const play = me.role !== "player" && !me.queued;
  const label = play ? t("Take a seat") : t("Just watch");
  return button(label, () => send({ type: "sit", play }), { class: ["sit", play && "primary"] });
}

/** @param {Seated} state @param {RoomActions} actions */
function hosting(state, actions) {
  const { room, me } = state;
  const others = room.members.filter((who) => who.id !== me && !who.gone && !who.bot);
  const line = (/** @type {MemberInfo} */ who) =>
    h(
      "li",
      { key: who.id },
      avatar(who),
      h("span", { class: "who" }, shownName(who)),
      room.stage === "play" &&
        room.seats.includes(who.id) &&
        games[room.game ?? ""].board !== "race" &&
        button(t("Let a bot play"), () => actions.send({ type: "cover", member: who.id }), {
          class: "small",
          disabled: who.covered,
        }),
      removing(who, actions),
    );
  return (
    room.stage !== "lobby" && [
      door(state, actions),
      h("ul", { class: "members" }, others.map(line)),
      row(button(t("End the match"), () => toLobby(state, actions), { id: "stop" })),
    ]
  );
}

/** @param {Seated} state @param {RoomActions} actions */
export const aloud = ({ aloud }, { set }) =>
  "speechSynthesis" in window &&
  button(t("Read aloud"), () => (remember("aloud", !aloud), set({ aloud: !aloud })), {
    class: "aloud",
    "aria-pressed": `${aloud}`,
  });

/** @param {Seated} state @param {RoomActions} actions */
export function menu(state, actions) {
  const { room, muted, code } = state;
  const [me, close] = [member(room, state.me), () => actions.set({ menu: false })];
  const teaching = room.classroom && room.host === me.id;
  const mute = () => (remember("muted", !muted), actions.set({ muted: !muted }));
  const leave = async () =>
    (await ask(t("Leave this room? You will give up your seat."), t("Leave"))) &&
    actions.send({ type: "leave" });
  const link = (/** @type {string} */ path, /** @type {string} */ text) =>
    h("a", { class: "button", href: root + path, target: "_blank" }, text);
  return dialog(
    "menu",
    t("Menu"),
    close,
    row(button(t("Back to the game"), close, { id: "close-menu", class: "primary" })),
    invitation(state),
    totalsTable(room),
    me.role !== "screen" && profiles(state, actions),
    row(
      button(t("Mute"), mute, { "aria-pressed": `${muted}` }),
      me.role === "player" && aloud(state, actions),
      me.role !== "screen" && !teaching && sitting(me, actions),
      room.game && link(`/rules/${room.game}`, t("Full rules")),
      !state.bigScreen && link(`/r/${code}/screen`, t("Open the big screen")),
      teaching ? closing(actions) : button(t("Leave"), leave, { id: "leave" }),
    ),
    room.host === me.id && hosting(state, actions),
  );
}

/** A link home, or to the page of the room's deck. @param {RoomInfo | null} room @param {string} [look] */
export function newGame(room, look) {
  const deck = room ? deckOf(room.table) : "";
  return h("a", { class: look, href: `${root}/${deck && `d/${deck}`}` }, t("Start a new game"));
}
