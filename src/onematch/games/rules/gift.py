"""The Poisoned Gift: give the pile's cards to the others."""

from collections.abc import Sequence
from typing import ClassVar

from onematch.games.actions import Action, Offer
from onematch.games.bots.speed import GiftBot
from onematch.games.rulebook import Count, Figure, Points, Rules
from onematch.games.rules.tower import Tower
from onematch.locale import Text

_RECEIVED = Count(Text("Cards received"))


def _rising_losses(tally: list[int], order: list[int]) -> list[int]:
    points, loss = [0] * len(order), 0
    for place, seat in enumerate(order, 1):
        loss = tally[seat] if place == 1 else max(tally[seat], loss + place)
        points[seat] = -loss
    return points


class Gift(Tower):
    id = "gift"
    fewest_wins = True
    board = "rivals"
    bot = GiftBot
    rules_version = 2  # under 1, a claim left out the third card of a deck that has one
    rules = Rules(
        Text("The Poisoned Gift"),
        Text("Receive the fewest cards."),
        Text("On somebody else's card, tap the symbol that it shares with the middle card."),
        (Figure(Text("Middle")), "→", Figure(Text("A rival"))),
        (
            Text(
                "Everyone starts with one card, and the others make a face-up pile. Name the match "
                "between the pile's top card and another player's top card, and they must take it. "
                "When the pile is gone, the player who was given fewest wins. Your first card does "
                "not count."
            ),
        ),
    )
    points_tables: ClassVar = {
        "booklet": Points(
            Text("+20 for the fewest; +10 for the next"),
            each=0,
            bonuses={0: 20, 1: 10},
            tally=_RECEIVED,
        ),
        "scorepad": Points(Text("−1 for each card received"), each=-1, tally=_RECEIVED),
        "jedisjeux": Points(
            Text("−1 a card, and at least the loss of the player above plus your place"),
            formula=_rising_losses,
            tally=_RECEIVED,
        ),
    }

    def offers(self, seat: int) -> Sequence[Offer]:
        others = [stack.top for stack in self.stacks if stack.owner != seat]
        third = [self.third] if self.third and self.setup.rules_version > 1 else []
        return [self.claims([self.centre.top], others, *third)]

    def perform(self, seat: int, action: Action) -> None:
        victim = next(s for s in self.seats if self.stacks[s].top == action.cards[1])
        super().perform(victim, action)
