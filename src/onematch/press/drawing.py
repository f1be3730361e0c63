"""Rendering pages as PDF, SVG or PNG."""

import io
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import BinaryIO, Literal, NamedTuple

import msgspec
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from onematch.press.marks import Art, Item, Label, Page
from onematch.symbols.themes import emoji_files, without_emoji
from onematch.symbols.typesetter import FAMILIES, fonts_for, typeset

_MOST_PIXELS = 25_000_000  # that Typst is given; a usual deck of drawings has fewer


class About(NamedTuple):
    """What a PDF says of itself."""

    credit: str = ""
    title: str = ""
    flip: Literal["long", "short"] | None = None  # the edge to turn on, if it is two-sided


_PLAIN = About()


def _typeset(
    pages: Sequence[Page], output: Literal["pdf", "svg", "png"], about: About, ppi: float = 72
) -> list[bytes]:
    text = " ".join(item.text for page in pages for item in page.items if isinstance(item, Label))
    files = emoji_files(text)

    def plain(item: Item) -> object:
        if not isinstance(item, Art):
            return msgspec.to_builtins(item)
        # One file a face, however often it is drawn: that is how it is embedded only once.
        name = f"{item.face.key}.{item.face.format}"
        if name not in files:
            files[name] = item.face.data
        width, height = item.face.extent(item.size)
        place = {"x": item.x, "y": item.y, "width": width, "height": height, "angle": item.angle}
        return {"type": "art", "file": name, "corner": item.face.corner * item.size} | place

    data = {
        "credit": about.credit,
        "title": about.title or "onematch",
        "fonts": FAMILIES,
        "pages": [
            {
                "width": p.width,
                "height": p.height,
                "items": [*map(plain, p.items)],
            }
            for p in pages
        ],
    }
    template = Path(__file__).with_name("pages.typ").read_text("utf-8")
    return typeset(
        template, data, output, files=files, using=fonts_for(without_emoji(text)), ppi=ppi
    )


def pdf(pages: Sequence[Page], about: About = _PLAIN) -> bytes:
    buffer = io.BytesIO()
    write_pdf(pages, about, buffer)
    return buffer.getvalue()


def _is_heavy(pages: Sequence[Page]) -> bool:
    faces = {item.face.key: item.face for p in pages for item in p.items if isinstance(item, Art)}
    rasters = [face for face in faces.values() if face.format != "svg"]
    pixels = sum(face.width * face.height for face in rasters)
    return pixels > _MOST_PIXELS or any(f.format == "jpg" or f.kind == "photo" for f in rasters)


def write_pdf(pages: Sequence[Page], about: About, file: BinaryIO) -> None:
    """Typst holds every picture decoded, so photos, or many drawings, are put in afterwards."""
    heavy = _is_heavy(pages)

    def only(page: Page, later: bool) -> Page:
        def waits(item: Item) -> bool:
            return (
                heavy and isinstance(item, Art) and item.face.format != "svg" and not item.beneath
            )

        return msgspec.structs.replace(page, items=[i for i in page.items if waits(i) == later])

    with ThreadPoolExecutor(1) as pool:  # pypdf loads while Typst works
        typesetting = pool.submit(_typeset, [only(p, later=False) for p in pages], "pdf", about)
        from onematch.press.finishing import finish
    (document,) = typesetting.result()
    finish(document, [only(page, later=True) for page in pages], about.flip, file)


def svg(page: Page) -> bytes:
    return _typeset([page], "svg", _PLAIN)[0]


def png(page: Page, dpi: float) -> bytes:
    return _typeset([page], "png", _PLAIN, dpi)[0]


def pngs(pages: Sequence[Page], dpi: int) -> Iterator[bytes]:
    """Each page, tagged with its resolution and as sRGB."""
    tags = PngInfo()
    tags.add(b"sRGB", b"\0")
    for page in pages:
        buffer = io.BytesIO()
        image = Image.open(io.BytesIO(png(page, dpi)))
        image.save(buffer, "PNG", dpi=(dpi, dpi), pnginfo=tags, compress_level=3)
        yield buffer.getvalue()
