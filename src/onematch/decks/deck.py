"""The deck itself."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from contextlib import suppress
from itertools import chain

from onematch.decks.faults import faults
from onematch.decks.rule import AMONG_THREE, TWO_MATCHES, UNEVEN, USUAL, Rule
from onematch.errors import InputError

MAX_ORDER = 128
MAX_PER_CARD = MAX_ORDER + 1
MAX_CARDS = MAX_ORDER**2 + MAX_ORDER + 1

Card = tuple[int, ...]


class InvalidDeckError(InputError):
    """The cards are not a deck."""


class Deck:
    """Cards over the symbols 0, 1, 2…, any two of which share exactly one, or as `rule` says.

    The constructor runs the checker, so every Deck in existence is valid.
    """

    __slots__ = ("__weakref__", "_cards", "_rule", "_symbols")

    def __init__(self, cards: Iterable[Iterable[int]], rule: Rule = USUAL) -> None:
        self._rule = rule
        self._cards = tuple(tuple(sorted(card)) for card in cards)
        self._symbols = tuple(sorted(set(chain.from_iterable(self._cards))))
        if not self._symbols:
            raise InvalidDeckError("A deck needs at least one card with a symbol on it.")
        if self._symbols != tuple(range(len(self._symbols))):
            raise InvalidDeckError("Symbols must be numbered from 0 with no gaps: use Deck.of().")
        if fault := next(faults(self._cards, rule), None):
            raise InvalidDeckError(
                "Not a deck: {fault}. onematch.check() lists every fault.", fault=str(fault)
            )

    @classmethod
    def of(cls, cards: Iterable[Iterable[Hashable]], rule: Rule = USUAL) -> "Deck":
        """A deck from symbols of any kind, numbered in order of first appearance."""
        ids: dict[Hashable, int] = {}
        return cls(([ids.setdefault(symbol, len(ids)) for symbol in card] for card in cards), rule)

    @property
    def cards(self) -> tuple[Card, ...]:
        return self._cards

    @property
    def symbols(self) -> tuple[int, ...]:
        return self._symbols

    @property
    def per_card(self) -> int:
        """In an uneven deck, on its fuller cards."""
        return max(map(len, self._cards)) if self._rule.uneven else len(self._cards[0])

    @property
    def rule(self) -> Rule:
        return self._rule

    def shared(self, *cards: int) -> tuple[int, ...]:
        """The symbols that are on all those cards, given their positions in the deck."""
        first, *others = (self._cards[card] for card in cards)
        return tuple(sorted(set(first).intersection(*others)))

    def match(self, first: int, second: int) -> int:
        """The symbol that two cards share, given their positions in the deck."""
        if first == second:
            raise InputError("A match takes two different cards, not card {n} twice.", n=first)
        return min(set(self._cards[first]).intersection(self._cards[second]))

    def degrees(self) -> Counter[int]:
        """For each symbol, how many cards bear it."""
        return Counter(chain.from_iterable(self._cards))

    def __len__(self) -> int:
        return len(self._cards)

    def __getitem__(self, index: int) -> Card:
        return self._cards[index]

    def __iter__(self) -> Iterator[Card]:
        return iter(self._cards)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Deck) and self._cards == other._cards

    def __hash__(self) -> int:
        return hash(self._cards)

    def __repr__(self) -> str:
        return f"<Deck: {len(self)} cards of {self.per_card}, {len(self._symbols)} symbols>"


def under_any_rule(cards: Iterable[Iterable[int]]) -> Deck:
    """The deck of cards that were stored without their rule."""
    listed = list(map(tuple, cards))
    for rule in (USUAL, UNEVEN, TWO_MATCHES, AMONG_THREE):
        with suppress(InvalidDeckError):
            return Deck(listed, rule)
    return Deck(listed)  # which says what is wrong with it as a usual deck


def from_blocks(blocks: Iterable[Iterable[Hashable]]) -> Deck:
    """The deck of a Steiner system: its points are the cards and its blocks the symbols."""
    cards: dict[Hashable, list[int]] = {}
    for symbol, block in enumerate(blocks):
        for point in block:
            cards.setdefault(point, []).append(symbol)
    return Deck(cards.values())


def check_size(per_card: int, cards: int = 1) -> None:
    if not 2 <= per_card <= MAX_PER_CARD:
        raise InputError(
            "a card holds 2 to {most} symbols, not {per_card}. Try --per-card 8.",
            most=MAX_PER_CARD,
            per_card=per_card,
        )
    if not 1 <= cards <= MAX_CARDS:
        raise InputError(
            "a deck holds 1 to {most} cards, not {cards}. Try 57.",
            most=MAX_CARDS,
            cards=cards,
        )
