"""Lists in running text, as a school sends them home: “Week 1: dog, cat, hen, fox and owl.”"""

import re
from statistics import median

from onematch.files.text import Line, find_separator, on_most

_FEWEST = 4  # entries on a line; fewer may be a phrase, or the faces of one symbol
_MOST_MEANINGS = 5  # of one word, as in "big: large, huge, giant, vast"
_OTHER_COMMAS = (r"[、，،]| [·•] ", *(rf"(?<=[^\W\d]) {c} (?=[^\W\d])" for c in "-–—/"))
_AFTER_LABEL = r'(?: ?: |：| [-–—] |(?<=["”])[-–—] ?)'
_LABEL = re.compile(rf'(?=[^,:–—-]*?[^\W\d]{{2}})((?:[^,"]|"[^"]*")+){_AFTER_LABEL}')
_OF_A_TABLE = r"^\d*,|, ,"  # numbering, or an empty cell
_SHORTENED = re.compile(r"\b(?:Mrs?|Ms|Dr|etc)\.$|\.\w*\.$")
_AND = re.compile(r"(?:^| )(?:and|et|und|(?<!il )y) ")


def _with_commas(text: str) -> str:
    for mark in _OTHER_COMMAS:
        if ", " not in text and len(re.findall(mark, text)) >= _FEWEST - 1:
            return re.sub(mark, ", ", text)
    return text


def _count(text: str) -> int:
    return re.sub(r'"[^"]*"', "", text).count(", ") + 1


def _unfinished(run: str, *, alone: bool) -> str:
    """Without the full stop and the "and" of a sentence. "Mrs." and "fish and chips" stay."""
    *others, last = run.removesuffix(";").split(", ")
    stopped = last.endswith(".") and not _SHORTENED.search(last)
    parts = _AND.split(last.removesuffix(".") if stopped else last)
    long = alone and len(last.split()) > 2 * max(len(other.split()) for other in others)
    odd = stopped or long or not parts[0]
    if len(parts) > 2 or (parts[1:] and (not odd or '"' in last or any(map(_AND.search, others)))):
        return run
    return ", ".join(others + parts)


def _runs_on(texts: list[str], *, may_be_pairs: bool) -> bool:
    counts = list(map(_count, texts))
    wrapped = [False, *(text.endswith(",") for text in texts[:-1])]
    short = (count < _FEWEST and not rest for count, rest in zip(counts, wrapped, strict=True))
    if sum(count for count in counts if count >= _FEWEST) <= 3 * sum(short):
        return False
    if find_separator([text.rstrip(";") for text in texts], "\t;|") or on_most(texts, _OF_A_TABLE):
        return False  # a table
    labelled = on_most(texts, r"[:：=→>]| [-–—/] ")
    return not (may_be_pairs and labelled and median(counts) <= _MOST_MEANINGS)


def in_runs(lines: list[Line], *, may_be_pairs: bool, headed: bool) -> list[Line] | None:
    """As entries between commas, with a line for each label. None if the list is not so.

    If `headed`, labels and titles end in a colon, as headings do.
    """
    lines = [(n, _with_commas(text.strip())) for n, text in lines]
    if not lines or not _runs_on([text for _, text in lines], may_be_pairs=may_be_pairs):
        return None
    runs = [n for n, text in lines if _count(text) >= _FEWEST]
    found: list[Line] = []
    for n, text in lines:
        carries_on = bool(found) and found[-1][1].endswith(",")
        titled = text[:1].isalpha() and not text[0].islower() and "," not in text
        if titled and n < runs[-1] and not carries_on:
            text = text.removesuffix(":") + ":" * headed
        elif (label := _LABEL.match(text)) and not re.search(_AFTER_LABEL, text[label.end() :]):
            cell = label[1].strip().replace('"', '""') + ":" * headed
            found.append((n, f'"{cell}"'))
            text = text[label.end() :]
        if _count(text) >= _FEWEST:
            text = _unfinished(text, alone=len(runs) == 1)
        found.append((n, text))
    return found
