"""Finding what parts the cells of a list's lines, and cutting them there."""

import re
from typing import NamedTuple

from onematch.files.text import Line, Row, counts_up, find_separator, on_most, only_emoji, split
from onematch.symbols.endings import ENDING
from onematch.symbols.list_markup import plain
from onematch.symbols.list_prose import in_runs
from onematch.symbols.list_sides import labelled_pairs, spaced_pairs

FEWEST_ENTRIES = 7  # that make a deck
_CLOSED = re.compile(r"^[^,;]*\S[,;]\s*$")  # by a mark that parts nothing on its line
_GAP = r"(?<=\S)(?: {3,}| ?(?<!\.)\.{5,}+ ?)(?=\S)"  # lines up columns, with spaces or dots
_WIDE_COMMA = r"，(?= ?[A-Za-z])|(?<=[A-Za-z])，"  # between Chinese and its translation
_BRACKETS = r"\s\(([^()]+)\)\s*$"
_AFTER_PICTURE = rf"({ENDING}) +(?=\S)"
_AFTER_QUESTION = r"^(?=[^?]{0,80}[^\W\d]{2})([^?]+\?) +(?=[^\s=])"
_UNKNOWN = r"[?_□…]|\b\d*+[abnxyz]\b(?! ?\d)"  # in a sum; the x of "2 x 3" is none
UNIT = r" ?(?:[%€$£]|°C?|[kcdm]?[glLm])?"  # after a number, if it has one
_MATHS = re.compile(r"[-−–+×*·÷/:^²³√|()\[\]\d\s,.xyz?_□]{1,80}")
_POINT = r"(?<![:;-])[(\[{][-−]?\w[^][(){},;]*(?:[,;][^][(){},;]+){1,2}[])}]"  # and no smiley
_ENCLOSED = re.compile(r"\s*(?:\w+ = )?[(\[{]((?:[^][(){},]+,){3}[^][(){}]+)[])}];?\s*")
_THOUSANDS = r"(?<![\d,])(?<![×x*+÷/−-] )\d{1,3}(?:,\d{3})+(?!\d)"
_ARROW = r"<?(?:={1,2}|-{1,2})>|[→↔⇒⇔⟶➔➜➡]\ufe0f?"
_EQUALS = r"(?<![<>=!])=(?![=>])"
_LONE = r"[?_□]|(?<![^\W\d])(?<!\d )[A-Za-z](?![^\W²³]| \w\w)"
# As "1/2 = 0.5 = 50%" is, but not "E = mc² = energy", where an unknown begins a formula.
_CHAIN = rf"^(?![^=]*(?:{_LONE}))(?:[^=]+{_EQUALS}){{2}}[^=]+$"
# What may stand between a word and its partner. Between numbers, all but the first are sums.
_SIGNS = {
    "equals": rf"(?:{_ARROW}|==?)(?![^=]{{0,200}}=)",
    "dash": r"(?<!\d)\s[-–—]+\s|\s[-–—]+\s(?!\d)"
    r"|(?<=[^\W\d])(?:[–—]|- (?!(?:and|or|und|oder) ))(?=[^\W\d])",
    "colon": r"(?<![\d\s])\s*:(?!(?<=\b[A-Z]:)[\\/])\s*(?=\S)|\s*:\s+(?=[^\d\s])|(?<=\D)：",
    "slash": r"(?<!\d)\s/\s(?!\d)",
}
# Once it is known to be the separator: between numbers too, and at last with no space round it.
_SPACED = {"dash": r"\s[-–—]+\s", "colon": r":\s", "slash": r"\s/\s"}
_UNSPACED = {
    "dash": r"(?<=.)[-–—]+",
    "colon": ":",
    "slash": "/",
    "brackets": _BRACKETS.removeprefix(r"\s"),
}
_MARKS = {"tab": "\t", "comma": ",", "semicolon": ";", "bar": "|"}
_PATTERNS = _SIGNS | {"brackets": _BRACKETS, "space": r"\s+", "none": "(?!)"}
SEPARATOR_NAMES = (*_MARKS, *_PATTERNS)
# These stand for the marks in a number or in brackets, while a line is cut.
_HIDE, _SHOW = str.maketrans(",;", "\ue000\ue001"), str.maketrans("\ue000\ue001", ",;")


class ListChoices(NamedTuple):
    """How to read a list. None leaves a choice to the list's own look."""

    pairs: bool | None = None  # a line's cells are the faces of one symbol
    numbered: bool | None = None  # the first column only counts the lines
    header: bool | None = None  # the first line is no entry
    separator: str | None = None  # one of SEPARATOR_NAMES


class Cut(NamedTuple):
    rows: list[Row]
    separator: str
    running: bool = False  # its lines are running text, so each cell is an entry


