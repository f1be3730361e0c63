"""Bots for the games of quick eyes."""

from collections import defaultdict

from onematch.games.actions import Action, Offer
from onematch.games.bots.bot import Bot, Plan
from onematch.games.table import View

_WARM_UP_FINDS = 10


class SpeedBot(Bot):
    """Makes any claim of a match, so it also serves for games of other packages."""

    def plan(self, view: View) -> Plan | None:
        offer = view.offer("claim")
        if offer is None or offer.picks != 1 or len(offer.pools) * offer.take < 2:
            return super().plan(view)
        cards, scanned = self.pick(view, offer)
        symbol = (self.deck.shared(*cards) or self.deck.shared(*cards[:2]))[0]
        if self.rng.random() < self.skill.slips:
            symbol = self.rng.choice([s for s in self.deck[cards[0]] if s != symbol] or [symbol])
        return Plan(Action("claim", cards, (symbol,)), self.reaction(scanned))

    def pick(self, view: View, offer: Offer) -> tuple[tuple[int, ...], float]:
        """The cards to claim, and how many cards' worth of looking that takes."""
        if offer.take == 1:
            # Any one of many targets will do, so each adds only a little.
            scanned = 1 + 0.15 * (sum(map(len, offer.pools)) - 2)
            return tuple(self.rng.choice(pool) for pool in offer.pools), scanned
        bearers = defaultdict(list)
        for card in offer.pools[0]:
            for symbol in self.deck[card]:
                bearers[symbol].append(card)
        sets = [cards[: offer.take] for cards in bearers.values() if len(cards) >= offer.take]
        return tuple(self.rng.choice(sets)), len(offer.pools[0]) * 2 / len(sets) ** 0.5


class GiftBot(SpeedBot):
    def pick(self, view: View, offer: Offer) -> tuple[tuple[int, ...], float]:
        cards, scanned = super().pick(view, offer)
        if self.notices():
            rivals = [z for z in view.zones if z.name == "stack" and z.owner != view.seat]
            leader = min(rivals, key=lambda z: (z.count, self.rng.random()))
            cards = (cards[0], leader.cards[0], *cards[2:])
        return cards, scanned


class WarmUpBot(SpeedBot):
    def plan(self, view: View) -> Plan | None:
        if view.seat is not None and view.scores[view.seat] >= _WARM_UP_FINDS:
            return Plan(Action("stop"), self.skill.motor)
        return super().plan(view)


class CollectionBot(Bot):
    def plan(self, view: View) -> Plan | None:
        if take := view.offer("take"):
            return Plan(Action("take", spot=self.rng.choice(take.spots)), 2 * self.skill.motor)
        (card,), tokens = view.cards("stack", view.seat), view.facts["tokens"]
        delay = self.reaction(len(tokens) / self.deck.per_card / 4)
        found = [token for token in tokens if token in self.deck[card]]
        if not found:
            return Plan(Action("discard"), delay)
        choice = tokens if self.rng.random() < self.skill.slips else found
        return Plan(Action("claim", (card,), (self.rng.choice(choice),)), delay)
