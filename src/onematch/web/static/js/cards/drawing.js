// Cards and tokens as trees, from the same layout that is printed.
import { t } from "../lib/site.js";
import { h } from "../lib/tree.js";
import { span } from "./deck.js";

/** @typedef {{live?: boolean, lit?: number[], wrong?: number[], class?: string, style?: object}} Look */

/** The same tree, with what a screen reader calls it: a name, and any marks that others see.
 * @param {Tree} tree @param {unknown[]} words @returns {Tree} */
export const named = (tree, ...words) => ({
  ...tree,
  attributes: { ...tree.attributes, "aria-label": words.filter(Boolean).join(", ") },
});

/** Where a spot lies on its card. @param {Art} art @param {Spot} spot */
export function placing(art, [symbol, face, x, y, size, angle]) {
  const { width, height } = art.symbols[symbol].faces[face];
  const share = (/** @type {number} */ length) => (100 * length) / span(art);
  return {
    left: `${50 + share(x)}%`,
    top: `${50 + share(y)}%`,
    width: `${share(size * width)}%`,
    height: `${share(size * height)}%`,
    rotate: `${angle}deg`,
  };
}

/** @param {Art} art @param {Spot} spot @param {object} [style] */
export function picture(art, [symbol, face], style) {
  const { name, faces } = art.symbols[symbol];
  return h("img", { src: faces[face].url, alt: name, draggable: "false", decoding: "sync", style });
}

/** @param {Art} art @param {Spot} spot @param {Look} look
 * @param {object | undefined} style @param {object} [turn] its picture's style */
function symbolOn(art, spot, { live, lit, wrong }, style, turn) {
  const [symbol, face] = spot;
  const [isLit, isWrong] = [lit?.includes(symbol), wrong?.includes(symbol)];
  const { name, faces } = art.symbols[symbol];
  const { word, disc } = faces[face];
  const classes = ["symbol", word && "word", disc && "disc", isLit && "lit", isWrong && "wrong"];
  const image = picture(art, spot, turn);
  const tree = h(live ? "button" : "span", { class: classes, "data-symbol": symbol, style }, image);
  return live && (isLit || isWrong)
    ? named(tree, name, isLit && t("glowing"), isWrong && t("crossed out"))
    : tree;
}

/** A card of the deck's shape, with anything on it.
 * @param {Art} art @param {Record<string, any>} attributes @param {Child[]} children */
export function blankCard(art, attributes, ...children) {
  const half = span(art) / 2;
  const box = { viewBox: `${-half} ${-half} ${2 * half} ${2 * half}`, "aria-hidden": "true" };
  const edge = art.edge && h("svg", box, h("polygon", { points: art.edge.join(" ") }));
  const classes = ["card", edge && "cornered", attributes.class];
  return h("div", { role: "group", ...attributes, class: classes }, edge, children);
}

/** With `live`, each symbol is a button, for keyboards and screen readers.
 * @param {Art} art @param {number} card @param {Look} look */
export function drawCard(art, card, look = {}) {
  return blankCard(
    art,
    { class: look.class, style: look.style, "data-card": card },
    art.cards[card].map((spot) => symbolOn(art, spot, look, placing(art, spot))),
  );
}

/** A card that is too small for its own layout: each symbol fills a cell, and keeps its turn.
 * @param {Art} art @param {number} card
 * @param {{columns: number, rows: number, upright: boolean}} cells @param {Look} look */
export function drawTile(art, card, { columns, rows, upright }, look = {}) {
  // In the order in which they lie, so that a cell says no more about a symbol than its place did.
  const spots = [...art.cards[card]].sort((a, b) => a[3] - b[3]);
  const style = { ...look.style, "--columns": columns, "--rows": rows };
  return h(
    "div",
    { class: ["card tile", look.class], role: "group", "data-card": card, style },
    spots.map((spot) =>
      symbolOn(art, spot, look, undefined, { rotate: `${upright ? 0 : spot[5]}deg` }),
    ),
  );
}

/** With an `onclick` or `live`, it is a button.
 * @param {Art} art @param {number} symbol @param {Record<string, any>} attributes */
export function drawToken(art, symbol, { live, face = 0, ...attributes } = {}) {
  const { name, faces } = art.symbols[symbol];
  const { url, word, disc, width, height } = faces[face];
  // A word fills its box, so it is the corners that must stay on the token. A disc has none.
  const style =
    word || disc ? { scale: `${1.25 / (disc ? 1 : Math.hypot(width, height))}` } : undefined;
  return h(
    live || attributes.onclick ? "button" : "span",
    { ...attributes, class: ["token", attributes.class], "data-token": symbol },
    h("img", { src: url, alt: name, draggable: "false", style }),
  );
}

/** A symbol within a line of text, where a word on a token would be too small to read.
 * @param {Art} art @param {number} symbol
 * @param {number} room for this many letters: all its forms are told if they fit, and else the first */
export function mention(art, symbol, room = 0) {
  const { name, faces } = art.symbols[symbol];
  // When a line changes, some screen readers say its text and skip its pictures.
  if (!faces[0].word)
    return [
      drawToken(art, symbol, { "aria-hidden": "true" }),
      h("span", { class: "unseen" }, `\u00a0${name}\u00a0`),
    ];
  return h(
    "bdi",
    { class: "mention" },
    faces.length > 1 && name.length > room ? name.split(" / ")[0] : name,
  );
}

/** Where a pointer is on a card, in the card's millimetres.
 * @param {Art} art @param {Element} card @param {MouseEvent} event */
export function pointOn(art, card, event) {
  const box = card.getBoundingClientRect();
  const scale = ((card.closest(".flipped") ? -1 : 1) * span(art)) / box.width;
  return [event.clientX - box.x - box.width / 2, event.clientY - box.y - box.height / 2].map(
    (n) => n * scale,
  );
}
