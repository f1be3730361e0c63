"""`onematch cut`: pictures with their backgrounds cleared, and no deck."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from itertools import chain, count
from pathlib import Path, PurePosixPath

from onematch.errors import InputError
from onematch.files import disk
from onematch.files.names import for_the_disk
from onematch.locale import Text
from onematch.maker.advice import doubtful
from onematch.maker.picture_names import is_for_file, no_such_picture, treatment_for
from onematch.maker.sources import Listing, PictureFile
from onematch.maker.work import Progress, in_parallel
from onematch.maker.workshop import Workshop
from onematch.symbols import originals
from onematch.symbols.pictures import Trouble, pixels_for, uncropped
from onematch.symbols.subject.model import OFFLINE
from onematch.symbols.symbol import encode
from onematch.symbols.treatment import Treatment


def _targets(files: Sequence[PictureFile], folder: Path) -> list[Path]:
    """Namesakes are numbered, and no picture is written over itself."""
    taken: set[str] = set()
    targets = []
    for stem in (for_the_disk(PurePosixPath(file.filename).stem) for file in files):
        names = chain([stem], (f"{stem} {number}" for number in count(2)))
        name = next(name for name in names if name.casefold() not in taken)
        taken.add(name.casefold())
        targets.append(folder / f"{name}.png")
    given = {Path(file.label).resolve() for file in files}
    if lost := [target for target in targets if target.resolve() in given]:
        raise InputError("that would write over {lost}. Name another folder.", lost=lost[0])
    return targets


def cut_out(
    paths: Sequence[Path],
    folder: Path,
    treatments: Mapping[str, Treatment],
    skip_bad: bool,
    progress: Progress | None,
) -> tuple[list[Path], list[Text]]:
    """All the files are written, or none."""
    listing, finder = Listing(), Workshop(progress=progress).finder
    for path in paths:
        listing.add_path(path)
    files = [face for e in listing.entries for face in e.faces if isinstance(face, PictureFile)]
    if listing.deck or len(files) < len(listing.entries):
        raise InputError("a word list has nothing to cut. Give pictures only.")
    for pattern in treatments:
        if not any(is_for_file(pattern, file) for file in files):
            raise no_such_picture(pattern)

    def cut(file: PictureFile) -> tuple[bytes, Trouble | None, Sequence[Text]] | Text:
        how = treatment_for(file, treatments)
        try:
            original = originals.keep(file.read(), file.label, how, pixels_for(85))
        except InputError as error:
            if skip_bad:
                return error.text
            raise InputError("{why} To go on without it, use --skip-bad.", why=error) from error
        lifted = uncropped(original, how, finder)
        return encode(lifted.image, "PNG"), lifted.trouble, original.notes

    targets, written, troubles = _targets(files, folder), [], []
    with ExitStack() as stack:
        if not folder.is_dir():
            _create(folder)
            stack.callback(_remove_if_empty, folder)
        results = in_parallel(cut, files, "cutting", progress)
        for file, target, result in zip(files, targets, results, strict=True):
            if isinstance(result, Text):
                listing.notes.append(result)
                continue
            png, trouble, notes = result
            stack.enter_context(disk.replacing(target)).write_bytes(png)
            written.append(target)
            troubles.append((file.filename, trouble))
            listing.notes += notes
    if names := [name for name, trouble in troubles if trouble == "doubtful"]:
        listing.notes.append(doubtful(names))
    return written, listing.notes + [OFFLINE] * any(why == "offline" for _, why in troubles)


def _create(folder: Path) -> None:
    try:
        folder.mkdir(parents=True)
    except OSError as error:
        raise InputError(
            "cannot make the folder {folder}: {why}. Name another.",
            folder=folder,
            why=error.strerror,
        ) from error


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()
