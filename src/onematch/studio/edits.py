"""What the maker's page may ask for. This module is light enough for the server to import."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from onematch.layout.style import MAX_SIZE, Style
from onematch.store.base import DAY

DRAFT_VERSION = 1
ABANDONED = 2 * DAY  # the life of a draft that has no cards yet
MAX_SYMBOLS = 300
MAX_PER_CARD = 14
Index = Annotated[int, Meta(ge=0, le=10_000)]
Length = Annotated[float, Meta(ge=-MAX_SIZE, le=MAX_SIZE)]


class _Edit(msgspec.Struct, tag_field="edit", tag=str.lower):
    pass


class Words(_Edit):
    text: Annotated[str, Meta(max_length=50_000)]


class Theme(_Edit):
    """Fill up with emoji: to the next full deck, or to 57 cards from nothing."""

    theme: Annotated[str, Meta(max_length=30)]


class Rename(_Edit):
    symbol: Index
    name: Annotated[str, Meta(min_length=1, max_length=80)]


class Remove(_Edit):
    symbol: Index


class Crop(_Edit):
    symbol: Index
    cut: Literal["auto", "cutout", "trim", "whole", "disc", "rounded"]
    focus: tuple[float, float, float] | None = None


class Settings(_Edit):
    style: Style
    per_card: Annotated[int, Meta(ge=2, le=MAX_PER_CARD)] | None = None
    cards: Annotated[int, Meta(ge=1, le=183)] | None = None
    with_names: bool = False


class Arrange(_Edit):
    """Lay out the deck after uploads, or with `afresh`, lay it all out another way."""

    afresh: bool = False


class Reshuffle(_Edit):
    card: Index
    seed: Annotated[int, Meta(ge=0, le=2**53)] | None = None  # the same one gives the same layout


class Move(_Edit):
    card: Index
    spot: Index
    x: Length
    y: Length
    size: Annotated[float, Meta(ge=1, le=MAX_SIZE)]
    angle: Annotated[float, Meta(ge=-360, le=360)]


class Undo(_Edit):
    pass


Edit = Words | Theme | Rename | Remove | Crop | Settings | Arrange | Reshuffle | Move | Undo


class Preview(msgspec.Struct):
    """What reshuffling a card would give, so that the page has it before it is asked for."""

    card: Index


class Export(msgspec.Struct):
    file: Literal["pdf", "png", "svg", "onematch"] = "pdf"
    paper: Literal["a4", "letter", "card"] = "a4"
    bleed: float = 0
    backs: bool = False
    cut_lines: bool = True
    extras: tuple[str, ...] = ()
