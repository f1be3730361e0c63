// The cards and tokens on the table, in their zones.
import { drawCard } from "../cards.js";
import { afterFrame, h, stillness, style } from "../dom.js";
import { fit } from "./fit.js";
import { fly } from "./flights.js";
import { Place } from "./place.js";
import { Touch } from "./touch.js";

/** @param {BoardSection[]} sections */
const shapeOf = (sections) =>
  sections.map(({ items, weight, least }) => [items.length, weight, least]).join();

export class Felt {
  element = h("div", { class: "board" });
  /** @type {{element: HTMLElement, places: Place[]}[]} */ zones = [];
  /** @type {Place[]} */ places = [];
  /** @type {BoardSection[]} */ sections = [];
  /** @type {Map<number, HTMLElement>} */ drawn = new Map();
  /** @type {Map<number, number>} */ since = new Map(); // when each card came on the table
  /** @type {Map<HTMLElement, Position>} */ positions = new Map();
  /** @type {(() => Point | null) | undefined} */ goal;
  room = { width: 0, height: 0 };
  shape = "";

  /** @param {Art} art @param {(time: number) => void} onTap */
  constructor(art, onTap) {
    this.art = art;
    this.touch = new Touch(this, onTap);
    new ResizeObserver(([{ contentRect }]) => {
      this.room = contentRect;
      this.resize();
      this.measure();
    }).observe(this.element);
    // Cards are built ahead, a few at a time, so that showing one is only a matter of placing it.
    const build = (/** @type {number} */ card) =>
      card < art.cards.length && (this.built(card), setTimeout(build, 10, card + 1));
    setTimeout(build, 10, 0);
  }

  /** True, once, if one of the cards came after that time. @param {number[]} cards @param {number} time */
  forgives(cards, time) {
    const fresh = cards.filter((card) => (this.since.get(card) ?? 0) > time);
    for (const card of fresh) this.since.set(card, 0);
    return fresh.length > 0;
  }

  /** @param {number[]} cards @param {number[]} symbols @param {string} look */
  flash(cards, symbols, look) {
    for (const symbol of symbols) {
      for (const card of cards)
        this.drawn.get(card)?.querySelector(`[data-symbol="${symbol}"]`)?.classList.add(look);
      this.element.querySelector(`button[data-token="${symbol}"]`)?.classList.add("chosen");
    }
    if (!symbols.length) for (const card of cards) this.drawn.get(card)?.classList.add("chosen");
  }

  /** @param {number} card */
  built(card) {
    const element = this.drawn.get(card) ?? drawCard(this.art, card, { live: true });
    this.drawn.set(card, element);
    return element;
  }

  /** The race is on as soon as a new card shows, so new cards have a frame to themselves.
   * @param {BoardSection[]} sections @param {() => Point | null} [goal] where cards that leave fly to */
  show(sections, goal) {
    const items = sections.flatMap((section) => section.items);
    const fresh = items.filter(
      ({ card }) => card !== undefined && !this.positions.has(this.built(card)),
    );
    for (const { card } of fresh) this.since.set(Number(card), performance.now());
    [this.sections, this.goal] = [sections, goal ?? this.goal];
    if (!fresh.length || stillness.matches || shapeOf(sections) !== this.shape)
      return this.settle();
    this.keepingFocus(() => this.lay((item) => fresh.includes(item)));
    afterFrame(() => this.settle());
  }

  /** Brings every place up to date, and sets cards flying. */
  settle() {
    const [before, goal] = [this.positions, this.goal?.() ?? null];
    this.goal = undefined;
    this.keepingFocus(() => {
      this.reshape();
      this.lay(() => true);
    });
    this.measure();
    if (!stillness.matches) fly(this.element, before, this.positions, goal);
  }

  /** @param {(item: Item) => boolean} wanted */
  lay(wanted) {
    this.sections
      .flatMap((section) => section.items)
      .forEach((item, at) => {
        const card = item.card === undefined ? undefined : this.built(item.card);
        if (wanted(item)) this.places[at].show(this.art, item, card);
      });
    this.touch.keepUp();
  }

  /** Adds and removes zones and places. Most moves need neither. */
  reshape() {
    const { sections, zones } = this;
    if (shapeOf(sections) === this.shape) return;
    this.shape = shapeOf(sections);
    for (const { element } of zones.splice(sections.length)) element.remove();
    sections.forEach(({ items }, index) => {
      zones[index] ??= {
        element: this.element.appendChild(h("div", { class: "zone" })),
        places: [],
      };
      const { element, places } = zones[index];
      for (const place of places.splice(items.length)) place.element.remove();
      while (places.length < items.length) {
        const place = new Place();
        places.push(place);
        element.append(place.element);
      }
    });
    this.places = zones.flatMap(({ places }) => places);
    this.resize();
  }

  resize() {
    const { sideways, zones } = fit(this.sections, this.room.width, this.room.height);
    this.element.classList.toggle("across", sideways);
    zones.forEach(({ pitch, width, height }, index) =>
      style(this.zones[index].element, {
        "--pitch": `${pitch}px`,
        "--size": `${pitch - Math.max(3, Math.min(12, pitch / 16))}px`,
        width: `${width}px`,
        "min-height": `${height}px`,
      }),
    );
    for (const place of this.places) place.position = null;
  }

  measure() {
    this.positions = new Map();
    for (const place of this.places)
      if (place.item.card !== undefined)
        this.positions.set(this.built(place.item.card), place.where());
  }

  /** If a change takes away what had the focus, its zone keeps it. @param {() => void} change */
  keepingFocus(change) {
    const focused = /** @type {HTMLElement} */ (document.activeElement);
    const index = this.zones.findIndex(({ element }) => element.contains(focused));
    change();
    const zone = this.zones[index]?.element;
    if (index < 0 || focused === document.activeElement) return;
    const { token } = focused.dataset;
    const same = zone?.contains(focused)
      ? focused
      : token && this.element.querySelector(`button[data-token="${token}"]`);
    /** @type {HTMLElement | null} */ (
      same || zone?.querySelector("button") || this.element.querySelector("button")
    )?.focus();
  }
}
