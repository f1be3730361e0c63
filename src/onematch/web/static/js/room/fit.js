// How large the cards can be.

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

/**
 * The largest unit at which all sections fit, one after another down the screen or across it.
 * An item's pitch is that unit times its section's weight, or up to the unit if the section grows.
 * @param {BoardSection[]} sections @param {number} width @param {number} height
 */
export function fit(sections, width, height) {
  const counts = sections.map(({ items, least }) => Math.max(items.length, least ?? 0));
  /** @param {number} unit @param {number} [grown] */
  const pitches = (unit, grown = 0) =>
    sections.map(({ weight, grows }) => Math.max(unit * weight, grows ? grown : 0));
  /** @param {number[]} tried @param {number} breadth */
  const lines = (tried, breadth) =>
    tried.map((pitch, i) => Math.ceil(counts[i] / Math.floor(breadth / pitch)) || 0);
  /** @param {number[]} tried @param {number[]} room */
  const fits = (tried, [breadth, length]) =>
    lines(tried, breadth).reduce((sum, n, i) => sum + n * tried[i], 0) <= length;

  const rooms = [
    [width, height],
    [height, width],
  ];
  const [down, across] = rooms.map((room) =>
    largest(2 * room[0], (unit) => fits(pitches(unit), room)),
  );
  const sideways = across > down * 1.02;
  const [unit, room] = sideways ? [across, rooms[1]] : [down, rooms[0]];
  const chosen = pitches(
    unit,
    largest(unit, (grown) => fits(pitches(unit, grown), room)),
  );
  const zones = lines(chosen, room[0]).map((stacked, i) => {
    const pitch = Math.floor(chosen[i]);
    const other = Math.ceil(counts[i] / stacked) || 0;
    const [columns, rows] = sideways ? [stacked, other] : [other, stacked];
    return { pitch, width: columns * pitch || 0, height: rows * pitch || 0 };
  });
  return { sideways, zones };
}
