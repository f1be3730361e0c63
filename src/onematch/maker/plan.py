"""Choosing the best deck for however many symbols there are."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import count

from onematch.decks import beyond, thrifty
from onematch.decks.building import build, deck_within, most_cards, summary_of
from onematch.decks.deck import Deck, under_any_rule
from onematch.decks.planes import full_size, has_plane, no_plane
from onematch.decks.rule import USUAL, Rule
from onematch.errors import InputError
from onematch.locale import Text
from onematch.maker.recipe import Recipe

MIN_SYMBOLS = 7
MAX_PER_CARD = 24
_MOST_UNASKED = 12  # more symbols than this on a card are too small unless the card grows
_BOXED = 8


def check_request(per_card: int | None, cards: int | None) -> None:
    if per_card is not None and not 2 <= per_card <= MAX_PER_CARD:
        raise InputError(
            "A printed card holds 2 to {most} symbols, not {size}. Try 8.",
            most=MAX_PER_CARD,
            size=per_card,
        )
    if cards is not None and not 1 <= cards <= full_size(MAX_PER_CARD):
        raise InputError(
            "A printed deck has 1 to {most} cards, not {cards}. Try 57.",
            most=full_size(MAX_PER_CARD),
            cards=cards,
        )


_within = lru_cache(maxsize=32)(deck_within)


def _size_for(cards: int) -> int:
    return next(size for size in count(3) if most_cards(size) >= cards)


@lru_cache(maxsize=32)
def _asked(per_card: int | None, cards: int | None, rule: Rule = USUAL) -> Deck:
    try:
        return build(per_card, cards=cards, matches=rule.matches, among=rule.among).deck
    except InputError as error:
        raise InputError(error.text) from error


def check_room(symbols: int, most: int) -> None:
    if symbols > most:
        raise InputError("A deck here holds up to {most} symbols. Remove some.", most=most)


def _under_rule(recipe: Recipe) -> list[Deck]:
    """The decks that its other wishes allow under a rule that is not the usual, smallest first."""
    rule, cards = recipe.rule, recipe.card_count
    if recipe.per_card:
        return [_asked(recipe.per_card, cards, rule)]
    sizes = [size for size in beyond.sizes(rule)[1:] if size <= MAX_PER_CARD]
    enough = [size for size in sizes if len(_asked(size, None, rule)) >= (cards or 0)]
    return [_asked(size, cards, rule) for size in (enough[:1] if cards else enough) or sizes[-1:]]


def most_symbols(recipe: Recipe) -> int:
    """How many symbols its cards could use at the very most."""
    per_card, cards = recipe.per_card, recipe.card_count
    if recipe.deck:
        return 1 + max(map(max, recipe.deck))
    if recipe.rule != USUAL:
        return len(_under_rule(recipe)[-1].symbols)
    if per_card is None and cards is None:
        return full_size(_MOST_UNASKED)
    return len(_asked(per_card or max(_BOXED, _size_for(cards or 0)), cards).symbols)


def symbols_to_fill(recipe: Recipe, *, further: bool = False) -> int:
    """How many symbols to top it up to. With `further`, a full deck goes on to the next size."""
    have = len(recipe.items)
    if recipe.per_card or recipe.card_count or recipe.deck:
        return most_symbols(recipe)
    if have == 0:
        return len(_asked(None, None, recipe.rule).symbols)
    if recipe.rule != USUAL:
        needs = (len(deck.symbols) for deck in _under_rule(recipe))
        return next((need for need in needs if need >= have + further), have)
    sizes = (full_size(size) for size in range(3, _MOST_UNASKED + 1) if has_plane(size))
    return next((size for size in sizes if size >= have + further), have)


@lru_cache(maxsize=32)
def _largest(have: int) -> Deck:
    """The deck with the most cards, at any size of card. Ties go to the one with more symbols."""
    sizes = [size for size in range(3, _MOST_UNASKED + 1) if has_plane(size)]
    best = _asked(max(size for size in sizes if full_size(size) <= have), None)
    for size in (size for size in sizes if have < full_size(size) < 2 * have):
        # Counting pairs of cards shows that n of them need n·size² / (n + size − 1) symbols, which
        # rules out most sizes without the search.
        if len(best) * size**2 <= have * (len(best) + size - 1):
            found = deck_within(size, have) or best
            best = max(best, found, key=lambda deck: (len(deck), len(deck.symbols)))
    return best


def _too_few(have: int, need: int) -> InputError:
    return InputError(
        "There {have:is|are} {have} {have:symbol|symbols}, and the smallest such deck "
        "needs {need}. "
        "Add {more} more, or fill up from a theme (--fill).",
        have=have,
        need=need,
        more=need - have,
    )


def choose(have: int, per_card: int | None, cards: int | None) -> tuple[Deck, list[Text]]:
    """The deck to make from `have` symbols, and what to tell its maker."""
    if cards is not None:
        least = _size_for(cards)
        sizes = [per_card] if per_card else range(max(_BOXED, least), least - 1, -1)
        options = [_asked(size, cards) for size in sizes]
        fitting = [deck for deck in options if len(deck.symbols) <= have]
        need = min(len(deck.symbols) for deck in options)
    elif per_card is not None:
        found = _within(per_card, have)
        fitting = [found] if found and len(found) >= 3 else []
        need = 3 * per_card - 3
    else:
        fitting, need = [_largest(have)] if have >= MIN_SYMBOLS else [], MIN_SYMBOLS
    if not fitting:
        raise _too_few(have, need)
    deck = fitting[0]
    notes = [] if has_plane(deck.per_card) else [no_plane(deck.per_card)]
    notes.append(summary_of(deck))
    if cards is None:
        notes += _next_step(deck, have, fixed=per_card is not None)
    return deck, notes


def _next_step(deck: Deck, have: int, *, fixed: bool) -> list[Text]:
    sizes = [deck.per_card] if fixed else filter(has_plane, range(3, _MOST_UNASKED + 1))
    for size in sizes:
        need = len(_asked(size, None).symbols)
        if need > have:
            hint = Text(
                "{more} more would give {cards} cards of {size}.",
                more=need - have,
                cards=most_cards(size),
                size=size,
            )
            return [hint]
    if fixed or have < full_size(_MOST_UNASKED + 2):
        return []
    why = Text(
        "That is the largest deck that prints legibly: with more than {size} symbols, each would "
        "be too small on a card of the usual size. For more, choose the symbols per card "
        "(--per-card) and a larger card (--size).",
        size=_MOST_UNASKED,
    )
    return [why]


def planned(recipe: Recipe) -> tuple[Deck, list[Text]]:
    """The deck that its items allow, and what to tell its maker. Raises where there is none."""
    have = len(recipe.items)
    if recipe.deck is not None:
        decks = [under_any_rule(recipe.deck)]
    elif recipe.rule != USUAL:
        decks = _under_rule(recipe)
    elif recipe.use_all and thrifty.FEWEST <= have <= thrifty.MOST:
        decks = [thrifty.using_all(have)]
    else:
        return choose(have, recipe.per_card, recipe.card_count)
    if not (fitting := [deck for deck in decks if len(deck.symbols) <= have]):
        raise _too_few(have, len(decks[0].symbols))
    deck = fitting[-1]
    return deck, [summary_of(deck), *_remarks(deck, have if recipe.use_all else 0)]


def with_none_spare(recipe: Recipe) -> list[Text]:
    """What using every item would give, for a maker who has asked for no particular deck."""
    have = len(recipe.items)
    asked = recipe.per_card or recipe.card_count or recipe.deck or recipe.rule != USUAL
    if asked or have > thrifty.MOST:
        return []
    cards = len(thrifty.using_all(have))
    return [Text("Using them all (--use-all) would give {cards} cards.", cards=cards)]


def _remarks(deck: Deck, used: int) -> list[Text]:
    if not deck.rule.is_usual:
        return [deck.rule.in_words]
    notes = []
    if used and deck.rule.uneven:
        notes.append(
            Text("No deck of equal cards is known that uses exactly {count} symbols.", count=used)
        )
    return [*notes, *_nearby(len(deck), used)] if used else notes


def _nearby(cards: int, used: int) -> Iterator[Text]:
    """Where a few symbols more or fewer would give many more cards, all of them used."""
    for more in range(1, min(4, thrifty.MOST - used) + 1):
        if len(better := thrifty.using_all(used + more)) >= 1.3 * cards:
            yield Text(
                "{more} more would give {cards} cards of {size}.",
                more=more,
                cards=len(better),
                size=better.per_card,
            )
            break
    for fewer in range(1, min(4, used - thrifty.FEWEST) + 1) if used <= thrifty.MOST else ():
        if len(better := thrifty.using_all(used - fewer)) >= 2 * cards:
            yield Text(
                "{fewer} fewer would give {cards} cards of {size}.",
                fewer=fewer,
                cards=len(better),
                size=better.per_card,
            )
            break
