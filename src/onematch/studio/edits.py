"""What the maker's page may ask for. This module is light enough for the server to import."""

import dataclasses
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from onematch.layout.style import MAX_SIZE, Style
from onematch.maker import print_choices
from onematch.maker.print_choices import Flip, Paper, Shop
from onematch.store.base import DAY
from onematch.symbols.treatment import Cut, Focus, Mark

DRAFT_VERSION = 2
ABANDONED = 2 * DAY  # the life of a draft that has never had cards
MAX_SYMBOLS = 300
MAX_PER_CARD = 14
Index = Annotated[int, Meta(ge=0, le=1_000_000)]
Length = Annotated[float, Meta(ge=-MAX_SIZE, le=MAX_SIZE)]
Size = Annotated[float, Meta(ge=0.01, le=MAX_SIZE)]
Angle = Annotated[float, Meta(ge=-360, le=360)]
Spot = tuple[Index, Index, Length, Length, Size, Angle]


class _Edit(msgspec.Struct, tag_field="edit", tag=str.lower):
    pass


class Words(_Edit):
    text: Annotated[str, Meta(max_length=50_000)]


Cell = Annotated[str, Meta(min_length=1, max_length=1000)]
Language = Annotated[str, Meta(max_length=8)]


class Entries(_Edit):
    """A list as its owner has seen it understood: a symbol a row, and a face a cell."""

    rows: list[Annotated[list[Cell], Meta(min_length=1, max_length=12)]]
    language: Language | None = None  # of the words
    illustrate: bool = False
    use_all: bool | None = None
    two_sided: bool | None = None


class Illustrate(_Edit):
    language: Language


class Theme(_Edit):
    """Fill up with emoji: to the next full deck, or to 57 cards from nothing."""

    theme: Annotated[str, Meta(max_length=30)]


class OfSymbol(_Edit, kw_only=True):
    """Names an `item` by its id. A `symbol` is a position, which another tab may have changed."""

    item: Index | None = None
    symbol: Index | None = None


class Rename(OfSymbol):
    name: Annotated[str, Meta(min_length=1, max_length=80)]


class Remove(OfSymbol):
    pass


class Crop(OfSymbol):
    cut: Cut
    focus: Focus | None = None
    marks: tuple[Mark, ...] = ()
    also: Annotated[tuple[Index, ...], Meta(max_length=MAX_SYMBOLS)] = ()  # get the `cut` alone


class People(OfSymbol):
    """A symbol for each face in a photo, in place of the photo."""


class Emoji(OfSymbol):
    """The picture that goes with a word, or none."""

    emoji: Cell | None = None


class Swap(_Edit):
    """A spare and a symbol that is on the cards change places."""

    item: Index
    other: Index


class Title(_Edit):
    title: Annotated[str, Meta(max_length=200)]


class NoBack(_Edit):
    pass


class Cards(_Edit):
    """These very cards, with each symbol's name as a word, in place of all that is there."""

    cards: Annotated[
        list[Annotated[list[str], Meta(min_length=2, max_length=24)]],
        Meta(min_length=1, max_length=183),
    ]


class Settings(_Edit):
    style: Style
    per_card: Annotated[int, Meta(ge=2, le=MAX_PER_CARD)] | None = None
    cards: Annotated[int, Meta(ge=1, le=183)] | None = None
    with_names: bool = False
    # These stay as they are if they are left out.
    use_all: bool | None = None
    two_sided: bool | None = None
    early_reader: bool | None = None
    matches: int | None = None
    among: int | None = None


class Arrange(_Edit):
    """Lay out the deck after uploads, or with `afresh`, lay it all out another way."""

    afresh: bool = False


class Reshuffle(_Edit):
    card: Index
    seed: Annotated[int, Meta(ge=0, le=2**53)] | None = None  # the same one gives the same layout
    spots: list[Spot] | None = None  # what the preview gave, so that it is not packed again


class Place(_Edit):
    """A person's own layout of a card. Whatever is too near is made a little smaller."""

    card: Index
    spots: list[Spot]


class Move(_Edit):
    card: Index
    spot: Index
    x: Length
    y: Length
    size: Size
    angle: Angle
    item: Index | None = None  # refused unless that is still what lies there


class Undo(_Edit):
    pass


class Redo(_Edit):
    pass


class PrintChoices(msgspec.Struct, kw_only=True):
    """What is left out stays as the deck has it."""

    paper: Paper | None = None
    bleed: float | None = None
    backs: bool | None = None
    cut_lines: bool | None = None
    extras: tuple[str, ...] | None = None
    flip: Flip | None = None
    back_shift: tuple[float, float] | None = None
    games: tuple[str, ...] | None = None
    language: Language | None = None
    black_and_white: bool | None = None

    def over(self, saved: print_choices.Printing) -> print_choices.Printing:
        given = {name: getattr(self, name) for name in PrintChoices.__struct_fields__}
        return dataclasses.replace(saved, **{k: v for k, v in given.items() if v is not None})


class Printing(_Edit):
    choices: PrintChoices


Edit = (
    Words | Theme | Rename | Remove | Crop | People | Swap | Title | NoBack | Cards | Settings
    | Printing | Arrange | Reshuffle | Place | Move | Undo | Redo | Entries | Illustrate | Emoji
)  # fmt: skip


class Preview(msgspec.Struct):
    """What reshuffling a card would give, so that the page has it before it is asked for."""

    card: Index


class TrialCut(msgspec.Struct):
    """What a cut would keep, for the page to show while a person corrects it."""

    item: Index
    cut: Cut = "sticker"
    marks: tuple[Mark, ...] = ()


class Export(PrintChoices):
    file: Literal["pdf", "png", "svg", "cut", "onematch", "alignment"] = "pdf"
    shop: Shop | None = None  # with "png", as that shop wants them


class Sheet(Export):
    sheet: Index = 0


class Upload(msgspec.Struct):
    name: str
    replace: OfSymbol | None = None
    people: bool = False
    back: bool = False


class ListReading(msgspec.Struct):
    """How to read a list. What is left out is told from the list itself."""

    name: Annotated[str, Meta(max_length=300)] = "list"
    pairs: bool | None = None
    numbered: bool | None = None
    header: bool | None = None
    separator: str | None = None
    encoding: str | None = None
    part: int | None = None
    among_pairs: bool = False  # it is for a deck of pairs
