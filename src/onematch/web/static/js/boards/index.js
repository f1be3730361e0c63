// What each game lays on the table. A game names its board in its class.
import { whatToTap } from "../cards/how_to.js";
import { games } from "../lib/site.js";
import { horizon } from "./horizon.js";
import { poker } from "./poker.js";
import { memory, photo } from "./recall.js";
import { pair, plain, rivals, stacking, triplet } from "./speed.js";
import { collection, inquiry } from "./tokens.js";

/** Of a two-sided deck, the hand shows fronts and the table backs. @param {(seat: Seat) => Board} draw */
const withTableTurned = (draw) => (/** @type {Seat} */ seat) => {
  const board = draw(seat);
  const sections = board.sections.map((section) => ({
    ...section,
    items: section.items.map((item) => ({ ...item, turned: !item.mine })),
  }));
  return { ...board, sections };
};

/** @type {Record<string, (seat: Seat) => Board>} */
const BOARDS = {
  collection,
  horizon: withTableTurned(horizon),
  inquiry,
  memory,
  pair,
  photo,
  plain,
  poker: withTableTurned(poker),
  race: pair,
  rivals,
  stacking,
  triplet,
};

/** @param {Seat} seat @returns {Board} */
export function boardOf(seat) {
  const game = games[seat.view.game];
  const board = (BOARDS[game.board] ?? plain)(seat);
  const sections = board.sections.filter(({ items }) => items.length);
  return {
    prompt: seat.view.seat === null ? game.goal : whatToTap(seat.view.game, seat.art),
    ...board,
    sections,
  };
}
