// Moving a symbol on its card, which keeps it inside the edge and out from under the others.
// Lengths are millimetres from the card's centre. Nothing here touches the page.

const REACH = 0.75; // of a shape's field
const UNIT = 1 / 200;
const SLACK = 0.4; // more than the server's exact check asks for, as these outlines are coarser

/** @typedef {{art: Art, shapes: Shape[], gap: number, margin: number, least: number}} Rules */

/** @param {Spot} spot @param {Shape} shape */
function pointsOf([, , x, y, size, angle], { points }) {
  const [cos, sin] = [Math.cos, Math.sin].map((part) => size * part((angle * Math.PI) / 180));
  return points.map(([u, v]) => [x + cos * u - sin * v, y + sin * u + cos * v]);
}

/** How near the points come to a symbol; under 0 is inside it. @param {number[][]} points @param {Spot} spot @param {Shape} shape */
export function distance(points, [, , x, y, size, angle], { field }) {
  const [cos, sin] = [Math.cos, Math.sin].map((part) => part((angle * Math.PI) / 180) / size);
  const [cells, last] = [field.length / (2 * REACH), field.length - 1.001];
  let least = Infinity;
  for (const [px, py] of points) {
    const u = (cos * (px - x) + sin * (py - y) + REACH) * cells - 0.5;
    const v = (cos * (py - y) - sin * (px - x) + REACH) * cells - 0.5;
    const [cu, cv] = [Math.max(0, Math.min(last, u)), Math.max(0, Math.min(last, v))];
    const [column, row] = [Math.floor(cu), Math.floor(cv)];
    const along = (/** @type {number[]} */ line) =>
      line[column] + (line[column + 1] - line[column]) * (cu - column);
    const steps = along(field[row]) + (along(field[row + 1]) - along(field[row])) * (cv - row);
    least = Math.min(least, steps * UNIT + Math.hypot(u - cu, v - cv) / cells);
  }
  return least * size;
}

/** @param {Spot} first @param {Shape} its @param {Spot} second @param {Shape} others */
const between = (first, its, second, others) =>
  Math.min(
    distance(pointsOf(first, its), second, others),
    distance(pointsOf(second, others), first, its),
  );

/** The farthest that any point lies past the safe edge, and which way is out there.
 * @param {number[][]} points @param {Rules} rules */
function overhang(points, { art, margin }) {
  let worst = [-Infinity, 0, 0];
  const walls = art.edge?.map(([x, y], at, all) => {
    const [nextX, nextY] = all[(at + 1) % all.length];
    const length = Math.hypot(nextX - x, nextY - y);
    const [outX, outY] = [(nextY - y) / length, (x - nextX) / length];
    return [outX, outY, outX * x + outY * y];
  });
  for (const [x, y] of points) {
    const far = Math.hypot(x, y) || 1;
    for (const [outX, outY, edge] of walls ?? [[x / far, y / far, art.height / 2]]) {
      const over = outX * x + outY * y - edge + margin + SLACK;
      if (over > worst[0]) worst = [over, outX, outY];
    }
  }
  return worst;
}

/** Slid in along the edge; null if it is too large for the card. @param {Spot} spot @param {Shape} shape @param {Rules} rules */
function inside(spot, shape, rules) {
  for (let tries = 0; tries < 8; tries++) {
    const [over, outX, outY] = overhang(pointsOf(spot, shape), rules);
    if (over <= 0.05) return spot;
    spot = [spot[0], spot[1], spot[2] - over * outX, spot[3] - over * outY, spot[4], spot[5]];
  }
  return null;
}

/** @param {Spot} spot @param {number} size @returns {Spot} */
const sized = (spot, size) => [spot[0], spot[1], spot[2], spot[3], size, spot[5]];

/**
 * The card with one symbol where it is wanted, and any neighbour in its way made smaller.
 * Null if a neighbour would lose half its size, or be too small to see.
 * @param {Spot[]} spots @param {number} at @param {Spot} wanted @param {Rules} rules @returns {Spot[] | null}
 */
