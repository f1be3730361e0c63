// The home page: two cards to try, and the ways to start a game.
import { fetchArt } from "../cards/art.js";
import { freshPractice, practicePair } from "../cards/practice.js";
import { personalBest } from "../leaderboards/scores.js";
import { row } from "../lib/controls.js";
import { lastRoom, recall, remember, rememberLinked, watch } from "../lib/memory.js";
import { toast } from "../lib/messages.js";
import { all, byId, root, t } from "../lib/site.js";
import { h, mount, render } from "../lib/tree.js";
import { openRoom } from "./opening.js";

const { deck, title, board } = byId("home").dataset;
if (deck) rememberLinked(deck, title);

const name = byId("name");
if (name) name.value ||= recall("name", "");

for (const button of all("[data-mode]")) {
  button.toggleAttribute("disabled", false); // until now, a tap would have been lost
  button.addEventListener("click", async () => {
    if (name) remember("name", name.value.trim());
    button.toggleAttribute("disabled", true);
    await openRoom(button.dataset.mode ?? "", deck).catch(toast);
    button.toggleAttribute("disabled", false);
  });
}

function showWhatWasPlayed() {
  for (const line of all("[data-best]")) {
    const best = personalBest(board, line.dataset.best ?? "");
    if (best) line.textContent = t("Your best: {score}", { score: best });
  }
  const code = lastRoom();
  const link = { class: "button primary", href: `${root}/r/${code}` };
  const back = code && h("a", link, t("Back to room {code}", { code }));
  if (byId("way-back")) render(byId("way-back"), back && row(back));
}
showWhatWasPlayed();
watch("room", showWhatWasPlayed);

if (byId("teaser")) {
  fetchArt("themes/mixed/8").then(
    (art) =>
      mount(byId("teaser"), freshPractice(), (practice, set) => practicePair(art, practice, set)),
    () => {},
  );
}
