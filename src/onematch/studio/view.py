"""A deck as the maker's page gets it. Here a card names its symbols by their positions."""

from typing import Literal

import msgspec
from msgspec import Struct

from onematch.layout.style import Point, Style
from onematch.maker.print_choices import Printing
from onematch.maker.recipe import Drawn, Item, ItemFace, Recipe
from onematch.studio.edits import Spot
from onematch.symbols.treatment import Cut, Focus, Mark
from onematch.symbols.words import EARLY_READER


class DraftSymbol(Struct):
    id: int
    name: str
    faces: list[Drawn]
    translations: dict[str, str]
    source: str | None  # the key of its picture's original
    cut: Cut  # as it was asked for
    made: Cut  # as it came out
    focus: Focus | None
    marks: tuple[Mark, ...]
    trouble: Literal["doubtful", "offline"] | None
    captioned: bool  # its last face is its name
    spare: bool
    worded: bool  # one of its own faces is a word


class Deed(Struct, frozen=True):
    says: dict[str, str]  # in every language
    card: int | None = None  # if it changed that card alone


class Shape(Struct):
    """A symbol's outline, with its longer side as 1 and its middle as 0."""

    field: list[list[int]]  # distances to it, in 200ths, from -0.75 to 0.75 each way
    points: list[tuple[float, float]]


class SheetView(Struct):
    sheets: int
    sides: list[str]  # PNGs in base 64: the front, and any back
    unplayable: list[str]  # the games that this deck cannot play
    notes: list[str]  # on printing it this way


class ListView(Struct):
    """A list as it was understood."""

    rows: list[list[str]]
    deck: bool  # its rows are the cards of a deck
    pairs: bool
    numbered: bool
    header: bool
    separator: str | None  # None where the file itself has cells
    asking: str | None  # the choice that could as well go the other way
    encoding: str | None  # if it was guessed
    language: str  # that its words seem to be in


class DraftView(Struct):
    """It is stored with the deck, so a deck last edited before a field was added lacks it."""

    version: int
    revision: int
    title: str
    back: str | None  # the key of its original
    symbols: list[DraftSymbol]
    style: Style
    per_card: int | None
    card_count: int | None
    with_names: bool
    use_all: bool
    two_sided: bool
    early_reader: bool
    matches: int
    among: int
    word_language: str | None
    backs: list[list[Spot]]
    seed: int
    printing: Printing
    cards: list[list[Spot]]
    arranged: list[int]
    crowded: dict[int, tuple[int, ...]]  # card → its spots that overlap
    stale: bool
    notes: list[dict[str, str]]
    undos: int
    redos: int
    undo: Deed | None  # what each would take back or do again
    redo: Deed | None
    width: float
    edge: list[Point] | None


def _symbol(item: Item, *, spare: bool) -> DraftSymbol:
    picture = next((face for face in item.faces if face.source), ItemFace())
    return DraftSymbol(
        item.id,
        item.name,
        [face.drawn for face in item.shown if face.drawn],
        item.translations,
        picture.source,
        picture.treatment.cut,
        picture.cut,
        picture.focus,
        picture.treatment.marks,
        picture.trouble,
        bool(item.caption),
        spare,
        item.is_worded,
    )


def spots_of(recipe: Recipe, *, backs: bool = False) -> list[list[Spot]]:
    positions = {item.id: position for position, item in enumerate(recipe.items)}
    cards = recipe.backs if backs else recipe.cards
    return [[(positions[s.item], s.face, *s.at) for s in card.spots] for card in cards]


def of(
    recipe: Recipe,
    revision: int,
    stale: bool,
    notes: list[dict[str, str]],
    undos: int,
    redos: int,
    deeds: tuple[Deed | None, Deed | None],
) -> bytes:
    used, style = {item.id for item in recipe.used}, recipe.style
    view = DraftView(
        version=1,
        revision=revision,
        title=recipe.title,
        back=recipe.back,
        symbols=[_symbol(item, spare=item.id not in used) for item in recipe.items],
        style=style,
        per_card=recipe.per_card,
        card_count=recipe.card_count,
        with_names=recipe.with_names,
        use_all=bool(recipe.use_all),
        two_sided=recipe.two_sided,
        early_reader=recipe.font == EARLY_READER,
        matches=recipe.matches,
        among=recipe.among,
        word_language=recipe.word_language,
        backs=spots_of(recipe, backs=True),
        seed=recipe.seed,
        printing=recipe.printing,
        cards=spots_of(recipe),
        arranged=[index for index, card in enumerate(recipe.cards) if card.arranged],
        crowded={index: card.crowded for index, card in enumerate(recipe.cards) if card.arranged},
        stale=stale,
        notes=notes,
        undos=undos,
        redos=redos,
        undo=deeds[0],
        redo=deeds[1],
        width=style.width,
        edge=None if style.shape == "round" else style.edge(),
    )
    return msgspec.json.encode(view)
