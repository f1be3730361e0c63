// Asking who is who, once a group photo has become a symbol a face.
import { drawToken } from "../cards/drawing.js";
import { dialog, submitted } from "../lib/controls.js";
import { byId, t } from "../lib/site.js";
import { h } from "../lib/tree.js";

/** Asks about every face that `change` brings. @param {Session} session @param {() => Promise<unknown>} change */
export async function withNaming(session, change) {
  const symbols = () => session.get().draft?.symbols ?? [];
  const [before] = await Promise.all([session.queue.then(symbols), change()]);
  const known = new Set(before.map(({ source }) => source));
  const ids = symbols().flatMap(({ id, source }) => (known.has(source) ? [] : [id]));
  if (ids.length) session.offer({ kind: "naming", ids });
}

/** Enter would otherwise close the form with the other faces unnamed. @param {any} event */
function onkeydown(event) {
  const next = event.currentTarget.nextElementSibling.querySelector("input");
  if (event.key !== "Enter" || event.isComposing || !next) return;
  event.preventDefault();
  next.focus();
}

/** @param {{ids: number[]}} open @param {Shown} deck @param {Session} session @param {Dialog} how */
export function naming({ ids }, { draft, art }, session, { change, close, foot }) {
  const onsubmit = submitted((names) => {
    close();
    for (const item of ids.filter((id) => names[id]?.trim()))
      session.edit({ edit: "rename", item, name: names[item] });
  });
  const oninput = () => change({ changed: true });
  const rows = draft.symbols.map(
    ({ id, name }, at) =>
      ids.includes(id) &&
      h(
        "div",
        { class: "naming", key: id, onkeydown },
        drawToken(art, at),
        h("input", { name: id, maxlength: 80, placeholder: name, "aria-label": name }),
      ),
  );
  if (!rows.some(Boolean)) return null;
  const done = foot(h("button", { id: "done", class: "primary" }, t("Done")));
  return dialog(
    "dialog",
    t("Who is who?"),
    () => byId("naming").requestSubmit(), // Escape, or a phone's Back, keeps a whole class's names
    h("form", { id: "naming", onsubmit, oninput }, h("h2", {}, t("Who is who?")), rows, done),
  );
}
