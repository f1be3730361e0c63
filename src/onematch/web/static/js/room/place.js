// One place on the table. It outlives what lies on it, so that a move changes little of the page.
import { drawToken } from "../cards.js";
import { h, mark, say } from "../dom.js";
import { t } from "../site.js";

/** Anything but a card that is face up. @param {Art} art @param {Item} item */
function piece(art, { back, token, tap }) {
  if (back)
    return h(tap ? "button" : "div", {
      class: "card back",
      role: tap ? null : "img",
      "aria-label": back,
    });
  if (typeof token === "number") return drawToken(art, token, tap ? "button" : "span");
  return h("div", { class: token === null ? "token empty" : "hole" });
}

/** @param {HTMLElement} card @param {Item} item */
function dress(card, { tag, lit }) {
  mark(card, "aria-label", tag ?? t("Card"));
  for (const symbol of card.querySelectorAll("button"))
    mark(symbol, "class", lit?.includes(Number(symbol.dataset.symbol)) ? "symbol lit" : "symbol");
}

export class Place {
  element = h("div", { class: "place" });
  /** @type {Item} */ item = {};
  /** @type {Position | null} */ position = null; // null until it is measured
  /** @type {HTMLElement | null} */ body = null;
  look = "";
  tag = h("span", { class: "tag", "aria-hidden": "true" });
  marker = h("span", { class: "marker" }, "✕");

  /** @param {Art} art @param {Item} item @param {HTMLElement} [card] the item's card, if it is one */
  show(art, item, card) {
    const { element, tag, marker } = this;
    const given = card ?? item.node;
    const look = given ? "" : `${item.back} ${item.token} ${!item.tap}`;
    const body = given ?? (look === this.look && this.body ? this.body : piece(art, item));
    // Another place may have taken this one's card already.
    if (body !== this.body && this.body?.parentNode === element) this.body.remove();
    if (body.parentNode !== element) element.prepend(body);
    [this.item, this.body, this.look] = [item, body, look];

    if (card) dress(card, item);
    body.classList.toggle("chosen", Boolean(item.chosen));
    element.classList.toggle("mine", Boolean(item.mine));
    element.classList.toggle("dim", Boolean(item.dim));
    element.classList.toggle("live", Boolean(item.tap));
    say(tag, item.tag ?? "");
    if (!item.tag) tag.remove();
    else if (!tag.parentNode) body.after(tag);
    if (!item.marked) marker.remove();
    else if (!marker.parentNode) element.append(marker);
  }

  /** Asking the page forces a layout, so the answer is kept. */
  where() {
    if (this.position) return this.position;
    const { offsetLeft, offsetTop, offsetWidth } = this.element;
    const [x, y] = [offsetLeft + offsetWidth / 2, offsetTop + offsetWidth / 2];
    return (this.position = { x, y, size: this.body?.offsetWidth ?? offsetWidth });
  }
}
