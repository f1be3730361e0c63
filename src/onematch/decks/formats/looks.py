"""Telling by their look which rows and columns are titles, headers or crosses."""

import re
from itertools import zip_longest

from onematch.decks.faults import usual_size
from onematch.decks.planes import full_size
from onematch.files.text import Row, counts_up

CROSS = frozenset({"x", "1", "1.0", "×", "✓", "✔", "*", "true", "vrai", "yes", "y", "●"})
NO_CROSS = frozenset({"", "0", "0.0", ".", "-", "·", "false", "faux", "no", "n"})
CARD = "(?:card|carte|carta|tarjeta|karte)"
_SYMBOL = "(?:symbole?|símbolo|picture|imagen?|bild)"
HEADING = re.compile(rf"(?:(?:{CARD}|{_SYMBOL})s?|no|n°|nr|id|#)[ _#]*\d*\.?:?", re.I)
_SYMBOL_HEADING = re.compile(rf"{_SYMBOL}[ _#]*\d+", re.I)
SAMPLE = 40  # cards that are enough to tell one reading from another


def filled(row: Row) -> list[str]:
    return [cell for cell in row.cells if cell]


def usual_width(rows: list[Row]) -> int:
    return usual_size(map(filled, rows))


def is_heading(row: Row, others: list[Row], usual: int, *, titles_only: bool) -> bool:
    """Judged by its look, never by whether it fits, or a bad first card would vanish."""
    cells = filled(row)
    elsewhere = {cell.casefold() for other in others[:200] for cell in other.cells}
    strange = [cell for cell in cells if cell.casefold() not in elsewhere]
    worded = [cell for cell in strange if not cell.isdecimal()]
    if titles_only:
        wholly = len(worded) == sum(not cell.isdecimal() for cell in cells) > 0
        return wholly and len(others) > 2 and not 0 <= len(cells) - usual <= 1
    # "Card 1" above "Card 2" only numbers its own row.
    numbering = bool(others) and counts_up([cells[0], filled(others[0])[0]])
    headed = any(HEADING.fullmatch(cell) for cell in strange if not numbering or cell != cells[0])
    numbers = all(cell.isdecimal() for other in others[:200] for cell in filled(other))
    counting = len(strange) == len(cells) and counts_up(cells[-usual + 1 :] if usual > 2 else cells)
    # The numbers of the columns, above rows that begin with theirs.
    cornered = len(cells) == usual - 1 and counts_up([filled(other)[0] for other in others[:200]])
    return (
        (cornered and counts_up(cells))
        or (headed and len(strange) * 2 > sum(not cell.isdecimal() for cell in cells))
        or (numbers and len(worded) == len(cells))
        or (len(strange) == len(cells) and (counting or counts_up(cells)) and not numbers)
    )


def _gives_sizes(row: Row, others: list[Row], usual: int) -> bool:
    """Whether it says how many cards or symbols follow, as "13 4" does, and is no card."""
    cells = filled(row)
    if len(cells) > 4 or not all(cell.isdecimal() and len(cell) < 7 for cell in cells):
        return False
    numbers, symbols = set(map(int, cells)), {c for other in others for c in filled(other)}
    wholes = {len(others), len(others) - 1, len(symbols)}  # one less, if another such line follows
    sized = numbers <= {*wholes, usual, usual - 1, 1} and (len(cells) == 1 or numbers & wholes)
    # In a small deck that has room for it, a first card, mistyped or not, has such numbers too.
    if abs(len(cells) - usual) <= 1 and len(others) < full_size(usual):
        sized = sized and int(cells[0]) == len(others) and usual in numbers
    shared = {len({*cells} & {*other.cells}) for other in others[:SAMPLE]}
    fits = len(cells) == usual and shared in ({1}, {2})
    return bool(sized) and not fits and len(others) > 2


def without_titles(rows: list[Row]) -> list[Row]:
    """Without the sizes and titles at the top, a last remark, or a title between groups."""
    usual = usual_width(rows)
    for end in (0, 0, 0, -1):
        others = rows[:-1] if end else rows[1:]
        short = len(filled(rows[end])) < usual - 1 or not end
        # A table of crosses may name more symbols in its header than any card has.
        header = (
            not end
            and len(filled(rows[0])) > usual
            and len(rows[0].cells) <= max((len(other.cells) for other in others[:200]), default=0)
        )
        titled = short and not header and is_heading(rows[end], others, usual, titles_only=True)
        if titled or (not end and _gives_sizes(rows[0], others, usual)):
            rows = others
    numeric = [all(map(str.isdecimal, filled(row))) for row in rows]
    if sum(numeric) < 0.7 * len(rows) or is_crosses(rows):
        return rows
    # Among cards of numbers, a line with several words, or with nothing else, is prose.
    words = [sum(not cell.isdecimal() for cell in filled(row)) for row in rows]
    headed = any(HEADING.fullmatch(cell) for cell in rows[0].cells)  # a header says more: keep it
    prose = [count >= min(2, len(filled(row))) for row, count in zip(rows, words, strict=True)]
    return [row for n, row in enumerate(rows) if not prose[n] or (headed and not n)]


def letter_matrix(rows: list[Row]) -> list[Row] | None:
    """Rows such as `Abc....`, as a table of crosses with the letters for a header."""
    texts = ["".join(row.cells) for row in rows]
    if not all(re.fullmatch(r"[A-Za-z.]+", text) for text in texts) or "." not in "".join(texts):
        return None
    columns = [{c.lower() for c in column} - {"."} for column in zip_longest(*texts, fillvalue=".")]
    if any(len(letters) > 1 for letters in columns):
        return None
    names = [min(letters, default="") for letters in columns]
    if len(set(filter(None, names))) < len(list(filter(None, names))):
        names = [str(n) for n in range(1, len(names) + 1)]
    return [
        Row(row.line, [name for name, c in zip(names, text, strict=False) if c != "."])
        for row, text in zip(rows, texts, strict=True)
    ]


def is_marks(cells: list[str]) -> bool:
    return all(cell.casefold() in CROSS or cell.casefold() in NO_CROSS for cell in cells)


def is_crosses(rows: list[Row]) -> bool:
    body = [cell for row in rows[1:SAMPLE] for cell in row.cells[1:]]
    marks = sum(is_marks([cell]) for cell in body)
    return len(body) >= 4 and marks >= 0.95 * len(body) and any(c.casefold() in CROSS for c in body)


def symbol_columns(rows: list[Row]) -> list[int]:
    """Where a header shows that only some columns hold symbols or crosses, those columns."""
    head, body = rows[0].cells, rows[1:SAMPLE]
    kept = [n for n, cell in enumerate(head) if _SYMBOL_HEADING.fullmatch(cell)]
    if len(kept) < 2 and len(body) > 2 and not is_marks(head[1:]):
        cells = ([row.cells[n] for row in body if n < len(row.cells)] for n in range(len(head)))
        kept = [n for n, column in enumerate(cells) if is_marks(column)]
        if kept == list(range(1, len(head))) or len(kept) < max(3, len(head) - 3):
            return []
        if not any(row.cells[n] for row in body for n in kept if n < len(row.cells)):
            return []  # the first card is only longer than the others
    elif any(row.cells[n] in head for row in body for n in kept if n < len(row.cells)):
        return []  # these are the names of symbols, not headings
    return kept if 1 < len(kept) < len(filled(rows[0])) else []