def _from_one_line(line: Line, separator: str | None) -> list[Line]:
    """Emoji, or pairs. It takes many to be a list: a few may be a phrase, a riddle or a count."""
    number, text = line
    if separator in (None, "comma") and (enclosed := _ENCLOSED.fullmatch(text)):
        text = enclosed[1]
    if separator in (None, "space") and len(set(found := only_emoji(text))) > 3:
        return [(number, " ".join(found))]
    for mark in ";,":
        parts = [part for part in text.split(mark) if part.strip()]
        inner = _separator_of(parts)
        if len(parts) > 3 and inner != "none" and separator in (None, inner):
            return [(number, part) for part in parts]
    return [(number, text)]


def _with_usual_marks(lines: list[Line], separator: str | None) -> list[Line]:
    """Other ways to part entries, as the separator that each stands for."""
    if len(lines) == 1:
        return _from_one_line(lines[0], separator)
    texts = [line for _, line in lines]
    if separator in (None, "tab"):
        if pairs := labelled_pairs(lines):
            return pairs
        if (pairs := spaced_pairs(lines)) and _separator_of(texts) == "none":
            return pairs

    def stands_for(name: str, mark: str) -> bool:
        return separator in (None, name) and on_most(texts, mark) and _separator_of(texts) == "none"

    if stands_for("tab", _GAP):
        # The longest entry leaves a narrower gap than the others.
        return [(n, re.sub(_GAP if re.search(_GAP, t) else "  ", "\t", t)) for n, t in lines]
    for first in (_AFTER_PICTURE, _AFTER_QUESTION):
        if stands_for("tab", first):
            return [(n, re.sub(first, "\\1\t", line)) for n, line in lines]
    if stands_for("comma", _WIDE_COMMA):
        return [(n, re.sub(_WIDE_COMMA, ",", line)) for n, line in lines]
    return lines


def _hiding_commas(within: str, lines: list[Line]) -> list[Line]:
    return [(n, re.sub(within, lambda m: m[0].translate(_HIDE), t)) for n, t in lines]


def _with_inner_commas_hidden(lines: list[Line]) -> list[Line]:
    """Those in brackets, and those of 1,000 unless other commas between digits separate."""
    lines = _hiding_commas(rf"\w\)? ?\([^()]*\)|{_POINT}", lines)
    hidden = _hiding_commas(_THOUSANDS, lines)
    return lines if any(re.search(r"\d,\d", text) for _, text in hidden) else hidden


def _commas_are_within(texts: list[str], sign: str) -> bool:
    """As in "big - grand, grande", "der Tag, -e - day" or "1/2 = 0,5", but not "x + 2 = 7,5"."""
    if on_most(texts, rf"^[^,]*(?:{_SIGNS[sign]})[^,\d]*, "):
        return True
    if any(re.search(r"(?<!\d),|,(?!\d)", text) for text in texts):
        plural = rf"^[^,\d]+, [^\d]+?(?:{_SIGNS[sign]})"
        return sign in ("equals", "dash") and on_most(texts, plural)
    return not (on_most(texts, _UNKNOWN) or counts_up([text.partition(",")[0] for text in texts]))


def _without_algebra(text: str) -> str:
    """The signs of "|-7|" and "(2 + x) - 3" part nothing."""
    text = re.sub(r"(?<![\w|])\|[-−+]?[\dxyz][^|]*\|(?![\w|])", "x", text)
    algebra = _MATHS.fullmatch(text) and re.search("[xyz(?_□]", text)
    return re.sub(" [-–/:] ", " + ", text) if algebra else text


def _are_decimals(texts: list[str]) -> bool:
    """Such as "0,5", or sums with them on both sides. In "2 × 3,6" the answer follows a comma."""
    if all(re.fullmatch(rf"\s*-?\d+(,\d+)?{UNIT}\s*", text) for text in texts):
        return True
    return (
        all(_MATHS.fullmatch(text) and not re.search(r", |\t", text) for text in texts)
        and on_most(texts, r"^\W*\d+,\d.*[-−+×*÷:x] ?\(?\d+,\d+\W*$")
        and not counts_up([text.partition(",")[0] for text in texts])
    )


def _are_closed(texts: list[str]) -> bool:
    """Under a head such as `Word,Notes`, the last mark opens an empty cell."""
    return on_most(texts, _CLOSED) and not re.fullmatch(r"\w+[,;]\w+", texts[0])


