"""Reading listed entries into a recipe, and saying what was left out and why."""

import dataclasses
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from onematch.errors import InputError
from onematch.locale import Text
from onematch.maker import edits
from onematch.maker.picture_names import NewPictures, kept_pictures, namesakes, treatment_for
from onematch.maker.recipe import Item, ItemFace, Recipe
from onematch.maker.sources import Entry, PictureFile
from onematch.maker.work import in_parallel
from onematch.maker.workshop import Workshop
from onematch.symbols import originals, people
from onematch.symbols.endings import names_a_picture
from onematch.symbols.likeness import lookalikes
from onematch.symbols.originals import Original
from onematch.symbols.pictures import pixels_for
from onematch.symbols.subject.model import ModelError
from onematch.symbols.themes import as_emoji, theme
from onematch.symbols.treatment import Treatment
from onematch.symbols.words import FontError

Found = list[tuple[str, Item]]  # each with its place, for messages


def _item(faces: Sequence[ItemFace], name: str, translations: Mapping[str, str] = {}) -> Item:
    if words := dict.fromkeys(face.word for face in faces if face.word is not None):
        return Item(0, " / ".join(words), tuple(faces))
    return Item(0, name, tuple(faces), dict(translations))


@dataclass
class Gatherer:
    workshop: Workshop
    language: str = "en"
    treatments: Mapping[str, Treatment] = field(default_factory=dict)
    people: bool = False
    skip_bad: bool = False
    notes: list[Text] = field(default_factory=list)

    def add(self, recipe: Recipe, entries: Sequence[Entry], enough: int | None = None) -> Recipe:
        """Past `enough` items, pictures are kept but not cut, and a bad one stops nothing."""
        recipe, entries = self._joined(recipe, entries)
        while entries:
            need = len(entries) if enough is None else enough - len(recipe.items)
            batch, entries = (entries[:need], entries[need:]) if need > 0 else (entries, [])
            recipe = self._add_batch(recipe, batch, spare=need <= 0)
        return recipe

    def _add_batch(self, recipe: Recipe, batch: Sequence[Entry], *, spare: bool) -> Recipe:
        def attempt(entry: Entry) -> tuple[Found, list[Text]]:
            try:
                return self.read(entry, recipe, draw=not spare)
            except (ModelError, FontError):
                raise
            except InputError as error:
                if self.skip_bad or spare:
                    return [], [error.text]
                raise InputError(
                    "{why} To go on without it, use --skip-bad.", why=error.text
                ) from error

        results = list(in_parallel(attempt, batch, "reading", self.workshop.progress))
        recipe, repeats = edits.add(recipe, (new for found, _ in results for new in found))
        self.notes += [*(note for _, notes in results for note in notes), *repeats]
        return recipe

    def read(self, entry: Entry, recipe: Recipe, *, draw: bool = True) -> tuple[Found, list[Text]]:
        notes = []
        if (
            self.people
            and len(entry.faces) == 1
            and isinstance(file := entry.faces[0], PictureFile)
        ):
            whole = Original.open(file.read(), file.label)
            if found := self.portraits(whole, entry.name or file.name, recipe):
                return found, []
            notes.append(Text("No face was found in {file}, so it is one symbol.", file=file.label))
        faces, names, translations = [], [], {}
        for source in entry.faces:
            original, label = None, entry.label
            if isinstance(source, PictureFile):
                how, label = treatment_for(source, self.treatments), source.label
                original = originals.keep(source.read(), label, how, pixels_for(recipe.style.size))
                key = self.workshop.keep_original(original)
                face = ItemFace(source=key, filename=source.filename, treatment=how)
                names.append(source.name)
                notes += original.notes
            elif names_a_picture(source):
                face = kept_pictures(recipe, source, entry.label)[0][1]
                names.append(source)
            elif emoji := as_emoji(source):
                face, translations = ItemFace(emoji=emoji.text), emoji.names
                names.append(emoji.names[self.language])
            else:
                face = ItemFace(source)
                names.append(source)
            faces.append(self.workshop.draw_face(face, recipe, label, original) if draw else face)
        return [(entry.label, _item(faces, entry.name or names[0], translations))], notes

    def with_back(self, recipe: Recipe, picture: bytes, label: str) -> Recipe:
        original = originals.keep(picture, label, Treatment(), 0)
        self.notes += original.notes
        printing = dataclasses.replace(recipe.printing, backs=True)
        return replace(recipe, back=self.workshop.keep_original(original), printing=printing)

    def portraits(self, whole: Original, name: str, recipe: Recipe) -> Found:
        """An item for each face in a photo, from left to right."""
        found, portraits = [], people.portraits(whole.image) if whole.image else []
        for number, (image, focus) in enumerate(portraits, 1):
            original = Original.of(image, lossy=True)
            key, how = self.workshop.keep_original(original), Treatment("disc", focus)
            face = self.workshop.draw_face(
                ItemFace(source=key, treatment=how), recipe, name, original
            )
            found.append((name, Item(0, f"{name} {number}" if portraits[1:] else name, (face,))))
        return found

    def _joined(self, recipe: Recipe, entries: Sequence[Entry]) -> tuple[Recipe, Sequence[Entry]]:
        """A list's cell that names a picture stands for it, and the line takes the picture's place.

        The picture may be among the entries, or in the recipe from before.
        """
        files = NewPictures(f for e in entries for f in e.faces if isinstance(f, PictureFile))
        lines: dict[PictureFile, Entry] = {}
        joined = []
        for entry in entries:
            cells = [
                face for face in entry.faces if isinstance(face, str) and names_a_picture(face)
            ]
            given = {cell: some for cell in cells if (some := files.named(cell, entry.label))}
            kept = {c: kept_pictures(recipe, c, entry.label) for c in cells if c not in given}
            self.notes += (
                namesakes(cell, entry.label) for cell, some in (given | kept).items() if some[1:]
            )
            named = {cell: some[-1] for cell, some in given.items()}
            faces = tuple(named.get(f, f) if isinstance(f, str) else f for f in entry.faces)
            line = Entry(entry.label, faces, entry.name)
            lines = dict.fromkeys(named.values(), line) | lines
            if kept:
                old, *others = (item for (item, _), *_ in kept.values())
                found, notes = self.read(line, recipe)
                new = found[0][1]
                self.notes += notes
                for other in {other.id for other in others} - {old.id}:
                    recipe = edits.remove(recipe, other)
                name = new.name if new.is_worded else old.name
                recipe = edits.revise(recipe, replace(new, id=old.id, name=name))
                lines |= dict.fromkeys(named.values(), Entry("", ()))
            else:
                joined.append(line)
        placed = (lines.get(e.faces[0], e) if len(e.faces) == 1 else e for e in joined)  # type: ignore[arg-type]
        return recipe, list({id(entry): entry for entry in placed if entry.faces}.values())

    def fill(self, recipe: Recipe, name: str, total: int) -> Recipe:
        """Top up from a theme, passing over what the deck already has in name or in look."""
        own = recipe.items
        taken = {item.name.casefold().replace(" ", "-") for item in own}
        spare = [e for e in theme(name) if taken.isdisjoint(map(str.casefold, e.names.values()))]
        while spare and (need := total - len(recipe.items)) > 0:
            entries, spare = [Entry(name, (emoji.text,)) for emoji in spare[:need]], spare[need:]
            new = (
                Gatherer(self.workshop, self.language).add(replace(recipe, items=()), entries).items
            )
            if own:
                firsts = [item.faces[0] for item in (*own, *new)]
                drawn = [self.workshop.draw_face(face, recipe, name) for face in firsts]
                alike = lookalikes(self.workshop.faces(drawn, full=False))
                clashing = {second - len(own) for first, second in alike if first < len(own)}
                new = tuple(item for index, item in enumerate(new) if index not in clashing)
            recipe = edits.add(recipe, ((name, item) for item in new))[0]
        if 0 < len(own) < len(recipe.items):
            added = len(recipe.items) - len(own)
            self.notes.append(Text("Filled up with {count} emoji.", count=added))
        return recipe
