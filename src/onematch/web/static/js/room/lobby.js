// The lobby: the invitation, and who is here.
import { h, select } from "../dom.js";
import { howTo } from "../how_to.js";
import { games, root, t } from "../site.js";
import { avatar, levels, member } from "./people.js";
import { programme } from "./programme.js";

const HANDICAPS = [0, 1, 2, 3, 5, 8];

/** @param {RoomContext} context @param {Member} who */
function row({ room, me, send }, who) {
  const hosting = room.host === me;
  const notes = [
    who.id === room.host && t("host"),
    who.id === me && t("you"),
    who.bot && levels()[who.bot],
    who.device !== null && t("same screen"),
    who.role === "spectator" && t("watching"),
    !who.here && t("away"),
    !hosting && who.handicap > 0 && t("Handicap {n}", { n: who.handicap }),
  ];
  const handicap = select(
    HANDICAPS.map((n) => [n, n ? t("Handicap {n}", { n }) : t("No handicap")]),
    who.handicap,
    (value) => send({ type: "handicap", member: who.id, seconds: Number(value) }),
    { id: `handicap-${who.id}`, "aria-label": t("Handicap for {name}", { name: who.name }) },
  );
  const remove = {
    "aria-label": t("Remove {name}", { name: who.name }),
    onclick: () => send({ type: "remove", member: who.id }),
  };
  return h(
    "li",
    {},
    avatar(who),
    h(
      "span",
      { class: "who" },
      who.name || t("Big screen"),
      h("small", {}, notes.filter(Boolean).join(" · ")),
    ),
    hosting && who.role === "player" && handicap,
    hosting && who.id !== me && h("button", remove, "✕"),
  );
}

/** @param {RoomContext} context */
function adding({ send }) {
  const name = h("input", { id: "guest", type: "text", maxlength: 20, required: true });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    send({ type: "add", name: name.value });
    name.value = "";
  };
  return [
    h(
      "div",
      { class: "row" },
      select(
        [["", t("Add a bot…")], ...Object.entries(levels())],
        "",
        (bot) => bot && send({ type: "add", bot }),
        { id: "bot", "aria-label": t("Add a bot…") },
      ),
    ),
    h(
      "form",
      { class: "row", onsubmit },
      h("label", { class: "grow" }, t("Another player on this screen"), name),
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

/** @param {RoomContext} context */
export function lobby(context) {
  const { room, me, code, link, send, art } = context;
  const hosting = room.host === me;
  const onScreen = member(room, me).role === "screen";
  const invitation = h(
    "section",
    { class: "panel invite" },
    h("img", { src: `${root}/r/${code}/qr.svg`, alt: t("QR code of this room's link") }),
    h(
      "div",
      {},
      h("small", {}, t("Room code")),
      h("h1", {}, code),
      h("a", { id: "link", href: link }, link.replace(/^https?:\/\//, "")),
      !onScreen &&
        h(
          "div",
          {},
          h("a", { href: `${root}/r/${code}/screen`, target: "_blank" }, t("Open the big screen")),
        ),
    ),
  );
  const players = h(
    "section",
    { class: "panel" },
    h("h2", {}, t("Players")),
    h(
      "ul",
      { class: "members" },
      room.members
        .filter((who) => hosting || who.role !== "screen")
        .map((who) => row(context, who)),
    ),
    hosting
      ? adding(context)
      : room.programme.games.length > 1 &&
          h("p", {}, room.programme.games.map((game) => games[game].title).join(" · ")),
  );
  const [first] = room.programme.games;
  const lesson =
    art &&
    first &&
    h("section", { class: "panel lesson" }, h("h2", {}, games[first].title), howTo(first, art));
  return [
    h(
      "div",
      { class: "columns" },
      hosting
        ? [h("div", {}, invitation, players), programme(context)]
        : onScreen
          ? [invitation, h("div", {}, players, lesson)]
          : [h("div", {}, invitation, players), lesson],
    ),
    h(
      "div",
      { class: "go" },
      hosting
        ? h(
            "button",
            { id: "start", class: "primary", onclick: () => send({ type: "start" }) },
            t("Start"),
          )
        : h(
            "p",
            { role: "status" },
            t("Waiting for {name} to start…", { name: member(room, room.host).name }),
          ),
    ),
  ];
}
