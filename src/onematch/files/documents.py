"""The one way from a file's bytes to rows, for decks and word lists alike."""

import re
from typing import NamedTuple

from onematch.errors import InputError
from onematch.files import anki, brackets, latex
from onematch.files.text import Line, Row, as_seen, decode, lines
from onematch.files.workbooks import MAX_CELLS, SIGNATURES, read_sheets, too_many_cells, unreadable
from onematch.locale import Text

_RULE = re.compile(r"[\s|:+]*[-=_─]{3}[-=_─\s|:+]*")  # as under the head of a Markdown table
_ROW_TAG = re.compile(r"</(?:tr|row)>", re.IGNORECASE)  # many programs export HTML or XML as .xls


class Table(NamedTuple):
    rows: list[Row]
    listed: bool = False  # a program's list, which has no header and is never on its side
    by_line: bool = True  # or else a row's `line` only counts the rows


class Document(NamedTuple):
    """Its tables, where the file itself says what the cells are. Otherwise its lines.

    It has both if its brackets could hold cards, but in a word list would be part of the entries.
    """

    tables: list[Table]
    lines: list[Line]
    guess: Text | None = None  # about its encoding
    heads: frozenset[int] = frozenset()  # the lines that name the columns of a Markdown table


def read_document(data: bytes, name: str, encoding: str | None = None) -> Document:
    if data.startswith(SIGNATURES):
        return Document([Table(rows) for rows in read_sheets(data, name)], [])
    text, guess = decode(data, name, encoding)
    if text.lstrip().startswith("{\\rtf"):
        text = as_seen(_without_rtf(text, name))
    if text.lstrip().startswith("<") and len(_ROW_TAG.findall(text)) > 2:
        raise unreadable(name)
    if max(map(text.count, ",;\t&\n[({")) > MAX_CELLS:
        raise too_many_cells(name)
    if (found := brackets.json_tables(text, name)) is not None:
        return Document([Table(rows, True, by_line=False) for rows in found], [], guess)
    every = lines(text)
    if flashcards := anki.flashcards(every, name):
        return Document([Table(flashcards)], [], guess)
    if tables := [Table(rows) for rows in latex.tables(text)]:
        return Document(tables, [], guess)
    found, sure = brackets.tables(text, name)
    tables = [Table(rows, listed=True) for rows in found]
    plain = [] if sure else [line for line in every if not _RULE.fullmatch(line[1])]
    heads = (n - 1 for n, line in every if "|" in line and _RULE.fullmatch(line))
    return Document(tables, plain, guess, frozenset(heads))


def _without_rtf(text: str, name: str) -> str:
    from striprtf.striprtf import rtf_to_text

    try:
        plain: str = rtf_to_text(text, errors="replace")  # type: ignore[no-untyped-call]
        return plain.encode("utf-16", "surrogatepass").decode("utf-16")  # RTF halves each emoji
    except (LookupError, TypeError, ValueError) as error:
        raise InputError("{file} is damaged. Save it as plain text.", file=name) from error
