// The links to a deck, and its file.
import { button, dialog } from "../lib/controls.js";
import { linkLimit, share } from "../lib/messages.js";
import { root, t } from "../lib/site.js";
import { h } from "../lib/tree.js";

/** @param {string} id @param {string} name @param {string} about @param {string} url */
const link = (id, name, about, url) =>
  h(
    "div",
    { class: "link" },
    h("label", { for: id }, name),
    h("small", {}, about),
    h("input", {
      id,
      readonly: true,
      value: url,
      onfocus: (/** @type {any} */ { target }) => target.select(),
    }),
    button(t("Share"), () => share(url), { "aria-label": `${t("Share")}: ${name}` }),
  );

/** @param {{play: (mode: string) => unknown}} open @param {Shown} deck @param {Session} session @param {Dialog} how */
export function sharing({ play }, { draft }, session, { close, foot }) {
  const { id, secret, base } = session.get();
  return dialog(
    "dialog",
    t("Share"),
    close,
    h(
      "div",
      { class: "playing-it" },
      h("img", { src: `${root}/d/${id}/qr.svg`, alt: t("QR code of the link to play") }),
      h(
        "div",
        { class: "row fill" },
        button(t("Play it now"), () => play("friends"), {
          id: "play",
          class: "primary",
          disabled: !draft.cards.length,
        }),
        button(t("Race a class"), () => play("class"), {
          id: "class",
          disabled: !draft.cards.length,
        }),
      ),
    ),
    linkLimit(),
    link(
      "play-link",
      t("Link to play"),
      t("For anyone. It cannot change the deck."),
      `${base}/d/${id}`,
    ),
    link(
      "practice-link",
      t("Link to practise"),
      t("For pupils at home. Their hard words come back more often."),
      `${base}/d/${id}/practice`,
    ),
    link(
      "edit-link",
      t("Link to edit"),
      t("For you. Whoever has it can change or delete the deck."),
      `${base}/make#${id}.${secret}`,
    ),
    h(
      "p",
      {},
      t(
        "This browser may forget your decks: Safari does after a week away. So keep the link to edit. The server deletes a deck after 180 days with no edit, download or game, or 2 days if it never had cards. To keep it longer, save the file.",
      ),
    ),
    foot(
      button(t("Save the file"), () => session.export({ file: "onematch" }), {
        "data-file": "onematch",
      }),
      button(t("Done"), close, { id: "done" }),
    ),
  );
}
