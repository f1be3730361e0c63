"""Group commit: every room's pending writes go to the store together, then its news goes out."""

import asyncio
import logging
from collections.abc import Callable
from itertools import islice
from typing import Protocol

from onematch.rooms.outbox import Outbox
from onematch.rooms.threads import started_pool
from onematch.store.base import Store, StoreError

_BETWEEN_COMMITS = 0.003  # seconds: a busy server commits fewer and larger batches
_log = logging.getLogger(__name__)


class Writer(Protocol):
    def take_outbox(self) -> Outbox: ...
    def confirmed(self, outbox: Outbox) -> None: ...
    def failed(self, store_is_down: bool) -> None: ...


class Journal:
    def __init__(self, store: Store, on_commit: Callable[[int, float], None]) -> None:
        self._store, self._on_commit = store, on_commit
        self._waiting: dict[Writer, None] = {}
        self._task: asyncio.Task[None] | None = None
        self._thread = started_pool(1, "journal")

    def add(self, writer: Writer) -> None:
        self._waiting[writer] = None
        if self._task is None:
            self._task = asyncio.create_task(self._drain())

    async def _drain(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            batch = [(writer, writer.take_outbox()) for writer in self._waiting]
            self._waiting = {}
            writes = [write for _, outbox in batch for write in outbox.writes]
            accepted: list[bool] | None = []
            if writes:
                started = loop.time()
                try:
                    accepted = await loop.run_in_executor(self._thread, self._store.commit, writes)
                    self._on_commit(sum(outbox.moves for _, outbox in batch), loop.time() - started)
                except StoreError as error:
                    _log.error("a write to the store failed", extra={"why": str(error)})
                    accepted = None
            verdicts = iter(accepted or [False] * len(writes))
            for writer, outbox in batch:
                if sum(islice(verdicts, len(outbox.writes))) == len(outbox.writes):
                    writer.confirmed(outbox)
                else:
                    writer.failed(store_is_down=accepted is None)
            if writes:
                await asyncio.sleep(_BETWEEN_COMMITS)
        self._task = None

    async def close(self) -> None:
        while self._task:  # a room's timer may start another as one ends
            await self._task
        self._thread.shutdown()
