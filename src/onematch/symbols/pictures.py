"""From a picture to a face: choosing how to cut it, cutting it, and finishing it."""

import math
from typing import Literal, NamedTuple

import numpy as np
from PIL import Image, ImageChops, ImageDraw

from onematch.files.art import key_of
from onematch.symbols import backdrops, cutout, masks, paper, photos, sticker, vector
from onematch.symbols.originals import Original, is_colourful
from onematch.symbols.subject.finding import Finder
from onematch.symbols.subject.model import NoModelError
from onematch.symbols.symbol import SILHOUETTE, Face, encode, fitted, small
from onematch.symbols.treatment import CORNERS, Cut, Focus, Treatment
from onematch.symbols.typesetter import UndrawableError

_LEAST_PHOTO = 64  # pixels along the shorter side

Trouble = Literal["doubtful", "offline"]


def pixels_for(card_mm: float) -> int:
    """Enough for 300 dpi on a symbol that spans three fifths of the card."""
    return min(2400, math.ceil(card_mm * 0.6 / 25.4 * 300))


class Lifted(NamedTuple):
    """A picture in its whole frame, and what was done to it."""

    image: Image.Image  # clear where it was cut away, except that a disc is left to `focus`
    cut: Cut
    focus: Focus | None = None
    trouble: Trouble | None = None  # why a photo is a disc, and not a sticker


def lift(original: Original, treatment: Treatment, finder: Finder, pixels: int) -> Lifted:
    image = original.image or vector.rasterise(original.data, 2 * pixels)
    cut, focus, sheet = treatment.cut, treatment.focus, None
    if cut == "auto" and (focus or treatment.marks):
        cut = "sticker" if treatment.marks else "disc"
    if cut in ("auto", "sticker", "cutout", "trim"):
        image = backdrops.restored(image)
    if cut == "auto":
        cut, sheet = _guess(image)
    if cut == "sticker":
        return _subject(_on_white(image), key_of(original.data), treatment, finder)
    if cut in CORNERS:
        return Lifted(image, cut, focus or photos.find_focus(image))
    if cut == "drawing":
        image = paper.lifted(sheet or paper.examine(_on_white(image)))
    elif cut == "cutout":
        image = cutout.without_background(image)
    if treatment.marks and cut != "whole":
        rgba = np.array(image.convert("RGBA"))
        rgba[rgba[..., 3] == 0, :3] = 255  # what is brushed in is white, not a hidden colour
        rgba[..., 3] = masks.brushed(rgba[..., 3], treatment.marks)
        image = Image.fromarray(rgba)
    return Lifted(image, cut)


def _subject(image: Image.Image, key: str, treatment: Treatment, finder: Finder) -> Lifted:
    trouble: Trouble = "doubtful"
    focus, inner, box = treatment.focus, image, _inside_border(image)
    if box:  # or a scanned print would be its own subject, so its border is filled with more of it
        margins = (box[1], image.height - box[3]), (box[0], image.width - box[2]), (0, 0)
        inner = Image.fromarray(np.pad(np.asarray(image.crop(box)), margins, "edge"))
        focus = focus or photos.filling(image, box)
    try:
        mask, sure = finder.subject(inner, key, treatment.marks)
        if box:
            mask = mask[box[1] : box[3], box[0] : box[2]]
            sure = sure and mask.mean() < 0.85 * 255
            mask = np.pad(mask, margins[:2])
        mask = masks.brushed(mask, treatment.marks)
        if (sure or treatment != Treatment()) and mask.max() > 127:
            cut_out = image.convert("RGBA")
            cut_out.putalpha(Image.fromarray(mask))
            return Lifted(cut_out, "sticker")
    except NoModelError:
        trouble = "offline"
    return Lifted(image, "disc", focus or photos.find_focus(image), trouble)


