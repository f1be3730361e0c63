// The buttons under the table. They are kept between views, so that no press is lost to a redraw.
import { h, say } from "../dom.js";

export class Buttons {
  element = h("div", { class: "actions" });
  /** @type {BoardButton[]} */ wanted = [];
  /** @type {HTMLButtonElement[]} */ shown = [];

  /** @param {(time: number) => void} onTap */
  constructor(onTap) {
    this.onTap = onTap;
  }

  /** @param {BoardButton[] | undefined} buttons undefined if this board never has any */
  show(buttons) {
    // Room is kept for buttons that come and go, so that the cards never jump under a finger.
    this.element.classList.toggle("kept", Boolean(buttons));
    const focused = this.element.contains(document.activeElement);
    this.wanted = buttons ?? [];
    for (const button of this.shown.splice(this.wanted.length)) button.remove();
    this.wanted.forEach(({ label, primary, press }, at) => {
      const button = (this.shown[at] ??= this.element.appendChild(this.button(at)));
      say(button, label);
      button.classList.toggle("primary", Boolean(primary));
      button.disabled = !press;
    });
    if (focused && !this.element.contains(document.activeElement)) this.shown[0]?.focus();
  }

  /** @param {number} at */
  button(at) {
    const onclick = (/** @type {Event} */ event) => {
      this.onTap(event.timeStamp);
      this.wanted[at]?.press?.();
    };
    return h("button", { onclick });
  }
}
