"""Word lists as people save them: an entry a line, and on it a cell for each face."""

import re
from collections import Counter

from onematch.files.text import Row, counts_up, find_separator, lines, split
from onematch.locale import Text

_HEADINGS = frozenset({
    "word", "words", "wordlist", "list", "name", "names", "symbol", "symbols", "term", "terms",
    "definition", "vocabulary", "translation", "question", "questions", "answer", "answers",
    "front", "back", "picture", "image", "item", "items", "text", "label", "english", "french",
    "spanish", "german", "italian", "en", "fr", "es", "de", "id", "no", "n", "nr", "number",
    "index", "#", "n°", "mot", "mots", "liste", "nom", "noms", "symbole", "symboles", "vocabulaire",
    "traduction", "réponse", "numéro", "anglais", "français", "francais", "espagnol", "allemand",
    "italien",
})  # fmt: skip
# Alone on a line these are as likely to be vocabulary as a heading.
_ALSO_WORDS = frozenset({
    "no", "n", "en", "es", "de", "id", "back", "front", "picture", "image", "number", "#", "answer",
})  # fmt: skip
_BULLET = re.compile(r"(?:\d{1,4}(?:[.)](?!\d)| [-–:](?= \D)|:(?= ))\s*|[-*•–·]\s+)(?=\S)")


def _is_heading(cells: list[str]) -> bool:
    names = [cell.casefold().strip(" :") for cell in cells if cell]
    if len(names) == 1:
        words = names[0].split()
        titled = cells[0].endswith(":") or cells[0].startswith("# ")
        return titled or all(word in _HEADINGS - _ALSO_WORDS for word in words)
    return sum(name in _HEADINGS for name in names) * 2 > len(names)


def _rows(text: str, name: str) -> list[Row]:
    numbered = lines(text)
    if sum(bool(_BULLET.match(line.strip())) for _, line in numbered) * 2 > len(numbered):
        numbered = [
            (n, _BULLET.sub("", t.strip(), 1) if _BULLET.match(t.strip()) else t)
            for n, t in numbered
        ]
    texts = [line for _, line in numbered]
    # A comma between digits, on a line with nothing else, may be a decimal comma: 0,5.
    decimals = all(re.fullmatch(r"\s*-?\d+(,\d+)?\s*", line) for line in texts)
    if separator := None if decimals else find_separator(texts):
        return split(numbered, separator, name)
    if sum(" = " in line for line in texts) * 2 > len(texts):
        return [Row(n, [cell.strip() for cell in t.rsplit(" = ", 1)]) for n, t in numbered]
    rows = split(numbered, "\x1f", name)
    spaced = [Row(row.line, row.cells[0].split(" ", 1)) for row in rows]
    if all(len(row.cells) == 2 and row.cells[1][0].isalpha() for row in spaced) and counts_up(
        [row.cells[0] for row in spaced]
    ):
        return spaced
    return [Row(n, cells[0].split()) for n, cells in rows] if len(rows) == 1 else rows


def read_words(text: str, name: str, pairs: bool | None = None) -> tuple[list[Row], list[Text]]:
    """The entries, and notes on every line or column that was not taken as words.

    `pairs` says whether a line's cells are faces of one symbol; None leaves it to their look.
    """
    rows, notes = _rows(text, name), []
    rows = [Row(line, [cell for cell in cells if cell]) for line, cells in rows]
    width = Counter(len(row.cells) for row in rows).most_common(1)[0][0] if rows else 0
    start = 0
    for index, row in enumerate(rows[:4]):
        rest = [later.cells[0] for later in rows[index + 1 :]]
        above_numbers = (
            len(rest) > 2 and width > 1 and counts_up(rest) and not counts_up([row.cells[0], *rest])
        )
        title = index == start and len(row.cells) == 1 < width and rest
        if (index == start and rest and _is_heading(row.cells)) or above_numbers or title:
            start = index + 1
    for row in rows[:start]:
        notes.append(
            Text(
                "{file}, line {line}: “{text}” was taken as a heading.",
                file=name,
                line=row.line,
                text=" ".join(row.cells),
            )
        )
    rows = rows[start:]
    firsts = [row.cells[0] for row in rows]
    numbering = width > 1 and counts_up(firsts) and all(first[0].isdigit() for first in firsts)
    if numbering and not (pairs and width == 2):
        rows = [Row(line, cells[1:]) for line, cells in rows if cells[1:]]
        width -= 1
        notes.append(Text("{file}: the first column was taken as numbering.", file=name))
    if pairs is None:
        pairs = len(rows) > 2 and width <= 3
    if not pairs:
        rows = [Row(line, [cell]) for line, cells in rows for cell in cells]
    elif width > 1:
        notes.append(Text("{file}: each line is one symbol with several faces.", file=name))
    return rows, notes
