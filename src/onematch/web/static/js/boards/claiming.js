// Turning a tap on a card into a claim, for any shape of offer.
import { allBear, bears } from "../cards/deck.js";

/** @param {View} view @param {string} kind */
export const offer = (view, kind) => view.offers.find((candidate) => candidate.kind === kind);

/** @param {View} view @param {string} name */
export const zones = (view, name) => view.zones.filter((zone) => zone.name === name);

/**
 * One tap is a whole claim: the tapped card, and from each pool the cards that bear the symbol.
 * Where too few do, others make up the number, and the claim is wrong.
 * @param {Art} art @param {Pick<Offer, "pools" | "take">} claim @param {number} card @param {number} symbol
 * @returns {Action}
 */
export function claimBy(art, { pools, take }, card, symbol) {
  const rank = (/** @type {number} */ other) =>
    other === card ? 2 : Number(bears(art, other, symbol));
  const cards = pools.flatMap((pool) => [...pool].sort((a, b) => rank(b) - rank(a)).slice(0, take));
  return { kind: "claim", cards, symbols: [symbol] };
}

/** Whether the claimer can already tell. @param {Art} art @param {Action} action */
export const isWrong = (art, { kind, cards = [], symbols = [] }) =>
  kind === "claim" && symbols.length === 1 && !allBear(art, cards, symbols[0]);

/**
 * A card that can take part in the seat's claim. Where there is a choice of cards to set against
 * one, it is the choice that is tapped: most symbols of that one card are on some of the others.
 * @param {Seat} seat @param {number} card @param {Pick<Offer, "pools" | "take">} [claim] @returns {Item}
 */
export function claimable({ art, view, act, pick, picked }, card, claim = offer(view, "claim")) {
  const pool = claim?.pools.find((cards) => cards.includes(card));
  if (!claim || !pool) return { card };
  if (pool.length === 1 && claim.pools.some((cards) => cards.length > 1)) {
    const point = (/** @type {number} */ symbol) => pick({ symbols: [symbol] });
    return { card, bySymbol: true, lit: picked.symbols, tap: point };
  }
  return { card, bySymbol: true, tap: (symbol, at) => act(claimBy(art, claim, card, symbol), at) };
}

/** A card keeps its place when others go, and a new one fills a gap.
 * @param {(number | undefined)[]} slots @param {number[]} cards */
export function steady(slots, cards) {
  const places = slots.map((card) => (cards.includes(Number(card)) ? card : undefined));
  for (const card of cards.filter((card) => !slots.includes(card)))
    places[places.includes(undefined) ? places.indexOf(undefined) : places.length] = card;
  return places;
}
