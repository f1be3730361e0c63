"""Which picture is meant by what somebody typed, after --cut or in a list."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from fnmatch import fnmatch
from pathlib import Path

from onematch.errors import InputError
from onematch.files.text import as_seen
from onematch.locale import Text
from onematch.maker.recipe import Item, ItemFace, Recipe
from onematch.maker.sources import PictureFile
from onematch.symbols.treatment import Treatment

_MOST_FOLDERS = 8  # that are compared; a zip or a list can name thousands in one path


def _as_typed(filename: str) -> str:
    """A cell's spaces are made plain, but a Mac names each screenshot with a narrow one."""
    return " ".join(filename.casefold().split())


def is_for(pattern: str, *names: str) -> bool:
    """A Mac's shell may give a name with its accents apart from their letters."""
    wanted, *own = (_as_typed(as_seen(text)) for text in (pattern, *names))
    return any(name == wanted or fnmatch(name, wanted) for name in own)


def is_for_file(pattern: str, file: PictureFile) -> bool:
    """By its name, or by its path from here or from the root."""
    if is_for(pattern, file.label, file.filename, file.name):
        return True
    path, own = Path(pattern), Path(file.label)
    return path.name != pattern and is_for(str(path.absolute()), str(own.absolute()))


def no_such_picture(pattern: str) -> InputError:
    if pattern == "*":
        return InputError("there are no pictures to cut. Add some, or leave out --cut.")
    return InputError(
        "--cut {pattern}=…: no picture has that name. Check its spelling.", pattern=pattern
    )


def treatment_for(file: PictureFile, treatments: Mapping[str, Treatment]) -> Treatment:
    """The last that fits."""
    fitting = [how for pattern, how in treatments.items() if is_for_file(pattern, file)]
    return fitting[-1] if fitting else Treatment()


def _endings(path: str) -> list[tuple[str, ...]]:
    """Its parts, and then with one folder fewer each time."""
    *folders, name = re.split(r"[\\/]", _as_typed(path).rstrip("/"))
    folders = [folder for folder in folders if folder not in (".", "..")][-_MOST_FOLDERS:]
    return [(*folders[start:], name) for start in range(len(folders) + 1)]


def _nearest(files: list[PictureFile], place: str) -> list[PictureFile]:
    """Those beside the list at that place, or else those with most of its folders."""
    folders = Path(place).absolute().parents
    by_nearness = defaultdict(list)
    for file in files:
        own = Path(file.label).absolute().parents
        by_nearness[len({*own} & {*folders}), own[:1] == folders[:1]].append(file)
    return by_nearness[max(by_nearness)]


class NewPictures:
    """The files that come with a list. A cell names one if either's path ends with the other."""

    def __init__(self, files: Iterable[PictureFile]) -> None:
        self._whole = {_endings(file.label)[0]: file for file in files}
        self._ending: dict[tuple[str, ...], list[PictureFile]] = defaultdict(list)
        for file in self._whole.values():
            for ending in _endings(file.label):
                self._ending[ending].append(file)

    def named(self, cell: str, place: str) -> list[PictureFile]:
        """More than one if nothing chooses between them."""
        endings = _endings(cell)
        if files := self._ending.get(endings[0]):
            return _nearest(files, place) if files[1:] else files
        return [self._whole[ending] for ending in endings if ending in self._whole][:1]


def kept_pictures(recipe: Recipe, cell: str, place: str) -> list[tuple[Item, ItemFace]]:
    """A deck does not know its pictures' folders, so a path cannot choose between namesakes."""
    *paths, (name,) = _endings(cell)
    found: dict[str | None, tuple[Item, ItemFace]] = {}
    for item in recipe.items:
        for face in item.faces:
            if _as_typed(face.filename) == name:
                found.setdefault(face.source, (item, face))
    if not found:
        raise InputError(
            "{place} names the picture {file}, which was not given. Add its folder too.",
            place=place,
            file=cell,
        )
    if paths and len(found) > 1:
        raise InputError(
            "{place} names the picture {file}, but the deck has several of that name and keeps no "
            "folders. Give each file a name of its own, and add them again.",
            place=place,
            file=cell,
        )
    return list(found.values())


def namesakes(cell: str, place: str) -> Text:
    return Text(
        "{place}: several pictures are called {file}, so the wrong one may have been taken. "
        "Give each file a name of its own.",
        place=place,
        file=cell,
    )
