"""Card fronts and backs, one a page or many to a sheet."""

from collections.abc import Iterator

from onematch.layout.style import Point
from onematch.maker.design import Design, Layout
from onematch.maker.print_choices import Printing
from onematch.press.backs import back
from onematch.press.imposition import PAPERS, PRINTER_MARGIN, behind, impose
from onematch.press.marks import GREY, WHITE, Art, Item, Label, Line, Page, box, edge, moved
from onematch.symbols.themes import emoji_in


def credit(design: Design) -> str:
    """Twemoji's licence asks for this wherever its art goes."""
    used = any(face.kind == "emoji" for symbol in design.symbols for face in symbol.faces)
    if used or emoji_in(" ".join([design.title, *(symbol.name for symbol in design.symbols)])):
        return "Emoji: Twemoji, by Twitter, Inc. and other contributors, CC BY 4.0"
    return ""


def front(
    design: Design, card: Layout, centre: Point, angle: float = 0, scale: float = 1
) -> list[Item]:
    return [
        Art(
            design.face(spot),
            *moved((scale * spot.at.x, scale * spot.at.y), centre, angle),
            scale * spot.at.size,
            spot.at.angle + angle,
        )
        for spot in card
    ]


def single_pages(design: Design, printing: Printing) -> Iterator[Page]:
    style, bleed = design.style, printing.bleed
    size = (style.width + 2 * bleed, style.size + 2 * bleed)
    centre = (size[0] / 2, size[1] / 2)
    ground = Line(box(0, 0, *size), True, None, WHITE) if bleed else edge(style, centre, fill=WHITE)
    for index, card in enumerate(design.cards):
        yield Page(*size, [ground, *front(design, card, centre)], bleed)
        turn = 180 * (printing.flip == "short")
        if design.backs:
            yield Page(*size, [ground, *front(design, design.backs[index], centre, turn)], bleed)
        elif printing.backs:
            yield Page(*size, back(design, centre, turn, page=size if bleed else None), bleed)


def sheets(design: Design, printing: Printing) -> Iterator[Page]:
    style, (width, height), bleed = design.style, PAPERS[printing.paper], printing.bleed
    centres, angle, gap = impose(style, printing.paper, bleed)
    foot = height - PRINTER_MARGIN - 1.5
    roomy = max(y for _, y in centres) + max(style.width, style.size) / 2 + bleed < foot - 2
    credited = credit(design) if roomy else ""
    for start in range(0, len(design.cards), len(centres)):
        page, reverse = Page(width, height), Page(width, height)
        for index, centre in zip(range(start, len(design.cards)), centres, strict=False):
            page.items += front(design, design.cards[index], centre, angle)
            page.items += [edge(style, centre, angle)] if printing.cut_lines else []
            if design.backs:
                reverse.items += front(
                    design, design.backs[index], *behind(centre, angle, printing)
                )
            elif printing.backs:
                reverse.items += back(design, *behind(centre, angle, printing), gap / 2)
        if credited:
            page.items.append(Label(credited, width / 2, foot, 1.8, colour=GREY))
        yield from (page, reverse) if printing.backs else (page,)
