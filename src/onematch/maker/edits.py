"""Edits: pure functions from a recipe to a recipe. One that is refused raises InputError.

An edit only says what is wanted. `laying_out.lay_out` then redoes whatever that made invalid.
"""

import dataclasses
from collections.abc import Iterable, Sequence
from itertools import count

from msgspec.structs import replace

from onematch.decks.deck import Deck
from onematch.decks.rule import USUAL, Rule
from onematch.errors import InputError
from onematch.layout.style import Placement, Style
from onematch.locale import Text
from onematch.maker import plan
from onematch.maker.recipe import LAST_ID, Card, Item, ItemFace, Recipe
from onematch.maker.sources import one_line
from onematch.symbols.treatment import CORNERS, Cut, Treatment
from onematch.symbols.words import EARLY_READER

MAX_TITLE = 60
_MOST_WORDS = 12


def gone() -> InputError:
    return InputError("That is no longer in the deck. Choose again from what is there.")


def item_with(recipe: Recipe, id: int) -> Item:
    for item in recipe.items:
        if item.id == id:
            return item
    raise gone()


def card_at(recipe: Recipe, index: int) -> Card:
    if index >= len(recipe.cards):
        raise gone()
    return recipe.cards[index]


def with_item(recipe: Recipe, changed: Item) -> Recipe:
    return replace(recipe, items=tuple(changed if i.id == changed.id else i for i in recipe.items))


def with_card(recipe: Recipe, index: int, card: Card) -> Recipe:
    return replace(recipe, cards=(*recipe.cards[:index], card, *recipe.cards[index + 1 :]))


def _looks(item: Item) -> set[object]:
    """Two items that have any of these in common would seem to match."""
    return {
        look
        for face in item.faces
        for look in (
            face.word,
            face.emoji,
            face.source and (face.source, face.treatment),
            face.drawn and face.drawn.key,
        )
        if look
    }


def spelling(name: str) -> str:
    return name if len(name) == 1 else name.casefold()  # "a" and "A" are both to be learnt


def _merged(old: Item, new: Item) -> Item | None:
    """Two questions with one answer are one symbol, and so are two answers to one question."""
    questions, answers = list(old.faces[: old.fronts]), list(old.faces[old.fronts :])
    if len(new.faces) != 2 or not answers or len(old.faces) >= _MOST_WORDS:
        return None
    question, answer = (replace(new, faces=(face,)) for face in new.faces)
    asked, answered = (_looks(replace(old, faces=tuple(side))) for side in (questions, answers))
    if _looks(answer) & answered and not _looks(question) & (asked | answered):
        questions += question.faces
    elif _looks(question) & asked and not _looks(answer) & (asked | answered):
        answers += answer.faces
    else:
        return None
    faces = (*questions, *answers)
    name = " / ".join(face.word for face in faces if face.word) or old.name
    return replace(old, name=name, faces=faces, fronts=len(questions))


def _left_out(place: str, item: Item, twin: Item) -> Text:
    ours, theirs = ({face.word for face in each.faces if face.word} for each in (item, twin))
    blanks = {"place": place, "name": item.name, "other": twin.name}
    if ours & theirs and ours - theirs:
        return Text(
            "{place} (“{name}”) was left out, as “{word}” would also match “{other}”."
            " To keep both, write that word another way in one of them.",
            word=min(ours & theirs),
            **blanks,
        )
    return Text("{place} (“{name}”) is the same as “{other}”, so it was left out.", **blanks)


