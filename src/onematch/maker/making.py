"""`onematch.make`: sources are read into a recipe, its keywords are edits, and it is laid out."""

import io
import threading
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace as changed
from functools import partial
from importlib import import_module
from os import PathLike
from pathlib import Path

from msgspec.structs import replace
from PIL import Image

from onematch.decks import thrifty
from onematch.decks.deck import Deck, under_any_rule
from onematch.decks.rule import rule_of
from onematch.errors import InputError
from onematch.files import disk
from onematch.layout.style import Style
from onematch.locale import LANGUAGES, Text, at_most, joined
from onematch.maker import archive, edits, plan
from onematch.maker.advice import advice
from onematch.maker.design import Design, design_of
from onematch.maker.gathering import Gatherer
from onematch.maker.illustrating import illustrated
from onematch.maker.laying_out import lay_out
from onematch.maker.picture_names import is_for, is_for_file, no_such_picture
from onematch.maker.recipe import Recipe
from onematch.maker.sources import MAX_PICTURE_BYTES, Entry, Listing, PictureFile, typed_entries
from onematch.maker.work import Progress
from onematch.maker.workshop import Workshop
from onematch.symbols.list_cells import ListChoices
from onematch.symbols.naming import language_of
from onematch.symbols.treatment import Treatment

Picture = str | PathLike[str] | bytes | Image.Image
Source = Picture | Mapping[str, Picture] | Deck
_NOTES_IN_AN_ERROR = 10


def _warm_up() -> None:
    with suppress(Exception):  # whatever is wrong, laying out reports it
        import_module("onematch.layout.packer").warm_up()


def _bytes_of(picture: Picture) -> bytes:
    if isinstance(picture, Image.Image):
        buffer = io.BytesIO()
        profile = picture.info.get("icc_profile")
        picture.save(buffer, "TIFF", exif=_turn_of(picture), icc_profile=profile, compression="raw")
        return buffer.getvalue()
    return picture if isinstance(picture, bytes) else disk.read(Path(picture), MAX_PICTURE_BYTES)


def _turn_of(image: Image.Image) -> Image.Exif:
    exif = Image.Exif()
    exif[0x0112] = image.getexif().get(0x0112, 1)
    return exif


def _list(source: Picture | Mapping[str, Picture], listing: Listing) -> None:
    if isinstance(source, Mapping):
        for name, picture in source.items():
            file = PictureFile(str(name), partial(_bytes_of, picture))
            listing.entries.append(Entry(file.label, (file,), str(name)))
    elif isinstance(source, bytes | Image.Image):
        label = str(getattr(source, "filename", "")) or f"picture {len(listing.entries) + 1}"
        listing.add_picture(label, partial(_bytes_of, source))
    elif isinstance(source, str | PathLike):
        listing.add_path(Path(source))
    else:
        raise InputError(
            "a {name} is no source. Give paths, images or bytes.", name=type(source).__name__
        )


def _recut(recipe: Recipe, treatments: Mapping[str, Treatment], entries: list[Entry]) -> Recipe:
    """A treatment is for pictures that are about to be read, or that came in a saved deck."""
    files = [face for entry in entries for face in entry.faces if isinstance(face, PictureFile)]
    for pattern, treatment in treatments.items():
        saved = [
            (item.id, index)
            for item in recipe.items
            for index, face in enumerate(item.faces)
            if face.source and is_for(pattern, face.filename, item.name)
        ]
        if not saved and not any(is_for_file(pattern, file) for file in files):
            raise no_such_picture(pattern)
        for id, index in saved:
            recipe = edits.cut(recipe, id, treatment, index)
    return recipe


def _opened(paths: Sequence[Path], workshop: Workshop) -> tuple[Recipe, list[Text]]:
    """The first saved deck with all its choices, and the items of any others."""
    if not paths:
        return Recipe(), []
    first, *others = (archive.read(path, str(path), workshop.art) for path in paths)
    places = zip(paths[1:], others, strict=True)
    return edits.add(first, ((str(path), item) for path, other in places for item in other.items))


