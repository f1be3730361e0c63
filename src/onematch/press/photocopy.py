"""Pages in black and white alone, so that a photocopier loses nothing of them."""

import io
from collections.abc import Iterable

import cv2
import numpy as np
from msgspec.structs import replace
from PIL import Image, ImageDraw

from onematch.maker.print_choices import Printing
from onematch.press.marks import WHITE, Art, Disc, Item, Label, Line, Page
from onematch.symbols import vector
from onematch.symbols.symbol import Face, encode, fitted
from onematch.symbols.themes import without_emoji

_BLACK = "#000000"
_PIXELS, _BACK_PIXELS = 640, 1100
_LINE, _DOTS = 13, 17  # pixels: an outline's width, and the step between the dots of a tone
_MOST_TONE = 0.42  # of the paper under dots; more would close up in a copy, and hide the lines


def _pixels(face: Face, side: int) -> Image.Image:
    if face.format == "svg":
        return vector.rasterise(face.data, side)
    image = fitted(Image.open(io.BytesIO(face.data)).convert("RGBA"), side, enlarge=True)
    if face.corner:
        mask, radius = Image.new("L", image.size), face.corner * image.width
        ImageDraw.Draw(mask).rounded_rectangle((0, 0, *image.size), radius, 255)
        image.putalpha(mask)
    return image


def _disc(width: int) -> cv2.typing.MatLike:
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (width, width))


def line_art(face: Face, side: int = _PIXELS) -> Face:
    """An outline, lines where colours meet, and dots for tones: a pale banana still shows."""
    rgba = np.asarray(_pixels(face, side))
    inside = rgba[..., 3] > 127
    ink = inside
    # Letters are solid, even the coloured ones of a version 1 deck. Emoji among them are images.
    if face.kind != "word" or b"<image" in face.data:
        colours = np.where(inside[..., None], rgba[..., :3], 255).astype(np.uint8)
        photo = face.kind == "photo" or face.format == "jpg"
        grey = cv2.cvtColor(colours, cv2.COLOR_RGB2GRAY) / 255
        smooth = cv2.GaussianBlur(colours, (0, 0), 2.5 if photo else 1)
        edges = cv2.Canny(smooth, *((50, 110) if photo else (25, 55)))
        lines = cv2.dilate(edges, _disc(4 if photo else _LINE * 2 // 3)) > 0
        core = cv2.erode(inside.astype(np.uint8), _disc(2 * _LINE), borderValue=0) > 0
        y, x = np.indices(inside.shape) * (2 * np.pi / _DOTS / 2**0.5)
        screen = (2 + np.cos(x + y) + np.cos(x - y)) / 4
        tone = np.clip(0.85 - grey, 0, 1) * (0.8 if photo else _MOST_TONE)
        ink = inside & (lines | ~core | (screen < tone) | (grey < (0.1 if photo else 0.17)))
    drawn = np.dstack([*[np.where(ink, 0, 255)] * 3, inside * 255]).astype(np.uint8)
    data = encode(Image.fromarray(drawn), "PNG")
    return Face("picture", "png", data, face.width, face.height, b"")


def as_printed(pages: Iterable[Page], printing: Printing) -> list[Page]:
    """For a photocopier, every fill is left white, and every line and letter is black."""
    if not printing.black_and_white:
        return list(pages)
    faces: dict[str, Face] = {}

    def inked(item: Item) -> Item:
        if isinstance(item, Art):
            if item.face.key not in faces:
                faces[item.face.key] = line_art(
                    item.face, _BACK_PIXELS if item.beneath else _PIXELS
                )
            return replace(item, face=faces[item.face.key])
        if isinstance(item, Label):  # its emoji are too small for line art
            return replace(item, text=without_emoji(item.text).strip(), colour=_BLACK)
        if not isinstance(item, Line | Disc):
            return item
        if item.stroke and not item.fill and item.weight > 4:  # a band for a title to lie on
            return replace(item, stroke=WHITE)
        edged = item.stroke or item.fill not in (None, WHITE)
        weight = max(item.weight, 0.25)
        return replace(
            item, stroke=_BLACK if edged else None, fill=item.fill and WHITE, weight=weight
        )

    return [replace(page, items=list(map(inked, page.items))) for page in pages]
