"""The pictures of the maths page, for paper."""

import math
from collections.abc import Sequence
from itertools import product

from onematch.decks.deck import Deck
from onematch.decks.field import field
from onematch.decks.formats.writing import columns
from onematch.decks.grid import arrange
from onematch.decks.transcript import Transcript
from onematch.locale import Text
from onematch.press.marks import BRAND, GREY, INK, SUN, Disc, Item, Label, Line, Page, box

_WHITE, _RED = "#ffffff", "#d62839"
_STEP = 12


def _dot(x: float, y: float, text: str, fill: str = _WHITE, stroke: str = BRAND) -> list[Item]:
    colour = _WHITE if fill in (BRAND, _RED) else INK
    return [Disc(x, y, 4.6, stroke, fill, 0.3), Label(text, x, y, 3.4, 8, colour, bold=True)]


def grid(
    whole: Transcript, present: int, horizon: int, lit: int | None = None, language: str = "en"
) -> Page:
    """A full deck on its grid. Cards from `present` on are drawn as holes."""
    deck = Deck(whole.cards)
    rows, vanishing = arrange(deck, horizon)
    width = max(80, _STEP * (len(vanishing) + 1))
    page = Page(width, _STEP * (len(rows) + 3))
    title = Text("Horizon: {symbol}", symbol=whole.names[horizon])
    page.items += [
        Line(box(0, 0, page.width, page.height), True, None, _WHITE),
        Line([(4, 18), (width - 4, 18)], stroke=BRAND, weight=0.6),
        Label(title.say(language), width / 2, 7, 3.6, width - 8, bold=True),
    ]
    for y, row in enumerate([vanishing, *reversed(rows)]):
        for x, card in enumerate(row):
            at = (width / 2 + _STEP * (x - (len(row) - 1) / 2), 18 + _STEP * y + 4 * (y > 0))
            fill = SUN if lit in deck[card] else _WHITE if card < present else "#eeeeee"
            page.items += (
                _dot(*at, str(card + 1), fill) if card < present else _dot(*at, "?", fill, _RED)
            )
    return page


def two_lines(order: int, slopes: Sequence[int], *, modular: bool, language: str = "en") -> Page:
    """The lines y = mx for two slopes, counting modulo the order or in its field."""
    page = Page(_STEP * (order + 1), _STEP * (order + 2))
    page.items.append(Line(box(0, 0, page.width, page.height), True, None, _WHITE))
    meetings = 0
    for x, y in product(range(order), repeat=2):
        on = [y == (m * x % order if modular else field(order).mul[m][x]) for m in slopes]
        meetings += all(on)
        text, fill = (
            ("AB", _RED)
            if all(on)
            else ("A", BRAND)
            if on[0]
            else ("B", SUN)
            if on[1]
            else ("", _WHITE)
        )
        page.items += _dot(_STEP * (x + 1), _STEP * (order + 1 - y), text, fill)
    title = Text(
        "{counting}: y = {a}x and y = {b}x have {n} in common",
        counting=Text("Modulo {n}", n=order) if modular else Text("Field of {n}", n=order),
        a=slopes[0],
        b=slopes[1],
        n=meetings,
    )
    page.items.append(Label(title.say(language), page.width / 2, 9, 3.6, page.width - 6, bold=True))
    return page


def fano() -> Page:
    """Seven cards as points, and seven symbols as lines."""
    corners = [
        (50 + 44 * math.sin(n * math.tau / 3), 54 - 44 * math.cos(n * math.tau / 3))
        for n in range(3)
    ]
    middles = [(75 - x / 2, 81 - y / 2) for x, y in corners]
    colours = ("#d62839", "#1d6fd6", "#2a9d4b", "#e08a00", "#8338ec", "#008c8c")
    ends = [
        *zip(corners, middles, strict=True),
        *zip(corners, [*corners[1:], corners[0]], strict=True),
    ]
    items: list[Item] = [
        Line(box(0, 0, 100, 86), True, None, _WHITE),
        Disc(50, 54, 22, INK, None, 0.9),
    ]
    items += [
        Line(pair, stroke=colour, weight=0.9) for pair, colour in zip(ends, colours, strict=True)
    ]
    for number, point in enumerate([*corners, *middles, (50, 54)], 1):
        items += _dot(*point, str(number))
    return Page(100, 86, items)


def crosses(written: Transcript) -> Page:
    """A row for each card, and a column for each symbol."""
    used, cell, left, top = columns(written), 4, 12, 26
    right, bottom = left + cell * len(used), top + cell * len(written.cards)
    items: list[Item] = [Line(box(0, 0, right + 4, bottom + 4), True, None, _WHITE)]
    items += [Line([(x, top), (x, bottom)], stroke=GREY) for x in range(left, right + 1, cell)]
    items += [Line([(left, y), (right, y)], stroke=GREY) for y in range(top, bottom + 1, cell)]
    x_of = {symbol: left + cell * (index + 0.5) for index, symbol in enumerate(used)}
    items += [
        Label(written.names[s], x, top - 12, 2.6, 22, align="left", angle=-90)
        for s, x in x_of.items()
    ]
    for index, card in enumerate(written.cards):
        y = top + cell * (index + 0.5)
        items.append(Label(str(index + 1), left - 5, y, 2.6, 8, align="right"))
        items += [Label("×", x_of[symbol], y, 4, 4, BRAND, bold=True) for symbol in card]
    return Page(right + 4, bottom + 4, items)
