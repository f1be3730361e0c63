"""Judging a deck: its faults if it has any, and else all that can be said of it."""

from collections import Counter
from collections.abc import Hashable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, combinations, islice
from typing import NamedTuple

from onematch.decks.budget import Budget, OutOfTimeError
from onematch.decks.building import counted, most_cards
from onematch.decks.deck import Deck
from onematch.decks.faults import Fault, faults, usual_size
from onematch.decks.growing import Completion, is_closed, missing_cards
from onematch.decks.planes import full_size
from onematch.decks.rule import AMONG_THREE, TWO_MATCHES, USUAL, Rule, rule_of
from onematch.decks.transcript import Transcript
from onematch.errors import InputError
from onematch.locale import Text, joined

MAX_FAULTS = 20_000
_EXAMPLES = 3  # of the faults of a deck that may have been misread
_MOST_UNDER_OTHER_RULES = 200  # cards, as every group of them is looked at
Written = Transcript | Iterable[Iterable[Hashable]]


class Finding(NamedTuple):
    kind: str
    cards: list[int]  # counted from 1
    places: list[str]
    symbols: list[str]
    message: Text


class Bound(NamedTuple):
    fact: int
    holds: bool
    message: Text


@dataclass(frozen=True)
class Report:
    """A property is None where it is not known, or was not settled in time."""

    valid: bool
    cards: int
    symbols: int
    per_card: int
    faults: list[Finding]
    degrees: dict[int, int]
    bounds: list[Bound] = field(default_factory=list)
    properties: dict[str, bool | None] = field(default_factory=dict)
    missing_cards: list[list[str]] = field(default_factory=list)
    notes: list[Text] = field(default_factory=list)
    doubt: Text | None = None  # of the reading; then `faults` has only the first few


def quoted(names: Iterable[str]) -> str:
    return ", ".join(f"“{name}”" for name in names)


def describe(fault: Fault, written: Transcript, size: int, rule: Rule = USUAL) -> Finding:
    places, names = list(map(written.place, fault.cards)), written.named(fault.symbols)
    values = {"first": places[0], "second": places[-1], "names": quoted(names)}
    if fault.kind == "size":
        count = len(written.cards[fault.cards[0]])
        message = Text(
            "{first}: {count} {count:symbol|symbols}, not {size}.", count=count, size=size, **values
        )
    elif fault.kind == "repeat":
        message = Text("{first}: {names} is there more than once.", **values)
    elif not rule.is_usual:
        message = Text(
            "{places}: {count} {count:symbol|symbols} in common, not {matches}. {names}",
            places=joined(places, ", "),
            count=len(names),
            matches=rule.matches,
            names=quoted(names),
        )
    elif fault.kind == "no-match":
        message = Text("{first} and {second}: no symbol in common.", **values)
    else:
        message = Text("{first} and {second}: both cards have {names}.", **values)
    return Finding(fault.kind, [c + 1 for c in fault.cards], [*map(str, places)], names, message)


def completion_note(completion: Completion) -> Text | None:
    if completion.cards is None:
        if completion.settled:
            return Text("These cards are not part of any full deck.")
        return Text("Time ran out before the missing cards were found.")
    if completion.unique is None:
        return Text("Time ran out before it was known whether other cards would do as well.")
    return None if completion.unique else Text("Other cards would do as well: this is one answer.")


