"""What a word processor, a worksheet or a chat puts round a list's entries, and taking it off."""

import re
import unicodedata
from collections import Counter
from itertools import pairwise
from string import ascii_lowercase

from onematch.files.text import Line, counts_up, on_most, without_emphasis
from onematch.symbols.endings import ENDING

# Beside a 3, these show that the numbers are to be learnt: its name, its rank or its month.
_THREES = frozenset({
    "three", "trois", "tres", "drei", "tre", "três", "drie", "trzy", "tři", "tri", "trei", "три",
    "üç", "τρία", "kolme", "három", "trí", "tatu", "三", "さん", "san", "sān", "셋", "삼", "ثلاثة",
    "iii", "third", "3rd", "troisième", "tercero", "dritte", "march", "mars", "marzo", "märz",
})  # fmt: skip
_NAMES = {
    "3": _THREES,
    "13": frozenset({"thirteen", "treize", "trece", "dreizehn", "tredici", "treze", "dertien"}),
    "30": frozenset({"thirty", "trente", "treinta", "dreißig", "trenta", "trinta", "dertig"}),
}
_THREE_THINGS = re.compile(r"(\W{1,8}) ?\1 ?\1")  # so does a count, as in 🍎🍎🍎 or ● ● ●
# What closes a line's number. The stop of 1.5, 1.º or 1.jpg does not.
_STOP = rf"(?!{ENDING})(?:\.[-)]|\.[ ]-(?=[ ])|[°º]\)|[.)、．）])(?![\dºª])"
_BULLET = re.compile(
    rf"""\s*(?:
        (?:\((?=\d+\)\s)|（)? (\d{{1,4}})
        (?:{_STOP}|(?P<parting>[ ][-–:](?=[ ]\D)|:(?=[ ])|[-/](?=[ ][^\W\d])))\s*
      | [・*]\s*(?=[^\W\d])
      | (?:[-*+]\s+)?\[[ xX]?\]\s+      # a task
      | (?:[-*–—·◦‣⁃]|\(?[a-z](?:\.?\)|\.-))\s+
      | o\t | [•\uf000-\uf0ff]\s*     # Word draws its bullets with the letters of other fonts
    )(?=\S)""",
    re.VERBOSE,
)
# Before a word. A flag, or an emoji with a skin tone, is several characters.
_SIGN = re.compile(r"\s*([^\w\s][^\w\s!-~]{0,9}?)\ufe0f?\s++(?=\W*[^\W\d])")
_PICTORIAL = ("So", "Cn")  # in Unicode: other symbols, and emoji newer than this Python
_NUMBER = re.compile(rf"(?<!\S)(\d{{1,3}}){_STOP}\s*+(?=[^\W\d])")
_ODD_NUMBER = re.compile(r"^\s*(#\d+\s|\[\d+\]\s|[①-⑳])\s*(?=[^\W\d])")
_LETTER = re.compile(r"\s*([A-Za-z])[.)]\s+(\S)")
_SUM = re.compile(r"^(?!.*[^\W\d_²³¼-¾]{2}).*(?:[\d?_□]|\bx\b)")  # and no word
_BLANK = re.compile(r"(?:___|\.{5}|……|= ?\?)$")
_DAYS = 31
_YEAR = 1000  # no list's numbering starts so late


def names_its_numbers(pairs: list[tuple[str, str]]) -> bool:
    return any(
        word.lower() in _NAMES.get(number, ()) or (number == "3" and _THREE_THINGS.fullmatch(word))
        for number, word in pairs
    )


def _begin_entries(bullets: list[re.Match[str]]) -> bool:
    """Numbers may count no lines: "1492 - Columbus", "10 - ? = 4", "24. Dezember"."""
    if not all(bullet[1] for bullet in bullets):
        return False
    numbers = [int(bullet[1]) for bullet in bullets]
    sparse = max(numbers) - min(numbers) > 1.5 * len(numbers) + 1
    if not all(bullet["parting"] for bullet in bullets):
        steps = [after - before for before, after in pairwise(numbers)]
        dated = max(numbers) <= _DAYS and all("." in bullet[0] for bullet in bullets)
        return dated and sparse and min(steps) < 0 and steps.count(1) * 3 < len(steps)
    if on_most([bullet.string[bullet.end() :] for bullet in bullets], _SUM):
        return not counts_up([bullet[1] for bullet in bullets])
    return min(numbers) >= _YEAR or sparse


