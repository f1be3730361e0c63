"""Telling a deck file from a word list, so that its very cards are printed."""

from collections import Counter

from onematch.decks.deck import InvalidDeckError, under_any_rule
from onematch.decks.faults import usual_size
from onematch.decks.formats.doubting import everywhere, misfit
from onematch.decks.formats.reading import How, chosen, decks_in
from onematch.decks.rule import USUAL
from onematch.decks.transcript import Transcript
from onematch.errors import InputError
from onematch.files.documents import Document
from onematch.files.names import for_the_shell

_NEARLY = 0.35  # the most misfit of a deck with mistakes; a list's lines fit far worse
_LEEWAY = 0.09  # enough for a slip in 13 cards; seven sums, cut at their signs, can reach 0.1
_JOINS = 2 / 3  # what is on more of the lines is no symbol, but a word such as "the" or "="
_OPERATORS = frozenset("+-−–×x*÷/:")


def _is_meant_as_a_deck(written: Transcript) -> bool:
    cards = list(map(written.named, written.cards))
    if len(cards) < 4 or usual_size(written.cards) < 3 or everywhere(cards):
        return False
    if all(card[1:] and card[1] in _OPERATORS for card in cards):  # a few sums can fit by luck
        return False
    commonest = max(Counter(name for card in cards for name in set(card)).values())
    if len(cards) >= 6 and commonest <= _JOINS * len(cards) and misfit(cards, USUAL) <= _NEARLY:
        return True
    try:  # a small deck, or one of another rule, must have no fault
        under_any_rule(written.cards)
    except InvalidDeckError:
        return False
    return True


def deck_to_print(document: Document, name: str, part: int | None) -> Transcript | None:
    try:
        decks = decks_in(document, name, How(), _LEEWAY)
    except InputError:
        return None
    # A list in sections has several parts too.
    if not any(map(_is_meant_as_a_deck, decks)):
        return None
    written = chosen(decks, name, part)
    try:
        under_any_rule(written.cards)
    except InvalidDeckError as error:
        raise InputError(
            "{file} looks like a deck with faults. See them on the Maths page (or with: onematch "
            "check {typed}). If it is a list of words, put one on each line (or use --pairs or "
            "--no-pairs).",
            file=name,
            typed=for_the_shell(name) + (f" --part={part}" if part else ""),
        ) from error
    return written
