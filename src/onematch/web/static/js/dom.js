// Building elements. Strings always become text nodes, never markup.

/**
 * `on…` attributes are listeners, `style` is an object, and false or null leaves one out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, any>} attributes
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") style(element, value);
    else if (value !== false && value !== null && value !== undefined) {
      element.setAttribute(name, value === true ? "" : value);
    }
  }
  fill(element, children);
  return element;
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {Node[]} children */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/** @param {HTMLElement} element @param {Record<string, string | number>} properties */
export function style(element, properties) {
  for (const [name, value] of Object.entries(properties))
    element.style.setProperty(name, `${value}`);
}

/** @param {Child} child @returns {(Node | string)[]} */
function flatten(child) {
  if (Array.isArray(child)) return child.flatMap(flatten);
  if (child === null || child === undefined || child === false) return [];
  return [typeof child === "number" ? `${child}` : child];
}

/** @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  element.replaceChildren(...flatten(children));
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/** Gives a list one child for each look, drawing only those whose look has changed.
 * @param {Element} list @param {unknown[]} looks @param {(index: number) => Element} draw */
export function renew(list, looks, draw) {
  const children = [...list.children];
  for (const extra of children.slice(looks.length)) extra.remove();
  looks.forEach((look, index) => {
    const [old, key] = [children[index], JSON.stringify(look)];
    if (old && drawnFrom.get(old) === key) return;
    const child = draw(index);
    drawnFrom.set(child, key);
    if (old) old.replaceWith(child);
    else list.append(child);
  });
}

/** Sets the text unless it is that already, and says whether it did.
 * @param {Element} element @param {string} text */
export function say(element, text) {
  if (element.textContent === text) return false;
  element.textContent = text;
  return true;
}

/** Sets an attribute unless it is that already.
 * @param {Element} element @param {string} name @param {string} value */
export function mark(element, name, value) {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

/** Runs once the next frame is drawn. A hidden page draws none. @param {() => void} task */
export function afterFrame(task) {
  if (document.hidden) task();
  else requestAnimationFrame(() => setTimeout(task));
}

/** The page's own elements are known to exist. @param {string} id @returns {any} */
export const byId = (id) => document.getElementById(id);

/** @param {string} selector @returns {HTMLElement[]} */
export const all = (selector) =>
  /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

/**
 * @param {[string | number, string][]} options
 * @param {string | number} chosen
 * @param {(value: string) => void} change
 * @param {Record<string, any>} attributes
 */
export function select(options, chosen, change, attributes = {}) {
  const items = options.map(([value, text]) =>
    h("option", { value, selected: `${value}` === `${chosen}` }, text),
  );
  const element = h("select", attributes, items);
  element.addEventListener("change", () => change(element.value));
  return element;
}

/** @param {Child[]} heads @param {Child[][]} rows */
export function table(heads, rows) {
  const head = h(
    "tr",
    {},
    heads.map((text) => h("th", { scope: "col" }, text)),
  );
  const body = rows.map(([first, ...rest]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, first),
      rest.map((cell) => h("td", {}, cell)),
    ),
  );
  return h("table", {}, h("thead", {}, head), h("tbody", {}, body));
}

let toastTimer = 0;

/** @param {unknown} problem */
export function toast(problem) {
  byId("toast").textContent = problem instanceof Error ? problem.message : problem;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (byId("toast").textContent = ""), 6000);
}

export const stillness = matchMedia("(prefers-reduced-motion: reduce)");
