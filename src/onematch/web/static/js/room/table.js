// One player's side of the table: scores, clocks, news, buttons, and sending what is tapped.
import { bears } from "../art.js";
import { afterFrame, byId, fill, h, mark, say, stillness } from "../dom.js";
import { games, seconds, t } from "../site.js";
import { boardOf } from "./boards.js";
import { Buttons } from "./buttons.js";
import { isMuted, sound, toggleMute } from "./device.js";
import { Felt } from "./felt.js";
import { news } from "./news.js";
import { member } from "./people.js";
import { Scoreboard } from "./scoreboard.js";

// Nobody finds a match this fast, so a wrong tap this soon was aimed at the card before.
const JUST_CHANGED = 450;

export class Table {
  /** @type {View | undefined} */ view;
  /** @type {Picked} */ picked = { cards: [], symbols: [] };
  /** @type {Seat["slots"]} */ slots = [];
  seq = 0;
  shownAt = 0;
  origin = 0; // when the game's clock was at zero, by this page's
  tappedAt = 0;
  timed = "";

  /** @param {RoomContext} context @param {Art} art @param {boolean} main whether it makes the sounds */
  constructor(context, art, main) {
    this.context = context;
    this.art = art;
    this.main = main;
    this.felt = new Felt(art, (time) => (this.tappedAt = time));
    this.scoreboard = new Scoreboard();
    this.timer = h("div", { class: "timer" });
    this.prompt = h("p", { class: "prompt" });
    this.news = h("p", { class: "news", role: "status" });
    this.excuse = h("span", { class: "excuse" }, t("Just too late. No harm done."));
    this.buttons = new Buttons((time) => (this.tappedAt = time));
    this.lock = h("div", { class: "lock", hidden: true });
    const mute = h("button", { "aria-label": t("Mute"), "aria-pressed": `${isMuted()}` }, "♪");
    mute.addEventListener("click", () => {
      toggleMute();
      mute.setAttribute("aria-pressed", `${isMuted()}`);
    });
    const leave = () =>
      confirm(t("Stop this match for everyone?")) && context.send({ type: "lobby" });
    this.stop = h("button", { "aria-label": t("Stop the match"), onclick: leave }, "✕");
    this.element = h(
      "div",
      { class: "table" },
      h("h1", { class: "unseen" }, games[context.room.game ?? ""].title),
      h("div", { class: "bar" }, main && mute, this.scoreboard.element, main && this.stop),
      this.timer,
      this.prompt,
      this.felt.element,
      this.news,
      this.buttons.element,
      this.lock,
    );
    const ticking = setInterval(
      () => (this.element.isConnected ? this.tick() : clearInterval(ticking)),
      100,
    );
  }

  /** @param {number} seat */
  who = (seat) => member(this.context.room, this.context.room.seats[seat]);

  /** @param {View} view @param {Views} message */
  update(view, { seq, clock }) {
    const before = this.view;
    [this.view, this.seq, this.shownAt] = [view, seq, performance.now()];
    this.origin = this.shownAt - clock;
    const offered = view.offers.flatMap((offer) => offer.pools.flat());
    if (
      before?.phase !== view.phase ||
      !view.offers.length ||
      !this.picked.cards.every((card) => offered.includes(card))
    ) {
      this.picked = { cards: [], symbols: [] };
    }
    const taker = view.events.findLast((event) => event.seat !== undefined)?.seat;
    this.draw(() => this.scoreboard.where(taker));
    this.tick();
    this.excuse.remove();
    const dealt =
      before?.phase !== view.phase && ["look", "draw", "lay", "play"].includes(view.phase);
    // The race is on, so the cards have a frame to themselves.
    if (before) afterFrame(() => this.tell(view, dealt));
    else this.tell(view, dealt);
  }

  /** Everything but the cards. @param {View} view @param {boolean} dealt whether a round begins */
  tell(view, dealt) {
    const { room, me } = this.context;
    if (room.stage !== "play") return;
    this.stop.hidden = room.host !== me;
    this.scoreboard.show(room, view);
    this.runTimer(view, performance.now() - this.origin);
    const told = news(view, this.art, this.who).slice(-2);
    if (told.length || dealt) fill(this.news, told, this.excuse.isConnected && this.excuse);
    if (this.main) this.makeNoise(view);
  }

  /** @param {() => Point | null} [goal] where the cards that leave fly to */
  draw = (goal) => {
    const view = /** @type {View} */ (this.view);
    const board = boardOf({
      view,
      art: this.art,
      picked: this.picked,
      slots: this.slots,
      name: (seat) => this.who(seat).name,
      act: this.act,
      redraw: () => this.draw(),
    });
    const said = this.prompt.textContent;
    if (said !== board.prompt && games[view.game].players[1] > 1) fill(this.prompt, board.prompt);
    if (this.main && said !== this.prompt.textContent)
      byId("spoken").textContent = this.prompt.textContent;
    this.buttons.show(view.seat === null ? undefined : board.buttons);
    mark(this.element, "data-phase", view.phase);
    mark(this.element, "data-seq", `${this.seq}`);
    this.felt.show(board.sections, goal);
  };

  /** @param {Action} action */
  act = (action) => {
    const { cards = [], symbols = [] } = action;
    const wrong =
      action.kind === "claim" &&
      symbols.length === 1 &&
      !symbols.every((symbol) => cards.every((card) => bears(this.art, card, symbol)));
    this.picked.cards = [];
    this.picked.symbols = [];
    if (wrong && this.felt.forgives(cards, this.tappedAt - JUST_CHANGED)) return this.late();
    const reaction = Math.max(0, this.tappedAt - this.shownAt);
    this.context.send({ type: "act", seq: this.seq, reaction, seat: this.view?.seat, action });
    // The claimer sees the verdict at once, though the referee has yet to say who was first.
    this.felt.flash(cards, symbols, wrong ? "wrong" : "lit");
  };

  late() {
    this.news.append(this.excuse);
    this.draw();
  }

  /** @param {View} view @param {number} clock */
  runTimer(view, clock) {
    if (this.timed === `${view.phase} ${view.ends_at}`) return;
    this.timed = `${view.phase} ${view.ends_at}`;
    this.timer.getAnimations().forEach((animation) => animation.cancel());
    if (view.ends_at === null || view.ends_at <= clock) return;
    this.timer.animate(
      { scale: ["1 1", "0 1"] },
      { duration: view.ends_at - clock, easing: stillness.matches ? "steps(5)" : "linear" },
    );
  }

  tick() {
    if (!this.view) return;
    const { waits_until: until, ends_at: ends, game } = this.view;
    const clock = performance.now() - this.origin;
    this.lock.hidden = until === null;
    this.element.classList.toggle("waiting", until !== null);
    if (until !== null)
      say(this.lock, t("Wait {time}", { time: seconds(Math.max(0, until - clock)) }));
    if (games[game].players[1] === 1)
      say(this.prompt, seconds(ends === null ? clock : Math.max(0, ends - clock)));
  }

  /** @param {View} view */
  makeNoise(view) {
    const event = view.events.at(-1);
    const mine = event?.seat === view.seat;
    if (view.phase === "over") sound("end");
    else if (event && ["wrong", "missed", "too-slow"].includes(event.kind))
      sound(mine ? "wrong" : "tick");
    else if (event) sound(mine ? "mine" : "theirs");
  }
}
