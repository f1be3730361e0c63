// Editing one card: each symbol has handles to move, turn and resize it, by any pointer or by keys.
import { span } from "../cards/deck.js";
import { blankCard, picture, placing, pointOn } from "../cards/drawing.js";
import { button, dialog } from "../lib/controls.js";
import { t } from "../lib/site.js";
import { h } from "../lib/tree.js";
import { distance, exchanged, nudged, placed } from "./arranging.js";
import { USUAL_SIZE } from "./draft.js";
import { stepButton } from "./workspace.js";

/**
 * `spots` are the card in the middle of a gesture, and `next` the reshuffle that was fetched ahead.
 * `shapes` are the outlines of `faces`, which an edit in another tab may take off the card.
 * @typedef {{card: number, chosen: number, faces?: string, shapes?: Shape[], spots: Spot[] | null,
 *   next: Promise<Spot[] | null>}} Open
 */

/** @param {Session} session @param {number} card */
const nextShuffle = (session, card) =>
  session.ask("/preview", { card }).then(
    ({ spots }) => spots,
    () => null,
  );

/** @param {DraftView | null} draft @param {number} card */
const facesOn = (draft, card) =>
  draft?.cards[card]?.map(([symbol, face]) => draft.symbols[symbol].faces[face].key).join();

/** @param {Session} session @param {number} card */
export function editCard(session, card) {
  const opened = session.work(t("Opening…"), async () => {
    const faces = facesOn(session.get().draft, card);
    // The deck is read last: if it has changed by then, the outlines show as outdated.
    const shapes =
      faces && (await session.ask("/outlines", { card }).finally(() => session.call("")));
    session.set(({ dialog }) =>
      dialog?.card === card ? { dialog: { ...dialog, faces, shapes } } : {},
    );
  });
  const next = opened.then(() => nextShuffle(session, card));
  session.set({ dialog: { kind: "card", card, chosen: 0, spots: null, next } });
}

/** How each key changes x, y, size and angle. @type {Record<string, number[]>} */
const KEYS = {
  ...{
    ArrowLeft: [-1, 0, 0, 0],
    ArrowRight: [1, 0, 0, 0],
    ArrowUp: [0, -1, 0, 0],
    ArrowDown: [0, 1, 0, 0],
  },
  ...{
    "+": [0, 0, 1, 0],
    "=": [0, 0, 1, 0],
    "-": [0, 0, -1, 0],
    "[": [0, 0, 0, -5],
    "]": [0, 0, 0, 5],
  },
};

/** What dragging from one point to another does to a spot.
 * @type {Record<string, (spot: Spot, from: number[], to: number[]) => number[]>} */
const DRAGS = {
  move: (_, from, to) => [to[0] - from[0], to[1] - from[1], 0, 0],
  resize: ([, , x, y, size], from, to) => [
    0,
    0,
    size * (Math.hypot(to[0] - x, to[1] - y) / Math.hypot(from[0] - x, from[1] - y) - 1),
    0,
  ],
  turn: ([, , x, y], from, to) => [
    0,
    0,
    0,
    ((Math.atan2(to[1] - y, to[0] - x) - Math.atan2(from[1] - y, from[0] - x)) * 180) / Math.PI,
  ],
};

