// Two lines on a grid, counting like a clock or in a field.
import { labelled, row, select } from "../lib/controls.js";
import { byId, t } from "../lib/site.js";
import { h } from "../lib/tree.js";

/** @type {Record<number, {add: number[][], mul: number[][]}>} */
const FIELDS = JSON.parse(byId("fields").textContent);
const WAYS = [
  "clock 4",
  "field 4",
  "clock 5",
  "clock 6",
  "clock 7",
  "clock 8",
  "field 8",
  "clock 9",
  "field 9",
];

/** @param {MathsState["clocks"]} state @param {(changes: object) => void} change */
export function clocks({ way, slopeA, slopeB, height }, change) {
  const size = Number(way.slice(6));
  const field = way.startsWith("field") ? FIELDS[size] : null;
  const [a, b, c] = [slopeA, slopeB, height].map((value) => Math.min(value, size - 1));
  /** @param {number} m @param {number} x @param {number} k */
  const line = (m, x, k) => (field ? field.add[field.mul[m][x]][k] : (m * x + k) % size);
  const cells = Array.from({ length: size * size }, (_, cell) => {
    const [x, y] = [cell % size, size - 1 - Math.floor(cell / size)];
    return (y === line(a, x, 0) ? "A" : "") + (y === line(b, x, c) ? "B" : "");
  });
  const n = cells.filter((on) => on === "AB").length;
  const outcome =
    a === b
      ? c === 0
        ? t("These are the same line. Move one of them.")
        : t("The same slope: these meet on the horizon.")
      : n === 1
        ? t("✓ They meet exactly once.")
        : t("✗ They meet {n} {n:time|times}, so this makes no deck.", { n });
  /** @type {[string, string][]} */
  const ways = WAYS.map((value) => [
    value,
    value.startsWith("field")
      ? t("Field of {n}", { n: value.slice(6) })
      : t("Clock of {n}", { n: value.slice(6) }),
  ]);
  /** @param {string} text @param {string} name @param {number} value */
  const slider = (text, name, value) => {
    const oninput = (/** @type {any} */ { target }) => change({ [name]: Number(target.value) });
    return labelled(text, h("input", { type: "range", min: 0, max: size - 1, value, oninput }));
  };
  return [
    row(
      labelled(
        t("Way of counting"),
        select(ways, way, (way) => change({ way }), { id: "way" }),
      ),
      slider(t("Slope of A"), "slopeA", a),
      slider(t("Slope of B"), "slopeB", b),
      slider(t("Height of B"), "height", c),
    ),
    h(
      "div",
      { class: "clock", "aria-hidden": "true", style: { "--across": size } },
      cells.map((on) => h("span", { class: on }, on)),
    ),
    h(
      "p",
      { id: "meetings", role: "status" },
      `A: y = ${a}x. B: y = ${b}x + ${c}. `,
      h("b", {}, outcome),
    ),
  ];
}
