"""One face in black ink alone."""

import io
import re

import cv2
import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from onematch.symbols import vector
from onematch.symbols.symbol import SILHOUETTE, Face, encode, fitted, small

Pixels = NDArray[np.uint8]
Mask = NDArray[np.bool_]
BLACK = "#000000"
PIXELS = 640
_LINE, _DOTS = 13, 17  # pixels: an outline's width, and the step between the dots of a tone
_MOST_TONE = 0.42  # of the paper under dots; more would close up in a copy, and hide the lines
_PHOTO_LINE, _PHOTO_DOTS = 6, 8


def _pixels(face: Face, side: int) -> Pixels:
    if face.format == "svg":
        return np.asarray(vector.rasterise(face.data, side))
    image = fitted(Image.open(io.BytesIO(face.data)).convert("RGBA"), side, enlarge=True)
    if face.corner:
        mask, radius = Image.new("L", image.size), face.corner * image.width
        ImageDraw.Draw(mask).rounded_rectangle((0, 0, *image.size), radius, 255)
        image.putalpha(mask)
    return np.asarray(image)


def _disc(width: int) -> cv2.typing.MatLike:
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (width, width))


def _rim(inside: Mask, width: int) -> Mask:
    return np.asarray(cv2.erode(inside.astype(np.uint8), _disc(2 * width), borderValue=0) == 0)


def _dots(tone: NDArray[np.floating], step: int) -> Mask:
    down, across = (np.cos(np.arange(side) * (2 * np.pi / step / 2**0.5)) for side in tone.shape)
    return np.asarray((1 + np.outer(down, across)) / 2 < tone)


def _lines(rgba: Pixels, inside: Mask, width: int) -> Mask:
    """An outline, lines where colours meet, and what is black already."""
    colours = np.where(inside[..., None], rgba[..., :3], 255).astype(np.uint8)
    edges = cv2.Canny(cv2.GaussianBlur(colours, (0, 0), 1), 25, 55)
    black = cv2.cvtColor(colours, cv2.COLOR_RGB2GRAY) < 44
    return np.asarray(_rim(inside, width) | (cv2.dilate(edges, _disc(width * 2 // 3)) > 0) | black)


def _line_art(rgba: Pixels, inside: Mask) -> Mask:
    """Lines, and dots for tones: a pale banana still shows."""
    tone = np.clip(0.85 - cv2.cvtColor(rgba, cv2.COLOR_RGBA2GRAY) / 255, 0, 1) * _MOST_TONE
    return _lines(rgba, inside, _LINE) | _dots(tone, _DOTS)


def _pen_work(rgba: Pixels, inside: Mask) -> Mask:
    """A drawing on paper. Its strokes are lines already, and would clog if each were outlined."""
    marked = (inside & (rgba[..., :3].min(axis=2) < 200)).astype(np.uint8)
    areas = cv2.morphologyEx(marked, cv2.MORPH_OPEN, _disc(2 * _LINE)) > 0
    coloured = areas & _line_art(rgba, areas)
    return np.asarray((marked > areas) | coloured | _rim(inside, _PHOTO_LINE // 2))


def _halftone(rgba: Pixels, inside: Mask) -> Mask:
    """As in a newspaper. Contrast is raised first, or a face in dim light would be a blank."""
    grey = cv2.cvtColor(rgba, cv2.COLOR_RGBA2GRAY)
    dark, light = np.percentile([128, *grey[inside & (grey < 250)][::16]], (1, 99))
    slack = max(0, 64 - (light - dark))  # so that a plain patch keeps its own tone
    lit = np.interp(grey, np.array([dark, light]) + slack * (np.array([0, 1]) - dark / 255), (0, 1))
    sharp = np.clip(1.8 * lit - 0.8 * cv2.GaussianBlur(lit, (0, 0), max(grey.shape) / 40), 0, 1)
    return _rim(inside, _PHOTO_LINE) | _dots(0.9 * (1 - sharp) ** 1.3, _PHOTO_DOTS)


def is_photo(face: Face) -> bool:
    return face.kind == "photo" or face.format == "jpg"


def _is_mostly_paper(rgba: Pixels, inside: Mask) -> bool:
    white = inside & (rgba[..., :3].min(axis=2) > 240)
    return bool(white.sum() > 0.4 * inside.sum())


def _on_paper(ink: Mask, inside: Mask, tone: int = 255) -> Image.Image:
    layers = [*[np.where(ink & inside, 0, tone)] * 3, inside * 255]
    return Image.fromarray(np.dstack(layers).astype(np.uint8))


def inked(face: Face, side: int = PIXELS) -> Face:
    # A version 1 deck's letters are coloured. Emoji among letters are images.
    if face.kind == "word" and b"<image" not in face.data:
        return replace(face, _data=re.sub(rb'"#[0-9a-f]{6}"', f'"{BLACK}"'.encode(), face.data))
    rgba = _pixels(face, side)
    inside = rgba[..., 3] > 127
    if is_photo(face):
        ink = _halftone(rgba, inside)
    elif face.kind == "picture" and _is_mostly_paper(rgba, inside):
        ink = _pen_work(rgba, inside)
    else:
        ink = _line_art(rgba, inside)
    data = encode(_on_paper(ink, inside), "PNG")
    return Face("picture", "png", data, face.width, face.height, b"")


def colourless(face: Face) -> Face:
    """Its lines on one even tone. Dots tell nothing apart, as they grow with the drawing."""
    rgba = face.pixels()
    inside = rgba[..., 3] > 127
    lines = _lines(rgba, inside, _LINE * SILHOUETTE // PIXELS)
    return replace(face, _small=small(_on_paper(lines, inside, tone=128)))
