// Each game in one picture, made of the deck's own cards.
import { games, t } from "../lib/site.js";
import { h } from "../lib/tree.js";
import { allBear, bears, faceOn, sideOf, symbolsOn } from "./deck.js";
import { drawCard, drawToken } from "./drawing.js";

/** A tie-break, on the plain board, compares two cards whatever the deck's rule.
 * @param {string} game @param {Art} art */
const takesThree = (game, art) => art.among === 3 && games[game].board !== "plain";

/** A card that matches the first by another face, as "dog" does "chien", or -1. @param {Art} art */
function unlike(art) {
  if (art.backs || art.among === 3) return -1;
  const differs = (/** @type {number} */ card) =>
    art.cards[0].some(([symbol, face]) => (faceOn(art, card, symbol) ?? face) !== face);
  return art.cards.findIndex((_, card) => differs(card));
}

/** @param {string} game @param {Art} art */
export function scene(game, art) {
  const three = takesThree(game, art);
  const first = three ? [0, 1, 2] : [0, Math.max(1, unlike(art))];
  const lit = symbolsOn(art, 0).filter((s) => allBear(art, first, s));
  const [symbol] = lit;
  const bearers = [...new Set([...first, ...art.cards.keys()])].filter((card) =>
    bears(art, card, symbol),
  );
  const usual = (games[game].scene.length ? games[game] : games.tower).scene;
  const parts = three ? [usual[0], ...usual] : usual;
  let figures = 0;
  const drawn = parts.map((part) => {
    if (part.shows === "sign") return h("span", {}, part.caption);
    const at = figures++;
    const picture = {
      card: () => drawCard(sideOf(art, at % 2), bearers[at % bearers.length], { lit }),
      token: () => drawToken(art, symbol),
      back: () => h("div", { class: "card back" }),
    }[part.shows]();
    return h("figure", {}, picture, h("figcaption", {}, part.caption));
  });
  return h("div", { class: "scene", "aria-hidden": "true", style: { "--count": figures } }, drawn);
}

/** What to tap, in words that are true of this deck. @param {string} game @param {Art} art */
export function whatToTap(game, art) {
  const { board, how } = games[game];
  if (board === "rivals" && art.among === 3)
    return t("On somebody else's card, tap the symbol that it shares with both middle cards.");
  if (board === "rivals" && art.matches === 2)
    return t("On somebody else's card, tap either symbol that it shares with the middle card.");
  if (takesThree(game, art)) return t("Tap the symbol that is on all three cards.");
  if (art.among === 3) return t("Tap any symbol that your card shares with a rival's.");
  if (art.matches === 2) return t("Two symbols match. Tap either.");
  return art.backs && board === "race" ? t("Find a question and its answer. Tap either.") : how;
}

/** @param {string} game @param {Art} art */
export const lesson = (game, art) =>
  h("div", { class: "lesson", key: "lesson" }, h("h2", {}, games[game].title), howTo(game, art));

/** @param {string} game @param {Art} art */
export const howTo = (game, art) =>
  h(
    "div",
    { class: "how-to" },
    h("p", { class: "goal" }, games[game].goal),
    scene(game, art),
    h("p", {}, whatToTap(game, art), unlike(art) > 0 && ` ${t("A symbol can have two forms.")}`),
  );
