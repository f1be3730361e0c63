"""The whole way from sources to a design."""

import random
import threading
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from importlib import import_module
from os import PathLike
from pathlib import Path

from onematch import heap
from onematch.decks.deck import Deck
from onematch.errors import InputError
from onematch.layout.style import Style
from onematch.locale import LANGUAGES, Text
from onematch.maker import archive, plan
from onematch.maker.design import Design, arrange, print_warnings
from onematch.maker.gathering import Gatherer, lookalike_warnings
from onematch.maker.sources import Entry, Listing
from onematch.maker.work import Progress
from onematch.symbols.pictures import Treatment, pixels_for
from onematch.symbols.symbol import Symbol


def make(
    *sources: str | PathLike[str],
    words: Iterable[str | Sequence[str]] = (),
    theme: str = "mixed",
    fill: bool = False,
    per_card: int | None = None,
    cards: int | None = None,
    seed: int = 0,
    style: Style | None = None,
    treatments: Mapping[str, Treatment] | None = None,
    pairs: bool | None = None,
    with_names: bool = False,
    font: str | None = None,
    language: str = "en",
    skip_bad: bool = False,
    progress: Progress | None = None,
) -> Design:
    """Make a deck from folders, pictures, zips, word lists, `.onematch` files and `words`.

    With nothing given, or with `fill`, emoji come from `theme`. Read the result's `notes`: they
    tell of everything that was left out or needs a look.
    """
    style = style or Style()
    plan.check_request(per_card, cards)
    if language not in LANGUAGES:
        raise InputError(f"there is no language {language!r}. Use {' or '.join(LANGUAGES)}.")
    listing = Listing(pairs)
    gatherer = Gatherer(
        pixels=pixels_for(style.size),
        treatments=treatments or {},
        font=font,
        upright=style.upright,
        with_names=with_names,
        language=language,
        skip_bad=skip_bad,
        progress=progress,
    )
    for path in map(Path, sources):
        if archive.is_archive(path):
            for symbol in archive.load(path).symbols:
                gatherer.keep(symbol, str(path))
        else:
            listing.add_path(path)
    for faces in ((word,) if isinstance(word, str) else tuple(word) for word in words):
        listing.entries.append(Entry(faces[0], faces))
    entries = listing.resolved()
    gatherer.check_treatments(entries)
    # Numba loads while the pictures are being decoded.
    threading.Thread(target=lambda: import_module("onematch.layout.packer").warm_up()).start()
    gatherer.add(entries, plan.most_symbols(per_card, cards))
    if fill or not (sources or entries):
        gatherer.fill(theme, plan.symbols_to_fill(len(gatherer.symbols), per_card, cards))
    heap.give_back()  # decoding leaves holes that packing and printing would not fill
    try:
        design = compose(gatherer.symbols, per_card, cards, style, seed, progress, gatherer.unread)
    except InputError as error:
        told = " ".join(map(str, [error, *gatherer.notes]))
        raise InputError(f"{', '.join(map(str, sources)) or 'the deck'}: {told}") from error
    return replace(design, notes=(*listing.notes, *gatherer.notes, *design.notes))


def compose(
    symbols: Sequence[Symbol],
    per_card: int | None,
    cards: int | None,
    style: Style,
    seed: int,
    progress: Progress | None = None,
    unread: Sequence[str] = (),
) -> Design:
    """The best design that these symbols allow."""
    deck, notes = plan.choose(len(symbols) + len(unread), per_card, cards)
    # In the order of its construction, the first cards would all share one symbol.
    deck = Deck(random.Random(seed).sample(deck.cards, len(deck)))
    used = symbols[: len(deck.symbols)]
    notes += leftovers([*(symbol.name for symbol in symbols[len(used) :]), *unread])
    design = arrange(deck, used, style, seed, progress)
    return replace(design, notes=(*notes, *lookalike_warnings(used), *print_warnings(design)))


def leftovers(names: Sequence[str]) -> list[Text]:
    note = Text("No room for {count}: {names}.", count=len(names), names=", ".join(names))
    return [note] if names else []
