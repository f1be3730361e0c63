// Cards moving to where they go. They pass under the others, so as never to hide a new one.
import { h } from "../dom.js";

const FLIGHT = { duration: 260, easing: "ease-out" };

/** @param {Point} first @param {Point} second */
const same = (first, second) => first.x === second.x && first.y === second.y;

/** @param {HTMLElement} card @param {Position} was @param {Position} now */
function slide(card, was, now) {
  const start = `translate(${was.x - now.x}px, ${was.y - now.y}px) scale(${was.size / now.size})`;
  card.classList.add("moving");
  card.animate({ transform: [start, "none"] }, FLIGHT).onfinish = () =>
    card.classList.remove("moving");
}

/** @param {HTMLElement} board @param {HTMLElement} card @param {Position} was @param {Point} goal */
function leave(board, card, was, goal) {
  const style = {
    left: `${was.x - was.size / 2}px`,
    top: `${was.y - was.size / 2}px`,
    "--size": `${was.size}px`,
  };
  const ghost = h("div", { class: "flying", inert: true, style }, card);
  board.after(ghost);
  const end = `translate(${goal.x - was.x}px, ${goal.y - was.y}px) scale(0.1)`;
  ghost.animate({ transform: ["none", end] }, FLIGHT).onfinish = () => ghost.remove();
}

/**
 * @param {HTMLElement} board
 * @param {Map<HTMLElement, Position>} before
 * @param {Map<HTMLElement, Position>} after
 * @param {Point | null} goal where the cards that leave the table go
 */
export function fly(board, before, after, goal) {
  for (const [card, was] of before) {
    const now = after.get(card);
    if (now) {
      if (!same(now, was)) slide(card, was, now);
    } else if (goal && ![...after].some(([other, at]) => same(at, was) && before.has(other))) {
      leave(board, card, was, goal);
    }
  }
}
