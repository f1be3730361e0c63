"""Pages as plain data, and their rendering. Lengths are millimetres from the top left."""

import io
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import BinaryIO, Literal

import msgspec
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from onematch.layout.style import Point
from onematch.symbols.symbol import Face, encode
from onematch.symbols.typesetter import FAMILIES, fonts, typeset

INK, GREY, BRAND, SUN = "#221a3d", "#8a8a8a", "#4b2fbf", "#ffc933"


class _Item(msgspec.Struct, tag_field="type", tag=str.lower):
    pass


class Art(_Item):
    face: Face
    x: float
    y: float
    size: float
    angle: float = 0


class Line(_Item):
    points: Sequence[Point]
    closed: bool = False
    stroke: str | None = GREY
    fill: str | None = None
    weight: float = 0.15
    dashed: bool = False


class Disc(_Item):
    x: float
    y: float
    radius: float
    stroke: str | None = GREY
    fill: str | None = None
    weight: float = 0.15


class Label(_Item):
    """Text in a box centred on (x, y). It shrinks if it would not fit."""

    text: str
    x: float
    y: float
    size: float = 3
    width: float = 100
    colour: str = INK
    bold: bool = False
    align: Literal["left", "center", "right"] = "center"
    angle: float = 0


Item = Art | Line | Disc | Label


class Page(msgspec.Struct):
    width: float
    height: float
    items: list[Item] = []
    bleed: float = 0
    prose: list[tuple[int, str]] = []  # (heading level, or 0 for a paragraph; text), in two columns


def box(left: float, top: float, width: float, height: float) -> list[Point]:
    return [(left, top), (left + width, top), (left + width, top + height), (left, top + height)]


def _typeset(
    pages: Sequence[Page], output: Literal["pdf", "svg", "png"], credit: str = "", ppi: float = 72
) -> list[bytes]:
    files: dict[str, bytes] = {}

    def plain(item: Item) -> object:
        if not isinstance(item, Art):
            return msgspec.to_builtins(item)
        # One file a face, however often it is drawn: that is how it is embedded only once.
        name = f"{item.face.key}.{item.face.format}"
        if name not in files:
            later = output == "pdf" and item.face.format == "jpg"
            files[name] = _stand_in(item.face) if later else item.face.data
        width, height = item.face.extent(item.size)
        place = {"x": item.x, "y": item.y, "width": width, "height": height, "angle": item.angle}
        return {"type": "art", "file": name, "corner": item.face.corner * item.size} | place

    data = {
        "credit": credit,
        "fonts": FAMILIES,
        "pages": [
            {
                "width": p.width,
                "height": p.height,
                "prose": p.prose,
                "items": [*map(plain, p.items)],
            }
            for p in pages
        ],
    }
    text = "".join(item.text for page in pages for item in page.items if isinstance(item, Label))
    rare = any(ord(character) >= 0x530 and character not in "’“”…–—−" for character in text)
    template = Path(__file__).with_name("pages.typ").read_text("utf-8")
    return typeset(template, data, output, files=files, using=fonts(system=rare), ppi=ppi)


def pdf(pages: Sequence[Page], credit: str = "") -> bytes:
    buffer = io.BytesIO()
    write_pdf(pages, credit, buffer)
    return buffer.getvalue()


def write_pdf(pages: Sequence[Page], credit: str, file: BinaryIO) -> None:
    (document,) = _typeset(pages, "pdf", credit)
    faces = {item.face.key: item.face for p in pages for item in p.items if isinstance(item, Art)}
    photos = [face for face in faces.values() if face.format == "jpg"]
    if not photos and not any(page.bleed for page in pages):
        file.write(document)
        return
    from onematch.press.finishing import finish

    finish(document, [page.bleed for page in pages], {_stand_in(f): f for f in photos}, file)


def _stand_in(face: Face) -> bytes:
    """Typst holds every photo decoded at once, so it gets one pixel, and `finish` the photo."""
    return encode(Image.new("RGB", (1, 1)), "JPEG", comment=face.key)


def svg(page: Page) -> bytes:
    return _typeset([page], "svg")[0]


def pngs(pages: Sequence[Page], dpi: int) -> Iterator[bytes]:
    """Each page, tagged with its resolution and as sRGB."""
    tags = PngInfo()
    tags.add(b"sRGB", b"\0")
    for page in pages:
        buffer = io.BytesIO()
        image = Image.open(io.BytesIO(_typeset([page], "png", ppi=dpi)[0]))
        image.save(buffer, "PNG", dpi=(dpi, dpi), pnginfo=tags, compress_level=3)
        yield buffer.getvalue()
