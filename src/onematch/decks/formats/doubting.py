"""Whether cards as they were read are too absurd to be what their file means."""

import re
from collections import Counter
from itertools import combinations

from onematch.decks.faults import usual_size
from onematch.decks.formats import looks
from onematch.decks.rule import Rule
from onematch.decks.transcript import Doubt
from onematch.locale import Text

_FEWEST_CARDS = 7  # of fewer, every fault can be listed and judged by eye
_SCRAP = re.compile(r"""[][{}<>&\\;=|"]|^[-–:,.]+$|,""")


def misfit(cards: list[list[str]], rule: Rule) -> float:
    """The share of pairs of cards, among a sample, that do not share as many as they should."""
    sample = cards[:: 1 + len(cards) // looks.SAMPLE]
    sets = list(map(set, sample))
    shared = Counter(len(a & b) for a, b in combinations(sets, 2))
    # Where any three share one, any two share several, and the same number in every deck we know.
    right = max(shared.keys() - {0}, key=shared.__getitem__, default=1)
    bad = shared.total() - shared[right if rule.among > 2 else rule.matches]
    bad += sum(len(s) != len(card) for s, card in zip(sets, sample, strict=True))
    return bad / max(1, shared.total()) + (len(cards) == 1) / 2


def everywhere(cards: list[list[str]]) -> list[str]:
    """What is on every card."""
    return [cell for cell in dict.fromkeys(cards[0]) if all(cell in card for card in cards)]


def _scraps(cards: list[list[str]]) -> list[str]:
    return [cell for card in cards for cell in card if _SCRAP.search(cell)]


def is_plainly_a_deck(cards: list[list[str]]) -> bool:
    """Whether, if they fit, it is not by luck or through scraps of their names."""
    enough = len(cards) >= _FEWEST_CARDS and usual_size(cards) > 2
    return enough and not everywhere(cards) and len(_scraps(cards)) < len(cards)


def doubt(cards: list[list[str]], rule: Rule) -> Doubt | None:
    if len(cards) < _FEWEST_CARDS:
        return None
    sizes, wrong = Counter(map(len, cards)), misfit(cards, rule)
    ((size, usual),) = sizes.most_common(1)
    scraps = _scraps(cards)
    if size == 1:
        cause = Text(
            "each line is one symbol, such as “{text}”. Put commas between a card's symbols.",
            text=cards[0][0][:40],
        )
    elif wrong and (common := everywhere(cards)):
        cause = Text(
            "“{text}” is on every card, so it may be a label and no symbol. Take it out.",
            text=common[0][:40],
        )
    elif wrong > 0.25 and len(scraps) * 2 >= len(cards):
        cause = Text(
            "“{text}” was read as a symbol, so its punctuation may have been misread. "
            "Leave only names and commas.",
            text=scraps[0][:40],
        )
    elif wrong > 0.25 and usual * 3 < len(cards) * 2:
        cause = Text(
            "its cards have {least} to {most} symbols, so names may have been cut at their "
            "spaces. Put commas between the symbols.",
            least=min(sizes),
            most=max(sizes),
        )
    elif wrong > 0.5:
        cause = Text(
            "most pairs of its cards are faulty. If its cards are columns or begin with a number, "
            "say how to read it (--cards-in or --numbered)."
        )
        return Doubt(cause, misread=False)
    else:
        return None
    return Doubt(cause, misread=True)
