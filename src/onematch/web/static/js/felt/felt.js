// The felt, where cards fly and fingers land. All it is told is what lies on it.
import { cellsFor, leastCard, nearest, sideOf } from "../cards/deck.js";
import { drawCard, drawTile, drawToken, named, pointOn } from "../cards/drawing.js";
import { stillness, t } from "../lib/site.js";
import { h, render } from "../lib/tree.js";
import { fit } from "./fit.js";

const FLIGHT = { duration: 240, easing: "ease-out" };

/** @type {WeakMap<Element, Felt>} */
const felts = new WeakMap();

/** The felt as a part of a page's tree. Items' `tap` get the time of the touch.
 * While `dealing`, new cards are laid over the old, and all else waits for the next render.
 * @param {Art} art @param {BoardSection[]} sections */
export function felt(art, sections, dealing = false) {
  const ref = (/** @type {HTMLElement} */ element) => {
    if (!felts.has(element)) felts.set(element, new Felt(element));
    felts.get(element)?.show(art, sections, dealing);
  };
  return h("div", { class: "board", key: "felt", own: true, ref, "aria-busy": dealing && "true" });
}

/** A card keeps its element wherever it goes. A token never takes over a hidden card's, or it would
 * fly out of that card as if it had been the secret. @param {Item} item @param {number} at */
const keyOf = (item, at) =>
  item.card === undefined ? `${"token" in item ? "token" : "at"} ${at}` : `card ${item.card}`;

