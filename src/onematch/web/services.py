"""What the routes share: the store, the rooms, the workers and the limits."""

import asyncio
import logging
from contextlib import suppress
from typing import Any
from weakref import WeakValueDictionary

from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection

from onematch.errors import FULL, BusyError, InputError
from onematch.files.disk import MB
from onematch.locale import Text
from onematch.rooms.hub import Hub
from onematch.rooms.threads import started_pool
from onematch.store.base import Store, StoreError
from onematch.studio.workers import Workers
from onematch.versions import edition
from onematch.web.collector import Collector
from onematch.web.metrics import Metrics
from onematch.web.rates import ByAddress
from onematch.web.settings import Settings

THEMES = {
    "mixed": Text("Mixed"),
    "animals": Text("Animals"),
    "food": Text("Food"),
    "travel": Text("Travel"),
    "things": Text("Things"),
}
SIZES = (3, 4, 5, 6, 8)
_SWEEP_EVERY = 30
_THREADS = 6  # as many as Python gives two cores, on which the benchmarks run
_log = logging.getLogger(__name__)


class Refusal(HTTPException):
    def __init__(self, status: int, text: Text) -> None:
        super().__init__(status)
        self.text = text


def too_fast() -> Refusal:
    return Refusal(429, Text("Too many tries from your network. Wait a minute, then try again."))


def address(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""


class Services:
    def __init__(self, settings: Settings, store: Store) -> None:
        self.settings, self.limits, self.store = settings, settings.limits, store
        limits = settings.limits
        self.metrics, self.collector = Metrics(), Collector()
        self.hub = Hub(store, self.metrics.committed, settings.tempo)
        self.workers = Workers(
            limits.workers, limits.queued_jobs, limits.job_seconds, limits.job_memory_mb * MB
        )
        self.wrong_codes = ByAddress(limits.wrong_codes_a_minute)
        self.new_rooms = ByAddress(limits.new_rooms_a_minute)
        self.jobs = ByAddress(limits.jobs_a_minute)
        self.connections = self.rooms = self.stored_bytes = self.uploads = 0
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._threads = started_pool(_THREADS, "store")
        self._tasks: list[asyncio.Task[None]] = []
        self.metrics.watch("connections", "Open WebSockets", lambda: self.connections)
        self.metrics.watch(
            "rooms_running", "Rooms that this server runs", lambda: len(self.hub.runners)
        )
        self.metrics.watch("jobs", "Heavy jobs running or waiting", lambda: self.workers.pending)
        self.metrics.watch("store_up", "1 while the store takes writes", lambda: self.hub.healthy)
        self.metrics.watch("store_bytes", "Bytes in the store", lambda: self.stored_bytes)

    async def start(self) -> None:
        asyncio.get_running_loop().set_default_executor(self._threads)
        await self.hub.start()
        self._tasks = [
            asyncio.create_task(self._keep_house()),
            asyncio.create_task(self._prepare()),
        ]

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await self.hub.stop()
        await asyncio.to_thread(self.workers.close)

    async def _prepare(self) -> None:
        with suppress(InputError, StoreError):
            await self.theme_bucket("mixed", 8)

    async def _keep_house(self) -> None:
        while True:
            try:
                self.rooms = await asyncio.to_thread(self.store.count, "room:")
                self.stored_bytes = await asyncio.to_thread(self.store.sweep)
            except StoreError as error:
                _log.error(
                    "the store cannot be measured against its limits", extra={"why": str(error)}
                )
            self.collector.consider(self.connections)
            await asyncio.sleep(_SWEEP_EVERY)

    def turn(self, bucket: str) -> asyncio.Lock:
        """Jobs on one deck take turns."""
        return self._turns.setdefault(bucket, asyncio.Lock())

    async def job(self, asker: HTTPConnection, name: str, *arguments: object) -> Any:
        if not self.jobs.take(address(asker)):
            raise too_fast()
        return await self.workers.run(name, *arguments)

    def check_storage(self) -> None:
        if self.stored_bytes > self.limits.storage_mb * MB:
            raise BusyError(FULL)

    async def theme_bucket(self, theme: str, per_card: int) -> str:
        if theme not in THEMES or per_card not in SIZES:
            raise Refusal(404, Text("There is no such deck."))
        bucket = f"theme:{theme}:{per_card}:{edition()}"
        async with self.turn(bucket):
            if not await asyncio.to_thread(self.store.get, bucket, "latest"):
                await self.workers.run(
                    "builtin.build", self.settings.store_url, bucket, theme, per_card
                )
                _log.info("a built-in deck is ready", extra={"theme": theme, "size": per_card})
        return bucket


def services(connection: HTTPConnection) -> Services:
    shared: Services = connection.app.state.services
    return shared