def _glance(image: Image.Image) -> Image.Image:
    return fitted(image.reduce(max(1, max(image.size) // 400)), 400).convert("RGB")


def _inside_border(image: Image.Image) -> tuple[int, int, int, int] | None:
    glance = _glance(image)
    box = cutout.inside_border(glance) if cutout.has_plain_background(glance) else None
    if box is None or min(box[2] - box[0], box[3] - box[1]) < 100:
        return None
    scale = image.width / glance.width
    left, top = (math.ceil(scale * (side + 2)) for side in box[:2])
    return left, top, int(scale * (box[2] - 2)), int(scale * (box[3] - 2))


def _guess(image: Image.Image) -> tuple[Cut, paper.Sheet | None]:
    # A stray clear pixel, as some editors leave, does not make a picture a cut-out one.
    if image.mode == "RGBA" and sum(image.getchannel("A").histogram()[:128]) > (
        image.width * image.height / 500
    ):
        return "trim", None
    glance = _glance(image)
    plain = cutout.has_plain_background(glance)
    flat = cutout.is_flat(glance, plain) or min(image.size) < _LEAST_PHOTO
    if plain and flat and not cutout.inside_border(glance):
        return "cutout", None
    if paper.may_be_paper(glance) and (sheet := paper.examine(_on_white(image))).is_drawing:
        return "drawing", sheet
    if flat:
        return "cutout" if plain else "disc", None
    return "sticker", None


def _on_white(image: Image.Image) -> Image.Image:
    if image.mode != "RGBA":
        return image
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")


class Cutting(NamedTuple):
    face: Face
    cut: Cut  # which it was, where the choice was left open
    focus: Focus | None = None
    trouble: Trouble | None = None


def _must_show(treatment: Treatment) -> bool:
    """On the white of the card. A plain trim is asked for by name; one with marks began as auto."""
    return treatment.cut in ("auto", "cutout") or (
        treatment.cut == "trim" and bool(treatment.marks)
    )


def cut_picture(
    original: Original, name: str, treatment: Treatment, pixels: int, finder: Finder
) -> Cutting:
    shown = _must_show(treatment)
    placed = treatment.focus or treatment.marks  # on the whole frame, so that must not be trimmed
    rastered = treatment.cut in ("sticker", "drawing", *CORNERS) or placed
    if original.image is None:
        trim = treatment.cut != "whole" and not placed
        try:
            face = vector.svg_face(original.data, name, trim=trim, clear=shown)
        except UndrawableError:  # once trimmed, so it is drawn whole and its pixels are trimmed
            face, rastered = vector.svg_face(original.data, name, trim=False, clear=shown), True
        if not rastered and not (shown and cutout.is_pale(face.pixels())):
            return Cutting(face, "whole" if treatment.cut == "whole" else "trim")
        original = Original(face.data, None)
    image, cut, focus, trouble = lift(original, treatment, finder, pixels)
    if focus:
        kept = image.crop(photos.square(image, focus))
        return Cutting(_photo(kept, CORNERS[cut], pixels), cut, focus, trouble)
    box = cutout.ink_box(image)
    if box is None:
        raise vector.blank(name)
    image = image if cut == "whole" else image.crop(box)
    if cut in ("sticker", "drawing"):
        image = paper.emboldened(fitted(image, pixels)) if cut == "drawing" else image
        image = sticker.with_border(image, pixels)
        kind: Literal["photo", "picture"] = "photo" if cut == "sticker" else "picture"
        return Cutting(
            Face(kind, "png", encode(image, "PNG"), *image.size, small(image, photo=True)), cut
        )
    if shown and cutout.is_pale(np.asarray(image)):
        image = cutout.outlined(image)
    return Cutting(_drawing(fitted(image, pixels)), cut)


def uncropped(original: Original, treatment: Treatment, finder: Finder) -> Lifted:
    """The cut in the picture's whole frame, as RGBA with no border."""
    if original.image is None and _must_show(treatment):
        original = Original(vector.svg_face(original.data, "", trim=False, clear=True).data, None)
    lifted = lift(original, treatment, finder, pixels_for(85))
    image = lifted.image.convert("RGBA")
    if lifted.focus:
        box = photos.square(image, lifted.focus)
        alpha = Image.new("L", image.size)
        alpha.paste(_rounded(box[2] - box[0], CORNERS[lifted.cut]), box)
        image.putalpha(ImageChops.darker(alpha, image.getchannel("A")))
    return lifted._replace(image=image)


def _drawing(image: Image.Image) -> Face:
    if image.mode == "RGB" and is_colourful(image):
        return Face("picture", "jpg", encode(image, "JPEG", quality=88), *image.size, small(image))
    return Face("picture", "png", encode(image, "PNG"), *image.size, small(image))


def _rounded(side: int, corner: float) -> Image.Image:
    large = 3 * side
    mask = Image.new("L", (large, large))
    box = (0, 0, large - 1, large - 1)
    ImageDraw.Draw(mask).rounded_rectangle(box, max(0, corner * large - 1), fill=255)
    return mask.reduce(3)


def _photo(square: Image.Image, corner: float, pixels: int) -> Face:
    image = _on_white(fitted(square, pixels))
    shaped = fitted(image, SILHOUETTE, enlarge=True).convert("RGBA")
    shaped.putalpha(_rounded(SILHOUETTE, corner))
    data = encode(image, "JPEG", quality=88)
    return Face("photo", "jpg", data, *image.size, small(shaped), corner)
