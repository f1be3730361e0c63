// The rules' pages: each game in a picture, and a turn of it to try.
import { guideAt, guided } from "../boards/guide.js";
import { fetchArt } from "../cards/art.js";
import { howTo, scene } from "../cards/how_to.js";
import { always, api } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { toast } from "../lib/messages.js";
import { all, byId, t } from "../lib/site.js";
import { h, mount, render } from "../lib/tree.js";

async function illustrate() {
  const art = await fetchArt("themes/mixed/8");
  for (const place of all("[data-scene]")) render(place, scene(place.dataset.scene ?? "", art));
  const game = byId("how-to")?.dataset.game;
  if (!game) return;
  render(byId("how-to"), howTo(game, art));
  /** @type {Step[]} */
  const steps = await api(`guides/${game}`, { retry: always });
  /** @type {{guide: Guide | null}} */
  const start = { guide: steps.length ? guideAt(steps, 0) : null };
  byId("try").hidden = !start.guide;
  mount(byId("try"), start, ({ guide }, set) =>
    guide
      ? guided(art, guide, (guide) => set({ guide }))
      : h(
          "div",
          { class: "countdown" },
          h("h2", {}, t("That is all there is to it.")),
          button(t("Again"), () => set(start), { class: "primary" }),
        ),
  );
}
illustrate().catch(toast);
