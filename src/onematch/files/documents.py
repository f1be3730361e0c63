"""The one way from a file's bytes to rows, for decks and word lists alike."""

import io
import re
import zipfile
from collections.abc import Iterator
from typing import NamedTuple

from onematch.errors import InputError
from onematch.files import anki, brackets, latex
from onematch.files.disk import MB, too_large
from onematch.files.text import Line, Row, as_seen, cell_text, decode, lines
from onematch.locale import Text

MAX_CELLS = 2_500_000
_MOST_UNPACKED = 200 * MB
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_RULE = re.compile(r"[\s|:+]*[-=_─]{3}[-=_─\s|:+]*")  # as under the head of a Markdown table


class Table(NamedTuple):
    rows: list[Row]
    listed: bool = False  # a program's list, which has no header and is never on its side
    by_line: bool = True  # or else a row's `line` only counts the rows


class Document(NamedTuple):
    """Its tables, where the file itself says what the cells are. Otherwise its lines."""

    tables: list[Table]
    lines: list[Line]
    guess: Text | None = None  # about its encoding
    heads: frozenset[int] = frozenset()  # the lines that name the columns of a Markdown table


def too_many_cells(name: str) -> InputError:
    return InputError(
        "{file} has more than {cells} cells. Use a smaller file.", file=name, cells=MAX_CELLS
    )


def read_document(data: bytes, name: str, encoding: str | None = None) -> Document:
    if data.startswith(_WORKBOOKS):
        return Document([Table(rows) for rows in _sheets(data, name) if rows], [])
    text, guess = decode(data, name, encoding)
    if text.lstrip().startswith("{\\rtf"):
        text = as_seen(_without_rtf(text, name))
    if max(map(text.count, ",;\t&\n[({")) > MAX_CELLS:
        raise too_many_cells(name)
    if (found := brackets.json_tables(text, name)) is not None:
        return Document([Table(rows, True, by_line=False) for rows in found], [], guess)
    every = lines(text)
    if flashcards := anki.flashcards(every, name):
        return Document([Table(flashcards)], [], guess)
    tables = [Table(rows) for rows in latex.tables(text)]
    tables = tables or [Table(rows, listed=True) for rows in brackets.tables(text, name)]
    plain = [] if tables else [line for line in every if not _RULE.fullmatch(line[1])]
    heads = (n - 1 for n, line in every if "|" in line and _RULE.fullmatch(line))
    return Document(tables, plain, guess, frozenset(heads))


def _without_rtf(text: str, name: str) -> str:
    from striprtf.striprtf import rtf_to_text

    try:
        plain: str = rtf_to_text(text, errors="replace")  # type: ignore[no-untyped-call]
        return plain.encode("utf-16", "surrogatepass").decode("utf-16")  # RTF halves each emoji
    except (LookupError, TypeError, ValueError) as error:
        raise InputError("{file} is damaged. Save it as plain text.", file=name) from error


def _sheets(data: bytes, name: str) -> Iterator[list[Row]]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        if data.startswith(b"PK"):
            members = zipfile.ZipFile(io.BytesIO(data)).infolist()
            if sum(member.file_size for member in members) > _MOST_UNPACKED:
                raise too_large(name, _MOST_UNPACKED)
        book, cells = CalamineWorkbook.from_filelike(io.BytesIO(data)), 0
        for sheet in map(book.get_sheet_by_name, book.sheet_names):
            cells += sheet.height * sheet.width
            if cells > MAX_CELLS:
                raise too_many_cells(name)
            rows = enumerate(sheet.to_python(), 1 + (sheet.start or (0,))[0])
            yield [Row(n, texts) for n, row in rows if any(texts := list(map(cell_text, row)))]
    except (CalamineError, zipfile.BadZipFile, NotImplementedError, UnicodeError) as error:
        raise InputError(
            "{file} is not a spreadsheet that can be read. Save it as CSV or text.", file=name
        ) from error
