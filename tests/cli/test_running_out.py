"""A disk or a memory that fills up, for which limits on the process stand in."""

import os
import subprocess
import sys
import threading
from contextlib import closing

import pytest
from PIL import Image

from onematch.store.base import Write
from onematch.store.sqlite import SqliteStore
from tests.rigs.pictures import blobs
from tests.rigs.servers import wait_for

pytest.importorskip("resource")
LIMITED = """import resource, sys, onematch.cli
resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv[1]),) * 2)
exit(onematch.cli.main(sys.argv[2:]))"""
# A small picture first, so that every library is loaded. Then 100 MB are left.
CRAMPED = """import pathlib, resource, onematch.cli
onematch.cli.main(["cut", "small.png", "--cut=disc", "-o", "first"])
used = int(pathlib.Path("/proc/self/statm").read_text().split()[5]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_DATA, (used + 100_000_000,) * 2)
exit(onematch.cli.main(["cut", "large.png", "--cut=disc", "-o", "second"]))"""

ONE_CORE_OF_MANY = """import os, threading, time
os.cpu_count = lambda: 64
os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
from onematch.maker.work import in_parallel
reader = lambda _: time.sleep(0.02) or threading.get_ident()
print(len(set(in_parallel(reader, range(16), "reading", None))))"""


def refusal(room, folder, *arguments):
    (folder / "scratch").mkdir()
    command = [sys.executable, "-B", "-c", LIMITED, str(room), *arguments]
    env = os.environ | {"TMPDIR": str(folder / "scratch")}
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1), done.stderr
    assert "free space" in done.stderr
    return done.stderr


# The last has room for all but what SQLite writes as it closes, when it reports no failure.
@pytest.mark.parametrize("room", [40_000, 1_000_000, 5_500_000])
def test_a_backup_that_does_not_fit_is_refused_and_the_last_one_stays(tmp_path, room):
    with closing(SqliteStore(tmp_path / "data" / "onematch.sqlite")) as store:
        store.commit([Write(f"deck:{n}", {"art": bytes(100_000)}) for n in range(60)])
    (last := tmp_path / "stick" / "monday").parent.mkdir()
    last.write_text("good")
    assert "stick/monday" in refusal(room, tmp_path, "backup", "stick/monday", "--data=data")
    assert {file: file.read_bytes() for file in last.parent.iterdir()} == {last: b"good"}


@pytest.mark.parametrize("source", ["--theme=animals", "pictures"])
def test_a_full_temporary_folder_is_named_and_no_picture_or_output_is_blamed(tmp_path, source):
    blobs(tmp_path / "pictures", 7)
    assert refusal(300, tmp_path, "make", source).startswith(f"error: {tmp_path / 'scratch'}: ")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits memory so")
def test_too_little_memory_is_told_with_a_cure_and_nothing_is_written(tmp_path):
    Image.new("RGB", (400, 400), "red").save(tmp_path / "small.png")
    Image.new("RGB", (8000, 8000), "red").save(tmp_path / "large.png", compress_level=1)
    command = [sys.executable, "-c", CRAMPED]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 2, done.stderr
    assert done.stderr.splitlines()[-1].startswith("error: out of memory. Close other programs")
    assert not [file for file in tmp_path.glob("second/*") if file.is_file()]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux is known to refuse such a stack")
@pytest.mark.parametrize(
    ("command", "starved"),
    [
        ("make", "threading.stack_size(2**60)"),
        ("make", "os.environ['RUST_MIN_STACK'] = str(2**60)"),
        ("serve --port=0 --data=.", "threading.stack_size(2**60)"),
    ],
)
def test_a_thread_that_cannot_start_is_told_and_no_picture_is_blamed(tmp_path, command, starved):
    script = f"import os, threading, onematch.cli; {starved}; exit(onematch.cli.main())"
    line = [sys.executable, "-c", script, *command.split()]
    done = subprocess.run(line, cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert done.returncode == 2, done.stderr
    assert done.stderr.splitlines()[-1].startswith("error: no thread can start. Raise the limit")
    assert not list(tmp_path.glob("*.pdf"))


@pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")
def test_memory_that_is_short_only_while_the_packer_warms_up_costs_nothing(run, monkeypatch):
    threads = []

    def warm_up():
        threads.append(threading.current_thread())
        raise MemoryError

    monkeypatch.setattr("onematch.layout.packer.warm_up", warm_up)
    assert run("make", "--per-card=3")[0] == 0
    wait_for(lambda: threads)[0].join()


@pytest.mark.skipif(sys.platform != "linux", reason="others cannot hold a process to one core")
def test_one_core_of_a_large_machine_holds_one_photo_at_a_time():
    assert subprocess.check_output([sys.executable, "-c", ONE_CORE_OF_MANY]) == b"1\n"
