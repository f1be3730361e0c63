"""Art that waits on disk, so that memory does not grow with the number of pictures.

Without it, 570 photos take 538 MB where they now take 311 (the `making` benchmark).
"""

import os
import sys
import threading
import weakref
from tempfile import TemporaryFile

_IN_MEMORY = 2_000_000  # bytes: a deck of drawings never touches the disk


class Spooled:
    """Bytes in a spool, which lasts as long as they do. They compare and pickle as bytes."""

    __slots__ = ("_size", "_spool", "_start")

    def __init__(self, spool: "Spool", start: int, size: int) -> None:
        self._spool, self._start, self._size = spool, start, size

    def __bytes__(self) -> bytes:
        if sys.platform == "win32":
            raise AssertionError("nothing is spooled there")
        return os.pread(self._spool.descriptor, self._size, self._start)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, bytes | Spooled) and bytes(self) == bytes(other)

    def __hash__(self) -> int:
        return hash(bytes(self))

    def __reduce__(self) -> tuple[type[bytes], tuple[bytes]]:
        return bytes, (bytes(self),)


class Spool:
    """A file with no name, so that nothing is left behind however the process ends."""

    descriptor: int

    def __init__(self) -> None:
        self._taken, self._lock = 0, threading.Lock()

    def keep(self, data: bytes) -> bytes | Spooled:
        """On Windows, or where the disk is full, the bytes stay in memory."""
        with self._lock:
            start, self._taken = self._taken - _IN_MEMORY, self._taken + len(data)
            if start < 0 or sys.platform == "win32":
                return data
            try:
                if not hasattr(self, "descriptor"):
                    with TemporaryFile(prefix="onematch-") as file:
                        self.descriptor = os.dup(file.fileno())
                    weakref.finalize(self, os.close, self.descriptor)
                whole = os.pwrite(self.descriptor, data, start) == len(data)
            except OSError:
                whole = False
        return Spooled(self, start, len(data)) if whole else data
