"""The subject of a photo as a mask, corrected by a person's taps."""

import io
import zipfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from onematch.files.art import Art, key_of
from onematch.symbols.masks import Mask, as_mask, small_pieces
from onematch.symbols.subject import blas, head, model
from onematch.symbols.subject.backbone import PATCH, Floats, grid_for
from onematch.symbols.treatment import Mark

_SPECK = 0.08  # of the largest piece
_PINHOLE = 0.004  # of the subject
_CLOSE_UP = 352  # pixels along the subject's longer side, when its edge is looked at
_ALIKE = 0.55  # the least likeness of a patch to a tapped one, for it to follow
_SURE = 0.6  # the least overlap between what is surely the subject and what may be


class Seen(NamedTuple):
    """All that the network had to say about a photo."""

    looks: NDArray[np.int8]
    logits: NDArray[np.float16]
    mask: bytes  # before any tap, as a PNG


class Subject(NamedTuple):
    mask: Mask  # of the photo's size
    sure: bool


@cache
def _weights_key() -> str:
    return key_of(head.WEIGHTS.read_bytes())[:6]


def _seen_name(key: str) -> str:
    return f"seen/{key}.{_weights_key()}"


def _scaled(pixels: NDArray[np.uint8], size: tuple[int, int]) -> NDArray[np.uint8]:
    while pixels.shape[1] >= 2 * size[0] and pixels.shape[0] >= 2 * size[1]:
        even = pixels[: len(pixels) // 2 * 2, : pixels.shape[1] // 2 * 2]
        pixels = np.asarray(cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
    way = cv2.INTER_AREA if pixels.shape[1] > size[0] else cv2.INTER_CUBIC
    return np.asarray(cv2.resize(pixels, size, interpolation=way), np.uint8)


def _tidy(logits: Floats, kept: Sequence[tuple[float, float]]) -> Floats:
    """Without specks, unless one was tapped, and without pinholes."""
    inside = logits > 0
    specks = small_pieces(inside, _SPECK)
    _, pieces = cv2.connectedComponents(as_mask(specks))
    for point in kept:
        specks &= pieces != pieces[_cell(logits.shape, point)]
    _, gaps, stats, _ = cv2.connectedComponentsWithStats(as_mask(~inside), connectivity=4)
    holes = (stats[:, cv2.CC_STAT_AREA] < _PINHOLE * inside.sum())[gaps] & ~inside
    specks = cv2.dilate(as_mask(specks), np.ones((3, 3), np.uint8)) > 0
    return np.where(holes, 4, np.where(specks, -6, logits)).astype(np.float32)


def _cell(shape: tuple[int, ...], point: tuple[float, float]) -> tuple[int, int]:
    row, column = (min(int(at * n), n - 1) for at, n in zip(point[::-1], shape, strict=False))
    return row, column


def _mask(pixels: NDArray[np.uint8], logits: Floats, kept: Sequence[tuple[float, float]]) -> Mask:
    """The edge is looked for in a close-up of the subject, so a small one gets as fine a cut."""
    height, width = pixels.shape[:2]
    mask, logits = np.zeros((height, width), np.uint8), _tidy(logits, kept)
    if not (logits > 0).any():
        return mask
    x, y, across, down = cv2.boundingRect(as_mask(logits > 0))
    rows, columns = logits.shape
    left, top = max(0, x - 4), max(0, y - 4)
    right, bottom = min(columns, x + across + 4), min(rows, y + down + 4)
    part = np.s_[
        top * height // rows : -(-bottom * height // rows),
        left * width // columns : -(-right * width // columns),
    ]
    # It was trained on 3.5 pixels a cell, give or take a third.
    zoom = min(5, max(3, _CLOSE_UP / max(right - left, bottom - top)))
    size = (4 * round(zoom * (right - left) / 4), 4 * round(zoom * (bottom - top) / 4))
    guess = np.asarray(cv2.resize(logits[top:bottom, left:right], size), np.float32)
    fine = head.edge(_scaled(pixels[part], size), guess)
    fine = np.asarray(cv2.GaussianBlur(fine, (0, 0), 0.7), np.float32)
    inside = [
        ((px * columns - left) / (right - left), (py * rows - top) / (bottom - top))
        for px, py in kept
    ]
    fine = _tidy(fine, [point for point in inside if 0 <= min(point) <= max(point) <= 1])
    # Drawn a little inside the edge, as a fringe of background shows against a white border.
    soft = cv2.convertScaleAbs(head.chance(2.5 * (fine - 0.15)), alpha=255)
    mask[part] = cv2.resize(soft, mask[part].shape[::-1], interpolation=cv2.INTER_CUBIC)
    return mask


def _tapped(seen: Seen, taps: Sequence[Mark]) -> Floats:
    """Each tap turns over the wrong patches that look like the one under it and are joined to it.

    A patch is left alone if it looks more like the rest of its own side of the cut, or like an
    earlier tap that said the opposite.
    """
    looks = seen.looks.astype(np.float32)
    looks /= np.linalg.norm(looks, axis=2, keepdims=True) + 1e-6
    logits = seen.logits.astype(np.float32).clip(-6, 6)
    y, x = np.mgrid[: logits.shape[0], : logits.shape[1]]
    earlier: list[tuple[bool, Floats]] = []

    def likeness(among: NDArray[np.bool_]) -> Floats:
        typical = looks[among].mean(axis=0)
        return np.asarray(looks @ typical / (np.linalg.norm(typical) + 1e-6), np.float32)

    for tap in taps:
        side = 1 if tap.keep else -1
        row, column = _cell(logits.shape, tap.points[0])
        tapped = looks @ looks[row // head.CELLS, column // head.CELLS]
        like = likeness(tapped >= 0.8 * tapped.max())
        wrong = side * cv2.resize(logits, like.shape[::-1], interpolation=cv2.INTER_AREA) < 0
        rivals = [other - 0.1 for kept, other in earlier if kept != tap.keep]
        if wrong.any():
            rivals.append(likeness(wrong & (like <= np.median(like[wrong]))))
        earlier.append((tap.keep, like))
        away = np.hypot(y - row, x - column)
        lead = like - np.maximum.reduce([np.full_like(like, _ALIKE), *rivals])
        lead = cv2.resize(lead, logits.shape[::-1]) - 0.3 * away / max(logits.shape)
        near = away < head.CELLS * 0.6
        _, regions = cv2.connectedComponents(as_mask((lead > 0) & (side * logits < 3) | near))
        reached = cv2.dilate(as_mask(regions == regions[row, column]), np.ones((5, 5), np.uint8))
        wished = np.where(near, 6, np.clip(40 * lead, -6, 6))
        logits = np.where(reached, side * np.maximum(side * logits, wished), logits)
    return logits.astype(np.float32)


def _is_sure(logits: NDArray[np.float16]) -> bool:
    surely, maybe = (float((logits > odds).mean()) for odds in (2.2, -2.2))
    return 0.004 < surely < 0.95 and surely > _SURE * maybe


@dataclass(frozen=True)
class Finder:
    """The network runs once for a photo: what it saw is kept in `cache`, by the photo's key."""

    cache: Art
    progress: Callable[[str, int, int], None] | None = None

    def has_seen(self, key: str) -> bool:
        """If so, a smaller copy of the photo gives the same cut, at its own size."""
        return bool(self.cache.get([_seen_name(key)]))

    def _see(self, pixels: NDArray[np.uint8], key: str) -> Seen:
        name = _seen_name(key)
        for kept in self.cache.get([name]).values():
            damage = (zipfile.BadZipFile, EOFError, KeyError, OSError, ValueError)
            with suppress(*damage), np.load(io.BytesIO(bytes(kept))) as arrays:
                return Seen(arrays["looks"], arrays["logits"], arrays["mask"].tobytes())
        network = model.backbone(self.progress)
        across, down = grid_for(pixels.shape[1], pixels.shape[0])
        features = network(_scaled(pixels, (across * PATCH, down * PATCH)))
        logits = head.subject(features).astype(np.float16)
        looks = (head.looks(features) * 400).round().clip(-127, 127).astype(np.int8)
        mask = cv2.imencode(".png", _mask(pixels, logits.astype(np.float32), ()))[1]
        buffer = io.BytesIO()
        np.savez(buffer, looks=looks, logits=logits, mask=mask)
        self.cache.put({name: buffer.getvalue()})
        return Seen(looks, logits, mask.tobytes())

    @blas.single_threaded()
    def subject(self, image: Image.Image, key: str, marks: Sequence[Mark] = ()) -> Subject:
        """Raises NoModelError where the network is needed and cannot be had."""
        pixels = np.asarray(image if image.mode == "RGB" else image.convert("RGB"))
        seen, taps = self._see(pixels, key), [mark for mark in marks if not mark.radius]
        if not taps:
            mask = Image.open(io.BytesIO(seen.mask)).resize(image.size, Image.Resampling.BOX)
            return Subject(np.asarray(mask), _is_sure(seen.logits))
        kept = [tap.points[0] for tap in taps if tap.keep]
        return Subject(_mask(pixels, _tapped(seen, taps), kept), True)