class Felt {
  /** @type {Art | undefined} */ art;
  /** @type {BoardSection[]} */ sections = [];
  dealing = false;
  /** @type {Item[]} */ items = [];
  /** @type {Map<string, Place>} */ places = new Map();
  /** @type {Map<string, Tree>} */ drawn = new Map(); // the same tree again costs nothing to render
  /** @type {Map<string, Element>} */ ahead = new Map(); // each holds a built card, until it is dealt

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    this.room = { width: element.clientWidth, height: element.clientHeight };
    new ResizeObserver(([{ contentRect }]) => {
      [this.room, this.places] = [contentRect, new Map()];
      if (this.art && element.isConnected) this.show(this.art, this.sections);
    }).observe(element);
    // A finger counts as it lands, and each finger by itself. Keys and screen readers only click.
    // Where the table has to scroll, a finger may have meant that, so there it clicks too.
    let pointed = -Infinity;
    const scrolls = () => element.classList.contains("scrolls");
    element.addEventListener("pointerdown", (event) => {
      if (scrolls()) return;
      pointed = event.timeStamp;
      if (event.button === 0) this.tap(event, true);
    });
    element.addEventListener("pointerup", (event) => scrolls() || (pointed = event.timeStamp));
    element.addEventListener("click", (event) => {
      if (!event.detail || event.timeStamp - pointed > 700) this.tap(event, false);
    });
    // A tap takes no focus: handing it on to each new card would cost part of a frame.
    for (const type of ["contextmenu", "mousedown"])
      element.addEventListener(type, (event) => event.preventDefault());
    element.addEventListener("keydown", (event) => this.key(event));
  }

  /** @param {Art} art @param {BoardSection[]} sections */
  show(art, sections, dealing = false) {
    const { element } = this;
    if (art !== this.art) {
      this.drawn.clear();
      setTimeout(() => this.buildAhead(art, 0));
    }
    const { places, height, tag } = fit(sections, this.room.width, this.room.height);
    const [before, focused] = [this.places, element.contains(document.activeElement)];
    Object.assign(this, { art, sections, dealing, items: sections.flatMap(({ items }) => items) });
    const keys = this.items.map(keyOf);
    if (dealing) return this.deal(art, keys, places);
    this.places = new Map(keys.map((key, at) => [key, places[at]]));
    element.classList.toggle("scrolls", height > this.room.height);
    render(
      element,
      this.items.map((item, at) => this.place(art, item, keys[at], places[at], tag)),
    );
    if (focused && !element.contains(document.activeElement))
      element.querySelector("button")?.focus();
    if (stillness.matches) return;
    keys.forEach((key, at) => {
      const [was, now] = [before.get(key), places[at]];
      if (!was || (was.x === now.x && was.y === now.y)) return;
      const from = `translate(${was.x - now.x}px, ${was.y - now.y}px) scale(${was.size / now.size})`;
      // It passes under the others, and takes no taps, so as never to hide a new card.
      const moving = element.children[at];
      moving.toggleAttribute("data-moving", true);
      moving.animate({ transform: [from, "none"] }, FLIGHT).onfinish = () =>
        moving.removeAttribute("data-moving");
    });
  }

  /** The next full render finds each by its key, and already in its order.
   * @param {Art} art @param {string[]} keys @param {Place[]} places */
  deal(art, keys, places) {
    for (const [at, key] of keys.entries()) {
      const { card, turned } = this.items[at];
      if (card === undefined || this.places.has(key)) continue;
      const holder = this.ahead.get(key) ?? document.createElement("div");
      render(holder, this.place(art, { card, turned, onTop: true }, key, places[at], 0));
      this.element.insertBefore(holder.children[0], this.element.children[at] ?? null);
      this.places.set(key, places[at]);
    }
  }

  /** A card at a time, between taps, so that dealing one has less to do.
   * @param {Art} art @param {number} card */
  buildAhead(art, card) {
    if (art !== this.art || !this.element.isConnected || card === art.cards.length) return;
    const [key, holder] = [keyOf({ card }, 0), document.createElement("div")];
    render(holder, this.place(art, { card }, key, { x: 0, y: 0, size: leastCard(art) }, 0));
    this.ahead.set(key, holder);
    setTimeout(() => this.buildAhead(art, card + 1), 10);
  }

  /** @param {Art} art @param {Item} item @param {string} key @param {Place} place @param {number} tag */
  place(art, item, key, { x, y, size }, tag) {
    const classes = ["place", item.tap && "live", item.mine && "mine", item.dim && "dim"];
    const marks = [
      item.card !== undefined && "face-up",
      item.chosen && "chosen",
      item.hint && "hint",
      item.onTop && "on-top",
    ];
    const style = { left: `${x}px`, top: `${y}px`, "--size": `${size}px`, "--tag": `${tag}px` };
    return h(
      "div",
      { key, class: [...classes, ...marks], style },
      item.card === undefined
        ? piece(art, item)
        : this.card(sideOf(art, item.turned), item.card, item, size),
      item.tag &&
        h(
          "span",
          { class: "tag", "aria-hidden": !item.tree && "true", style: { "--x": `${x}px` } },
          item.tag.split(/(?= · \d+$)/).map((part) => h("span", {}, part)),
        ),
      item.marked && h("span", { class: "marker", "aria-hidden": "true" }, "✕"),
    );
  }

  /** @param {Art} art @param {number} card @param {Item} item @param {number} size */
  card(art, card, item, size) {
    const { lit, wrong, tag, mine } = item;
    const look = { live: true, lit, wrong };
    const cells = size < leastCard(art) && cellsFor(art, size);
    const isBack = art !== this.art;
    const key = JSON.stringify([card, look, cells, isBack]);
    if (this.drawn.size > 500) this.drawn.clear();
    if (!this.drawn.has(key))
      this.drawn.set(key, cells ? drawTile(art, card, cells, look) : drawCard(art, card, look));
    const tree = /** @type {Tree} */ (this.drawn.get(key));
    return named(tree, tag ?? (mine ? t("Your card") : t("Card")), ...marksOn(item));
  }

  /** @param {MouseEvent} event @param {boolean} pointing */
  tap(event, pointing) {
    if (this.dealing && this.art) this.show(this.art, this.sections);
    const target = /** @type {HTMLElement} */ (event.target);
    const item =
      this.items[[...this.element.children].findIndex((place) => place.contains(target))];
    const card = target.closest(".card");
    let symbol =
      item?.token ?? Number(target.closest("[data-symbol]")?.getAttribute("data-symbol") ?? -1);
    if (!item?.tap || !this.art) return;
    if (pointing && item.card !== undefined && card && !card.matches(".tile")) {
      const [x, y] = pointOn(this.art, card, event);
      symbol = nearest(this.art, sideOf(this.art, item.turned).cards[item.card], x, y);
    }
    if (symbol >= 0 || !item.bySymbol) item.tap(symbol, event.timeStamp);
  }

  /** Arrow keys go round the symbols and cards, so that Tab need not. @param {KeyboardEvent} event */
  key(event) {
    const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
    const buttons = [...this.element.querySelectorAll("button")];
    const at = buttons.indexOf(/** @type {HTMLButtonElement} */ (event.target));
    if (step) buttons.at((at + step) % buttons.length)?.focus();
  }
}

/** What a screen reader says of the marks that others see. @param {Item} item */
const marksOn = ({ hint, chosen, struck, dim }) => [
  hint && t("glowing"),
  chosen && t("your choice"),
  struck && t("crossed out"),
  dim && t("not playable"),
];

/** Anything but a card that is face up. @param {Art} art @param {Item} item */
function piece(art, item) {
  const { tree, back, token, tap, struck } = item;
  if (tree) return tree;
  if (back)
    return named(h(tap ? "button" : "div", { class: "card back", role: !tap && "img" }), back);
  if (typeof token !== "number")
    return h("div", { key: "gap", class: token === null ? "token empty" : "hole" });
  const drawn = drawToken(art, token, { live: Boolean(tap), class: struck && "struck" });
  return tap ? named(drawn, art.symbols[token].name, ...marksOn(item)) : drawn;
}
