"""The Tower for one, against the clock."""

from typing import ClassVar

from onematch.games.actions import Action
from onematch.games.rulebook import Figure, Points, Rules
from onematch.games.rules.tower import Tower
from onematch.locale import Text

_MINUTE = 60_000
_HOW = Text(
    "Start with one card, and make a face-up pile of the others. Name the match between your top "
    "card and the pile's, and that card becomes your new top card."
)


class Clear(Tower):
    """How long the pile lasts: the time is `now` when it is over."""

    id = "clear"
    min_players = max_players = 1
    rules = Rules(
        Text("Clear the deck"),
        Text("Get through the whole deck as fast as you can."),
        Text("Tap the symbol that your card shares with the middle card."),
        (Figure(Text("Middle")), "→", Figure(Text("You"))),
        (_HOW, Text("Time how long the pile lasts.")),
    )
    points_tables: ClassVar = {
        "booklet": Points(Text("No points")),
    }


class Sprint(Clear):
    """How many matches are found in a minute."""

    id = "sprint"
    rules = Rules(
        Text("One minute"),
        Text("Find as many matches as you can in a minute."),
        Text("Tap the symbol that your card shares with the middle card."),
        (Figure(Text("Middle")), "→", Figure(Text("You"))),
        (_HOW, Text("Play for 60 seconds, going through the deck again if you must.")),
    )
    points_tables: ClassVar = {
        "booklet": Points(Text("No points")),
    }

    def deal(self) -> None:
        super().deal()
        self.found = 0
        self.enter("play", _MINUTE)

    def perform(self, seat: int, action: Action) -> None:
        stack = self.stacks[seat]
        self.found += 1
        self.take(seat)
        if not self.centre:
            self.centre += stack[:-1]
            del stack[:-1]
            self.shuffle(self.centre)

    def on_time(self) -> None:
        self.finish()

    def scores(self) -> list[int]:
        return [self.found]
