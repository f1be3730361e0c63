"""What is done to a PDF after Typst: its pictures go in, and a print shop's boxes."""

import io
from collections.abc import Sequence
from typing import BinaryIO

from pypdf import PdfWriter
from pypdf.generic import RectangleObject

from onematch.press.marks import POINTS, Art, Page
from onematch.press.stamping import stamp


def finish(document: bytes, pages: Sequence[Page], file: BinaryIO) -> None:
    """`pages` hold the art that Typst was not given. At most one of them has prose."""
    writer = PdfWriter(clone_from=io.BytesIO(document))
    overflow = len(writer.pages) - len(pages)
    pages = [page for page in pages for _ in range(1 + overflow if page.prose else 1)]
    stamp(writer, ([item for item in page.items if isinstance(item, Art)] for page in pages))
    for page, sheet in zip(pages, writer.pages, strict=True):
        if page.bleed:
            inset, media = page.bleed * POINTS, sheet.mediabox
            sheet.bleedbox = media
            sheet.trimbox = RectangleObject((inset, inset, media.right - inset, media.top - inset))
    writer.write(file)
