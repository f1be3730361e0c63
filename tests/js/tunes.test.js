import assert from "node:assert/strict";
import { test } from "node:test";
import { tuneForMove } from "../../src/onematch/web/static/js/room/tunes.js";

const SCREENS = [[0], [1], [null], [0, 1]]; // two phones, a big screen and a shared tablet
const MOVES = {
  "claim 0": "gain move move gain",
  "claim 1": "move gain move gain",
  "wrong 1": "tick loss tick loss",
  "claim 0, round-lost 1 3": "gain loss move gain",
  "false-alarm 0, markers-lost 0 1": "loss move move loss",
  "truth, answer 0 4, answer 1 0": "gain loss move gain",
  "round-score 0 9, round-score 1 2": "gain gain move gain",
  "play 0, trick 1 5": "move gain move gain",
  "clear 0, clue": "move move move move",
};

for (const [move, tunes] of Object.entries(MOVES))
  test(`each screen hears what “${move}” meant for its own players`, () => {
    const events = move.split(", ").map((event) => {
      const [kind, ...numbers] = event.split(" ");
      const [seat, value] = numbers.map(Number);
      return { kind, seat, value };
    });
    const heard = SCREENS.map((seats) => tuneForMove(seats.map((seat) => ({ seat, events }))));
    assert.equal(heard.join(" "), tunes);
  });
