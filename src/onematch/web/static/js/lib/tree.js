// Pages are trees of plain values, and `render` makes the document match one.
// Strings always become text nodes, never markup.

const SVG = "http://www.w3.org/2000/svg";
const SPECIAL = new Set(["key", "ref", "style", "value", "checked", "own"]);

/** @type {WeakMap<Node, Tree>} */
const drawnFrom = new WeakMap();

/**
 * Attributes are as in HTML, where false, null or undefined leaves one out. Besides:
 * - `key` (or else `id`) keeps an element the same one when its siblings change;
 * - `on…` are listeners, `style` is an object, and `class` may be a list with gaps;
 * - `ref` is called with the element after each render that reaches it;
 * - `own` says that something else looks after the element's children.
 * @param {string} tag @param {Record<string, any>} attributes @param {Child[]} children @returns {Tree}
 */
export function h(tag, attributes = {}, ...children) {
  if (Array.isArray(attributes.class))
    attributes = { ...attributes, class: attributes.class.filter(Boolean).join(" ") };
  return { tag, attributes, children: flatten(children, []) };
}

/** @param {Child} child @param {Tree["children"]} list */
function flatten(child, list) {
  if (Array.isArray(child)) for (const inner of child) flatten(inner, list);
  else if (typeof child === "number") flatten(`${child}`, list);
  else if (typeof child === "string" && typeof list.at(-1) === "string")
    list[list.length - 1] += child; // one run of text is one node, however a browser translates it
  else if (child) list.push(child);
  return list;
}

/** @param {Tree} tree */
const keyOf = ({ tag, attributes }) => `${tag} ${attributes.key ?? attributes.id ?? ""}`;

/** @param {any} element @param {Record<string, any>} old @param {Record<string, any>} now */
function patchAttributes(element, old, now) {
  for (const name in { ...old, ...now }) {
    const value = now[name];
    if (value === old[name] || SPECIAL.has(name)) continue;
    if (name.startsWith("on")) element[name] = value || null;
    else if (value === false || value === null || value === undefined)
      element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : value);
  }
  for (const name in { ...old.style, ...now.style }) {
    const value = now.style?.[name];
    if (value === undefined) element.style.removeProperty(name);
    else if (value !== old.style?.[name]) element.style.setProperty(name, `${value}`);
  }
}

/** What is being typed stays until the tree says something new. A choice always follows the tree.
 * @param {any} element @param {Record<string, any>} old @param {Record<string, any>} now */
function patchControl(element, old, now) {
  if ("checked" in now) element.checked = Boolean(now.checked);
  const due = now.value !== old.value || element.localName === "select";
  if ("value" in now && due && (element.value !== `${now.value}` || !("value" in old)))
    element.value = `${now.value}`;
}

/** @param {Element} element @param {Tree} tree @param {(() => void)[]} refs */
function patch(element, tree, refs) {
  const old = drawnFrom.get(element);
  if (old === tree) return;
  drawnFrom.set(element, tree);
  patchAttributes(element, old?.attributes ?? {}, tree.attributes);
  if (!tree.attributes.own) patchChildren(element, tree.children, refs, old?.children);
  patchControl(element, old?.attributes ?? {}, tree.attributes);
  if (tree.attributes.ref) refs.push(() => tree.attributes.ref(element));
}

/** A text that is the same as in `old` is left alone, as the browser may have translated it.
 * @param {Element} parent @param {Tree["children"]} children @param {(() => void)[]} refs
 * @param {Tree["children"]} old */
function patchChildren(parent, children, refs, old = []) {
  /** @type {Map<string, any[]>} */
  const spare = new Map();
  const before = [...parent.childNodes];
  for (const node of before) {
    const tree = drawnFrom.get(node);
    const key = tree ? keyOf(tree) : node.nodeName.replace("FONT", "#text"); // Chrome's translation
    spare.set(key, [...(spare.get(key) ?? []), node]);
  }
  const oldTexts = old.filter((child) => typeof child === "string");
  const nodes = children.map((child) => {
    const document = parent.ownerDocument;
    if (typeof child === "string") {
      const [text, was] = [spare.get("#text")?.shift(), oldTexts.shift()];
      if (text && (was === child || text.data === child)) return text;
      if (text?.nodeName !== "#text") return document.createTextNode(child);
      text.data = child;
      return text;
    }
    if ("nodeType" in child) return child;
    const drawing = child.tag === "svg" || parent.namespaceURI === SVG;
    const element =
      spare.get(keyOf(child))?.shift() ??
      (drawing ? document.createElementNS(SVG, child.tag) : document.createElement(child.tag));
    patch(element, child, refs);
    return element;
  });
  const kept = new Set(nodes);
  for (const node of before) {
    if (kept.has(node) || node.parentNode !== parent) continue;
    /** @type {any} */ (node).close?.(); // only a closed dialog hands the focus back
    node.remove();
  }
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** Changes only what differs. A child may be a node of one's own, which is placed and not touched.
 * @param {Element} parent @param {Child[]} children */
export function render(parent, ...children) {
  /** @type {(() => void)[]} */
  const refs = [];
  patchChildren(parent, flatten(children, []), refs);
  for (const ref of refs) ref();
}

/**
 * A page: one state, and one function from it to a tree. Gives the function that changes it.
 * @template {object} State
 * @param {Element} root @param {State} state
 * @param {(state: State, set: Setter<State>) => Child} view
 * @returns {Setter<State>}
 */
export function mount(root, state, view) {
  let drawing = false;
  /** @type {Setter<State>} */
  const set = (change = {}) => {
    state = { ...state, ...(typeof change === "function" ? change(state) : change) };
    // Taking an element away fires its blur and change, whose listeners may land here.
    if (drawing) queueMicrotask(set);
    else {
      drawing = true;
      try {
        render(root, view(state, set));
      } finally {
        drawing = false;
      }
    }
    return state;
  };
  set();
  return set;
}
