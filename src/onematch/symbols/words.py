"""Words as faces: shaped, wrapped, and turned into paths so that no font is needed later."""

import re
import unicodedata
from functools import cache
from itertools import combinations
from pathlib import Path

import typst

from onematch.errors import InputError
from onematch.files.disk import package_folder
from onematch.symbols.symbol import TYPE_SIZE, Face
from onematch.symbols.themes import emoji_files, emoji_in, emoji_pattern, without_emoji
from onematch.symbols.typesetter import LETTERS, SIGNS, can_set, fonts, typeset
from onematch.symbols.vector import svg_face

MAX_LENGTH = 80
EARLY_READER = "early-reader"  # the font whose a and g are as children write them
# One ink for all: a word's own colour would give its match away, or contradict what it says.
_INK = "1a1a1a"
# A word is drawn once, so it can also take what this machine has in place of Noto.
_FAMILIES = [*LETTERS, "Arial", "DejaVu Sans", *SIGNS, "Noto Sans CJK SC"]
_OPPOSITES = "69 bq dp nu MW mw <> () [] {} ≤≥ ∩∪ ⊂⊃ ∧∨ ←→ ↑↓ ⇐⇒ ▲▼"
_UPSIDE_DOWN = {same: same for same in "018osxzlHINOSXZ +-−×÷=:/"} | {
    pair[at]: pair[1 - at] for pair in _OPPOSITES.split() for at in (0, 1)
}
_FLOATING = set("×←→⇐⇒⊂⊃")  # above the baseline, so an underline below it would seem a stray mark
_ANY_EMOJI = "😀"  # one wide character, which stands for each emoji while a text is measured
_GAP = r"(?<= )|(?<=\w\w-)|(?<=\))(?=\()"
# No line ends with the first of these signs, or begins with the second.
_BREAK = (
    "(?<![「（])(?<!« )(?=[^?!:;»….%€、。，？！」）ーぁぃぅぇぉっゃゅょァィゥェォッャュョ])(?<=.)"
)
# A short sum in brackets, 12 500 and 2 1/4.
_ONE_PIECE = re.compile(r"\((?=[^()]*\d)[^()]{1,14}\)|\b\d{1,3}(?: \d{3}){1,3}\b|\d \d+/")
_TEMPLATE = """
#import "emoji.typ": with-emoji
#let word = json("data.json")
#set page(width: auto, height: auto, margin: 24pt, fill: none)
#set text(font: word.fonts, size: word.size * 1pt, weight: word.weight, fill: rgb(word.ink))
#set text(dir: if word.rtl { rtl } else { ltr })
#set text(top-edge: "bounds", bottom-edge: "bounds") if word.tall
#set par(leading: 0.36em)
#set align(center)
#let body = word.lines.map(line => text(with-emoji(line))).join(linebreak())
#let underlined = box(
  text(bottom-edge: "bounds", body),
  inset: (bottom: word.drop * 1em),
  stroke: (bottom: 3.5pt + rgb(word.ink)),
)
#if word.underline { underlined } else { body }
"""


class FontError(InputError):
    """No word can be set, so leaving one out would not help."""


def needs_underline(text: str) -> bool:
    """Whether it reads as something else upside down, as 6, b, "pod" and 6 × 8 may."""
    # N and Z are each the other on its side. A tilted × is +, which underlined would be ±.
    if text in ("N", "Z", "×"):
        return True
    capitalised = text.istitle() and len(text) > 1  # a capital shows where the word starts
    if capitalised or not all(character in _UPSIDE_DOWN for character in text):
        return False
    turned = "".join(_UPSIDE_DOWN[character] for character in reversed(text))
    return turned != text and not re.search(r"\b0\d", turned)


def columns(text: str) -> int:
    """Its rough width in letters: a Chinese character or an emoji takes two, an accent none."""
    letters = (c for c in text if unicodedata.category(c) != "Mn")
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in letters)


