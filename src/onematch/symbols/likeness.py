"""Finding pictures that players could not tell apart."""

from collections.abc import Iterator, Sequence
from functools import reduce

import cv2
import numpy as np
from numpy.typing import NDArray

from onematch.symbols.symbol import Face

_SIDE = 16
# The most that two lookalikes differ by, as a share of how far either is from a blank card.
_ALIKE, _PHOTOS_ALIKE = 0.35, 0.5


def _thumbnail(face: Face) -> NDArray[np.float32]:
    """What is left at a glance: a few blurred cells of colour."""
    pixels = face.pixels()[::3, ::3].astype(np.float32) / 255
    alpha = pixels[..., 3:]
    if face.kind == "photo":
        # Photos all share an outline, so it is their contents that must differ.
        plain = (pixels[..., :3] * alpha).sum(axis=(0, 1)) / alpha.sum()
        shown = (pixels[..., :3] - 0.7 * plain.mean() - 0.15) * alpha
    else:
        shown = (1 - pixels[..., :3]) * alpha
    side = max(shown.shape[:2])
    pads = [((side - n) // 2, (side - n + 1) // 2) for n in shown.shape[:2]]
    cells = cv2.resize(np.pad(shown, [*pads, (0, 0)]), (_SIDE, _SIDE), interpolation=cv2.INTER_AREA)
    if face.kind == "photo":  # two shots of one scene never line up exactly
        cells = cv2.GaussianBlur(cells, (0, 0), 1.1, borderType=cv2.BORDER_CONSTANT)
    return np.asarray(cells, np.float32)


def lookalikes(faces: Sequence[Face]) -> Iterator[tuple[int, int]]:
    """Pairs of faces that look alike, even turned or mirrored. Words are left to be read."""
    pictured = [index for index, face in enumerate(faces) if face.kind != "word"]
    if not pictured:
        return
    cells = np.stack([_thumbnail(faces[index]) for index in pictured])
    flat = cells.reshape(len(cells), -1)
    power = (flat**2).sum(axis=1)
    poses = (
        np.rot90(view, turn, (1, 2)) for view in (cells, cells[:, :, ::-1]) for turn in range(4)
    )
    common = reduce(np.maximum, (flat @ pose.reshape(len(cells), -1).T for pose in poses))
    total = power[:, None] + power[None, :]
    photo = np.array([faces[index].kind == "photo" for index in pictured])
    alike = total - 2 * common <= _ALIKE**2 * total / 2
    # Two shots of one scene differ more than copies do, but they are the same way up.
    alike |= np.outer(photo, photo) & (total - 2 * flat @ flat.T <= _PHOTOS_ALIKE**2 * total / 2)
    for first, second in zip(*np.nonzero(np.triu(alike, 1)), strict=True):
        yield pictured[first], pictured[second]
