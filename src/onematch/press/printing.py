"""From a design to the files that a printer or a print shop takes."""

from contextlib import ExitStack
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import BinaryIO

from onematch.errors import InputError
from onematch.files import disk
from onematch.layout.style import Style
from onematch.maker import archive
from onematch.maker.design import Design
from onematch.maker.print_choices import Printing
from onematch.press import drawing
from onematch.press.alignment import alignment_sheet
from onematch.press.cards import credit, sheets, single_pages
from onematch.press.extras import extra_pages
from onematch.press.imposition import impose
from onematch.press.marks import Page
from onematch.press.photocopy import as_printed
from onematch.press.shops import cut_files, shop_files

SUFFIXES = (".pdf", ".png", ".svg", ".zip", archive.SUFFIX)
_MAX_PNG_SIDE = 10_000


def check_output(path: Path, style: Style, printing: Printing) -> None:
    """Refuse what cannot be written, before the deck is made."""
    suffix = disk.ending(path, *SUFFIXES)
    disk.check_writable(path)
    if suffix == ".pdf" and printing.paper != "card":
        impose(style, printing.paper, printing.bleed)
    if (printing.shop or printing.format == "cut") and suffix not in (".zip", archive.SUFFIX):
        raise InputError(
            "that is a file for each card or sheet, not {path}. End it in .zip.", path=path
        )
    if printing.extras and suffix not in (".pdf", archive.SUFFIX):
        raise InputError("extras are printed in a PDF, not in {path}. End it in .pdf.", path=path)


def fitted_to(design: Design, printing: Printing) -> Printing:
    """A two-sided deck always has its backs printed."""
    return replace(printing, backs=True) if design.backs else printing


def pages_of(design: Design, printing: Printing) -> list[Page]:
    printing = fitted_to(design, printing)
    cards = single_pages if printing.paper == "card" else sheets
    return as_printed([*cards(design, printing), *extra_pages(design, printing)], printing)


def _about(design: Design, printing: Printing) -> drawing.About:
    flip = printing.flip if fitted_to(design, printing).backs else None
    return drawing.About(credit(design), design.title, flip)


def pdf(design: Design, printing: Printing) -> bytes:
    return drawing.pdf(pages_of(design, printing), _about(design, printing))


def alignment_pdf(printing: Printing) -> bytes:
    return drawing.pdf(alignment_sheet(printing), drawing.About(flip=printing.flip))


def card_files(design: Design, printing: Printing, kind: str, stem: str) -> dict[str, bytes]:
    """One PNG or SVG for each card, and one for the back, or for each card's own."""
    if kind == "png" and design.style.width / 25.4 * printing.dpi > _MAX_PNG_SIDE:
        raise InputError("That card is too large for a PNG. Use SVG or PDF.")
    pages = list(single_pages(design, replace(printing, backs=True, flip="long")))
    digits = max(2, len(str(len(design.cards))))
    named = {f"{n:0{digits}}": page for n, page in enumerate(pages[::2], 1)}
    if design.backs:
        named |= {f"{name}-back": page for name, page in zip(named, pages[1::2], strict=True)}
    elif printing.backs:
        named["back"] = pages[1]
    pages = as_printed(named.values(), printing)
    files = drawing.pngs(pages, printing.dpi) if kind == "png" else map(drawing.svg, pages)
    return {f"{stem}-{name}.{kind}": data for name, data in zip(named, files, strict=True)}


def render(design: Design, suffix: str, printing: Printing) -> bytes:
    """The bytes of a `.pdf`, a `.zip` of cards or a `.onematch` file."""
    if suffix == ".pdf":
        return pdf(design, printing)
    if suffix == ".zip":
        if printing.format == "cut":
            return archive.zipped(dict(cut_files(design, printing)))
        if printing.shop:
            files = dict(shop_files(design, printing.shop, printing))
        else:
            files = card_files(design, printing, printing.format, "card")
        if credited := credit(design):
            files["credits.txt"] = credited.encode()
        return archive.zipped(files)
    if suffix == archive.SUFFIX:
        return archive.dumps(design, printing)
    raise InputError(
        "one file cannot hold {suffix} cards. Use .pdf, .zip or .onematch.", suffix=suffix
    )


def write(
    design: Design,
    path: str | PathLike[str] | BinaryIO,
    printing: Printing | None = None,
    *,
    suffix: str | None = None,
) -> list[Path]:
    """Write what the path's ending asks for. `cards.png` gives `cards-01.png` and so on.

    An open file gets what `suffix` or its own name asks for, or else a PDF. With no `printing`,
    the choices saved with the design are used.
    """
    chosen, printing = printing, printing or design.printing
    if not isinstance(path, str | PathLike):
        named = Path(str(getattr(path, "name", ""))).suffix.lower()
        suffix = suffix or (named if named in SUFFIXES else ".pdf")
        path.write(render(design, f".{suffix.lower().lstrip('.')}", printing))
        return []
    path = Path(path)
    check_output(path, design.style, chosen or printing.for_file(path.suffix))
    suffix = path.suffix.lower()
    if suffix not in (".png", ".svg"):
        with disk.writing(path) as file:
            if suffix == ".pdf":
                drawing.write_pdf(pages_of(design, printing), _about(design, printing), file)
            else:
                file.write(render(design, suffix, printing))
        return [path]
    files = card_files(design, printing, suffix[1:], path.stem)
    with ExitStack() as stack:
        for name, data in files.items():
            stack.enter_context(disk.replacing(path.with_name(name))).write_bytes(data)
    return [path.with_name(name) for name in files]
