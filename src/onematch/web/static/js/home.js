import { decodeCards, fetchArt, match } from "./art.js";
import { drawCard } from "./cards.js";
import { all, byId, fill, toast } from "./dom.js";
import { recall, remember } from "./memory.js";
import { openRoom } from "./opening.js";
import { personalBest } from "./scores.js";
import { t } from "./site.js";

const name = byId("name");
name.value ||= recall("name", "");

for (const button of all("[data-mode]")) {
  button.addEventListener("click", async () => {
    remember("name", name.value.trim());
    button.toggleAttribute("disabled", true);
    await openRoom(button.dataset.mode ?? "", byId("home").dataset.deck).catch(toast);
    button.toggleAttribute("disabled", false);
  });
}

for (const line of all("[data-best]")) {
  const best = personalBest("mixed-8", line.dataset.best ?? "");
  if (best && byId("teaser")) line.textContent = t("Your best: {score}", { score: best });
}

/** Two cards to try, right on the page. @param {Art} art */
async function tease(art) {
  const first = Math.floor(Math.random() * (art.cards.length - 1));
  const pair = [first, first + 1];
  const shared = match(art, first, first + 1);
  await decodeCards(art, pair);
  fill(
    byId("teaser"),
    pair.map((card) => drawCard(art, card)),
  );
  for (const symbol of all(`#teaser [data-symbol="${shared}"]`)) {
    symbol.addEventListener("click", () => {
      fill(
        byId("teaser"),
        pair.map((card) => drawCard(art, card, { lit: [shared] })),
      );
      setTimeout(() => tease(art), 900);
    });
  }
}

if (byId("teaser")) fetchArt("themes/mixed/8").then(tease, () => {});
