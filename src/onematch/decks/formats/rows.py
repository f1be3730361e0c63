"""From a document to the rows that may be cards, a deck at a time."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations, groupby, product

from onematch.decks.deck import MAX_CARDS
from onematch.decks.formats import labels, looks
from onematch.decks.planes import full_size
from onematch.errors import InputError
from onematch.files.documents import Document, Table
from onematch.files.text import Line, Row, find_separator, only_emoji, split, unquoted
from onematch.files.workbooks import MAX_CELLS, too_many_cells


def too_many_cards(name: str) -> InputError:
    return InputError(
        "{file} has more than {cards} cards, or cards too large to check. Use a smaller file.",
        file=name,
        cards=MAX_CARDS,
    )


def _words(line: str) -> list[str]:
    if '"' not in line:
        words = line.split()
        return (len(words) == 1 and only_emoji(line)) or words
    return [quoted or bare for quoted, bare in re.findall(r'"([^"]*)"|(\S+)', line)]


def _cut(numbered: list[Line], name: str) -> list[Row]:
    numbered = labels.without_remarks(numbered)
    if len(numbered) > MAX_CARDS + 10:
        raise too_many_cards(name)
    if sum(line.count(" ") - line.count("  ") * 2 for _, line in numbered) > 2 * MAX_CELLS:
        raise too_many_cells(name)
    numbered = labels.unlabelled(numbered)
    if separator := find_separator([line for _, line in numbered]):
        return split(numbered, separator, name)
    return [Row(n, _words(line)) for n, line in numbered]


def trimmed(tables: Iterable[Table]) -> Iterator[Table]:
    """Those that hold something, each with no empty row, and no empty column to its left."""
    for table in tables:
        if rows := [row for row in table.rows if any(row.cells)]:
            margin = min(next(i for i, cell in enumerate(row.cells) if cell) for row in rows)
            yield table._replace(rows=[Row(n, cells[margin:]) for n, cells in rows])


def tables_of(document: Document, name: str) -> list[Table]:
    tables = document.tables or [Table(unquoted(_cut(document.lines, name)))]
    if any(sum(len(row.cells) for row in table.rows) > MAX_CELLS for table in tables):
        raise too_many_cells(name)
    return list(trimmed(tables))


def _clash(pairs: list[tuple[Row, Row]]) -> float:
    return sum(len({*a.cells} & {*b.cells} - {""}) != 1 for a, b in pairs) / len(pairs)


def runs(table: Table) -> list[Table]:
    """The table cut where one deck may end and another begin: at a gap or at a new size of row.

    Runs that fit each other are joined again, as a deck may have gaps between its groups.
    """
    steps = Counter(b.line - a.line for a, b in zip(table.rows, table.rows[1:], strict=False))
    step = max(steps, key=steps.__getitem__, default=1)
    marks = groupby(
        enumerate(table.rows), lambda at: (at[1].line - step * at[0], len(looks.filled(at[1])))
    )
    found: list[list[Row]] = []
    for run in (rows for _, group in marks if (rows := [row for _, row in group])[2:]):
        last = found[-1] if found else []
        size = looks.usual_width(run)
        alike = (
            last and looks.usual_width(last) == size and len(last) + len(run) <= full_size(size) + 2
        )
        if alike and _clash(list(product(last[-12:], run[:12]))) < 0.3:
            last += run
        else:
            found.append(run)
    if (
        len(found) < 2
        or _clash(list(combinations(table.rows[:: 1 + len(table.rows) // 40], 2))) == 0
    ):
        return [table]
    return [table._replace(rows=rows) for rows in found]
