"""A room on the event loop: its timer, and its place in the journal."""

import asyncio
import logging
import time
from collections.abc import Callable
from functools import partial

import msgspec

from onematch.errors import InputError
from onematch.locale import Text
from onematch.rooms import protocol, told
from onematch.rooms.journal import Journal
from onematch.rooms.links import SILENT_FOR, Link
from onematch.rooms.outbox import Outbox
from onematch.rooms.room import Room
from onematch.rooms.stalls import NOTICEABLE, Stalls
from onematch.rooms.tables import find_table, keep_for
from onematch.store.base import Store, StoreError, Write

STORE_IS_DOWN = Text("The server cannot save right now. Nothing is lost; try again in a moment.")
_log = logging.getLogger(__name__)


def clock() -> float:
    """Not `monotonic`, which on Windows moves in steps of 16 ms before Python 3.13."""
    return time.perf_counter() * 1000


class Runner:
    def __init__(
        self,
        room: Room,
        store: Store,
        journal: Journal,
        stalls: Stalls,
        on_end: Callable[["Runner"], None],
    ) -> None:
        self.room, self._store, self._journal, self._on_end = room, store, journal, on_end
        self.ended, self._stalls = False, stalls
        self._timer: asyncio.TimerHandle | None = None
        self._due: float | None = None
        self._patrolled = clock()
        self._last: asyncio.Task[None] | None = None  # of those that wait for a deck

    def arrive(self, link: Link) -> None:
        self.room.arrive(link, clock())

    def leave(self, link: Link) -> None:
        self.room.leave(link, clock())
        self.run()

    def receive(self, link: Link, text: str) -> None:
        try:
            message = protocol.decode(text)
        except (msgspec.MsgspecError, RecursionError, UnicodeError):
            self.room.refuse(link, InputError("That message was not understood. Reload the page."))
        else:
            if isinstance(message, protocol.UseDeck) or (
                isinstance(message, protocol.Start) and self._last and not self._last.done()
            ):
                self._last = asyncio.create_task(self._in_turn(self._last, link, message))
                return
            self.room.receive(link, message, now := clock(), self._stalls.unread_for(now))
            if isinstance(message, protocol.Pong):
                return
        self.run()

    async def _in_turn(
        self, earlier: asyncio.Task[None] | None, link: Link, message: protocol.Message
    ) -> None:
        """A deck takes a moment to find. Neither a later choice nor the start may overtake it."""
        if earlier:
            await asyncio.wait([earlier])
        if isinstance(message, protocol.UseDeck):
            await self._use_deck(link, message.table)
        else:
            self.room.receive(link, message, clock())
        self.run()

    async def _use_deck(self, link: Link, bucket: str) -> None:
        try:
            self.room.require_host(link)
            table, cards = await asyncio.to_thread(find_table, self._store, bucket)
            await asyncio.to_thread(keep_for, self._store, table, self.room.session.code)
            self.room.use_table(table, cards)
        except InputError as error:
            self.room.refuse(link, error)
        except StoreError:
            self.room.refuse(link, InputError(STORE_IS_DOWN))

    def patrol(self) -> None:
        if not self._overslept(now := clock()):
            self._patrolled = now
            if self.room.patrol(now):
                self.run()

    def _overslept(self, now: float) -> bool:
        """After a pause of the machine, the room goes on from its last move, as after a crash."""
        if now - self._patrolled > SILENT_FOR:
            self.end()
        return self.ended

    def check_lease(self) -> None:
        """Only a refused write shows that another server has the room, and a lobby makes none."""
        self.room.outbox.writes.append(Write(self.room.bucket, {}, lease=self.room.lease))
        self.run()

    def _ring(self, *, again: bool = False) -> None:
        if not again and self._stalls.unread_for(clock()):
            # An earlier claim may be waiting, unread, behind this timer.
            later = partial(self._ring, again=True)
            self._timer = asyncio.get_running_loop().call_later(NOTICEABLE / 1000, later)
            return
        self._timer = self._due = None
        self.run()

    def run(self) -> None:
        if self._overslept(now := clock()):
            return
        try:
            due = self.room.run(now)
        except Exception:  # a fault in one game, perhaps another package's, must stop only it
            _log.exception("a room failed")
            self.failed(store_is_down=False)
            return
        if due != self._due:
            if self._timer:
                self._timer.cancel()
            self._due, self._timer = due, None
            if due is not None:
                # Timers round to milliseconds; one that rang early would have nothing to do.
                wait = (due - now + 0.6) / 1000
                self._timer = asyncio.get_running_loop().call_later(wait, self._ring)
        outbox = self.room.outbox
        if outbox.writes or outbox.messages or not self.room.visitors:
            self._journal.add(self)

    def take_outbox(self) -> Outbox:
        outbox, self.room.outbox = self.room.outbox, Outbox()
        return Outbox() if self.ended else outbox

    def confirmed(self, outbox: Outbox) -> None:
        if play := self.room.session.play:
            for seq in outbox.views:
                play.view_was_sent(seq, clock())
        for link, message in outbox.messages:
            if isinstance(message, str):
                link.send(message)
            else:
                link.close(message)
        # An empty room leaves memory, which also stops its clocks.
        if not (self.room.visitors or self.room.outbox.writes):
            self.end()

    def failed(self, store_is_down: bool) -> None:
        """Forget what was not stored. Browsers come back, and find the last confirmed state."""
        if store_is_down:
            for link, visitor in self.room.visitors.items():
                link.send(told.encode(told.Error(STORE_IS_DOWN.say(visitor.language))))
        self.end()

    def end(self) -> None:
        if not self.ended:
            self.ended = True
            if self._timer:
                self._timer.cancel()
            for link in list(self.room.visitors):
                link.close(protocol.TRY_AGAIN)
            self._on_end(self)
