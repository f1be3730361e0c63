// Choosing a theme and a size, or a deck of one's own.
import { labelled, select } from "../lib/controls.js";
import { ownDecks } from "../lib/memory.js";
import { sizes, t, themes } from "../lib/site.js";

/** `theme` is null while somebody's own deck is in use.
 * @param {DeckChoice} now @param {(choice: DeckChoice) => void} choose */
export function deckChoice({ theme, per_card, deck }, choose) {
  /** @type {[string, string][]} */
  const own = ownDecks().map(({ deck, name }) => [deck, t("Your deck: {name}", { name })]);
  /** @type {[string, string][]} */
  const present = theme || deck ? [] : [["", t("A home-made deck")]];
  const size = theme && per_card ? per_card : 8;
  const pick = (/** @type {string} */ value) =>
    value && choose(value in themes ? { theme: value, per_card: size } : { deck: value });
  const decks = [...present, ...Object.entries(themes), ...own];
  return [
    labelled(t("Deck"), select(decks, theme ?? deck ?? "", pick, { id: "deck" })),
    theme &&
      labelled(
        t("Symbols a card"),
        select(
          sizes.map((n) => [n, `${n}`]),
          size,
          (n) => choose({ theme, per_card: Number(n) }),
          { id: "per-card" },
        ),
      ),
  ];
}
