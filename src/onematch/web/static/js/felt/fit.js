// Where everything on the table lies, and how large it can be.

export const TAG = 15; // pixels under a piece for its tag, so that a tag never covers a symbol

/** The largest number up to `high`, give or take a half, that passes a test.
 * @param {number} high @param {(value: number) => boolean} passes */
function largest(high, passes) {
  let low = 1;
  while (high - low > 0.5) {
    const middle = (low + high) / 2;
    if (passes(middle)) low = middle;
    else high = middle;
  }
  return low;
}

/** @param {number} pitch */
const gapIn = (pitch) => Math.max(2, Math.min(10, Math.round(pitch / 22)));

/**
 * Sections follow each other down the screen or across it, whichever lets them be larger.
 * An item's pitch is one unit times its section's weight, but never under the section's `least`.
 * If even that does not fit, `height` is more than was given.
 * @param {BoardSection[]} sections @param {number} width @param {number} height
 * @returns {{places: Place[], height: number, tag: number}}
 */
export function fit(sections, width, height) {
  // A big screen's table is wide and low, and is read from across a room.
  const tag = Math.round(
    Math.max(TAG, Math.min(width, height) / 14 - 12, Math.min(width / 55, height / 17)),
  );
  /** @param {number} unit @param {boolean} across */
  const blocks = (unit, across) =>
    sections.map(({ items, weight, room = 0, least = 0 }) => {
      const pitch = Math.floor(Math.max(unit * weight, least && least + gapIn(least + 4), 1));
      const tall = pitch + (items.some((item) => item.tag) ? tag : 0);
      const count = Math.max(items.length, room, 1);
      const lines = Math.ceil(count / Math.floor(across ? height / tall : width / pitch));
      const each = Math.ceil(count / lines);
      const [columns, rows] = across ? [lines, each] : [each, lines];
      return { pitch, tall, columns, rows, length: lines * (across ? pitch : tall) };
    });
  /** @param {number} unit @param {boolean} across */
  const spare = (unit, across) =>
    blocks(unit, across).reduce((left, { length }) => left - length, across ? width : height);
  const [down, sideways] = [false, true].map((across) =>
    largest(2 * Math.max(width, height), (unit) => spare(unit, across) >= 0),
  );
  const across = sideways > down * (width > 1.3 * height ? 1.02 : 1.4);
  const unit = across ? sideways : down;
  const left = spare(unit, across);
  const between = Math.max(0, left) / (sections.length + 1);
  let start = between;
  const places = blocks(unit, across).flatMap(({ pitch, tall, columns, rows, length }, index) => {
    const [{ items }, origin] = [sections[index], start];
    start += length + between;
    return items.map((_, at) => {
      const row = Math.floor(at / columns);
      const inRow = Math.min(
        columns,
        Math.max(items.length, sections[index].room ?? 0) - row * columns,
      );
      const x = ((at % columns) + (columns - inRow) / 2) * pitch + gapIn(pitch) / 2;
      const y = row * tall + gapIn(pitch) / 2;
      return {
        x: Math.round(x + (across ? origin : (width - columns * pitch) / 2)),
        y: Math.round(y + (across ? (height - rows * tall) / 2 : origin)),
        size: pitch - gapIn(pitch),
      };
    });
  });
  return { places, height: height - (across || !isFinite(left) ? 0 : Math.min(0, left)), tag };
}
