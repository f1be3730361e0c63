"""More connections than the system lets the server have files."""

import asyncio
import sys
from contextlib import AsyncExitStack, closing, suppress
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import WebSocketException

from onematch.web import connections
from tests.rigs.players import Player, cards_of, gather_in_room, start_game
from tests.rigs.servers import ProcessServer

resource = pytest.importorskip("resource")
FILES = 160
CRAMPED = ["sh", "-c", f'ulimit -n {FILES}; ulimit -Sn 64; exec "$@"', "sh"]


@pytest.mark.anyio
async def test_a_game_goes_on_whatever_takes_up_the_server_s_files(tmp_path):
    command = [*CRAMPED, sys.executable, "-m", "onematch"]
    async with AsyncExitStack() as stack:
        server = stack.enter_context(closing(ProcessServer(tmp_path, command=command)))

        async def dial():
            reader, writer = await asyncio.open_connection("127.0.0.1", urlsplit(server.url).port)
            stack.callback(writer.close)
            return reader, writer

        await start_game(players := await gather_in_room(server, [server.url] * 2))
        host = players[0]
        cards = cards_of(server, host.code, host.secret)

        for _ in range(FILES):  # browsers that have had their page, and stay connected
            reader, writer = await dial()
            writer.write(b"GET /healthz HTTP/1.1\r\nHost: a\r\n\r\n")
            assert b"200 OK" in await reader.readuntil(b"}")
        await host.claim(cards)
        assert "too many" not in server.log.read_text()

        for _ in range(FILES):  # those that never ask for anything
            await dial()
        await host.claim(cards)

        visitors = []
        for _ in range(FILES):
            with suppress(OSError, WebSocketException):
                visitors.append(await Player(server.url, host.code).open())
                stack.push_async_callback(visitors[-1].close)
        assert len(visitors) == FILES // 2 - len(players)
        await host.claim(cards)
        assert [player.closed for player in players] == [None, None]
    log = server.log.read_text()
    assert (log.count("raise the limit on open files"), log.count('"error"')) == (1, 0)


def test_a_higher_limit_than_the_server_would_ask_for_stays(monkeypatch):
    before = resource.getrlimit(resource.RLIMIT_NOFILE)
    monkeypatch.setattr(connections, "_WANTED_FILES", before[0] - 1)
    connections.allow_more_files()
    assert resource.getrlimit(resource.RLIMIT_NOFILE) == before
