"""From a file's bytes to rows of cells, whatever kind of file it is."""

import ast
import io
import json
import re
import zipfile
from bisect import bisect
from typing import NamedTuple

from onematch.decks.deck import MAX_CARDS
from onematch.errors import InputError, too_new
from onematch.files.disk import MB, too_large
from onematch.files.text import Row, decode, find_separator, lines, split

MAX_BYTES = 20 * MB
MAX_CELLS = 2_500_000
JSON_VERSION = 1
_TOKEN = re.compile(r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|[][(){}]|[^][(){},\s]+""")
_OPENS_A_LIST = re.compile(r"""\s*(?:["']?[\w #]+["']?\s*[:=]\s*)?(?:array\()?[\[({]""")
_LABEL = re.compile(
    r"\s*(?:[^\W\d]+ ?[#°]? ?\d+\s*[:.)=-]?|\d+\s*[:.)]|#\d+:?)(?:\s+|(?<=:))(?=[^\s,;])"
)


class Sheet(NamedTuple):
    rows: list[Row]
    listed: bool = False  # a program's list, which has no header and is never on its side
    by_line: bool = True


def read_cells(data: bytes, name: str) -> Sheet:
    if data.startswith(b"PK\x03\x04"):
        return Sheet(_workbook(data, name))
    text = decode(data, name)
    numbered = [(n, line) for n, line in lines(text) if not re.match(r"\s*(#|//)(\s|$)", line)]
    texts = [line for _, line in numbered]
    if (cards := _json("\n".join(texts), name)) is not None:
        return Sheet([Row(n, card) for n, card in enumerate(cards, 1)], True, by_line=False)
    if texts and sum(bool(_OPENS_A_LIST.match(line)) for line in texts) * 3 > len(texts):
        return Sheet(_bracketed(numbered), listed=True)
    if len(texts) > MAX_CARDS + 10:
        raise too_many_cells(name)
    labels = [found[0] for line in texts if (found := _LABEL.match(line))]
    # "Card 3: sun key" has a label; "sym3 sym4 sym5" has none, and its first words repeat.
    marked = all(re.search(r"[:.)=#]|\w \d", label) for label in labels)
    if marked and len(set(labels)) == len(labels) > 0.7 * len(texts):
        numbered = [
            (n, line[m.end() :] if (m := _LABEL.match(line)) else line) for n, line in numbered
        ]
    if separator := find_separator(texts):
        rows = split(numbered, separator, name)
    else:
        rows = [Row(n, _words(line)) for n, line in numbered]
    if sum(len(row.cells) for row in rows) > MAX_CELLS:
        raise too_many_cells(name)
    return Sheet(rows)


def too_many_cells(name: str) -> InputError:
    return InputError(
        "{file} has more than {cards} cards or {cells} cells. Use a smaller file.",
        file=name,
        cards=MAX_CARDS,
        cells=MAX_CELLS,
    )


def _words(line: str) -> list[str]:
    if '"' not in line:
        return line.split()
    return [quoted or bare for quoted, bare in re.findall(r'"([^"]*)"|(\S+)', line)]


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else " ".join(str(value).split())


def _json(text: str, name: str) -> list[list[str]] | None:
    try:
        found = json.loads(text) if text.lstrip()[:1] in ("[", "{") else None
    except (ValueError, RecursionError):
        return None
    if isinstance(found, dict):
        if isinstance(version := found.pop("version", 0), int) and version > JSON_VERSION:
            raise too_new(name)
        found = found.get("cards", found.get("deck", found))
    if found is None:
        return None
    cards: list[list[str]] = []
    for card in (
        found.values() if isinstance(found, dict) else found if isinstance(found, list) else [0]
    ):
        if isinstance(card, dict):
            card = next((value for value in card.values() if isinstance(value, list)), None)
        if not isinstance(card, list) or any(isinstance(s, list | dict) for s in card):
            raise InputError(
                "{file}: card {n} is not a list of symbols. Write [[1, 2, 3], [1, 4, 5], …].",
                file=name,
                n=len(cards) + 1,
            )
        cards.append(list(map(_text, card)))
    return cards


def _bracketed(numbered: list[tuple[int, str]]) -> list[Row]:
    """The innermost lists, tuples or sets, as any language prints them."""
    text = "\n".join(line for _, line in numbered)
    breaks = [found.start() for found in re.finditer("\n", text)]
    rows: list[Row] = []
    current: Row | None = None
    for found in _TOKEN.finditer(text):
        token = found[0]
        if token in "[({":
            current = Row(numbered[bisect(breaks, found.start())][0], [])
        elif token in "])}":
            rows += [current] if current and current.cells else []
            current = None
        elif current:
            try:
                current.cells.append(_text(ast.literal_eval(token)) if token[0] in "'\"" else token)
            except (SyntaxError, ValueError):
                current.cells.append(token)
    return rows + ([current] if current and current.cells else [])


def _workbook(data: bytes, name: str) -> list[Row]:
    from openpyxl import load_workbook

    rows: list[Row] = []
    try:
        if sum(m.file_size for m in zipfile.ZipFile(io.BytesIO(data)).infolist()) > 10 * MAX_BYTES:
            raise too_large(name, 10 * MAX_BYTES)
        for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
            sheet.reset_dimensions()
            found, cells = [], 0
            for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
                cells += len(values)
                if cells > MAX_CELLS:
                    raise too_many_cells(name)
                if any(texts := list(map(_text, values))):
                    found.append(Row(number, texts))
            rows = max(rows, found, key=lambda sheet: sum(len(row.cells) for row in sheet))
    except InputError:
        raise
    except Exception as error:  # openpyxl passes on whatever its parsers raise
        raise InputError("{file} is not a readable .xlsx. Save it as CSV.", file=name) from error
    return rows
