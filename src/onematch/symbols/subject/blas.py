"""Holding the matrix library to one thread, as its sums round differently on several."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

from threadpoolctl import ThreadpoolController

_LOCK, _LIMIT = threading.Lock(), ExitStack()
_holders = 0


@cache
def _libraries() -> ThreadpoolController:
    return ThreadpoolController()


@contextmanager
def single_threaded() -> Iterator[None]:
    """The limit is the whole process's, so it is lifted only by the last thread to leave."""
    global _holders
    with _LOCK:
        if not _holders:
            _LIMIT.enter_context(_libraries().limit(limits=1, user_api="blas"))
        _holders += 1
    try:
        yield
    finally:
        with _LOCK:
            _holders -= 1
            if not _holders:
                _LIMIT.close()
