// Two cards to try, for whoever is waiting.
import { announced } from "../lib/controls.js";
import { t } from "../lib/site.js";
import { h } from "../lib/tree.js";
import { allBear, nearest, sideOf } from "./deck.js";
import { drawCard, named, pointOn } from "./drawing.js";

/** @returns {Practice} */
export const freshPractice = () => ({ deal: Math.random(), tapped: -1, found: 0 });

/** @param {Art} art @param {Practice} practice @param {(practice: Practice) => void} change */
export function practicePair(art, practice, change) {
  const first = Math.floor(practice.deal * (art.cards.length - 1));
  const pair = [0, 1, 2].slice(0, art.among ?? 2).map((n) => (first + n) % art.cards.length);
  const isShared = (/** @type {number} */ symbol) => allBear(art, pair, symbol);
  const right = isShared(practice.tapped);
  const side = (/** @type {number} */ card) => sideOf(art, card !== first);
  /** @param {any} event */
  const onclick = (event) => {
    const card = event.target.closest(".card");
    if (!card || right) return;
    const [x, y] = pointOn(art, card, event);
    const tapped = event.detail
      ? nearest(art, side(Number(card.dataset.card)).cards[card.dataset.card], x, y)
      : Number(event.target.dataset.symbol);
    const found = practice.found + Number(isShared(tapped));
    change({ ...practice, tapped, found });
    if (isShared(tapped)) setTimeout(() => change({ ...freshPractice(), found }), 700);
  };
  const look = { live: true, [right ? "lit" : "wrong"]: [practice.tapped] };
  return h(
    "div",
    { class: "teaser", onclick },
    pair.map((card, at) => named(drawCard(side(card), card, look), t("Card {n}", { n: at + 1 }))),
    announced(
      right
        ? `${t("Found:")} ${art.symbols[practice.tapped].name}`
        : practice.tapped >= 0 && t("Not quite."),
    ),
  );
}
