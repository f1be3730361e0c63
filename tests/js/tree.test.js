import assert from "node:assert/strict";
import { test } from "node:test";
import { parseHTML } from "linkedom";
import { h, mount, render } from "../../src/onematch/web/static/js/lib/tree.js";

const page = () => parseHTML("<html><body></body></html>").document.body;
const list = (keys) =>
  h(
    "ul",
    {},
    [...keys].map((key) => h("li", { key }, key)),
  );

test("text stays text, and gaps leave nothing", () => {
  const body = page();
  render(body, h("p", { class: ["a", false, "b"], hidden: false }, "<b>", null, [0, false]));
  assert.equal(body.firstChild.outerHTML, '<p class="a b">&lt;b&gt;0</p>');
});

test("a keyed element stays the same one through any change of its siblings", () => {
  const body = page();
  let [seed, before] = [1, new Map()];
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  for (let round = 0; round < 200; round++) {
    const keys = [..."abcdefg"].filter(() => random() < 0.7).sort(() => random() - 0.5);
    render(body, list(keys));
    const now = new Map([...body.firstChild.childNodes].map((item) => [item.textContent, item]));
    assert.deepEqual([...now.keys()], keys);
    for (const [key, item] of now) assert.ok(item === (before.get(key) ?? item));
    before = now;
  }
});

test("attributes, styles and listeners that go are taken off", () => {
  const body = page();
  render(body, h("a", { title: "x", style: { left: "1px", top: "2px" }, onclick() {} }));
  render(body, h("a", { style: { top: "3px" } }));
  assert.equal(body.firstChild.outerHTML, '<a style="top:3px"></a>');
  assert.ok(!body.firstChild.onclick);
});

test("what is being typed stays until the tree says something new", () => {
  const body = page();
  render(body, h("input", { value: "a" }));
  body.firstChild.value = "typed";
  render(body, h("input", { value: "a" }));
  assert.equal(body.firstChild.value, "typed");
  render(body, h("input", { value: "b" }));
  assert.equal(body.firstChild.value, "b");
});

test("the children of an element that is its own are left alone", () => {
  const body = page();
  const ref = (element) => element.append("x");
  render(body, h("div", { own: true, ref }));
  render(body, h("div", { own: true, ref }));
  assert.equal(body.textContent, "xx");
});

test("a page is drawn again from each new state", () => {
  const body = page();
  const set = mount(body, { n: 1 }, ({ n }) => h("b", {}, n));
  set(({ n }) => ({ n: n + 1 }));
  assert.equal(body.textContent, "2");
});

test("a text that the browser has translated stays so until it changes", () => {
  const body = page();
  const draw = (count) => render(body, h("p", {}, "Cards", h("b"), count, " left"));
  draw(3);
  const [first, , last] = body.firstChild.childNodes;
  first.data = "Carte"; // in place, or else in an element of its own
  last.replaceWith(Object.assign(body.ownerDocument.createElement("font"), { textContent: "tre" }));
  draw(3);
  assert.equal(body.firstChild.innerHTML, "Carte<b></b><font>tre</font>");
  draw(2);
  assert.equal(body.firstChild.innerHTML, "Carte<b></b>2 left");
});
