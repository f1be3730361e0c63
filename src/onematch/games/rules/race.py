"""The class race, and practice for one: everybody works through pairs of their own."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import Any, ClassVar, NamedTuple

from msgspec.structs import replace

from onematch.games.actions import Action, Offer
from onematch.games.game import Game, Option
from onematch.games.rulebook import Figure, Points, Rules
from onematch.games.table import View, Zone
from onematch.locale import Text

_MINUTE = 60_000
_AGAIN_AFTER = 3  # pairs, until a symbol that was missed comes back


class Answer(NamedTuple):
    """How one seat did on one pair."""

    seat: int
    symbol: int
    mistakes: int = 0
    milliseconds: int | None = None  # until it was found, if it was


class Race(Game):
    id = "race"
    board = "race"
    min_players, max_players = 1, 60
    apart = any_rule = True
    options: ClassVar = {
        "pairs": Option(20, 5, 60),
        "minutes": Option(5, 1, 20),
        "teams": Option(0, 0, 6),
    }
    option_names: ClassVar = {
        "pairs": Text("Matches to find"),
        "minutes": Text("Minutes at most"),
        "teams": Text("Teams"),
    }
    rules = Rules(
        Text("Class race"),
        Text("Find all your matches, at your own pace."),
        Text("Tap the symbol that the two cards share."),
        (Figure(), "=", Figure()),
        (
            Text(
                "Everyone has cards of their own, and nobody can take yours. A symbol that you "
                "get wrong comes back soon. The first to find all their matches wins. In teams, "
                "the team whose members have found most, on average, wins."
            ),
        ),
    )
    points_tables: ClassVar = {"booklet": Points(Text("+1 a match"))}

    @classmethod
    def least_cards(cls, players: int, per_card: int) -> int:
        return 2

    def deal(self) -> None:
        bearers = defaultdict(list)
        for card, symbols in enumerate(self.deck):
            for symbol in symbols:
                bearers[symbol].append(card)
        among = self.deck.rule.among  # where it is three, so is a "pair"
        self.bearers = {s: cards for s, cards in bearers.items() if len(cards) >= among}
        self.teams = self.option["teams"] if 2 <= self.option["teams"] <= self.players else 0
        self.answers: list[Answer] = []
        self.found, self.last_find = [0] * self.players, [0] * self.players
        self.coming = [self._course() for _ in self.seats]
        self.open: dict[int, Answer] = {}
        self.pairs: dict[int, list[int]] = {}
        for seat in self.seats:
            self._next_pair(seat)
        self.enter("play", self.option["minutes"] * _MINUTE)

    def _course(self) -> list[int]:
        """Every symbol in turn, and twice over those that the setup has in focus."""
        goal, symbols = self.option["pairs"], list[int]()
        while len(symbols) < goal:
            self.shuffle(turn := list(self.bearers))
            symbols += turn
        hard = [symbol for symbol in self.setup.focus if symbol in self.bearers][: goal // 4]
        halves = [hard + symbols[half : goal - 2 * len(hard) : 2] for half in (0, 1)]
        for half in halves if hard else ():
            self.shuffle(half)
        return halves[0] + halves[1] if hard else symbols[:goal]

    def _next_pair(self, seat: int) -> None:
        symbol = self.coming[seat].pop(0)
        self.shuffle(cards := self.bearers[symbol][:])
        self.open[seat], self.pairs[seat] = Answer(seat, symbol), cards[: self.deck.rule.among]

    def offers(self, seat: int) -> Sequence[Offer]:
        pair = self.pairs.get(seat)
        return [self.claims(*([card] for card in pair))] if pair else []

    def on_wrong(self, seat: int) -> None:
        answer = self.open[seat]
        self.open[seat] = answer._replace(mistakes=answer.mistakes + 1)

    def perform(self, seat: int, action: Action) -> None:
        # Where two symbols match, the answer is about the one that was found.
        taken = self.now - self.last_find[seat]
        answer = self.open.pop(seat)._replace(symbol=action.symbols[0], milliseconds=taken)
        self.answers.append(answer)
        self.found[seat] += 1
        self.last_find[seat] = self.now
        if answer.mistakes:
            self.coming[seat].insert(_AGAIN_AFTER, answer.symbol)
        if self.found[seat] < self.option["pairs"]:
            self._next_pair(seat)
            return
        del self.pairs[seat]
        if not self.pairs:
            self.finish()

    def on_time(self) -> None:
        self.finish()

    def scores(self) -> list[int]:
        return list(self.found)

    def merits(self) -> list[int]:
        own = [n * 10**7 - at for n, at in zip(self.found, self.last_find, strict=True)]
        teams = self.teams
        return [round(fmean(own[seat % teams :: teams])) for seat in self.seats] if teams else own

    def facts(self, seat: int | None) -> dict[str, Any]:
        return {"goal": self.option["pairs"], "teams": self.teams}

    def view(self, seat: int | None) -> View:
        """Cards are not used up here, so a seat's own lie in no pile."""
        view = super().view(seat)
        if seat is None:
            return replace(view, zones=[])
        names, cards = ("stack", "centre", "third"), self.pairs.get(seat, ())
        places = zip(names, (seat, None, None), cards, strict=False)
        zones = [Zone(name, owner, 1, (card,)) for name, owner, card in places]
        return replace(view, zones=zones, events=[e for e in view.events if e.seat == seat])


class Practice(Race):
    id = "practice"
    max_players = 1
    options: ClassVar = Race.options | {"minutes": Option(20, 1, 20), "teams": Option(0, 0, 0)}
    rules = Rules(
        Text("Practice"),
        Text("Find all your matches, at your own pace."),
        Text("Tap the symbol that the two cards share."),
        (Figure(), "=", Figure()),
        (Text("The words that you find hard come back more often, today and next time."),),
    )
