"""What a word processor or a chat puts round a list's entries, and taking it off."""

import re
import unicodedata
from collections import Counter

from onematch.files.text import Line, without_emphasis

# Beside a 3, these show that the numbers are to be learnt: its name, its rank or its month.
_THREES = frozenset({
    "three", "trois", "tres", "drei", "tre", "três", "drie", "trzy", "tři", "tri", "trei", "три",
    "üç", "τρία", "kolme", "három", "trí", "tatu", "三", "さん", "san", "sān", "셋", "삼", "ثلاثة",
    "iii", "third", "3rd", "troisième", "tercero", "dritte", "march", "mars", "marzo", "märz",
})  # fmt: skip
_THREE_THINGS = re.compile(r"(\W{1,8}) ?\1 ?\1")  # so does a count, as in 🍎🍎🍎 or ● ● ●
_BULLET = re.compile(
    r"""\s*(?:
        (?:\((?=\d+\)\s))? (\d{1,4}) (?:[.)](?!\d)|[ ][-–:](?=[ ]\D)|:(?=[ ]))\s*
      | [-*+]\s+\[[ xX]\]\s+          # a task in Markdown
      | (?:[-*–·◦‣⁃]|\(?[a-z]\))\s+
      | o\t | [•\uf000-\uf0ff]\s*     # Word draws its bullets with the letters of other fonts
    )(?=\S)""",
    re.VERBOSE,
)
_SIGN = re.compile(r"\s*([^\w\s])\ufe0f?\s++(?=\W*[^\W\d])")  # before a word


def names_its_numbers(pairs: list[tuple[str, str]]) -> bool:
    threes = (word for number, word in pairs if number == "3")
    return any(word.casefold() in _THREES or _THREE_THINGS.fullmatch(word) for word in threes)


def _without_common_sign(lines: list[Line]) -> list[Line]:
    """Any dingbat or emoji that most lines begin with is a bullet. A sign of maths is not."""
    found = [(n, line, _SIGN.match(line)) for n, line in lines]
    for common, count in Counter(sign[1] for *_, sign in found if sign).most_common(1):
        if count > max(1, len(lines) / 2) and unicodedata.category(common) == "So":
            return [(n, f"• {t[s.end() :]}" if s and s[1] == common else t) for n, t, s in found]
    return lines


def plain(lines: list[Line], numbered: bool | None) -> list[Line]:
    """With no bullet and no bold. Numbers that are to be learnt stay, as a cell of their own."""
    lines = lines if numbered is False else _without_common_sign(lines)
    lines = [(n, without_emphasis(line)) for n, line in lines]
    found = [(n, line, _BULLET.match(line)) for n, line in lines]
    if sum(bool(bullet) for *_, bullet in found) * 2 <= len(lines):
        return lines
    pairs = [(b[1], line[b.end() :].strip()) for _, line, b in found if b and b[1]]
    kept = names_its_numbers(pairs) if numbered is None else not numbered
    return [
        (n, f"{b[1]}\t" * bool(kept and b[1]) + line[b.end() :] if b else line)
        for n, line, b in found
    ]
