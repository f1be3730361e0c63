// Horizon: the turning master, its slots, and the hand.
import { drawCard, drawToken } from "../cards.js";
import { fill, h, stillness, style } from "../dom.js";
import { t } from "../site.js";
import { offer, zones } from "./claiming.js";

/** The master is kept between views, so that it is seen to turn. */
const master = {
  key: "",
  ring: /** @type {number[]} */ ([]),
  turn: 0,
  element: h("div", { class: "master" }),
};

/** @param {HTMLElement} element @param {number} turn a share of the circle @param {number} radius @param {number} size */
function around(element, turn, radius, size) {
  const [x, y] = [Math.sin(2 * Math.PI * turn), -Math.cos(2 * Math.PI * turn)];
  style(element, {
    left: `${50 + radius * x}%`,
    top: `${50 + radius * y}%`,
    "--size": `calc(var(--pitch) * ${size})`,
  });
  return element;
}

/** @param {Seat} seat */
function dial({ view, art }) {
  const { ring, horizon, slots, symbol, round } = view.facts;
  const key = `${round} ${horizon} ${[...ring].sort()}`;
  if (master.key !== key) {
    Object.assign(master, { key, ring, turn: 0 });
    const middle = around(drawToken(art, horizon), 0, 0, 0.14);
    middle.classList.add("horizon");
    const size = Math.min(0.16, 1 / ring.length);
    fill(
      master.element,
      middle,
      master.ring.map((s, at) => around(drawToken(art, s), at / ring.length, 35, size)),
    );
  }
  const turn = -master.ring.indexOf(ring[0]) / ring.length;
  style(master.element, { rotate: `${turn}turn` });
  if (turn !== master.turn && !stillness.matches)
    master.element.animate({ rotate: [`${master.turn}turn`, `${turn}turn`] }, 500);
  master.turn = turn;
  const trick = zones(view, "trick")[0].cards;
  const card = (/** @type {number} */ slot) => {
    const at = slots.lastIndexOf(slot);
    return at >= 0 && drawCard(art, trick[at], { lit: [slot < 0 ? horizon : symbol] });
  };
  const size = Math.min(0.25, 1.9 / ring.length);
  const places = master.ring.map((_, slot) =>
    around(
      h("div", { class: slot ? "slot" : "slot start" }, slot ? slot : "0 ↻", card(slot)),
      slot / ring.length,
      36.5,
      size,
    ),
  );
  const taking = card(-1);
  return h("div", { class: "dial" }, master.element, places, taking && around(taking, 0, 0, 0.34));
}

/** @param {Seat} seat @returns {Child} */
function prompt({ view, art, picked, name }) {
  const { symbol } = view.facts;
  const trick = symbol !== null && drawToken(art, symbol);
  if (view.phase === "scored")
    return (
      view.events.map(({ seat = 0, value = 0 }) => `${name(seat)} +${value}`).join(" · ") ||
      t("The round is over.")
    );
  if (view.phase === "taken" || view.phase === "over") return t("The trick is taken.");
  if (!view.offers.length)
    return view.turn === null
      ? t("Waiting for the players…")
      : [t("{name} is playing.", { name: name(view.turn) }), trick];
  if (view.phase === "race")
    return picked.cards.length
      ? t("Tap its matches with the master and the lead card.")
      : t("Race! Pick a card to play second.");
  /** @type {Record<string, Child>} */
  const prompts = {
    lay: t("Choose two cards to lay face down."),
    lead: t("Your turn: lead any card."),
    second: t("Your turn: play any card."),
    follow: [t("Your turn: draw, or play a card with"), trick],
    choose: t("You are last, so choose how to play round 3."),
  };
  return prompts[view.phase];
}

/** @param {Seat} seat @param {number} card @returns {Item} */
function inHand({ view, picked, act, redraw }, card) {
  const [lay, play, race] = ["lay", "play", "claim"].map((kind) => offer(view, kind));
  const chosen = picked.cards.includes(card);
  const item = { card, chosen, mine: true };
  if (lay) {
    const toggle = () =>
      (picked.cards = chosen
        ? picked.cards.filter((c) => c !== card)
        : [...picked.cards, card].slice(-2));
    return { ...item, tap: () => (toggle(), redraw()) };
  }
  if (race) {
    const tap = (/** @type {number} */ symbol) => {
      picked.symbols = chosen ? [...picked.symbols, symbol] : [];
      picked.cards = [card];
      if (picked.symbols.length === 2)
        act({ kind: "claim", cards: [card], symbols: picked.symbols });
      else redraw();
    };
    return { ...item, bySymbol: true, lit: chosen ? picked.symbols : [], tap };
  }
  const playable = play?.pools[0].includes(card);
  return {
    ...item,
    dim: view.offers.length > 0 && !playable,
    tap: playable ? () => act({ kind: "play", cards: [card] }) : undefined,
  };
}

/** @param {Seat} seat @returns {Board} */
export function horizon(seat) {
  const { view, picked, act } = seat;
  const own = (/** @type {string} */ name) =>
    zones(view, name).find(({ owner }) => owner === view.seat);
  const hand = (own("hand")?.cards ?? []).map((card) => inHand(seat, card));
  const taken = t("Round {round} · down {down} · up {up}", {
    round: view.facts.round,
    down: own("down")?.count ?? 0,
    up: own("up")?.count ?? 0,
  });
  const racing = view.phase === "race" && picked.cards.length > 0;
  const shown = racing ? hand.filter(({ chosen }) => chosen) : hand;
  /** @type {Board["buttons"]} */
  const buttons = [];
  if (offer(view, "lay"))
    buttons.push({
      label: t("Lay these two"),
      primary: true,
      press:
        picked.cards.length === 2 ? () => act({ kind: "lay", cards: picked.cards }) : undefined,
    });
  if (offer(view, "draw"))
    buttons.push({ label: t("Draw a card"), press: () => act({ kind: "draw" }) });
  if (offer(view, "choose"))
    buttons.push(
      ...[t("In turn"), t("As a race")].map((label, spot) => ({
        label,
        press: () => act({ kind: "choose", spot }),
      })),
    );
  if (racing)
    buttons.push({ label: t("Another card"), press: () => ((picked.cards = []), seat.redraw()) });
  return {
    prompt: prompt(seat),
    sections: [
      { items: [{ node: dial(seat), tag: view.seat === null ? undefined : taken }], weight: 1 },
      ...(view.seat === null
        ? []
        : [{ items: shown, weight: racing ? 0.7 : 0.32, least: racing ? 1 : 6, grows: true }]),
    ],
    buttons,
  };
}
