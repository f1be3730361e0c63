// The boards of the speed games, drawn from the view alone. Games of other packages get `plain`.
import { leastTile, perCard } from "../cards/deck.js";
import { t } from "../lib/site.js";
import { claimable, offer, zones } from "./claiming.js";

const MOST_RIVALS = 8; // cards; any one of them will do, and more would be too small

/** @param {Seat} seat @param {Zone} zone */
function tagOf({ view, name }, zone) {
  const owner = zone.owner === null ? "" : zone.owner === view.seat ? t("You") : name(zone.owner);
  const label = zone.name === "centre" ? t("Middle") : owner;
  if (view.facts.goal) return undefined; // in a class race, both cards are one's own
  return (zone.count > zone.cards.length ? `${label} · ${zone.count}` : label) || undefined;
}

/** @param {Seat} seat @param {{own?: boolean, others?: boolean}} shows whose cards @returns {Board} */
function table(seat, { own = true, others = true }) {
  const { view, art, slots, act } = seat;
  const watching = view.seat === null;
  const middle = zones(view, "centre").length > 0;
  /** @param {Zone} zone @returns {Item[]} */
  const items = (zone) => {
    const mine = !watching && zone.owner === view.seat;
    const tag = tagOf(seat, zone);
    const turned = middle ? zone.name === "centre" : !mine;
    const cards = zone.cards.map((card) => ({ ...claimable(seat, card), mine, tag, turned }));
    return cards.length || !["stack", "centre"].includes(zone.name) ? cards : [{ tag }];
  };
  /** @param {(zone: Zone) => boolean} wanted */
  const gather = (wanted) => view.zones.filter(wanted).flatMap(items);
  const centre = gather((zone) => zone.name === "centre");
  // Of a two-sided deck, the middle card shows its back. With none, the other players' cards do,
  // and with no players' cards either, every second one.
  const shared = slots.map((card, at) =>
    card === undefined ? {} : { ...claimable(seat, card), turned: !middle && at % 2 > 0 },
  );
  const mine = gather((zone) => own && !watching && zone.owner === view.seat);
  let theirs = gather(({ owner }) => owner !== null && owner !== view.seat && (watching || others));
  if (!watching && theirs.length > MOST_RIVALS)
    theirs = theirs.filter(({ card }) => card !== undefined).slice(0, MOST_RIVALS);
  // With a card in the middle, the shared ones lie on both sides of it.
  const half = centre.length ? Math.ceil(shared.length / 2) : shared.length;
  const outer = centre.length && shared.length > 2 ? 0.8 : 1;
  const least = watching ? 0 : leastTile(art);
  const sections = [
    { items: theirs, weight: theirs.length > 1 || (watching && centre.length) ? 0.75 : 1, least },
    { items: shared.slice(0, half), weight: outer, least },
    { items: centre, weight: 1, least },
    { items: shared.slice(half), weight: outer, least },
    { items: mine, weight: 1, least },
  ];
  /** @type {Board} */
  const board = { sections: watching ? sections.reverse() : sections };
  const bare = view.offers.filter(({ pools, picks }) => !pools.length && !picks);
  if (bare.length || view.game === "warm-up")
    board.buttons = bare.map(({ kind, spots }) => ({
      label: kind === "stop" ? t("That will do") : kind,
      press: (at) => act({ kind, spot: spots[0] }, at),
    }));
  if (view.phase === "pause") board.prompt = t("Next round…");
  else if (!watching && !view.offers.length && view.waits_until === null)
    board.prompt =
      view.turn === null
        ? t("You are done. Watch the others!")
        : t("{name} is playing.", { name: seat.name(view.turn) });
  return board;
}

/** @param {Seat} seat */
export const plain = (seat) => table(seat, {});

/** Where only the middle card and one's own matter. @param {Seat} seat */
export const pair = (seat) => table(seat, { others: false });

/** @param {Seat} seat */
export const rivals = (seat) => table(seat, { own: false });

/** A row is kept for the cards that are added while no triplet shows. @param {Seat} seat @returns {Board} */
export function triplet(seat) {
  const board = table(seat, {});
  const room = perCard(seat.art) + 1;
  return { ...board, sections: board.sections.map((section) => ({ ...section, room })) };
}

/** One of one's own piles at a time, against some of the rivals'. @param {Seat} seat @returns {Board} */
export function stacking(seat) {
  const { view, art, picked, pick } = seat;
  if (view.seat === null) return plain(seat);
  const heaps = zones(view, "heap");
  const own = heaps.filter(({ owner, count }) => owner === view.seat && count);
  const theirs = heaps.filter(({ owner }) => owner !== view.seat);
  const left = theirs.filter(({ count }) => count);
  const turned = (picked.page * MOST_RIVALS) % left.length;
  const shown =
    theirs.length > MOST_RIVALS
      ? [...left.slice(turned), ...left.slice(0, turned)].slice(0, MOST_RIVALS)
      : theirs;
  const active = own.find(({ cards }) => cards[0] === picked.cards[0]) ?? own[0];
  const pools = [active?.cards ?? [], shown.flatMap(({ cards }) => cards)];
  const claim = { pools: offer(view, "claim") ? pools : [], take: 1 };
  /** @param {Zone} zone @returns {Item} */
  const item = (zone) =>
    zone?.count
      ? {
          ...claimable(seat, zone.cards[0], claim),
          tag: tagOf(seat, zone),
          turned: zone.owner !== view.seat,
        }
      : { tag: " " };
  const next = own[(own.indexOf(active) + 1) % own.length];
  const least = leastTile(art);
  return {
    sections: [
      { items: shown.map(item), weight: 0.5, least },
      {
        items: [{ ...item(active), mine: true, tag: t("Your piles: {n}", { n: own.length }) }],
        weight: 1,
        least,
      },
    ],
    buttons: [
      {
        label: t("My next pile"),
        press: own.length > 1 ? () => pick({ cards: next.cards, symbols: [] }) : undefined,
      },
      ...(theirs.length > MOST_RIVALS
        ? [{ label: t("Other rivals"), press: () => pick({ page: picked.page + 1 }) }]
        : []),
    ],
  };
}
