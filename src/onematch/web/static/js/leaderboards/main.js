// The leaderboards' page.
import { askAbout, deckChoice } from "../cards/deck_choice.js";
import { latestOnly } from "../lib/api.js";
import { labelled, row, select } from "../lib/controls.js";
import { toast } from "../lib/messages.js";
import { byId, fragment, games, sizes, t, themes } from "../lib/site.js";
import { h, mount } from "../lib/tree.js";
import { leaderboard } from "./scores.js";

/** @type {[string, string][]} */
const kinds = [
  ["daily", t("Daily deal")],
  ["sprint", games.sprint.title],
  ["clear", games.clear.title],
];

/** The choice is kept in the address, for a reload or a link. */
function chosen() {
  const asked = Object.fromEntries(new URLSearchParams(fragment()));
  const theme = asked.theme in themes ? asked.theme : "mixed";
  const per_card = sizes.find((n) => `${n}` === asked.per_card) ?? 8;
  return {
    game: kinds.find(([kind]) => kind === asked.game)?.[0] ?? "daily",
    deck: asked.deck ? { deck: asked.deck } : { theme, per_card },
  };
}

/** @type {{game: string, deck: DeckChoice, scores: Score[] | null}} */
const start = { ...chosen(), scores: null };

const set = mount(byId("boards"), start, ({ game, deck, scores }) => [
  row(
    labelled(
      t("Game"),
      select(kinds, game, (game) => look({ game }), { id: "game" }),
    ),
  ),
  row(deckChoice(deck, (deck) => look({ deck }))),
  h("div", { id: "leaders" }, scores && leaderboard(game, scores)),
]);

const latest = latestOnly();

/** @param {Partial<typeof start>} change */
function look(change) {
  const { game, deck } = set({ ...change, scores: null });
  const body = { game, ...deck };
  history.replaceState(null, "", `#${new URLSearchParams(/** @type {any} */ (body))}`);
  latest((retry) => askAbout("board", body, retry)).then((scores) => set({ scores }), toast);
}
look({});
addEventListener("hashchange", () => look(chosen()));
