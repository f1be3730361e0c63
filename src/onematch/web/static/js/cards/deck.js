// Questions about a deck. Nothing here touches the page.

const CELLS = 12; // along each side of a face's `ink`
export const TARGET = 24; // pixels: the least that a finger is asked to hit

/** The side, in millimetres, of the square that a card is drawn in. @param {Art} art */
export const span = (art) => Math.max(art.width, art.height);

/** @param {Art} art @param {number} card */
export const symbolsOn = (art, card) => art.cards[card].map(([symbol]) => symbol);

/** @param {Art} art @param {number} card @param {number} symbol */
export const bears = (art, card, symbol) => art.cards[card].some(([s]) => s === symbol);

/** @param {Art} art @param {number[]} cards @param {number} symbol */
export const allBear = (art, cards, symbol) => cards.every((card) => bears(art, card, symbol));

/** @param {Art} art @param {number} first @param {number} second */
export const match = (art, first, second) =>
  symbolsOn(art, first).find((s) => bears(art, second, s)) ?? -1;

/** Which of its faces a symbol shows on a card.
 * @param {Art} art @param {number} card @param {number} symbol */
export const faceOn = (art, card, symbol) => art.cards[card].find(([s]) => s === symbol)?.[1];

/** On its fullest card. @param {Art} art */
export const perCard = (art) => Math.max(...art.cards.map((spots) => spots.length));

/** @type {WeakMap<Art, Art>} */
const turnedOver = new WeakMap();

/** The same deck seen from behind, if it has two sides. @param {Art} art @param {unknown} turned */
export function sideOf(art, turned) {
  if (!art.backs || !turned) return art;
  if (!turnedOver.has(art)) turnedOver.set(art, { ...art, cards: art.backs });
  return turnedOver.get(art) ?? art;
}

/** Points that are drawn on, from the face's centre. Without `ink`, its whole box counts.
 * @param {FaceArt} face */
function inked({ ink, width, height }) {
  const bits = ink && atob(ink);
  const points = [[0, 0]];
  for (let cell = 0; cell < CELLS * CELLS; cell++) {
    const [x, y] = [cell % CELLS, Math.floor(cell / CELLS)].map((n) => (n + 0.5) / CELLS - 0.5);
    if (!bits || bits.charCodeAt(cell >> 3) & (128 >> (cell & 7)))
      points.push([x * width, y * height]);
  }
  return points;
}

/** The symbol whose ink is nearest to a point, given in the card's millimetres.
 * @param {Art} art @param {Spot[]} spots @param {number} x @param {number} y */
export function nearest(art, spots, x, y) {
  const distances = spots.map(([symbol, face, cx, cy, size, angle]) => {
    const [cos, sin] = [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)];
    const [u, v] = [cos * (x - cx) + sin * (y - cy), cos * (y - cy) - sin * (x - cx)];
    const ink = inked(art.symbols[symbol].faces[face]);
    return Math.min(...ink.map(([a, b]) => (a * size - u) ** 2 + (b * size - v) ** 2));
  });
  return spots[distances.indexOf(Math.min(...distances))][0];
}

/** @type {WeakMap<Art, number>} */
const leastSizes = new WeakMap();

/** The pixels that a card needs for the deck's smallest symbol to be a fair target. @param {Art} art */
export function leastCard(art) {
  const smallest = () => Math.min(...art.cards.map((spots) => Math.min(...spots.map((s) => s[4]))));
  // A finger has half the gap round a symbol too.
  if (!leastSizes.has(art)) leastSizes.set(art, (TARGET * span(art)) / (smallest() + 2));
  return Number(leastSizes.get(art));
}

/** How a card that is smaller than that shows its symbols: in a grid of equal cells.
 * Words get two wide columns, where the rows are then still tall enough.
 * @param {Art} art @param {number} size in pixels */
export function cellsFor(art, size) {
  const count = perCard(art);
  const wide = art.symbols.filter(({ faces }) =>
    faces.some((face) => face.word || face.height < 0.6),
  );
  const worded = 2 * wide.length > art.symbols.length && size >= TARGET * Math.ceil(count / 2);
  const columns = worded ? 2 : Math.ceil(Math.sqrt(count));
  return { columns, rows: Math.ceil(count / columns), upright: worded };
}

/** The least size of a card in cells. @param {Art} art */
export const leastTile = (art) => TARGET * Math.ceil(Math.sqrt(perCard(art)));
