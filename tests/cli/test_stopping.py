"""Ctrl+C, `kill` and a terminal that is closed."""

import os
import re
import signal
import socket
import subprocess
import sys
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import pytest

from onematch.store.base import Write
from onematch.store.sqlite import SqliteStore
from tests.rigs.hub import slow_hub
from tests.rigs.pictures import blobs, scene
from tests.rigs.servers import ProcessServer, listening, new_deck, wait_for

pty = pytest.importorskip("pty")
ONEMATCH = ("env", "--default-signal", sys.executable, "-m", "onematch")
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs GNU's env")


class Terminal:
    def __init__(self, end):
        self._end, self._shown = end, b""
        os.set_blocking(end, False)

    def shows(self):
        with suppress(OSError):
            while more := os.read(self._end, 65536):
                self._shown += more
        return self._shown.decode(errors="replace")


@contextmanager
def in_a_terminal(folder, *arguments):
    ours, its = pty.openpty()
    env = os.environ | {"TERM": "xterm", "COLUMNS": "80"}
    process = subprocess.Popen([*ONEMATCH, *arguments], cwd=folder, env=env, stderr=its)
    try:
        yield process, Terminal(ours)
    finally:
        process.kill()
        process.wait()
        os.close(ours)
        os.close(its)


def test_a_search_that_is_stopped_in_the_solver_does_not_answer_no(tmp_path):
    asked = ("--per-card=9", "--degree=4", "--no-symmetry", "--time-limit=600")
    with in_a_terminal(tmp_path, "search", *asked) as (process, terminal):
        wait_for(lambda: len(set(re.findall(r"searching: \d+", terminal.shows()))) > 7)
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
        assert terminal.shows().endswith("error: stopped; nothing was written.\r\n")


def another_thread(pid):
    """Linux hands it a signal that is sent to its number, and lets the main thread sleep on."""
    return min({int(task.name) for task in Path(f"/proc/{pid}/task").iterdir()} - {pid})


@pytest.mark.parametrize(
    ("name", "taker"),
    [("SIGINT", int), ("SIGTERM", int), ("SIGHUP", int), ("SIGINT", another_thread)],
)
def test_a_run_stops_in_the_middle_of_a_download_and_leaves_nothing(
    name, taker, tmp_path, monkeypatch
):
    scene().save(blobs(tmp_path / "in", 2) / "z.jpg")
    with (
        slow_hub(tmp_path, monkeypatch) as hub,
        in_a_terminal(tmp_path, "cut", "in", "-o", "out") as (process, terminal),
    ):
        wait_for(lambda: hub.downloads and len(list((tmp_path / "out").iterdir())) == 2)
        os.kill(taker(process.pid), number := getattr(signal, name))
        wait_for(lambda: "stopped" in terminal.shows() or process.poll() is not None)
        process.send_signal(signal.SIGINT)  # an impatient second press
        assert process.wait(60) == 128 + number
        assert not (tmp_path / "out").exists()
        assert terminal.shows().endswith("error: stopped; nothing was written.\r\n")


def test_the_bar_names_the_download_before_any_of_it_has_come(tmp_path, monkeypatch):
    scene().save(tmp_path / "toad.jpg")
    with (
        slow_hub(tmp_path, monkeypatch),
        in_a_terminal(tmp_path, "cut", "toad.jpg", "-o.") as (_, terminal),
    ):
        assert wait_for(lambda: "fetching the model" in terminal.shows())


def test_a_restore_that_is_stopped_says_that_it_had_begun(run, tmp_path, monkeypatch):
    with closing(SqliteStore(tmp_path / "backup")) as backup:
        backup.commit([Write(f"deck:{name}", {"draft": b"{}"}) for name in "ab"])

    def release(store, bucket, lease):
        if store.buckets():
            signal.default_int_handler(signal.SIGINT, None)

    monkeypatch.setattr(SqliteStore, "release", release)
    assert run("restore", "backup", "--data=data")[2] == (
        "error: stopped part of the way. Run this again to restore the rest.\n"
    )


def test_a_server_stops_quietly_at_two_presses_with_an_upload_under_way(tmp_path):
    with closing(ProcessServer(tmp_path, command=ONEMATCH)) as server:
        deck, port = new_deck(server.http), server.http.base_url.port
        with socket.create_connection(("127.0.0.1", port)) as upload:
            upload.sendall(
                f"POST {deck}/files HTTP/1.1\r\nHost: here\r\nContent-Length: 9\r\n"
                f"Authorization: {server.http.headers['authorization']}\r\n"
                "Expect: 100-continue\r\n\r\n".encode()
            )
            assert b"100" in upload.recv(99)
            server.process.send_signal(signal.SIGINT)
            wait_for(lambda: not listening(port))
            server.process.send_signal(signal.SIGINT)
            assert server.process.wait(60) == 0
            assert b" 503 " in upload.recv(999)
    assert "Traceback" not in server.log.read_text()


def test_a_server_shuts_down_with_its_terminal_unless_it_runs_under_nohup(tmp_path):
    with closing(ProcessServer(tmp_path, command=ONEMATCH)) as server:
        server.process.send_signal(signal.SIGHUP)
        assert server.process.wait(60) == 0
    with closing(ProcessServer(tmp_path, command=("nohup", *ONEMATCH[2:]))) as server:
        server.process.send_signal(signal.SIGHUP)
        assert server.http.get("/api/themes/mixed/3").is_success
        assert server.process.poll() is None
