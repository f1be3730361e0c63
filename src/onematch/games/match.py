"""A series of games: who plays what next, tie-breaks, and the standings."""

import random
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from msgspec import Struct

from onematch.decks.deck import Deck
from onematch.errors import InputError
from onematch.games.catalogue import check_choice, game_type, under_latest_rules
from onematch.games.game import Game, Setup

MAX_GAMES = 50
Order = Literal["listed", "random", "repeat", "choice"]


class Programme(Struct, frozen=True):
    games: tuple[str, ...] = ("tower",)
    order: Order | None = None  # None: the loser's choice under a points table, else as listed
    length: int | None = None  # None: as many as there are games
    scoring: str = "wins"
    practice: bool = False  # play each game once for nothing first
    options: dict[str, dict[str, int]] = {}

    @property
    def ordering(self) -> Order:
        return self.order or ("listed" if self.scoring == "wins" else "choice")

    @property
    def counting(self) -> list[str]:
        """Its games but for the warm-up, which is played once, first, and for nothing."""
        return [game for game in self.games if game_type(game).counts]

    @property
    def total(self) -> int:
        """How many games count."""
        return (self.length or len(self.counting)) if self.counting else 0

    def setup(self, game: str, players: int) -> Setup:
        return Setup(game, players, options=self.options.get(game, {}), scoring=self.scoring)

    def check(self, deck: Deck, players: int) -> None:
        length = len(self.games) if self.length is None else self.length
        if not self.games or not 1 <= length <= MAX_GAMES or len(self.games) > MAX_GAMES:
            raise InputError("A match has 1 to {most} games. Pick some.", most=MAX_GAMES)
        for game in self.games:
            check_choice(deck, self.setup(game, players))


class Result(Struct):
    """A finished game. It is stored as it is, so that no change of rules can rewrite it."""

    game: str
    practice: bool
    players: list[int]  # who sat in each seat
    scores: list[int]
    tally: list[int]
    places: list[list[int]]  # seats from best to worst; those still tied share a place
    duration: int
    points: list[int] = []
    played_off: bool = False

    @property
    def winners(self) -> list[int]:
        return [self.players[seat] for seat in self.places[0]]

    @property
    def loser(self) -> int:
        return self.players[self.places[-1][-1]]


class Fixture(NamedTuple):
    setup: Setup
    players: list[int]
    purpose: Literal["game", "practice", "tie-break"]


def places_by(merits: Sequence[int]) -> list[list[int]]:
    seats = sorted(range(len(merits)), key=lambda seat: -merits[seat])
    return [list(tied) for _, tied in groupby(seats, merits.__getitem__)]


def points_for(game: str, tally: list[int], places: list[list[int]], scoring: str) -> list[int]:
    if scoring == "wins":
        return [int(seat in places[0]) for seat in range(len(tally))]
    return game_type(game).points(tally, [seat for place in places for seat in place], scoring)


def tie_that_matters(
    game: str, tally: list[int], places: list[list[int]], scoring: str
) -> int | None:
    """The first place whose tie decides the winner, the loser or somebody's points."""
    points = points_for(game, tally, places, scoring)
    for index, tied in enumerate(() if game_type(game).apart else places):
        if len(tied) == 1 or (index == 0 and game_type(game).shared_win):
            continue
        turned = [*places[:index], tied[::-1], *places[index + 1 :]]
        if index in (0, len(places) - 1) or points != points_for(game, tally, turned, scoring):
            return index
    return None


def _most_tied(deck: Deck) -> int:
    """How many players a play-off has cards for."""
    return len(deck) - (deck.rule.among - 2)