def add(recipe: Recipe, new: Iterable[tuple[str, Item]]) -> tuple[Recipe, list[Text]]:
    """Each item comes with where it was found. One that is there already is left out, unless it
    brings another question for the same answer."""
    items, notes = {item.id: item for item in recipe.items}, []
    owners = {look: item.id for item in recipe.items for look in _looks(item)}
    named = {spelling(item.name): item.id for item in recipe.items}
    ids = count(recipe.next_id)
    for place, item in new:
        twins = {owners[look] for look in _looks(item) if look in owners}
        if len(twins) == 1 and (both := _merged(items[min(twins)], item)):
            items[both.id] = both
            owners |= dict.fromkeys(_looks(item), both.id)
            continue
        if twins:
            notes.append(_left_out(place, item, items[min(twins)]))
            continue
        item = replace(item, id=next(ids))
        items[item.id] = item
        owners |= dict.fromkeys(_looks(item), item.id)
        other = items[named.setdefault(spelling(item.name), item.id)]
        # A word is its own name, so of two namesakes it is the picture that gets a number.
        if other is not item and not (item.is_worded and other.is_worded):
            keeps, yields = (item, other) if item.is_worded else (other, item)
            numbered = (f"{yields.name} {number}" for number in count(2))
            name = next(name for name in numbered if spelling(name) not in named)
            items[yields.id] = replace(yields, name=name, translations={})
            named |= {spelling(keeps.name): keeps.id, spelling(name): yields.id}
    if (next_id := next(ids)) > LAST_ID:
        raise InputError("This deck can take no more symbols. Start a new one.")
    return replace(recipe, items=tuple(items.values()), next_id=next_id), notes


def remove(recipe: Recipe, id: int) -> Recipe:
    item_with(recipe, id)
    return replace(recipe, items=tuple(item for item in recipe.items if item.id != id))


def revise(recipe: Recipe, changed: Item) -> Recipe:
    """Put an item in the place of the one with its id, unless it would be mistaken for another."""
    renamed = changed.name != item_with(recipe, changed.id).name
    for other in (item for item in recipe.items if item.id != changed.id):
        namesake = renamed and spelling(other.name) == spelling(changed.name)
        if namesake or _looks(other) & _looks(changed):
            raise InputError(
                "The deck has “{name}” already, so two cards would seem to match twice. "
                "Choose another.",
                name=other.name,
            )
    return with_item(recipe, changed)


def rename(recipe: Recipe, id: int, name: str) -> Recipe:
    """Words follow the name: "dog / chien" is two faces."""
    item = item_with(recipe, id)
    name = one_line(name) or item.name
    if name == item.name:
        return recipe
    faces = item.faces
    if item.is_worded:
        old = {face.word: face for face in faces}
        words = [old.get(word, ItemFace(word)) for word in name.split(" / ")[:_MOST_WORDS]]
        kept = [words.pop(0) if f.is_word else f for f in faces if words or not f.is_word]
        faces = (*kept, *words)
    fronts = max(1, item.fronts + min(0, len(faces) - len(item.faces)))
    return revise(recipe, replace(item, name=name, faces=faces, translations={}, fronts=fronts))


def picture_of(item: Item) -> int:
    """Which of its faces is its picture."""
    for index, face in enumerate(item.faces):
        if face.source:
            return index
    raise InputError("“{name}” is not a picture, so there is nothing to cut.", name=item.name)


def _with_face(item: Item, index: int, face: ItemFace) -> Item:
    return replace(item, faces=(*item.faces[:index], face, *item.faces[index + 1 :]))


def cut(recipe: Recipe, id: int, treatment: Treatment, face: int | None = None) -> Recipe:
    item = item_with(recipe, id)
    face = picture_of(item) if face is None else face
    old = item.faces[face]
    if treatment == old.treatment and old.trouble != "offline":
        return recipe
    new = ItemFace(source=old.source, filename=old.filename, treatment=treatment)
    return revise(recipe, _with_face(item, face, new))


def cut_as(recipe: Recipe, id: int, how: Cut) -> Recipe:
    """A crop stays where it was put, such as on one face of a group, if only its corners change."""
    item = item_with(recipe, id)
    focus = item.faces[picture_of(item)].treatment.focus
    return cut(recipe, id, Treatment(how, focus if how in CORNERS else None))


def replace_picture(recipe: Recipe, id: int, new: Item) -> Recipe:
    """The item keeps its name, and any words that go with its picture."""
    item = item_with(recipe, id)
    if new.is_worded:
        return revise(recipe, replace(new, id=id))
    for index, face in enumerate(item.faces):
        if not face.is_word:
            return revise(recipe, _with_face(item, index, new.faces[0]))
    return revise(recipe, replace(item, faces=new.faces))


