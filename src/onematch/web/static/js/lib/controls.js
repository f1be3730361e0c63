// Small trees that many pages use.
import { h } from "./tree.js";

/**
 * @param {[string | number, string][]} options @param {string | number} value
 * @param {(value: string) => void} change @param {Record<string, any>} attributes
 */
export const select = (options, value, change, attributes = {}) =>
  h(
    "select",
    { ...attributes, value, onchange: (/** @type {any} */ event) => change(event.target.value) },
    options.map(([value, text]) => h("option", { value }, text)),
  );

/** @param {string} id @param {string} text @param {boolean} checked @param {(on: boolean) => void} change */
export function tick(id, text, checked, change) {
  const onchange = (/** @type {any} */ event) => change(event.target.checked);
  return h(
    "label",
    { class: "tick" },
    h("input", { id, type: "checkbox", checked, onchange }),
    text,
  );
}

/** The boxes that hold typing which their `onchange` has not had. @type {WeakSet<Element>} */
const typedIn = new WeakSet();

/** A box whose `onchange` may put another text in it. Firefox tells of no change when what was
 * typed before is typed again, so leaving the box counts as one.
 * @param {string} value @param {(event: any) => void} onchange @param {Record<string, any>} attributes */
export function correctedBox(value, onchange, attributes) {
  const oninput = (/** @type {any} */ { target }) => void typedIn.add(target);
  const settle = (/** @type {any} */ event) => {
    const untold = typedIn.delete(event.target) && event.target.value !== value;
    if (untold || event.type === "change") onchange(event);
  };
  return h("input", { value, oninput, onchange: settle, onblur: settle, ...attributes });
}

/** @param {Child} label @param {() => unknown} onclick @param {Record<string, any>} attributes */
export const button = (label, onclick, attributes = {}) =>
  h("button", { type: "button", onclick: () => void onclick(), ...attributes }, label);

/** @param {Child} text @param {Child} control @param {Record<string, any>} attributes */
export const labelled = (text, control, attributes = {}) => h("label", attributes, text, control);

/** @param {Child[]} children */
export const row = (...children) => h("div", { class: "row fill" }, children);

/** A form's `onsubmit`, which gets its fields.
 * @param {(fields: any, form: HTMLFormElement, button: string) => unknown} use */
export const submitted = (use) => (/** @type {any} */ event) => {
  event.preventDefault();
  use(Object.fromEntries(new FormData(event.target)), event.target, event.submitter?.value ?? "");
};

/** @param {Child[]} heads @param {Child[][]} rows @param {Record<string, any>} attributes */
export function table(heads, rows, attributes = {}) {
  const head = heads.map((text) => h("th", { scope: "col" }, text));
  const body = rows.map(([first, ...rest]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, first),
      rest.map((cell) => h("td", {}, cell)),
    ),
  );
  return h("table", attributes, h("thead", {}, h("tr", {}, head)), h("tbody", {}, body));
}

/** For screen readers alone, which say it when it changes, so it must be there before. @param {Child} words */
export const announced = (words) =>
  h("span", { class: "unseen", role: "status", "aria-atomic": "true" }, words);

/** Open for as long as it is in the tree.
 * @param {string} id @param {string} label @param {() => unknown} close @param {Child[]} children */
export function dialog(id, label, close, ...children) {
  const ref = (/** @type {HTMLDialogElement} */ element) => element.open || element.showModal();
  const oncancel = (/** @type {Event} */ event) => {
    if (event.target !== event.currentTarget) return; // a file picker inside it was dismissed
    event.preventDefault();
    close();
  };
  // A screen reader hears nothing from outside a dialog, so `toast` speaks here too.
  const echo = h("span", { class: "unseen echo", role: "alert", key: "echo", own: true });
  // Where a dialog centres its children, WebKit moves a fixed one further down at every layout.
  return h("dialog", { id, "aria-label": label, ref, oncancel }, h("div", {}, echo, children));
}
