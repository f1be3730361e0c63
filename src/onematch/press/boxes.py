"""A fold-up box: a tray and a lid, each cut from one sheet."""

from collections.abc import Iterator

from onematch.errors import InputError
from onematch.layout.style import Point
from onematch.locale import Text
from onematch.maker.design import Design
from onematch.maker.print_choices import Printing
from onematch.press.backs import emblem
from onematch.press.cards import front
from onematch.press.imposition import PRINTER_MARGIN
from onematch.press.marks import BRAND, INK, WHITE, Item, Label, Line, Page, box, edge

_CARD_THICKNESS = 0.4  # heavy card stock, or paper in laminate
_PLAY = 1.5  # between the cards and the tray, and between the tray and the lid


def _net(centre: Point, width: float, height: float, depth: float) -> list[Item]:
    """A floor, four walls, and a flap at each corner to glue inside the next wall.

    The only unbroken line is the one to cut, since black and white has no colours to tell them by.
    """
    x, y, flap = width / 2, height / 2, min(depth, 15)
    corner = [(x + depth, y), (x, y), (x + flap, y + 0.15 * depth), (x + flap, y + 0.85 * depth)]
    corner.append((x, y + depth))
    outline: list[Point] = []
    folds = [Line(box(centre[0] - x, centre[1] - y, width, height), True, WHITE, dashed=True)]
    for right, down in ((1, 1), (-1, 1), (-1, -1), (1, -1)):
        points = [(centre[0] + right * a, centre[1] + down * b) for a, b in corner]
        outline += points[:: right * down]
        folds.append(Line([points[1], points[-1]], stroke=WHITE, dashed=True))
    return [Line(outline, True, INK, BRAND), *folds]


def _depth(design: Design) -> float:
    return max(10, len(design.cards) * _CARD_THICKNESS + 2)


def box_fits(design: Design, paper: Point) -> bool:
    added = 4 * _PLAY + 2 * (_depth(design) + PRINTER_MARGIN)
    return design.style.width + added <= paper[0] and design.style.size + added <= paper[1]


def box_pages(design: Design, paper: Point, printing: Printing) -> Iterator[Page]:
    style, language, depth = design.style, printing.language, _depth(design)
    centre = (paper[0] / 2, paper[1] / 2)
    if not box_fits(design, paper):
        raise InputError(
            "The box for this deck does not fit on a sheet. Leave it out, or use smaller or fewer "
            "cards."
        )
    for part, play in ((Text("Tray"), 2 * _PLAY), (Text("Lid"), 4 * _PLAY)):
        items = _net(centre, style.width + play, style.size + play, depth)
        if play > 2 * _PLAY:
            items += [edge(style, centre, fill=WHITE), *front(design, design.cards[0], centre)]
        else:
            items += emblem(centre, 0.7 * style.width)
        wall = (style.size + play + depth) / 2
        for side in (1, -1):
            y = centre[1] + side * wall
            name = Label(
                design.title or "onematch", centre[0], y, depth * 0.4, style.width, WHITE, True
            )
            name.angle = 90 - 90 * side
            items.append(name)
        how = Text("{part}: cut round the outside, fold on the dashes, glue the flaps.", part=part)
        items.append(Label(how.say(language), centre[0], 12, 3.5, paper[0] - 20))
        yield Page(*paper, items)