def _separator_of(texts: list[str]) -> str:
    if _are_decimals(texts):
        return "none"
    texts = list(map(_without_algebra, texts))
    mark = find_separator(texts, "\t|;,")
    sign = next((name for name, pattern in _SIGNS.items() if on_most(texts, pattern)), None)
    if sign and (not mark or (mark == "," and _commas_are_within(texts, sign))):
        return sign
    if mark:
        return next((name for name in _MARKS if _MARKS[name] == mark), "none")
    # What is in brackets is a translation if it differs from line to line, as "(m.)" does not.
    inside = {found[1] for text in texts if (found := re.search(_BRACKETS, text))}
    translated = sum(text[0].isalpha() for text in inside) > max(3, len(texts) * 2 / 3)
    return "brackets" if translated else "none"


def _ways(separator: str, texts: list[str]) -> list[str]:
    """A line is cut by the first that it has."""
    if separator == "equals":  # in "2x = 6 → x = 3", the arrow
        sign = _EQUALS if on_most(texts, _CHAIN) else _SIGNS[separator]
        return [rf"(?<=[^\s<=-]) *(?:{_ARROW})(?= *[^\s=])", sign]
    ways = [_PATTERNS[separator]]
    if separator in _SPACED:
        ways.append(_SPACED[separator])
    if separator in _UNSPACED and not on_most(texts, "|".join(ways)):
        ways.append(_UNSPACED[separator])
    return ways


def _parts(text: str, ways: list[str], most: int) -> list[str]:
    cuts = (re.split(way, text, maxsplit=most) for way in ways)
    return next((cut for cut in cuts if cut[1:]), [text])


def _cut(lines: list[Line], separator: str, name: str) -> list[Row]:
    rows = split(lines, _MARKS.get(separator, "\x1f"), name)
    if separator not in _MARKS:
        texts = [row.cells[0] for row in rows]
        ways, most = _ways(separator, texts), 0
        if separator in _SIGNS:  # only its first parts a line, unless most lines have three faces
            threes = sum(len(_parts(text, ways, 3)) == 3 for text in texts)
            most = 2 if threes * 2 > len(rows) else 1
        parted = ((n, map(str.strip, _parts(cells[0], ways, most))) for n, cells in rows)
        rows = [Row(n, [re.sub(r'^"([^"]+)"$', r"\1", c) for c in cells]) for n, cells in parted]
    return [Row(n, [cell.strip().translate(_SHOW) for cell in cells]) for n, cells in rows]


def _emoji_apart(rows: list[Row]) -> list[Row] | None:
    """Lines such as "🐶 dog", as a word and its picture. One emoji on them all is a mere bullet."""
    if all(row.cells[0].isascii() for row in rows):
        return None
    from emoji import is_emoji

    def parted(text: str) -> list[str]:
        first, _, after = text.partition(" ")
        before, _, last = text.rpartition(" ")
        ways = ([after, first], [before, last])
        return next((way for way in ways if is_emoji(way[1].replace("\ufe0f", ""))), [text])

    apart = [Row(row.line, parted(row.cells[0])) for row in rows]
    pictures = {row.cells[1] for row in apart if row.cells[1:] and row.cells[0]}
    return apart if len(pictures) * 2 > len(rows) else None


def cut_lines(lines: list[Line], name: str, choices: ListChoices, *, among_pairs: bool) -> Cut:
    lines = [(n, re.sub(r"[^\S\t ]", " ", t)) for n, t in lines]  # such as French puts before ":"
    # Padding would hold up every pattern that begins with a space.
    lines = [(n, re.sub(r"\s{4,}", lambda m: "\t" if "\t" in m[0] else "   ", t)) for n, t in lines]
    lines = plain(lines, choices.numbered)
    lines = lines if choices.separator == "comma" else _with_inner_commas_hidden(lines)
    lines = _with_usual_marks(lines, choices.separator)
    if choices.separator in (None, "comma") and not choices.pairs:
        undecided = choices.separator is None and choices.pairs is None
        may_be_pairs = undecided and (among_pairs or len(lines) >= FEWEST_ENTRIES)
        if runs := in_runs(lines, may_be_pairs=may_be_pairs, headed=choices.header is not False):
            return Cut(_cut(runs, "comma", name), "comma", running=True)
    if choices.separator not in ("comma", "semicolon") and _are_closed([t for _, t in lines]):
        lines = [(n, text.rstrip().rstrip(",;")) for n, text in lines]
    separator = choices.separator or _separator_of([line for _, line in lines])
    rows = _cut(lines, separator, name)
    if choices.separator or separator != "none":
        return Cut(rows, separator)
    spaced = [Row(row.line, row.cells[0].split(" ", 1)) for row in rows]
    worded = all(len(row.cells) == 2 and row.cells[1][0].isalpha() for row in spaced)
    if worded and counts_up([row.cells[0] for row in spaced]):
        return Cut(spaced, separator)
    several = len(rows) == 1 and rows[0].cells[0].count(" ") > 2  # fewer may be one phrase
    if several:
        return Cut(_cut(lines, "space", name), "space")
    return Cut(_emoji_apart(rows) or rows, separator)
