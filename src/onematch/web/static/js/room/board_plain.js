// The board of the speed games, drawn from the view alone. Games of other packages get it too.
import { t } from "../site.js";
import { claimable } from "./claiming.js";

// Where only the middle card and one's own matter, rivals' cards would only take room.
const OWN_CARD_ONLY = ["tower", "well"];

/** A card keeps its place when others go, and a new one fills a gap.
 * @param {(number | undefined)[]} slots changed in place @param {Item[]} items @returns {Item[]} */
function steady(slots, items) {
  const byCard = new Map(items.map((item) => [item.card, item]));
  slots.forEach((card, at) => byCard.has(card) || (slots[at] = undefined));
  for (const { card } of items.filter(({ card }) => !slots.includes(card))) {
    slots[slots.includes(undefined) ? slots.indexOf(undefined) : slots.length] = card;
  }
  return slots.map((card) => byCard.get(card) ?? {});
}

/** @param {Seat} seat @returns {Board} */
export function plain(seat) {
  const { view, name, act } = seat;
  const watching = view.seat === null;
  /** @param {Zone} zone @returns {Item[]} */
  const items = (zone) => {
    const mine = !watching && zone.owner === view.seat;
    const owner = zone.owner === null ? "" : mine ? t("You") : name(zone.owner);
    const label = zone.name === "centre" ? t("Middle") : owner;
    const tag = zone.count > zone.cards.length ? `${label} · ${zone.count}` : label;
    const cards = zone.cards.map((card) => ({
      ...claimable(seat, card),
      mine,
      tag: zone.name === "heap" && zone.count === 1 && mine ? undefined : tag || undefined,
    }));
    return cards.length || !["stack", "heap", "centre"].includes(zone.name) ? cards : [{}];
  };
  /** @param {(zone: Zone) => boolean} wanted */
  const gather = (wanted) =>
    view.zones
      .filter(wanted)
      .sort((a, b) => (a.owner ?? 0) - (b.owner ?? 0))
      .flatMap(items);
  const centre = gather((zone) => zone.name === "centre");
  const shared = steady(
    seat.slots,
    gather((zone) => zone.owner === null && zone.name !== "centre"),
  );
  const mine = gather((zone) => !watching && zone.owner === view.seat && view.game !== "gift");
  const rivals = gather(
    (zone) =>
      zone.owner !== null &&
      zone.owner !== view.seat &&
      (watching || !OWN_CARD_ONLY.includes(view.game)),
  );
  // With a card in the middle, the shared ones lie on both sides of it.
  const half = centre.length ? Math.ceil(shared.length / 2) : shared.length;
  const outer = centre.length && shared.length > 2 ? 0.85 : 1;
  const sections = [
    { items: rivals, weight: rivals.length > 2 || (watching && centre.length) ? 0.72 : 1 },
    { items: shared.slice(0, half), weight: outer },
    { items: centre, weight: 1 },
    { items: shared.slice(half), weight: outer },
    { items: mine, weight: 1 },
  ].filter((section) => section.items.length);
  if (watching) sections.reverse();
  /** @type {Board} */
  const board = { sections };
  const others = view.offers.filter(
    (offer) => offer.kind !== "claim" && !offer.pools.length && !offer.picks,
  );
  if (others.length || view.game === "warm-up") {
    board.buttons = others.map(({ kind, spots }) => ({
      label: kind === "stop" ? t("That will do") : kind,
      press: () => act({ kind, spot: spots[0] }),
    }));
  }
  if (view.phase === "pause") board.prompt = t("Next round…");
  else if (!watching && !view.offers.length && view.waits_until === null)
    board.prompt = t("You are done. Watch the others!");
  return board;
}
