"""Columns that only sort a list's entries, by unit or part of speech, and leaving them out.

A face that two entries share would match them both, so such a column would cost most of the list.
"""

import re

from onematch.files.text import Row, on_most
from onematch.symbols.list_cells import FEWEST_ENTRIES
from onematch.symbols.list_headings import LESSONS

_SORTING = re.compile(
    rf"(?:{LESSONS}|level|remarks?|notes?|niveau|remarques?|nivel|notas?|stufe|notiz(?:en)?) ?\d*",
    re.IGNORECASE,
)
_FEWEST_LABELS = 4  # that show a column to repeat itself
_ENTRIES = 0.8  # of a column's cells differ, if they are entries. In a table of cards, fewer do.
_SUM = r"\d ?[-−+×x*÷/:] ?\d"


def _sorts(column: list[str], *, of_pairs: bool, of_words: bool) -> bool:
    kinds = len(set(column[1:]))  # the first may be a heading
    if len(column[1:]) < max(_FEWEST_LABELS, 2 * kinds):
        return False
    if of_pairs:  # questions may share an answer
        return bool(_SORTING.fullmatch(column[0]))
    return of_words or kinds < FEWEST_ENTRIES  # and many sums their total


def without_labels(rows: list[Row], width: int, *, numbered: bool) -> tuple[list[Row], list[str]]:
    """Also gives the top of each column that went. `width` is that of most rows."""
    full = dict.fromkeys(tuple(row.cells) for row in rows if len(row.cells) >= width)
    columns = {at: [cells[at] for cells in full if cells[at:]] for at in range(numbered, width + 1)}
    if width < 2 or all(len(set(column)) < _ENTRIES * len(full) for column in columns.values()):
        return rows, []
    of_words = not on_most([" ".join(cells[numbered:]) for cells in full], _SUM)
    labels = {
        at: set(column)
        for at, column in columns.items()
        if _sorts(column, of_pairs=max(width, at + 1) - numbered <= 2, of_words=of_words)
    }
    bare = [
        Row(n, [cell for at, cell in enumerate(cells) if cell not in labels.get(at, ())] or cells)
        for n, cells in rows
    ]
    return bare, [columns[at][0] for at in labels]
