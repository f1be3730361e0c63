"""Pairs that take two lines each, as flashcards do, put on one line with a tab between."""

import re
from collections import Counter
from itertools import pairwise

from onematch.files.text import Line

_FEWEST_PAIRS = 4  # that show a list to be laid out in twos
_SIDE = re.compile(r"\s*(?:\d+[.)] )?([^\W\d]{1,12}) ?\d* ?: *(?=\S)")


def labelled_pairs(lines: list[Line]) -> list[Line] | None:
    """Such as "Q: …" above "A: …". None if the list is not so."""
    found = [_SIDE.match(text) for _, text in lines]
    labels = [side[1].casefold() if side else "" for side in found]
    usual = Counter(pair for pair in pairwise(labels) if all(pair) and pair[0] != pair[1])
    if not usual or (sides := usual.most_common(1)[0])[1] < max(_FEWEST_PAIRS, 0.4 * len(lines)):
        return None
    joined: list[Line] = []
    for (n, text), side, above in zip(lines, found, pairwise(["", *labels]), strict=True):
        text = text[side.end() :] if side and above[1] in sides[0] else text
        if above == sides[0]:
            n, first = joined.pop()
            text = f"{first}\t{text}"
        joined.append((n, text))
    return joined


def spaced_pairs(lines: list[Line]) -> list[Line] | None:
    """With a gap between one pair and the next. None if the list is not so."""
    if len(lines) % 2 or len(lines) < _FEWEST_PAIRS * 2:
        return None
    steps = [b - a for (a, _), (b, _) in pairwise(lines)]
    if max(steps[::2]) >= min(steps[1::2]):
        return None
    return [(n, f"{a}\t{b}") for (n, a), (_, b) in zip(lines[::2], lines[1::2], strict=True)]
