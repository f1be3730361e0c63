// A shortcut presses the button that names it, so it does just what a tap would.

const PRINT = "Control+P";

/** The attributes of such buttons. */
export const SHORTCUTS = {
  undo: { "aria-keyshortcuts": "Control+Z" },
  redo: { "aria-keyshortcuts": "Control+Y Control+Shift+Z" },
  print: { "aria-keyshortcuts": PRINT },
};

/** A tick, a slider or a file picker has no text of its own to undo or to paste into.
 * @param {Event} event */
export const isTyping = ({ target }) =>
  /** @type {Element} */ (target).matches(
    "textarea, input:not([type=checkbox], [type=range], [type=file])",
  );

/** A field that is being typed in makes its edit only once it is left. */
export function settleField() {
  const field = document.activeElement;
  if (field instanceof HTMLInputElement) (field.blur(), field.focus());
}

/** @param {KeyboardEvent} event */
export function pressByShortcut(event) {
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
  const keys = `Control+${event.shiftKey ? "Shift+" : ""}${event.key.toUpperCase()}`;
  const inReach = [...document.querySelectorAll("dialog")].at(-1) ?? document;
  const named = inReach.querySelector(`[aria-keyshortcuts~=${CSS.escape(keys)}]`);
  if (!(named instanceof HTMLElement) || (isTyping(event) && keys !== PRINT)) return;
  event.preventDefault();
  if (isTyping(event)) named.focus(); // which settles the field
  if (!event.repeat || keys !== PRINT) named.click();
}
