"""One server's rooms: taking leases, and finding each browser the room that it asks for."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Coroutine
from contextlib import suppress
from itertools import count

import msgspec

from onematch.errors import InputError
from onematch.rooms import protocol, told
from onematch.rooms.journal import Journal
from onematch.rooms.links import Link
from onematch.rooms.presence import Presence
from onematch.rooms.relay import FarLink, FarRoom, Relay, Relayed
from onematch.rooms.room import Room
from onematch.rooms.runner import STORE_IS_DOWN, Runner, clock
from onematch.rooms.session import Session
from onematch.rooms.stalls import TICK, Stalls
from onematch.rooms.state import load_log, load_state, room_bucket
from onematch.rooms.tables import keep_for
from onematch.store.base import Store, StoreError

HEARTBEAT, LEASE = 0.5, 2.5  # seconds; a dead server's rooms are free after LEASE
_PATROL_SHIFTS = 1000 // TICK  # rooms are patrolled a few at a time, so that no pause is long
_log = logging.getLogger(__name__)


class Hub:
    def __init__(
        self, store: Store, on_commit: Callable[[int, float], None], tempo: float = 1
    ) -> None:
        self.store, self.tempo = store, tempo
        self.node = secrets.token_hex(6)
        self.runners: dict[str, Runner] = {}
        self.healthy = True
        self._journal = Journal(store, on_commit)
        self._relay = Relay(store, self.node, self._deliver, self._cut_off)
        self._stalls = Stalls(clock())
        self._serials = count()
        self._loading: dict[str, asyncio.Task[Runner | str | None]] = {}
        self._relayed: dict[int, tuple[Link, FarRoom]] = {}  # our browsers in others' rooms
        self._guests: dict[FarLink, Runner] = {}  # others' browsers in our rooms
        self._chores: set[asyncio.Task[None]] = set()
        self._loops: list[asyncio.Task[None]] = []

    def enrol(self) -> None:
        """Join the store's servers. This comes before serving, as the store may refuse."""
        self.store.subscribe(
            self.node, lambda data: self._loop.call_soon_threadsafe(self._hear, data)
        )
        self.store.heartbeat(self.node, LEASE)

    async def start(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._loops = [asyncio.create_task(self._beat()), asyncio.create_task(self._patrol())]

    async def stop(self) -> None:
        while self._loops:
            self._loops.pop().cancel()
        await asyncio.gather(*self._chores)  # one may be taking a room
        await self._journal.close()
        for runner in list(self.runners.values()):
            runner.end()
        await asyncio.gather(*self._chores, self._relay.close())
        with suppress(StoreError):
            self.store.heartbeat(self.node, 0)

    async def connect(self, code: str, link: Link) -> Runner | FarRoom | None:
        """Put a browser in its room, wherever that runs. None if there is no such room."""
        found = self.runners.get(code)
        while found is None or found.ended:
            if code not in self._loading:
                self._loading[code] = asyncio.create_task(self._load(code))
            loaded = await asyncio.shield(self._loading[code])
            if loaded is None:
                return None
            if isinstance(loaded, str):
                far = FarRoom(loaded, next(self._serials), self._relay)
                self._relayed[far.number] = (link, far)
                self._relay.send(far.node, Relayed("open", far.number, code))
                return far
            found = loaded
        found.arrive(link)
        return found

    def disconnect(self, room: Runner | FarRoom, link: Link) -> None:
        if isinstance(room, FarRoom):
            self._relayed.pop(room.number, None)
        room.leave(link)

    async def _load(self, code: str) -> Runner | str | None:
        """Run the room here if it is free; else name the node that runs it."""
        bucket, lease = room_bucket(code), f"{self.node}/{next(self._serials)}"
        try:
            holder = await asyncio.to_thread(self.store.acquire, bucket, lease)
            if holder != lease:
                return holder and holder.partition("/")[0]
            items = await asyncio.to_thread(self.store.read, bucket)
            state, log = load_state(items["room"]), load_log(items)
            await asyncio.to_thread(keep_for, self.store, state.table, code)
            presence = Presence(clock(), self.tempo)
            cards = items["cards"]
            session = Session(code, state, cards, log, clock(), self.tempo, presence.is_here)
        except (KeyError, msgspec.MsgspecError) as error:
            raise InputError("This room cannot be read. Open a new room.") from error
        finally:
            del self._loading[code]
        runner = Runner(
            Room(session, presence, lease), self.store, self._journal, self._stalls, self._ended
        )
        self.runners[code] = runner
        return runner

    def _ended(self, runner: Runner) -> None:
        del self.runners[runner.room.session.code]
        self._guests = {link: host for link, host in self._guests.items() if host is not runner}
        self._chore(self._release(runner.room))

    async def _release(self, room: Room) -> None:
        with suppress(StoreError):
            await asyncio.to_thread(self.store.release, room.bucket, room.lease)

    def _chore(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._chores.add(task)
        task.add_done_callback(self._chores.discard)

    def _hear(self, data: bytes) -> None:
        """Nothing is begun during a stop. The sender finds us dead, and tries elsewhere."""
        if self._loops:
            self._relay.receive(data)

    def _deliver(self, sender: str, message: Relayed) -> None:
        (kind, number, text), guest = message, FarLink(sender, message.link, self._relay)
        if kind in ("send", "close"):
            if number in self._relayed:
                link = self._relayed[number][0]
                link.send(text) if kind == "send" else link.close(int(text))
        elif kind == "open" and text in self.runners:
            self._guests[guest] = self.runners[text]
            self.runners[text].arrive(guest)
        elif guest not in self._guests:
            guest.close(protocol.TRY_AGAIN)
            if kind == "open" and text not in self._loading:
                # The lease is ours and the room is not here, so its release must have failed.
                self._chore(self._let_go(text))
        elif kind == "heard":
            self._guests[guest].receive(guest, text)
        else:
            self._guests.pop(guest).leave(guest)

    def _cut_off(self, node: str) -> None:
        """Our browsers in that server's rooms come back, and so get each room as it now is."""
        for link, far in list(self._relayed.values()):
            if far.node == node:
                if not self.healthy:
                    link.send(told.encode(told.Error(str(STORE_IS_DOWN))))
                link.close(protocol.TRY_AGAIN)

    async def _let_go(self, code: str) -> None:
        with suppress(StoreError, InputError):
            link = FarLink(self.node, -1, self._relay)
            if room := await self.connect(code, link):
                self.disconnect(room, link)

    async def _beat(self) -> None:
        while True:
            await asyncio.sleep(HEARTBEAT)
            owners = {far.node for _, far in self._relayed.values()} | self._relay.listeners
            try:
                if not await asyncio.to_thread(self.store.heartbeat, self.node, LEASE):
                    for runner in list(self.runners.values()):
                        runner.check_lease()
                dead = {n for n in owners if not await asyncio.to_thread(self.store.alive, n)}
                if not self.healthy:
                    _log.info("the store is back")
                self.healthy = True
            except StoreError as error:
                if self.healthy:
                    _log.error("the store is down or full", extra={"why": str(error)})
                self.healthy, dead = False, owners
                # It may come back without its last writes, and no room may run ahead of it.
                for runner in list(self.runners.values()):
                    runner.failed(store_is_down=True)
            self._relay.beat(dead)
            for node in dead:
                self._cut_off(node)

    async def _patrol(self) -> None:
        while True:
            runners = list(self.runners.values())
            self._guests = {g: r for g, r in self._guests.items() if g in r.room.visitors}
            for shift in range(_PATROL_SHIFTS):
                await asyncio.sleep(TICK / 1000)
                self._stalls.tick(clock())
                for runner in runners[shift::_PATROL_SHIFTS]:
                    runner.patrol()
