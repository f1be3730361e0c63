"""From a picture file to a face."""

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

import numpy as np
from PIL import Image, ImageDraw

from onematch.errors import InputError
from onematch.symbols import cutout, photos, vector
from onematch.symbols.decoding import decode
from onematch.symbols.symbol import SILHOUETTE, Face, encode, fitted, small

Cut = Literal["auto", "cutout", "trim", "whole", "disc", "rounded"]
_CORNERS = {"disc": 0.5, "rounded": 0.16}
_PHOTO_COLOURS = 20_000  # more colours than a drawing has


@dataclass(frozen=True)
class Treatment:
    """How to cut a picture out, and for a disc or rounded photo, which part to keep."""

    cut: Cut = "auto"
    focus: photos.Focus | None = None

    def __post_init__(self) -> None:
        if self.cut not in get_args(Cut):
            raise InputError(f"{self.cut!r} is not one of: {', '.join(get_args(Cut))}.")
        x, y, zoom = self.focus or (0, 0, 1)
        if not (0 <= x <= 1 and 0 <= y <= 1 and 1 <= zoom <= 10):
            raise InputError("A crop has its centre from 0 to 1, and its zoom from 1 to 10.")


def pixels_for(card_mm: float) -> int:
    """Enough for 300 dpi on a symbol that spans three fifths of the card."""
    return min(2400, math.ceil(card_mm * 0.6 / 25.4 * 300))


class Cutting(NamedTuple):
    face: Face
    whole: Image.Image | None  # what it was cut from, unless that is a vector
    focus: photos.Focus | None = None  # where a photo was cropped


def picture_face(data: bytes, name: str, treatment: Treatment, pixels: int) -> Face:
    return cut_picture(data, name, treatment, pixels).face


def cut_picture(data: bytes, name: str, treatment: Treatment, pixels: int) -> Cutting:
    cut = "disc" if treatment.focus and treatment.cut == "auto" else treatment.cut
    if vector.is_svg(data):
        face = vector.svg_face(data, name, trim=cut != "whole", clear=cut in ("auto", "cutout"))
        if cut not in _CORNERS:
            return Cutting(face, None)
        image, whole = vector.rasterise(face.data, 2 * pixels), None
    else:
        image = whole = decode(data, name, 2 * pixels + pixels // 2)
    if cut == "auto":
        cut = _guess(image)
    if cut in _CORNERS:
        if image.mode == "RGBA":
            white = Image.new("RGBA", image.size, "white")
            image = Image.alpha_composite(white, image).convert("RGB")
        focus = treatment.focus or photos.find_focus(image)
        return Cutting(_photo(photos.square(image, focus), _CORNERS[cut], pixels), whole, focus)
    return Cutting(_drawing(image, name, cut, pixels), whole)


def _drawing(image: Image.Image, name: str, cut: Cut, pixels: int) -> Face:
    if cut == "cutout":
        image = cutout.without_background(image)
    box = cutout.ink_box(image)
    if box is None:
        raise vector.blank(name)
    image = fitted(image if cut == "whole" else image.crop(box), pixels)
    if image.mode == "RGB" and image.getcolors(_PHOTO_COLOURS) is None:
        return Face("picture", "jpg", encode(image, "JPEG", quality=88), *image.size, small(image))
    return Face("picture", "png", encode(image, "PNG"), *image.size, small(image))


def _guess(image: Image.Image) -> Cut:
    if image.mode == "RGBA" and np.asarray(image.getchannel("A")).min() < 128:
        return "trim"
    glance = fitted(image, 400)
    if not cutout.has_plain_background(glance):
        return "disc"
    portrait = (
        glance.getcolors(_PHOTO_COLOURS) is None and photos.find_focus(glance) != photos.MIDDLE
    )
    return "disc" if portrait else "cutout"


def _photo(square: Image.Image, corner: float, pixels: int) -> Face:
    image = fitted(square, pixels)
    side = 3 * SILHOUETTE
    mask = Image.new("L", (side, side))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, side - 1, side - 1), corner * side - 1, fill=255)
    shaped = fitted(image, SILHOUETTE, enlarge=True).convert("RGBA")
    shaped.putalpha(mask.reduce(3))
    data = encode(image, "JPEG", quality=88)
    return Face("photo", "jpg", data, *image.size, small(shaped), corner)
