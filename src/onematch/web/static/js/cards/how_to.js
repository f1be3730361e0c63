// Each game in one picture, made of the deck's own cards.
import { games, t } from "../lib/site.js";
import { h } from "../lib/tree.js";
import { bears, match, sideOf } from "./deck.js";
import { drawCard, drawToken } from "./drawing.js";

/** @param {string} game @param {Art} art */
export function scene(game, art) {
  const symbol = match(art, 0, 1);
  const bearers = art.cards.map((_, card) => card).filter((card) => bears(art, card, symbol));
  const parts = (games[game].scene.length ? games[game] : games.tower).scene;
  const figures = parts.filter(({ shows }) => shows !== "sign");
  const drawn = parts.map((part) => {
    if (part.shows === "sign") return h("span", {}, part.caption);
    const picture = {
      card: () =>
        drawCard(
          sideOf(art, figures.indexOf(part) % 2),
          bearers[figures.indexOf(part) % bearers.length],
          { lit: [symbol] },
        ),
      token: () => drawToken(art, symbol),
      back: () => h("div", { class: "card back" }),
    }[part.shows]();
    return h("figure", {}, picture, h("figcaption", {}, part.caption));
  });
  return h(
    "div",
    { class: "scene", "aria-hidden": "true", style: { "--count": figures.length } },
    drawn,
  );
}

/** What to tap, in words that are true of this deck. @param {string} game @param {Art} art */
export function whatToTap(game, art) {
  const { board, how } = games[game];
  // A tie-break, on the plain board, compares two cards whatever the deck's rule.
  if (art.among === 3 && board !== "plain") return t("Tap the symbol that is on all three cards.");
  return art.backs && board === "race" ? t("Find a question and its answer. Tap either.") : how;
}

/** @param {string} game @param {Art} art */
export const howTo = (game, art) =>
  h(
    "div",
    { class: "how-to" },
    h("p", { class: "goal" }, games[game].goal),
    scene(game, art),
    h("p", {}, whatToTap(game, art)),
  );
