"""A server that stops while another still writes to it."""

import asyncio
import re
from contextlib import closing
from types import SimpleNamespace

import pytest

from onematch.rooms import protocol
from onematch.rooms.hub import Hub
from onematch.rooms.outbox import Outbox
from onematch.rooms.relay import Relay, Relayed
from onematch.rooms.state import room_bucket
from onematch.store import open_store
from onematch.store.base import Write

pytestmark = pytest.mark.anyio


@pytest.fixture
async def two(server, tmp_path):
    """A hub, and the relay of another server. SQLite hands a message over as it is published."""
    code = server.http.post("/api/rooms", json={"name": "A"}).json()["code"]
    bucket = room_bucket(code)
    with closing(open_store(f"sqlite:///{tmp_path / 'store'}")) as store:
        store.commit([Write(bucket, server.store.read(bucket))])
        hub, published = Hub(store, lambda *_: None), []
        hub.enrol()
        store.subscribe("other", published.append)
        await hub.start()
        other = Relay(store, "other", print, print)
        yield SimpleNamespace(hub=hub, other=other, code=code, published=published)


def unfinished():
    names = [repr(task) for task in asyncio.all_tasks() if not task.cancelling()]
    return [name for name in names if re.search(r"coro=<(Hub|Journal|Relay)\.", name)]


@pytest.mark.parametrize("kind", ["open", "heard", "left"])
async def test_once_stopped_it_answers_nothing_and_starts_no_work(two, kind):
    await two.hub.stop()
    two.other.send(two.hub.node, Relayed(kind, 0, two.code))
    await two.other.close()
    assert (two.published, unfinished()) == ([], [])


async def test_work_that_a_last_message_began_is_finished_first(two):
    two.other.send(two.hub.node, Relayed("open", 0, two.code))
    await two.other.close()
    await two.hub.stop()
    assert two.hub.runners == {}
    assert unfinished() == []
    assert str(protocol.TRY_AGAIN).encode() in two.published[0]


async def test_a_write_that_comes_as_the_journal_closes_is_not_left_under_way(two):
    journal, loop, confirmed = two.hub._journal, asyncio.get_running_loop(), []

    class Room:
        def take_outbox(self):
            return Outbox(writes=[Write("bucket", {"a": b""})] if confirmed else [])

        def confirmed(self, outbox):
            if not confirmed:
                loop.call_soon(journal.add, self)  # as a timer would
            confirmed.append(len(outbox.writes))

    journal.add(Room())
    await journal.close()
    assert confirmed == [0, 1]
    await two.hub.stop()
