"""Where a recipe's faces are drawn, and their bytes kept."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from onematch.errors import InputError
from onematch.files.art import Art, CacheFolder, TemporaryArt, key_of
from onematch.maker import kept_cuts
from onematch.maker.recipe import Drawn, Item, ItemFace, Recipe
from onematch.maker.work import Progress, in_parallel
from onematch.symbols import originals
from onematch.symbols.originals import Original
from onematch.symbols.pictures import Cutting, cut_picture, pixels_for
from onematch.symbols.subject.finding import Finder
from onematch.symbols.symbol import Face
from onematch.symbols.themes import as_emoji, emoji_face
from onematch.symbols.words import MAX_LENGTH, word_face

_CUTS_KEPT = 1000  # files; a photo has two


def user_cache() -> Art:
    from platformdirs import user_cache_path

    return CacheFolder(user_cache_path("onematch") / "cuts", _CUTS_KEPT)


def choices_behind(face: ItemFace, recipe: Recipe) -> str:
    """What the recipe says that bears on how this face is drawn."""
    if face.word is not None:
        return f"{'upright' if recipe.style.upright else 'turned'} {recipe.font or ''}".strip()
    return f"{pixels_for(recipe.style.size)} px" if face.source else ""


def _captioned(item: Item, recipe: Recipe) -> Item:
    word = item.name[:MAX_LENGTH] if recipe.with_names and not item.is_worded else None
    if word == (item.caption and item.caption.word):
        return item
    return replace(item, caption=ItemFace(word) if word else None)


def _is_drawn(face: ItemFace, recipe: Recipe) -> bool:
    return face.drawn is not None and face.drawn_for == choices_behind(face, recipe)


@dataclass(frozen=True)
class Workshop:
    art: Art = field(default_factory=TemporaryArt)
    cache: Art = field(default_factory=user_cache)  # of what the network saw, and of finished cuts
    progress: Progress | None = None

    @property
    def finder(self) -> Finder:
        return Finder(self.cache, self.progress)

    def keep(self, face: Face) -> Drawn:
        sizes = (float(face.width), float(face.height), float(face.corner))
        drawn = Drawn(face.key, face.kind, face.format, *sizes)
        self.art.put(dict(zip(drawn.names, (face.data, face.small), strict=True)))
        return drawn

    def keep_original(self, original: Original) -> str:
        key = key_of(original.data)
        self.art.put({f"source/{key}": original.data})
        return key

    def original(self, face: ItemFace, longest: int = originals.LARGEST_SIDE) -> Original:
        for data in self.art.get([f"source/{face.source}"]).values():
            return Original.open(bytes(data), face.filename, longest)
        raise _lost()

    def faces(self, wanted: Sequence[ItemFace], *, full: bool = True) -> list[Face]:
        """Without `full`, only the small renderings are fetched."""
        drawings = [face.drawn for face in wanted if face.drawn]
        names = {name for drawn in drawings for name in drawn.names[0 if full else 1 :]}
        found = self.art.get(list(names))
        if len(found) < len(names) or len(drawings) < len(wanted):
            raise _lost()
        faces = []
        for d in drawings:
            data, small = found.get(d.names[0], b""), found[d.names[1]]
            faces.append(Face(d.kind, d.format, data, d.width, d.height, small, d.corner))
            vars(faces[-1])["key"] = d.key  # known, so that no bytes are read to work it out
        return faces

    def _cut(
        self, face: ItemFace, recipe: Recipe, label: str, original: Original | None
    ) -> Cutting:
        pixels = pixels_for(recipe.style.size)
        name = kept_cuts.name_of(face, pixels)
        if cutting := kept_cuts.recall(self.cache, name):
            return cutting
        original = original or self.original(face)
        cutting = cut_picture(original, label, face.treatment, pixels, self.finder)
        if self.cache is not self.art:  # as it is for a stored deck, which would hold each twice
            kept_cuts.remember(self.cache, name, cutting)
        return cutting

    def draw_face(
        self, face: ItemFace, recipe: Recipe, label: str, original: Original | None = None
    ) -> ItemFace:
        if _is_drawn(face, recipe):
            return face
        if face.word is not None:
            made = word_face(face.word, recipe.font, upright=recipe.style.upright)
        elif emoji := as_emoji(face.emoji or ""):
            made = emoji_face(emoji)
        else:
            made, cut, focus, trouble = self._cut(face, recipe, label, original)
            face = replace(face, cut=cut, focus=focus, trouble=trouble)
        return replace(face, drawn=self.keep(made), drawn_for=choices_behind(face, recipe))

    def draw(self, recipe: Recipe, count: int) -> Recipe:
        """Bring the faces of the first `count` items up to date."""

        def draw_item(item: Item) -> Item:
            faces = tuple(self.draw_face(face, recipe, item.name) for face in item.faces)
            caption = item.caption and self.draw_face(item.caption, recipe, item.name)
            return replace(item, faces=faces, caption=caption)

        items = [_captioned(item, recipe) for item in recipe.items]
        due = [i for i in items[:count] if not all(_is_drawn(face, recipe) for face in i.shown)]
        drawn = {item.id: item for item in in_parallel(draw_item, due, "reading", self.progress)}
        return replace(recipe, items=tuple(drawn.get(item.id, item) for item in items))


def _lost() -> InputError:
    return InputError("Some of this deck's pictures are missing. Open a saved copy of it.")
