"""A worker's jobs: every change that the maker's page can ask for."""

import hashlib
import secrets
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal

from onematch.errors import InputError
from onematch.layout import packer
from onematch.layout.outline import Outline
from onematch.layout.style import Placement
from onematch.locale import Text
from onematch.maker import archive, plan
from onematch.maker.archive import StoredSpot
from onematch.maker.design import outline_of, print_warnings, reshuffled
from onematch.maker.gathering import Gatherer, lookalike_warnings, repeated
from onematch.maker.making import compose, leftovers
from onematch.maker.sources import Entry, Listing, PictureFile, printable
from onematch.press.printing import Printing, render
from onematch.store import open_store
from onematch.studio import edits
from onematch.studio.draft import Draft, DraftSymbol, Shelf, in_every_language
from onematch.symbols import vector
from onematch.symbols.pictures import Cutting, Treatment, picture_face, pixels_for
from onematch.symbols.symbol import Symbol, encode, fitted
from onematch.symbols.words import word_face

_store = cache(open_store)
_outline = lru_cache(64)(outline_of)  # a card is edited many times in a row
_PIXELS = pixels_for(100)
_SOURCE_PIXELS = 1600

Outcome = tuple[bytes, list[Text]]  # the draft, and what to say about this one change


def warm_up() -> None:
    """Importing this module has loaded the decoders; the packer's kernels are left."""
    packer.warm_up()


def upload(
    url: str, bucket: str, path: Path, name: str, replace: int | None, language: str
) -> Outcome:
    shelf = Shelf(_store(url), bucket)
    if archive.is_archive(Path(name)) and replace is None:
        _open_saved(shelf, path, name)
        return shelf.save(), []
    listing = Listing()
    listing.add_path(path, name)
    if replace is None:
        notes = listing.notes + _add(shelf, listing.resolved(), language)
        shelf.draft.stale = True
        return shelf.save(tidy=False), notes
    _symbol(shelf, replace)
    notes = _add(shelf, listing.entries[:1], language)
    if not notes:
        old = shelf.draft.symbols[replace]
        shelf.draft.symbols[replace] = shelf.draft.symbols.pop()
        _redraw(shelf, replace, len(old.faces))
    return shelf.save(), notes


def _open_saved(shelf: Shelf, path: Path, name: str) -> None:
    design = archive.load(path, name)
    _check_room(len(design.symbols))
    shelf.draft = Draft(
        revision=shelf.draft.revision,
        symbols=list(map(shelf.keep, design.symbols)),
        style=design.style,
        per_card=design.deck.per_card,
        seed=design.seed,
        cards=archive.stored_cards(design),
    )


def _check_room(symbols: int) -> None:
    if symbols > edits.MAX_SYMBOLS:
        raise InputError(
            "A deck here holds up to {most} symbols. Remove some.", most=edits.MAX_SYMBOLS
        )


def _uncropped(file: PictureFile, cutting: Cutting) -> bytes:
    """The whole picture, at a size that allows any crop, with its metadata left behind."""
    if cutting.whole is None:
        return vector.svg_face(file.read(), file.label, trim=False).data
    image = fitted(cutting.whole, _SOURCE_PIXELS)
    drawn = image.mode == "RGBA" or image.getcolors(5000)
    return encode(image, "PNG") if drawn else encode(image, "JPEG", quality=90)


def _add(shelf: Shelf, entries: list[Entry], language: str) -> list[Text]:
    draft, notes = shelf.draft, []
    _check_room(len(draft.symbols) + len(entries))
    gatherer = Gatherer(_PIXELS, upright=draft.style.upright, language=language)
    for done, entry in enumerate(entries):
        shelf.report("reading", done, len(entries))
        try:
            cuttings: list[Cutting] = []
            symbol = gatherer.symbol(entry, cuttings)
            names = {face.key: other.name for other in draft.symbols for face in other.faces}
            if note := repeated(symbol, entry.label, names):
                notes.append(note)
                continue
            kept = shelf.keep(symbol)
            if isinstance(entry.faces[0], PictureFile):
                source = _uncropped(entry.faces[0], cuttings[0])
                kept.source = hashlib.sha256(source).hexdigest()[:20]
                shelf.put({f"source/{kept.source}": source})
                kept.focus = cuttings[0].focus  # where the page's cropping frame starts
            draft.symbols.append(kept)
        except InputError as error:
            notes.append(error.text)
    return notes


