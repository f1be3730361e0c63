"""Pages and what is on them, as plain data. Lengths are millimetres from the top left."""

from collections.abc import Sequence
from typing import Literal

import msgspec

from onematch.layout.style import Point
from onematch.symbols.symbol import Face

POINTS = 72 / 25.4  # to a millimetre
INK, GREY, BRAND, SUN = "#221a3d", "#8a8a8a", "#4b2fbf", "#ffc933"


class _Item(msgspec.Struct, tag_field="type", tag=str.lower):
    pass


class Art(_Item):
    face: Face
    x: float
    y: float
    size: float
    angle: float = 0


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


Item = Art | Line | Disc | Label


class Page(msgspec.Struct):
    width: float
    height: float
    items: list[Item] = []
    bleed: float = 0
    prose: list[tuple[int, str]] = []  # (heading level, or 0 for a paragraph; text), in two columns


def box(left: float, top: float, width: float, height: float) -> list[Point]:
    return [(left, top), (left + width, top), (left + width, top + height), (left, top + height)]
