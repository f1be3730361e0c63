// Fingers and keys on the table: which card and symbol they mean, and enlarging small cards.
import { nearest } from "../art.js";
import { drawCard, pointOn } from "../cards.js";
import { h } from "../dom.js";

const SMALL = 135; // pixels; a card below this is enlarged by a touch

export class Touch {
  /** @type {{element: HTMLElement, card: number} | null} */ zoom = null;

  /** @param {import("./felt.js").Felt} felt @param {(time: number) => void} onTap */
  constructor(felt, onTap) {
    this.felt = felt;
    this.onTap = onTap;
    const board = felt.element;
    // A finger counts as it lands, and each finger by itself. Keys and screen readers only click.
    let pointed = -Infinity;
    board.addEventListener("pointerdown", (event) => {
      pointed = event.timeStamp;
      if (event.button === 0) this.tap(event, true);
    });
    board.addEventListener("pointerup", (event) => (pointed = event.timeStamp));
    board.addEventListener(
      "click",
      (event) => (event.detail && event.timeStamp - pointed < 700) || this.tap(event, false),
    );
    // A tap takes no focus: handing it on to each new card would cost part of a frame.
    for (const type of ["contextmenu", "mousedown"])
      board.addEventListener(type, (event) => event.preventDefault());
    board.addEventListener("keydown", (event) => this.key(event));
  }

  /** @param {HTMLElement} target @returns {[Item | undefined, Element | null | undefined]} */
  under(target) {
    const { places } = this.felt;
    const card = target.closest(".zoom .card, .dial .card");
    if (!card) {
      const place = places.find(({ element }) => element.contains(target));
      return [place?.item, place?.body];
    }
    const number = Number(card.getAttribute("data-card"));
    return [places.find(({ item }) => item.card === number)?.item ?? { card: number }, card];
  }

  /** @param {MouseEvent} event @param {boolean} pointing */
  tap(event, pointing) {
    const { art } = this.felt;
    const target = /** @type {HTMLElement} */ (event.target);
    const [item, card] = this.under(target);
    this.onTap(event.timeStamp);
    let symbol =
      item?.token ?? Number(target.closest("[data-symbol]")?.getAttribute("data-symbol") ?? -1);
    if (pointing && card && item?.card !== undefined) {
      if (this.tooSmall(item, card)) return this.enlarge(item.card, item.lit);
      const spots = art.cards[item.card];
      const [x, y] = pointOn(art, card, event);
      [symbol] = spots[nearest(art, spots, x, y)];
    }
    this.closeZoom();
    item?.tap?.(symbol);
  }

  /** @param {Item} item @param {Element} card */
  tooSmall(item, card) {
    // Once a symbol is chosen, further taps only pick cards, and need no precision.
    const picking =
      item.bySymbol && this.felt.places.some(({ item: other }) => other.chosen && other.tap);
    if (this.zoom || item.chosen || picking) return false;
    return card.clientWidth < SMALL && this.felt.room.width > 1.5 * SMALL;
  }

  /** Arrow keys go round the symbols and cards, so that Tab need not. @param {KeyboardEvent} event */
  key(event) {
    const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
    const buttons = [...this.felt.element.querySelectorAll("button")];
    const at = buttons.indexOf(/** @type {HTMLButtonElement} */ (event.target));
    if (step) buttons.at((at + step) % buttons.length)?.focus();
    if (event.key === "Escape") this.closeZoom();
  }

  /** @param {number} card @param {number[]} [lit] */
  enlarge(card, lit) {
    const { art, room, element: board } = this.felt;
    const style = { "--size": `${0.94 * Math.min(room.width, room.height)}px` };
    this.zoom = { card, element: h("div", { class: "zoom", style }, drawCard(art, card, { lit })) };
    board.append(this.zoom.element);
  }

  closeZoom() {
    this.zoom?.element.remove();
    this.zoom = null;
  }

  /** An enlarged card stays so for as long as it is on the table. */
  keepUp() {
    if (!this.felt.places.some(({ item }) => item.card === this.zoom?.card)) this.closeZoom();
  }
}
