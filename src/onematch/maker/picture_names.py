"""Which picture is meant by what somebody typed, after --cut or in a list."""

import re
from collections.abc import Iterable, Mapping
from fnmatch import fnmatch
from pathlib import Path

from onematch.errors import InputError
from onematch.files.text import as_seen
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


class NewPictures:
    """The files that come with a list. A cell names one if either's path ends with the other."""

    def __init__(self, files: Iterable[PictureFile]) -> None:
        self._whole = {_endings(file.label)[0]: file for file in files}
        self._ending = {end: f for f in self._whole.values() for end in _endings(f.label)}

    def named(self, cell: str) -> PictureFile | None:
        endings = _endings(cell)
        within = (self._whole[ending] for ending in endings if ending in self._whole)
        return self._ending.get(endings[0]) or next(within, None)


def kept_picture(recipe: Recipe, cell: str, place: str) -> tuple[Item, ItemFace]:
    """A deck does not know its pictures' folders, so a path cannot choose between namesakes."""
    *paths, (name,) = _endings(cell)
    faces = ((item, face) for item in recipe.items for face in item.faces)
    found = [(item, face) for item, face in faces if _as_typed(face.filename) == name]
    if not found or (paths and len({face.source for _, face in found}) > 1):
        raise InputError(
            "{place} names the picture {file}, which was not given. Add its folder too.",
            place=place,
            file=cell,
        )
    return found[0]
