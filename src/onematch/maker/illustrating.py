"""The edits that give words an emoji as another face."""

from msgspec.structs import replace

from onematch.errors import InputError
from onematch.locale import Text
from onematch.maker import edits
from onematch.maker.recipe import ItemFace, Recipe
from onematch.symbols.naming import emoji_for_list
from onematch.symbols.themes import as_emoji


def with_emoji(recipe: Recipe, id: int, text: str | None) -> Recipe:
    """In place of the item's last one, if it has any. With None, its words are left bare."""
    item = edits.item_with(recipe, id)
    if text is not None and not as_emoji(text):
        raise InputError("No emoji has that name.")
    kept = tuple(face for face in item.faces if not face.emoji)
    faces = (*kept, ItemFace(emoji=text)) if text else kept or item.faces
    return edits.revise(recipe, replace(item, faces=faces, fronts=min(item.fronts, len(faces))))


def illustrated(recipe: Recipe, language: str) -> tuple[Recipe, list[Text]]:
    """Of pairs such as "der Hund, dog", the side that is in that language is looked up."""
    bare = [item for item in recipe.items if all(face.word for face in item.faces)]

    def picked(side: int) -> list[str | None]:
        words = [item.faces[min(side, len(item.faces) - 1)].word or "" for item in bare]
        return emoji_for_list(words, language)

    sides = range(min(2, max((len(item.faces) for item in bare), default=1)))
    picks = max(map(picked, sides), key=lambda found: sum(map(bool, found)))
    taken = {(face.emoji or "").rstrip("\ufe0f") for item in recipe.items for face in item.faces}
    left = []
    for item, text in zip(bare, picks, strict=True):
        if text and text.rstrip("\ufe0f") not in taken:
            recipe = with_emoji(recipe, item.id, text)
            taken.add(text.rstrip("\ufe0f"))
        else:
            left.append(item.name)
    note = Text("No picture is sure for these, so they stay bare: {names}.", names=", ".join(left))
    return replace(recipe, word_language=language), [note] * bool(left)
