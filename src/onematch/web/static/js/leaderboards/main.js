// The leaderboards' page.
import { deckChoice } from "../cards/deck_choice.js";
import { api, latestOnly } from "../lib/api.js";
import { labelled, row, select } from "../lib/controls.js";
import { toast } from "../lib/messages.js";
import { byId, games, t } from "../lib/site.js";
import { h, mount } from "../lib/tree.js";
import { leaderboard } from "./scores.js";

/** @type {{game: string, deck: DeckChoice, scores: Score[] | null}} */
const start = { game: "daily", deck: { theme: "mixed", per_card: 8 }, scores: null };

const set = mount(byId("boards"), start, ({ game, deck, scores }) => {
  /** @type {[string, string][]} */
  const kinds = [
    ["daily", t("Daily deal")],
    ["sprint", games.sprint.title],
    ["clear", games.clear.title],
  ];
  return [
    row(
      labelled(
        t("Game"),
        select(kinds, game, (game) => look({ game }), { id: "game" }),
      ),
    ),
    row(deckChoice(deck, (deck) => look({ deck }))),
    h("div", { id: "leaders" }, scores && leaderboard(game, scores)),
  ];
});

const latest = latestOnly();

/** @param {Partial<typeof start>} change */
function look(change) {
  const { game, deck } = set({ ...change, scores: null });
  latest(api("board", { body: { ...deck, game } })).then((scores) => set({ scores }), toast);
}
look({});
