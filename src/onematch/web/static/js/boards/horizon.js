// Horizon: the turning master, its slots, and the hand.
import { allBear, leastTile } from "../cards/deck.js";
import { drawCard, drawToken, mention } from "../cards/drawing.js";
import { t } from "../lib/site.js";
import { h } from "../lib/tree.js";
import { offer, zones } from "./claiming.js";

const LEAST_DIAL = 110; // pixels; with less room, the table scrolls

/** @param {number} turn a share of the circle @param {number} radius @param {number} size */
const around = (turn, radius, size) => ({
  left: `${50 + radius * Math.sin(2 * Math.PI * turn)}%`,
  top: `${50 - radius * Math.cos(2 * Math.PI * turn)}%`,
  "--size": `calc(var(--dial) * ${size})`,
});

/** @param {Seat} seat */
function dial({ view, art }) {
  /** @type {{ring: number[], horizon: number, slots: number[], symbol: number, round: number}} */
  const { ring, horizon, slots, symbol, round } = /** @type {any} */ (view.facts);
  // The master is drawn the same way all round long, so that it is seen to turn.
  const first = ring.indexOf(Math.min(...ring));
  const size = Math.min(0.16, 1 / ring.length);
  const master = h(
    "div",
    {
      key: round,
      class: "master",
      role: "group",
      "aria-label": t("Master card"),
      style: { rotate: `${first / ring.length}turn` },
    },
    drawToken(art, horizon, { class: "horizon", style: around(0, 0, 0.14) }),
    ring.map((_, at) =>
      drawToken(art, ring[(first + at) % ring.length], {
        style: around(at / ring.length, 35, size),
      }),
    ),
  );
  const trick = zones(view, "trick")[0].cards;
  /** @param {number} slot @param {object} [style] */
  const card = (slot, style) =>
    slots.includes(slot) &&
    drawCard(art, trick[slots.lastIndexOf(slot)], { lit: [slot < 0 ? horizon : symbol], style });
  const places = ring.map((_, slot) => {
    const style = around(slot / ring.length, 36.5, Math.min(0.25, 1.9 / ring.length));
    const depth = slots.filter((other) => other === slot).length;
    const classes = ["slot", !slot && "start", slot === slots.at(-1) && "last"];
    return h(
      "div",
      { class: classes, style },
      slot || "0 ↻",
      card(slot),
      depth > 1 && h("b", {}, `×${depth}`),
    );
  });
  return h("div", { class: "dial" }, master, places, card(-1, around(0, 0, 0.34)));
}

/** The points of a round that has just ended, where the dial was. @param {Seat} seat */
const gains = ({ events, name }) =>
  h(
    "ul",
    { class: "gains" },
    events.map(({ seat, value = 0 }) =>
      h("li", {}, h("span", {}, name(seat ?? 0)), h("b", {}, `+${value}`)),
    ),
  );

/** @param {Seat} seat @returns {Child} */
function prompt({ view, events, art, name }) {
  const { symbol, last } = view.facts;
  const trick = view.phase === "follow" && mention(art, symbol);
  if (view.phase === "scored") {
    // The table shows these points, but a screen reader announces only the prompt.
    const points = events.map(({ seat, value = 0 }) => ` ${name(seat ?? 0)} +${value}`);
    return [t("The round is over."), h("span", { class: "unseen" }, points.join(","))];
  }
  if (view.phase === "taken" || view.phase === "over")
    return t("{name} takes the trick.", { name: name(last) });
  if (!view.offers.length) {
    if (view.turn === null) return t("Waiting for the players…");
    const whose = { name: name(view.turn) };
    return view.phase === "choose"
      ? t("{name} is choosing how to play round 3.", whose)
      : [t("{name} is playing.", whose), trick];
  }
  /** @type {Record<string, Child>} */
  const prompts = {
    lay: t("Choose two cards to lay face down."),
    lead: t("Your turn: lead any card."),
    second: t("Your turn: play any card."),
    race: t("Race! On one card, tap its matches with the master and the lead."),
    follow: [t("Your turn: draw, or play a card with"), trick],
    choose: t("You are last, so choose how to play round 3."),
  };
  return prompts[view.phase];
}