def _symbol(shelf: Shelf, index: int) -> DraftSymbol:
    if not 0 <= index < len(shelf.draft.symbols):
        raise InputError("That is no longer in the deck. Reload the page.")
    return shelf.draft.symbols[index]


def _caption(shelf: Shelf, symbol: DraftSymbol) -> None:
    if symbol.captioned:
        symbol.faces.pop()
    symbol.captioned = shelf.draft.with_names and all(f.kind != "word" for f in symbol.faces)
    if symbol.captioned:
        symbol.faces.append(shelf.keep_face(word_face(symbol.name[:80])))


def _lay_out(shelf: Shelf) -> None:
    draft = shelf.draft
    for symbol in draft.symbols:
        if symbol.captioned != draft.with_names:
            _caption(shelf, symbol)
    draft.stale, draft.crowded = False, {}
    try:
        symbols = shelf.symbols()
        design = compose(
            symbols, draft.per_card, draft.card_count, draft.style, draft.seed, shelf.report
        )
        draft.cards, notes = archive.stored_cards(design), design.notes
    except InputError as error:
        draft.cards, notes = [], (error.text,) if draft.symbols else ()
    draft.notes = in_every_language(notes)


def _outlines_on(shelf: Shelf, card: int) -> list[Outline]:
    if card >= len(shelf.draft.cards):
        raise InputError("That is no longer in the deck. Reload the page.")
    stored = [
        shelf.draft.symbols[symbol].faces[face] for symbol, face, *_ in shelf.draft.cards[card]
    ]
    return list(map(_outline, shelf.faces(stored, full=False)))


def _shuffled(shelf: Shelf, card: int, seed: int) -> list[StoredSpot]:
    draft, outlines = shelf.draft, _outlines_on(shelf, card)
    spots = reshuffled(archive.restored_card(draft.cards[card]), outlines, draft.style, seed)
    return [(spot.symbol, spot.face, *spot.at) for spot in spots]


def _reshuffle(shelf: Shelf, card: int, seed: int | None = None) -> None:
    shelf.draft.cards[card] = _shuffled(shelf, card, secrets.randbits(40) if seed is None else seed)
    shelf.draft.crowded.pop(card, None)


def preview(url: str, bucket: str, card: int) -> dict[str, object]:
    seed = secrets.randbits(40)
    return {"seed": seed, "spots": _shuffled(Shelf(_store(url), bucket), card, seed)}


def _redraw(shelf: Shelf, index: int, faces_before: int) -> None:
    """After one symbol has changed, lay out only its cards, so that edits to others stay."""
    draft = shelf.draft
    _caption(shelf, draft.symbols[index])
    if len(draft.symbols[index].faces) != faces_before or not draft.cards:
        _lay_out(shelf)
        return
    for card, spots in enumerate(draft.cards):
        if any(spot[0] == index for spot in spots):
            _reshuffle(shelf, card)
    design = shelf.design()
    notes = plan.choose(len(draft.symbols), draft.per_card, draft.card_count)[1]
    notes += leftovers([symbol.name for symbol in draft.symbols[len(design.symbols) :]])
    notes += lookalike_warnings(design.symbols) + print_warnings(design)
    draft.notes = in_every_language(notes)


def _move(shelf: Shelf, move: edits.Move) -> None:
    draft, outlines = shelf.draft, _outlines_on(shelf, move.card)
    spots = draft.cards[move.card]
    if move.spot < len(spots):
        spots[move.spot] = (*spots[move.spot][:2], move.x, move.y, move.size, move.angle)
    places = [Placement(*spot[2:]) for spot in spots]
    draft.crowded[move.card] = packer.crowded(outlines, places, draft.style)


