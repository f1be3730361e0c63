"""A symbol's silhouette, in the forms that the packer needs."""

import math
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

GRID = 96  # cells along each side of a distance field
REACH = 0.75  # the field covers -REACH..REACH, where the symbol's longer side is 1
_PIXELS = 256

Floats = NDArray[np.float64]


class Outline(NamedTuple):
    field: NDArray[np.float32]  # signed distance: negative inside
    contour: Floats  # every point on the edge
    radius: float
    ink: float  # the area that is drawn on; for a word, that of its block
    bulk: float  # how large it looks, as a length
    floor: float  # how many times the smallest size it needs in order to be read
    em: float  # the size of a word's type, as `Face.em` gives it
    wrapped: bool  # whether it is a phrase of several lines
    room: float = 0  # what the packer leaves round it beyond the gap; a hand may leave less

    @property
    def side(self) -> float:
        """Of the square that it fills. Half of the room between two words counts for each."""
        return math.sqrt(self.ink) + self.room


def outline(alpha: NDArray[np.uint8], *, em: float = 0) -> Outline:
    """The outline of a picture's opacity. Holes are filled, as nothing may be put in them."""
    scale = _PIXELS / max(alpha.shape)
    height, width = (max(1, round(side * scale)) for side in alpha.shape)
    small = cv2.resize(alpha, (width, height), interpolation=cv2.INTER_AREA)
    side = int(2 * REACH * _PIXELS)
    solid = np.zeros((side, side), np.uint8)
    top, left = (side - height) // 2, (side - width) // 2
    solid[top : top + height, left : left + width] = small > min(4, int(small.max()) - 1)
    if em:
        solid = _with_word_space(solid)
    contours, _ = cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    cv2.drawContours(solid, contours, -1, (1,), cv2.FILLED)
    signed = cv2.distanceTransform(1 - solid, cv2.DIST_L2, cv2.DIST_MASK_5)
    x, y, across, down = cv2.boundingRect(solid)
    inside = np.s_[max(0, y - 1) : y + down + 1, max(0, x - 1) : x + across + 1]
    depth = cv2.distanceTransform(solid[inside], cv2.DIST_L2, cv2.DIST_MASK_3)
    signed[inside] = cv2.subtract(signed[inside], depth)
    field = cv2.resize(signed, (GRID, GRID), interpolation=cv2.INTER_LINEAR) / _PIXELS
    pixels = np.concatenate(contours)[:, 0, :]
    contour = (pixels + 0.5 - (left + width / 2, top + height / 2)) / _PIXELS
    hull = cv2.contourArea(cv2.convexHull(pixels)) / _PIXELS**2
    ink = max(float(solid.sum() if em else small.sum() / 255), 1) / _PIXELS**2
    floor = max(1, min(4, 0.4 * _PIXELS / min(height, width)), min(6, 0.36 / em)) if em else 1
    wrapped = 0 < 1.5 * em < height / _PIXELS
    radius = float(np.hypot(*contour.T).max())
    # Between its ink and its reach, so that a pencil is not blown up to match a ball.
    bulk = max(ink, hull / 3) ** 0.3 * max(hull, 0.02) ** 0.1 * radius**0.2
    return Outline(field.astype(np.float32), contour, radius, ink, bulk, floor, em, wrapped)


def _with_word_space(letters: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """One block with a border as wide as its strokes, or 9 beside 64 would read as 964."""
    stroke = cv2.distanceTransform(letters, cv2.DIST_L2, 3).max()
    edges, _ = cv2.findContours(letters, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    hull = cv2.convexHull(np.concatenate(edges))
    block = np.zeros_like(letters)
    cv2.fillConvexPoly(block, hull, (1,))
    cv2.polylines(block, [hull], True, (1,), max(1, round(min(2.2 * stroke, _PIXELS / 4))))
    return block
