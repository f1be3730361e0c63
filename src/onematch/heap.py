"""Keeping glibc's heap from growing with the work done. Elsewhere these do nothing."""

import ctypes
import sys

_M_ARENA_MAX = -8


def _call(name: str, *arguments: int) -> None:
    if sys.platform == "linux" and (function := getattr(ctypes.CDLL(None), name, None)):
        function(*arguments)


def share_between_threads() -> None:
    """With a heap each, what one thread frees is lost to the rest. For commands, as it lasts."""
    _call("mallopt", _M_ARENA_MAX, 1)


def give_back() -> None:
    """Return freed memory to the system."""
    _call("malloc_trim", 0)
