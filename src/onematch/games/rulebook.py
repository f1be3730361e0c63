"""What a game declares for its players to read, and the rules that all games share."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from onematch.errors import InputError
from onematch.games.actions import Action
from onematch.locale import Text, joined


class Figure(NamedTuple):
    """One part of a game's picture: a card with a match lit, a card's back, or that match."""

    caption: Text = Text("")
    shows: Literal["card", "back", "token"] = "card"


class Rules(NamedTuple):
    title: Text
    goal: Text
    how: Text  # what to do on a screen, in one breath
    scene: tuple[Figure | str, ...] = ()  # the game in one picture, with signs between its parts
    rules: tuple[Text, ...] = ()
    rulings: tuple[Text, ...] = ()


class Lesson(NamedTuple):
    """One step of a guided turn: what to tell a seat, and what it must then do, if anything."""

    text: Text
    seat: int = 0
    action: Action | None = None
    symbols: tuple[int, ...] = ()  # to point out


class Count(NamedTuple):
    """What the score pad asks for each player, and which answers a real table could give."""

    question: Text = Text("Cards won")
    kind: Literal["cards", "dealt", "each", "places", "rounds", "tokens", "any"] = "cards"
    limit: int = 0  # the cards "dealt" to each player, or the most that "each" can have

    def check(self, counts: Sequence[int], deck: int) -> None:
        """`deck` is how many cards there are."""
        players = len(counts)
        least = {"places": 1, "any": -(10**6)}.get(self.kind, 0)
        most = {"places": players, "each": self.limit}.get(self.kind, 10**6)
        for count in (count for count in counts if not least <= count <= most):
            raise InputError(
                "“{question}” cannot be {count}. Count again.", question=self.question, count=count
            )
        totals = {"cards": deck, "dealt": self.limit * players, "rounds": deck // players}
        # A full deck has a token for each card, and the boxed one lacks two cards.
        if sum(counts) > (total := (totals | {"tokens": deck + 2}).get(self.kind, sum(counts))):
            raise InputError(
                "“{question}” adds up to {sum}, and the most there can be is {most}. Count again.",
                question=self.question,
                sum=sum(counts),
                most=total,
            )


class Points(NamedTuple):
    """What one game is worth under one points table."""

    text: Text
    each: int = 1  # for each unit of a seat's tally
    bonuses: Mapping[int, int] = {}  # by place: 0 is the first, -1 the last
    formula: Callable[[list[int], list[int]], list[int]] | None = None  # in place of those two
    tally: Count = Count()
    variant: bool = False  # this table also changes how the game is played

    def award(self, tally: list[int], order: list[int]) -> list[int]:
        """`order` lists the seats from best to worst."""
        if self.formula:
            return self.formula(tally, order)
        points = [self.each * count for count in tally]
        for place, bonus in self.bonuses.items():
            if place < len(order):
                points[order[place]] += bonus
        return points


COMMON = (
    Text(
        "Any two cards have exactly one symbol in common: their match. Its size and angle may "
        "differ. Whoever names it first has made the claim."
    ),
    Text(
        "In a race, a wrong claim keeps you out for 2 seconds, and twice as long each time you are "
        "wrong again. Being right but second costs nothing."
    ),
    Text(
        "Two tied players fight a duel: each turns a card, and the first to name the match wins. "
        "More play one round of Hot Potato. Settle a tie only if it matters for the winner, the "
        "loser or the points."
    ),
)
_SERIES = Text(
    "A match is a series of games. Count the games won, or add up points. With points, each loser "
    "chooses the next game."
)
_OPENING = Text("Start with the Tower.")
_OTHER_TABLES = (  # each with what it changes, game by game
    (
        Text("The score pad table counts differently."),
        {
            "catch": Text("Catch Them All: +20 for the first and +10 for the second."),
            "gift": Text("The Poisoned Gift: −1 for each card received."),
        },
    ),
    (
        Text("The Jedisjeux table has rules of its own."),
        {
            "well": Text(
                "The Well stops at the first player out, who gets +10; the others get −1 a card, "
                "and with three players or more whoever has most gets −5 too."
            ),
            "potato": Text(
                "In Hot Potato each loser sits out until one player is left, play lasts as long as "
                "the cards do, and a card kept is −1."
            ),
            "gift": Text(
                "In the Poisoned Gift you lose a point a card, but at least what the player above "
                "you lost plus your own place."
            ),
        },
    ),
)
CREDITS = Text(
    "The Towering Inferno, The Well, Hot Potato, Catch Them All and The Poisoned Gift are from the"
    " boxed game's booklet (Play Factory), and Triplet from its later editions. Horizon is by "
    "pupils of the Lycée Esclangon, for MATh.en.JEANS 2013-14. Cédric Blaise devised the other six"
    " for Jedisjeux."
)


def match_rules(games: Collection[str]) -> Iterator[Text]:
    """The paragraphs on playing a series of these games."""
    yield joined([_SERIES, _OPENING]) if "tower" in games else _SERIES
    for table, changes in _OTHER_TABLES:
        if kept := [change for game, change in changes.items() if game in games]:
            yield joined([table, *kept])
