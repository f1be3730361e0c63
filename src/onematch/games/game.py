"""The interface of every game, and what all of them share: time, lock-outs and views."""

import random
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, ClassVar, NamedTuple

from msgspec import Struct

from onematch.decks.deck import Deck
from onematch.errors import InputError, too_new
from onematch.games.actions import NO_ACTIONS, Action, Actions, IllegalActionError, LateError, Offer
from onematch.games.bots.bot import Bot
from onematch.games.bots.speed import SpeedBot
from onematch.games.rulebook import Lesson, Points, Rules
from onematch.games.table import Event, Facing, Pile, View
from onematch.locale import Text

SCORINGS = ("wins", "booklet", "scorepad", "jedisjeux")
MAX_HANDICAP = 10
LOCK_OUT = 2000
_MOST_DOUBLINGS = 10  # over half an hour; more would only overflow a clock
_PHASE = -1  # the key of the game's own timer; a seat's wait is keyed by the seat


class Option(NamedTuple):
    """A whole number; a switch is one from 0 to 1."""

    default: int = 0
    least: int = 0
    most: int = 1


class Setup(Struct, frozen=True):
    """With a deck and a log of moves, this replays a game exactly."""

    game: str
    players: int
    seed: int = 0
    options: dict[str, int] = {}
    scoring: str = "wins"
    handicaps: tuple[int, ...] = ()
    starter: int = 0
    focus: tuple[int, ...] = ()  # symbols to ask for more often, in games that ask for any
    rules_version: int = 1  # of the game's rules when it was dealt


class Move(NamedTuple):
    at: int
    seat: int
    action: Action


