"""Symbols and their faces."""

import io
import re
from functools import cached_property
from typing import Literal

import cv2
import msgspec
import numpy as np
from numpy.typing import NDArray
from PIL import Image, WebPImagePlugin  # noqa: F401 (or Pillow would load every format's plugin)

from onematch.files.art import Bytes, key_of

SILHOUETTE = 256  # pixels along the longer side
TYPE_SIZE = 40  # of every word, stored ones too, in the units of its width and height
_MOST_LOSSLESS_BYTES = 30_000
_ART_BUDGET = 5500  # bytes a face, so that 57 of them and the page stay under 400 kB
_FROM_A_CAMERA = re.compile(
    r"(img|dsc[nf]?|pxl|dji|gopr|mvimg|sam|screen ?shot|whatsapp image|photo|image|scan|signal)"
    r"[ -]?\d{4}.*|p\d{7}|\d{8}[ -]\d{6}.*|[\da-f]{8}([ -][\da-f]{4}){3}.*"
    r"|(images?|download|unnamed|untitled)[ ()\d]*",  # pasted, or saved from a page
    re.IGNORECASE,
)


class Face(msgspec.Struct, frozen=True, dict=True):
    """One drawing of a symbol, trimmed to its ink, and free of metadata."""

    kind: Literal["picture", "photo", "emoji", "word"]
    format: Literal["svg", "png", "jpg"]
    _data: Bytes
    width: float
    height: float
    _small: Bytes
    corner: float = 0  # a photo is clipped to corners of this radius, as a share of its side

    @property
    def data(self) -> bytes:
        return bytes(self._data)

    @property
    def small(self) -> bytes:
        """A WebP of SILHOUETTE pixels: the outline, and the art for screens."""
        return bytes(self._small)

    @cached_property
    def key(self) -> str:
        return key_of(self.data + str(float(self.corner)).encode())

    @property
    def em(self) -> float:
        """The size of a word's type, as a share of its longer side. A picture's is 0."""
        return TYPE_SIZE / max(self.width, self.height) if self.kind == "word" else 0

    def pixels(self) -> NDArray[np.uint8]:
        """The small rendering, as RGBA."""
        decoded = cv2.imdecode(np.frombuffer(self.small, np.uint8), cv2.IMREAD_UNCHANGED)
        assert decoded is not None
        return np.asarray(cv2.cvtColor(decoded, cv2.COLOR_BGRA2RGBA))

    def extent(self, size: float) -> tuple[float, float]:
        """Its width and height when its longer side is `size`."""
        longer = max(self.width, self.height)
        return size * self.width / longer, size * self.height / longer


class Symbol(msgspec.Struct, frozen=True):
    """What matches. It may have several faces, such as a picture and its word."""

    name: str
    faces: tuple[Face, ...]
    translations: dict[str, str] = {}


def is_camera_name(name: str) -> bool:
    """Whether it is what a device calls a file, such as "IMG 2041", which tells nobody much."""
    return bool(_FROM_A_CAMERA.fullmatch(name))


def encode(image: Image.Image, kind: str, **options: object) -> bytes:
    """Pixels only: a fresh image carries no EXIF, profile, comment or text chunk."""
    if kind == "PNG":  # several times as fast as Pillow, and no larger for flat colours
        order = cv2.COLOR_RGBA2BGRA if image.mode == "RGBA" else cv2.COLOR_RGB2BGR
        return cv2.imencode(".png", cv2.cvtColor(np.asarray(image), order))[1].tobytes()
    bare = image.copy()
    bare.info = {}
    buffer = io.BytesIO()
    bare.save(buffer, kind, **options)
    return buffer.getvalue()


def fitted(image: Image.Image, longest: int, *, enlarge: bool = False) -> Image.Image:
    scale = longest / max(image.size)
    if scale == 1 or (scale > 1 and not enlarge):
        return image
    size = (max(1, round(image.width * scale)), max(1, round(image.height * scale)))
    if image.mode == "RGBA" and scale < 1:  # OpenCV weighs colour by opacity far sooner
        weighted = cv2.cvtColor(np.asarray(image), cv2.COLOR_RGBA2mRGBA)
        shrunk = cv2.resize(weighted, size, interpolation=cv2.INTER_AREA)
        return Image.fromarray(cv2.cvtColor(shrunk, cv2.COLOR_mRGBA2RGBA))
    return image.resize(
        size, Image.Resampling.HAMMING if scale < 1 else Image.Resampling.BICUBIC, reducing_gap=2
    )


def small(image: Image.Image, *, photo: bool = False) -> bytes:
    image = fitted(image, SILHOUETTE, enlarge=True)
    # Lossless is three times as fast, and small enough for all but photos.
    if not photo:
        exact = encode(image, "WEBP", lossless=True, quality=0, method=0)
        if len(exact) <= _MOST_LOSSLESS_BYTES:
            return exact
    return encode(image, "WEBP", quality=85, method=0)


def screen_art(face: Face) -> tuple[str, bytes]:
    """The media type and the bytes. Only vectors that we drew or chose are sent as vectors."""
    if face.format == "svg" and face.kind != "picture":
        return "image/svg+xml", face.data
    image, data = Image.open(io.BytesIO(face.small)), face.small
    for longest, quality in ((256, 70), (224, 55), (192, 45), (160, 35)):
        if len(data) > _ART_BUDGET:
            data = encode(fitted(image, longest), "WEBP", quality=quality, alpha_quality=60)
    return "image/webp", data
