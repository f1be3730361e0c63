"""The store's interface: named buckets of named bytes, which expire and can be leased."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from onematch.errors import InputError

VERSION = 2
DAY = 24 * 3600


class StoreError(Exception):
    """The store is down or full. What it held is unharmed."""


def newer_than_us(what: object) -> InputError:
    return InputError(
        "{what} was written by a newer onematch, and is untouched. Upgrade to use it.", what=what
    )


class Write(NamedTuple):
    bucket: str
    items: Mapping[str, bytes | None]  # None deletes an item
    life: float | None = None  # seconds from now; None leaves the expiry as it is
    replace: bool = False  # empty the bucket first
    lease: str | None = None  # refuse unless the bucket is still held under this lease
    exists: bool | None = None  # refuse unless the bucket does (or does not) exist
    expects: tuple[str, bytes] | None = None  # refuse unless that item is so; b"" if it is missing


class Store(ABC):
    """Every method blocks, may be called from any thread, and may raise StoreError.

    A lease is "node/serial". It holds for as long as its node's heartbeat does.
    """

    @abstractmethod
    def read(self, bucket: str, names: Sequence[str] | None = None) -> dict[str, bytes]:
        """The named items that exist, or all of them."""

    @abstractmethod
    def names(self, bucket: str) -> list[str]: ...

    @abstractmethod
    def commit(self, writes: Sequence[Write]) -> list[bool]:
        """Apply the writes in order, each whole or not at all. Says which were accepted."""

    @abstractmethod
    def drop(self, bucket: str) -> None: ...

    @abstractmethod
    def buckets(self, prefix: str = "") -> dict[str, float | None]:
        """Each bucket, and the seconds that it has left."""

    @abstractmethod
    def count(self, prefix: str) -> int: ...

    @abstractmethod
    def acquire(self, bucket: str, lease: str) -> str | None:
        """Take the bucket unless another live node has it. Gives the lease that now holds it,
        or None if there is no such bucket."""

    @abstractmethod
    def release(self, bucket: str, lease: str | None) -> None:
        """Give up that lease; with None, break whichever there is."""

    @abstractmethod
    def heartbeat(self, node: str, life: float) -> bool:
        """False if the last one had run out, so that others may have taken the node's buckets."""

    @abstractmethod
    def alive(self, node: str) -> bool: ...

    @abstractmethod
    def publish(self, node: str, message: bytes) -> None: ...

    @abstractmethod
    def subscribe(self, node: str, receive: Callable[[bytes], object]) -> None:
        """Start serving as `node`: have its messages passed to `receive`, on any thread."""

    @abstractmethod
    def sweep(self) -> int:
        """Remove what has expired. Gives the bytes still in use."""

    @abstractmethod
    def close(self) -> None: ...

    def get(self, bucket: str, name: str) -> bytes | None:
        return self.read(bucket, [name]).get(name)