def _bounds(written: Transcript, degree: Counter[int]) -> list[Bound]:
    cards, size, symbols = len(written.cards), len(written.cards[0]), len(degree)
    top, total, most = max(degree.values()), cards - 1 + size, full_size(size)
    least = -(-(size - 1) * (cards - 1) // size) + size
    sums = all(sum(map(degree.__getitem__, card)) == total for card in written.cards)
    return [
        Bound(1, top <= size, Text("Highest degree: {n}, of {most} at most.", n=top, most=size)),
        Bound(2, sums, Text("The degrees on each card add up to {n}.", n=total)),
        Bound(3, cards <= most, Text("Cards: {n}, of {most} at most.", n=cards, most=most)),
        Bound(
            4, symbols >= least, Text("Symbols: {n}, of {least} at least.", n=symbols, least=least)
        ),
    ]


def other_rule(written: Transcript) -> Rule | None:
    """The one under which cards that break the usual rule are a deck."""
    possible = 4 <= len(written.cards) <= _MOST_UNDER_OTHER_RULES
    # Any three cards of a trivial deck share one symbol too, even with a fault in it.
    several = possible and all(len({*a} & {*b}) > 1 for a, b in combinations(written.cards, 2))
    rules = (TWO_MATCHES, AMONG_THREE) if several else ()
    return next((rule for rule in rules if not next(faults(written.cards, rule), None)), None)


def _doubt(written: Transcript, rule: Rule) -> Text | None:
    if rule.is_usual and (other := other_rule(written)):
        return Text(
            "This is a valid deck of another kind. {rule} Check it with {flag}.",
            rule=other.in_words,
            flag=other.flag,
        )
    return written.doubt and Text(
        "The file may have been misread: {cause}", cause=written.doubt.cause
    )


def check(
    cards: Written, *, time_limit: float = 2, matches: int | None = None, among: int | None = None
) -> Report:
    """Judge cards of any hashable symbols. Only the searches are bound by `time_limit`.

    Any `among` cards must share `matches` symbols: any two one, unless a `Deck` has another rule.
    """
    written, rule = Transcript.of(cards), rule_of(matches, among)
    if isinstance(cards, Deck) and matches is among is None:
        rule = cards.rule
    if not rule.is_usual and len(written.cards) > _MOST_UNDER_OTHER_RULES:
        raise InputError(
            "{flag} checks up to {most} cards. Use fewer.",
            flag=rule.flag,
            most=_MOST_UNDER_OTHER_RULES,
        )
    count, size = len(written.cards), usual_size(written.cards)
    degree = Counter(chain.from_iterable(map(set, written.cards)))
    degrees = dict(sorted(Counter(degree.values()).items(), reverse=True))
    doubt = _doubt(written, rule)
    most = _EXAMPLES if doubt else MAX_FAULTS
    found = [describe(f, written, size, rule) for f in islice(faults(written.cards, rule), most)]
    notes = list(written.notes)
    if len(found) == MAX_FAULTS:
        notes.append(Text("Only the first {count} faults are listed.", count=MAX_FAULTS))
    if found:
        return Report(False, count, len(degree), size, found, degrees, notes=notes, doubt=doubt)
    if rule != USUAL:
        return Report(True, count, len(degree), size, [], degrees, notes=[rule.in_words, *notes])
    trivial, full = max(degrees) == count, count == full_size(size)
    completion = Completion(None, True)
    if size > 1 and not (trivial and count > size):
        completion = missing_cards(written.cards, Budget(time_limit))
        notes += filter(None, [completion_note(completion)])
    closed: bool | None = False if trivial or completion.cards else True if full else None
    if closed is None:
        with suppress(OutOfTimeError):
            closed = is_closed(written.cards, Budget(time_limit))
    beaten = trivial or closed is False or count < most_cards(size)
    properties = {
        "trivial": trivial,
        "closed": closed,
        "complete": False if beaten else True if full else None,
        "regular": len(degrees) == 1 and max(degrees) >= 2,
        # In a valid deck no two symbols are together twice, so counting the pairs is enough.
        "dual": count * size * (size - 1) == len(degree) * (len(degree) - 1),
    }
    added = completion.cards or []
    named = written.with_cards([*written.cards, *added]) if added else written
    bounds = [] if trivial else _bounds(written, degree)
    missing = [named.named(sorted(card)) for card in added]
    return Report(True, count, len(degree), size, [], degrees, bounds, properties, missing, notes)


def _answer(value: bool | None) -> Text:
    return Text("not known") if value is None else Text("yes") if value else Text("no")


def in_words(report: Report) -> list[Text]:
    """The report, a line at a time."""
    summary = counted(report.cards, report.per_card, report.symbols)
    if report.valid:
        lines = [Text("Valid. {summary}", summary=summary)]
    elif report.doubt:
        lines = [report.doubt, Text("As it was read: {summary} Its first faults:", summary=summary)]
        return [*lines, *(finding.message for finding in report.faults), *report.notes]
    else:
        count = len(report.faults)
        lines = [
            Text("Not valid: {count} {count:fault|faults}. {summary}", count=count, summary=summary)
        ]
    lines += [finding.message for finding in report.faults]
    spread = ", ".join(f"{count} × {degree}" for degree, count in report.degrees.items())
    lines.append(Text("Symbols × the cards that each is on: {degrees}.", degrees=spread))
    lines += [Text("Fact {n}. {fact}", n=bound.fact, fact=bound.message) for bound in report.bounds]
    if report.properties:
        lines.append(
            Text(
                "Trivial: {trivial}. Closed: {closed}. Complete: {complete}. Regular: {regular}. "
                "Dual property: {dual}.",
                **{name: _answer(value) for name, value in report.properties.items()},
            )
        )
    lines += [Text("Missing card: {names}", names=", ".join(card)) for card in report.missing_cards]
    return lines + report.notes
