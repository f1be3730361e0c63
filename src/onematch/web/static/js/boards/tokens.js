// The boards of the Inquiry and Symbol Collection, where symbols lie as tokens.
import { leastTile, TARGET } from "../cards/deck.js";
import { mention } from "../cards/drawing.js";
import { t } from "../lib/site.js";
import { offer, zones } from "./claiming.js";

/** Every symbol keeps its place, so that a token never moves under a finger.
 * @param {Art} art @param {number[]} present @param {(symbol: number) => Item} item @returns {BoardSection} */
const heap = (art, present, item) => ({
  items: art.symbols.map((_, symbol) =>
    present.includes(symbol) ? { token: symbol, ...item(symbol) } : { token: null },
  ),
  weight: Math.min(0.4, 1.8 / Math.sqrt(art.symbols.length)),
  least: TARGET,
});

/** Before and after the search. @param {Seat} seat @returns {Board} */
function secretOf({ view, name }) {
  const { secret } = view.facts;
  const drawn = zones(view, "drawn")[0].cards.map((card) => ({ card, lit: [secret] }));
  const hidden = [1, 2].map(() => ({ back: t("Hidden") }));
  const drawing = view.phase === "draw";
  const items = drawing ? (drawn.length ? drawn : hidden) : [{ token: secret }];
  return {
    prompt: !drawing
      ? t("This was the secret.")
      : drawn.length
        ? t("You are the keeper. This match is your secret.")
        : t("{name} is the keeper.", { name: name(view.turn ?? 0) }),
    sections: [{ items, weight: 1, room: drawing ? 2 : 1 }],
    buttons: [],
  };
}

/** @param {Seat} seat @returns {Board} */
export function inquiry(seat) {
  const { view, art, picked, act, pick } = seat;
  if (["draw", "reveal", "over"].includes(view.phase)) return secretOf(seat);
  const { secret, on_card: onCard, tokens, barred } = view.facts;
  const [guess, clear] = [offer(view, "guess"), offer(view, "clear")];
  const keeping = view.seat === view.turn;
  const searching = !keeping && view.seat !== null;
  const { struck, striking } = picked;
  const strike = (/** @type {number} */ symbol) =>
    pick({
      struck: struck.includes(symbol) ? struck.filter((s) => s !== symbol) : [...struck, symbol],
      symbols: picked.symbols.filter((s) => s !== symbol),
    });
  /** @param {number} symbol @returns {Item} */
  const item = (symbol) => {
    if (!searching)
      return {
        dim: keeping && !clear,
        tap: clear && ((_, at) => act({ kind: "clear", symbols: [symbol] }, at)),
      };
    const tap = striking ? strike : () => pick({ symbols: [symbol] });
    return { chosen: picked.symbols[0] === symbol, struck: struck.includes(symbol), tap };
  };
  const present = clear?.symbols ?? tokens ?? art.symbols.map((_, symbol) => symbol);
  const [symbol] = picked.symbols;
  const ready = guess?.symbols.includes(symbol);
  const label = barred.includes(view.seat)
    ? t("You cannot guess now")
    : ready
      ? t("Guess: {name}", { name: art.symbols[symbol].name })
      : t("Pick a symbol to guess");
  const clue = onCard ? t("✓ The secret is on this card.") : t("✗ The secret is not on this card.");
  const task = clear
    ? t("Tap a symbol to clear it. Your secret:")
    : t("The others are guessing. Your secret:");
  const turned = zones(view, "centre")[0].cards.map((card) => ({
    card,
    turned: true, // tokens show first faces
    tag: onCard ? t("Yes") : t("No"),
    wrong: struck,
    bySymbol: true,
    tap: searching ? strike : undefined,
  }));
  /** @type {BoardButton[]} */
  const buttons = [
    { label: t("Strike out"), on: striking, press: () => pick({ striking: !striking }) },
    {
      label,
      primary: true,
      press: ready ? (at) => act({ kind: "guess", symbols: [symbol] }, at) : undefined,
    },
  ];
  return {
    prompt: keeping ? [task, mention(art, secret)] : clue,
    sections: [{ items: turned, weight: 0.85, least: leastTile(art) }, heap(art, present, item)],
    buttons: searching ? buttons : [],
    notes: view.scores.map((_, other) => (barred.includes(other) ? t("out") : "")),
  };
}

/** @param {Seat} seat @returns {Board} */
export function collection({ view, art, name, act }) {
  const [claim, take] = [offer(view, "claim"), offer(view, "take")];
  const stacks = zones(view, "stack").filter(
    ({ owner }) => view.seat === null || owner === view.seat,
  );
  const cards = stacks.map(({ cards: [card], count, owner }) => ({
    card,
    turned: true,
    mine: owner === view.seat,
    tag: `${owner === view.seat ? t("You") : name(owner ?? 0)} · ${count}`,
  }));
  /** @param {number} symbol @returns {Item} */
  const grab = (symbol) => ({
    tap: claim && ((_, at) => act({ kind: "claim", cards: claim.pools[0], symbols: [symbol] }, at)),
  });
  const discards = zones(view, "discard");
  /** @type {BoardButton[] | undefined} */
  const piles = take?.spots
    .slice()
    .sort((a, b) => discards[b].count - discards[a].count)
    .map((spot) => ({
      label: `${name(spot)} · ${discards[spot].count}`,
      press: (at) => act({ kind: "take", spot }, at),
    }));
  /** @type {BoardButton} */
  const next = {
    label: t("Next card"),
    primary: true,
    press: offer(view, "discard") && ((at) => act({ kind: "discard" }, at)),
  };
  return {
    ...(take && { prompt: t("Your hand is empty. Take a discard pile.") }),
    sections: [
      heap(art, view.facts.tokens, grab),
      { items: cards, weight: cards.length > 1 ? 0.6 : 0.85, least: leastTile(art) },
    ],
    buttons: view.seat === null ? [] : (piles ?? [next]),
  };
}