class Match(Struct):
    """Call `next_fixture`, play it, `record` it, and so on until there is none.

    Players are known by any numbers, and may come and go between games.
    """

    programme: Programme
    seed: int = 0
    results: list[Result] = []
    unsettled: Result | None = None  # a game whose tie is being played off
    choice: str | None = None
    decider: list[int] = []  # the leaders of a drawn match, in the order of their play-off
    dealt: int = 0

    @property
    def counted(self) -> list[Result]:
        return [
            result
            for result in self.results
            if not result.practice and game_type(result.game).counts
        ]

    @property
    def _played_out(self) -> bool:
        return bool(self.results) and len(self.counted) >= self.programme.total

    def totals(self) -> dict[int, int]:
        """Games won, or points, by player."""
        totals: dict[int, int] = {}
        for result in self.counted:
            for player, points in zip(result.players, result.points, strict=True):
                totals[player] = totals.get(player, 0) + points
        return totals

    def winners(self) -> list[int]:
        totals = self.totals()
        if len(self.counted) <= 1:
            return [
                player for last in (self.counted or self.results)[-1:] for player in last.winners
            ]
        return self.decider[:1] or [p for p in totals if totals[p] == max(totals.values())]

    def playable(self, deck: Deck, players: int) -> list[str]:
        games = []
        for game in self.programme.games:
            try:
                check_choice(deck, self.programme.setup(game, players))
            except InputError:
                continue
            games.append(game)
        return games

    @property
    def chooser(self) -> int | None:
        """The loser who has yet to choose the next game."""
        choosing = self.programme.ordering == "choice" and len(self.programme.counting) > 1
        if not choosing or self.choice or self.unsettled or self._played_out or not self.counted:
            return None
        return self.counted[-1].loser

    def choose(self, game: str) -> None:
        if self.chooser is None or game not in self.programme.games:
            raise InputError(
                "cannot choose “{game}” now. Games: {names}.",
                game=game,
                names=", ".join(self.programme.games),
            )
        self.choice = game

    def _next_game(self, games: list[str]) -> str:
        played, order = len(self.counted), self.programme.ordering
        warming = [game for game in games if game not in self.programme.counting]
        if warming and not self.results:
            return warming[0]
        games = [game for game in games if game not in warming]
        if self.choice in games:
            return self.choice
        if (
            order == "choice"
            and not played
            and self.programme.scoring != "wins"
            and "tower" in games
        ):
            return "tower"
        if order == "random":
            games = random.Random(self.seed + played // len(games)).sample(games, len(games))
        return games[0 if order == "repeat" else played % len(games)]

    def _tied(self) -> list[int]:
        if result := self.unsettled:
            index = tie_that_matters(
                result.game, result.tally, result.places, self.programme.scoring
            )
            return [] if index is None else [result.players[s] for s in result.places[index]]
        drawn = self._played_out and len(self.counted) > 1 and len(self.winners()) > 1
        return self.winners() if drawn else []

    def next_fixture(
        self, deck: Deck, players: Sequence[int], handicaps: Mapping[int, int] | None = None
    ) -> Fixture | None:
        """What to play next, or None when the match is over. A loser who has not chosen passes."""
        seed = self.seed * 1000 + self.dealt
        tied = self._tied()
        seated = tied or list(players)
        costs = tuple((handicaps or {}).get(player, 0) for player in seated)
        if 1 < len(tied) <= _most_tied(deck):
            game = "duel" if len(tied) == 2 else "playoff"
            return Fixture(
                under_latest_rules(Setup(game, len(tied), seed, handicaps=costs)), tied, "tie-break"
            )
        games = self.playable(deck, len(players))
        left = [game for game in games if not self.results or game in self.programme.counting]
        if self._played_out or not left:
            return None
        game, totals = self._next_game(games), self.totals()
        standing = [totals.get(player, 0) for player in seated]
        options, scoring = self.programme.options.get(game, {}), self.programme.scoring
        setup = Setup(
            game, len(seated), seed, options, scoring, costs, standing.index(min(standing))
        )
        untried = self.programme.practice and all(r.game != game for r in self.results)
        counts = game_type(game).counts and not untried
        return Fixture(under_latest_rules(setup), seated, "game" if counts else "practice")

    def record(self, fixture: Fixture, game: Game) -> None:
        self.dealt += 1
        places = places_by(game.merits())
        if fixture.purpose != "tie-break":
            practice = fixture.purpose == "practice" or not game.counts
            scores, tally = game.scores(), game.tally()
            result = Result(game.id, practice, fixture.players, scores, tally, places, game.now)
        elif self.unsettled is None:
            self.decider = [fixture.players[seat] for (seat,) in places]
            return
        else:
            result = self.unsettled
            ranked = [[result.players.index(fixture.players[seat])] for (seat,) in places]
            index = next(i for i, tied in enumerate(result.places) if ranked[0][0] in tied)
            result.places[index : index + 1] = ranked
            result.played_off = True
        self.unsettled = None if result.practice else result
        if 1 < len(self._tied()) <= _most_tied(game.deck) and self.unsettled:
            return
        points = points_for(result.game, result.tally, result.places, self.programme.scoring)
        result.points = [0] * len(points) if result.practice else points
        self.results.append(result)
        self.unsettled = None
        if not result.practice:
            self.choice = None
