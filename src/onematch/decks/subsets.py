"""Choosing some of a deck's cards: for even degrees, or for the fewest symbols."""

import random
from collections.abc import Iterator
from itertools import islice

from onematch.decks.deck import Deck
from onematch.decks.faults import bits, holders

# Bounds on work, not on time, so that the same question always gets the same answer.
_EFFORT = 400_000


def _keep(deck: Deck, cards: list[int]) -> Deck:
    return Deck.of((deck[index] for index in sorted(cards)), deck.rule)


def evenest(deck: Deck, count: int) -> Deck:
    """`count` cards whose symbols' degrees lie close together.

    The sum of the degrees and the sum of their squares are the same for every choice (fact 2),
    so it is the fourth powers of their distances from the mean that are brought down.
    """
    rng = random.Random(0)
    mean = count * deck.per_card / len(deck.symbols)
    cost = [(degree - mean) ** 4 for degree in range(count + 2)]
    order = rng.sample(range(len(deck)), len(deck))
    degrees = [0] * len(deck.symbols)

    def shift(card: int, by: int) -> float:
        change = 0.0
        for symbol in deck[card]:
            change += cost[degrees[symbol] + by] - cost[degrees[symbol]]
            degrees[symbol] += by
        return change

    for card in order[:count]:
        shift(card, 1)
    total = best_total = 0.0
    best = order[:count]
    steps = _EFFORT // deck.per_card // 2 if count < len(deck) else 0
    for step in range(steps):
        out, new = rng.randrange(count), rng.randrange(count, len(deck))
        change = shift(order[out], -1) + shift(order[new], 1)
        if change > rng.expovariate(1) * 8 * (1 - step / steps):
            shift(order[new], -1)
            shift(order[out], 1)
            continue
        order[out], order[new] = order[new], order[out]
        total += change
        if total < best_total - 1e-6:
            best, best_total = order[:count], total
    return _keep(deck, best)


def _shrinkings(deck: Deck) -> Iterator[tuple[int, int]]:
    """What giving up one symbol after another leaves: a mask of cards, and their symbols' count."""
    masks = holders(deck.cards)
    rng = random.Random(0)
    for _ in range(max(1, min(60, _EFFORT // len(masks) ** 2))):
        left, alive = (1 << len(deck)) - 1, rng.sample(masks, len(masks))
        while left:
            yield left, len(alive)
            left &= ~min(alive, key=int.bit_count)  # the cheapest first
            alive = [kept for mask in alive if (kept := mask & left)]


def leanest(deck: Deck, count: int) -> Deck:
    """`count` cards that take few symbols between them."""
    enough = {left: used for left, used in _shrinkings(deck) if left.bit_count() >= count}
    best = min(enough, key=enough.__getitem__)
    return _keep(deck, list(islice(bits(best), count)))


def largest_within(deck: Deck, symbols: int) -> Deck | None:
    """As many cards as can be had with no more than `symbols` symbols."""
    if len(deck.symbols) <= symbols:
        return deck
    fitting = [left for left, used in _shrinkings(deck) if used <= symbols]
    return _keep(deck, list(bits(max(fitting, key=int.bit_count)))) if fitting else None
