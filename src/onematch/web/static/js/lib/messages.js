// Telling the person something, or asking them, over whatever page this is.
import { button, dialog, row } from "./controls.js";
import { all, byId, reach, t } from "./site.js";
import { h, render } from "./tree.js";

let timer = 0;

/** @param {string} text */
const write = (text) => all("#toast, dialog .echo").forEach((line) => (line.textContent = text));

/** An empty text takes the last one away. @param {unknown} problem */
export function toast(problem) {
  const line = byId("toast");
  write(problem instanceof Error ? problem.message : `${problem}`);
  // Shown afresh, so that it lies over any dialog that has opened since.
  if (timer) line.hidePopover?.();
  line.showPopover?.();
  clearTimeout(timer);
  timer = setTimeout(write, 6000, "");
}

/** Closes the question that is open, as if it had been declined. */
export const withdrawQuestion = () => byId("no")?.click();

/** Unlike `confirm`, this lets a room's connection go on while the person thinks.
 * @param {string} question @param {string} yes what the button that agrees says
 * @returns {Promise<boolean>} */
export const ask = (question, yes) =>
  new Promise((resolve) => {
    const answer = (/** @type {boolean} */ agreed) => {
      render(byId("asking"));
      resolve(agreed);
    };
    const buttons = row(
      button(t("Cancel"), () => answer(false), { id: "no", autofocus: true }),
      button(yes, () => answer(true), { id: "yes", class: "danger" }),
    );
    render(
      byId("asking"),
      dialog("ask", question, () => answer(false), h("h2", {}, question), buttons),
    );
  });

/** Goes beside links that are meant for other devices. */
export function linkLimit() {
  if (reach === "anywhere") return null;
  if (reach === "network")
    return h("small", { class: "reach" }, t("The link works on this network only."));
  const text = t(
    "The link works on this computer only. To let phones in, join their network, start onematch with --lan and reload this page.",
  );
  return h("small", { class: "reach problem" }, text);
}

/** The phone's own share sheet, or else the clipboard. @param {string} url */
export async function share(url) {
  if (navigator.share) return navigator.share({ url }).catch(() => {});
  const copied = await navigator.clipboard?.writeText(url).then(
    () => true,
    () => false,
  );
  toast(copied ? t("The link is copied.") : t("Press and hold the link to copy it."));
}
