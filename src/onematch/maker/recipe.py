"""A recipe: all that a person chose for a deck, as one immutable value with no bytes in it.

The `.onematch` file and the store hold these very structs; see docs/formats.md.
"""

from typing import Annotated, Literal, NamedTuple, TypeVar

from msgspec import Meta, Struct, convert, json

from onematch.decks.rule import Rule, rule_of
from onematch.layout.style import MAX_SIZE, Placement, Style
from onematch.maker.print_choices import Printing
from onematch.symbols.treatment import Cut, Focus, Treatment

LAST_ID = 1_000_000
Key = Annotated[str, Meta(pattern="^[0-9a-f]{20}$")]
Index = Annotated[int, Meta(ge=0, le=LAST_ID)]
Length = Annotated[float, Meta(ge=-MAX_SIZE, le=MAX_SIZE)]
Size = Annotated[float, Meta(gt=0, le=2 * MAX_SIZE)]
Angle = Annotated[float, Meta(ge=-360, le=360)]
Side = Annotated[float, Meta(gt=0, le=1e9)]
Name = Annotated[str, Meta(max_length=1000)]
_Holder = TypeVar("_Holder", bound=Struct)


class Drawn(Struct, frozen=True):
    """A face as it is printed. Its bytes are the art under `names`."""

    key: Key
    kind: Literal["picture", "photo", "emoji", "word"]
    format: Literal["svg", "png", "jpg"]
    width: Side
    height: Side
    corner: Annotated[float, Meta(ge=0, le=0.5)] = 0.0

    @property
    def names(self) -> tuple[str, str]:
        return f"art/{self.key}", f"small/{self.key}"


class ItemFace(Struct, frozen=True, omit_defaults=True):
    """What one face is made from (a word, an emoji or a picture), and what it last became."""

    word: Name | None = None
    emoji: Name | None = None
    source: Key | None = None  # the original, which is the art `source/KEY`
    filename: Name = ""  # by which a word list may name the picture
    treatment: Treatment = Treatment()
    drawn: Drawn | None = None
    drawn_for: str = ""  # the choices that `drawn` depends on, as they were then
    cut: Cut = "auto"  # how the picture was cut in the end, and for a disc, where and why
    focus: Focus | None = None
    trouble: Literal["doubtful", "offline"] | None = None

    @property
    def is_word(self) -> bool:
        return self.word is not None or (self.drawn is not None and self.drawn.kind == "word")


class Item(Struct, frozen=True, omit_defaults=True):
    """One symbol, on the cards or spare. Its id never changes, and is never reused."""

    id: Index
    name: Name
    faces: Annotated[tuple[ItemFace, ...], Meta(min_length=1, max_length=100)]
    translations: dict[str, str] = {}
    caption: ItemFace | None = None  # its name as one more face, while the recipe asks for that
    fronts: Annotated[int, Meta(ge=1, le=100)] = 1  # how many of its faces are questions

    @property
    def shown(self) -> tuple[ItemFace, ...]:
        return (*self.faces, self.caption) if self.caption else self.faces

    def side(self, back: bool) -> range:
        """Which of `shown` go on that side of a two-sided card."""
        fronts = range(min(self.fronts, len(self.shown)))
        return (back and range(self.fronts, len(self.shown))) or fronts

    @property
    def is_worded(self) -> bool:
        return any(face.is_word for face in self.faces)


class Placed(NamedTuple):
    """One face of one item on a card."""

    item: Index
    face: Index
    x: Length
    y: Length
    size: Size
    angle: Angle
    art: str = ""  # the key of the drawing that this place was found for

    @property
    def at(self) -> Placement:
        return Placement(self.x, self.y, self.size, self.angle)

    def moved(self, to: Placement) -> "Placed":
        return self._replace(
            x=float(to.x), y=float(to.y), size=float(to.size), angle=float(to.angle)
        )


class Card(Struct, frozen=True, omit_defaults=True):
    spots: Annotated[tuple[Placed, ...], Meta(min_length=1, max_length=24)]
    arranged: bool = False  # by a person, so that laying out moves nothing on it
    crowded: tuple[Index, ...] = ()  # the spots that the person left too near each other

    @property
    def items(self) -> list[int]:
        return [spot.item for spot in self.spots]


class Recipe(Struct, frozen=True):
    """Once it is laid out, the cards hold the first items, and the rest are spares."""

    title: Name = ""
    back: Key | None = None  # the original of the picture on the backs
    style: Style = Style()
    per_card: int | None = None
    card_count: int | None = None
    deck: tuple[tuple[Index, ...], ...] | None = None  # one's own, in place of those two
    seed: int = 0
    with_names: bool = False
    font: str | None = None
    printing: Printing = Printing()
    items: tuple[Item, ...] = ()
    cards: tuple[Card, ...] = ()
    next_id: Index = 0
    use_all: bool | None = None  # None until a person, or the web's default, has said
    matches: int = 1  # any `among` cards share this many symbols
    among: int = 2
    two_sided: bool = False
    backs: tuple[Card, ...] = ()  # while it is two-sided, the other side of each card
    word_language: Annotated[str, Meta(max_length=8)] | None = None  # to picture and say them

    @property
    def rule(self) -> Rule:
        return rule_of(self.matches, self.among)

    @property
    def used(self) -> tuple[Item, ...]:
        on_cards = {item for card in self.cards for item in card.items}
        return tuple(item for item in self.items if item.id in on_cards)

    def art_names(self) -> set[str]:
        faces = [face for item in self.items for face in item.shown]
        drawn = {name for face in faces if face.drawn for name in face.drawn.names}
        sources = (self.back, *(face.source for face in faces))
        return drawn | {f"source/{source}" for source in sources if source}


def decode_with_recipe(data: bytes, holder: type[_Holder]) -> _Holder:
    """The leaflet loses any game of another package that is not installed here."""
    match stored := json.decode(data):
        case {"recipe": {"printing": {"games": [_, *_] as games}}}:
            from onematch.games.catalogue import every_game

            known = every_game()
            games[:] = [game for game in games if str(game) in known]
    return convert(stored, holder)
