// The line above a board and the buttons under it.
import { h } from "../lib/tree.js";

/** @param {Child} prompt */
export const promptLine = (prompt) =>
  h("p", { class: "prompt", "aria-live": "polite", "aria-atomic": "true" }, prompt);

/** Room is kept for buttons that come and go, so that the cards never jump under a finger.
 * @param {BoardButton[] | undefined} buttons undefined if this board never has any */
export const actions = (buttons) =>
  buttons &&
  h(
    "div",
    { class: "actions", key: "actions" },
    buttons.map(({ label, primary, on, press }) => {
      const onclick = (/** @type {Event} */ event) => void press?.(event.timeStamp);
      const pressed = on !== undefined && `${on}`;
      return h(
        "button",
        { class: primary && "primary", disabled: !press, "aria-pressed": pressed, onclick },
        label,
      );
    }),
  );
