"""`complete` and `repair`: mending a deck, and saying what was done."""

import re
import unicodedata
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import chain, combinations, count, islice
from typing import NamedTuple

from onematch.decks.budget import Budget, OutOfTimeError
from onematch.decks.checking import Written, completion_note, describe, other_rule, quoted
from onematch.decks.deck import Deck, InvalidDeckError
from onematch.decks.faults import faults, holders, usual_size
from onematch.decks.growing import missing_cards, step_by_step
from onematch.decks.rewriting import Rows, mendings
from onematch.decks.transcript import Transcript
from onematch.locale import Text

_ENOUGH = 30  # equally short repairs to choose from
_MOST_NAMES_COMPARED = 400


class Mended(NamedTuple):
    """`cards` is None where nothing was found. `changes` counts cards added or symbols changed."""

    cards: Transcript | None
    changes: int
    unique: bool | None
    notes: list[Text]


def complete(cards: Written, *, time_limit: float = 10) -> Mended:
    """Add the cards that make the deck full, or failing that, as many as can be found."""
    written = Transcript.of(cards)
    if rule := other_rule(written):
        only = Text("Only a deck in which two cards share one symbol can be completed.")
        return Mended(None, 0, None, [rule.in_words, only])
    size = usual_size(written.cards)
    if fault := next(faults(written.cards), None):
        why = describe(fault, written, size).message
        raise InvalidDeckError("{fault} Repair the deck first.", fault=why)
    completion = missing_cards(written.cards, Budget(time_limit * 0.8))
    added, notes = completion.cards or [], list(filter(None, [completion_note(completion)]))
    if completion.cards is None and max(Counter(chain(*written.cards)).values()) <= size:
        with suppress(OutOfTimeError):
            for card in step_by_step(written.cards, Budget(time_limit * 0.2)):
                added.append(card)
    if completion.cards is None and not added:
        return Mended(None, 0, None, notes)
    whole = written.with_cards([*written.cards, *map(sorted, added)])
    Deck.of(whole.cards)
    told = [Text("Added: {names}", names=", ".join(whole.named(sorted(card)))) for card in added]
    if new := whole.names[len(written.names) :]:
        told.append(
            Text("{names}: on none of your cards, so the name is made up.", names=quoted(new))
        )
    return Mended(
        whole, len(added), completion.unique, (told or [Text("No card is missing.")]) + notes
    )


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", name.casefold()))


def _alike(first: str, second: str) -> bool:
    a, b = _plain(first), _plain(second)
    if not (a and b) or re.findall(r"\d+", a) != re.findall(r"\d+", b):
        return False
    return a == b or (min(len(a), len(b)) > 3 and SequenceMatcher(None, a, b).ratio() >= 0.8)


def _respell(written: Transcript, budget: Budget) -> tuple[Rows, list[Text]]:
    """Join two names that look alike where their cards have no other match."""
    cards, notes = list(written.cards), []
    masks = holders(cards)
    unmatched = {fault.cards for fault in islice(faults(cards), 20_000) if fault.kind == "no-match"}
    for pair in combinations(range(min(len(masks), _MOST_NAMES_COMPARED)) if unmatched else (), 2):
        usual, rare = sorted(pair, reverse=True, key=lambda symbol: masks[symbol].bit_count())
        if not masks[rare] or masks[rare] & masks[usual] or not _alike(*written.named(pair)):
            continue
        budget.spend()
        sides = [[i for i, card in enumerate(cards) if symbol in card] for symbol in (rare, usual)]
        joins = [(min(a, b), max(a, b)) in unmatched for a in sides[0] for b in sides[1]]
        if sum(joins) * 2 > len(joins):
            cards = [tuple(usual if s == rare else s for s in card) for card in cards]
            masks[rare], masks[usual] = 0, masks[rare] | masks[usual]
            wrong, right = written.named((rare, usual))
            notes.append(
                Text("“{wrong}” looks like a misspelling of “{right}”.", wrong=wrong, right=right)
            )
    return cards, notes


def copies(written: Transcript) -> dict[int, int]:
    """For each card that repeats an earlier one, which that is. A repair removes them."""
    first: dict[frozenset[int], int] = {}
    earliest = (first.setdefault(frozenset(card), n) for n, card in enumerate(written.cards))
    return {index: earlier for index, earlier in enumerate(earliest) if earlier != index}


def _without_copies(written: Transcript) -> tuple[Transcript, list[Text]]:
    place, removed = written.place, copies(written)
    notes = [
        Text("{second}: removed, as a copy of {first}.", second=place(index), first=place(earlier))
        for index, earlier in removed.items()
    ]
    kept = [index for index in range(len(written.cards)) if index not in removed]
    cards = tuple(written.cards[index] for index in kept)
    return replace(written, cards=cards, places=tuple(map(place, kept))), notes


def _changes(before: Transcript, after: Transcript) -> tuple[int, list[Text]]:
    total, notes = 0, []
    for index, (old, new) in enumerate(zip(before.cards, after.cards, strict=True)):
        gone = list((Counter(old) - Counter(new)).elements())
        come = list((Counter(new) - Counter(old)).elements())
        total += max(len(gone), len(come))
        values = {
            "place": before.place(index),
            "old": quoted(after.named(gone)),
            "new": quoted(after.named(come)),
        }
        if gone and come:
            notes.append(Text("{place}: {old} became {new}.", **values))
        elif gone or come:
            notes.append(
                Text("{place}: {new} was added.", **values)
                if come
                else Text("{place}: {old} was removed.", **values)
            )
    return total, notes


def repair(cards: Written, *, time_limit: float = 10) -> Mended:
    """Change as few symbols as will make the deck valid."""
    if rule := other_rule(Transcript.of(cards)):
        valid = Text("The deck is valid as it is.")
        return Mended(Transcript.of(cards), 0, True, [valid, rule.in_words])
    budget = Budget(time_limit)
    written, notes = _without_copies(Transcript.of(cards))
    size, changes, settled = usual_size(written.cards), 0, True
    found: dict[tuple[frozenset[int], ...], Rows] = {}
    try:
        start, misspellings = _respell(written, budget)
        notes += misspellings
        for changes in count():
            for rows in mendings(start, size, changes, budget):
                found.setdefault(tuple(map(frozenset, rows)), rows)
                if len(found) == _ENOUGH:
                    break
            if found:
                break
    except (OutOfTimeError, RecursionError):
        settled = False
    if not found:
        notes.append(
            Text(
                "Time ran out: any repair changes at least {count} {count:symbol|symbols}. "
                "Check the deck, and correct the worst cards by hand.",
                count=max(1, changes),
            )
        )
        return Mended(None, 0, None, notes)
    # Of equally short repairs, the likeliest is the one that invents the fewest symbols.
    mended = written.with_cards(min(found.values(), key=lambda rows: len(set(chain(*rows)))))
    Deck.of(mended.cards)
    total, told = _changes(written, mended)
    unique = False if len(found) > 1 else True if settled else None
    if unique is False:
        told.append(Text("Other repairs are just as short: compare this one with your cards."))
    elif unique is None:
        told.append(Text("Time ran out before it was known whether other repairs are as short."))
    return Mended(mended, total, unique, notes + told or [Text("The deck is valid as it is.")])
