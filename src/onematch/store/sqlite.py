"""The store as one SQLite file, for one server."""

import json
import os
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from urllib.parse import quote

from filelock import FileLock, Timeout

from onematch.errors import InputError
from onematch.store.base import VERSION, Store, StoreError, Write, newer_than_us

_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS buckets (name TEXT PRIMARY KEY, expires REAL, lease TEXT) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS items (
    bucket TEXT NOT NULL REFERENCES buckets ON DELETE CASCADE,
    name TEXT NOT NULL,
    value BLOB NOT NULL,
    UNIQUE (bucket, name)
);
CREATE TABLE IF NOT EXISTS nodes (name TEXT PRIMARY KEY, expires REAL NOT NULL);
PRAGMA user_version = {VERSION};
COMMIT;
"""
_SETTINGS = """
PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON;
PRAGMA secure_delete = ON; PRAGMA cache_size = -1000;
"""
_LIVE = "(expires IS NULL OR expires > ?)"
_LAST = "\U0010ffff"  # sorts after any name
_ROWS_AT_ONCE = 300


def writing_lock(path: Path) -> Path:
    return path.with_name(f"{path.name}.writing")


class SqliteStore(Store):
    def __init__(self, path: Path, *, upgrade: bool = True) -> None:
        """Older data is read as it is; `upgrade` only keeps older releases out from now on."""
        self.path, self._name = path, str(path.resolve())  # its log is not beside a link to it
        file, log = Path(self._name), Path(f"{self._name}-wal")
        self._inodes: dict[Path, int] = {}
        # Even a reader makes files beside a store. A closed backup may be on a read-only disk.
        if not (upgrade or log.exists()):
            self._name = f"file:{quote(os.fsencode(self._name))}?immutable=1"
        self._local = threading.local()
        self._connections: list[sqlite3.Connection] = []
        self._subscribers: dict[str, Callable[[bytes], object]] = {}
        self._serving = FileLock(f"{path}.lock", thread_local=False)
        self._thread_turn = threading.Lock()
        self._process_turn = FileLock(writing_lock(path), timeout=5, poll_interval=0.001)
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not path.exists():  # it will hold people's photos, and its log gets the same mode
                path.touch(0o600)
            with self._using() as db:
                (version,) = db.execute("PRAGMA user_version").fetchone()
                if version > VERSION:
                    raise newer_than_us(path)
                if not version and db.execute("SELECT 1 FROM sqlite_master").fetchone():
                    raise StoreError("it is another program's database")
            if not version or (version < VERSION and upgrade):
                with self._writing() as db:
                    db.execute("PRAGMA journal_mode = WAL")
                    db.executescript(_SCHEMA)
            if os.name == "posix":  # Windows lets nobody move a file that is open
                self._inodes = {part: part.stat().st_ino for part in (file, log) if part.exists()}
        except (OSError, StoreError) as error:
            self.close()
            raise InputError(
                "cannot keep data in {path}: {why}. Choose another place.", path=path, why=error
            ) from error

    def _has_moved(self) -> bool:
        """SQLite would go on writing to a deleted file, while new connections made another."""
        try:
            return any(part.stat().st_ino != inode for part, inode in self._inodes.items())
        except OSError:
            return True

    @contextmanager
    def _using(self) -> Iterator[sqlite3.Connection]:
        if self._has_moved():
            raise StoreError("its files were moved, deleted or replaced. Put them back, or restart")
        try:
            if not hasattr(self._local, "db"):
                db = sqlite3.connect(
                    self._name, timeout=5, isolation_level=None, check_same_thread=False, uri=True
                )
                try:
                    db.executescript(_SETTINGS)
                except sqlite3.Error:
                    db.close()  # or each try at a damaged file would keep it open once more
                    raise
                self._connections.append(db)
                self._local.db = db
            yield self._local.db
        except sqlite3.Error as error:
            raise StoreError(str(error)) from error

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        """One thread of one process at a time, for a commit and any checkpoint that follows it.

        Up to 3.51.2, SQLite can lose a commit that is made while another connection begins a
        checkpoint (https://sqlite.org/wal.html#walresetbug). Its own lock does not prevent that,
        as a checkpoint runs without it.
        """
        try:
            with self._thread_turn, self._using() as db, self._process_turn:
                yield db
        except OSError as error:  # a Timeout is one too
            raise StoreError(str(error)) from error

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._writing() as db, db:
            db.execute("BEGIN IMMEDIATE")
            yield db

    def read(self, bucket: str, names: Sequence[str] | None = None) -> dict[str, bytes]:
        query = (
            "SELECT items.name, value FROM items JOIN buckets ON buckets.name = bucket "
            f"WHERE bucket = ? AND {_LIVE}"
        )
        with self._using() as db:
            if names is None:
                return dict(db.execute(query, (bucket, time.time())))
            query += " AND items.name IN (SELECT value FROM json_each(?))"
            return dict(db.execute(query, (bucket, time.time(), json.dumps(names))))

    def names(self, bucket: str) -> list[str]:
        query = (
            "SELECT json_group_array(items.name) FROM items JOIN buckets ON buckets.name = bucket "
            f"WHERE bucket = ? AND {_LIVE}"
        )
        with self._using() as db:
            return list(json.loads(db.execute(query, (bucket, time.time())).fetchone()[0]))

    def commit(self, writes: Sequence[Write]) -> list[bool]:
        # Each statement costs a wait for the interpreter lock, which a busy event loop holds. So
        # the usual batch, of many small appends, is done in a few statements whatever its size.
        now, accepted = time.time(), []
        rows: list[tuple[str, str, bytes]] = []
        with self._transaction() as db:
            (found,) = db.execute(
                "SELECT json_group_object(name, lease) FROM buckets "
                f"WHERE name IN (SELECT value FROM json_each(?)) AND {_LIVE}",
                (json.dumps([write.bucket for write in writes]), now),
            ).fetchone()
            leases: dict[str, str | None] = json.loads(found)
            for write in writes:
                bucket, there = write.bucket, write.bucket in leases
                fenced = write.lease is not None and leases.get(bucket) != write.lease
                # Under a lease it cannot differ, as SQLite loses nothing while it is open.
                if write.expects and write.lease is None:
                    self._insert(db, rows)
                    fenced = (self.get(bucket, write.expects[0]) or b"") != write.expects[1]
                accepted.append(not fenced and write.exists in (None, there))
                if not accepted[-1]:
                    continue
                deleted = [name for name, value in write.items.items() if value is None]
                if not there:
                    db.execute("DELETE FROM buckets WHERE name = ?", (bucket,))  # if it has expired
                    db.execute("INSERT INTO buckets (name) VALUES (?)", (bucket,))
                    leases[bucket] = None
                elif write.replace or deleted:
                    self._insert(db, rows)
                    db.execute(
                        "DELETE FROM items WHERE bucket = ? "
                        "AND (? OR name IN (SELECT value FROM json_each(?)))",
                        (bucket, write.replace, json.dumps(deleted)),
                    )
                if write.life is not None:
                    expiry = (now + write.life, bucket)
                    db.execute("UPDATE buckets SET expires = ? WHERE name = ?", expiry)
                rows += [
                    (bucket, k, value) for k, value in write.items.items() if value is not None
                ]
            self._insert(db, rows)
        return accepted

    @staticmethod
    def _insert(db: sqlite3.Connection, rows: list[tuple[str, str, bytes]]) -> None:
        while rows:
            # Only sizes that are powers of two, as every size leaves a statement in the cache.
            count = 1 << (min(len(rows), _ROWS_AT_ONCE).bit_length() - 1)
            blanks = ",".join(["(?,?,?)"] * count)
            db.execute(f"REPLACE INTO items VALUES {blanks}", list(chain(*rows[:count])))
            del rows[:count]

    def drop(self, bucket: str) -> None:
        with self._transaction() as db:
            db.execute("DELETE FROM buckets WHERE name = ?", (bucket,))
        self.empty_log()  # or copies would linger there

    def empty_log(self) -> None:
        """Move it into the file. Closing does that too, but keeps quiet if the disk is full."""
        with self._writing() as db:
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def buckets(self, prefix: str = "") -> dict[str, float | None]:
        query = (
            "SELECT json_group_object(name, expires - ?) FROM buckets "
            f"WHERE name >= ? AND name < ? AND {_LIVE}"
        )
        with self._using() as db:
            values = (time.time(), prefix, prefix + _LAST, time.time())
            return dict(json.loads(db.execute(query, values).fetchone()[0]))

    def count(self, prefix: str) -> int:
        query = f"SELECT count(*) FROM buckets WHERE name >= ? AND name < ? AND {_LIVE}"
        with self._using() as db:
            return int(db.execute(query, (prefix, prefix + _LAST, time.time())).fetchone()[0])

    def acquire(self, bucket: str, lease: str) -> str | None:
        with self._transaction() as db:
            query = f"SELECT lease FROM buckets WHERE name = ? AND {_LIVE}"
            row = db.execute(query, (bucket, time.time())).fetchone()
            if row is None:
                return None
            holder = (row[0] or "").partition("/")[0]
            if holder and holder != lease.partition("/")[0] and self.alive(holder):
                return str(row[0])
            db.execute("UPDATE buckets SET lease = ? WHERE name = ?", (lease, bucket))
            return lease

    def release(self, bucket: str, lease: str | None) -> None:
        with self._transaction() as db:
            query = "UPDATE buckets SET lease = NULL WHERE name = ? AND lease = coalesce(?, lease)"
            db.execute(query, (bucket, lease))

    def heartbeat(self, node: str, life: float) -> bool:
        with self._transaction() as db:
            unbroken = self.alive(node)
            db.execute("REPLACE INTO nodes VALUES (?, ?)", (node, time.time() + life))
            return unbroken

    def alive(self, node: str) -> bool:
        with self._using() as db:
            query = "SELECT 1 FROM nodes WHERE name = ? AND expires > ?"
            return db.execute(query, (node, time.time())).fetchone() is not None

    def publish(self, node: str, message: bytes) -> None:
        if node in self._subscribers:
            self._subscribers[node](message)

    def subscribe(self, node: str, receive: Callable[[bytes], object]) -> None:
        if not self._serving.is_locked:
            try:
                self._serving.acquire(timeout=1)
            except Timeout as error:
                raise InputError(
                    "another onematch is serving from {path}. Stop it, give this one its own "
                    "--data, or let both use --store redis://…",
                    path=self.path,
                ) from error
            # Holding the lock proves that earlier servers are dead: their rooms are free at once.
            with self._transaction() as db:
                db.execute("DELETE FROM nodes")
        self._subscribers[node] = receive

    def sweep(self) -> int:
        deleted = True
        while deleted:  # a little at a time, so that games can write in between
            with self._transaction() as db:
                expired = "SELECT name FROM buckets WHERE expires <= ? LIMIT 5"
                query = f"DELETE FROM buckets WHERE name IN ({expired})"
                deleted = db.execute(query, (time.time(),)).rowcount > 0
        with self._using() as db:
            pages, free, size = (
                int(db.execute(f"PRAGMA {name}").fetchone()[0])
                for name in ("page_count", "freelist_count", "page_size")
            )
        return (pages - free) * size

    def close(self) -> None:
        while self._connections:
            self._connections.pop().close()
        self._serving.release()
