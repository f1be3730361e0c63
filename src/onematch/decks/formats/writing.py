"""From cards to the bytes of a deck file."""

import io
import json
import re
from collections.abc import Callable, Iterable
from os import PathLike
from pathlib import Path
from string import ascii_lowercase

from onematch.decks.deck import Deck, under_any_rule
from onematch.decks.featured import featured
from onematch.decks.transcript import Transcript
from onematch.errors import InputError
from onematch.files import disk
from onematch.files.brackets import JSON_VERSION
from onematch.files.text import csv_bytes
from onematch.files.workbooks import MAX_CELLS


def _text(written: Transcript) -> bytes:
    if any(re.search(r"""[\s,;|"]|^[#'\[({]""", name) for name in written.names):
        return csv_bytes(map(written.named, written.cards), for_spreadsheets=False)
    return "".join(" ".join(written.named(card)) + "\n" for card in written.cards).encode()


def _csv(written: Transcript) -> bytes:
    return csv_bytes(map(written.named, written.cards))


def _json(written: Transcript) -> bytes:
    numbers = all(re.fullmatch(r"0|[1-9][0-9]{0,8}", name) for name in written.names)
    values = [int(name) if numbers else name for name in written.names]
    rows = (json.dumps([values[s] for s in card], ensure_ascii=False) for card in written.cards)
    return (f'{{"version": {JSON_VERSION}, "cards": [\n' + ",\n".join(rows) + "\n]}\n").encode()


def _workbook(rows: Iterable[Iterable[str]]) -> bytes:
    from openpyxl import Workbook

    book, buffer = Workbook(), io.BytesIO()
    for row, texts in enumerate(rows, 1):
        for column, text in enumerate(texts, 1):
            if text:
                cell = book.worksheets[0].cell(row, column, re.sub(r"[\x00-\x1f]", " ", text))
                cell.data_type, cell.number_format = "s", "@"
    book.save(buffer)
    return buffer.getvalue()


def columns(written: Transcript) -> list[int]:
    """The symbols in use, for a table with a cell for each card and symbol."""
    used = sorted({symbol for card in written.cards for symbol in card})
    if len(used) * len(written.cards) > MAX_CELLS:
        raise InputError(
            "that table would have over {most} cells. Use --format text.", most=MAX_CELLS
        )
    return used


def _crosses(written: Transcript) -> list[list[str]]:
    used = columns(written)
    rows = ([str(n), *("x" * (s in card) for s in used)] for n, card in enumerate(written.cards, 1))
    return [["card", *written.named(used)], *rows]


def _letters(written: Transcript) -> bytes:
    used = columns(written)
    column = {symbol: index for index, symbol in enumerate(used)}
    deck = under_any_rule([column[symbol] for symbol in card] for card in written.cards)
    rows = []
    for card, star in zip(deck, featured(deck), strict=True):
        cells = [ascii_lowercase[s % 26] if s in card else "." for s in deck.symbols]
        cells[star] = cells[star].upper()
        rows.append("".join(cells) + "\n")
    return "".join(rows).encode()


FORMATS: dict[str, Callable[[Transcript], bytes]] = {
    "text": _text,
    "csv": _csv,
    "json": _json,
    "xlsx": lambda written: _workbook(map(written.named, written.cards)),
    "crosses": lambda written: csv_bytes(_crosses(written)),
    "letters": _letters,
}


def format_of(path: Path | None) -> str:
    suffix = path.suffix.lower() if path else ""
    if suffix in (".pdf", ".svg", ".png", ".onematch"):
        raise InputError("{path} is not a deck file. Use .txt, .csv, .json or .xlsx.", path=path)
    return suffix[1:] if suffix in (".csv", ".json", ".xlsx") else "text"


def deck_bytes(written: Transcript, path: Path | None, form: str | None) -> bytes:
    if form == "crosses" and path and path.suffix.lower() == ".xlsx":
        return _workbook(_crosses(written))
    return FORMATS[form or format_of(path)](written)


def write_deck(
    cards: Deck | Transcript, path: str | PathLike[str], form: str | None = None
) -> None:
    """Write a deck file, in one of FORMATS or else as the path's ending suggests."""
    if form is not None and form not in FORMATS:
        raise InputError(
            "there is no format “{form}”. Use {names}.", form=form, names=", ".join(FORMATS)
        )
    written = Transcript.of(cards)
    under_any_rule(Transcript.of(written.cards).cards)
    disk.write(Path(path), deck_bytes(written, Path(path), form))
