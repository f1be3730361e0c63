"""onematch complete"""

from pathlib import Path
from typing import Any

import click

from onematch.cli import deck_files
from onematch.cli.terminal import PATH, tell


@click.command()
@click.argument("file", type=PATH)
@deck_files.writing_options
@deck_files.time_limit_option(10)
@deck_files.reading_options
def complete(
    file: Path, output: Path | None, form: str | None, time_limit: float, **how: Any
) -> int:
    """Write the deck with its missing cards added."""
    from onematch.decks.deck import InvalidDeckError

    deck_files.check_output(output)
    written = deck_files.read(file, **how)
    try:
        mended = deck_files.completed(file, written, time_limit=time_limit)
    except InvalidDeckError as error:
        tell(error.text)
        return 1
    return deck_files.deliver(written, mended, output, form)
