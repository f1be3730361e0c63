"""Drawings that were photographed on paper: evening out the light, and lifting off the strokes."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from onematch.symbols.masks import Mask, as_mask, closed, filled, grown, pieces_of, square
from onematch.symbols.ruling import unruled
from onematch.symbols.symbol import fitted

Floats = NDArray[np.float32]
_SIDE = 640  # pixels, at which the strokes are looked for; every length below is at this size
_WIDEST_STROKE = 41
_LEAST_STROKE = 0.011  # as a share of the drawing
_GAP = 4  # half the widest break in an outline that still encloses


class Sheet(NamedTuple):
    image: Image.Image  # without any printed lines
    paper: Floats  # the colour that the paper has, or would have, at each point
    drawn: Mask
    is_drawing: bool


def _pieces_with(inside: NDArray[np.bool_], seeds: NDArray[np.bool_]) -> NDArray[np.bool_]:
    count, pieces = pieces_of(inside)
    return np.asarray((np.bincount(pieces[seeds & inside], minlength=count) > 0)[pieces] & inside)


def _tint(colours: Floats) -> Floats:
    """What is left of a colour once its lightness is taken away."""
    logs = np.log(colours + 8)
    return np.asarray(logs - logs.mean(axis=-1, keepdims=True), np.float32)


def _sheet(ground: Floats) -> tuple[NDArray[np.bool_], Floats]:
    """Where the paper lies, and its usual colour. It is the commonest of the light colours."""
    light = ground.mean(axis=2)
    middle = np.s_[len(light) // 8 : -len(light) // 8, light.shape[1] // 8 : -light.shape[1] // 8]
    usual = np.median(ground[middle][light[middle] >= np.quantile(light[middle], 0.6)], axis=0)
    alike = (abs(_tint(ground) - _tint(usual)).max(axis=2) < 0.13) & (light > 0.5 * usual.mean())
    _, pieces, stats, _ = cv2.connectedComponentsWithStats(as_mask(alike))
    areas = stats[:, cv2.CC_STAT_AREA]
    large = (areas >= 0.2 * areas[1:].max(initial=0))[pieces] & alike
    sheet = np.zeros(light.shape, np.uint8)
    if large.any():
        cv2.fillConvexPoly(sheet, cv2.convexHull(cv2.findNonZero(as_mask(large))), (255,))
    return sheet > 0, usual


def _without_rim(ink: NDArray[np.bool_], sheet: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """The table and the sheet's edge run along the rim. A drawing that reaches it only crosses."""
    inner = cv2.erode(as_mask(sheet), square(25), borderValue=(0,)) > 0
    count, pieces = pieces_of(ink & sheet)
    whole, within = (np.bincount(pieces[part], minlength=count) for part in (ink, ink & inner))
    return np.asarray((within > 0.5 * whole)[pieces] & ink & sheet)