/** @param {Seat} seat @param {number} card @returns {Item} */
function inHand({ view, art, picked, act, pick }, card) {
  const [lay, play, race] = ["lay", "play", "claim"].map((kind) => offer(view, kind));
  const chosen = picked.cards.includes(card);
  const item = { card, chosen, mine: true };
  if (lay?.pools[0].includes(card)) {
    const cards = chosen
      ? picked.cards.filter((c) => c !== card)
      : [...picked.cards, card].slice(-2);
    return { ...item, tap: () => pick({ cards }) };
  }
  if (race) {
    const lit = chosen ? picked.symbols : [];
    const middle = ["master", "trick"].flatMap((name) => zones(view, name)[0].cards);
    /** One symbol can be both matches. Any other is put back by a second tap. @type {Item["tap"]} */
    const tap = (symbol, at) => {
      const claim = (/** @type {number} */ first) =>
        act({ kind: "claim", cards: [card], symbols: [first, symbol] }, at);
      if (allBear(art, middle, symbol)) claim(symbol);
      else if (lit.includes(symbol)) pick({ cards: [], symbols: [] });
      else if (chosen) claim(lit[0]);
      else pick({ cards: [card], symbols: [symbol] });
    };
    return { ...item, bySymbol: true, lit, tap };
  }
  const playable = play?.pools[0].includes(card);
  return {
    ...item,
    dim: view.offers.length > 0 && !playable,
    tap: playable ? (_, at) => act({ kind: "play", cards: [card] }, at) : undefined,
  };
}

/** @param {Seat} seat @returns {BoardButton[]} */
function buttons({ view, picked, act }) {
  /** @param {string} label @param {Action} action @returns {BoardButton} */
  const doing = (label, action) => ({ label, press: (at) => act(action, at) });
  if (offer(view, "lay")) {
    const lay = doing(t("Lay these two"), { kind: "lay", cards: picked.cards });
    return [{ ...lay, primary: true, press: picked.cards.length === 2 ? lay.press : undefined }];
  }
  if (offer(view, "choose"))
    return [t("In turn"), t("As a race")].map((label, spot) =>
      doing(label, { kind: "choose", spot }),
    );
  return offer(view, "draw") ? [doing(t("Draw a card"), { kind: "draw" })] : [];
}

/** @param {Seat} seat @returns {Board} */
export function horizon(seat) {
  const { view, events, art } = seat;
  const [[stock], [master], [trick]] = ["stock", "master", "trick"].map((name) =>
    zones(view, name),
  );
  const [hands, down, up] = ["hand", "down", "up"].map((name) => zones(view, name));
  const hand = (hands[view.seat ?? -1]?.cards ?? []).map((card) => inHand(seat, card));
  const racing = view.phase === "race";
  const scored = view.phase === "scored" && events.length > 0; // a reload loses the events
  const tag = t("Round {round} of 3 · trick {trick} · pile {pile}", {
    round: view.facts.round,
    trick: trick.count,
    pile: stock.count,
  });
  const middle = racing
    ? [
        { card: master.cards[0], tag: t("Master card") },
        { card: trick.cards[0], tag: t("Lead") },
      ]
    : [{ tree: scored ? gains(seat) : dial(seat), tag }];
  return {
    prompt: prompt(seat),
    sections: [
      { items: middle, weight: racing ? 0.6 : 1, least: racing ? leastTile(art) : LEAST_DIAL },
      { items: hand, weight: 0.38, room: 6, least: racing || hand.length < 9 ? leastTile(art) : 0 },
    ],
    buttons: buttons(seat),
    notes: hands.map(({ count }, owner) => {
      const piles = { hand: count, down: down[owner].count, up: up[owner].count };
      return t("hand {hand} · down {down} · up {up}", piles);
    }),
  };
}
