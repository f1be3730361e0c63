"""onematch draw"""

from pathlib import Path
from typing import Any

import click

from onematch.cli import deck_files
from onematch.cli.terminal import PATH, language, tell, unused_beside
from onematch.errors import InputError
from onematch.locale import Text

_MOST_CARDS = 400
_NOT_FOR = {  # each diagram, and the options that it has no use for
    "grid": ("order",),
    "crosses": ("horizon", "light", "order"),
    "fano": ("per_card", "horizon", "light", "order"),
    "modulo": ("per_card", "horizon", "light"),
    "field": ("per_card", "horizon", "light"),
}


@click.command()
@click.argument("diagram", type=click.Choice(list(_NOT_FOR)))
@click.argument("file", type=PATH, required=False)
@click.option("-o", "--output", type=PATH, required=True, help="An .svg or a .pdf.")
@click.option(
    "--per-card", type=click.IntRange(2, 20), default=8, help="With no FILE. [default: 8]"
)
@click.option("--horizon", metavar="SYMBOL", help="grid: the symbol whose cards are the horizon.")
@click.option("--light", metavar="SYMBOL", help="grid: the symbol whose line is lit.")
@click.option(
    "--order", type=click.IntRange(3, 32), help="modulo, field: the side. [default: 6, 4]"
)
@deck_files.reading_options
def draw(
    diagram: str,
    file: Path | None,
    output: Path,
    per_card: int,
    horizon: str | None,
    light: str | None,
    order: int | None,
    **how: Any,
) -> None:
    """Draw a diagram of the maths page, of a built deck or of FILE."""
    from onematch.decks.field import factors, is_prime_power
    from onematch.decks.planes import full_deck, full_size
    from onematch.decks.transcript import counted_from_one
    from onematch.files import disk
    from onematch.press import diagrams, drawing

    ending = disk.ending(output, ".svg", ".pdf")
    label = deck_files.name_of(file)
    if of_a_deck := diagram in ("grid", "crosses"):
        written = deck_files.read(file, **how) if file else counted_from_one(full_deck(per_card))
        if len(written.cards) > _MOST_CARDS:
            raise InputError(
                "{file} has over {most} cards, too many to draw. Use fewer.",
                file=label,
                most=_MOST_CARDS,
            )
    if diagram == "grid":
        whole = deck_files.completed(file, written).cards
        if whole is None or len(whole.cards) != full_size(len(whole.cards[0])):
            raise InputError(
                "{file} is not part of a full deck, so it has no grid. Try crosses.",
                file=label,
            )
        for name in (horizon, light):
            if name is not None and name not in whole.names:
                raise InputError(
                    "there is no symbol “{name}”. Use one such as {names}.",
                    name=name,
                    names=whole.names[0],
                )
        top = len(whole.names) - 1 if horizon is None else whole.names.index(horizon)
        lit = None if light is None else whole.names.index(light)
        page = diagrams.grid(whole, len(written.cards), top, lit, language.get())
    elif diagram in ("modulo", "field"):
        order = order or (6 if diagram == "modulo" else 4)
        if diagram == "field" and not is_prime_power(order):
            raise InputError(
                "there is no field of {order} elements. Try 4, 5, 7, 8 or 9.", order=order
            )
        # Modulo a number that is not prime, the lines that go wrong have a factor for a slope.
        factor = min(factors(order))
        slopes = (0, factor if diagram == "modulo" and factor < order else 2)
        page = diagrams.two_lines(
            order, slopes, modular=diagram == "modulo", language=language.get()
        )
    else:
        page = diagrams.fano() if diagram == "fano" else diagrams.crosses(written)
    disk.write(output, drawing.svg(page) if ending == ".svg" else drawing.pdf([page]))
    unused_beside(f"draw {diagram}", *_NOT_FOR[diagram])
    if file and of_a_deck:
        unused_beside(label, "per_card")
    elif file:
        tell(
            Text(
                "The {diagram} diagram needs no file, so {file} was not used.",
                diagram=diagram,
                file=label,
            )
        )