export function placed(spots, at, wanted, rules) {
  const { shapes, gap, least } = rules;
  const moved = inside(
    sized(wanted, Math.max(wanted[4], Math.min(least, spots[at][4]))),
    shapes[at],
    rules,
  );
  if (!moved) return null;
  const result = [];
  for (const [index, spot] of spots.entries()) {
    const room = (/** @type {number} */ size) =>
      between(moved, shapes[at], sized(spot, size), shapes[index]);
    const need =
      index === at ? 0 : Math.min(gap + SLACK, between(spots[at], shapes[at], spot, shapes[index]));
    let [low, high] = [Math.min(Math.max(least, spot[4] / 2), spot[4]), spot[4]];
    if (index === at || room(high) >= need) low = high;
    else if (room(low) < need) return null;
    while (high - low > 0.1) {
      if (room((low + high) / 2) >= need) low = (low + high) / 2;
      else high = (low + high) / 2;
    }
    result.push(index === at ? moved : sized(spot, low));
  }
  return result;
}

/** @param {Spot} spot @param {number[]} by changes to x, y, size and angle @returns {Spot} */
export const nudged = ([symbol, face, x, y, size, angle], by) => [
  symbol,
  face,
  x + by[0],
  y + by[1],
  size + by[2],
  (angle + by[3] + 360) % 360,
];

/** How much farther a symbol is from its neighbours and the edge than it must be.
 * @param {Spot[]} spots @param {number} at @param {Spot} spot @param {Rules} rules */
function leeway(spots, at, spot, rules) {
  const { shapes, gap } = rules;
  const others = spots.map((next, index) =>
    index === at ? Infinity : between(spot, shapes[at], next, shapes[index]) - gap - SLACK,
  );
  return Math.min(-overhang(pointsOf(spot, shapes[at]), rules)[0], ...others);
}

/** Some symbols, which begin as dots, grow by turns and slide to wherever there is more room.
 * @param {Spot[]} spots @param {Map<number, number>} most the size at which each stops @param {Rules} rules */
function grown(spots, most, rules) {
  const result = [...spots];
  for (let round = 0; round < 12; round++)
    for (const [at, size] of most) {
      const step = 0.1 * size * 0.82 ** round;
      const tries = [0, 1, 2, 3, 4].map((way) => {
        const [far, bearing] = [way ? step : 0, way * (Math.PI / 2) + round];
        const spot = nudged(result[at], [far * Math.cos(bearing), far * Math.sin(bearing), 0, 0]);
        return { spot, room: leeway(result, at, spot, rules) };
      });
      const { spot, room } = tries.reduce((best, next) => (next.room > best.room ? next : best));
      // No point of a symbol is farther from its centre than `REACH` of its size.
      result[at] = sized(spot, Math.min(size, spot[4] + Math.max(0, room) / REACH));
    }
  return result;
}

/** Two symbols in each other's places, as large as they fit. Null if one does not.
 * @param {Spot[]} spots @param {number} first @param {number} second @param {Rules} rules */
export function exchanged(spots, first, second, rules) {
  const pair = [first, second];
  const most = new Map(pair.map((at, n) => [at, 1.15 * spots[pair[1 - n]][4]]));
  // A word needs the angle of the word that was there, and a tall picture may need its own.
  const layouts = [pair, [...pair].reverse()].map((turnedLike) => {
    const moved = [...spots];
    for (const [n, at] of pair.entries()) {
      const [, , x, y] = spots[pair[1 - n]];
      moved[at] = [spots[at][0], spots[at][1], x, y, 1, spots[turnedLike[n]][5]];
    }
    return grown(moved, most, rules);
  });
  const worth = (/** @type {Spot[]} */ layout) => layout[first][4] * layout[second][4];
  const best = layouts.reduce((best, next) => (worth(next) > worth(best) ? next : best));
  return pair.every((at) => best[at][4] > rules.least / 2) ? best : null;
}