def _rename(shelf: Shelf, index: int, name: str) -> None:
    symbol = _symbol(shelf, index)
    symbol.name, symbol.translations = " ".join(printable(name).split()) or symbol.name, {}
    count = len(symbol.faces)
    if all(face.kind == "word" for face in symbol.faces):
        upright = shelf.draft.style.upright
        words = symbol.name.split(" / ")[:4]
        symbol.faces = [shelf.keep_face(word_face(word, upright=upright)) for word in words]
    elif not symbol.captioned:
        return
    _redraw(shelf, index, count)


def _crop(shelf: Shelf, crop: edits.Crop) -> None:
    symbol = _symbol(shelf, crop.symbol)
    if symbol.source is None:  # it came in a .onematch file, which holds only the cropped art
        symbol.source = symbol.faces[0].key
        shelf.put({f"source/{symbol.source}": shelf.faces(symbol.faces)[0].data})
    source = shelf.store.get(shelf.bucket, f"source/{symbol.source}") or b""
    face = picture_face(source, symbol.name, Treatment(crop.cut, crop.focus), _PIXELS)
    symbol.faces[0], symbol.cut, symbol.focus = shelf.keep_face(face), crop.cut, crop.focus
    _redraw(shelf, crop.symbol, len(symbol.faces))


def _fill(shelf: Shelf, theme: str, language: str) -> list[Text]:
    draft = shelf.draft
    have: list[Symbol] = shelf.symbols()
    gatherer = Gatherer(language=language, progress=shelf.report, symbols=list(have))
    wanted = plan.symbols_to_fill(len(have), draft.per_card, draft.card_count)
    if wanted <= len(have) and not (draft.per_card or draft.card_count):
        wanted = plan.symbols_to_fill(len(have) + 1, None, None)
    gatherer.fill(theme, min(wanted, edits.MAX_SYMBOLS))
    draft.symbols += map(shelf.keep, gatherer.symbols[len(have) :])
    return gatherer.notes


def edit(url: str, bucket: str, change: edits.Edit, language: str) -> Outcome:
    shelf, notes = Shelf(_store(url), bucket), []
    draft = shelf.draft
    match change:
        case edits.Undo():
            shelf.undo()
            return shelf.save(undoable=False, tidy=False), []
        case edits.Reshuffle(card=card, seed=seed):
            _reshuffle(shelf, card, seed)
        case edits.Move():
            _move(shelf, change)
        case edits.Rename(symbol=index, name=name):
            _rename(shelf, index, name)
        case edits.Crop():
            _crop(shelf, change)
        case edits.Words(text=text):
            listing = Listing()
            listing.add_words(text, Text("Words").say(language))
            notes = listing.notes + _add(shelf, listing.resolved(), language)
        case edits.Theme(theme=theme):
            notes = _fill(shelf, theme, language)
        case edits.Remove(symbol=index):
            draft.symbols.remove(_symbol(shelf, index))
        case edits.Settings():
            draft.style, draft.with_names = change.style, change.with_names
            draft.per_card, draft.card_count = change.per_card, change.cards
        case edits.Arrange(afresh=True):
            draft.seed = secrets.randbits(30)
    whole = isinstance(
        change, edits.Words | edits.Theme | edits.Remove | edits.Settings | edits.Arrange
    )
    if whole:
        _lay_out(shelf)
    return shelf.save(tidy=whole), notes


def export(url: str, bucket: str, wish: edits.Export, language: str, path: Path) -> None:
    cards: Literal["png", "svg"] = "svg" if wish.file == "svg" else "png"
    printing = Printing(
        wish.paper, wish.bleed, wish.backs, wish.cut_lines, wish.extras, cards, 300, language
    )
    suffix = ".zip" if wish.file in ("png", "svg") else f".{wish.file}"
    path.write_bytes(render(Shelf(_store(url), bucket).design(), suffix, printing))


def publish(url: str, bucket: str) -> None:
    Shelf(_store(url), bucket).publish()
