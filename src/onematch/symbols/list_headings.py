"""Telling a list's titles, and the heads of its columns, from its entries."""

import re

from onematch.files.text import Row, counts_up
from onematch.symbols.endings import names_a_picture
from onematch.symbols.list_cells import FEWEST_ENTRIES

LESSONS = "week|unit|lesson|list|semaine|unité|leçon|liste|semana|unidad|lección|woche|lektion"
_HEADINGS = frozenset({
    "word", "words", "wordlist", "list", "name", "names", "symbol", "symbols", "term", "terms",
    "definition", "vocabulary", "translation", "question", "questions", "answer", "answers",
    "front", "back", "picture", "image", "item", "items", "text", "label", "english", "french",
    "spanish", "german", "italian", "en", "fr", "es", "de", "id", "no", "n", "nr", "number",
    "index", "#", "n°", "mot", "mots", "liste", "nom", "noms", "symbole", "symboles", "vocabulaire",
    "traduction", "réponse", "numéro", "anglais", "français", "francais", "espagnol", "allemand",
    "italien", "palabra", "palabras", "vocabulario", "traducción", "pregunta", "respuesta",
    "inglés", "español", "francés", "alemán", "número", "wort", "wörter", "vokabeln", "frage",
    "antwort", "übersetzung", "deutsch", "englisch", "französisch", "spanisch", "nummer",
})  # fmt: skip
# Alone on a line these are as likely to be vocabulary as a heading.
_ALSO_WORDS = frozenset({
    "no", "n", "en", "es", "de", "id", "back", "front", "picture", "image", "number", "#", "answer",
})  # fmt: skip
_TITLE = re.compile(
    rf"#+ .+|(?=.*\w).*:|(?:{LESSONS}) \d+\b.*|.+ (?-i:Words|WORDS)"
    r"|(?:spelling|sight|bonus|challenge|vocabulary) (?:words|list)",
    re.IGNORECASE,
)


def is_title(row: Row) -> bool:
    return len(row.cells) == 1 and bool(_TITLE.fullmatch(row.cells[0]))


def is_heading(row: Row) -> bool:
    names = [cell.casefold().strip(" :") for cell in row.cells if cell]
    if len(names) == 1:
        return is_title(row) or all(word in _HEADINGS - _ALSO_WORDS for word in names[0].split())
    return sum(name in _HEADINGS for name in names) * 2 > len(names)


def _has_picture(row: Row) -> bool:
    return any(map(names_a_picture, row.cells))


def _has_number(row: Row) -> bool:
    return any(re.match(r"\W?\d", cell) and not names_a_picture(cell) for cell in row.cells)


def _stands_apart(rows: list[Row], width: int) -> bool:
    """Whether the first row alone names no picture, or alone has only words and no number."""
    first, *rest = rows
    if len(rest) < 3 or _has_picture(first):
        return False
    worded = all(re.match(r"[^\W\d]{2}\D+$", cell) for cell in first.cells)
    return (worded and all(map(_has_number, rest))) or (width > 1 and all(map(_has_picture, rest)))


def count_headings(rows: list[Row], width: int) -> int:
    if all(map(is_title, rows[:FEWEST_ENTRIES])):  # as entries such as "else:" are
        return 0
    start = 0
    for index, row in enumerate(rows[:4]):
        rest = [later.cells[0] for later in rows[index + 1 :]]
        above_numbers = (
            len(rest) > 2 and width > 1 and counts_up(rest) and not counts_up([row.cells[0], *rest])
        )
        title = index == start and len(row.cells) == 1 < width and rest
        heading = (
            index == start and rest and (is_heading(row) or _stands_apart(rows[index:], width))
        )
        if heading or above_numbers or title:
            start = index + 1
    return start
