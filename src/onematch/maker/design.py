"""A deck with its art and layout: the one thing that both paper and screen draw."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from onematch.decks.deck import Deck
from onematch.decks.featured import featured, turns
from onematch.layout.outline import Outline, outline
from onematch.layout.style import Placement, Style
from onematch.locale import Text
from onematch.maker.work import Progress, in_parallel
from onematch.symbols.symbol import Face, Symbol

_SHARP_DPI = 150


class Spot(NamedTuple):
    """One face of one symbol, placed on a card."""

    symbol: int
    face: int
    at: Placement


Layout = tuple[Spot, ...]


@dataclass(frozen=True)
class Design:
    deck: Deck
    symbols: tuple[Symbol, ...] = field(repr=False)
    cards: tuple[Layout, ...] = field(repr=False)
    style: Style
    seed: int
    notes: tuple[Text, ...] = field(default=(), compare=False, repr=False)

    def face(self, spot: Spot) -> Face:
        return self.symbols[spot.symbol].faces[spot.face]


def outline_of(face: Face) -> Outline:
    return outline(face.pixels()[..., 3], lettering=face.kind == "word")


def _outlines(faces: Sequence[Face]) -> Iterator[Outline]:
    """All photos that are clipped alike share one."""
    shapes = [("photo", f.corner) if f.kind == "photo" else n for n, f in enumerate(faces)]
    unlike = dict(zip(shapes, faces, strict=True))
    measured = in_parallel(outline_of, list(unlike.values()), "measuring", None)
    return map(dict(zip(unlike, measured, strict=True)).__getitem__, shapes)


def arrange(
    deck: Deck,
    symbols: Sequence[Symbol],
    style: Style,
    seed: int,
    progress: Progress | None = None,
) -> Design:
    """Lay out every card. Each symbol takes every rank of size, and every face, in turn."""
    measured = _outlines([face for symbol in symbols for face in symbol.faces])
    outlines = [[next(measured) for _ in symbol.faces] for symbol in symbols]
    ranked = turns(deck, seed)
    if style.ring:
        for order, middle in zip(ranked, featured(deck), strict=True):
            order.sort(key=middle.__ne__)
    rng = random.Random(seed)
    shown = {}
    for symbol, degree in deck.degrees().items():
        count = len(symbols[symbol].faces)
        first = rng.randrange(count)
        shown[symbol] = rng.sample([(first + turn) % count for turn in range(degree)], degree)
    chosen = [[(symbol, shown[symbol].pop()) for symbol in order] for order in ranked]

    from onematch.layout.packer import pack  # as late as can be: Numba takes a second to load

    def lay_out(index: int) -> Layout:
        places = pack([outlines[s][f] for s, f in chosen[index]], style, (seed % 2**64, index))
        return tuple(Spot(s, f, at) for (s, f), at in zip(chosen[index], places, strict=True))

    cards = tuple(in_parallel(lay_out, range(len(deck)), "packing", progress))
    return Design(deck, tuple(symbols), cards, style, seed)


def reshuffled(card: Layout, outlines: Sequence[Outline], style: Style, seed: int) -> Layout:
    """A new layout of one card, whose spots have those outlines."""
    from onematch.layout.packer import pack

    places = pack(outlines, style, (seed % 2**64,))
    return tuple(spot._replace(at=at) for spot, at in zip(card, places, strict=True))


def print_warnings(design: Design) -> list[Text]:
    """What will not print as well as it should."""
    blurred: dict[str, float] = {}
    spots = [spot for card in design.cards for spot in card]
    for spot in spots:
        face, name = design.face(spot), design.symbols[spot.symbol].name
        dpi = max(face.width, face.height) / spot.at.size * 25.4
        if face.format != "svg" and dpi < blurred.get(name, _SHARP_DPI):
            blurred[name] = dpi
    notes = []
    if blurred:
        names = ", ".join(f"{name} ({dpi:.0f} dpi)" for name, dpi in blurred.items())
        notes.append(Text("Too small to print sharply: {names}. Use larger files.", names=names))
    smallest = min(spot.at.size for spot in spots)
    if smallest < design.style.min_symbol_mm(design.deck.per_card):
        notes.append(
            Text(
                "There was no room for the smallest size asked for: one symbol is {size} mm. "
                "Use a larger card.",
                size=f"{smallest:.1f}",
            )
        )
    return notes
