"""Tidying the mask of a cut, and painting on it. A mask is 0 outside and 255 inside."""

from collections.abc import Iterable

import cv2
import numpy as np
from numpy.typing import NDArray

from onematch.symbols.treatment import Mark

Mask = NDArray[np.uint8]


def as_mask(inside: NDArray[np.bool_]) -> Mask:
    return inside.astype(np.uint8) * np.uint8(255)


def square(side: int) -> Mask:
    return np.ones((side, side), np.uint8)


def closed(pixels: cv2.typing.MatLike, side: int) -> Mask:
    """Without whatever is dark and narrower than that."""
    return np.asarray(cv2.morphologyEx(pixels, cv2.MORPH_CLOSE, square(side)), np.uint8)


def pieces_of(inside: NDArray[np.bool_]) -> tuple[int, NDArray[np.int32]]:
    """How many labels there are, and each point's: 0 outside, and one for each piece."""
    count, labels = cv2.connectedComponents(as_mask(inside))
    return count, np.asarray(labels, np.int32)


def grown(mask: Mask, radius: float) -> Mask:
    """Wider by `radius` pixels all round, with a smooth edge."""
    away = cv2.distanceTransform(as_mask(mask < 128), cv2.DIST_L2, cv2.DIST_MASK_5)
    return np.asarray(np.clip(radius + 1 - away, 0, 1) * 255, np.uint8)


def filled(mask: Mask) -> Mask:
    """With all that it encloses."""
    contours, _ = cv2.findContours(as_mask(mask > 127), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    return np.asarray(cv2.drawContours(mask.copy(), contours, -1, (255,), cv2.FILLED), np.uint8)


def small_pieces(inside: NDArray[np.bool_], share: float) -> NDArray[np.bool_]:
    """The pieces that are under that share of the largest."""
    _, pieces, stats, _ = cv2.connectedComponentsWithStats(as_mask(inside))
    areas = stats[:, cv2.CC_STAT_AREA]
    return np.asarray((areas < share * areas[1:].max(initial=0))[pieces] & inside)


def brushed(mask: Mask, marks: Iterable[Mark]) -> Mask:
    mask = mask.copy()
    for mark in (mark for mark in marks if mark.radius):
        points = np.array([mark.points[0], *mark.points]) * mask.shape[::-1]
        width = max(1, round(2 * mark.radius * max(mask.shape)))
        cv2.polylines(
            mask, [points.astype(np.int32)], False, (255 * mark.keep,), width, cv2.LINE_AA
        )
    return mask
