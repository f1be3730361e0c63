"""Other ways to cut a file into cards, for when the plain way gives no deck.

Each would spoil some names, such as "fish and chips", so only a much better fit can choose one.
"""

import re
from collections.abc import Iterator

from onematch.decks.formats import labels, looks
from onematch.files.documents import Table
from onematch.files.text import Line, Row, on_most

_MOST_TYPED = 200_000  # characters; a longer deck was written by a program, with plain separators
_SEPARATOR = r"[\t,;|│、，]"
_ALSO = (
    r"\s(?:and|et|und|y|&)\s",
    r"\s\s",
    r"\s",
    *(form.format(re.escape(sign)) for sign in "-–—/+·•:" for form in (r"\s{}\s", "{}")),
    r"(?<=[A-Z\d])(?=[A-Z\d])",  # ABC or 123, as books of geometry write a line of three points
)
_ROUND_A_NAME = " .*\"'[]“”"


def _gathered(lines: list[Line]) -> list[Line]:
    """With a line for each card that took several, below its label or between gaps."""
    cards: list[tuple[int, list[str]]] = []
    last = 0
    for n, text in labels.without_bullets(lines):
        if labels.is_label(text):
            cards.append((n, []))
        elif cards and (n == last + 1 or not cards[-1][1]):
            cards[-1][1].append(text)
        else:
            cards.append((n, [text]))
        last = n
    return [(n, ",".join(texts)) for n, texts in cards]


def _cuts(lines: list[Line], *, by_line: bool = True) -> Iterator[Table]:
    if len(lines) < 3:  # too few for a deck as rows, and for a card as columns
        return
    texts = [text for _, text in lines]
    for also in ("(?!)", *(mark for mark in _ALSO if on_most(texts, mark))):
        parted = [(n, re.split(f"{_SEPARATOR}|{also}", text)) for n, text in lines]
        rows = [Row(n, [" ".join(c.split()).strip(_ROUND_A_NAME) for c in cs]) for n, cs in parted]
        yield Table(rows, by_line=by_line)


def _grouped(table: Table) -> Iterator[Table]:
    """From a row for each card and symbol, as a database keeps them."""
    if any(len(row.cells) != 2 for row in table.rows):
        return
    key = bool(re.match(looks.CARD, table.rows[0].cells[1], re.IGNORECASE))
    cards: dict[str, Row] = {}
    for line, cells in table.rows:
        cards.setdefault(cells[key], Row(line, [])).cells.append(cells[not key])
    yield table._replace(rows=list(cards.values()))


def other_cuts(table: Table, lines: list[Line]) -> Iterator[Table]:
    """`lines` are those that the table was cut from, unless its file said what the cells are."""
    yield from _grouped(table)
    if table.listed:
        return
    lines = lines or [(n, "\t".join(cells)) for n, cells in table.rows]
    if sum(len(text) for _, text in lines) > _MOST_TYPED:
        return
    cards = labels.unlabelled(labels.without_remarks(lines))
    yield from _cuts(cards)
    yield from _cuts(_gathered(lines))
    if len(cards) == 1:
        ((_, text),) = cards
        yield from _cuts([*enumerate(text.split(";" if ";" in text else ","), 1)], by_line=False)


def cut_strings(table: Table) -> Iterator[Table]:
    """From a program's list that has one string for each card."""
    texts = [row.cells[0] for row in table.rows]
    if sum(map(len, texts)) <= _MOST_TYPED:
        yield from _cuts([*enumerate(texts, 1)], by_line=False)
