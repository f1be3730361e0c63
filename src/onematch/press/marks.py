"""Pages and what is on them, as plain data. Lengths are millimetres from the top left."""

import math
from collections.abc import Sequence
from typing import Literal

import msgspec

from onematch.layout.style import Point, Style
from onematch.symbols.symbol import Face

POINTS = 72 / 25.4  # to a millimetre
INK, GREY, BRAND, SUN, WHITE = "#221a3d", "#8a8a8a", "#4b2fbf", "#ffc933", "#ffffff"


class _Item(msgspec.Struct, tag_field="type", tag=str.lower):
    pass


class Art(_Item):
    face: Face
    x: float
    y: float
    size: float
    angle: float = 0
    beneath: bool = False  # other items lie on it


class Line(_Item):
    points: Sequence[Point]
    closed: bool = False
    stroke: str | None = GREY
    fill: str | None = None
    weight: float = 0.15
    dashed: bool = False


class Disc(_Item):
    x: float
    y: float
    radius: float
    stroke: str | None = GREY
    fill: str | None = None
    weight: float = 0.15


class Label(_Item):
    """Text in a box centred on (x, y). It shrinks if it would not fit."""

    text: str
    x: float
    y: float
    size: float = 3
    width: float = 100
    colour: str = INK
    bold: bool = False
    align: Literal["left", "center", "right"] = "center"
    angle: float = 0


class Paragraph(_Item):
    """Paragraphs in a box whose top left is (x, y). They shrink if they would not fit."""

    texts: Sequence[str]
    x: float
    y: float
    width: float
    height: float
    size: float


Item = Art | Line | Disc | Label | Paragraph


class Page(msgspec.Struct):
    width: float
    height: float
    items: list[Item] = []
    bleed: float = 0


def box(left: float, top: float, width: float, height: float) -> list[Point]:
    return [(left, top), (left + width, top), (left + width, top + height), (left, top + height)]


def moved(point: Point, centre: Point, angle: float) -> Point:
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return centre[0] + cos * point[0] - sin * point[1], centre[1] + sin * point[0] + cos * point[1]


def token(face: Face, centre: Point, radius: float, stroke: str = GREY) -> list[Item]:
    """A disc that holds the whole face, with a little to spare for the scissors."""
    across = 1 if face.corner == 0.5 else math.hypot(*face.extent(1))
    return [Disc(*centre, radius, stroke), Art(face, *centre, 1.86 * radius / across)]


def edge(
    style: Style,
    centre: Point,
    angle: float = 0,
    *,
    outset: float = 0,
    fill: str | None = None,
    scale: float = 1,
) -> Item:
    """The card's shape: filled, or else as a cut line."""
    stroke = None if fill else GREY
    if style.shape == "round":
        return Disc(*centre, scale * style.size / 2 + outset, stroke, fill)
    corners = [moved((scale * x, scale * y), centre, angle) for x, y in style.edge(outset)]
    return Line(corners, True, stroke, fill)
