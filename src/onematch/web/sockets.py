"""A room's WebSocket."""

import asyncio
from collections import deque
from contextlib import suppress

import msgspec
from starlette.types import Message, Receive, Scope, Send
from starlette.websockets import WebSocket

from onematch.errors import BUSY, BusyError, InputError
from onematch.rooms import protocol, told
from onematch.rooms.runner import STORE_IS_DOWN
from onematch.rooms.state import CODE, load_state, room_bucket
from onematch.store.base import Store, StoreError
from onematch.web.rates import Allowance
from onematch.web.services import address, services, too_fast

_GONE = (OSError, RuntimeError)  # what sending to a browser that has left raises
_HELLO_WITHIN = 5  # seconds
_MOST_QUEUED = 200  # messages for a browser that has stopped reading


class Socket:
    """Sends without ever making a room wait for a slow browser."""

    __slots__ = ("_queue", "_send", "_writer", "closed", "reader")

    def __init__(self, send: Send) -> None:
        self._send, self.closed = send, False
        self._queue: deque[Message] = deque()
        self._writer: asyncio.Task[None] | None = None
        self.reader = asyncio.current_task()

    def send(self, text: str) -> None:
        if len(self._queue) >= _MOST_QUEUED:
            self.close(protocol.TRY_AGAIN)
        self._put({"type": "websocket.send", "text": text})

    def close(self, code: int) -> None:
        if len(self._queue) >= _MOST_QUEUED and self.reader:
            self._queue.clear()
            self.reader.cancel()  # no closing message could get through
        self._put({"type": "websocket.close", "code": code})
        self.closed = True

    def _put(self, message: Message) -> None:
        if not self.closed:
            self._queue.append(message)
            self._writer = self._writer or asyncio.create_task(self._write())

    async def _write(self) -> None:
        try:
            while self._queue:
                await self._send(self._queue.popleft())
        except _GONE:
            self.closed = True
        self._writer = None

    async def finish(self) -> None:
        self.closed = True
        if writer := self._writer:
            await asyncio.wait([writer], timeout=1)
            writer.cancel()


async def _seated_hello(receive: Receive, store: Store, code: str) -> str:
    """From an address that has guessed too many codes, only those who have a seat get in."""
    with suppress(TimeoutError, msgspec.MsgspecError, RecursionError):
        text: str = (await asyncio.wait_for(receive(), _HELLO_WITHIN)).get("text") or ""
        hello, stored = protocol.decode(text), None
        if CODE.fullmatch(code):
            stored = await asyncio.to_thread(store.get, room_bucket(code), "room")
        if stored and isinstance(hello, protocol.Hello) and load_state(stored).holder(hello.secret):
            return text
    raise InputError(too_fast().text)


class RoomSocket:
    """A bare ASGI endpoint, as there are thousands of these at a time."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        connection = WebSocket(scope, receive, send)
        shared, code, where = (
            services(connection),
            scope["path_params"]["code"],
            address(connection),
        )
        await connection.accept()
        socket, room = Socket(send), None
        shared.connections += 1
        try:
            if shared.connections > shared.limits.connections:
                raise BusyError(BUSY)
            guessing = not shared.wrong_codes.take(where, 0)
            hello = await _seated_hello(receive, shared.store, code) if guessing else None
            room = await shared.hub.connect(code, socket) if CODE.fullmatch(code) else None
            if room is None:
                shared.wrong_codes.take(where)
                socket.close(protocol.NO_ROOM)
                return
            if hello:
                room.receive(socket, hello)
            rate = shared.limits.messages_a_second
            allowance = Allowance(rate, 3 * rate)
            while (message := await receive())["type"] == "websocket.receive" and not socket.closed:
                if not allowance.take():
                    raise InputError("This page is sending too fast. Reload it.")
                room.receive(socket, message.get("text") or "")
        except (InputError, StoreError) as error:
            text = error.text if isinstance(error, InputError) else STORE_IS_DOWN
            socket.send(told.encode(told.Error(text.say(connection.query_params.get("lang", "")))))
            socket.close(protocol.TRY_AGAIN)
        except asyncio.CancelledError:
            if not socket.closed:
                raise
        finally:
            shared.connections -= 1
            shared.collector.closed += 1
            shared.collector.consider(shared.connections)
            if room:
                shared.hub.disconnect(room, socket)
            await socket.finish()
