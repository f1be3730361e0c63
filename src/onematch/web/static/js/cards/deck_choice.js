// Choosing a theme and a size, a deck of one's own, or one that came as a link.
import { api } from "../lib/api.js";
import { labelled, select } from "../lib/controls.js";
import { forgetLinked, linkedDecks, ownDecks, recall, remember } from "../lib/memory.js";
import { sizes, t, themes } from "../lib/site.js";

/** `theme` is null while somebody's own deck is in use.
 * @param {DeckChoice} now @param {(choice: DeckChoice) => void} choose */
export function deckChoice({ theme, per_card, deck }, choose) {
  const decks = new Map(Object.entries(themes));
  for (const { deck, name } of ownDecks()) decks.set(deck, t("Your deck: {name}", { name }));
  for (const { deck, name } of linkedDecks())
    if (!decks.has(deck)) decks.set(deck, name || t("A home-made deck"));
  const chosen = theme ?? deck ?? "";
  if (!decks.has(chosen)) decks.set(chosen, t("A home-made deck"));
  const size = theme && per_card ? per_card : 8;
  const pick = (/** @type {string} */ value) =>
    value && choose(value in themes ? { theme: value, per_card: size } : { deck: value });
  return [
    labelled(t("Deck"), select([...decks], chosen, pick, { id: "deck" })),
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

/** A deck that came as a link leaves the list once the server says that it is gone.
 * @param {string} path @param {DeckChoice} body @param {() => boolean} [retry] */
export const askAbout = (path, body, retry) =>
  api(path, { body, retry }).catch((error) => {
    if (body.deck && error.cause === 404) forgetLinked(body.deck);
    throw error;
  });

/** `table` is the name by which a room is asked to play a deck, and `board` is what it then calls it.
 * @param {DeckChoice} choice @returns {Promise<{table: string, board: string}>} */
export async function tableFor(choice) {
  const { table, board } = await askAbout("tables", choice);
  if (choice.deck) remember(`deck.${board}`, choice.deck, "sessionStorage");
  return { table, board };
}

/** A room tells nobody its deck's link, so only the tab that chose the deck knows it.
 * @param {TableInfo} table */
export const deckOf = ({ board }) => recall(`deck.${board}`, "", "sessionStorage");
