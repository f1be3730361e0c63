"""The options and the steps that the commands on deck files share."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from onematch.cli.terminal import PATH, tell, together
from onematch.files.names import for_the_shell

if TYPE_CHECKING:
    from onematch.decks.mending import Mended
    from onematch.decks.transcript import Transcript

_FORMATS = ("text", "csv", "json", "xlsx", "crosses", "letters")

per_card_option = click.option("--per-card", type=int, required=True, help="Symbols on a card.")
degree_option = click.option("--degree", type=int, help="Cards that each symbol is on.")
encoding_option = click.option(
    "--encoding", metavar="NAME", help="Of text files, such as windows-1250. [default: guessed]"
)
part_option = click.option(
    "--part", type=click.IntRange(1), help="Which deck, if the file has several."
)
rule_options = together(
    click.option("--matches", type=int, help="2: any two cards share two symbols."),
    click.option("--among", type=int, help="3: any three cards share one symbol."),
)
reading_options = together(
    encoding_option,
    part_option,
    click.option("--numbered/--no-numbered", default=None, help="Cards begin with a number."),
    click.option("--header/--no-header", default=None, help="The first line is no card."),
    click.option("--cards-in", type=click.Choice(["rows", "columns"]), help="How the file lies."),
)
writing_options = together(
    click.option("-o", "--output", type=PATH, help="[default: standard output]"),
    click.option("--format", "form", type=click.Choice(_FORMATS), help="[default: by ending]"),
)


def time_limit_option(seconds: int) -> Callable[[Any], Any]:
    kind = click.FloatRange(0, min_open=True)
    return click.option(
        "--time-limit", type=kind, default=seconds, show_default=True, help="Seconds."
    )


def name_of(file: Path | None) -> str:
    return "standard input" if str(file) == "-" else str(file)


def to_type(command: str, file: Path | None) -> str:
    """Another command that reads the file as this one did, ready to be pasted into a shell."""
    how, words = click.get_current_context().params, ["onematch", command, str(file)]
    for name in ("encoding", "part", "numbered", "header", "cards_in"):
        flag = name.replace("_", "-")
        if isinstance(how[name], bool):
            words.append(f"--{flag}" if how[name] else f"--no-{flag}")
        elif how[name]:
            words.append(f"--{flag}={how[name]}")
    return " ".join(map(for_the_shell, words))


def read(file: Path, **how: Any) -> "Transcript":
    """Refuses cards that were all but surely misread."""
    from onematch.decks.formats.reading import MAX_BYTES, parse_deck
    from onematch.files import disk

    name = name_of(file)
    if str(file) == "-":
        data = disk.within(sys.stdin.buffer, MAX_BYTES, name) if sys.stdin else b""  # closed
    else:
        data = disk.read(file, MAX_BYTES)
    return parse_deck(data, name, **how).trusted(name)


def completed(file: Path | None, written: "Transcript", **limit: float) -> "Mended":
    from onematch.decks.deck import InvalidDeckError
    from onematch.decks.mending import complete

    try:
        return complete(written, **limit)
    except InvalidDeckError as error:
        raise InvalidDeckError(
            "{file}, {why} Try: {command}",
            file=name_of(file),
            why=error.text,
            command=to_type("repair", file),
        ) from error


def check_output(output: Path | None) -> None:
    from onematch.decks.formats.writing import format_of
    from onematch.files.disk import check_writable

    if output:
        format_of(output)
        check_writable(output)


def write(written: "Transcript", output: Path | None, form: str | None) -> None:
    from onematch.decks.formats.writing import deck_bytes
    from onematch.files import disk

    data = deck_bytes(written, output, form)
    if output and str(output) != "-":
        disk.write(output, data)
    else:
        click.echo(data, nl=False)


def deliver(written: "Transcript", mended: "Mended", output: Path | None, form: str | None) -> int:
    if mended.cards:
        write(mended.cards, output, form)
    for note in (*written.notes, *mended.notes):
        tell(note)
    return 0 if mended.cards else 1
