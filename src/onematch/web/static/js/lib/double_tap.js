// The second half of a double tap is meant for what the first was. If the page has put something
// else under the finger by then, such as the next screen's button, it does nothing.

const SOON = 500; // ms
const NEAR = 24; // px

/** @type {{event: MouseEvent, control: Element, label: string | null} | undefined} */
let first;
let byMouse = true;

/** @param {Element | null} element */
const controlOf = (element) => element?.closest("button, a, label, summary");

/** Safari on an iPhone counts every tap as a first one, so only a mouse's count is believed.
 * @param {MouseEvent} earlier @param {MouseEvent} event */
const follows = (earlier, event) =>
  event.detail > Number(byMouse) &&
  event.timeStamp - earlier.timeStamp < SOON &&
  Math.hypot(event.clientX - earlier.clientX, event.clientY - earlier.clientY) < NEAR;

/** @param {NonNullable<typeof first>} tap */
const replaced = ({ event, control, label }) =>
  controlOf(document.elementFromPoint(event.clientX, event.clientY)) !== control ||
  control.textContent !== label;

/** @param {MouseEvent} event */
function sift(event) {
  const control = controlOf(/** @type {Element} */ (event.target));
  if (!control || control.closest(".board")) return; // there, quick taps are the game
  if (first && follows(first.event, event) && replaced(first)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (event.detail) first = { event, control, label: control.textContent };
}

addEventListener("pointerdown", (event) => (byMouse = event.pointerType === "mouse"), true);
addEventListener("click", sift, true);
