// A room's page: one state, one tree, and the few things that must be done when the state changes.
import { guideAt } from "../boards/guide.js";
import { roundOf } from "../boards/side.js";
import { loadArt } from "../cards/art.js";
import { freshPractice } from "../cards/practice.js";
import { recordBest, soloKind } from "../leaderboards/scores.js";
import { api, latestOnly } from "../lib/api.js";
import {
  forgetRoom,
  recall,
  recallSeat,
  remember,
  rememberRoom,
  rememberSeat,
} from "../lib/memory.js";
import { toast, withdrawQuestion } from "../lib/messages.js";
import { byId, games, language, root, t } from "../lib/site.js";
import { mount } from "../lib/tree.js";
import { rememberHard } from "./classroom.js";
import { fitTelevision, readAloud, sound, tuneOf } from "./device.js";
import { screen } from "./screens.js";
import { CLOSED, connect } from "./socket.js";
import { caughtUp, changingSide, heard, newName } from "./state.js";
import { needsClock, sayLastWords } from "./table.js";

const page = byId("room");
const { code, link } = page.dataset;
const bigScreen = Boolean(page.dataset.screen);
const seatKey = bigScreen ? `${code}-screen` : code;
/** @type {Record<string, string>} */
const seats = recall("seats", {});

/** @type {RoomState} */
let state = {
  ...{ code, link, bigScreen, me: -1, room: null, art: null, deleted: "", play: null },
  secret: recallSeat(seatKey),
  otherTab: seats[seatKey] ?? "",
  ...{ stranger: false, refusal: "", closed: 0, online: true, menu: false, guide: null },
  ...{ practice: freshPractice(), leaders: null, beaten: "", muted: recall("muted", false) },
  ...{ words: null, nameless: false, aloud: recall("aloud", false) },
  ...{ choosing: null, settings: [], naming: {}, guest: null, ticked: "" },
  ...{ now: 0, since: 0, heardAt: 0, redialled: false },
};

/** @type {RoomActions} */
const actions = {
  set,
  send: (message) => socket.send(message),
  adjust: (setting) => set(socket.send(setting) ? { settings: [...state.settings, setting] } : {}),
  fetchGuide,
};
const draw = mount(page, state, (shown) => screen(shown, actions));

/** @param {Partial<RoomState>} change */
function set(change) {
  const before = state;
  state = { ...state, ...change, now: performance.now() };
  dress(state);
  draw(state);
  sayScreen();
  follow(before, state);
}

/** @param {RoomState} state */
function dress({ room, art, closed, guide }) {
  const playing = !closed && art && (guide || ["countdown", "play"].includes(room?.stage ?? ""));
  const stage = room && !closed ? room.stage : "";
  document.body.classList.toggle("playing", Boolean(playing));
  document.body.classList.toggle("seated", Boolean(stage));
  if (page.dataset.stage !== stage) page.dataset.stage = stage;
}

/** @type {Element | null} */
let lead = null;

/** A new screen is no new page, so a screen reader would say nothing of it.
 * The copy goes when the prompt moves on, as it can still be read there. */
function sayScreen() {
  const now = page.querySelector(".prompt[aria-live]") ?? page.querySelector("h1");
  const copy = byId("new-screen");
  if (now !== lead) copy.textContent = now?.textContent;
  else if (copy.textContent !== now?.textContent) copy.textContent = "";
  lead = now;
}

const [latestDeck, latestGuide] = [latestOnly(), latestOnly()];

/** The server gives the deck that the room has by then, so only the last answer can be trusted.
 * @param {string} key */
function fetchDeck(key) {
  const { secret } = state;
  const load = (/** @type {() => boolean} */ isLatest) =>
    loadArt(`rooms/${code}/art`, {
      secret,
      retry: () => isLatest() && !state.stranger && !state.closed,
      vital: true,
    });
  latestDeck(load).then(
    (art) => set({ art }),
    (error) => {
      if (!state.closed) toast(error);
      if (error.cause === 404) set({ deleted: key });
    },
  );
}

/** @param {string} game */
function fetchGuide(game) {
  const { secret, since } = state;
  latestGuide(() => api(`rooms/${code}/guides/${game}`, { secret })).then((steps) => {
    if (state.since !== since) return;
    if (steps.length) set({ guide: guideAt(steps, 0) });
    else toast(t("This game has no turn to try."));
  }, toast);
}

