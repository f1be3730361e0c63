"""Columns that only sort a list's entries, by unit or part of speech, and leaving them out.

A face that two entries share would match them both, so such a column would cost most of the list.
One that is filled only here and there would put "Farm" on a card as a match for "hen".
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import dropwhile

from onematch.files.text import Row, on_most
from onematch.symbols.endings import names_a_picture
from onematch.symbols.list_cells import FEWEST_ENTRIES
from onematch.symbols.list_headings import LESSONS, is_heading

_REMARKS = re.compile("remarks?|notes|comments?|remarques?|notas|notiz(?:en)?", re.IGNORECASE)
_REFERENCES = re.compile("id|page|página|seite", re.IGNORECASE)
# These can be things to learn too, as in physics or music, so their head alone does not tell.
_GROUPS = f"{LESSONS}|level|niveau|nivel|stufe|topic|thème|th?ema|note|nota"
_SORTING = re.compile(rf"(?:{_GROUPS}|{_REMARKS.pattern}) ?\d*", re.IGNORECASE)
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


def _is_sparse(filled: list[str], rows: list[Row]) -> bool:
    return len(rows) >= max(_FEWEST_LABELS, 3 * len(filled))


def _names_groups(rows: list[Row]) -> bool:
    """Whether the first column has a word only where a group begins, as merged cells do."""
    named = [row.cells[0] for row in rows if row.cells[0]]
    if len(named) < 2 or not rows[0].cells[0] or not _is_sparse(named[1:], rows):
        return False
    return all(re.search(r"\w", name) and not names_a_picture(name) for name in named)


def _named_margins(rows: list[Row]) -> Iterator[tuple[int, str]]:
    """The place and head of each column whose head says that it holds no faces."""
    rows = list(dropwhile(lambda row: sum(map(bool, row.cells)) < 2, rows))
    heads = rows.pop(0).cells if rows else []
    others = [h for h in heads if h and not (_SORTING.fullmatch(h) or _REFERENCES.fullmatch(h))]
    if not is_heading(Row(0, others)):
        return
    columns = defaultdict(list)
    for at, cell in (each for row in rows for each in enumerate(row.cells) if each[1]):
        columns[at].append(cell)
    for at, head in enumerate(heads):
        # In front, numbers are numbering, which has a choice of its own.
        refers = at and _REFERENCES.fullmatch(head) and on_most(columns[at], r"\d")
        beside_faces = len(others) > 1 and (refers or _REMARKS.fullmatch(head))
        if beside_faces or (_SORTING.fullmatch(head) and _is_sparse(columns[at], rows)):
            yield at, head


def without_margins(rows: list[Row], *, may_have_head: bool) -> tuple[list[Row], list[str]]:
    """As `without_labels`, for columns that need not repeat. Empty cells must still be in place."""
    rows = [row for row in rows if any(row.cells)]
    tops = dict(_named_margins(rows) if may_have_head else ())
    if _names_groups(rows):
        tops.setdefault(0, rows[0].cells[0])
    bare = [Row(n, [cell for at, cell in enumerate(cells) if at not in tops]) for n, cells in rows]
    return bare, list(tops.values())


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