/** @param {Open} open @param {Shown} deck @param {Session} session @param {Dialog} how */
export function cardEditor(
  { card, chosen: picked, faces, shapes, spots: live, next },
  { draft, art },
  session,
  { change, close, told },
) {
  const saved = art.cards[card];
  if (!saved) return null;
  const [spots, scale] = [live ?? saved, Math.min(1, draft.style.size / USUAL_SIZE)];
  const chosen = Math.min(picked, spots.length - 1);
  const outdated = shapes && faces !== facesOn(draft, card);
  const { gap, margin, min_symbol } = draft.style;
  const rules = shapes &&
    !outdated && {
      art,
      shapes,
      gap: gap ?? 2 * scale,
      margin: margin ?? 3 * scale,
      least: min_symbol ?? 9 * scale,
    };
  /** @param {Spot[] | null} made */
  const save = (made) => {
    if (made) session.edit({ edit: "place", card, spots: made });
    change({ spots: null });
  };

  /** @param {string} kind @param {number} [at] by default, whichever symbol is nearest the pointer */
  const dragging = (kind, at) => (/** @type {PointerEvent} */ down) => {
    const surface = /** @type {HTMLElement} */ (
      /** @type {HTMLElement} */ (down.target).closest(".card")
    );
    if (!rules || !down.isPrimary || down.button) return;
    down.stopPropagation();
    down.preventDefault();
    const from = pointOn(art, surface, down);
    const away = (/** @type {number[]} */ point) =>
      saved.map((spot, index) => distance([point], spot, rules.shapes[index]));
    const held = at ?? away(from).indexOf(Math.min(...away(from)));
    /** @type {Spot[] | null} */ let made = null;
    /** Each takes about a frame to work out. @type {Record<number, Spot[] | null>} */
    const exchanges = {};
    const exchange = (/** @type {number} */ other) => {
      if (!(other in exchanges)) exchanges[other] = exchanged(saved, held, other, rules);
      return exchanges[other];
    };
    surface.setPointerCapture(down.pointerId);
    surface.querySelectorAll("button")[held].focus({ preventScroll: true });
    surface.onpointermove = (event) => {
      const to = pointOn(art, surface, event);
      if (!event.isPrimary || (!made && Math.hypot(to[0] - from[0], to[1] - from[1]) < 0.8)) return;
      const under =
        kind === "move" ? away(to).findIndex((gap, index) => index !== held && gap < 0) : -1;
      const wanted = nudged(saved[held], DRAGS[kind](saved[held], from, to));
      made = (under < 0 ? placed(saved, held, wanted, rules) : exchange(under)) ?? made;
      change({ spots: made });
    };
    surface.onlostpointercapture = () => {
      surface.onpointermove = surface.onlostpointercapture = null;
      save(made);
    };
    change({ chosen: held });
  };
  /** On a handle, the arrow keys do what the handle does. @param {string} [more] @param {string} [less] */
  const keys = (more, less) => ({
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      const key =
        { ArrowRight: more, ArrowUp: more, ArrowLeft: less, ArrowDown: less }[event.key] ??
        event.key;
      if (!KEYS[key] || !rules || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      change({ spots: placed(spots, chosen, nudged(spots[chosen], KEYS[key]), rules) ?? live });
    },
    onkeyup: () => void (live && save(live)),
  });
  /** @param {string} kind @param {string} sign @param {string} label @param {number} bearing @param {string[]} pair */
  const handle = (kind, sign, label, bearing, [more, less]) => {
    const [, , x, y, size, angle] = spots[chosen];
    const [turn, far] = [((angle + bearing) * Math.PI) / 180, size / 2 + 0.075 * span(art)];
    const [left, top] = [x + far * Math.sin(turn), y - far * Math.cos(turn)].map(
      (mm) => `${Math.max(2, Math.min(98, 50 + (100 * mm) / span(art)))}%`,
    );
    return h(
      "button",
      {
        id: kind,
        class: "handle",
        "aria-label": label,
        style: { left, top },
        onpointerdown: dragging(kind, chosen),
        ...keys(more, less),
      },
      sign,
    );
  };
  const reshuffle = async () => {
    change({ next: next.then(() => nextShuffle(session, card)) });
    session.edit({ edit: "reshuffle", card, spots: (await next) ?? undefined });
  };
  const crowded = draft.crowded[card] ?? [];
  const symbols = spots.map((spot, at) => {
    const classes = ["symbol", at === chosen && "held", crowded.includes(at) && "wrong"];
    const onfocus = () => void (at === chosen || change({ chosen: at }));
    return h(
      "button",
      { id: `spot-${at}`, class: classes, style: placing(art, spot), onfocus, ...keys() },
      picture(art, spot),
    );
  });
  /** Here they go only through this card's own steps. @param {"undo" | "redo"} way */
  const step = (way) =>
    stepButton(way, draft, session, {
      id: `${way}-card`,
      disabled: draft[way]?.card !== card || session.get().jobs > 0,
    });
  return dialog(
    "dialog",
    t("Edit card {n}", { n: card + 1 }),
    close,
    h(
      "div",
      { class: "stage" },
      blankCard(
        art,
        {
          id: "arranging",
          "data-ready": Boolean(rules),
          onpointerdown: dragging("move"),
          ref: () => outdated && editCard(session, card),
        },
        symbols,
        handle("turn", "↻", t("Turn"), 0, ["]", "["]),
        handle("resize", "⤡", t("Resize"), 135, ["+", "-"]),
      ),
    ),
    h(
      "p",
      { class: "quiet hint" },
      t(
        "Drag a symbol or its handles; the others make room. Drag it onto another to change places. Keys: arrows, + − [ ]",
      ),
    ),
    told,
    h(
      "div",
      { class: "row steps" },
      step("undo"),
      step("redo"),
      button(t("Reshuffle"), reshuffle, { id: "reshuffle" }),
      button(t("Done"), close, { id: "done", class: "primary" }),
    ),
  );
}
