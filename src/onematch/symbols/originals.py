"""The copy of a picture that a deck keeps. Every cut is made from it, the first one too."""

import io
import math
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from onematch.locale import Text
from onematch.symbols import vector
from onematch.symbols.decoding import decode, is_bare
from onematch.symbols.svg_cleaning import lost_pictures
from onematch.symbols.symbol import encode
from onematch.symbols.treatment import Treatment

KEPT_SIDE, LARGEST_SIDE = 2000, 6000  # pixels; a phone's 12 megapixels decode quickly at half size
_PHOTO_COLOURS = 20_000  # more colours than a drawing has


class Original(NamedTuple):
    data: bytes
    image: Image.Image | None  # None for a vector
    notes: Sequence[Text] = ()  # on what the copy lacks

    @classmethod
    def open(cls, data: bytes, name: str, longest: int = LARGEST_SIDE) -> "Original":
        return cls(data, None if vector.is_svg(data) else decode(data, name, longest))

    @classmethod
    def of(cls, image: Image.Image, *, lossy: bool) -> "Original":
        if image.mode == "RGB" and (lossy or is_colourful(image)):
            return cls.open(encode(image, "JPEG", quality=90), "")
        return cls(encode(image, "PNG"), image)


def is_colourful(image: Image.Image) -> bool:
    return image.getcolors(_PHOTO_COLOURS) is None


def _side_for(treatment: Treatment, pixels: int) -> int:
    """A close crop or a very large card needs more than the usual."""
    needed = pixels * 1.5 * treatment.focus[2] if treatment.focus else pixels * 1.25
    return min(LARGEST_SIDE, max(KEPT_SIDE, math.ceil(needed)))


def keep(picture: bytes, name: str, treatment: Treatment, pixels: int) -> Original:
    """Upright, in sRGB, and with no metadata."""
    side = _side_for(treatment, pixels)
    if vector.is_svg(picture):
        clean = vector.svg_face(picture, name, trim=False).data
        return Original(clean, None, lost_pictures(clean, name))
    image = decode(picture, name, side)
    kind = Image.open(io.BytesIO(picture)).format or ""
    if kind in ("PNG", "JPEG") and len(picture) < 1_500_000 and is_bare(picture, image, kind):
        return Original(picture, image)
    return Original.of(image, lossy=kind in ("JPEG", "MPO", "HEIF", "AVIF"))
