// Printing: the real sheets, front and back, and the choices that change them.
import { latestOnly } from "../lib/api.js";
import { button, dialog, labelled, row, select, tick } from "../lib/controls.js";
import { recall, remember } from "../lib/memory.js";
import { numberBox } from "../lib/number_box.js";
import { games, language, languages, t } from "../lib/site.js";
import { h } from "../lib/tree.js";
import { SHORTCUTS } from "./keys.js";
import { learnPrinter } from "./printer.js";

/** @typedef {{shop: string, shifted: boolean, sheet: number, sheets: number, sides: string[], loading: boolean, unplayable: string[]}} Open */

const latest = latestOnly();

/** The preview waits for the jobs before it. @param {Session} session @param {Partial<Open>} changes */
export async function showSheet(session, changes = {}) {
  /** @param {Partial<Open>} more */
  const change = (more) =>
    session.set(({ dialog }) =>
      dialog?.kind === "printing" ? { dialog: { ...dialog, ...more } } : {},
    );
  change({ ...changes, loading: true });
  await latest(() => session.queue);
  const { dialog, draft } = session.get();
  if (dialog?.kind !== "printing") return;
  const body = {
    sheet: dialog.sheet,
    shop: dialog.shop || null,
    language: draft?.printing.language,
  };
  const [isOpen, tell] = [session.whileOpen(), session.tellWhileOpen()];
  /** @type {SheetView} */
  const { sheets, sides, unplayable, notes } = await latest((isLatest) =>
    session.ask("/sheet", body, { retry: session.whileOpen(isLatest) }),
  ).catch((error) => (tell(error), { ...dialog, sheets: 0, sides: [], notes: [] }));
  if (notes.length && isOpen()) session.tell(notes);
  dialog.sides.forEach(URL.revokeObjectURL);
  const urls = sides.map((png) =>
    URL.createObjectURL(
      new Blob([Uint8Array.from(atob(png), (c) => c.charCodeAt(0))], { type: "image/png" }),
    ),
  );
  change({
    sheets,
    sides: urls,
    unplayable,
    sheet: Math.max(0, Math.min(dialog.sheet, sheets - 1)),
    loading: false,
  });
}

/** A sheet is of the stored deck, so the page catches up with that first.
 * @param {Session} session @param {Partial<Open>} [changes] */
function catchUpAndShow(session, changes) {
  session.refresh();
  showSheet(session, changes);
}

/** @param {Session} session */
export function openPrinting(session) {
  const { id, draft } = session.get();
  const shop = recall(`shop.${id}`, "", "sessionStorage");
  const shifted = draft?.printing.back_shift.some(Boolean); // perhaps for an earlier deck
  session.set({
    notes: [],
    dialog: { kind: "printing", shop, shifted, sheet: 0, sheets: 0, sides: [], unplayable: [] },
  });
  catchUpAndShow(session);
}

/** @param {Printing} now @param {(choices: Partial<Printing>) => void} set */
const photocopier = (now, set) =>
  tick(
    "black-and-white",
    t("Black and white, for a photocopier"),
    now.black_and_white,
    (black_and_white) => set({ black_and_white }),
  );

/** @param {DraftView} draft @param {Open} open @param {(choices: Partial<Printing>) => void} set @param {Session} session @returns {Child} */
function atHome({ printing: now, two_sided: twoSided }, { shifted, unplayable }, set, session) {
  /** @type {[string, string][]} */
  const papers = [
    ["a4", "A4"],
    ["letter", "Letter"],
    ["card", t("One card a page")],
  ];
  /** @type {[string, string][]} */
  const flips = [
    ["", t("Fronts only")],
    ["long", t("Both: long edge")],
    ["short", t("Both: short edge")],
  ];
  const extras = {
    key: t("The symbols"),
    tokens: t("Tokens and markers"),
    scorepad: t("Score pad"),
    board: t("Horizon board"),
    rules: t("Rules"),
    box: t("Box"),
  };
  /** @param {string[]} all @param {string[]} chosen @param {string} id @param {boolean} on */
  const toggled = (all, chosen, id, on) =>
    all.filter((other) => (other === id ? on : chosen.includes(other)));
  const fits = (/** @type {string} */ id) => !unplayable.includes(id);
  const offered = Object.entries(extras).filter(
    ([id]) => id !== "board" || fits("horizon") || now.extras.includes(id),
  );
  const listed = Object.keys(games).filter((id) => games[id].listed && fits(id));
  const saved = now.games.filter((id) => id in games); // its package may have gone since
  const chosen = (saved.length ? saved : listed).filter(fits);
  const ruled = chosen.length ? chosen : ["tower"];
  /** @param {string} name @param {string} text @param {number} value @param {(value: number) => void} change */
  const length = (name, text, value, change, min = -10, max = 10) =>
    numberBox(text, value, (mm) => change(mm ?? 0), { name, min, max });
  const [x, y] = now.back_shift;
  const file = (/** @type {string} */ kind, /** @type {string} */ text) =>
    button(text, () => session.export({ file: kind }), { "data-file": kind });
  return [
    row(
      labelled(
        t("Paper"),
        select(papers, now.paper, (/** @type {any} */ paper) => set({ paper }), { name: "paper" }),
      ),
      labelled(
        t("Sides"),
        select(
          flips.slice(Number(twoSided)),
          now.backs || twoSided ? now.flip : "",
          (/** @type {any} */ flip) => set({ backs: Boolean(flip), flip: flip || now.flip }),
          { id: "sides" },
        ),
      ),
    ),
    photocopier(now, set),
    (now.backs || twoSided) &&
      h(
        "details",
        { id: "aligning", open: shifted },
        h("summary", {}, t("Test your printer on one sheet first")),
        row(file("alignment", t("Alignment test"))),
        row(
          length("shift-x", t("Shift the backs: X (mm)"), x, (x) => set({ back_shift: [x, y] })),
          length("shift-y", t("Shift the backs: Y (mm)"), y, (y) => set({ back_shift: [x, y] })),
        ),
      ),
    h(
      "details",
      { id: "extras" },
      h("summary", {}, t("Rules, key and other extras")),
      h(
        "div",
        { class: "pairs" },
        offered.map(([id, name]) =>
          tick(`extra-${id}`, name, now.extras.includes(id), (on) =>
            set({ extras: toggled(Object.keys(extras), now.extras, id, on) }),
          ),
        ),
      ),
      now.extras.includes("board") &&
        !fits("horizon") &&
        h(
          "p",
          { id: "unfit-board", class: "problem" },
          t("This deck cannot play Horizon, so its board is of no use."),
        ),
      labelled(
        t("Language"),
        select(Object.entries(languages), now.language, (language) => set({ language }), {
          id: "language",
        }),
      ),
      now.extras.includes("rules") &&
        h(
          "fieldset",
          { class: "pairs" },
          h("legend", {}, t("Games")),
          listed.map((id) =>
            tick(`rules-${id}`, games[id].title, ruled.includes(id), (on) =>
              set({ games: toggled(listed, ruled, id, on) }),
            ),
          ),
        ),
    ),
    h(
      "details",
      { id: "other-files" },
      h("summary", {}, t("Cutting, and other files")),
      row(
        length("bleed", t("Bleed (mm)"), now.bleed, (bleed) => set({ bleed }), 0, 20),
        tick("cut-lines", t("Cut lines"), now.cut_lines, (cut_lines) => set({ cut_lines })),
      ),
      row(file("cut", t("For a cutting machine")), file("png", "PNG"), file("svg", "SVG")),
    ),
  ];
}

