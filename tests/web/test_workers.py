"""Workers are replaced whatever became of the last ones, or of the folder that they began in."""

import asyncio
import sys
from contextlib import closing

import psutil
import pytest

from onematch.studio.workers import BusyError, Workers
from tests.rigs.servers import wait_for

pytestmark = pytest.mark.anyio
JOB = ("maths.examine", "1 2\n2 3\n3 1", "check", "rows", False, "en")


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
