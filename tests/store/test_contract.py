"""What both stores promise."""

import os
import queue
import shutil
import sqlite3
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import psutil
import pytest
from filelock import FileLock, Timeout

from onematch import InputError
from onematch.store import open_store
from onematch.store.backups import back_up, restore
from onematch.store.base import StoreError, Write
from onematch.store.sqlite import writing_lock


@pytest.fixture(params=["sqlite", "redis"])
def url(request, tmp_path):
    if request.param == "redis":
        return request.getfixturevalue("redis_server").url
    return f"sqlite:///{tmp_path / 'store.sqlite'}"


@pytest.fixture
def store(url):
    with closing(open_store(url)) as opened:
        yield opened


def test_items_are_written_read_deleted_and_replaced_in_order(store):
    odd = "'; DROP TABLE items; -- é*"
    writes = [
        Write("a", {"x": b"1", odd: b"\0"}),
        Write("a", {"x": None, "y": b""}),
        Write("b", {"x": b"2"}),
    ]
    assert store.commit([*writes, Write("b", {"z": b"3"}, replace=True)]) == [True] * 4
    assert (store.read("a"), store.read("b"), store.read("c")) == (
        {odd: b"\0", "y": b""},
        {"z": b"3"},
        {},
    )
    assert (store.read("a", ["y", "x"]), store.names("b"), store.buckets("a")) == (
        {"y": b""},
        ["z"],
        {"a": None},
    )
    store.drop("a")
    assert (store.read("a"), store.count("a"), store.count("")) == ({}, 0, 1)


def test_a_write_can_insist_that_the_bucket_is_there_or_is_not(store):
    writes = [
        Write("a", {"x": b"%d" % n}, exists=exists)
        for n, exists in enumerate([True, False, False, True])
    ]
    assert store.commit(writes) == [False, True, False, True]


def test_a_write_can_insist_that_an_item_is_as_it_was_read(store):
    expected = [b"", b"", b"0", b"0"]
    writes = [Write("a", {"x": b"%d" % n}, expects=("x", was)) for n, was in enumerate(expected)]
    assert (store.commit(writes), store.read("a")) == ([True, False, True, False], {"x": b"2"})


def test_buckets_expire_unless_renewed(store):
    store.commit(
        [Write("old", {"x": b"1"}, 0.05), Write("kept", {"x": b"1"}, 0.05), Write("kept", {}, 600)]
    )
    time.sleep(0.1)
    assert (store.read("old"), store.acquire("old", "n/1"), list(store.buckets())) == (
        {},
        None,
        ["kept"],
    )
    assert store.sweep() > 0
    store.commit([Write("old", {"y": b"2"})])
    assert store.read("old") == {"y": b"2"}


def test_a_lease_lasts_as_long_as_its_node_and_fences_the_old_holder_out(store):
    store.commit([Write("room", {"x": b"0"})])
    store.heartbeat("a", 60)
    store.heartbeat("b", 60)
    assert [store.acquire("room", lease) for lease in ("a/1", "b/1")] == ["a/1", "a/1"]
    assert store.commit([Write("room", {"x": b"a"}, replace=True, lease="a/1")]) == [True]
    assert store.heartbeat("a", 0.01) is True
    time.sleep(0.05)
    assert (store.alive("a"), store.acquire("room", "b/2")) == (False, "b/2")
    assert store.heartbeat("a", 60) is False
    store.release("room", "a/1")
    assert store.commit(
        [Write("room", {"x": b"b"}, lease="b/2"), Write("room", {"x": b"late"}, lease="a/1")]
    ) == [True, False]
    store.release("room", "b/2")
    assert (store.get("room", "x"), store.acquire("room", "a/2")) == (b"b", "a/2")


def test_messages_reach_their_node_in_order(store):
    inbox = queue.Queue()
    store.subscribe("a", inbox.put)
    for node, message in (("a", b"1"), ("b", b"2"), ("a", b"3")):
        store.publish(node, message)
    assert [inbox.get(timeout=10), inbox.get(timeout=10)] == [b"1", b"3"]


def test_a_backup_restores_what_it_held_and_leaves_the_rest(store, tmp_path):
    store.commit([Write("a", {"x": b"1"}, 600), Write("b", {"x": b"2"})])
    back_up(store, tmp_path / "backup")
    store.drop("a")
    store.commit([Write("b", {"y": b"9"}), Write("c", {"x": b"3"})])
    restore(store, tmp_path / "backup")
    assert [store.read(name) for name in "abc"] == [{"x": b"1"}, {"x": b"2"}, {"x": b"3"}]
    assert 500 < store.buckets()["a"] <= 600


def test_restoring_needs_no_right_to_write_beside_the_backup(tmp_path):
    (disk := tmp_path / "50% #1?").mkdir()
    with closing(open_store(f"sqlite:///{tmp_path / 'store'}")) as store:
        store.commit([Write("a", {"x": b"1"})])
        back_up(store, disk / "backup")
        store.drop("a")
        os.utime(disk, (0, 0))
        restore(store, disk / "backup")
        assert (store.read("a"), disk.stat().st_mtime) == ({"x": b"1"}, 0)


@pytest.mark.parametrize("name", ["live", "link"])
def test_a_store_that_was_not_closed_restores_with_its_last_writes(store, tmp_path, name):
    (tmp_path / "link").symlink_to("live")
    with closing(open_store(f"sqlite:///{tmp_path / 'live'}")) as live:
        live.commit([Write("a", {"x": b"1"})])
        restore(store, tmp_path / name)
    assert store.read("a") == {"x": b"1"}


