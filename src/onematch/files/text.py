"""Bytes as text, and text as lines and cells."""

import codecs
import csv
import io
import logging
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from onematch.errors import InputError
from onematch.locale import Text

# A terminal's colours, hints on where to break a line, and the marks of direction that come with
# what is copied from a chat or a translator.
_INVISIBLE = re.compile(
    r"\x1b\[[\d;]*m|[\x1a\ufeff\u200b\u2060\u00ad\u200e\u200f\u202a-\u202e\u2066-\u2069]"
)
_MOST_TYPED = 10_000  # characters of emoji on one line; no card or list of them is longer
_EMPHASIS = re.compile(r"(?<![\w*])(\*\*?|`)(?=[^\W\d])([^*`]+)(?<=\S)\1(?![\w*])")
_OPEN_CELL = re.compile(r'(?:^|[,;\t])"[^"]*$')
_QUOTED = re.compile(r"^[“‘„«']\s?([^“”„«»]+?)\s?[”’“»']$")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_SEPARATOR_HINT = re.compile(r'"?sep=(.)"?', re.IGNORECASE)
_FOREIGN_WORD = re.compile(r"\w{0,20}[^\x00-\x7f]\w{0,20}")

logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())  # `decode` says it instead

Line = tuple[int, str]  # with its number


class Row(NamedTuple):
    line: int
    cells: list[str]


def as_seen(text: str) -> str:
    """Names that look the same become the same, however they were typed or copied."""
    whole = text.encode(errors="replace").decode()  # half an emoji, or a file name's stray byte
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", whole))


def decode(data: bytes, name: str, encoding: str | None = None) -> tuple[str, Text | None]:
    """The text, and what to say if its encoding had to be guessed."""
    from bs4.dammit import UnicodeDammit

    guess = None
    if encoding:
        try:
            text = data.decode(encoding)
        except (LookupError, ValueError) as error:
            raise InputError(
                "{file} cannot be read as “{encoding}”. Name another encoding, such as utf-8, "
                "windows-1252 or shift-jis.",
                file=name,
                encoding=encoding,
            ) from error
    else:
        # It goes by a byte order mark, then tries UTF-8, and then asks chardet.
        read = UnicodeDammit(data, user_encodings=["utf-8"])
        if data and read.contains_replacement_characters:
            raise InputError(
                "{file} is in no encoding that could be guessed. Save it as UTF-8 (or name its "
                "--encoding).",
                file=name,
            )
        text, used = read.unicode_markup or "", read.original_encoding or "utf-8"
        if not codecs.lookup(used).name.startswith("utf") and (word := _FOREIGN_WORD.search(text)):
            guess = Text(
                "{file}: its encoding was guessed as {encoding}, which gives “{word}”. "
                "If that is garbled, save it as UTF-8 (or name its --encoding).",
                file=name,
                encoding=used,
                word=word[0],
            )
    text = as_seen(text)
    if _CONTROL.search(text):
        raise InputError(
            "{file} is not a text file. Save it as text or CSV (or name its --encoding).", file=name
        )
    return text, guess


def lines(text: str) -> list[Line]:
    """The lines that hold something, with their numbers. A quoted cell may span a few."""
    every, found = re.split(r"\r*\n|[\r\u2028\u2029]", text), []
    for index, line in enumerate(every):
        if line.count('"') % 2 and _OPEN_CELL.search(line):
            ends = (n for n in range(index + 1, min(index + 5, len(every))) if '"' in every[n])
            if (end := next(ends, None)) and every[end].count('"') % 2:
                line = " ".join(every[index : end + 1])
                every[index + 1 : end + 1] = [""] * (end - index)
        if line.strip() and not line.startswith("```"):
            found.append((index + 1, line))
    return found


def on_most(texts: Sequence[str], pattern: str | re.Pattern[str]) -> bool:
    return sum(bool(re.search(pattern, text)) for text in texts[:200]) * 2 > len(texts[:200])


def find_separator(texts: Sequence[str], candidates: str = "\t;,|") -> str | None:
    """The separator that most lines use, or None where most use none."""
    if texts and (hint := _SEPARATOR_HINT.fullmatch(texts[0].strip())):
        return hint[1]
    sample = [re.sub(r'"[^"]*"', "", text) for text in texts[:200]]
    uses = Counter({c: sum(c in text for text in sample) for c in candidates})
    best = max(uses.values(), default=0)
    if best * 2 <= len(sample):
        return None
    return next(c for c in candidates if uses[c] >= 0.8 * best)


def split(numbered: Sequence[Line], separator: str, name: str) -> list[Row]:
    """Cut each line into trimmed cells. Rows of nothing but separators are dropped."""
    rows = []
    # The only quotation mark in a text encloses nothing: it is an entry, or part of one.
    alone = sum(line.count('"') for _, line in numbered) == 1
    quote = None if alone else '"'
    for number, line in numbered:
        if _SEPARATOR_HINT.fullmatch(line.strip()):
            continue
        try:
            cells = next(
                csv.reader([line], delimiter=separator, quotechar=quote, skipinitialspace=True)
            )
        except csv.Error as error:
            raise InputError(
                "{file}, line {line}: this line is too long. Put one entry on each line.",
                file=name,
                line=number,
            ) from error
        cells = [" ".join(cell.split()) for cell in cells]
        if any(cells):
            rows.append(Row(number, cells))
    return rows


def unquoted(rows: list[Row]) -> list[Row]:
    """Without the quotes that are round most cells. A CSV's straight ones are gone already."""
    if not on_most([cell for row in rows[:200] for cell in row.cells], _QUOTED):
        return rows
    return [Row(n, [_QUOTED.sub(r"\1", cell) for cell in cells]) for n, cells in rows]


def without_emphasis(line: str) -> str:
    """A chat's **bold**, *italic* and `code` words come with their marks when they are copied."""
    return _EMPHASIS.sub(r"\2", line)


def only_emoji(text: str) -> list[str]:
    """Each emoji of a text that holds nothing else. A phone puts no space between them."""
    if text.isascii() or len(text) > _MOST_TYPED:
        return []
    import emoji

    found = [each["emoji"] for each in emoji.emoji_list(text)]
    return [] if emoji.replace_emoji(text).strip() else found


def counts_up(cells: Sequence[str]) -> bool:
    """Whether the cells read 1, 2, 3… or 0, 1, 2…, as a column of row numbers does."""
    found = [re.fullmatch(r"(?:[^\W\d]+\.? ?)?[#°]? ?(\d{1,6})(?:\.0+|[.):])?", c) for c in cells]
    numbers = [int(match[1]) for match in found if match]
    return (
        len(numbers) == len(cells) > 1
        and numbers[0] <= 1
        and numbers == list(range(numbers[0], numbers[0] + len(numbers)))
    )


def cell_text(value: object) -> str:
    """A value of a workbook or a program, as it would be typed."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else " ".join(as_seen(str(value)).split())


def csv_bytes(
    rows: Iterable[Iterable[str]], separator: str = ",", *, for_spreadsheets: bool = True
) -> bytes:
    """A cell that a spreadsheet would run as a formula gets a quote in front."""
    risky = re.compile(r"['=+@-]" if for_spreadsheets else "'")
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows(
        ["'" * bool(risky.match(cell)) + cell for cell in row] for row in rows
    )
    # Without the mark, Excel misreads anything but ASCII.
    marked = for_spreadsheets and not text.getvalue().isascii()
    return text.getvalue().encode("utf-8-sig" if marked else "utf-8")
