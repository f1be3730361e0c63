"""Backups. One is itself a SQLite store, whichever kind of store it was taken from."""

from contextlib import ExitStack, closing
from pathlib import Path

from onematch.errors import InputError
from onematch.files import disk
from onematch.store.base import Store, StoreError, Write
from onematch.store.sqlite import SqliteStore, writing_lock


def _copy(source: Store, target: Store) -> int:
    """Each bucket is read and written whole, so no room or deck is caught half changed."""
    buckets = source.buckets()
    for bucket, life in buckets.items():
        if items := source.read(bucket):
            # A server that runs this room loses it before the write, and again after it in case
            # it took the room back in between. Either way it then loads what was restored.
            target.release(bucket, None)
            target.commit([Write(bucket, items, life, replace=True)])
            target.release(bucket, None)
    return len(buckets)


def back_up(store: Store, path: Path) -> int:
    with disk.replacing(path, mode=0o600) as scratch:
        try:
            with closing(SqliteStore(scratch)) as backup:
                count = _copy(store, backup)
                backup.empty_log()
                return count
        except (InputError, StoreError) as error:
            raise InputError(
                "cannot back up to {path}: {why}. Check the free space there, and that the store "
                "is up.",
                path=path,
                why=error.__cause__ or error,
            ) from error
        finally:
            for beside in (writing_lock(scratch), f"{scratch}-wal", f"{scratch}-shm"):
                Path(beside).unlink(missing_ok=True)


def restore(store: Store, path: Path) -> int:
    """Put back what the backup holds. What is newer and not in it stays."""
    if not path.is_file() or not path.stat().st_size:
        raise InputError(
            "there is no backup at {path}. Make one with: onematch backup FILE", path=path
        )
    path.open("rb").close()  # SQLite would not say that it may not read the file
    with ExitStack() as stack:
        try:
            backup = stack.enter_context(closing(SqliteStore(path, upgrade=False)))
            for bucket in backup.buckets():
                backup.read(bucket)  # find any damage before anything is overwritten
        except (InputError, StoreError) as error:
            if not (why := error.__cause__):  # it is sound, but of a newer release
                raise
            raise InputError(
                "{path} is not a backup, or is damaged: {why}. Try another.", path=path, why=why
            ) from error
        return _copy(backup, store)