class Game(ABC):
    id: ClassVar[str]
    min_players: ClassVar[int] = 2
    max_players: ClassVar[int] = 8
    options: ClassVar[dict[str, Option]] = {}
    option_names: ClassVar[dict[str, Text]] = {}
    speed: ClassVar[bool] = True  # a game of nothing but races, in which no card is secret
    races: ClassVar[tuple[str, ...]] = ("claim",)  # the kinds of action that the quickest wins
    fewest_wins: ClassVar[bool] = False
    shared_win: ClassVar[bool] = False
    counts: ClassVar[bool] = True  # towards a match
    apart: ClassVar[bool] = False  # each seat has cards of its own: no races, and ties stand
    any_rule: ClassVar[bool] = False  # it suits decks in which cards do not share just one symbol
    needs_triplet: ClassVar[bool] = False  # it comes to nothing unless a symbol is on three cards
    # Raise it when a rule changes, and keep the old way for a lower `setup.rules_version`.
    rules_version: ClassVar[int] = 1
    rules: ClassVar[Rules | None] = None
    points_tables: ClassVar[dict[str, Points]] = {"booklet": Points(Text("Points"))}
    bot: ClassVar[type[Bot]] = SpeedBot
    board: ClassVar[str] = "plain"  # its layout on a screen, among those of static/js/boards

    def __init__(self, deck: Deck, setup: Setup) -> None:
        self.check(deck, setup)
        self.deck, self.setup, self.players = deck, setup, setup.players
        self.seats = range(setup.players)
        self.option = {
            name: option.default for name, option in self.options.items()
        } | setup.options
        self.rng = random.Random(setup.seed)
        self.now = self.step = 0
        self.phase = "play"
        self.over = False
        self.turn: int | None = None
        self.piles: list[Pile] = []
        self.log: list[Move] = []
        self.events: list[Event] = []
        self._latest = 0
        self._handicaps = setup.handicaps or (0,) * setup.players
        self._timers: dict[int, int] = {}
        self._held: dict[int, Action] = {}
        self._misses = [0] * setup.players
        self._actions: dict[int, Actions] = {}
        self.stock = self.pile("stock", "down")
        self.stock += sorted(range(len(deck)), key=lambda _: self.rng.random())
        self.deal()

    # What a game defines.

    @classmethod
    def least_cards(cls, players: int, per_card: int) -> int:
        return players + 1

    @abstractmethod
    def deal(self) -> None:
        """Lay out the table from `self.stock`, which is shuffled."""

    @abstractmethod
    def offers(self, seat: int) -> Sequence[Offer]:
        """What the seat may do. Wrong claims belong here too, or the offers would give hints."""

    @abstractmethod
    def perform(self, seat: int, action: Action) -> None:
        """Carry out an action that was offered and, if it is a claim, was right."""

    @abstractmethod
    def scores(self) -> list[int]: ...

    def on_time(self) -> None:  # noqa: B027 (most games have no timer)
        """Called when the time given to `enter` is up."""

    def on_wrong(self, seat: int) -> None:  # noqa: B027
        """Called after a wrong claim, which has already locked the seat out."""

    def facts(self, seat: int | None) -> dict[str, Any]:
        """What the seat sees besides cards."""
        return {}

    def is_right(self, action: Action) -> bool:
        symbol, cards = action.symbols[0], self.deck.cards
        for card in action.cards:  # noqa: SIM110 (a loop is twice as fast here)
            if symbol not in cards[card]:
                return False
        return True

    def merits(self) -> list[int]:
        """What ranks the seats: more is better. Outside races a handicap is paid in points."""
        if not self.speed:
            return [
                score - cost for score, cost in zip(self.scores(), self._handicaps, strict=True)
            ]
        return [-score for score in self.scores()] if self.fewest_wins else self.scores()

    def tally(self) -> list[int]:
        """The number per seat that `points` works from."""
        return self.scores()

    @classmethod
    def points(cls, tally: list[int], order: list[int], scoring: str) -> list[int]:
        """Match points per seat. `order` lists the seats from best to worst."""
        return cls.points_under(scoring).award(tally, order)

    def guided_turn(self) -> Iterator[Lesson]:
        """A first turn for a newcomer, on a fresh deal. Each lesson's action is made before the
        next is asked for. Stop early if the deal does not suit; another is then tried."""
        deck = self.deck
        for action in self.legal_actions(0):
            if action.kind == "claim" and self.is_right(action):
                lit = deck.shared(*action.cards) if deck.rule.matches > 1 else action.symbols
                yield Lesson(self.rulebook().how, 0, action, lit)
                return

    # What a game builds with.

    def pile(self, name: str, facing: Facing, owner: int | None = None) -> Pile:
        self.piles.append(Pile(name, facing, owner))
        return self.piles[-1]

    def pile_each(self, name: str, facing: Facing, cards: int = 0) -> list[Pile]:
        piles = [self.pile(name, facing, seat) for seat in self.seats]
        for pile in piles:
            self.stock.give(pile, cards)
        return piles

    def shuffle(self, cards: list[int]) -> None:
        # Only random() is promised to stay the same between Python versions, and saved games
        # must replay.
        cards.sort(key=lambda _: self.rng.random())

    def gather(self) -> None:
        """Shuffle every card back into the stock."""
        for pile in self.piles[1:]:
            pile.give(self.stock)
        self.shuffle(self.stock)

    def claims(self, *pools: Iterable[int], take: int = 1) -> Offer:
        """The offer to claim a match among `take` cards of each pool."""
        fixed, cards = tuple(map(tuple, pools)), self.deck.cards
        symbols: set[int] = set()
        for pool in fixed:
            for card in pool:
                symbols.update(cards[card])
        return Offer("claim", fixed, tuple(sorted(symbols)), 1, take)

    def announce(
        self,
        kind: str,
        seat: int | None = None,
        cards: Iterable[int] = (),
        symbols: Iterable[int] = (),
        value: int = 0,
    ) -> None:
        self.events.append(Event(kind, seat, tuple(cards), tuple(symbols), value))

    def enter(self, phase: str, milliseconds: int | None = None) -> None:
        self.phase = phase
        if milliseconds is None:
            self._timers.pop(_PHASE, None)
        else:
            self._timers[_PHASE] = self.now + milliseconds

    def finish(self) -> None:
        self.over, self.phase, self.turn = True, "over", None
        self._timers.clear()
        self._held.clear()

    # What players, bots and rooms call.

    @classmethod
    def rulebook(cls) -> Rules:
        name = Text(cls.id)
        return cls.rules if isinstance(cls.rules, Rules) else Rules(name, name, name)

    @classmethod
    def title(cls) -> Text:
        return cls.rulebook().title

    @classmethod
    def points_under(cls, scoring: str) -> Points:
        """A table that says nothing of this game leaves it as the booklet has it."""
        return cls.points_tables.get(scoring) or cls.points_tables["booklet"]

    @classmethod
    def check(cls, deck: Deck, setup: Setup) -> None:
        if cls.min_players == cls.max_players != setup.players:
            raise InputError(
                "{game} is for {most} {most:player|players}, not {players}.",
                game=cls.title(),
                most=cls.max_players,
                players=setup.players,
            )
        if not cls.min_players <= setup.players <= cls.max_players:
            raise InputError(
                "{game} is for {least} to {most} {most:player|players}, not {players}.",
                game=cls.title(),
                least=cls.min_players,
                most=cls.max_players,
                players=setup.players,
            )
        if not (deck.rule.is_usual or cls.any_rule):
            raise InputError(
                "{game} needs a deck in which two cards share one symbol. "
                "Play the Tower with this one.",
                game=cls.title(),
            )
        if setup.rules_version > cls.rules_version:
            raise too_new(cls.id)
        if len(deck) < (
            need := cls.least_cards(setup.players, deck.per_card) + deck.rule.among - 2
        ):
            raise InputError(
                "{game} needs {need} cards for {players} {players:player|players}, "
                "and this deck has {have}. Use a bigger deck.",
                game=cls.title(),
                need=need,
                players=setup.players,
                have=len(deck),
            )
        for name, value in setup.options.items():
            if name not in cls.options:
                known = ", ".join(cls.options) or "none"
                raise InputError(
                    "{id} has no option “{name}”. Its options: {known}.",
                    id=cls.id,
                    name=name,
                    known=known,
                )
            _, least, most = cls.options[name]
            if not least <= value <= most:
                raise InputError(
                    "the option {name} goes from {least} to {most}, not {value}.",
                    name=name,
                    least=least,
                    most=most,
                    value=value,
                )
        if setup.scoring not in SCORINGS:
            raise InputError(
                "there is no scoring “{scoring}”. Use {names}.",
                scoring=setup.scoring,
                names=", ".join(SCORINGS),
            )
        if len(setup.handicaps) not in (0, setup.players) or not all(
            0 <= handicap <= MAX_HANDICAP for handicap in setup.handicaps
        ):
            raise InputError(
                "give one handicap for each seat, from 0 to {most}.", most=MAX_HANDICAP
            )
        if not 0 <= setup.starter < setup.players:
            raise InputError(
                "the starter must be a seat from 0 to {players}.", players=setup.players - 1
            )

    @property
    def deadline(self) -> int | None:
        """When something next happens by itself."""
        return min(self._timers.values()) if self._timers else None

    def legal_actions(self, seat: int) -> Actions:
        if self.over or seat in self._timers or seat not in self.seats:
            return NO_ACTIONS
        actions = self._actions.get(seat)
        if actions is None:
            actions = self._actions[seat] = Actions(self.offers(seat))
        return actions

    def advance(self, now: int) -> None:
        """Let time pass. It never runs backwards."""
        timers, before, step = self._timers, len(self.events), self.step
        while timers and (due := min(timers.values())) <= now:
            key = min([key for key, at in timers.items() if at == due])
            self.now = due
            self.step += 1
            del timers[key]
            if key == _PHASE:
                self.on_time()
                self._actions.clear()
            elif (held := self._held.pop(key, None)) and held in self.legal_actions(key):
                self._resolve(key, held)
        if self.step != step:
            self._latest = before
        if now > self.now and not self.over:
            self.now = now

    def apply(self, seat: int, action: Action) -> None:
        """Act at the present time, or raise IllegalActionError and change nothing."""
        if action not in self.legal_actions(seat):
            if action.kind in self.races and seat not in self._timers:
                raise LateError(f"seat {seat} is too late with {action}.")
            raise IllegalActionError(f"seat {seat} cannot play {action} now. See legal_actions().")
        self.log.append(Move(self.now, seat, action))
        self.step += 1
        self._latest = len(self.events)
        if self._handicaps[seat] and self.speed and action.kind in self.races:
            self._held[seat] = action
            self._timers[seat] = self.now + 1000 * self._handicaps[seat]
        else:
            self._resolve(seat, action)

    def _resolve(self, seat: int, action: Action) -> None:
        if action.kind == "claim":
            if not self.is_right(action):
                wait = LOCK_OUT << min(self._misses[seat], _MOST_DOUBLINGS)
                self._misses[seat] += 1
                self._timers[seat] = self.now + wait
                # The cards are left out: in Horizon they are still in a hand.
                self.events.append(Event("wrong", seat, (), (), wait))
                self.on_wrong(seat)
                return
            self._misses[seat] = 0
            self.events.append(Event("claim", seat, action.cards, action.symbols))
        self.perform(seat, action)
        self._actions.clear()

    def view(self, seat: int | None) -> View:
        """What one seat sees; with None, what a spectator does."""
        return View(
            self.id,
            seat,
            self.now,
            self.phase,
            self.turn,
            self._timers.get(_PHASE),
            None if seat is None else self._timers.get(seat),
            [pile.seen_by(seat) for pile in self.piles],
            () if seat is None else self.legal_actions(seat).offers,
            self.scores(),
            self.events[self._latest :],
            self.facts(seat),
        )
