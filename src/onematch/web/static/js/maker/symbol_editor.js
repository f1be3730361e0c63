// Editing one symbol: its name, its picture, and how that is cut out.
import { drawToken } from "../cards/drawing.js";
import { button, dialog, labelled, row, select, submitted, tick } from "../lib/controls.js";
import { byId, t } from "../lib/site.js";
import { h } from "../lib/tree.js";
import { filePicker, pickEmoji } from "./adding.js";
import { corrector, cropper } from "./cut_editor.js";
import { positionOf } from "./draft.js";
import { withNaming } from "./naming.js";

/**
 * @typedef {Pick<DraftSymbol, "cut" | "focus" | "marks" | "source"> & {
 *   item: number, changed: boolean, renamed?: boolean, all?: boolean, tool: string, stroke: Mark | null,
 *   photo: HTMLImageElement | null, mask: {url: string, marks: number} | null}} Open
 */

const touchScreen = matchMedia("(pointer: coarse)");

const isRound = (/** @type {string} */ cut) => ["disc", "rounded"].includes(cut);
const isLifted = (/** @type {string} */ cut) => cut !== "whole" && !isRound(cut);

/** @param {string} src */
async function loaded(src) {
  const image = Object.assign(new Image(), { src });
  await image.decode();
  return image;
}

/** @param {Session} session @param {Open} open */
async function showMask(session, { item, cut, marks }) {
  const { src: url } = await loaded(await session.fetchUrl("/cut", { item, cut, marks }));
  const mask = { url, marks: marks.length };
  session.set(({ dialog }) =>
    dialog?.marks === marks && dialog.cut === cut ? { dialog: { ...dialog, mask } } : {},
  );
}

/** The frame goes to the faces, unless it has been moved meanwhile. @param {Session} session @param {Open} open */
async function showFocus(session, { item, source }) {
  const focus = await session.ask("/focus", { item }, { retry: session.whileOpen() });
  session.set(({ dialog }) =>
    dialog?.source === source && !dialog.focus ? { dialog: { ...dialog, focus } } : {},
  );
}

/** Changes the cut, and shows what it now keeps. @param {Session} session @param {Partial<Open>} changes */
async function recut(session, changes) {
  const { dialog } = session.set((state) => ({
    dialog: { ...state.dialog, ...changes, stroke: null },
  }));
  const { cut, focus } = dialog;
  const tell = session.tellWhileOpen();
  if (isLifted(cut)) await showMask(session, dialog).catch(tell);
  else if (isRound(cut) && !focus) await showFocus(session, dialog).catch(tell);
}

/** @param {Session} session @param {DraftSymbol} symbol as it is shown, saved or not */
export async function editSymbol(session, { id: item, made: cut, focus, marks, source }) {
  const open = { item, cut, focus, marks, changed: false, tool: "drop", photo: null, mask: null };
  session.set({ notes: [], swapping: null, dialog: { kind: "symbol", source, ...open } });
  if (!source) return;
  recut(session, {});
  const photo = await session
    .fetchUrl(`/source/${source}`)
    .then(loaded)
    .catch(() => null);
  session.set(({ dialog }) => (dialog?.source === source ? { dialog: { ...dialog, photo } } : {}));
}

/** The symbol as it is saved, if its picture is no longer the one that the editor began with.
 * @param {Session} session @param {Open} open */
const replaced = (session, { item, source }) =>
  session.get().draft?.symbols.find((symbol) => symbol.id === item && symbol.source !== source);

/** A cut belongs to one picture, so the editor starts again on another. @param {Session} session */
export function followPicture(session) {
  const symbol = replaced(session, session.get().dialog);
  if (symbol) editSymbol(session, symbol);
}

/** @param {Open} open @param {Shown} deck @param {Session} session @param {Dialog} how */
export function symbolEditor(open, { draft, art }, session, { change, close, told }) {
  const { item, cut, focus, marks, changed, photo } = open;
  const at = positionOf(draft, item);
  if (at < 0) return null;
  const { name, source, worded, made } = draft.symbols[at];
  // Those that were cut as this one was can follow it, so drawings stay as they are among photos.
  const alike = draft.symbols.flatMap((other) =>
    cut !== made && other.source && other.made === made && other.id !== item ? [other.id] : [],
  );
  /** @type {[string, string][]} */
  const cuts = [
    ["sticker", t("A sticker")],
    ["drawing", t("A drawing on paper")],
    ["disc", t("Crop to a disc")],
    ["rounded", t("Crop with round corners")],
    ["whole", t("The whole picture")],
    ["cutout", t("Remove a plain background")],
    ["trim", t("Trim the margins")],
  ];
  /** Leaves the editor, and keeps the name that was typed. A file picker can outlast the editor. */
  const leave = () => {
    const typed = byId("symbol-name")?.value.trim() || name;
    close();
    if (typed !== name) session.edit({ edit: "rename", item, name: typed });
    return typed;
  };
  const onsubmit = submitted(() => {
    leave();
    if (!changed) return;
    const how = { cut, focus: isRound(cut) ? focus : null, marks: isLifted(cut) ? marks : [] };
    session.edit({ edit: "crop", item, ...how, also: open.all ? alike : [] }, () => {
      if (replaced(session, open))
        throw new Error(t("The picture was replaced meanwhile. Open it to cut the new one."));
    });
  });
  const preview =
    photo && isRound(cut)
      ? cropper(open, change)
      : photo && isLifted(cut)
        ? corrector(open, change, (marks) => recut(session, { marks, changed: true }))
        : photo && cut !== made
          ? h("div", { class: "stage" }, h("img", { id: "uncut", src: photo.src, alt: "" }))
          : h("div", { class: "stage plain" }, drawToken(art, at));
  // With the focus on the name, a phone's keyboard would cover the picture.
  const focused = source && touchScreen.matches && { tabindex: -1, autofocus: true };
  const style = photo && { "--ratio": photo.width / photo.height };
  const replace = (/** @type {File[]} */ files) => (leave(), session.upload(files, { item }));
  const split = () => (leave(), withNaming(session, () => session.edit({ edit: "people", item })));
  return dialog(
    "dialog",
    t("Edit"),
    close,
    h(
      "form",
      { onsubmit },
      h("div", { key: "preview", style, ...focused }, preview),
      row(
        labelled(
          t("Name"),
          h("input", {
            id: "symbol-name",
            name: "name",
            value: name,
            maxlength: 80,
            required: true,
            oninput: () => change({ renamed: true }),
          }),
        ),
        source &&
          labelled(
            t("Cutting out"),
            select(
              cuts,
              cut,
              (/** @type {any} */ cut) => recut(session, { cut, mask: null, changed: true }),
              { id: "cut" },
            ),
          ),
      ),
      alike.length > 0 &&
        tick(
          "cut-all",
          t("Also the {n} {n:other|others} like it", { n: alike.length }),
          Boolean(open.all),
          (all) => change({ all }),
        ),
      h(
        "div",
        { class: "tools", key: "tools" },
        h("label", { class: "button" }, t("Replace"), filePicker("replacement", replace)),
        worded &&
          button(
            t("Its picture"),
            () => pickEmoji(session, leave().split(" / ")[0].split(/[ ']/).at(-1) ?? "", item),
            { id: "picture" },
          ),
        source && button(t("One for each face"), split, { id: "split" }),
        button(t("Remove"), () => (close(), session.edit({ edit: "remove", item })), {
          id: "remove-symbol", // as "remove", it would hide its form's own method
        }),
      ),
      told,
      row(button(t("Cancel"), close), h("button", { id: "done", class: "primary" }, t("Done"))),
    ),
  );
}
