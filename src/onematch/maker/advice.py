"""What to tell the maker of a recipe that has been laid out."""

from collections.abc import Iterator, Sequence
from itertools import filterfalse

from onematch.errors import InputError
from onematch.locale import Text
from onematch.maker.edits import spelling
from onematch.maker.plan import planned, with_none_spare
from onematch.maker.recipe import Item, Recipe
from onematch.maker.workshop import Workshop
from onematch.symbols.likeness import differ_upright, lookalikes
from onematch.symbols.subject.model import OFFLINE
from onematch.symbols.symbol import TYPE_SIZE, is_camera_name
from onematch.symbols.themes import without_emoji
from onematch.symbols.typesetter import can_set, fonts_for

_SHARP_DPI, _MOST_NAMED = 150, 100
_LEAST_TYPE = 2.1  # mm, which is 6 points


def advice(recipe: Recipe, workshop: Workshop) -> list[Text]:
    try:
        notes = planned(recipe)[1]
    except InputError as error:
        return [error.text, *_discs(recipe.items)] if recipe.items else []
    used = recipe.used
    if spares := [item.name for item in recipe.items[len(used) :]]:
        notes.append(Text("No room for {count}: {names}.", count=len(spares), names=_some(spares)))
        notes += with_none_spare(recipe)
    notes += [*_faces(recipe), *_discs(used), *_alike(recipe, workshop), *_printing(recipe)]
    return [*notes, *_fontless([recipe.title, *(item.name for item in used)])]


def _some(names: Sequence[str]) -> str:
    return ", ".join(names[:_MOST_NAMED]) + "…" * (len(names) > _MOST_NAMED)


def _faces(recipe: Recipe) -> Iterator[Text]:
    shown = {spot[:2] for card in (*recipe.cards, *recipe.backs) for spot in card.spots}
    faces = ((item, n, face) for item in recipe.used for n, face in enumerate(item.faces))
    if lost := [f.word or f.emoji or i.name for i, n, f in faces if (i.id, n) not in shown]:
        yield Text(
            "These are on no card, as their symbols have more faces than cards: {names}.",
            names=_some(lost),
        )
    if recipe.two_sided and (alone := [i.name for i in recipe.used if len(i.shown) == 1]):
        yield Text("With one face only, so the same on both sides: {names}.", names=_some(alone))
    if unnamed := [i.name for i in recipe.used if i.caption and is_camera_name(i.name)]:
        yield Text(
            "Rename these, or the cards will show what a camera called them: {names}.",
            names=_some(unnamed),
        )


def doubtful(names: Sequence[str]) -> Text:
    return Text(
        "No clear subject, so cut as a disc: {names}. To lift one anyway, choose “sticker” for it.",
        names=", ".join(names),
    )


def _discs(items: Sequence[Item]) -> Iterator[Text]:
    troubles = [(item.name, face.trouble) for item in items for face in item.faces]
    if names := [name for name, trouble in troubles if trouble == "doubtful"]:
        yield doubtful(names)
    if any(trouble == "offline" for _, trouble in troubles):
        yield OFFLINE


def _alike(recipe: Recipe, workshop: Workshop) -> Iterator[Text]:
    items = recipe.used
    pictured = [(n, face) for n, i in enumerate(items) for face in i.faces if not face.is_word]
    faces = workshop.faces([face for _, face in pictured], full=False)
    pairs: set[tuple[int, int]] = set()
    turned: set[int] = set()
    for a, b in lookalikes(faces):
        pair = pictured[a][0], pictured[b][0]
        if not differ_upright(faces[a], faces[b]):
            pairs.add(pair)
        elif pair[0] != pair[1]:
            turned.update(pair)
    if turned and not recipe.style.upright:
        yield Text(
            "Keep all symbols upright, as some look alike when they are turned: {names}.",
            names=_some([items[n].name for n in sorted(turned)]),
        )
    spelt: dict[str, int] = {}
    for index, item in enumerate(items):
        words = (face.word or item.name for face in item.shown if face.is_word)
        pairs.update((spelt.setdefault(spelling(word), index), index) for word in words)
    for first, second in sorted(pairs):
        if first != second:
            yield Text(
                "“{first}” and “{second}” look alike, which breaks the game. Replace one of them.",
                first=items[first].name,
                second=items[second].name,
            )


def _printing(recipe: Recipe) -> Iterator[Text]:
    """What will not print as well as it should."""
    blurred: dict[str, float] = {}
    tiny: list[str] = []
    items = {item.id: item for item in recipe.items}
    spots = [spot for card in recipe.cards for spot in card.spots]
    for spot in spots:
        face, name = items[spot.item].shown[spot.face].drawn, items[spot.item].name
        if not face:
            continue
        per_mm = max(face.width, face.height) / spot.size
        if face.format != "svg" and per_mm * 25.4 < blurred.get(name, _SHARP_DPI):
            blurred[name] = per_mm * 25.4
        if face.kind == "word" and TYPE_SIZE / per_mm < _LEAST_TYPE:
            tiny.append(name)
    if tiny:
        yield Text(
            "Some words print smaller than 6 points, as in “{name}”. "
            "Use a larger card, fewer symbols or shorter words.",
            name=max(tiny, key=len),
        )
    if blurred:
        worst_first = sorted(blurred, key=blurred.__getitem__)
        names = _some([f"{name} ({blurred[name]:.0f} dpi)" for name in worst_first])
        yield Text("Too small to print sharply: {names}. Use larger files.", names=names)
    smallest = min(spot.size for spot in spots)
    if smallest < recipe.style.min_symbol_mm(max(len(card.spots) for card in recipe.cards)):
        yield Text(
            "There was no room for the smallest size asked for: one symbol is {size} mm. "
            "Use a larger card.",
            size=f"{smallest:.1f}",
        )


def _has_font(text: str) -> bool:
    letters = without_emoji(text)
    return max(letters, default="") <= "ÿ" or can_set(letters, fonts_for(letters))


def _fontless(labels: Sequence[str]) -> Iterator[Text]:
    if not _has_font(" ".join(labels)) and (lost := [*filterfalse(_has_font, labels)]):
        yield Text(
            "No font here has every character, so the backs or the key will show boxes: {names}. "
            "Write that another way, or install such a font.",
            names=_some(lost),
        )