/** What the results screen shows beside the scores. @param {RoomInfo} room @param {Result} result */
function fetchOutcome(room, result) {
  const { me, secret, since } = state;
  const wanted = () => state.since === since;
  if (games[result.game].board === "race") {
    if (room.host === me)
      api(`rooms/${code}/report`, { secret, retry: wanted }).then((words) => {
        if (result.game === "practice") rememberHard(words);
        if (wanted()) set({ words });
      }, toast);
  } else if (games[result.game].players[1] === 1) {
    const score = { matches: result.scores[0], milliseconds: result.duration };
    if (room.ranked && result.players[0] === me && !result.practice)
      set({ beaten: recordBest(room.table.board, soloKind(room, result.game), score) });
    api(`rooms/${code}/board`, { secret, retry: wanted }).then(
      (leaders) => wanted() && set({ leaders }),
      toast,
    );
  }
}

/** @param {RoomState} before @param {RoomState} after */
function follow(before, { room, art, play, me, since, now }) {
  if (!room) return;
  if (room.table.key !== before.room?.table.key) fetchDeck(room.table.key);
  if (since !== before.since) scrollTo(0, 0);
  if (bigScreen && (room !== before.room || art !== before.art)) fitTelevision();
  if (before.room?.stage === "lobby" && room.stage !== "lobby") toast("");
  if (since !== before.since && ["countdown", "results"].includes(room.stage)) withdrawQuestion();
  const tune = tuneOf(before, state);
  if (tune && !state.muted) setTimeout(sound, 30, tune); // after the cards are drawn
  if (play?.lagging && !before.play?.lagging)
    requestAnimationFrame(() => requestAnimationFrame(() => set(caughtUp(state))));
  const result = room.results.at(-1);
  if (state.aloud) readAloud(before, state);
  if (since !== before.since && result) fetchOutcome(room, result);
  const alone = room.members.filter((who) => !who.bot).length === 1;
  if (room !== before.room && !bigScreen && (!alone || room.stage === "lobby")) rememberRoom(code);
  // Somebody alone who has played this before has no need to read it again.
  const arrived = art !== before.art || room !== before.room;
  if (art && arrived && alone && room.awaited.includes(me) && recall(`read.${room.game}`, false))
    socket.send({ type: "ready" });
  const side = play?.sides[0];
  const round = side && `${code} ${room.number} ${roundOf(side.view)}`;
  if (side && !before.play) {
    const [was, picked] = recall("picks", ["", side.picked], "sessionStorage");
    if (was === round) set(changingSide(state, side.view.seat, { picked }));
  } else if (side && !games[side.view.game].speed && side.picked !== before.play?.sides[0].picked)
    remember("picks", [round, side.picked], "sessionStorage");
  sayLastWords(state, actions, now);
}

const address = new URL(`${root}/api/rooms/${code}/socket?lang=${language}`, location.href);
const socket = connect(() => new WebSocket(address.href.replace("http", "ws")), {
  hello: () => ({
    ...{ type: "hello", version: 1, language, pulse: true },
    secret: state.secret || state.otherTab,
    politely: !state.secret,
  }),
  online: (online) => set({ online }),
  ended(closed) {
    if (closed !== CLOSED.elsewhere) forgetRoom(code);
    withdrawQuestion();
    set({ closed, menu: false });
  },
  message(message) {
    if (message.type === "welcome")
      history.replaceState(
        rememberSeat(seatKey, message.secret) ? null : { seat: message.secret },
        "",
      );
    if (message.type === "stranger" && bigScreen)
      socket.send({ type: "join", name: "", role: "screen", secret: seats[code] ?? "" });
    if (message.type === "error" && (!state.stranger || bigScreen)) toast(message.text);
    const name =
      message.type === "room" && !message.generated_names && newName(state, message, state.me);
    if (name) remember("name", name);
    set(heard(state, message, performance.now()));
  },
});

document.body.classList.toggle("big-screen", bigScreen);
if (bigScreen) addEventListener("resize", fitTelevision);
addEventListener("keydown", ({ key, target }) => {
  // A game begins with the focus on none of its cards.
  if (key?.startsWith("Arrow") && !(/** @type {Element} */ (target).closest(".board, dialog")))
    /** @type {HTMLElement} */ (document.querySelector(".playing .board button"))?.focus();
});
setInterval(() => needsClock(state) && set({}), 100);
const revive = () => document.hidden || socket.revive();
addEventListener("online", revive);
document.addEventListener("visibilitychange", revive);
/** @type {any} */ (navigator).connection?.addEventListener("typechange", revive);
