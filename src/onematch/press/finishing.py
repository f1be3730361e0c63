"""What is done to a PDF after Typst: its photos go in, and a print shop's boxes."""

import io
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, BinaryIO

from PIL import Image
from pypdf import PdfWriter
from pypdf.generic import NameObject, NumberObject, RectangleObject, StreamObject

from onematch.symbols.symbol import Face

_POINTS = 72 / 25.4


def _write_photo(stand_in: StreamObject, face: Face, file: BinaryIO, *_: object) -> None:
    photo, data = StreamObject(), face.data
    photo.update(stand_in)
    photo.set_data(data)
    for name, pixels in zip(("/Width", "/Height"), Image.open(io.BytesIO(data)).size, strict=True):
        photo[NameObject(name)] = NumberObject(pixels)
    photo.write_to_stream(file)


def _put_photos(resources: Any, photos: dict[bytes, Face]) -> None:
    for reference in resources.get("/XObject", {}).values():
        drawn = reference.get_object()
        if "/Resources" in drawn:
            _put_photos(drawn["/Resources"], photos)
        elif face := photos.pop(StreamObject.get_data(drawn), None):
            # Each is fetched only when its turn comes to be written, so one is held at a time.
            drawn.write_to_stream = partial(_write_photo, drawn, face)


def finish(
    document: bytes, bleeds: Sequence[float], photos: Mapping[bytes, Face], file: BinaryIO
) -> None:
    """`photos` maps each stand-in JPEG to the face whose RGB one takes its place."""
    writer, waiting = PdfWriter(clone_from=io.BytesIO(document)), dict(photos)
    for page in writer.pages:
        _put_photos(page["/Resources"], waiting)
    assert not waiting, "every stand-in is replaced"
    for bleed, page in zip(bleeds, writer.pages, strict=False):
        if bleed:
            inset, media = bleed * _POINTS, page.mediabox
            page.bleedbox = media
            page.trimbox = RectangleObject((inset, inset, media.right - inset, media.top - inset))
    writer.write(file)
