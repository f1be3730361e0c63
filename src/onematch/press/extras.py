"""What else the games need on the table, printed from the same deck."""

import math
from collections.abc import Callable, Iterator, Sequence

from onematch.layout.style import Point, Style
from onematch.locale import Text
from onematch.maker.design import Design
from onematch.maker.print_choices import EXTRAS, Printing
from onematch.press.boxes import box_pages
from onematch.press.cards import credit
from onematch.press.imposition import PAPERS, PRINTER_MARGIN
from onematch.press.marks import (
    BRAND,
    GREY,
    INK,
    SUN,
    Art,
    Disc,
    Item,
    Label,
    Line,
    Page,
    box,
    edge,
    moved,
    token,
)
from onematch.symbols.symbol import Face, is_camera_name

_MARGIN, _TOP = 12, 26
_KEY_TYPE = 8  # mm, the largest type in the key
_MARKER_COLOURS = ("#d62839", "#1d6fd6", "#2a9d4b", "#e08a00", "#8338ec", "#008c8c", "#d6338a", INK)
_MARKERS_EACH = 6  # for Liar's Poker; Memory needs two for each player


def _titled(paper: Point, title: Text, language: str, foot: str = "") -> Page:
    width, height = paper
    heading = Label(title.say(language), width / 2, 16, 6, width - 2 * _MARGIN, bold=True)
    return Page(*paper, [heading, Label(foot, width / 2, height - 9, 1.8, colour=GREY)])


def _in_cells(
    count: int,
    cell: Point,
    draw: Callable[[int, float, float], list[Item]],
    blank: Callable[[], Page],
) -> Iterator[Page]:
    page = blank()
    columns = int((page.width - 2 * _MARGIN) / cell[0])
    rows = int((page.height - _TOP - _MARGIN) / cell[1])
    left = (page.width - (columns - 1) * cell[0]) / 2
    for start in range(0, count, columns * rows):
        for index in range(start, min(count, start + columns * rows)):
            row, column = divmod(index - start, columns)
            page.items += draw(index, left + column * cell[0], _TOP + (row + 0.5) * cell[1])
        yield page
        page = blank()


def _stacked(faces: Sequence[Face], x: float, top: float, tall: float) -> Iterator[Art]:
    """Pictures side by side, and under them each word on a line half as tall."""
    pictures = [face for face in faces if face.kind != "word"]
    rows = [(pictures, 2)] * bool(pictures) + [([f], 1) for f in faces if f.kind == "word"]
    for row, lines in rows:
        across, down = 40 / len(row), tall * lines / sum(lines for _, lines in rows)
        # Two phrases need more room between them than the lines of each have.
        gap = max(1.5, down / 4) if not pictures and rows[1:] else 1.5
        for n, face in enumerate(row):
            width, height = face.extent(1)
            size = min((across - 2) / width, (down - gap) / height)
            if face.kind == "word":  # or an underlined sum and its answer would make a fraction
                size = min(size, _KEY_TYPE / face.em)
            yield Art(face, x - 20 + (n + 0.5) * across, top + down / 2, size)
        top += down


def key(design: Design, paper: Point, printing: Printing) -> Iterator[Page]:
    def draw(index: int, x: float, y: float) -> list[Item]:
        symbol = design.symbols[index]
        name = symbol.translations.get(printing.language, symbol.name)
        frame = Line(box(x - 22, y - 23, 44, 46), True)
        words = sum(face.kind == "word" for face in symbol.faces)
        repeats = name == symbol.name and words == len(name.split(" / "))
        in_tiny_type = words > 1 or len(name) > 20
        if (repeats and in_tiny_type) or is_camera_name(name):
            return [frame, *_stacked(symbol.faces, x, y - 21, 42)]
        label = Label(name, x, y + 17, 4.4, 41, bold=True)
        return [frame, *_stacked(symbol.faces, x, y - 20.5, 33), label]

    title = Text("{name}", name=design.title or Text("The symbols"))
    foot = credit(design)
    return _in_cells(
        len(design.symbols), (46, 48), draw, lambda: _titled(paper, title, printing.language, foot)
    )


def tokens(design: Design, paper: Point, printing: Printing) -> Iterator[Page]:
    def draw(index: int, x: float, y: float) -> list[Item]:
        if index < len(design.symbols):
            return token(design.symbols[index].faces[0], (x, y), 11)
        player = (index - len(design.symbols)) // _MARKERS_EACH
        number = Label(str(player + 1), x, y, 9, 20, "#ffffff", bold=True)
        return [Disc(x, y, 11, None, _MARKER_COLOURS[player]), number]

    count = len(design.symbols) + _MARKERS_EACH * len(_MARKER_COLOURS)
    title, foot = Text("Tokens and markers"), credit(design)
    return _in_cells(count, (23, 23), draw, lambda: _titled(paper, title, printing.language, foot))