@pytest.mark.parametrize(
    ("at", "junk", "said"),
    [(0, b"words", "not a backup"), (8192, b"x" * 99, "damaged"), (60, b"\0\0\0\3", "newer")],
)
def test_a_bad_backup_is_blamed_and_restores_nothing(tmp_path, at, junk, said):
    with closing(open_store(f"sqlite:///{tmp_path / 'store'}")) as store:
        store.commit([Write("a", {"x": b"1"})])
        back_up(store, path := tmp_path / "backup")
        store.drop("a")
        with path.open("r+b") as file:
            file.seek(at)
            file.write(junk)
        with pytest.raises(InputError, match=said):
            restore(store, path)
        assert not store.buckets()


def test_a_full_store_says_so_and_damages_nothing(store, request):
    store.commit([Write("a", {"x": b"1"})])
    if hasattr(store, "path"):
        store._local.db.execute("PRAGMA max_page_count = 1")
    else:
        request.getfixturevalue("redis_server").client.config_set("maxmemory", 1)
    with pytest.raises(StoreError):
        store.commit([Write("a", {"y": bytes(100_000)}, replace=True)])
    assert store.read("a") == {"x": b"1"}


def test_data_of_a_newer_version_is_refused_untouched(url, request):
    if url.startswith("redis"):
        client = request.getfixturevalue("redis_server").client
        client.set("onematch:version", 3)
        snapshot = lambda: {key: client.dump(key) for key in client.scan_iter()}  # noqa: E731
    else:
        path = request.getfixturevalue("tmp_path") / "store.sqlite"
        with closing(sqlite3.connect(path)) as db:
            db.execute("PRAGMA user_version = 3")
        snapshot = path.read_bytes
    before = snapshot()
    with pytest.raises(InputError, match="newer"):
        open_store(url)
    assert snapshot() == before


def test_sqlite_never_commits_or_checkpoints_without_the_lock_that_all_processes_share(tmp_path):
    path, seen = tmp_path / "store", []

    def watch(statement):
        if statement.startswith(("COMMIT", "PRAGMA wal_checkpoint")):
            with suppress(Timeout), FileLock(writing_lock(path), timeout=0):
                seen.append("unlocked")
            seen.append(statement.split("(")[0])

    with closing(open_store(f"sqlite:///{path}")) as store:
        store._local.db.set_trace_callback(watch)
        store.commit([Write("a", {"x": bytes(5_000_000)})])
        store.heartbeat("node", 1)
        store.sweep()
        store.drop("a")
    assert set(seen) == {"COMMIT", "PRAGMA wal_checkpoint"}


@pytest.mark.skipif(sys.platform == "win32", reason="Windows keeps a file that is in use")
@pytest.mark.parametrize("replaced", [False, True])
def test_sqlite_takes_no_write_while_its_folder_is_away(tmp_path, replaced):
    data, aside = tmp_path / "data", tmp_path / "aside"
    with closing(open_store(url := f"sqlite:///{data / 'store'}")) as store:
        store.commit([Write("a", {"x": b"1"})])
        data.rename(aside)
        if replaced:
            open_store(url).close()
        with pytest.raises(StoreError, match="moved, deleted or replaced"):
            store.commit([Write("a", {"x": b"2"})])
        with ThreadPoolExecutor() as another, pytest.raises(StoreError, match="Put them back"):
            another.submit(store.read, "a").result()
        assert data.exists() == replaced
        shutil.rmtree(data, ignore_errors=True)
        aside.rename(data)
        store.commit([Write("a", {"y": b"3"})])
    with closing(open_store(url)) as store:
        assert store.read("a") == {"x": b"1", "y": b"3"}


@pytest.mark.skipif(sys.platform == "win32", reason="Windows keeps a file that is in use")
def test_sqlite_stops_if_its_log_is_tidied_away_and_a_restart_loses_nothing(tmp_path):
    with closing(open_store(url := f"sqlite:///{tmp_path / 'store'}")) as store:
        store.commit([Write("a", {"x": b"1"})])
        for beside in tmp_path.glob("store-*"):
            beside.unlink()
        with pytest.raises(StoreError, match="restart"):
            store.heartbeat("node", 1)
    with closing(open_store(url)) as store:
        assert store.read("a") == {"x": b"1"}


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_other_users_cannot_read_a_new_store_or_its_backup_and_an_old_one_keeps_its_mode(tmp_path):
    url, live = f"sqlite:///{tmp_path / 'live'}", tmp_path / "live"
    with closing(open_store(url)) as store:
        store.commit([Write("deck", {"art": b"a photo"})])
        back_up(store, tmp_path / "copy")
        modes = [(tmp_path / name).stat().st_mode & 0o777 for name in ("live", "live-wal", "copy")]
    live.chmod(0o640)
    open_store(url).close()
    assert (modes, live.stat().st_mode & 0o777) == ([0o600] * 3, 0o640)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux is known to list them all")
def test_a_damaged_file_that_is_tried_again_and_again_uses_up_no_open_files(tmp_path):
    path = tmp_path / "store"
    open_store(f"sqlite:///{path}").close()
    with closing(open_store(f"sqlite:///{path}")) as store, ThreadPoolExecutor(1) as thread:
        with path.open("r+b") as file:
            file.write(b"damaged")
        for _ in range(20):
            with pytest.raises(StoreError, match="not a database"):
                thread.submit(store.read, "a").result()
        opened = [Path(file.path) for file in psutil.Process().open_files()]
        assert 1 <= opened.count(path.resolve()) <= 2
