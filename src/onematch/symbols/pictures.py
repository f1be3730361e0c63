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
_MOST_DECODED = 4000  # pixels along the shorter side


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
    lifted = cut in ("auto", "cutout")  # so it must show on the white of the card
    longest = 2 * pixels + pixels // 2
    if vector.is_svg(data):
        face = vector.svg_face(data, name, trim=cut != "whole", clear=lifted)
        if cut not in _CORNERS and not (lifted and cutout.is_pale(face.pixels())):
            return Cutting(face, None)
        image, whole = vector.rasterise(face.data, 2 * pixels), None
    else:
        image = whole = decode(data, name, longest)
    focus = treatment.focus
    if cut == "auto":
        cut, focus = _guess(image)
    if cut in _CORNERS:
        focus = focus or photos.find_focus(image)
        kept = photos.square(image, focus)
        if whole and max(whole.size) == longest and pixels > 1.1 * kept.width:  # a close crop
            kept = decode(data, name, min(pixels, int(_MOST_DECODED / focus[2])), focus)
        return Cutting(_photo(kept, _CORNERS[cut], pixels), whole, focus)
    if cut == "cutout":
        image = cutout.without_background(image)
    box = cutout.ink_box(image)
    if box is None:
        raise vector.blank(name)
    image = image if cut == "whole" else image.crop(box)
    if lifted and cutout.is_pale(np.asarray(image)):
        image = cutout.outlined(image)
    return Cutting(_drawing(fitted(image, pixels)), whole)


def _guess(image: Image.Image) -> tuple[Cut, photos.Focus | None]:
    # A stray clear pixel, as some editors leave, does not make a picture a cut-out one.
    if image.mode == "RGBA" and sum(image.getchannel("A").histogram()[:128]) > (
        image.width * image.height / 500
    ):
        return "trim", None
    glance = fitted(image, 400)
    if not cutout.has_plain_background(glance):
        return "disc", None
    if glance.getcolors(_PHOTO_COLOURS):
        return "cutout", None
    if (focus := photos.find_focus(glance)) != photos.MIDDLE:
        return "disc", focus
    if box := cutout.inside_border(glance):
        return "disc", photos.filling(glance, box)
    return "cutout", None


def _drawing(image: Image.Image) -> Face:
    if image.mode == "RGB" and image.getcolors(_PHOTO_COLOURS) is None:
        return Face("picture", "jpg", encode(image, "JPEG", quality=88), *image.size, small(image))
    return Face("picture", "png", encode(image, "PNG"), *image.size, small(image))


def _photo(square: Image.Image, corner: float, pixels: int) -> Face:
    image = fitted(square, pixels)
    if image.mode == "RGBA":
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")
    side = 3 * SILHOUETTE
    mask = Image.new("L", (side, side))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, side - 1, side - 1), corner * side - 1, fill=255)
    shaped = fitted(image, SILHOUETTE, enlarge=True).convert("RGBA")
    shaped.putalpha(mask.reduce(3))
    data = encode(image, "JPEG", quality=88)
    return Face("photo", "jpg", data, *image.size, small(shaped), corner)
