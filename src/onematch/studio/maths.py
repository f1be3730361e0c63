"""A worker's jobs for the maths page."""

from pathlib import Path
from typing import Any

from onematch.decks import checking, mending
from onematch.decks.deck import Deck
from onematch.decks.formats.reading import CardsIn, parse_deck
from onematch.decks.formats.writing import FORMATS
from onematch.decks.grid import arrange
from onematch.decks.planes import full_size
from onematch.decks.rule import USUAL
from onematch.decks.transcript import Transcript
from onematch.errors import InputError
from onematch.locale import Text, at_most

_SECONDS = 4
_LINES_SHOWN = 200
_CARDS_SHOWN = 183
_LARGEST_GRID = 12
_MOST_PRINTED = 60


def _read(text: str, cards_in: CardsIn | None, numbered: bool | None, language: str) -> Transcript:
    name = Text("Your deck").say(language)
    return parse_deck(
        text.encode(errors="replace"), name, cards_in=cards_in, numbered=numbered
    ).trusted(name)


def plane(whole: Transcript, present: int) -> dict[str, Any] | None:
    """What the explorer needs to lay a full deck out under any horizon."""
    deck = Deck(whole.cards) if len(whole.names) == len(whole.cards) else None
    if not deck or len(deck) != full_size(deck.per_card) or deck.per_card > _LARGEST_GRID:
        return None
    grids = [arrange(deck, horizon)._asdict() for horizon in deck.symbols]
    # The same plane the other way round: its symbols on the grid, and a line for each card.
    dual = Deck([n for n, card in enumerate(deck) if symbol in card] for symbol in deck.symbols)
    points = arrange(dual, len(deck) - 1)._asdict()
    return {
        "cards": deck.cards,
        "names": whole.names,
        "present": present,
        "grids": grids,
        "points": points,
    }


def _verdict(task: str, written: Transcript, result: mending.Mended) -> Text:
    if result.cards is None:
        return result.notes[-1]
    count = result.changes + max(0, len(written.cards) - len(result.cards.cards))
    if not count:
        return result.notes[0]
    if task == "complete":
        return Text("{count} {count:card|cards} added.", count=count)
    return Text("Mended with {count} {count:change|changes}.", count=count)


def examine(
    text: str, task: str, cards_in: CardsIn | None, numbered: bool | None, language: str
) -> dict[str, Any]:
    written = _read(text, cards_in, numbered, language)
    rule = checking.other_rule(written) or USUAL
    report = checking.check(
        written, time_limit=_SECONDS / 2, matches=rule.matches, among=rule.among
    )
    lines, mended = checking.in_words(report), None
    verdict, missing = lines[0], report.missing_cards
    if task != "check":
        mend = mending.complete if task == "complete" else mending.repair
        result = mend(written, time_limit=_SECONDS)
        mended, lines, verdict = result.cards, result.notes, _verdict(task, written, result)
    if mended and task == "complete":  # it adds what it can even where no full deck is in reach
        missing = [mended.named(card) for card in mended.cards[len(written.cards) :]]
    filled = Transcript.of([*map(written.named, written.cards), *report.missing_cards])
    shown = written.cards[:_CARDS_SHOWN]
    return {
        "valid": report.valid,
        "verdict": verdict.say(language),
        "lines": [line.say(language) for line in at_most(lines, _LINES_SHOWN)],
        "text": FORMATS["text"](mended).decode() if mended else None,
        "missing": missing,
        "cards": [written.named(card) for card in shown],
        "places": [written.place(n).say(language) for n in range(len(shown))],
        "whole": len(written.cards) <= _CARDS_SHOWN,
        "mended": [mended.named(card) for card in mended.cards[:_CARDS_SHOWN]] if mended else None,
        "copies": list(mending.copies(written)),
        "faults": [
            {"cards": f.cards, "symbols": f.symbols, "text": f.message.say(language)}
            for f in report.faults[:_LINES_SHOWN]
        ],
        "plane": plane(filled, len(written.cards)) if report.valid and rule == USUAL else None,
    }


def as_text(
    data: bytes,
    name: str,
    encoding: str | None,
    language: str,
    cards_in: CardsIn | None = None,
    numbered: bool | None = None,
) -> dict[str, object]:
    """A deck file of any kind, a card a line, and how it was read."""
    written = parse_deck(
        data, name, encoding=encoding, cards_in=cards_in, numbered=numbered
    ).trusted(name)
    notes = [note.say(language) for note in written.notes]
    return {"text": FORMATS["text"](written).decode(), "notes": notes}


def print_cards(cards: list[list[str]], path: Path) -> None:
    """A PDF of the missing cards, with each symbol's name where its picture would be."""
    from onematch.maker.making import make
    from onematch.press.printing import pdf

    written = Transcript.of(cards)
    if len(cards) > _MOST_PRINTED:
        raise InputError("Up to {most} cards can be printed here.", most=_MOST_PRINTED)
    design = make(Deck(written.cards), words=written.names)
    path.write_bytes(pdf(design, design.printing))
