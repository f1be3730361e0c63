"""Where the server keeps things: SQLite by default, or Valkey or Redis for several servers."""

from pathlib import Path
from urllib.parse import urlsplit

from onematch.errors import InputError
from onematch.store.base import Store

_SQLITE = "sqlite:///"
_OVER_A_NETWORK = ("redis", "rediss", "valkey", "valkeys")


def store_url(data: Path | None, url: str | None) -> str:
    if url:
        return url
    if data is None:
        from platformdirs import user_data_path

        data = user_data_path("onematch")
    return f"{_SQLITE}{data.resolve() / 'onematch.sqlite'}"


def sqlite_file(url: str) -> str | None:
    """The path as it was typed, or None for another kind of store."""
    return url.removeprefix(_SQLITE) if url.startswith(_SQLITE) else None


def _names_a_redis(url: str) -> bool:
    """Such signs in a password cut it short. Its start would pass for the port, and be shown."""
    try:
        parts = urlsplit(url)
        _ = parts.port
    except ValueError:
        return False
    whole = "@" not in parts.path + parts.query.partition("=")[0] + parts.fragment
    return parts.scheme == "unix" or (whole and parts.scheme in _OVER_A_NETWORK)


def open_store(url: str) -> Store:
    if (file := sqlite_file(url)) is not None:
        from onematch.store.sqlite import SqliteStore

        return SqliteStore(Path(file))
    if _names_a_redis(url):
        from onematch.store.redis import RedisStore

        return RedisStore(url.replace("valkey", "redis", 1) if url.startswith("valkey") else url)
    raise InputError(
        "--store takes redis://[:PASSWORD@]HOST:PORT/DB or sqlite:///PATH. In a password, write / "
        "as %2F, ? as %3F, # as %23, and [ ] as %5B %5D."
    )
