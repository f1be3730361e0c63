"""Taking the printed lines off a page of an exercise book, and leaving what was drawn on it."""

from functools import reduce

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from onematch.symbols.masks import Mask, as_mask, closed, square
from onematch.symbols.symbol import fitted

_SIDE = 800  # pixels, at which the lines are looked for; every length below is at this size
_LONG = 81  # a hand seldom keeps straight for as long
_TILTS = range(-9, 10, 3)  # degrees by which a page may be askew
_FAINTEST, _DARKEST = 7, 90  # of 255


def _widened(mask: Mask) -> Mask:
    return np.asarray(cv2.dilate(mask, square(3)), np.uint8)


def _darkness(pixels: Mask, ground: Mask) -> tuple[Mask, Mask]:
    """In the colour where it is most, and where it is least. Pencil is as dark in all three."""
    colours = [
        np.asarray(255 - it, np.uint8) for it in cv2.split(cv2.divide(pixels, ground, scale=255))
    ]
    return reduce(np.maximum, colours), reduce(np.minimum, colours)


def _kept_up(dark: Mask, angles: list[int]) -> Mask:
    """At each point, the darkness that lasts all along some long line at one of those angles."""
    found = np.zeros_like(dark)
    for angle in np.radians(angles):
        reach = np.rint(_LONG // 2 * np.array([np.cos(angle), np.sin(angle)])).astype(int)
        pen = np.zeros((_LONG, _LONG), np.uint8)
        cv2.line(pen, tuple(_LONG // 2 - reach), tuple(_LONG // 2 + reach), (1,))
        found = np.maximum(found, cv2.morphologyEx(dark, cv2.MORPH_OPEN, pen))
    return found


def _are_printed(lines: NDArray[np.bool_], straight: Mask, sheet: Mask) -> bool:
    """Printed lines are pale, lie all over the sheet, and run off its edge."""
    depth = cv2.distanceTransform(np.pad(sheet, 1), cv2.DIST_L1, 3)[1:-1, 1:-1]
    rim, inside = lines[(depth > 6) & (depth < 22)], lines & (depth >= 22)
    if not inside.any():
        return False
    ruled, paper = (
        cv2.resize(it, (8, 8), interpolation=cv2.INTER_AREA) for it in (as_mask(inside), sheet)
    )
    return bool(
        (ruled > 3).sum() > 0.85 * (paper > 127).sum()
        and rim.mean() > 0.4 * lines[depth >= 22].mean()
        and np.median(straight[inside]) < _DARKEST
    )


def unruled(image: Image.Image, sheet: Mask) -> Image.Image:
    """The very same image, unless the sheet that lies there in it is lined or squared."""
    small = np.asarray(fitted(image, _SIDE, enlarge=True))
    small = np.asarray(cv2.GaussianBlur(small, (0, 0), 0.6), np.uint8)
    blank = closed(small, 7)
    dark, grey = (_widened(it) for it in _darkness(small, closed(small, 41)))
    straight = _kept_up(dark, [way + tilt for way in (0, 90) for tilt in _TILTS])
    # Grain, and a patch of colour, are as dark on the slant.
    lines = cv2.subtract(straight, _kept_up(dark, [45, 135])) > _FAINTEST
    lines &= _darkness(small, blank)[0] > _FAINTEST
    sheet = np.asarray(Image.fromarray(sheet).resize(lines.shape[::-1], Image.Resampling.NEAREST))
    if not _are_printed(lines, straight, sheet):
        return image
    # It is twice as dark where two lines cross, and may be darker still in a red margin.
    drawn = dark > np.minimum(2.0 * straight + _FAINTEST, 4 * np.median(straight[lines]))
    drawn |= grey > 2 * np.median(grey[lines]) + _FAINTEST
    printed = _widened(as_mask(straight > _FAINTEST)) & as_mask(~drawn)
    under, where = (Image.fromarray(it).resize(image.size) for it in (blank, printed))
    return Image.composite(under, image, where)
