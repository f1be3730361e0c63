"""Holding the matrix library to one thread, as its sums round differently on several."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

from threadpoolctl import OpenBLASController, ThreadpoolController

_LOCK, _LIMIT = threading.Lock(), ExitStack()
_holders = 0


@cache
def _libraries() -> ThreadpoolController:
    return ThreadpoolController()


@contextmanager
def _in_control() -> Iterator[None]:
    """Until it is cleared, the first thread to set a limit is the only one that is heeded."""
    with _LOCK:
        OpenBLASController.clear_controlling_thread(force=True)
        yield
        OpenBLASController.clear_controlling_thread()


@contextmanager
def single_threaded() -> Iterator[None]:
    """The limit is the whole process's, so it is lifted only by the last thread to leave."""
    global _holders
    with _in_control():
        if not _holders:
            _LIMIT.callback(_libraries().limit(limits=1, user_api="blas").restore_original_limits)
        _holders += 1
    try:
        yield
    finally:
        with _in_control():
            _holders -= 1
            if not _holders:
                _LIMIT.close()
