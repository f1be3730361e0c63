import assert from "node:assert/strict";
import { test } from "node:test";
import { claimBy, isWrong, steady } from "../../src/onematch/web/static/js/boards/claiming.js";
import { acting, seeing } from "../../src/onematch/web/static/js/boards/side.js";
import { cellsFor, nearest } from "../../src/onematch/web/static/js/cards/deck.js";
import { fit } from "../../src/onematch/web/static/js/felt/fit.js";

const FANO = ["012", "034", "056", "135", "146", "236", "245"];
const art = {
  cards: FANO.map((card) => [...card].map((symbol, at) => [Number(symbol), 0, 20 * at, 0, 10, 0])),
  symbols: FANO.map(() => ({ faces: [{ width: 1, height: 1 }] })),
};
const view = (cards, more) => ({
  game: "photo",
  seat: 0,
  phase: "answer",
  events: [],
  zones: [{ owner: 0, cards }],
  ...more,
});

test("nothing on the table overlaps, a tag included, or falls under its least size", () => {
  for (const [width, height] of [
    [354, 400],
    [630, 230],
    [1900, 800],
  ])
    for (let count = 1; count <= 16; count++) {
      const items = Array.from({ length: count }, () => ({ tag: "name" }));
      const sections = [
        { items, weight: 0.5, least: 72 },
        { items: [{}], weight: 1, least: 72 },
      ];
      const { places, height: needed, tag } = fit(sections, width, height);
      for (const [at, a] of places.entries()) {
        assert.ok(
          a.size >= 72 && a.x >= 0 && a.y >= 0 && a.x + a.size <= width && a.y + a.size <= needed,
        );
        for (const b of places.slice(at + 1))
          assert.ok(a.x + a.size <= b.x || b.x + b.size <= a.x || a.y + a.size + tag <= b.y + 1);
      }
    }
});

test("one tap claims a triplet, and a symbol on two cards is a wrong claim", () => {
  const offer = { pools: [[0, 1, 3, 2]], take: 3 };
  assert.deepEqual(claimBy(art, offer, 1, 0).cards, [1, 0, 2]);
  assert.ok(!isWrong(art, claimBy(art, offer, 1, 0)));
  assert.ok(isWrong(art, claimBy(art, offer, 1, 3)));
});

test("cards keep their places, and a new one fills a gap", () => {
  assert.deepEqual(steady([4, 5, 6], [6, 4, 9, 8]), [4, 9, 6, 8]);
});

test("on a small card, phrases of several lines stand upright in two columns", () => {
  const phrases = FANO.map(() => ({ faces: [{ width: 1, height: 1, word: true }] }));
  assert.deepEqual(cellsFor({ ...art, symbols: phrases }, 100), {
    columns: 2,
    rows: 2,
    upright: true,
  });
  assert.equal(cellsFor(art, 100).upright, false);
});

test("a tap means the nearest symbol", () => {
  assert.deepEqual(
    [8, 12, 90].map((x) => nearest(art, art.cards[1], x, 3)),
    [0, 3, 4],
  );
});

test("picks outlast other people's moves, and go with the round", () => {
  const side = seeing(undefined, view([0]), 0);
  const picked = { ...side, picked: { ...side.picked, symbols: [1, 2] } };
  assert.deepEqual(seeing(picked, view([0]), 9).picked.symbols, [1, 2]);
  assert.deepEqual(seeing(picked, view([0], { phase: "look" }), 9).picked.symbols, []);
});

test("picks go after an absence, to the same phase with a new lead or the same fifth card", () => {
  const race = (lead) => view([], { phase: "race", zones: [{ owner: null, cards: [lead] }] });
  const answer = (ends) => view([], { ends_at: ends, zones: [{ owner: null, cards: [1] }] });
  for (const round of [race, answer]) {
    const side = seeing(undefined, round(1), 0);
    const picked = { ...side, picked: { ...side.picked, symbols: [1] } };
    assert.deepEqual(seeing(picked, round(1), 9).picked.symbols, [1]);
    assert.deepEqual(seeing(picked, round(2), 9).picked.symbols, []);
  }
});

test("a wrong tap on a card that has just come is let off once, and a second tap is not sent", () => {
  const side = seeing(seeing(undefined, view([0, 1]), 0), view([0, 2]), 1000);
  const wrong = { kind: "claim", cards: [0, 2], symbols: [1] };
  const [excused, sent] = acting(side, art, wrong, 1200);
  assert.equal(sent, false);
  const [waiting, sentNow] = acting(excused, art, wrong, 1300);
  assert.deepEqual([sentNow, acting(waiting, art, wrong, 1350)[1]], [true, false]);
});
