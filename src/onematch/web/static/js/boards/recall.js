// The boards of Photograph and Memory.
import { leastCard, match, TARGET } from "../cards/deck.js";
import { t } from "../lib/site.js";
import { offer, zones } from "./claiming.js";

/** @param {Seat} seat @returns {Board} */
export function photo({ view, events, picked, act, pick }) {
  const [{ cards: four }] = zones(view, "four");
  const [{ cards: fifth }] = zones(view, "fifth");
  const { truth, answer, answered } = view.facts;
  if (view.phase === "look") {
    const items = four.map((card) => ({ card }));
    return { prompt: t("Learn these four cards."), sections: [{ items, weight: 1 }], buttons: [] };
  }
  const open = Boolean(offer(view, "answer"));
  /** @type {number[]} */
  const mine = open ? picked.symbols : answer;
  /** @type {Item[]} */
  const tray = (view.seat === null ? [] : [0, 1, 2, 3]).map((index) => ({
    token: mine[index] ?? null,
    tap:
      open && index < mine.length
        ? () => pick({ symbols: mine.filter((_, at) => at !== index) })
        : undefined,
  }));
  if (view.phase !== "answer") {
    const right = events.find((event) => event.kind === "answer" && event.seat === view.seat);
    return {
      prompt: right
        ? t("You had {n} of 4 right.", { n: right.value ?? 0 })
        : t("These were the matches."),
      sections: [
        { items: four.map((card, index) => ({ card, lit: [truth[index]] })), weight: 0.8 },
        { items: [{ card: fifth[0], lit: truth, turned: true }], weight: 0.9 },
        { items: tray, weight: 0.3 },
      ],
      buttons: [],
    };
  }
  const add = (/** @type {number} */ symbol) => pick({ symbols: [...mine, symbol].slice(0, 4) });
  // An answer has four symbols, so fewer picks are made up with the last of them.
  const action = {
    kind: "answer",
    symbols: [0, 1, 2, 3].map((n) => mine[Math.min(n, mine.length - 1)]),
  };
  const press = mine.length ? (/** @type {number} */ at) => act(action, at) : undefined;
  return {
    prompt: open
      ? t("Tap its four matches. A symbol may come up twice.")
      : t("Waiting for the players…"),
    sections: [
      {
        items: [{ card: fifth[0], turned: true, bySymbol: true, tap: open ? add : undefined }],
        weight: 1,
      },
      { items: tray, weight: 0.24, least: TARGET },
    ],
    buttons: open ? [{ label: t("Send my answer"), primary: true, press }] : [],
    notes: view.scores.map((_, seat) => (answered.includes(seat) ? "✓" : "")),
    lastWord: open && mine.length ? action : undefined,
  };
}

/** @param {Seat} seat @returns {Board} */
export function memory({ view, art, picked, name, act, pick }) {
  const [open] = zones(view, "centre")[0].cards;
  const turn = offer(view, "turn");
  /** @type {Item[]} */
  const spots = zones(view, "spot").map(({ count, cards }, spot) => {
    const tag = `${spot + 1}`;
    if (cards.length) return { card: cards[0], lit: [match(art, cards[0], open)], tag };
    const marked = view.facts.marked.includes(spot);
    const free = turn?.spots.includes(spot) && picked.symbols.length > 0;
    const back = marked ? t("Card {n}, marked", { n: tag }) : t("Card {n}", { n: tag });
    /** @type {Item["tap"]} */
    const tap = (_, at) => act({ kind: "turn", symbols: picked.symbols, spot }, at);
    return count ? { back, marked, tag, tap: free ? tap : undefined } : { tag };
  });
  const say = (/** @type {number} */ symbol) => pick({ symbols: [symbol] });
  const prompt = picked.symbols.length
    ? t("Now turn a card that has it.")
    : t("Your turn: tap a symbol on the open card.");
  return {
    prompt: turn
      ? prompt
      : view.phase === "shown"
        ? t("Remember this card!")
        : t("{name} is playing.", { name: name(view.turn ?? 0) }),
    sections: [
      { items: spots, weight: spots.length > 8 ? 0.38 : 0.6, least: TARGET },
      {
        items: [
          { card: open, turned: true, lit: picked.symbols, bySymbol: true, tap: turn && say },
        ],
        weight: 1,
        least: Math.min(170, Math.ceil(leastCard(art))),
      },
    ],
  };
}
