"""Taking off what a screen leaves round a picture: black bars, and chequers that mean "clear"."""

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from onematch.symbols import cutout
from onematch.symbols.masks import Mask, as_mask, closed, square

Pixels = NDArray[np.uint8]

_BLACK, _WHITE = 60, 232
_LEAST_STEP, _MOST_STEP = 8, 80  # from white to grey; a chessboard has more
_MOST_TINT = 16  # of a grey
_RINGING = 30  # what a JPEG adds beside an edge
_LEAST_SQUARES = 8  # along a side


def restored(image: Image.Image) -> Image.Image:
    """In the same frame, so that marks stay in place. Any other picture is given back as it is."""
    if cutout.has_clear_edge(image):
        return image
    pixels = np.asarray(image)[..., :3]
    if (alpha := _off_chequers(pixels)) is not None and alpha.any():
        return Image.fromarray(np.dstack([pixels, alpha]))
    if (bars := _bars(pixels)) is not None:
        return Image.fromarray(np.where(bars[..., None], np.uint8(255), pixels))
    return image


def _bars(pixels: Pixels) -> NDArray[np.bool_] | None:
    """Above and below something on white, or beside it. A frame all round is part of a picture."""
    backdrop = np.ones(pixels.shape[:2], bool)
    for rows, mask in ((pixels, backdrop), (pixels.swapaxes(0, 1), backdrop.T)):
        light = np.flatnonzero(rows[:, [0, -1]].min(axis=(1, 2)) > _WHITE)
        if not len(light):
            continue
        blur = 2 + len(rows) // 200
        top, bottom = light[0] + blur, light[-1] - blur
        inner, bars = rows[top:bottom], np.delete(rows[:, ::20], np.s_[light[0] : light[-1]], 0)
        if not len(inner) or len(bars) < 3 * blur or np.median(bars, (0, 1)).max() > _BLACK:
            continue
        # What touches a bar belongs with it, as the stem of a T does.
        if min(inner[[0, -1]].min(), inner[:, [0, -1]].min()) > _WHITE > inner.min():
            mask[top:bottom] = False
            return backdrop
    return None


def _wave(edges: Pixels) -> tuple[NDArray[np.float32], float, float] | None:
    """From -1 to 1 along an edge that goes from white to grey in turn, and those two."""
    for edge in edges:
        grey = edge.mean(axis=1, dtype=np.float32)
        dark, light = map(float, np.percentile(grey, (15, 85)))
        pale = light > _WHITE and np.ptp(edge, axis=1).max() <= _MOST_TINT
        if not (pale and _LEAST_STEP <= light - dark <= _MOST_STEP):
            continue
        wave = (2 * grey - light - dark) / (light - dark)
        squares = np.diff(np.flatnonzero(np.diff(wave > 0)))
        if len(squares) >= _LEAST_SQUARES and np.ptp(squares) <= 2 and abs(wave).max() < 2:
            return wave.clip(-1, 1), dark, light
    return None


def _off_chequers(pixels: Pixels) -> Mask | None:
    """The pattern is the product of what runs along two edges, however the picture was scaled."""
    across, down = _wave(pixels[[0, -1]]), _wave(pixels[:, [0, -1]].swapaxes(0, 1))
    if not across or not down:
        return None
    wave, dark, light = across
    side = len(wave) / np.count_nonzero(np.diff(wave > 0))
    step = light - dark
    grey = pixels.mean(axis=2, dtype=np.float32) - (light + dark) / 2
    pattern = np.outer(down[0], wave) * step / 2
    pattern *= np.sign((grey * pattern).sum())
    off, tint = abs(grey - pattern), np.ptp(pixels, axis=2)
    bold = (abs(grey) > step / 2 + _RINGING) | (tint > _RINGING + _MOST_TINT)
    # A white or grey part differs only in every other square, so the rest are filled in.
    faint = as_mask(((off > min(14, step / 2)) | (tint > 10)) & ~bold)
    patches = cv2.morphologyEx(faint, cv2.MORPH_OPEN, square(5 if side > 9 else 3))
    drawn = bold | (closed(patches, int(side) // 2 * 2 + 5) > 0)
    gaps = np.asarray(cv2.connectedComponents(as_mask(~drawn), connectivity=4)[1], np.int32)
    areas, seen, due = (
        np.bincount(gaps.ravel(), weights)
        for weights in (None, (grey * pattern).ravel(), (pattern**2).ravel())
    )
    kept = drawn | ((areas < 2 * side**2) | (seen < due / 2))[gaps]
    return np.asarray(cv2.GaussianBlur(cv2.medianBlur(as_mask(kept), 3), (3, 3), 0), np.uint8)