def score_pad(design: Design, paper: Point, printing: Printing) -> Iterator[Page]:
    """A row for each game that the deck can play, and blank rows in place of the others."""
    from onematch.games import GAMES  # most decks are printed without the games
    from onematch.games.catalogue import game_type, unplayable

    page = _titled(paper, Text("Score pad"), printing.language)
    unfit, blank = unplayable(design.deck, GAMES), Text("")
    kinds = [game_type(game) for game in GAMES if game not in unfit]
    rows = [(Text("Players"), blank), *((k.title(), k.points_under("booklet").text) for k in kinds)]
    rows += [(blank, blank)] * len(unfit) + [(Text("Total"), blank)]
    first, height = 74, (page.height - _TOP - _MARGIN) / len(rows)
    cell = (page.width - 2 * _MARGIN - first) / 8
    for row, (title, points) in enumerate(rows):
        top, middle = _TOP + row * height, _MARGIN + first / 2
        page.items += [
            Line(box(_MARGIN, top, first, height), True, fill="#f3f0fd"),
            Label(
                title.say(printing.language),
                middle,
                top + height * 0.35,
                3.6,
                first - 4,
                bold=True,
                align="left",
            ),
            Label(
                points.say(printing.language),
                middle,
                top + height * 0.7,
                2.6,
                first - 4,
                align="left",
            ),
            *(Line(box(_MARGIN + first + n * cell, top, cell, height), True) for n in range(8)),
        ]
    yield page


def board(design: Design, paper: Point, printing: Printing) -> Iterator[Page]:
    """Horizon's board. The master lies on it at full size, and the cards go round the sheet."""
    page = _titled(paper, Text("Horizon"), printing.language)
    style, slots = design.style, design.deck.per_card - 1
    centre, outer = (page.width / 2, page.height / 2), page.width / 2 - PRINTER_MARGIN - 1
    inner = min(math.hypot(style.width, style.size) / 2.7, outer - 38)
    page.items += [
        Disc(*centre, outer, BRAND, "#f3f0fd", 0.6),
        Disc(*centre, inner + 2, BRAND, "#ffffff"),
    ]
    if style.size / 2 <= inner + 2:
        page.items.append(edge(Style(size=style.size), centre))
    page.items.append(
        Label(Text("Master card").say(printing.language), *centre, 5, 1.6 * inner, GREY)
    )
    for slot in range(slots):
        angle = 360 * slot / slots
        wall = [moved((0, -radius), centre, angle + 180 / slots) for radius in (inner + 2, outer)]
        at = moved((0, 16 - outer), centre, angle)
        page.items += [
            Line(wall, stroke=BRAND, weight=0.4),
            Disc(*at, 9, None, BRAND if slot else SUN),
            Label(str(slot), *at, 9, 16, "#ffffff" if slot else INK, bold=True, angle=angle),
        ]
    start = moved((0, 31 - outer), centre, 0)
    sweep = [moved((0, 3.5 - outer), centre, degrees) for degrees in range(-10, 9, 2)]
    head = [moved((0, d - outer), centre, turn) for d, turn in ((1, 7), (3.5, 10.5), (6, 7))]
    page.items += [
        Label(Text("Start here").say(printing.language), *start, 5, 40, bold=True),
        Line(sweep, stroke=BRAND, weight=1.4),
        Line(head, True, None, BRAND),
    ]
    yield page


def leaflet(design: Design, paper: Point, printing: Printing) -> Iterator[Page]:
    from onematch.press import leaflet  # most decks are printed without the games

    return leaflet.leaflet(design, paper, printing)


_PAGES: dict[str, Callable[[Design, Point, Printing], Iterator[Page]]] = {
    "key": key,
    "tokens": tokens,
    "scorepad": score_pad,
    "board": board,
    "rules": leaflet,
    "box": box_pages,
}


def sheet_for_extras(printing: Printing) -> Point:
    return PAPERS.get(printing.paper, PAPERS["a4"])


def extra_pages(design: Design, printing: Printing) -> Iterator[Page]:
    """In a two-sided PDF each has a blank back, as each is cut up or laid out by itself."""
    size = sheet_for_extras(printing)
    for name in (name for name in EXTRAS if name in printing.extras):
        for page in _PAGES[name](design, size, printing):
            yield from (page, Page(*size)) if printing.backs else (page,)
