"""Telling a deck file from a word list, so that its very cards are printed."""

import shlex

from onematch.decks.deck import InvalidDeckError, under_any_rule
from onematch.decks.faults import usual_size
from onematch.decks.formats.doubting import everywhere, misfit
from onematch.decks.formats.reading import How, SeveralDecksError, deck_in
from onematch.decks.rule import USUAL
from onematch.decks.transcript import Transcript
from onematch.errors import InputError
from onematch.files.documents import Document

_NEARLY = 0.35  # the most misfit of a deck with mistakes; a list's lines fit far worse


def deck_to_print(document: Document, name: str, part: int | None) -> Transcript | None:
    try:
        written = deck_in(document, name, How(part=part))
    except SeveralDecksError:
        raise
    except InputError:
        return None
    cards = list(map(written.named, written.cards))
    if len(cards) < 4 or usual_size(written.cards) < 3 or everywhere(cards):
        return None
    try:
        under_any_rule(written.cards)
    except InvalidDeckError as error:
        if len(cards) < 6 or misfit(cards, USUAL) > _NEARLY:
            return None
        raise InputError(
            "{file} looks like a deck with faults. See them on the Maths page (or with: onematch "
            "check {typed}). If it is a list of words, put one on each line (or use --pairs or "
            "--no-pairs).",
            file=name,
            typed=shlex.quote(name) + (f" --part={part}" if part else ""),
        ) from error
    return written