def make(
    *sources: Source,
    words: Iterable[str | Sequence[str]] = (),
    theme: str | None = None,
    fill: bool | None = None,
    per_card: int | None = None,
    cards: int | None = None,
    deck: Deck | None = None,
    seed: int | None = None,
    style: Style | Mapping[str, object] | None = None,
    treatments: Mapping[str, Treatment] | None = None,
    pairs: bool | None = None,
    people: bool = False,
    with_names: bool | None = None,
    font: str | None = None,
    language: str | None = None,
    skip_bad: bool = False,
    title: str | None = None,
    back: Picture | None = None,
    use_all: bool | None = None,
    illustrate: bool = False,
    two_sided: bool | None = None,
    matches: int | None = None,
    among: int | None = None,
    numbered: bool | None = None,
    header: bool | None = None,
    separator: str | None = None,
    encoding: str | None = None,
    part: int | None = None,
    progress: Progress | None = None,
) -> Design:
    """Make a deck from folders, pictures, zips, word lists, deck files, saved decks and `words`.

    A picture is a path, bytes or a PIL image; a dict gives pictures their names. With nothing
    given, or with `fill` or a `theme`, emoji make up the number. What is left as None is as a saved
    deck has it, or else the default. Read the result's `notes`: they tell of everything that was
    left out or needs a look.
    """
    if language is not None and language not in LANGUAGES:
        raise InputError(
            "there is no language “{language}”. Use {names}.",
            language=language,
            names=" or ".join(LANGUAGES),
        )
    plan.check_request(per_card, cards)
    listing = Listing(ListChoices(pairs, numbered, header, separator), encoding=encoding, part=part)
    workshop, saved = Workshop(progress=progress), []
    paths = [Path(source) for source in sources if isinstance(source, str | PathLike)]
    for source in sources:
        if isinstance(source, Deck):
            deck = source
        elif isinstance(source, str | PathLike) and archive.is_archive(Path(source)):
            saved.append(Path(source))
        else:
            _list(source, listing)
    if isinstance(words, str) and words.split()[1:]:
        raise InputError("`words` takes a list of words, not one text. Split it first.")
    listing.entries += typed_entries((word,) if isinstance(word, str) else word for word in words)
    if fill is None:
        fill = theme is not None
    if listing.deck:
        listing.order_for_deck(filled=fill)
        deck = under_any_rule(listing.deck.cards)

    recipe, notes = _opened(saved, workshop)
    if use_all is not None:
        recipe = edits.use_all(recipe, use_all)
    if matches is not None or among is not None:
        recipe = edits.set_rule(edits.use_all(recipe, False), rule_of(matches, among))
    if per_card or cards:
        recipe = edits.resize(recipe, per_card, cards)
    if deck is not None:
        recipe = edits.use_deck(recipe, deck)
    if style is not None:
        recipe = edits.restyle(
            recipe, style if isinstance(style, Style) else recipe.style.but(style)
        )
    if seed is not None:
        recipe = edits.reseed(recipe, seed)
    if title is not None:
        recipe = edits.entitle(recipe, title)
    spoken, language = language, language or recipe.printing.language
    recipe = replace(
        _recut(recipe, treatments or {}, listing.entries),
        with_names=recipe.with_names if with_names is None else with_names,
        two_sided=recipe.two_sided if two_sided is None else two_sided,
        font=font or recipe.font,
        printing=changed(recipe.printing, language=language),
    )

    if not saved:  # Numba loads while the pictures are being decoded
        threading.Thread(target=_warm_up).start()
    gatherer = Gatherer(
        workshop, language, treatments or {}, people, skip_bad, listing.notes + notes
    )
    if back is not None:
        label = str(back) if isinstance(back, str | PathLike) else "the back"
        recipe = gatherer.with_back(recipe, _bytes_of(back), label)
    recipe = gatherer.add(recipe, listing.entries, plan.most_symbols(recipe))
    if fill or not (saved or listing.entries):
        recipe = gatherer.fill(recipe, theme or "mixed", plan.symbols_to_fill(recipe))
    if illustrate:
        firsts = [item.faces[0].word or "" for item in recipe.items]
        recipe, bare = illustrated(recipe, spoken or language_of(firsts, language))
        gatherer.notes += bare
    try:
        planned = plan.planned(recipe)[0]
        if use_all and sum(n > 1 for n in planned.degrees().values()) < len(recipe.items):
            raise InputError(
                "no such deck puts all {count} entries on two cards. --use-all takes up to {most}, "
                "and chooses the size and number of the cards itself.",
                count=len(recipe.items),
                most=thrifty.MOST,
            )
        recipe = lay_out(recipe, workshop)
    except InputError as error:
        place = ", ".join(map(str, paths[:3])) + "…" * (len(paths) > 3) or Text("the deck")
        told = [error.text, *at_most(gatherer.notes, _NOTES_IN_AN_ERROR)]
        raise InputError("{place}: {why}", place=place, why=joined(told)) from error
    return design_of(recipe, workshop.art, [*gatherer.notes, *advice(recipe, workshop)])
