// Which tune a move calls for. Nothing here touches the page.

const GAINS = ["claim", "found", "lap", "trick"];
const LOSSES = ["wrong", "missed", "too-slow", "round-lost", "markers-lost"];
const SCORED = ["guess", "answer", "round-score"]; // a gain if they bring any points

/** Whether it went well or badly for its seat, if either. @param {GameEvent} event */
function luckOf({ kind, value = 0 }) {
  if (SCORED.includes(kind)) return value > 0 ? "gain" : "loss";
  return GAINS.includes(kind) ? "gain" : LOSSES.includes(kind) && "loss";
}

/** One move can concern several players, and each screen plays what it meant for its own.
 * @param {View[]} views one for each side of this screen, with at least one event */
export function tuneForMove(views) {
  const [{ events }] = views;
  const isOwn = (/** @type {GameEvent} */ event) => views.some(({ seat }) => seat === event.seat);
  const luck = events.filter(isOwn).map(luckOf).find(Boolean);
  return luck || (luckOf(events[0]) === "loss" ? "tick" : "move");
}
