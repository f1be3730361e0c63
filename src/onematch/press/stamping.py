"""Putting pictures on the pages of a finished PDF, with one picture in memory at a time.

Left to Typst, a deck of 133 photos takes 482 MB where it now takes 311 (the `making` benchmark).
"""

import io
import math
import zlib
from collections.abc import Iterable, Sequence
from typing import IO, Any

from PIL import Image, ImageCms
from pypdf import PageObject, PdfWriter
from pypdf.generic import (
    ArrayObject,
    DictionaryObject,
    IndirectObject,
    NameObject,
    NumberObject,
    PdfObject,
    StreamObject,
)

from onematch.press.marks import POINTS, Art
from onematch.symbols.symbol import Face, encode

_KAPPA = 0.5523  # how far a Bézier curve's handles reach, to draw a quarter of a circle


def _stream(data: bytes, **entries: str | int | PdfObject) -> StreamObject:
    stream = StreamObject()
    stream.set_data(data)
    for key, value in entries.items():
        if not isinstance(value, PdfObject):
            value = NameObject(f"/{value}") if isinstance(value, str) else NumberObject(value)
        stream[NameObject(f"/{key}")] = value
    return stream


class _Pixels(PdfObject):
    """A face's colours, or with no `space` its opacity. They are fetched only to be written."""

    def __init__(self, face: Face, space: PdfObject | None = None, **entries: PdfObject) -> None:
        self._face, self._space, self._entries = face, space, entries

    def write_to_stream(self, stream: IO[Any], encryption_key: str | bytes | None = None) -> None:
        data = self._face.data
        image = Image.open(io.BytesIO(data))
        lossy = image.format == "JPEG"
        if self._space and self._face.kind == "photo" and not lossy:  # a sticker's colours
            data, lossy = encode(image.convert("RGB"), "JPEG", quality=90), True
        elif not lossy:
            plane = image.convert("RGB") if self._space else image.getchannel("A")
            data = zlib.compress(plane.tobytes())
        _stream(
            data,
            Subtype="Image",
            Width=image.width,
            Height=image.height,
            BitsPerComponent=8,
            ColorSpace=self._space or "DeviceGray",
            Filter="DCTDecode" if lossy else "FlateDecode",
            **self._entries,
        ).write_to_stream(stream)


def _clip(corner: float) -> str:
    """Clips to the unit square with its corners rounded."""
    radius, steps = min(corner, 0.5), []
    curve = [(0.5 - radius, -0.5), (0.5 - radius * (1 - _KAPPA), -0.5)]
    curve += [(-y, -x) for x, y in reversed(curve)]
    for side in range(4):
        start, *rest = (f"{x + 0.5:.4f} {y + 0.5:.4f}" for x, y in curve)
        steps.append(f"{start} {'l' if side else 'm'} {' '.join(rest)} c")
        curve = [(-y, x) for x, y in curve]
    return f"{' '.join(steps)} W n"


def _operators(art: Art, page_height: float) -> str:
    width, height = (POINTS * length for length in art.face.extent(art.size))
    cos, sin = math.cos(math.radians(art.angle)), -math.sin(math.radians(art.angle))
    a, b, c, d = width * cos, width * sin, -height * sin, height * cos
    x, y = POINTS * art.x - (a + c) / 2, page_height - POINTS * art.y - (b + d) / 2
    matrix = " ".join(f"{number:.3f}" for number in (a, b, c, d, x, y))
    clip = _clip(art.face.corner) if art.face.corner else ""
    return f"q {matrix} cm {clip} /art-{art.face.key} Do Q"


def _srgb() -> StreamObject:
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    profile[24:36] = bytes([7, 208, 0, 1, 0, 1]) + bytes(6)  # a fixed date, 2000-01-01
    return _stream(bytes(profile), N=3)


def stamp(writer: PdfWriter, pages: Iterable[Sequence[Art]]) -> None:
    """Draw each page's art over all that is on it."""
    add = writer._add_object
    space = add(ArrayObject([NameObject("/ICCBased"), add(_srgb())]))
    images: dict[str, IndirectObject] = {}

    def image(face: Face) -> IndirectObject:
        if face.key not in images:
            clear = Image.open(io.BytesIO(face.data)).mode == "RGBA"
            mask = {"SMask": add(_Pixels(face))} if clear else {}
            images[face.key] = add(_Pixels(face, space, **mask))
        return images[face.key]

    for page, drawn in zip(writer.pages, pages, strict=True):
        if drawn:
            _named_images(page).update(
                {NameObject(f"/art-{art.face.key}"): image(art.face) for art in drawn}
            )
            top = float(page.mediabox.top)
            ours = "\n".join(["Q", *(_operators(art, top) for art in drawn)])
            ending = _stream(zlib.compress(ours.encode()), Filter="FlateDecode")
            page[NameObject("/Contents")] = ArrayObject(
                [add(_stream(b"q\n")), page.raw_get("/Contents"), add(ending)]
            )


def _named_images(page: PageObject) -> Any:
    resources: Any = page["/Resources"]
    return resources.setdefault(NameObject("/XObject"), DictionaryObject()).get_object()
