// The home page: two cards to try, and the ways to start a game.
import { fetchArt } from "../cards/art.js";
import { freshPractice, practicePair } from "../cards/practice.js";
import { personalBest } from "../leaderboards/scores.js";
import { recall, remember } from "../lib/memory.js";
import { toast } from "../lib/messages.js";
import { all, byId, t } from "../lib/site.js";
import { mount } from "../lib/tree.js";
import { openRoom } from "./opening.js";

const name = byId("name");
if (name) name.value ||= recall("name", "");

for (const button of all("[data-mode]")) {
  button.toggleAttribute("disabled", false); // until now, a tap would have been lost
  button.addEventListener("click", async () => {
    if (name) remember("name", name.value.trim());
    button.toggleAttribute("disabled", true);
    await openRoom(button.dataset.mode ?? "", byId("home").dataset.deck).catch(toast);
    button.toggleAttribute("disabled", false);
  });
}

if (byId("teaser")) {
  for (const line of all("[data-best]")) {
    const best = personalBest("mixed-8", line.dataset.best ?? "");
    if (best) line.textContent = t("Your best: {score}", { score: best });
  }
  fetchArt("themes/mixed/8").then(
    (art) =>
      mount(byId("teaser"), freshPractice(), (practice, set) => practicePair(art, practice, set)),
    () => {},
  );
}
