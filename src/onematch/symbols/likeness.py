"""Finding pictures that players could not tell apart."""

from collections.abc import Iterator, Sequence
from itertools import compress

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from onematch.symbols.cutout import is_flat
from onematch.symbols.symbol import Face

Floats = NDArray[np.float32]
_SIDE, _FINE = 16, 64  # cells across, at a glance and at a second look
_MARK = 0.002  # the least share of a drawing that makes a mark of its own
_BORDER = np.ones((5, 5), np.uint8)
# The most that two lookalikes differ by, as a share of how far either is from a blank card.
_ALIKE, _PHOTOS_ALIKE = 0.35, 0.5


def _squared(pixels: Floats, side: int) -> Floats:
    longer = max(pixels.shape[:2])
    pads = [((longer - n) // 2, (longer - n + 1) // 2) for n in pixels.shape[:2]]
    square = np.pad(pixels, [*pads, (0, 0)])
    return np.asarray(cv2.resize(square, (side, side), interpolation=cv2.INTER_AREA), np.float32)


def _thumbnail(face: Face) -> Floats:
    """What is left at a glance: a few blurred cells of colour."""
    pixels = np.divide(face.pixels()[::3, ::3], 255, dtype=np.float32)
    alpha: Floats = pixels[..., 3:]
    if face.kind != "photo":
        return _squared((1 - pixels[..., :3]) * alpha, _SIDE)
    if not face.corner:  # every sticker has the same white border
        alpha = np.atleast_3d(cv2.erode(np.float32(1) * (alpha > 0.9), _BORDER)).astype(np.float32)
    # Discs all share an outline, so it is their contents that must differ.
    plain = (pixels[..., :3] * alpha).sum(axis=(0, 1)) / (alpha.sum() + 1e-6)
    cells = _squared((pixels[..., :3] - 0.7 * plain.mean() - 0.15) * alpha, _SIDE)
    # Two shots of one scene never line up exactly.
    return np.asarray(cv2.GaussianBlur(cells, (0, 0), 1.1, borderType=cv2.BORDER_CONSTANT))


def _poses(cells: Floats) -> list[Floats]:
    return [np.rot90(side, turn) for side in (cells, np.fliplr(cells)) for turn in range(4)]


def _differ_inside(first: Face, second: Face, poses: int = 8) -> bool:
    """Whether two drawings have unlike marks within one outline, as tiles with numbers do."""
    one, other = (
        _squared(np.divide(face.pixels(), 255, dtype=np.float32), _FINE) for face in (first, second)
    )
    near, least = np.ones((3, 3), np.uint8), 1.0
    for posed in map(np.ascontiguousarray, _poses(other)[:poses]):
        both = cv2.erode((np.minimum(one[..., 3], posed[..., 3]) > 0.9).astype(np.uint8), near) > 0
        if both.sum() < 0.6 * (np.maximum(one[..., 3], posed[..., 3]) > 0.9).sum():
            continue
        # A colour is new only if nothing within a cell of it in the other comes close.
        new = np.maximum.reduce(
            [gap for a, b in ((one, posed), (posed, one)) for gap in _beyond(a, b, near)]
        )
        least = min(least, float((new[..., :3].max(axis=2) > 0.2)[both].mean()))
    return _MARK < least < 1


def _beyond(pixels: Floats, other: Floats, near: NDArray[np.uint8]) -> tuple[Floats, Floats]:
    return pixels - np.asarray(cv2.dilate(other, near)), np.asarray(cv2.erode(other, near)) - pixels


def _is_drawn(face: Face) -> bool:
    """A tile with no background is cropped as a photo would be."""
    if face.kind != "photo":
        return True
    return bool(face.corner) and is_flat(Image.fromarray(face.pixels()[..., :3]), False)


def differ_upright(first: Face, second: Face) -> bool:
    """Whether two lookalikes can be told apart if neither is turned, as arrows and clocks can."""
    if "photo" in (first.kind, second.kind):
        return False
    one, other = _thumbnail(first), _thumbnail(second)
    apart = ((one - other) ** 2).sum() > _ALIKE**2 * (one**2 + other**2).sum() / 2
    return bool(apart) or _differ_inside(first, second, poses=1)


def lookalikes(faces: Sequence[Face]) -> Iterator[tuple[int, int]]:
    """Pairs of faces that look alike, even turned or mirrored. Words are left to be read."""
    pictured = [index for index, face in enumerate(faces) if face.kind != "word"]
    seen = np.empty((len(pictured), _SIDE * _SIDE * 3), np.float32)
    power = np.empty(len(pictured), np.float32)
    photo = np.array([faces[index].kind == "photo" for index in pictured])
    for n, index in enumerate(pictured):  # each against those before it
        poses = np.reshape(_poses(_thumbnail(faces[index])), (8, -1))
        seen[n], power[n] = poses[0], poses[0] @ poses[0]
        mean = (power[:n] + power[n]) / 2
        apart = 2 * (mean - poses @ seen[:n].T)
        alike = apart.min(axis=0) <= _ALIKE**2 * mean
        # Two shots of one scene differ more than copies do, but they are the same way up.
        alike |= photo[:n] & photo[n] & (apart[0] <= _PHOTOS_ALIKE**2 * mean)
        for other in compress(pictured, alike):
            pair = faces[other], faces[index]
            if not (all(map(_is_drawn, pair)) and _differ_inside(*pair)):
                yield other, index
