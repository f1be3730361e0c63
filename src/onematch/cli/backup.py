"""onematch backup"""

from pathlib import Path

import click

from onematch.cli.store_options import opened, store_options, tell_idle_data
from onematch.cli.terminal import PATH, tell
from onematch.errors import InputError
from onematch.locale import Text


@click.command()
@click.argument("file", type=PATH)
@store_options
def backup(file: Path, data: Path | None, store: str | None) -> None:
    """Copy all of the server's data to FILE. The server may be running."""
    from onematch.store import sqlite_file, store_url
    from onematch.store.backups import back_up

    tell_idle_data(store)
    if (named := sqlite_file(store_url(data, store))) is not None:
        live = Path(named)
        if not live.exists() or live.resolve() == file.resolve():
            raise InputError(
                "cannot back up {live} to {file}. Check --data, and name a new file.",
                live=live,
                file=file,
            )
    with opened(data, store) as source:
        count = back_up(source, file)
    tell(Text("Decks, rooms and boards saved to {file}: {count}.", file=file, count=count))
