// Liar's Poker: the chain, the hand, and the check.
import { t } from "../site.js";
import { offer, zones } from "./claiming.js";

const CHAIN_ROOM = 6; // cards that the chain has room for before they all shrink

/** @param {Seat} seat @returns {Board} */
export function poker({ view, name, act }) {
  const chain = zones(view, "chain")[0].cards;
  const { played_by: playedBy, checked } = view.facts;
  const tag = (/** @type {number} */ at) => (at ? `${at + 1} · ${name(playedBy[at - 1])}` : "1");
  if (view.phase !== "play") {
    const last = checked.length;
    const lit = checked.slice(-1);
    /** @type {Item[]} */
    const matches = checked.map((/** @type {number} */ token) => ({
      token,
      chosen: checked.indexOf(token) !== checked.lastIndexOf(token),
    }));
    const start = Math.max(0, last - 1);
    return {
      prompt:
        view.phase === "check" ? t("Checking the chain, pair by pair…") : t("The round is over."),
      sections: [
        {
          items: chain
            .slice(start, start + 2)
            .map((card, i) => ({ card, lit, tag: tag(start + i) })),
          weight: 1,
          least: 2,
        },
        { items: matches, weight: 0.24, least: chain.length },
      ],
      buttons: [],
    };
  }
  const [play, stop] = [offer(view, "play"), offer(view, "stop")];
  const hand = zones(view, "hand").find(({ owner }) => owner === view.seat)?.cards ?? [];
  const items = hand.map((card) => ({
    card,
    mine: true,
    tap: play && (() => act({ kind: "play", cards: [card] })),
  }));
  /** @type {Item[]} */
  const links = chain.map((card, at) => ({ card, tag: tag(at) }));
  while (links.length < CHAIN_ROOM) links.push({});
  return {
    prompt: stop
      ? t("Your turn: add a card, or say STOP.")
      : t("{name} is playing.", { name: name(view.turn ?? 0) }),
    sections: [
      { items: links, weight: 1 },
      ...(view.seat === null ? [] : [{ items, weight: 1, least: 6 }]),
    ],
    buttons:
      view.seat === null
        ? []
        : [{ label: t("STOP"), primary: true, press: stop && (() => act({ kind: "stop" })) }],
  };
}
