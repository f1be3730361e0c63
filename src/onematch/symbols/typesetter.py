"""The one door to Typst. Whatever users wrote goes in as JSON data, never as markup."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir
from typing import Literal

import typst

from onematch.errors import NO_THREAD, InputError, is_panic
from onematch.files.disk import package_folder
from onematch.locale import Text

# The fonts of signs come last, as one has these scripts too, in the style of a typewriter.
_SCRIPTS = ("Arabic", "Hebrew", "Armenian", "Georgian", "Lao")
LETTERS = ["Noto Sans", *(f"Noto Sans {script}" for script in _SCRIPTS)]
SIGNS = ["DejaVu Sans Mono", "New Computer Modern Math"]
FAMILIES = [*LETTERS, *SIGNS]
_SAMPLE = """
#let (words, families) = json("data.json")
#text(font: families, words)
"""


class UndrawableError(InputError):
    """Typst cannot make pixels of some filters if they reach two frames beyond their SVG's own."""


def undrawable(name: str | Text) -> UndrawableError:
    return UndrawableError(
        "{file} has an effect that cannot be drawn. Save it as PNG, and use that.", file=name
    )


@cache
def fonts(system: bool = False, extra: Path | None = None) -> typst.Fonts:
    folders = [package_folder("fontpkg_noto_sans"), *([extra] if extra else [])]
    return typst.Fonts(include_system_fonts=system, font_paths=folders)


def fonts_for(text: str) -> typst.Fonts:
    """The system's are slow to find and differ by machine, so only rarer letters get them."""
    return fonts(system=any(ord(letter) >= 0x530 for letter in set(text).difference("’“”…–—−")))


def typeset(
    template: str,
    data: object,
    output: Literal["pdf", "svg", "png"],
    *,
    files: Mapping[str, bytes] | None = None,
    using: typst.Fonts | None = None,
    ppi: float = 72,
    archival: bool = False,
) -> list[bytes]:
    """Run a template of ours on `data.json`. Gives one PDF, or one SVG or PNG a page."""
    project = {"main.typ": template.encode(), "data.json": json.dumps(data).encode()}
    # Typst can read nothing outside this folder.
    with TemporaryDirectory(prefix="onematch-") as folder:
        try:
            for name, content in (project | dict(files or {})).items():
                Path(folder, name).write_bytes(content)
        except OSError as error:
            error.filename = gettempdir()  # a failed write names no file
            raise
        compiler = typst.Compiler(Path(folder, "main.typ"), Path(folder), using or fonts())
        try:
            result = compiler.compile(
                format=output,
                ppi=ppi,
                pdf_standards=["a-2b"] if archival else [],
                timestamp=0 if archival else None,
                pdf_tags=False,
            )
        except BaseException as error:
            if is_panic(error) and "ThreadPoolBuildError" in str(error):
                raise RuntimeError(NO_THREAD) from error
            if is_panic(error) and any(name.endswith(".svg") for name in files or {}):
                raise undrawable(Text("One of the SVG files")) from error
            raise
    assert result is not None
    return result if isinstance(result, list) else [result]


def can_set(text: str, using: typst.Fonts, families: Sequence[str] = FAMILIES) -> bool:
    """Whether every character has a glyph."""
    try:
        # PDF/A forbids the box that stands for a missing glyph, so Typst refuses to write one.
        typeset(_SAMPLE, [text, families], "pdf", using=using, archival=True)
    except typst.TypstError as error:
        return "display" not in error.message
    return True
