"""Workers are replaced whatever became of the last ones, or of the folder that they began in."""

import asyncio
import json
import multiprocessing
import shutil
import subprocess
import sys
import threading
from contextlib import ExitStack, closing

import psutil
import pytest

from onematch.errors import BusyError, InputError
from onematch.studio.workers import Workers
from tests.rigs.servers import ProcessServer, wait_for

pytestmark = pytest.mark.anyio
JOB = ("maths.examine", "1 2\n2 3\n3 1", "check", "rows", False, "en")
CTRL_C_IN_A_WORKER = """import signal, sys
if "--multiprocessing-fork" in sys.orig_argv:
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.raise_signal(signal.SIGINT)"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows keeps a folder that is in use")
async def test_a_worker_starts_though_the_server_s_folder_has_gone(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tmp_path.rmdir()
    with closing(Workers(1, 1, 120, 2 * 10**9)) as workers:
        assert (await workers.run(*JOB))["valid"]


async def test_a_worker_that_the_system_kills_leaves_no_others_behind():
    with closing(Workers(2, 1, 120, 2 * 10**9)) as workers:
        manager = workers.start()._pool_manager
        killed, other = map(psutil.Process, manager.worker_manager.workers)
        killed.suspend()  # so that neither takes the job
        other.suspend()
        waiting = asyncio.create_task(workers.run(*JOB))
        await asyncio.to_thread(wait_for, lambda: manager.task_manager.tasks)
        killed.kill()
        try:
            with pytest.raises(BusyError, match="Try again"):
                await asyncio.wait_for(waiting, 60)
        finally:
            other.resume()
        assert (await workers.run(*JOB))["valid"]
        assert wait_for(lambda: not other.is_running())


async def test_workers_that_break_as_a_job_is_handed_over_ask_for_another_try(monkeypatch):
    with closing(Workers(1, 1, 120, 2 * 10**9)) as workers:
        pool = workers.start()
        pool.stop()
        monkeypatch.setattr(workers, "start", lambda: pool)
        with pytest.raises(BusyError, match="Try again"):
            await workers.run(*JOB)


@pytest.mark.parametrize(
    ("library", "why"),
    [
        ("import os; os._exit(132)", "All workers expired"),  # as on a processor that is too old
        ("raise ImportError('DLL load failed')", "DLL load failed"),
    ],
)
async def test_workers_that_cannot_load_a_library_fail_every_job_and_are_logged(
    tmp_path, monkeypatch, caplog, library, why
):
    (tmp_path / "numpy.py").write_text(library)
    monkeypatch.syspath_prepend(tmp_path)
    with closing(Workers(1, 3, 120, 2 * 10**9)) as workers:
        # Each is more than the pipe to the workers holds, so two wait behind the first.
        jobs = [workers.run("builtin.build", "x" * 10**6) for _ in range(3)]
        ended = await asyncio.wait_for(asyncio.gather(*jobs, return_exceptions=True), 60)
    assert ["tell whoever runs it" in str(error) for error in ended] == [True] * 3
    assert [(line.levelname, line.why) for line in caplog.records] == [("ERROR", why)] * 3


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux is known to refuse such a stack")
async def test_a_job_that_can_start_no_thread_is_logged_and_prints_no_backtrace(
    tmp_path, monkeypatch, caplog, capfd
):
    monkeypatch.setenv("RUST_MIN_STACK", str(2**60))
    monkeypatch.setenv("RUST_BACKTRACE", "1")  # printing one can hang when memory is short
    with closing(Workers(1, 1, 120, 2 * 10**9)) as workers, pytest.raises(BusyError, match="tell"):
        await workers.run("builtin.build", f"sqlite:///{tmp_path}/store", "a", "animals", 3)
    assert [line.why for line in caplog.records] == ["can't start new thread"]
    printed = capfd.readouterr().err
    assert ("panicked" in printed, "stack backtrace" in printed) == (True, False)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux is known to refuse such a stack")
@pytest.mark.parametrize("starved", ["the pool", "Typst"])
async def test_jobs_work_again_once_threads_can_be_had(tmp_path, monkeypatch, starved):
    job = ("builtin.build", f"sqlite:///{tmp_path}/store", "a", "animals", 3)
    others = multiprocessing.active_children()
    with closing(Workers(1, 1, 120, 2 * 10**9)) as workers:
        with monkeypatch.context() as patch, ExitStack() as stack:
            if starved == "Typst":
                patch.setenv("RUST_MIN_STACK", str(2**60))
            else:
                stack.callback(threading.stack_size, threading.stack_size(2**60))
            with pytest.raises(BusyError, match="Try again"):
                await workers.run(*job)
        await asyncio.wait_for(workers.run(*job), 60)
    assert wait_for(lambda: {*multiprocessing.active_children()} <= {*others})


async def test_a_process_that_the_system_refuses_is_logged_with_its_reason(monkeypatch, caplog):
    def refuse(process):  # a real limit would not bind root
        raise BlockingIOError("Resource temporarily unavailable")

    monkeypatch.setattr(multiprocessing.get_context("spawn").Process, "start", refuse)
    with closing(Workers(1, 1, 120, 2 * 10**9)) as workers, pytest.raises(BusyError, match="tell"):
        await workers.run(*JOB)
    assert [line.why for line in caplog.records] == ["Resource temporarily unavailable"]


@pytest.mark.skipif(sys.platform == "win32", reason="it has no signals to die of")
async def test_a_job_whose_worker_is_killed_is_logged_with_the_signal(caplog):
    with closing(Workers(1, 1, 120, 2 * 10**9)) as workers:
        manager = workers.start()._pool_manager
        (worker,) = manager.worker_manager.workers
        stopping = asyncio.create_task(workers.run("workers._die_with_the_server"))  # never ends
        tasks = manager.task_manager.tasks
        await asyncio.to_thread(wait_for, lambda: tasks and tasks[0].started)
        psutil.Process(worker).kill()
        with pytest.raises(InputError, match="more time or memory"):
            await stopping
    assert [line.why for line in caplog.records] == [-9]


def test_a_server_without_shared_memory_blames_its_workers_and_not_its_store(tmp_path):
    seal = 'mount -t tmpfs -o ro none /dev/shm && exec "$@"'
    apart = ["unshare", "--map-root-user", "--mount", "sh", "-c", seal, "sh"]
    if not shutil.which("unshare") or subprocess.call([*apart, "true"]):
        pytest.skip("a process cannot have mounts of its own here")
    command = [*apart, sys.executable, "-m", "onematch"]
    with closing(ProcessServer(tmp_path, command=command)) as server:
        assert server.http.get("/make").status_code == 200
        assert "tell whoever runs it" in server.http.get("/api/themes/mixed/8").json()["error"]
    lines = map(json.loads, server.log.read_text().splitlines()[1:])
    errors = [(line["event"], line["why"]) for line in lines if line["level"] == "error"]
    event = "the workers died or cannot start: see docs/deployment.md#when-jobs-fail"
    assert errors == [(event, "Read-only file system")] * 2  # at the start, and when asked


@pytest.mark.skipif(sys.platform == "win32", reason="it cannot hold a signal back")
def test_a_ctrl_c_that_finds_a_worker_still_starting_is_left_to_the_server(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(CTRL_C_IN_A_WORKER)
    with closing(ProcessServer(tmp_path, env={"PYTHONPATH": str(tmp_path)})) as server:
        assert server.http.get("/api/themes/mixed/8").is_success
    assert "Traceback" not in server.log.read_text()
