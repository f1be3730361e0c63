// The whole photo, to crop with a frame or to correct a cut on by tapping and brushing.
import { button, labelled } from "../lib/controls.js";
import { t } from "../lib/site.js";
import { h } from "../lib/tree.js";
import { SHORTCUTS } from "./keys.js";

const BRUSH = 0.025; // its radius, as a share of the photo's longer side
const MOST_POINTS = 500;

/** @typedef {import("./symbol_editor.js").Open} Open */

/** As shares of the photo's width and height. @param {PointerEvent} event @returns {[number, number]} */
function pointOf({ currentTarget, clientX, clientY }) {
  const box = /** @type {Element} */ (currentTarget).getBoundingClientRect();
  const share = (/** @type {number} */ n) => Math.round(1000 * Math.max(0, Math.min(1, n))) / 1000;
  return [share((clientX - box.x) / box.width), share((clientY - box.y) / box.height)];
}

/** @param {Open} open @param {(changes: Partial<Open>) => void} change */
export function cropper({ photo, focus, cut }, change) {
  if (!photo) return null;
  const [x, y, zoom] = focus ?? [0.5, 0.5, 1];
  const [across, down] = [photo.width, photo.height].map(
    (side) => Math.min(photo.width, photo.height) / zoom / side,
  );
  const within = (/** @type {number} */ at, /** @type {number} */ side) =>
    `${100 * Math.max(side / 2, Math.min(1 - side / 2, at))}%`;
  const frame = h("div", {
    class: cut,
    style: { width: `${100 * across}%`, left: within(x, across), top: within(y, down) },
  });
  const drag = (/** @type {PointerEvent} */ event) =>
    void (event.buttons && change({ focus: [...pointOf(event), zoom], changed: true }));
  const oninput = (/** @type {any} */ { target }) =>
    change({ focus: [x, y, Number(target.value)], changed: true });
  return [
    h(
      "div",
      { class: "stage" },
      h(
        "div",
        { class: "cropper", onpointerdown: drag, onpointermove: drag },
        h("img", { src: photo.src, alt: "" }),
        frame,
      ),
    ),
    labelled(
      t("Zoom"),
      h("input", { id: "zoom", type: "range", min: 1, max: 5, step: 0.05, value: zoom, oninput }),
    ),
  ];
}

/** @param {Open} open @param {(changes: Partial<Open>) => void} change @param {(marks: Mark[]) => void} mark */
export function corrector({ photo, mask, marks, stroke, tool, cut }, change, mark) {
  if (!photo) return null;
  const taps = cut === "sticker" ? { keep: t("Keep this"), drop: t("Drop this") } : {};
  const tools = { ...taps, brush: t("Brush in"), erase: t("Rub out") };
  const held = tool in tools ? tool : tool === "drop" ? "erase" : "brush";
  const [keep, radius] = [["keep", "brush"].includes(held), held in taps ? 0 : BRUSH];
  const listeners = {
    onpointerdown: (/** @type {any} */ event) => {
      if (!event.isPrimary || event.button) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      change({ stroke: { keep, radius, points: [pointOf(event)] } });
    },
    onpointermove: (/** @type {PointerEvent} */ event) => {
      if (stroke?.radius && event.isPrimary && stroke.points.length < MOST_POINTS)
        change({ stroke: { ...stroke, points: [...stroke.points, pointOf(event)] } });
    },
    onlostpointercapture: () => void (stroke && mark([...marks, stroke])),
  };
  // What the mask does not show yet is drawn over it.
  const lines = [...marks.slice(mask?.marks ?? 0), ...(stroke ? [stroke] : [])].map(
    ({ points, keep }) =>
      h("polyline", {
        points: [points[0], ...points]
          .map(([x, y]) => [x * photo.width, y * photo.height])
          .join(" "),
        stroke: keep ? "#2fd27a" : "#ff4d63",
        "stroke-width": 2 * BRUSH * Math.max(photo.width, photo.height),
      }),
  );
  const style = mask ? { "-webkit-mask-image": `url(${mask.url})` } : { opacity: 0 };
  return [
    h(
      "div",
      { class: "stage" },
      h(
        "div",
        { id: "cutting", class: "cutting", "data-marks": mask?.marks, ...listeners },
        h("img", { src: photo.src, alt: "" }),
        h("div", { class: "kept" }, h("img", { src: photo.src, alt: "", style })),
        h("svg", { viewBox: `0 0 ${photo.width} ${photo.height}`, "aria-hidden": "true" }, lines),
      ),
    ),
    h(
      "div",
      { class: "tools" },
      Object.entries(tools).map(([id, label]) =>
        button(label, () => change({ tool: id }), { id, "aria-pressed": `${id === held}` }),
      ),
      button("↶", () => mark(marks.slice(0, -1)), {
        id: "unmark",
        "aria-label": t("Take back the last mark"),
        disabled: !marks.length,
        ...SHORTCUTS.undo,
      }),
    ),
  ];
}
