// A room's page: joins it, and shows whichever screen its stage calls for.
import { loadArt } from "../art.js";
import { byId, fill, toast } from "../dom.js";
import { recall, rememberSeat } from "../memory.js";
import { stayAwake } from "./device.js";
import { countdown, ended, intro, joinForm } from "./entrance.js";
import { lobby } from "./lobby.js";
import { results } from "./results.js";
import { connect } from "./socket.js";
import { Sides } from "./sides.js";

const page = byId("room");
const { code, link, screen } = page.dataset;
const seatKey = screen ? `${code}-screen` : code;
/** @type {Record<string, string>} */
const seats = recall("seats", {});
const context = /** @type {RoomContext} */ ({
  code,
  link,
  secret: recall(`seat.${seatKey}`, "", "sessionStorage"),
});
/** @type {Sides | null} */
let sides = null;
/** @type {Views | null} */
let views = null;
let [artKey, drawn] = ["", ""];

document.body.classList.toggle("big-screen", Boolean(screen));
document.addEventListener("visibilitychange", stayAwake);

/** Replace the screen, unless it would be the same, and keep the focus where it was.
 * @param {unknown} key @param {() => Child} draw */
function show(key, draw) {
  if (drawn === JSON.stringify(key)) return;
  drawn = JSON.stringify(key);
  const focused = /** @type {HTMLInputElement} */ (document.activeElement);
  fill(page, draw());
  const again = focused?.id && byId(focused.id);
  if (again && focused.type === "text") again.value = focused.value;
  if (again) again.focus({ preventScroll: true });
}

function changeArt() {
  const key = (artKey = context.room.table.key);
  context.art = null;
  loadArt(`rooms/${code}/art`, { secret: context.secret, key }).then(
    (art) => {
      if (key !== artKey) return;
      context.art = art;
      draw();
    },
    (error) => {
      toast(error);
      if (error.cause !== 404) setTimeout(() => key === artKey && changeArt(), 1500);
    },
  );
}

function draw() {
  const { room, art } = context;
  const playing = Boolean(art) && ["countdown", "play"].includes(room.stage);
  document.body.classList.toggle("playing", playing);
  page.dataset.stage = room.stage;
  if (room.stage !== "play") sides = views = null;
  if (room.stage === "lobby")
    show([{ ...room, countdown: 0 }, room.host !== context.me && !art], () => lobby(context));
  else if (room.stage === "results")
    show([{ ...room, countdown: 0 }, !art], () => results(context));
  else if (!art || room.stage === "intro")
    show([room.game, room.ready, room.host, !art], () => intro(context));
  else if (room.stage === "countdown") show("countdown", () => countdown(context));
  else if (views) {
    show("play", () => (sides = new Sides(context, art, views?.views.length ?? 1)).element);
    sides?.update(views);
  }
}

/** @param {any} message */
function receive(message) {
  if (message.type === "views") {
    views = message;
    draw();
  } else if (message.type === "room") {
    if (context.room?.stage !== message.stage) scrollTo(0, 0);
    context.room = message;
    views = null;
    if (message.table.key !== artKey) changeArt();
    draw();
  } else if (message.type === "welcome") {
    [context.me, context.secret] = [message.member, message.secret];
    rememberSeat(seatKey, message.secret);
    stayAwake();
    if (!sides) drawn = "";
  } else if (message.type === "stranger") {
    if (screen) context.send({ type: "join", name: "", role: "screen" });
    else show("join", () => joinForm(context, seats[seatKey] ?? ""));
  } else if (message.type === "late") sides?.late(message.seat);
  else if (message.type === "error") {
    const line = byId("refusal");
    if (line) line.textContent = message.text;
    else toast(message.text);
  }
}

context.send = connect(code, {
  hello: () => ({ secret: context.secret || (seats[seatKey] ?? ""), politely: !context.secret }),
  message: receive,
  ended(why) {
    document.body.classList.remove("playing");
    show(why, () => ended(why));
  },
});
