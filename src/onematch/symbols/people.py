"""The faces in a group photo, each framed with its head and hair."""

import math
import threading
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image

from onematch.symbols.originals import KEPT_SIDE
from onematch.symbols.symbol import fitted
from onematch.symbols.treatment import Focus

_SIDE, _LEAST = 1300, 40  # pixels at which the detectors look, and the smallest face they then see
_ROOMY = 1000  # pixels; in a smaller photo, faces that need a closer look are a blur
_SURE = 20  # votes
_DISCS = (1.9, 1.75, 1.6, 1.45, 1.3)  # sides, in faces, from a whole head down to little but a face
_KEPT = 3.2  # the side of the original that is kept, in faces
_local = threading.local()  # a classifier cannot be shared between threads


class Head(NamedTuple):
    x: float
    y: float
    side: float
    votes: float


def detector(name: str) -> cv2.CascadeClassifier:
    if not hasattr(_local, name):
        model = Path(cv2.__file__).parent / "data" / f"haarcascade_{name}.xml"
        # On Windows, OpenCV cannot open a path with an accent in it, such as a user's name.
        text = cv2.FileStorage(model.read_text("utf-8"), cv2.FILE_STORAGE_MEMORY)
        setattr(_local, name, cascade := cv2.CascadeClassifier())
        cascade.read(text.getFirstTopLevelNode())
    found: cv2.CascadeClassifier = getattr(_local, name)
    return found


def _sightings(image: Image.Image, pixels: int, most: int) -> list[Head]:
    """The detectors see only upright faces, and profiles that look one way. So the photo turns."""
    small = fitted(image, pixels, enlarge=True)
    grey, found = np.asarray(small.convert("L")), []
    looks = [("frontalface_alt2", tilt, 1) for tilt in (0, -18, 18)]
    for name, tilt, way in [*looks, ("profileface", 0, 1), ("profileface", 0, -1)]:
        turn = cv2.getRotationMatrix2D((small.width / 2, small.height / 2), tilt, 1)
        if way < 0:
            turn[0] = -1, 0, small.width
        back = cv2.invertAffineTransform(turn) * (image.width / small.width)
        view = cv2.warpAffine(grey, turn, small.size)
        boxes, votes = detector(name).detectMultiScale2(
            view, 1.1, 1, minSize=(_LEAST, _LEAST), maxSize=(most, most)
        )
        for (x, y, side, _), count in zip(boxes, votes, strict=True):
            middle = back @ (x + side / 2, y + side / 2, 1)
            found.append(Head(middle[0], middle[1], side * image.width / small.width, count))
    return found


def _skin(image: Image.Image, head: Head) -> float:
    """The share of the face's middle that has the hue of skin, which is the same at any shade."""
    reach = head.side / 4
    middle = image.crop((head.x - reach, head.y - reach, head.x + reach, head.y + reach))
    _, blue, red = cv2.split(np.asarray(middle.convert("YCbCr")))
    return float(((red > 132) & (red < 180) & (blue > 77) & (blue < 131)).mean())


def heads(image: Image.Image) -> list[Head]:
    """From left to right. A class's faces are small, and take a second, closer and slower look."""
    seen = _sightings(image, _SIDE, _SIDE)
    found = _agreed(image, seen)
    sure = [head.side * _SIDE / max(image.size) for head in found if head.votes >= _SURE]
    if max(image.size) >= _ROOMY and (not sure or np.median(sure) < 1.5 * _LEAST):
        return _agreed(image, seen + _sightings(image, 2 * _SIDE, 2 * _LEAST))
    return found


def _agreed(image: Image.Image, sightings: list[Head]) -> list[Head]:
    """A face is seen many times over, and a pattern like one seldom."""
    groups: list[list[Head]] = []
    # OpenCV lists them as its threads finish, so that must not settle a tie.
    for seen in sorted(sightings, key=lambda head: (-head.votes, head)):
        for group in groups:
            if math.dist(group[0][:2], seen[:2]) < 0.5 * max(seen.side, group[0].side):
                group.append(seen)
                break
        else:
            groups.append([seen])
    grey = np.asarray(fitted(image, 64).convert("HSV"))[..., 1].mean() < 8
    found = []
    for group in groups:
        votes = [head.votes for head in group]
        x, y, side = np.average([head[:3] for head in group], axis=0, weights=votes).tolist()
        head = Head(x, y, side, sum(votes))
        likely = head.votes >= 14 if grey else len(group) >= 2 and _skin(image, head) > 0.6
        if head.votes >= 60 or (likely and head.votes >= 6):
            found.append(head)
    # Beside the sure faces, a doubtful one must be of much the same size.
    sure = [head.side for head in found if head.votes >= _SURE]
    usual = float(np.median(sure)) if sure else math.inf
    return sorted(head for head in found if head.votes >= _SURE or 0.6 < head.side / usual < 1.7)


def _disc(image: Image.Image, x: float, y: float, side: float, others: list[Head]) -> float:
    """The widest that leaves out the middles of the other faces, which would seem to match it."""
    for across in (faces * side for faces in _DISCS):
        # At the photo's edge, a disc is pushed inwards.
        middle = np.clip((x, y), across / 2, np.subtract(image.size, across / 2))
        if all(math.dist(middle, head[:2]) > across / 2 + 0.2 * head.side for head in others):
            break
    return across


def portraits(image: Image.Image) -> list[tuple[Image.Image, Focus]]:
    """For each face, its part of the photo with room to crop again, and the crop to start from."""
    found, everybody = [], heads(image)
    for head in everybody:
        x, y, side, _ = head
        y -= 0.08 * side  # there is more hair above than chin below
        reach = _KEPT * side / 2
        left, top = max(0, round(x - reach)), max(0, round(y - reach))
        part = image.crop((left, top, min(image.width, x + reach), min(image.height, y + reach)))
        others = [other for other in everybody if other is not head]
        zoom = max(1, min(part.size) / _disc(image, x, y, side, others))
        focus = (min(1, (x - left) / part.width), min(1, max(0, y - top) / part.height), zoom)
        found.append((fitted(part, KEPT_SIDE), focus))
    return found
