// Loading a deck's art, and finding which symbol a finger meant.
import { api } from "./api.js";
import { recall, remember } from "./memory.js";
import { language } from "./site.js";

const CELLS = 20;
const AT_ONCE = 8; // pictures being loaded; with all 57, taps would wait a second behind them

/** A deck whose pictures are not ready to be drawn yet.
 * @param {string} path @param {string} [secret] @returns {Promise<Art>} */
export async function fetchArt(path, secret) {
  const art = await api(path, { secret });
  for (const symbol of art.symbols) symbol.name = symbol.names[language] ?? symbol.name;
  return art;
}

/** Readies the pictures of some cards. @param {Art} art @param {number[]} cards */
export async function decodeCards(art, cards) {
  const faces = cards.flatMap((card) =>
    art.cards[card].map(([symbol, face]) => art.symbols[symbol].faces[face]),
  );
  const lacking = [...new Set(faces)].filter(({ url }) => !url);
  await Promise.all(lacking.map((face) => load(face, original(face))));
}

/**
 * Resolves only once every picture is decoded, so that no card is ever seen half drawn.
 * @param {string} path
 * @param {{secret: string, key: string}} [play] in a room: the seat's secret, and the deck's key
 */
export async function loadArt(path, play) {
  const art = await fetchArt(path, play?.secret);
  const faces = art.symbols.flatMap((symbol) => symbol.faces);
  // Drawing the vectors is most of the wait, so the tab keeps the drawings in case of a reload.
  const kept = play && recall("drawings", { key: "", pngs: [] }, "sessionStorage");
  /** @type {string[]} */
  const pngs = play && kept?.key === play.key ? kept.pngs : [];
  const waiting = faces.entries();
  const work = async () => {
    for (const [at, face] of waiting) {
      if (!pngs[at]) await load(face, original(face));
      if (play && isVector(face)) pngs[at] ||= asPng(face);
      if (pngs[at]) await load(face, new Blob([fromBase64(pngs[at])], { type: "image/png" }));
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  await Promise.all(faces.map(decode));
  if (play && pngs !== kept?.pngs) remember("drawings", { key: play.key, pngs }, "sessionStorage");
  // Between frames, so that neither the first view nor the first tap waits for it.
  const trace = (at = 0) => at < faces.length && (inked(faces[at]), setTimeout(trace, 0, at + 1));
  setTimeout(trace);
  return art;
}

/** @param {FaceArt} face */
const isVector = (face) => face.media?.endsWith("xml");

/** @param {FaceArt} face */
function original(face) {
  const { data = "", media: type } = face;
  return new Blob([isVector(face) ? data : fromBase64(data)], { type });
}

const pen = Object.assign(document.createElement("canvas"), {
  width: CELLS,
  height: CELLS,
}).getContext("2d", { willReadFrequently: true });

/** @param {string} text */
function fromBase64(text) {
  const native = /** @type {any} */ (Uint8Array).fromBase64?.(text);
  if (native) return native;
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

/** @param {FaceArt} face @param {Blob} blob */
async function load(face, blob) {
  face.url = URL.createObjectURL(blob);
  await new Promise((done) => {
    face.image = Object.assign(new Image(), { src: face.url, onload: done, onerror: done });
  });
}

/** Keeping the image keeps its decoded pixels. @param {FaceArt} face */
const decode = (face) => face.image?.decode().catch(() => {});

/** In a room, vectors are drawn once: a slow phone would take several frames over each new card.
 * @param {FaceArt} face @returns {string} in base 64 */
function asPng({ image, width, height }) {
  const side = Math.min(
    640,
    Math.max(256, 0.42 * Math.min(screen.width, screen.height) * devicePixelRatio),
  );
  const canvas = Object.assign(document.createElement("canvas"), {
    width: Math.ceil(side * width),
    height: Math.ceil(side * height),
  });
  if (!image?.naturalWidth) return "";
  canvas
    .getContext("2d", { willReadFrequently: true })
    ?.drawImage(image, 0, 0, canvas.width, canvas.height);
  // Unlike toBlob, this does not wait for the page to be idle.
  return canvas.toDataURL().split(",")[1];
}

/** Points that are drawn on, from the face's centre. @param {FaceArt} face */
function inked(face) {
  if (face.ink) return face.ink;
  pen?.clearRect(0, 0, CELLS, CELLS);
  if (face.image?.naturalWidth) pen?.drawImage(face.image, 0, 0, CELLS, CELLS);
  const pixels = pen?.getImageData(0, 0, CELLS, CELLS).data ?? [];
  face.ink = [[0, 0]];
  for (let cell = 0; cell < CELLS * CELLS; cell++) {
    const [x, y] = [cell % CELLS, Math.floor(cell / CELLS)].map((n) => (n + 0.5) / CELLS - 0.5);
    if (pixels[4 * cell + 3] > 60) face.ink.push([x * face.width, y * face.height]);
  }
  return face.ink;
}

/** The spot whose ink is nearest to a point, given in the card's millimetres.
 * @param {Art} art @param {Spot[]} spots @param {number} x @param {number} y */
export function nearest(art, spots, x, y) {
  const distances = spots.map(([symbol, face, cx, cy, size, angle]) => {
    const [cos, sin] = [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)];
    const [u, v] = [cos * (x - cx) + sin * (y - cy), cos * (y - cy) - sin * (x - cx)];
    const ink = inked(art.symbols[symbol].faces[face]);
    return Math.min(...ink.map(([a, b]) => (a * size - u) ** 2 + (b * size - v) ** 2));
  });
  return distances.indexOf(Math.min(...distances));
}

/** @param {Art} art @param {number} card */
export const symbolsOn = (art, card) => art.cards[card].map(([symbol]) => symbol);

/** @param {Art} art @param {number} card @param {number} symbol */
export const bears = (art, card, symbol) => symbolsOn(art, card).includes(symbol);

/** @param {Art} art @param {number} first @param {number} second */
export const match = (art, first, second) =>
  symbolsOn(art, first).find((s) => bears(art, second, s)) ?? -1;
