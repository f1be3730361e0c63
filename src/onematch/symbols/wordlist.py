"""Word lists as people save them: an entry a line, and on it a cell for each face."""

import re
from itertools import filterfalse, pairwise
from statistics import mode
from typing import NamedTuple

from onematch.errors import InputError
from onematch.files.documents import Document, Table
from onematch.files.text import Row, unquoted
from onematch.locale import Text
from onematch.symbols.list_cells import (
    SEPARATOR_NAMES,
    UNIT,
    ListChoices,
    cut_lines,
)
from onematch.symbols.list_headings import count_headings, is_title
from onematch.symbols.list_labels import without_labels, without_margins
from onematch.symbols.list_markup import names_its_numbers


class WordList(NamedTuple):
    rows: list[Row]  # an entry each
    taken: ListChoices  # how it was read
    notes: list[Text]  # on all that was not taken as words
    question: Text | None  # where another reading is as likely


def _is_numbering(rows: list[Row]) -> bool:
    """Whether the first column goes up from the start, but for some lines that were deleted."""
    found = [re.fullmatch(r"(\d{1,6})(?:\.0+|[.):])?", row.cells[0]) for row in rows]
    numbers = [int(number[1]) for number in found if number]
    rising = len(numbers) == len(rows) > 1 and all(a < b for a, b in pairwise(numbers))
    return rising and numbers[0] <= 2 and numbers[-1] <= 1.5 * len(numbers) + 1


def _numbers_are_faces(rows: list[Row]) -> bool:
    seconds = [(row.cells[0], row.cells[1]) for row in rows if row.cells[1:]]
    counted = sum(word[0].isdigit() or not word[0].isalnum() for _, word in seconds)
    return names_its_numbers(seconds) or counted * 2 > len(seconds)


def _widths(rows: list[Row]) -> list[int]:
    return [len(row.cells) for row in filterfalse(is_title, rows)]


def _faces_only(rows: list[Row], numbered: bool | None) -> tuple[list[Row], list[str]]:
    width = mode(_widths(rows) or [1])
    numbered = numbered or _is_numbering([row for row in rows if len(row.cells) >= width][1:])
    return without_labels(rows, width, numbered=numbered)


def _largest(tables: list[Table], name: str, notes: list[Text]) -> list[Row]:
    table = max(tables, key=lambda table: sum(len(row.cells) for row in table.rows))
    if (count := len(tables)) > 1:
        notes.append(
            Text("{file} has {count} lists, and the longest was read.", file=name, count=count)
        )
    return table.rows


def understand(
    document: Document, name: str, choices: ListChoices, *, among_pairs: bool = False
) -> WordList:
    """`among_pairs` says that the list is being added to a deck of pairs."""
    pairs, numbered, header, separator = choices
    if separator not in (None, *SEPARATOR_NAMES):
        raise InputError(
            "There is no separator “{name}”. Use one of: {names}.",
            name=separator,
            names=", ".join(SEPARATOR_NAMES),
        )
    notes, question = list(filter(None, [document.guess])), None
    if tables := [] if document.lines else document.tables:
        rows, separator = _largest(tables, name, notes), None
    else:
        rows, separator, running = cut_lines(document.lines, name, choices, among_pairs=among_pairs)
        pairs = False if running else pairs
    left_out = list[str]()
    if pairs is not False:
        rows, left_out = without_margins(rows, may_have_head=header is not False)
    rows = [Row(n, list(filter(None, cells))) for n, cells in rows]
    rows = [row for row in (rows if tables else unquoted(rows)) if row.cells]
    if pairs is not False:
        rows, labels = _faces_only(rows, numbered)
        left_out += labels
    notes += [
        Text(
            "{file}: the column with “{text}” only sorts the entries, so it was left out.",
            file=name,
            text=text,
        )
        for text in left_out
    ]
    widths = _widths(rows)
    width = mode(widths or [1])
    listed = width == 1 and any(table.listed for table in tables)
    headed = header or (bool(rows) and rows[0].line in document.heads)
    start = 0 if header is False or listed else max(count_headings(rows, width), headed)
    headings, rows = rows[:start], rows[start:]
    if header is not False and not listed:
        sections, others = list[Row](), list[Row]()
        for row in rows:
            (sections if is_title(row) or row.line in document.heads else others).append(row)
        if len(sections) * 2 <= sum(widths):
            headings, rows = headings + sections, others
    for row in headings:
        notes.append(
            Text(
                "{file}, line {line}: “{text}” was taken as a heading.",
                file=name,
                line=row.line,
                text=" ".join(row.cells),
            )
        )
    if numbered is None:
        ids = any(row.cells[0].casefold() == "id" for row in headings)  # or Indonesian, if words
        ids = ids and all(row.cells[0].isdecimal() for row in rows)
        numbered = width > 1 and (ids or _is_numbering(rows))
        numbered &= width > 2 or not (pairs or _numbers_are_faces(rows))
        if numbered and width == 2 and not start:
            question = Text(
                "{file}: does “{number}” belong with “{word}”? It was taken as numbering, and left "
                "out (--pairs makes pairs of them).",
                file=name,
                number=rows[0].cells[0],
                word=rows[0].cells[-1],
            )
    if numbered := numbered and width > 1:
        rows, width = [Row(line, cells[1:]) for line, cells in rows if cells[1:]], width - 1
        if not question:
            notes.append(Text("{file}: the first column was taken as numbering.", file=name))
    if pairs is None:
        pairs = width <= 3 and (
            len(rows) > 1 or among_pairs or separator not in ("comma", "semicolon", "space")
        )
    decimals = (re.fullmatch(rf"\d+,\d+{UNIT}", row.cells[0]) for row in rows)
    if not choices.separator and separator == "none" and rows and all(decimals):
        question = Text(
            "{file}: is “{text}” one number? It was taken as one (--separator comma makes a pair "
            "of it).",
            file=name,
            text=rows[0].cells[0],
        )
    if not pairs:
        rows = [Row(line, [cell]) for line, cells in rows for cell in cells]
    elif width > 1:
        notes.append(Text("{file}: each line is one symbol with several faces.", file=name))
    return WordList(rows, ListChoices(pairs, numbered, start > 0, separator), notes, question)
