"""Card fronts and backs, one a page or many to a sheet."""

import math
from collections.abc import Iterator

from onematch.layout.style import Point, Style
from onematch.maker.design import Design, Layout
from onematch.press.imposition import PAPERS, PRINTER_MARGIN, impose
from onematch.press.marks import BRAND, GREY, SUN, Art, Disc, Item, Label, Line, Page, box

WHITE = "#ffffff"


def credit(design: Design) -> str:
    """Twemoji's licence asks for this wherever its art goes."""
    used = any(face.kind == "emoji" for symbol in design.symbols for face in symbol.faces)
    return "Emoji: Twemoji, by Twitter, Inc. and other contributors, CC BY 4.0" if used else ""


def moved(point: Point, centre: Point, angle: float) -> Point:
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return centre[0] + cos * point[0] - sin * point[1], centre[1] + sin * point[0] + cos * point[1]


def edge(
    style: Style,
    centre: Point,
    angle: float = 0,
    *,
    outset: float = 0,
    fill: str | None = None,
) -> Item:
    """The card's shape: filled, or else as a cut line."""
    stroke = None if fill else GREY
    if style.shape == "round":
        return Disc(*centre, style.size / 2 + outset, stroke, fill)
    return Line([moved(point, centre, angle) for point in style.edge(outset)], True, stroke, fill)


def front(design: Design, card: Layout, centre: Point, angle: float = 0) -> list[Item]:
    return [
        Art(
            design.face(spot),
            *moved(spot.at[:2], centre, angle),
            spot.at.size,
            spot.at.angle + angle,
        )
        for spot in card
    ]


def emblem(centre: Point, size: float) -> list[Item]:
    """Two cards that overlap in one dot. It has no up or down to betray a card."""
    x, y = centre
    rings = [
        Disc(x + side * size * 0.17, y, size * 0.3, WHITE, None, size * 0.035) for side in (-1, 1)
    ]
    return [*rings, Disc(x, y, size * 0.075, None, SUN)]


def _back(style: Style, centre: Point, angle: float, outset: float) -> list[Item]:
    shape = edge(style, centre, angle, outset=outset, fill=BRAND)
    return [shape, *emblem(centre, 0.7 * min(style.width, style.size))]


def single_pages(design: Design, bleed: float, backs: bool) -> Iterator[Page]:
    style = design.style
    width, height = style.width + 2 * bleed, style.size + 2 * bleed
    centre = (width / 2, height / 2)

    def ground(colour: str) -> Item:
        whole = Line(box(0, 0, width, height), True, None, colour)
        return whole if bleed else edge(style, centre, fill=colour)

    for card in design.cards:
        yield Page(width, height, [ground(WHITE), *front(design, card, centre)], bleed)
        if backs:
            yield Page(width, height, [ground(BRAND), *_back(style, centre, 0, 0)], bleed)


def sheets(design: Design, paper: str, bleed: float, backs: bool, lines: bool) -> Iterator[Page]:
    style, (width, height) = design.style, PAPERS[paper]
    centres, angle, gap = impose(style, paper, bleed)
    foot = height - PRINTER_MARGIN - 1.5
    roomy = max(y for _, y in centres) + max(style.width, style.size) / 2 + bleed < foot - 2
    for start in range(0, len(design.cards), len(centres)):
        page, reverse = Page(width, height), Page(width, height)
        for card, (x, y) in zip(design.cards[start:], centres, strict=False):
            page.items += front(design, card, (x, y), angle)
            page.items += [edge(style, (x, y), angle)] if lines else []
            # Flipped on the long edge, left and right change places.
            reverse.items += _back(style, (width - x, y), angle, gap / 2)
        if roomy and credit(design):
            page.items.append(Label(credit(design), width / 2, foot, 1.8, colour=GREY))
        yield from (page, reverse) if backs else (page,)
