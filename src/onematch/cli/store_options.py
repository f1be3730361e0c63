"""The options that say where the server's data is, and the opening of it."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from onematch.cli.terminal import PATH, at_home, together, unused_beside
from onematch.errors import InputError

if TYPE_CHECKING:
    from onematch.store.base import Store


def _url_at_home(url: str) -> str:
    from onematch.store import sqlite_file

    file = sqlite_file(url)
    return url.removesuffix(file) + at_home(file) if file else url


store_options = together(
    click.option(
        "--data",
        type=PATH,
        envvar="ONEMATCH_DATA",
        show_envvar=True,
        help="The folder for SQLite. [default: your data folder]",
    ),
    click.option(
        "--store",
        type=_url_at_home,
        metavar="URL",
        envvar="ONEMATCH_STORE",
        show_envvar=True,
        help="redis://HOST:PORT/DB, to share a Valkey or Redis between servers.",
    ),
)


def tell_idle_data(url: str | None) -> None:
    """Not for `serve`, whose standard error is its log."""
    if url:
        unused_beside("--store / ONEMATCH_STORE", "data")


@contextmanager
def opened(data: Path | None, url: str | None) -> Iterator["Store"]:
    from onematch.store import open_store, store_url
    from onematch.store.base import StoreError

    try:
        with closing(open_store(store_url(data, url))) as store:
            yield store
    except StoreError as error:
        raise InputError(
            "the store failed: {why}. Check that it is up, has room, and lets this user write.",
            why=error,
        ) from error
