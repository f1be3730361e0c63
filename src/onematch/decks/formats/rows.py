"""From a document to the rows that may be cards, a deck at a time."""

import re
from collections import Counter
from itertools import combinations, groupby, product

from onematch.decks.deck import MAX_CARDS
from onematch.decks.formats import looks
from onematch.decks.planes import full_size
from onematch.errors import InputError
from onematch.files.documents import MAX_CELLS, Document, Table, too_many_cells
from onematch.files.text import Line, Row, find_separator, only_emoji, split, without_emphasis

_LABEL = re.compile(
    r"\s*(?:[^\W\d]+ ?[#°]? ?\d+(?: [-–]|\s*[:.)=-]?)|\(?\d+(?:\s*[:.)]| [-–=]>?)|#\d+:?)"
    r"(?:\s+|(?<=:))(?=[^\s,;])"
)
# In a table of crosses such a sign comes again, and before a tab-separated row it is a cell.
_BULLET = re.compile(r"\s*([-*•◦●▪\uf000-\uf0ff])\s++(?=\w[^\t]*$)(?!.*\s\1(?:\s|$))")
_REMARK = re.compile(r"\s*(#|//)(\s|$)")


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


def _without(start: re.Pattern[str], numbered: list[Line]) -> list[Line]:
    return [(n, line[m.end() :] if (m := start.match(line)) else line) for n, line in numbered]


def _without_markup(numbered: list[Line]) -> list[Line]:
    """Bold and bullets that are on most lines. On a few, they may be part of a symbol's name."""

    def if_most_differ(old: list[Line], new: list[Line]) -> list[Line]:
        return new if len(set(new) - set(old)) > 0.7 * len(old) else old

    numbered = if_most_differ(numbered, [(n, without_emphasis(line)) for n, line in numbered])
    return if_most_differ(numbered, _without(_BULLET, numbered))


def _cut(numbered: list[Line], name: str) -> list[Row]:
    numbered = [(n, line) for n, line in numbered if not _REMARK.match(line)]
    if len(numbered) > MAX_CARDS + 10:
        raise too_many_cards(name)
    numbered = _without_markup(numbered)
    texts = [line for _, line in numbered]
    if sum(line.count(" ") - line.count("  ") * 2 for line in texts) > 2 * MAX_CELLS:
        raise too_many_cells(name)
    labels = [found[0] for line in texts if (found := _LABEL.match(line))]
    # "Card 3: sun key" has a label; "sym3 sym4 sym5" has none, and its first words repeat.
    marked = all(re.search(r"[-–:.)=#]|\w \d", label) for label in labels)
    distinct = len(set(labels)) == len(labels) or all(":" in label for label in labels)
    if marked and distinct and len(labels) > 0.7 * len(texts):
        numbered = _without(_LABEL, numbered)
    if separator := find_separator([line for _, line in numbered]):
        return split(numbered, separator, name)
    return [Row(n, _words(line)) for n, line in numbered]


def tables_of(document: Document, name: str) -> list[Table]:
    """Each with no empty row, and no empty column to its left."""
    tables = []
    for table in document.tables or [Table(_cut(document.lines, name))]:
        if sum(len(row.cells) for row in table.rows) > MAX_CELLS:
            raise too_many_cells(name)
        if rows := [row for row in table.rows if any(row.cells)]:
            margin = min(next(i for i, cell in enumerate(row.cells) if cell) for row in rows)
            tables.append(table._replace(rows=[Row(n, cells[margin:]) for n, cells in rows]))
    return tables


def _clash(pairs: list[tuple[Row, Row]]) -> float:
    return sum(len({*a.cells} & {*b.cells} - {""}) != 1 for a, b in pairs) / len(pairs)


def _size(rows: list[Row]) -> int:
    return Counter(len(looks.filled(row)) for row in rows).most_common(1)[0][0]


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
        size = _size(run)
        alike = last and _size(last) == size and len(last) + len(run) <= full_size(size) + 2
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
