"""Triplet: find one symbol on three cards."""

from collections import Counter
from collections.abc import Sequence
from typing import ClassVar

from onematch.games.actions import Action, Offer
from onematch.games.game import Game
from onematch.games.rulebook import Figure, Points, Rules
from onematch.locale import Text


class Triplet(Game):
    id = "triplet"
    needs_triplet = True
    board = "triplet"
    rules = Rules(
        Text("Triplet"),
        Text("Take the most cards."),
        Text("Tap a symbol that is on three cards."),
        (Figure(), "=", Figure(), "=", Figure()),
        (
            Text(
                "Lay nine cards face up. Name a symbol and three cards that have it to take them, "
                "and fill the gaps from the pile. When the pile is gone and no triplet is left, "
                "most cards wins."
            ),
        ),
        (
            Text(
                "Lay out one card more than there are symbols on a card, and add one whenever "
                "there is no triplet."
            ),
        ),
    )
    points_tables: ClassVar = {
        "booklet": Points(Text("+1 a card")),
    }

    @classmethod
    def least_cards(cls, players: int, per_card: int) -> int:
        return per_card + 1

    def deal(self) -> None:
        self.table = self.pile("ring", "spread")
        self.taken = self.pile_each("won", "down")
        self._fill()

    def _has_triplet(self) -> bool:
        counts = Counter(symbol for card in self.table for symbol in self.deck[card])
        return max(counts.values(), default=0) >= 3

    def _fill(self) -> None:
        # Ruling: one card more than a card has symbols, and more while no triplet shows.
        while self.stock and (len(self.table) <= self.deck.per_card or not self._has_triplet()):
            self.stock.give(self.table, 1)
        if not self._has_triplet():
            self.finish()

    def offers(self, seat: int) -> Sequence[Offer]:
        return [self.claims(self.table, take=3)]

    def perform(self, seat: int, action: Action) -> None:
        for card in sorted(action.cards):
            self.table.give_card(self.taken[seat], card)
        self._fill()

    def scores(self) -> list[int]:
        return [len(pile) for pile in self.taken]