def _without_common_sign(lines: list[Line]) -> list[Line]:
    """Any dingbat or emoji that most lines begin with is a bullet. A sign of maths is not."""
    found = [(n, line, _SIGN.match(line)) for n, line in lines]
    for common, count in Counter(sign[1] for *_, sign in found if sign).most_common(1):
        if count > max(1, len(lines) / 2) and unicodedata.category(common[0]) in _PICTORIAL:
            return [(n, f"• {t[s.end() :]}" if s and s[1] == common else t) for n, t, s in found]
    return lines


def _without_hyphens(lines: list[Line]) -> list[Line]:
    """The hyphen of "-ing" is no bullet, but few endings are long or have a capital."""
    words = [found[1] for _, line in lines if (found := re.match(r"\s*-([^\W\d]+)", line))]
    whole = sum(len(word) > 6 or word.istitle() for word in words)
    if len(words) * 2 <= len(lines) or whole * 6 <= len(words):
        return lines
    return [(n, re.sub(r"^\s*-(?=[^\W\d])", "• ", line)) for n, line in lines]


def _a_number_a_line(lines: list[Line]) -> list[Line]:
    """Numbered entries share a line when they are set in columns, or copied from a PDF."""
    numbers = sorted(int(number) for _, line in lines for number in _NUMBER.findall(line))
    if len(numbers) < 4 or numbers != list(range(numbers[0], numbers[-1] + 1)):
        return lines
    broken = [(n, _NUMBER.sub(r"\n\g<0>", line).split("\n")) for n, line in lines]
    if all(len(parts) <= 2 for _, parts in broken):
        return lines
    return [(n, text) for n, parts in broken for part in parts if (text := part.strip(" \t,;"))]


def _plainly_numbered(lines: list[Line]) -> list[Line]:
    """With "1." for #1, [1] or ①."""
    if not on_most([line for _, line in lines], _ODD_NUMBER):
        return lines

    def number(found: re.Match[str]) -> str:
        return unicodedata.normalize("NFKC", found[1]).strip("#[] \t") + ". "

    return [(n, _ODD_NUMBER.sub(number, line)) for n, line in lines]


def _without_letters(lines: list[Line]) -> list[Line]:
    """A, B, C in order are bullets, unless they are the words' own initials."""
    found = [(n, line, _LETTER.match(line)) for n, line in lines]
    lettered = [(m[1].lower(), m[2].lower()) for *_, m in found if m]
    in_order = ascii_lowercase.startswith("".join(letter for letter, _ in lettered))
    if not in_order or sum(a != b for a, b in lettered) * 2 <= len(lines):
        return lines
    return [(n, f"• {line[m.start(2) :]}" if m else line) for n, line, m in found]


def _without_blanks(lines: list[Line]) -> list[Line]:
    """The rules that a pupil writes on, after most lines."""
    found = [(n, line, _BLANK.search(line.rstrip())) for n, line in lines]
    if sum(bool(blank) for *_, blank in found) * 2 <= len(lines):
        return lines
    bare = (
        (n, re.sub(r"(?: [-–]| ?:)$", "", line.rstrip(f"{blank[0][-1]} \t")) if blank else line)
        for n, line, blank in found
    )
    return [(n, text) for n, text in bare if text]


def plain(lines: list[Line], numbered: bool | None) -> list[Line]:
    """With no bullet and no bold. Numbers that are to be learnt stay, as a cell of their own."""
    if numbered is not False:
        lines = _without_common_sign(_without_letters(_plainly_numbered(_without_hyphens(lines))))
    lines = _without_blanks(_a_number_a_line([(n, without_emphasis(line)) for n, line in lines]))
    found = [(n, line, _BULLET.match(line)) for n, line in lines]
    bullets = [bullet for *_, bullet in found if bullet]
    if len(bullets) * 2 <= len(lines) or (not numbered and _begin_entries(bullets)):
        return lines
    pairs = [(b[1], line[b.end() :].strip()) for _, line, b in found if b and b[1]]
    kept = names_its_numbers(pairs) if numbered is None else not numbered
    return [
        (n, f"{b[1]}\t" * bool(kept and b[1]) + line[b.end() :] if b else line)
        for n, line, b in found
    ]