def _main_part(ink: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Smudges far from the drawing are left behind, and a small mark near it is not."""
    _, groups = cv2.connectedComponents(as_mask(grown(as_mask(ink), 14) > 0))
    amounts = np.bincount(groups[ink], minlength=groups.max() + 1)
    return np.asarray((amounts >= 0.06 * amounts.max())[groups] & ink)


def _continued(colours: Floats, known: NDArray[np.bool_]) -> Floats:
    """The known colours, carried smoothly on under the rest."""
    sums = np.dstack([colours * known[..., None], known]).astype(np.float32)
    sums = np.asarray(cv2.resize(sums, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA))
    blend = sum(cv2.GaussianBlur(sums, (0, 0), reach) / reach**3 for reach in (1, 4, 14))
    blend = blend + 1e-7 * (sums.mean(axis=(0, 1)) + 1e-3)
    return np.asarray(cv2.resize(blend[..., :3] / blend[..., 3:], known.shape[::-1]), np.float32)


def may_be_paper(glance: Image.Image) -> bool:
    """A quick look, to spare most photos a long one: paper is mostly light, dull and smooth.

    Hairlines do not count, as it may be squared.
    """
    pixels = np.asarray(glance)
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    light = cv2.GaussianBlur(closed(grey, 3), (0, 0), 1)
    smooth = cv2.morphologyEx(light, cv2.MORPH_GRADIENT, square(5)) < 9
    dull = cv2.cvtColor(pixels, cv2.COLOR_RGB2HSV)[..., 1] < 110
    return bool((smooth & dull & (light > 70)).mean() > 0.33)


def _is_by_hand(
    ink: NDArray[np.bool_], inside: NDArray[np.bool_], dark: Floats, tinted: Floats, shade: Floats
) -> bool:
    """A bird against a grey sky is on an even ground too, but it is solid, and dull or dark."""
    if ink.sum() < 0.58 * inside.sum():  # mostly lines
        return bool((dark[ink] > 0.1).mean() > 0.4)
    lines = inside & (cv2.morphologyEx(as_mask(inside), cv2.MORPH_OPEN, square(11)) == 0)
    return bool(
        inside.mean() < 0.4
        and (tinted[inside] > 0.085).mean() > 0.4
        and np.median(shade[inside]) > 0.8
        and (shade[inside] > 1.12).mean() < 0.02
        and lines.sum() > 0.015 * inside.sum()
    )


def _with_and_without_strokes(image: Image.Image) -> tuple[Floats, Floats]:
    smooth = cv2.GaussianBlur(np.asarray(fitted(image, _SIDE, enlarge=True)), (0, 0), 0.9)
    # Closing wipes out the strokes, and leaves the edge of a shadow where it was.
    return smooth.astype(np.float32), closed(smooth, _WIDEST_STROKE).astype(np.float32)


def examine(photo: Image.Image) -> Sheet:
    """Of an RGB image."""
    pixels, ground = _with_and_without_strokes(photo)
    if min(pixels.shape[:2]) < _WIDEST_STROKE:
        return Sheet(photo, ground, np.zeros(pixels.shape[:2], np.uint8), False)
    sheet, usual = _sheet(ground)
    if (image := unruled(photo, as_mask(sheet))) is not photo:
        pixels, ground = _with_and_without_strokes(image)
    dark = 1 - ((pixels + 4) / (ground + 4)).min(axis=2)
    grain = float(np.quantile(dark[sheet], 0.3)) if sheet.any() else 1
    tinted = abs(_tint(pixels) - _tint(usual)).max(axis=2)
    deep = pixels.mean(axis=2) < 0.42 * usual.mean()
    faint = (dark > 0.045 + 1.5 * grain) | (tinted > 0.085) | deep
    strong = (dark > 0.13 + 1.5 * grain) | (tinted > 0.14) | deep
    ink = _main_part(_without_rim(_pieces_with(faint, strong), sheet))
    shut = as_mask(grown(as_mask(ink), _GAP) > 127)
    drawn = cv2.erode(filled(shut), cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (7, 7)))
    bare = sheet & ~faint & (drawn == 0)
    paper = _continued(pixels, bare)
    # Where the drawing's own blank parts lie in a shadow, that is divided out too.
    shade = cv2.blur(ground / (paper + 1), (5, 5))
    grey = (np.ptp(shade, axis=2) < 0.06) & (shade.mean(axis=2) > 0.72)
    paper *= cv2.GaussianBlur(np.where(grey, shade.mean(axis=2) * 0.98, 1), (0, 0), 2)[..., None]

    inside = drawn > 0
    on_paper = (
        ink.mean() > 0.002
        and bare.mean() > 0.3
        and bare.sum() > 0.85 * (sheet & ~inside).sum()
        and grain < 0.04
        and usual.mean() > 95
        and np.ptp(_tint(usual)) < 0.45
    )
    is_drawing = bool(on_paper) and _is_by_hand(ink, inside, dark, tinted, shade.mean(axis=2))
    return Sheet(image, paper.astype(np.float32), np.asarray(drawn, np.uint8), is_drawing)


def lifted(sheet: Sheet) -> Image.Image:
    """The drawing as if on white paper in even light, as RGBA with the rest clear."""
    image = sheet.image
    paper = cv2.resize(np.clip(sheet.paper * 0.96, 1, 255).astype(np.uint8), image.size)
    even = cv2.divide(np.asarray(image), paper, scale=255)
    alpha = cv2.resize(cv2.GaussianBlur(sheet.drawn, (0, 0), 0.7), image.size)
    # A faint crayon is strengthened, as it will be printed far smaller than it was drawn.
    inside = even[::2, ::2][alpha[::2, ::2] > 127]
    darkest = float(np.quantile(inside.min(axis=1), 0.02)) if len(inside) else 0
    gain = min(2, 235 / max(1, 255 - darkest))
    tones = np.clip(255 - (255 - np.arange(256)) * max(1, gain), 0, 255).astype(np.uint8)
    return Image.fromarray(np.dstack([cv2.LUT(even, tones), alpha]))


def emboldened(drawing: Image.Image) -> Image.Image:
    """Hairlines would vanish at a tenth of their size, so each stroke gets a least width."""
    pixels = np.asarray(drawing)
    light = cv2.cvtColor(pixels, cv2.COLOR_RGBA2GRAY)
    ink = as_mask((light < 170) & (pixels[..., 3] > 127))
    rim = int(np.count_nonzero(ink > cv2.erode(ink, square(3))))
    extra = round((_LEAST_STROKE * max(drawing.size) - 2 * np.count_nonzero(ink) / max(1, rim)) / 2)
    if extra < 1:
        return drawing
    pen = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * extra + 1, 2 * extra + 1))
    colours = np.where(pixels[..., 3:] > 0, pixels[..., :3], 255)
    return Image.fromarray(np.dstack([cv2.erode(colours, pen), cv2.dilate(pixels[..., 3], pen)]))