def wrap(text: str) -> list[str]:
    """Break a phrase into the lines that make the most compact block, and no emoji in two."""
    emoji = emoji_pattern([*emoji_in(text), _ANY_EMOJI])
    found = iter(emoji.findall(text))
    lines = _compact(emoji.sub(_ANY_EMOJI, text))
    return ["".join(next(found) if c == _ANY_EMOJI else c for c in line) for line in lines]


def _breaks(text: str) -> list[int]:
    """Where a new line may begin."""
    wide = columns(text) > 1.5 * len(text) and " " not in text
    places = {found.end() for found in re.finditer(_BREAK if wide else f"{_BREAK}(?:{_GAP})", text)}
    for piece in _ONE_PIECE.finditer(text):
        places -= set(range(piece.start() + 1, piece.end()))
    return sorted(places)


def _compact(text: str) -> list[str]:
    if columns(text) <= 9:
        return [text]
    places = _breaks(text)

    def reach(lines: list[str]) -> float:
        return max(map(columns, lines)) ** 2 + (2.6 * len(lines)) ** 2

    options = (
        [text[a:b].strip() for a, b in zip((0, *cuts), (*cuts, None), strict=True)]
        for breaks in range(5 if len(places) < 21 else 3)
        for cuts in combinations(places, breaks)
    )
    return [line for line in min(options, key=reach) if line]


@cache
def _families(font: str | None) -> tuple[list[str], Path | None]:
    """The families to try in order, and the file that brings the first."""
    if font is None:
        return _FAMILIES, None
    if font == EARLY_READER:
        return ["Lexend", *_FAMILIES], package_folder("fontpkg_lexend")
    path = Path(font).resolve()
    if path.is_file():
        alone = typst.Fonts(False, False, [path.parent]).fonts()
        if found := [info.family for info in alone if info.path and Path(info.path) == path]:
            return [found[0], *_FAMILIES], path.parent
    elif font.casefold() in map(str.casefold, fonts(system=True).families()):
        return [font, *_FAMILIES], None
    raise FontError(
        "There is no font {font} on this machine. "
        "Give --font a .ttf or .otf file, an installed font's name, or early-reader.",
        font=font,
    )


def _reaches_up(letter: str) -> bool:
    """Whether its accents would meet the line above, as those of Ü and ễ do."""
    accents = sum(
        unicodedata.combining(mark) == 230 for mark in unicodedata.normalize("NFD", letter)
    )
    return accents + letter.isupper() > 1


def word_face(text: str, font: str | None = None, *, upright: bool = False) -> Face:
    if len(text) > MAX_LENGTH:
        raise InputError(
            "“{word}…” is longer than {limit} characters. Shorten it.",
            word=text[:30],
            limit=MAX_LENGTH,
        )
    families, folder = _families(font)
    directions = (unicodedata.bidirectional(character) for character in text)
    # From Armenian to the scripts of India and South-East Asia, whose lines need more height.
    tall = any(0x530 <= ord(character) < 0x1D00 for character in text)
    data = {
        "lines": (lines := wrap(text)),
        "fonts": families,
        "weight": 600 if font == EARLY_READER else 800,
        "tall": tall or any(map(_reaches_up, "".join(lines[1:]))),
        "ink": _INK,
        "size": TYPE_SIZE,
        "rtl": next((d for d in directions if d in ("L", "R", "AL")), "L") != "L",
        "underline": not upright and needs_underline(text),
        "drop": 0 if set(text) <= _FLOATING else 0.13,
    }
    # Fonts that come with onematch are tried alone first, so that most words are the same anywhere.
    exotic = tall or font not in (None, EARLY_READER)
    for system in (True,) if exotic else (False, True):
        if can_set(without_emoji(text), using := fonts(system, folder), families):
            (svg,) = typeset(_TEMPLATE, data, "svg", files=emoji_files(text), using=using)
            return svg_face(svg, text, "word")
    raise InputError(
        "No font here has every character of “{word}”. Write it another way (or install such a "
        "font, or name one with --font).",
        word=text,
    )
