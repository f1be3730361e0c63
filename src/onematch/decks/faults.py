"""The checker. It knows only the definition of a deck, and nothing of any construction."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Sized
from itertools import combinations
from typing import Literal, NamedTuple

from onematch.decks.rule import USUAL, Rule

Cards = Sequence[Sequence[int]]


class Fault(NamedTuple):
    kind: Literal["size", "repeat", "no-match", "many-matches"]
    cards: tuple[int, ...]
    symbols: tuple[int, ...] = ()


def bits(mask: int) -> Iterator[int]:
    """The positions of the set bits, lowest first."""
    while mask:
        low = mask & -mask
        yield low.bit_length() - 1
        mask ^= low


def holders(cards: Cards) -> list[int]:
    """For each symbol, the cards that bear it, as a bit mask."""
    count = 1 + max((max(card, default=-1) for card in cards), default=-1)
    rows = [bytearray(len(cards) // 8 + 1) for _ in range(count)]
    for index, card in enumerate(cards):
        byte, bit = index >> 3, 1 << (index & 7)
        for symbol in card:
            rows[symbol][byte] |= bit
    return [int.from_bytes(row, "little") for row in rows]


def usual_size(cards: Iterable[Sized]) -> int:
    return Counter(map(len, cards)).most_common(1)[0][0]


def _own_faults(index: int, card: Sequence[int], sizes: Sequence[int]) -> Iterator[Fault]:
    if len(card) not in sizes:
        yield Fault("size", (index,))
    if len(set(card)) != len(card):
        yield Fault("repeat", (index,), tuple(s for s, n in Counter(card).items() if n > 1))


def faults(cards: Cards, rule: Rule = USUAL) -> Iterator[Fault]:
    """Every fault."""
    size = max(map(len, cards)) if rule.uneven else usual_size(cards)
    sizes = range(size - rule.uneven, size + 1)
    return _pair_faults(cards, sizes) if rule.is_usual else _group_faults(cards, sizes, rule)


def _group_faults(cards: Cards, sizes: Sequence[int], rule: Rule) -> Iterator[Fault]:
    for index, card in enumerate(cards):
        yield from _own_faults(index, card, sizes)
    sets = list(map(frozenset, cards))
    for group in combinations(range(len(cards)), rule.among):
        shared = frozenset.intersection(*map(sets.__getitem__, group))
        if len(shared) != rule.matches:
            kind: Literal["no-match", "many-matches"]
            kind = "many-matches" if len(shared) > rule.matches else "no-match"
            yield Fault(kind, group, tuple(sorted(shared)))


def _pair_faults(cards: Cards, sizes: Sequence[int]) -> Iterator[Fault]:
    """Card by card. One machine word settles many pairs of cards at a time."""
    masks = holders(cards)
    others = [mask.bit_count() - 1 for mask in masks]
    everyone = (1 << len(cards)) - 1
    for index, card in enumerate(cards):
        distinct = set(card)
        yield from _own_faults(index, card, sizes)
        met = 0
        for symbol in card:
            met |= masks[symbol]
        # If it meets every other card, in as many meetings as there are cards, it meets each once.
        if met == everyone and sum(map(others.__getitem__, distinct)) == len(cards) - 1:
            continue
        once = twice = 0
        for symbol in distinct:
            twice |= once & masks[symbol]
            once |= masks[symbol]
        for later in bits((everyone ^ once | twice) >> index + 1):
            other = index + 1 + later
            shared = tuple(sorted(distinct.intersection(cards[other])))
            yield Fault("many-matches" if shared else "no-match", (index, other), shared)
