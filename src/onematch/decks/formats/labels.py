"""What people write round a card's symbols, such as "Card 3:", and taking it off."""

import re

from onematch.decks.formats.looks import CARD
from onematch.files.text import Line, without_emphasis

_POINTER = r"\s*(?:[-=]{1,2}>|→)|[ ][-–—]"
_LABEL = re.compile(
    rf"""\s*+(?:
        [^,;:|"\t]{{1,40}}:(?=\s[^:]*$)         # any words before the line's only colon
      | [^\W\d]+[ ]?[#°]?[ ]?\d+(?:{_POINTER}|\s*[:.)=-]?)
      | \(?\d+(?:{_POINTER}|\s*(?:[:)]|\.-?)|[ ]=)
      | \#\d+:? | \w*\[\d+,?\](?:[ ]=)? | [A-Za-z]{{1,2}}[.)]
    )(?:\s+|(?<=:)(?![^:]*:))(?=[^\s,;])""",
    re.VERBOSE,
)
_LABEL_ALONE = re.compile(rf"\W*{CARD}[ _](?:#|n°|n[or]\.?)? ?(?:\d+|[a-z])\W*", re.IGNORECASE)
# In a table of crosses such a sign comes again, and before a tab-separated row it is a cell.
_BULLET = re.compile(r"\s*([-*•◦●▪\uf000-\uf0ff])\s++(?=\w[^\t]*$)(?!.*\s\1(?:\s|$))")
_REMARK = re.compile(r"\s*(#|//)(\s|$)")
_LAST_REMARK = re.compile(r"\s(?:#|//) \w.*|\s\(\d+ [^\W\d]+\)\s*$")


def without_remarks(lines: list[Line]) -> list[Line]:
    return [(n, line) for n, line in lines if not _REMARK.match(line)]


def is_label(line: str) -> bool:
    """Whether it only says which card follows."""
    return bool(_LABEL_ALONE.fullmatch(line))


def _without(start: re.Pattern[str], lines: list[Line]) -> list[Line]:
    return [(n, line[m.end() :] if (m := start.match(line)) else line) for n, line in lines]


def without_bullets(lines: list[Line]) -> list[Line]:
    return _without(_BULLET, lines)


def unlabelled(lines: list[Line]) -> list[Line]:
    """Without what is on most lines. On a few, it may be part of a symbol's name."""

    def if_most_differ(old: list[Line], new: list[Line]) -> list[Line]:
        return new if len(set(new) - set(old)) > 0.7 * len(old) else old

    lines = if_most_differ(lines, [(n, without_emphasis(line)) for n, line in lines])
    lines = if_most_differ(lines, without_bullets(lines))
    lines = if_most_differ(lines, [(n, _LAST_REMARK.sub("", line)) for n, line in lines])
    labels = [found[0] for _, line in lines if (found := _LABEL.match(line))]
    # "Card 3: sun key" has a label; "sym3 sym4 sym5" has none, and its first words repeat.
    marked = all(re.search(r"[-–—→:.)\]=#]|\w \d", label) for label in labels)
    distinct = len(set(labels)) == len(labels) or all(":" in label for label in labels)
    return if_most_differ(lines, _without(_LABEL, lines)) if marked and distinct else lines