/** @param {Open} open @param {Shown} deck @param {Session} session @param {Dialog} how */
export function printing(open, { draft, art }, session, { close, foot }) {
  const { shop, sheet, sheets, sides, loading } = open;
  /** @type {Record<string, [string, string, string]>} */
  const shops = {
    gamecrafter: [
      "The Game Crafter",
      "63.5 × 89",
      t(
        "At thegamecrafter.com, make a game with a Poker Deck. Unzip this, and upload card-back as the back and the rest as faces.",
      ),
    ],
    mpc: [
      "MakePlayingCards",
      "63.5 × 89",
      t(
        "At makeplayingcards.com, choose custom poker-size cards. Unzip this, and upload the numbered files as fronts and card-back as every back.",
      ),
    ],
    meinspiel: [
      "MeinSpiel",
      "59 × 91",
      t(
        "At meinspiel.de, choose blank cards of 59 × 91 mm. Unzip this, and upload the numbered files as fronts and card-back as the back.",
      ),
    ],
  };
  /** @type {[string, string][]} */
  const places = [
    ["", t("At home or a copy shop")],
    ...Object.entries(shops).map(([id, [name]]) => /** @type {[string, string]} */ ([id, name])),
  ];
  const set = (/** @type {Partial<Printing>} */ choices) => {
    learnPrinter(choices);
    session.edit({ edit: "printing", choices }); // it is answered with the whole deck
    showSheet(session);
  };
  const printAt = (/** @type {string} */ shop) => {
    remember(`shop.${session.get().id}`, shop, "sessionStorage");
    catchUpAndShow(session, { shop, sheet: 0 });
  };
  const sizes = [
    ...new Set([art.width, art.height].map((mm) => Math.round(mm).toLocaleString(language))),
  ];
  const blanks = { cards: draft.cards.length, size: shops[shop]?.[1] ?? sizes.join(" × "), sheets };
  const turn = (/** @type {number} */ by) => catchUpAndShow(session, { sheet: sheet + by });
  return dialog(
    "dialog",
    t("Print"),
    close,
    h(
      "div",
      { id: "sheets", class: loading && "loading", "aria-busy": `${loading}` },
      sides.map((src, at) =>
        h(
          "figure",
          {},
          h("img", { src, alt: "" }),
          h("figcaption", {}, at ? t("Back") : t("Front")),
        ),
      ),
    ),
    h(
      "div",
      { class: "paging" },
      button("‹", () => turn(-1), { "aria-label": t("Previous"), disabled: sheet < 1 }),
      h(
        "p",
        { id: "count", role: "status" },
        sheets > 0 &&
          h(
            "b",
            {},
            shop
              ? t("Card {n}", { n: sheet + 1 })
              : t("Sheet {n} of {sheets}", { n: sheet + 1, sheets }),
          ),
        h("small", {}, t("{cards} {cards:card|cards}, each {size} mm", blanks)),
      ),
      button("›", () => turn(1), {
        id: "next-sheet",
        "aria-label": t("Next"),
        disabled: sheet + 1 >= sheets,
      }),
    ),
    labelled(t("Where will you print?"), select(places, shop, printAt, { id: "shop" })),
    shop
      ? h(
          "p",
          { id: "ordering" },
          shops[shop][2],
          draft.two_sided && ` ${t("Each card has a back of its own, with the same number.")}`,
        )
      : atHome(draft, open, set, session),
    shop && draft.printing.black_and_white && photocopier(draft.printing, set),
    foot(
      shop
        ? button(t("Download the zip"), () => session.export({ file: "png", shop }), {
            "data-file": "shop",
            ...SHORTCUTS.print,
            class: "primary",
          })
        : button(t("Download PDF"), () => session.export({ file: "pdf" }), {
            "data-file": "pdf",
            ...SHORTCUTS.print,
            class: "primary",
          }),
      button(t("Done"), close, { id: "done" }),
    ),
  );
}
