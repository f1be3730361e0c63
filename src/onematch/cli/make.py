"""onematch make"""

import gc
import os
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

import click

from onematch.cli.terminal import PATH, progress_bar, tell
from onematch.errors import InputError
from onematch.layout.style import Difficulty, Shape, Style
from onematch.locale import LANGUAGES

if TYPE_CHECKING:
    from onematch.symbols.pictures import Treatment

_STYLE = ("shape", "size", "difficulty", "upright", "ring", "gap", "margin", "min_symbol")
_PRINTING = ("paper", "bleed", "backs", "cut_lines", "format", "dpi")


def _hurry() -> None:
    """Settings that suit one short run, and that a library must not make for its caller."""
    # The work is already spread over the cores, so these libraries' own threads would only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("OPENCV_FOR_THREADS_NUM", "1")
    from onematch import heap

    heap.share_between_threads()
    bytes(8_000_000)  # after freeing so large a block, glibc reuses smaller ones and maps no more
    sys.setswitchinterval(0.0002)  # or decoders would wait 5 ms at a time while Numba loads
    gc.disable()  # there are few cycles, and walking Numba's objects is slow, at exit too

    def restore() -> None:
        gc.freeze()
        gc.enable()

    click.get_current_context().call_on_close(restore)


def _treatment(text: str) -> tuple[str, "Treatment"]:
    from onematch.symbols.pictures import Treatment

    name, _, how = text.rpartition("=")
    cut: Any
    cut, _, focus = how.partition(":")
    try:
        x, y, zoom = map(float, focus.split(",")) if focus else (0, 0, 0)
    except ValueError:
        name = ""
    if not name:
        raise InputError(f"--cut {text}: write it as dog.jpg=disc or dog.jpg=disc:0.5,0.3,2.")
    return name, Treatment(cut, (x, y, zoom) if focus else None)


@click.command()
@click.argument("sources", nargs=-1, type=PATH)
@click.option(
    "-o",
    "--output",
    type=PATH,
    default="deck.pdf",
    show_default=True,
    help="A .pdf, a .onematch, a .zip of cards, or .png or .svg for a file a card.",
)
@click.option("--per-card", type=int, help="Symbols on a card. [default: the best that fits]")
@click.option("--cards", type=int, help="Cards in the deck. [default: as many as can be]")
@click.option("--seed", type=int, help="The same seed gives the same cards. [default: 0]")
@click.option("--theme", help="Emoji to use: mixed, animals, food, travel or things.")
@click.option("--fill", is_flag=True, help="Top up to the next full deck from the theme.")
@click.option("--pairs/--no-pairs", default=None, help="A list's line is one symbol's faces.")
@click.option("--with-names", is_flag=True, help="Show each picture's name on half of its cards.")
@click.option(
    "--cut",
    multiple=True,
    metavar="FILE=HOW",
    help="auto, cutout, trim, whole, disc or rounded; disc:X,Y,ZOOM also sets the crop.",
)
@click.option("--font", help="A font file, or an installed font's name, for words.")
@click.option(
    "--language",
    type=click.Choice(list(LANGUAGES)),
    default="en",
    help="Of the emoji's names and the extras.",
)
@click.option("--skip-bad", is_flag=True, help="Go on without the files that cannot be read.")
@click.option("--shape", type=click.Choice(get_args(Shape)), help="[default: round]")
@click.option("--size", type=float, metavar="MM", help="The card's height. [default: 85]")
@click.option(
    "--difficulty",
    type=click.Choice(get_args(Difficulty)),
    help="How much sizes and angles vary. [default: normal]",
)
@click.option("--upright", is_flag=True, help="Turn no symbol.")
@click.option("--ring", is_flag=True, help="One symbol in the middle of each card, for Horizon.")
@click.option("--gap", type=float, metavar="MM", help="Between symbols. [default: 2]")
@click.option("--margin", type=float, metavar="MM", help="The safe zone at the edge. [default: 3]")
@click.option("--min-symbol", type=float, metavar="MM", help="The smallest symbol. [default: 9]")
@click.option(
    "--paper",
    type=click.Choice(["a4", "letter", "card"], False),
    default="a4",
    show_default=True,
    help="card: one card a page, with no marks.",
)
@click.option("--bleed", type=float, default=0, metavar="MM", help="For a print shop.")
@click.option("--backs", is_flag=True, help="Add backs. Print on both sides, long edge.")
@click.option("--cut-lines/--no-cut-lines", default=True, help="Outline each card on a sheet.")
@click.option(
    "--extras",
    default="",
    metavar="LIST",
    help="all, or any of key,tokens,scorepad,board,rules,box.",
)
@click.option("--format", type=click.Choice(["png", "svg"]), default="png", help="In a .zip.")
@click.option("--dpi", type=int, default=300, show_default=True, help="Of PNG cards.")
def make(sources: tuple[Path, ...], output: Path, cut: tuple[str, ...], extras: str,
         **options: Any) -> None:  # fmt: skip
    """Make a printable deck from pictures, words or emoji.

    SOURCES are folders, pictures, zips, word lists (.txt, .csv) or a saved .onematch file.
    With none, the built-in emoji are used.
    """
    _hurry()
    from onematch.maker import archive, making
    from onematch.press import printing
    from onematch.press.extras import EXTRAS

    wanted = tuple(EXTRAS) if extras == "all" else tuple(extras.replace(",", " ").split())
    settings = {key: options.pop(key) for key in _PRINTING}
    how = printing.Printing(**settings, extras=wanted, language=options["language"])
    pairs = options.pop("pairs")
    given = {
        key: value for key, value in options.items() if value is not None and value is not False
    }
    looks = {key: given.pop(key) for key in _STYLE if key in given}
    if looks.get("shape") == "playing-card":
        looks.setdefault("size", 88)
    saved = archive.load(sources[0]) if sources and archive.is_archive(sources[0]) else None
    style = replace(saved.style if saved else Style(), **looks)
    printing.check_output(output, style, how)
    if saved and len(sources) == 1 and not looks and set(given) == {"language"}:
        design = saved
    else:
        if saved and len(sources) == 1 and given.keys().isdisjoint({"per_card", "cards", "fill"}):
            given = {"per_card": saved.deck.per_card, "seed": saved.seed} | given
        given["fill"] = "fill" in given or "theme" in given
        with progress_bar() as progress:
            treatments = dict(map(_treatment, cut))
            design = making.make(
                *sources,
                style=style,
                pairs=pairs,
                treatments=treatments,
                progress=progress,
                **given,
            )
    written = printing.write(design, output, how)
    for note in design.notes:
        tell(note)
    tell(f"Wrote {written[0]}" + (f" to {written[-1]}." if written[1:] else "."))
