"""Worker processes, so that no picture is decoded and no search runs where games are played."""

import asyncio
import logging
import multiprocessing
import os
import signal
import sys
import threading
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack, suppress
from importlib import import_module
from multiprocessing import resource_tracker
from pathlib import Path
from typing import Any

from pebble import ProcessExpired, ProcessPool

from onematch.errors import BUSY, NO_THREAD, BusyError, InputError
from onematch.maker import work

_log = logging.getLogger(__name__)


class _ModelWantedError(Exception):
    """A job has met a photo, and the model that cuts it out is not on this machine."""


def _prepare(memory: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The server has logged any broken game itself, as JSON.
    logging.getLogger("onematch.games.added").disabled = True
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    os.environ["RUST_BACKTRACE"] = "0"  # out of memory, Typst can hang while it prints one
    # Typst and OpenCV would start a thread for each core, and each counts against the cap.
    threads = str(min(4, os.cpu_count() or 1))
    os.environ.update(RAYON_NUM_THREADS=threads, OPENCV_FOR_THREADS_NUM=threads)
    work.readers = 2  # more would pass the cap with a zip of photos
    # Waiting for huge pages made some taps on a cut take twice as long (the `stickers` benchmark).
    os.environ["NUMPY_MADVISE_HUGEPAGE"] = "0"
    threading.Thread(target=_die_with_the_server, daemon=True).start()
    if sys.platform != "win32":
        # Games go first, but on a busy machine a worker still gets a third of a core.
        os.nice(3)
    # A worker takes no job until this is done, so none goes to a cold one while another is ready.
    with suppress(Exception):  # whatever is wrong, the first job reports it
        import_module("onematch.studio.editing").warm_up()
        import_module("onematch.studio.exporting")
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # macOS has no such limit
            resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))


def _die_with_the_server() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(0)


def _call(job: str, arguments: tuple[object, ...], do_without: bool) -> object:
    from onematch.symbols.subject import model

    model.instead_of_fetching = model.NoModelError if do_without else _ModelWantedError
    module, _, function = job.partition(".")
    return getattr(import_module(f"onematch.studio.{module}"), function)(*arguments)


def _launched(pool: ProcessPool) -> ProcessPool:
    """Workers inherit the held signal, or Ctrl+C would get a traceback from one as it starts."""
    with ExitStack() as stack:
        if sys.platform != "win32":
            resource_tracker.ensure_running()  # starting it later would let the signal through
            before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        try:
            _ = pool.active  # asking is what starts its processes
        except BaseException:  # asked again, a pool that half started would lose its workers
            _stop(pool)
            raise
    return pool


def _stop(pool: ProcessPool) -> None:
    pool.stop()  # type: ignore[no-untyped-call]
    pool.join(3)


class Workers:
    """Jobs are named, not imported, which keeps NumPy and the decoders out of the server."""

    def __init__(self, count: int, queue: int, seconds: float, memory: int) -> None:
        self._count, self._queue, self._seconds, self._memory = count, queue, seconds, memory
        self._pool: ProcessPool | None = None
        self._fetching = asyncio.Lock()  # one worker at most waits for the model
        self.pending = 0

    def start(self) -> ProcessPool:
        """Workers take a second to load their libraries, so this may be called ahead of need."""
        try:
            (Path.cwd() / os.pardir).stat()  # each new worker begins by entering this folder
        except OSError:  # deleted since, or another user's, as after `sudo -u`
            os.chdir(os.sep)
        if self._pool is None or not self._pool.active:
            if self._pool:  # an idle worker was killed, and the rest would live on
                threading.Thread(target=_stop, args=[self._pool], daemon=True).start()
                self._pool = None
            context: Any = multiprocessing.get_context("spawn")
            self._pool = _launched(ProcessPool(self._count, 200, _prepare, [self._memory], context))
        return self._pool

    async def _schedule(
        self, job: str, arguments: tuple[object, ...], limit: float | None, do_without: bool = False
    ) -> Any:
        try:
            pool = self.start()
            sent = pool.schedule(_call, [job, arguments, do_without], timeout=limit)
        except OSError as error:  # which would pass for a failure of the disk
            raise BrokenExecutor(error.strerror) from error
        except RuntimeError as error:  # the pool has just broken, or the system will not start it
            raise BrokenExecutor(error.__cause__ or error) from error
        future = asyncio.wrap_future(sent)
        try:
            while not future.done():
                if not pool.active:  # Pebble fails the jobs that it has sent, and forgets the rest
                    raise BrokenExecutor("All workers expired")
                await asyncio.wait([future], timeout=1)
            return future.result()
        except RuntimeError as error:
            if str(error) == NO_THREAD:
                pool.stop()  # type: ignore[no-untyped-call]  # Typst never tries a second time
                raise BrokenExecutor(error) from error
            raise
        finally:
            future.cancel()

    async def run(self, job: str, *arguments: object) -> Any:
        if self.pending >= self._queue:
            raise BusyError(BUSY)
        self.pending += 1
        try:
            with suppress(_ModelWantedError):
                return await self._schedule(job, arguments, self._seconds)
            # A download that is cut off starts again from nothing, so it has no time limit.
            async with self._fetching:
                await self._schedule("editing.fetch_model", arguments, None)
            return await self._schedule(job, arguments, self._seconds, do_without=True)
        except (TimeoutError, MemoryError, ProcessExpired) as error:
            why = getattr(error, "exitcode", type(error).__name__)
            _log.warning("a job was stopped", extra={"job": job, "why": why})
            raise InputError(
                "That needs more time or memory than this server allows. Try smaller files."
            ) from error
        except (BrokenExecutor, ImportError) as error:  # the next job gets new workers if they died
            _log.error(
                "the workers died or cannot start: see docs/deployment.md#when-jobs-fail",
                extra={"why": str(error)},
            )
            raise BusyError(
                "The server could not do that. Try again; if it still fails, tell whoever runs it."
            ) from error
        finally:
            self.pending -= 1

    def close(self) -> None:
        if self._pool:
            _stop(self._pool)
