// Loading a deck's art.
import { always, api } from "../lib/api.js";
import { language } from "../lib/site.js";
import { swapForBitmaps } from "./bitmaps.js";

const AT_ONCE = 8; // pictures being loaded; with all 57, taps would wait a second behind them

/** A deck whose pictures are loaded only as they are drawn.
 * @param {string} path @param {import("../lib/api.js").Options} [options] @returns {Promise<Art>} */
export async function fetchArt(path, options) {
  const art = await api(path, { retry: always, ...options });
  for (const symbol of art.symbols) {
    symbol.name = symbol.names[language] ?? symbol.name;
    for (const face of symbol.faces) {
      const bytes = face.media.endsWith("xml")
        ? face.data
        : Uint8Array.from(atob(face.data), (letter) => letter.charCodeAt(0));
      face.url = URL.createObjectURL(new Blob([bytes], { type: face.media }));
    }
  }
  return art;
}

/** Resolves only once every picture is decoded, so that no card is ever seen half drawn.
 * @param {string} path @param {import("../lib/api.js").Options} [options] */
export async function loadArt(path, options) {
  const art = await fetchArt(path, options);
  const waiting = art.symbols.flatMap((symbol) => symbol.faces).values();
  const work = async () => {
    for (const face of waiting) {
      // Keeping the image keeps what was decoded.
      const image = (face.image = new Image());
      await new Promise((done) =>
        Object.assign(image, { onload: done, onerror: done, src: face.url }),
      );
      if (!face.media?.endsWith("xml")) await image.decode().catch(() => {});
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  swapForBitmaps(art).catch(() => {}); // what is not swapped is still drawn
  return art;
}
