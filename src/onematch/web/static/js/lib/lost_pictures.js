// A browser leaves a picture that did not come broken for good. This asks for it again, ever more
// slowly, as a page cannot tell a picture that is gone from a server that is away.

const FIRST = 500; // ms
const LONGEST = 30_000;

/** @type {WeakMap<HTMLImageElement, {pause: number, timer: number}>} */
let waits = new WeakMap();

/** @param {HTMLImageElement} image */
function askAgain(image) {
  if (!image.isConnected || image.naturalWidth) return;
  const { src } = image;
  image.removeAttribute("src"); // or WebKit repeats the last failure, and asks nobody
  image.src = src;
}

/** @param {Event} event */
function onError({ target }) {
  if (!(target instanceof HTMLImageElement)) return;
  const last = waits.get(target);
  const pause = last ? Math.min(2 * last.pause, LONGEST) : FIRST;
  clearTimeout(last?.timer);
  waits.set(target, { pause, timer: setTimeout(askAgain, pause, target) });
}

document.addEventListener("error", onError, true);
// A browser can say this before its requests get through, so the pauses start short again.
addEventListener("online", () => {
  waits = new WeakMap();
  for (const image of document.images) askAgain(image);
});
