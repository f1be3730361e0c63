// What the host picks: the deck, the games, their options and the scoring.
import { deckChoice, deckOf, tableFor } from "../cards/deck_choice.js";
import { lesson } from "../cards/how_to.js";
import { latestOnly } from "../lib/api.js";
import { labelled, row, select, tick } from "../lib/controls.js";
import { toast } from "../lib/messages.js";
import { games, scorings, t } from "../lib/site.js";
import { h } from "../lib/tree.js";

/** @param {number} least @param {number} most @returns {[number, string][]} */
const numbers = (least, most) =>
  Array.from({ length: most - least + 1 }, (_, i) => [least + i, `${least + i}`]);

const latest = latestOnly();

/** A deck can take seconds to lay out. @param {DeckChoice} deck @param {RoomActions} actions */
async function useDeck(deck, { send, set }) {
  set({ choosing: { deck, sent: "" } });
  const found = await latest(() => tableFor(deck)).catch(toast);
  const sent = found && send({ type: "deck", table: found.table }) && found.board;
  set({ choosing: sent ? { deck, sent } : null });
}

/** @param {Seated} state @param {RoomActions} actions */
export function programme({ room, art, choosing, ticked }, actions) {
  const now = room.programme;
  const set = (/** @type {Partial<Programme>} */ change) =>
    actions.adjust({ type: "configure", programme: { ...now, ...change } });
  const alone = room.members.filter((who) => who.role === "player").length === 1;
  const usual = [
    "warm-up",
    ...Object.keys(games).filter((id) => games[id].listed),
    "race",
    "sprint",
    "clear",
  ];
  const offered = [...new Set([...usual, ...now.games])]; // a room may be opened for another
  const suits = (/** @type {string} */ id) =>
    (games[id].players[1] > 1 || alone) && (!art?.among || games[id].any_rule);
  const shown = offered.filter((id) => suits(id) || now.games.includes(id));
  const choices = shown.map((id) =>
    tick(`game-${id}`, games[id].title, now.games.includes(id), (on) => {
      if (on) actions.set({ ticked: id });
      set({ games: offered.filter((other) => (other === id ? on : now.games.includes(other))) });
    }),
  );
  const options = now.games.flatMap((id) =>
    Object.entries(games[id].options).map(([key, option]) => {
      if (option.least === option.most) return null;
      const value = now.options[id]?.[key] ?? option.default;
      const text = room.classroom ? option.name : `${games[id].title} · ${option.name}`;
      /** @param {string | boolean} chosen */
      const change = (chosen) =>
        set({ options: { ...now.options, [id]: { ...now.options[id], [key]: Number(chosen) } } });
      return option.most === 1
        ? tick(`option-${key}`, text, value === 1, change)
        : labelled(
            text,
            select(numbers(option.least, option.most), value, change, { id: `option-${key}` }),
          );
    }),
  );
  /** @type {[string, string][]} */
  const orders = [
    ["", t("auto")],
    ["listed", t("As listed")],
    ["random", t("Random")],
    ["repeat", t("The same again")],
    ["choice", t("Loser's choice")],
  ];
  const reorder = (/** @type {any} */ order) => set({ order: order || null });
  const lengthen = (/** @type {string} */ n) => set({ length: Number(n) || null });
  const chosen = choosing?.deck ?? { ...room.table, deck: deckOf(room.table) };
  const deck = deckChoice(chosen, (choice) => useDeck(choice, actions));
  const top = [h("h2", {}, t("What to play")), row(deck)];
  if (room.classroom) return h("section", { class: "panel", id: "programme" }, top, row(options));
  return h(
    "section",
    { class: "panel", id: "programme" },
    top,
    h("fieldset", {}, h("legend", {}, t("Games")), h("div", { class: "game-list" }, choices)),
    art && now.games.includes(ticked) && lesson(ticked, art),
    h("div", { key: "options" }, options),
    row(
      labelled(
        t("Scoring"),
        select(scorings(), now.scoring, (scoring) => set({ scoring }), { id: "scoring" }),
      ),
      labelled(t("Order"), select(orders, now.order ?? "", reorder, { id: "order" })),
      labelled(
        t("Games in the match"),
        select([["", t("auto")], ...numbers(1, 20)], now.length ?? "", lengthen, { id: "length" }),
      ),
    ),
    tick("practice", t("Practise each game first"), now.practice, (practice) => set({ practice })),
  );
}
