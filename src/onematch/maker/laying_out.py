"""Laying a recipe out: drawing and packing only what the latest edits have made invalid."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from msgspec.structs import replace

from onematch.errors import InputError
from onematch.layout.outline import Outline, outline
from onematch.layout.style import Placement
from onematch.maker import edits
from onematch.maker.dealing import backs_of, deal
from onematch.maker.plan import planned
from onematch.maker.recipe import Card, ItemFace, Placed, Recipe
from onematch.maker.work import in_parallel
from onematch.maker.workshop import Workshop
from onematch.symbols.symbol import Face

_SHRINK, _MOST_SHRINKS = 0.94, 12


def _faces_on(recipe: Recipe, spots: Iterable[Placed]) -> list[ItemFace]:
    shown = {item.id: item.shown for item in recipe.items}
    return [shown[spot.item][spot.face] for spot in spots]


def _key(face: ItemFace) -> str:
    return face.drawn.key if face.drawn else ""


def _outline(face: Face) -> Outline:
    return outline(face.pixels()[..., 3], em=face.em)


_recent_outline = lru_cache(64)(_outline)  # a card is edited many times in a row


def _outlines(faces: Sequence[ItemFace], workshop: Workshop) -> dict[str, Outline]:
    """By key. All photos that are clipped alike share one."""
    small = workshop.faces(list({_key(face): face for face in faces}.values()), full=False)
    shapes = {face.corner or face.key: face for face in small}
    measured = in_parallel(_outline, list(shapes.values()), "measuring", None)
    by_shape = dict(zip(shapes, measured, strict=True))
    return {face.key: by_shape[face.corner or face.key] for face in small}


def _refitted(card: Card, keys: list[str], outlines: list[Outline], recipe: Recipe) -> Card:
    """Nothing moves on an arranged card. A new drawing only shrinks, if it needs the room."""
    from onematch.layout.packer import crowded

    places = [spot.at for spot in card.spots]
    new = {n for n, spot in enumerate(card.spots) if spot.art != keys[n]} - set(card.crowded)
    for _ in range(_MOST_SHRINKS):
        for n in (tight := new.intersection(crowded(outlines, places, recipe.style))):
            places[n] = places[n]._replace(size=round(places[n].size * _SHRINK, 3))
        if not tight:
            break
    spots = (s.moved(at)._replace(art=k) for s, at, k in zip(card.spots, places, keys, strict=True))
    return Card(tuple(spots), True, tuple(crowded(outlines, places, recipe.style)))


def lay_out(recipe: Recipe, workshop: Workshop) -> Recipe:
    """With too few items for any deck, the result has no cards; `planned` says why."""
    try:
        deck = planned(recipe)[0]
    except InputError:
        return replace(recipe, cards=(), backs=())
    recipe = workshop.draw(recipe, len(deck.symbols))
    cards = deal(recipe, deck)
    cards += backs_of(recipe, cards)
    faces = [_faces_on(recipe, card.spots) for card in cards]
    keys = [list(map(_key, on_card)) for on_card in faces]
    due = [n for n, card in enumerate(cards) if [spot.art for spot in card.spots] != keys[n]]
    outlines = _outlines([face for n in due for face in faces[n]], workshop)

    def pack_card(n: int) -> Card:
        from onematch.layout.packer import pack  # as late as can be: Numba takes a second to load

        shapes = [outlines[key] for key in keys[n]]
        if cards[n].arranged:
            return _refitted(cards[n], keys[n], shapes, recipe)
        places = pack(shapes, recipe.style, (recipe.seed % 2**64, n))
        spots = zip(cards[n].spots, places, keys[n], strict=True)
        return Card(tuple(spot.moved(at)._replace(art=key) for spot, at, key in spots))

    packed = dict(zip(due, in_parallel(pack_card, due, "packing", workshop.progress), strict=True))
    done = tuple(packed.get(n, card) for n, card in enumerate(cards))
    return replace(recipe, cards=done[: len(deck)], backs=done[len(deck) :])


def outlines_on(recipe: Recipe, index: int, workshop: Workshop) -> list[Outline]:
    faces = _faces_on(recipe, edits.card_at(recipe, index).spots)
    return list(map(_recent_outline, workshop.faces(faces, full=False)))


def reshuffled(recipe: Recipe, index: int, seed: int, workshop: Workshop) -> list[Placement]:
    """Another layout of one card."""
    from onematch.layout.packer import pack

    return pack(outlines_on(recipe, index, workshop), recipe.style, (seed % 2**64,))


def inspected(recipe: Recipe, index: int, workshop: Workshop) -> Recipe:
    """With a record of which symbols on that card are too near each other or its edge."""
    from onematch.layout.packer import crowded

    outlines, card = outlines_on(recipe, index, workshop), recipe.cards[index]
    tight = crowded(outlines, [spot.at for spot in card.spots], recipe.style)
    return edits.with_card(recipe, index, replace(card, crowded=tuple(tight)))


def uncrowded(recipe: Recipe, index: int, workshop: Workshop) -> Recipe:
    """With whatever is too near on that card made a little smaller."""
    card = edits.card_at(recipe, index)
    keys, outlines = [spot.art for spot in card.spots], outlines_on(recipe, index, workshop)
    unchecked = Card(tuple(spot._replace(art="") for spot in card.spots))
    return edits.with_card(recipe, index, _refitted(unchecked, keys, outlines, recipe))