def swap(recipe: Recipe, first: int, second: int) -> Recipe:
    """Where one of the two is a spare, it takes the other's place on the cards."""
    pair = {first: item_with(recipe, second), second: item_with(recipe, first)}
    return replace(recipe, items=tuple(pair.get(item.id, item) for item in recipe.items))


def entitle(recipe: Recipe, title: str) -> Recipe:
    title = one_line(title)
    if len(title) > MAX_TITLE:
        raise InputError("A title has up to {most} characters. Shorten it.", most=MAX_TITLE)
    return replace(recipe, title=title)


def resize(recipe: Recipe, per_card: int | None, cards: int | None) -> Recipe:
    plan.check_request(per_card, cards)
    if (per_card, cards) == (recipe.per_card, recipe.card_count):
        return recipe
    use_all = recipe.use_all and not (per_card or cards)  # it would choose the size itself
    return replace(recipe, per_card=per_card, card_count=cards, deck=None, use_all=use_all)


def set_rule(recipe: Recipe, rule: Rule) -> Recipe:
    if rule == recipe.rule:
        return recipe
    return replace(recipe, matches=rule.matches, among=rule.among, deck=None, cards=())


def use_all(recipe: Recipe, wanted: bool) -> Recipe:
    """Every item on two cards or more, in place of any size that was asked for."""
    if not wanted:
        return replace(recipe, use_all=False)
    return replace(set_rule(recipe, USUAL), use_all=True, per_card=None, card_count=None, deck=None)


def use_deck(recipe: Recipe, deck: Deck) -> Recipe:
    """These very cards, in this order: symbol n is the nth item."""
    plan.check_request(deck.per_card, len(deck))
    recipe = set_rule(use_all(recipe, False), deck.rule._replace(uneven=False))
    return replace(recipe, deck=deck.cards, per_card=None, card_count=None, cards=())


def restyle(recipe: Recipe, style: Style) -> Recipe:
    """A card that was arranged is scaled to a new size. Any other change is one to every card."""
    if style == recipe.style:
        return recipe
    scale, cards = style.size / recipe.style.size, []
    if style.ring == recipe.style.ring:
        for card in recipe.cards:
            kept = card.arranged and style == dataclasses.replace(recipe.style, size=style.size)
            places = (
                Placement._make([*(round(scale * length, 3) for length in spot.at[:3]), spot.angle])
                for spot in card.spots
            )
            spots = [
                spot.moved(place)._replace(art="") if kept else spot._replace(art="")
                for spot, place in zip(card.spots, places, strict=True)
            ]
            cards.append(Card(tuple(spots), kept, card.crowded if kept else ()))
    return replace(recipe, style=style, cards=tuple(cards), backs=())


def without_font(recipe: Recipe) -> Recipe:
    """Words that are drawn keep their look, and any others get the usual font."""
    if recipe.font == EARLY_READER:  # it comes with onematch
        return recipe

    def forget(face: ItemFace) -> ItemFace:
        return replace(face, drawn_for=face.drawn_for.partition(" ")[0]) if face.word else face

    items = (
        replace(i, faces=tuple(map(forget, i.faces)), caption=i.caption and forget(i.caption))
        for i in recipe.items
    )
    return replace(recipe, font=None, items=tuple(items))


def reseed(recipe: Recipe, seed: int) -> Recipe:
    return recipe if seed == recipe.seed else replace(recipe, seed=seed, cards=(), backs=())


def arrange(recipe: Recipe, index: int, places: Sequence[Placement]) -> Recipe:
    """A person's own layout of one card."""
    card = card_at(recipe, index)
    if len(places) != len(card.spots):
        raise gone()
    spots = tuple(spot.moved(place) for spot, place in zip(card.spots, places, strict=True))
    return with_card(recipe, index, Card(spots, arranged=True))
