"""Spreading work over the cores, with progress."""

import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import TypeVar

_In = TypeVar("_In")
_Out = TypeVar("_Out")
_THREADS = 8
readers = _THREADS
"""The most threads that read. Each may hold a large photo, so a cap on memory calls for fewer."""

Progress = Callable[[str, int, int], None]
"""Called with the stage ("reading" or "packing"), the items done, and their total."""


def in_parallel(
    function: Callable[[_In], _Out], items: Sequence[_In], stage: str, progress: Progress | None
) -> Iterator[_Out]:
    """Results in order. Only a few run ahead, so a consumer that stops early wastes little."""
    from cv2 import getNumberOfCPUs  # a container's share, where Python counts the whole machine

    running: deque[Future[_Out]] = deque()
    threads = min(getNumberOfCPUs(), readers if stage == "reading" else _THREADS)
    pool = ThreadPoolExecutor(threads)
    try:
        for done in range(len(items)):
            ahead = items[done + len(running) : done + 2 * threads]
            running.extend(pool.submit(function, item) for item in ahead)
            # One long wait would sleep through a Ctrl+C that came just as it began, and on
            # Windows through any.
            while not wait([running[0]], timeout=0.1).done:
                pass
            result = running.popleft().result()
            if progress:
                progress(stage, done + 1, len(items))
            yield result
    finally:
        # Ctrl+C does not wait for an item, which may be fetching the model.
        pool.shutdown(not isinstance(sys.exception(), KeyboardInterrupt), cancel_futures=True)
