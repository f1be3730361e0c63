// What one seat's side of the table remembers between views. Nothing here touches the page.
import { isWrong, offer, steady } from "./claiming.js";

// Nobody finds a match this fast, so a wrong tap this soon was aimed at the card before.
const JUST_CHANGED = 450;

/** @type {Picked} */
export const NOTHING = { cards: [], symbols: [], struck: [], striking: false, page: 0 };

// All players make these moves at once and unannounced, so a quiet view may be of a rival's.
const UNANNOUNCED = ["answer", "lay"];

/** Nobody's cards, besides the middle one. @param {View} view */
const sharedIn = ({ zones }) =>
  zones.flatMap(({ owner, name, cards }) => (owner === null && name !== "centre" ? cards : []));

/** Whether the Inquiry's cards are being turned. @param {View} view */
const isSearch = ({ phase }) => ["search", "last-call"].includes(phase);

/** Picks last while this stays the same. After an absence, the cards tell two rounds apart, or in
 * Photograph, where a small deck repeats them, the deadline does. @param {View} view */
export function roundOf(view) {
  const { game, seat, turn, phase, ends_at: ends } = view;
  const deal = phase === "answer" ? ends : sharedIn(view);
  return `${game} ${seat} ${turn} ${isSearch(view) || phase} ${deal}`;
}

/** @param {Side | undefined} side @param {View} view @param {number} now @returns {Side} */
export function seeing(side, view, now) {
  const showing = view.zones.flatMap(({ cards }) => cards);
  const sameRound = side && roundOf(side.view) === roundOf(view);
  let picked = sameRound ? side.picked : NOTHING;
  if (!picked.cards.every((card) => showing.includes(card)))
    picked = { ...picked, cards: [], symbols: [] };
  // A symbol that was pointed at on a card goes with that card.
  if (view.events.some(({ kind }) => kind === "claim") && !picked.cards.length)
    picked = { ...picked, symbols: [] };
  const changed = view.events.length > 0 || !sameRound;
  // A symbol can be cleared an instant before the next card, and must still be there to be read.
  const earlier = sameRound && (!changed || isSearch(view)) ? side.events : [];
  const kind = side?.sent?.action.kind ?? "";
  const pending = !changed && UNANNOUNCED.includes(kind) && offer(view, kind);
  return {
    view,
    picked,
    slots: steady(side?.slots ?? [], sharedIn(view)),
    since: Object.fromEntries(showing.map((card) => [card, side?.since[card] ?? (side ? now : 0)])),
    events: [...earlier, ...view.events],
    sent: pending ? side.sent : null,
    late: changed ? null : side.late,
  };
}

/** The side once it has tapped out an action, and whether that is to be sent.
 * @param {Side} side @param {Art} art @param {Action} action @param {number} at @returns {[Side, boolean]} */
export function acting(side, art, action, at) {
  const wrong = isWrong(art, action);
  const fresh = (action.cards ?? []).filter((card) => side.since[card] > at - JUST_CHANGED);
  if (wrong && fresh.length) {
    const since = { ...side.since, ...Object.fromEntries(fresh.map((card) => [card, 0])) };
    return [{ ...side, since, late: { behind: null } }, false]; // once for each card
  }
  // A second tap on a claim that is on its way would only come back as late.
  if (JSON.stringify(side.sent?.action) === JSON.stringify(action)) return [side, false];
  const kept = action.kind === "answer" ? side.picked : { ...side.picked, cards: [], symbols: [] };
  return [{ ...side, picked: kept, sent: { action, wrong }, late: null }, true];
}

/** The claimer sees their claim at once, though the referee has yet to say who was first.
 * @param {BoardSection[]} sections @param {Side["sent"]} sent @returns {BoardSection[]} */
export function showingSent(sections, sent) {
  if (!sent) return sections;
  const { cards = [], symbols = [] } = sent.action;
  /** @param {Item} item @returns {Item} */
  const marked = (item) => {
    if (symbols.includes(item.token ?? -1)) return { ...item, chosen: true };
    if (!cards.includes(item.card ?? -1)) return item;
    return symbols.length
      ? { ...item, [sent.wrong ? "wrong" : "lit"]: symbols }
      : { ...item, chosen: true };
  };
  return sections.map((section) => ({ ...section, items: section.items.map(marked) }));
}
