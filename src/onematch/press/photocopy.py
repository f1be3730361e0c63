"""Pages in black and white alone, so that a photocopier loses nothing of them."""

import math
from collections.abc import Iterable

from msgspec.structs import replace

from onematch.locale import Text
from onematch.maker.design import Design
from onematch.maker.print_choices import Printing
from onematch.press.inking import BLACK, PIXELS, colourless, inked, is_photo
from onematch.press.marks import WHITE, Art, Disc, Item, Label, Line, Page
from onematch.symbols.likeness import lookalikes
from onematch.symbols.symbol import Face
from onematch.symbols.themes import without_emoji

_MOST_PIXELS = 1100
_PHOTO_PER_MM = 16  # pixels, so that its dots are about half a millimetre apart


def photocopy_notes(design: Design, printing: Printing) -> list[Text]:
    """Of the drawings that only their colours tell apart."""
    if not printing.black_and_white:
        return []
    named = {f: s.name for s in design.symbols for f in s.faces if f.kind != "word"}
    faces = [face for face in named if not is_photo(face)]
    pairs = {*lookalikes([*map(colourless, faces)])} - {*lookalikes(faces)}
    names = [(named[faces[first]], named[faces[second]]) for first, second in sorted(pairs)]
    alike = dict.fromkeys(name for pair in names if pair[0] != pair[1] for name in pair)
    note = Text(
        "Without their colours, some of these look alike, which breaks the game: {names}. "
        "Replace them, or print in colour.",
        names=", ".join(alike),
    )
    return [note] * bool(alike)


def _side(art: Art) -> int:
    """A photo is screened for a few sizes: large dots would lose its detail, and fine ones clog."""
    if is_photo(art.face):
        return min(1 << round(math.log2(max(art.size, 1) * _PHOTO_PER_MM)), _MOST_PIXELS)
    return _MOST_PIXELS if art.beneath else PIXELS


def as_printed(pages: Iterable[Page], printing: Printing) -> list[Page]:
    """For a photocopier, every fill is left white, and every line and letter is black."""
    if not printing.black_and_white:
        return list(pages)
    faces: dict[tuple[str, int], Face] = {}

    def copied(item: Item) -> Item:
        if isinstance(item, Art):
            if (key := (item.face.key, _side(item))) not in faces:
                faces[key] = inked(item.face, key[1])
            return replace(item, face=faces[key])
        if isinstance(item, Label):  # its emoji are too small for line art
            return replace(item, text=without_emoji(item.text).strip(), colour=BLACK)
        if not isinstance(item, Line | Disc):
            return item
        if item.stroke and not item.fill and item.weight > 4:  # a band for a title to lie on
            return replace(item, stroke=WHITE)
        edged = item.stroke or item.fill not in (None, WHITE)
        weight = max(item.weight, 0.25)
        return replace(
            item, stroke=BLACK if edged else None, fill=item.fill and WHITE, weight=weight
        )

    return [replace(page, items=list(map(copied, page.items))) for page in pages]
