"""Real processes, killed and paused."""

import asyncio
import json
import resource
import shutil
import signal
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from tests.rigs.crashes import open_tables, rejoin, survive_kills
from tests.rigs.players import Player, cards_of, claim_in, gather_in_room, start_game
from tests.rigs.servers import (
    LONG_LEASE,
    UNLIMITED,
    ProcessServer,
    ThreadServer,
    free_port,
    wait_for,
)

pytestmark = pytest.mark.anyio
FIXTURES = Path(__file__).parents[1] / "fixtures"
# At SIGUSR1 it finds that an hour has passed, as on waking from sleep.
PATIENT = f"""import signal, time, onematch.cli, onematch.rooms.hub as hub
hub.LEASE, awake = {LONG_LEASE}, time.perf_counter
signal.signal(signal.SIGUSR1, lambda *_: setattr(time, "perf_counter", lambda: awake() + 3600))
exit(onematch.cli.main())"""
# Once it is about to serve, the system refuses it every new thread.
STARVED = f"""import threading, onematch.web.server as server
server.on_stop = lambda _: threading.stack_size(2**60)
{PATIENT}"""


@pytest.fixture
def serve(tmp_path, server):
    def start(store=f"sqlite:///{tmp_path / 'onematch.sqlite'}", script=PATIENT):
        server.copy_deck_to(store)
        command = (sys.executable, "-c", script)
        started = ProcessServer(tmp_path, f"--store={store}", env=UNLIMITED, command=command)
        return stack.enter_context(closing(started))

    with ExitStack() as stack:
        yield start


def onematch(*arguments):
    return subprocess.run(
        [sys.executable, "-m", "onematch", *map(str, arguments)], capture_output=True, text=True
    )


async def test_no_confirmed_move_is_lost_or_applied_twice_over_kills(serve):
    confirmed, lost, twice = await survive_kills(serve(), kills=8, rooms=4)
    assert confirmed > 0
    assert (lost, twice) == (0, 0)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux is known to refuse such a stack")
async def test_games_go_on_when_the_system_has_no_more_threads_to_give(serve):
    server = serve(script=STARVED)
    players = await gather_in_room(server, [server.url] * 2)
    await start_game(players, games=["poker"])
    assert [player.views["step"] for player in players] == [0, 0]
    assert "tell whoever runs it" in server.http.get("/api/themes/animals/3").json()["error"]
    assert server.http.get("/make").status_code == 200


async def test_sigterm_is_clean_clocks_pause_for_the_gap_and_the_log_keeps_no_secret(
    serve, tmp_path
):
    server = serve()
    assert "another onematch" in onematch("serve", "--port=0", f"--data={tmp_path}").stderr
    players = await gather_in_room(server, [server.url] * 2)
    await start_game(players, games=["poker"])
    deck = server.http.post("/api/decks").json()
    server.http.get(f"/d/{deck['deck']}")
    server.process.terminate()
    assert await players[0].until(lambda: players[0].closed) == 1012
    assert await asyncio.to_thread(server.process.wait) == 0
    server.start()
    views = await rejoin(players[0])
    assert (views["step"], views["views"][0]["turn"]) == (0, 0)
    log = server.log.read_text()
    assert not any(secret in log for secret in (players[0].code, players[0].secret, *deck.values()))
    lines = [json.loads(line) for line in log.splitlines() if not line.startswith("onematch is at")]
    assert {"request"} <= {line["event"] for line in lines}
    assert {line["level"] for line in lines} == {"info"}


async def test_a_game_does_not_run_out_while_its_server_sleeps(serve):
    server = serve()
    players = [(await gather_in_room(server, [server.url]))[0] for _ in range(2)]
    await asyncio.gather(*(start_game([player], games=["sprint"]) for player in players))
    cards = cards_of(server, players[0].code, players[0].secret)
    await players[0].claim(cards)
    server.process.send_signal(signal.SIGUSR1)
    await players[0].act(claim_in(players[0].view, cards))  # the other room hears of nothing
    for player in players:
        await player.until(lambda player=player: player.closed)
        await player.open()
        await player.until(lambda player=player: player.room)
        assert (player.room["stage"], player.room["ranked"]) == ("play", False)
    assert (await players[0].until(lambda: players[0].views))["views"][0]["scores"][0] > 0


async def test_backup_and_restore_work_while_serving(serve, tmp_path):
    server = serve()
    (table,) = await open_tables(server, [server.url] * 2, 1)
    player = table.players[0]
    await player.claim(table.cards)
    assert onematch("backup", tmp_path / "backup", f"--data={tmp_path}").returncode == 0
    await player.claim(table.cards)
    assert onematch("restore", tmp_path / "backup", f"--data={tmp_path}").returncode == 0
    with pytest.raises(ConnectionError):
        await player.claim(table.cards)
    assert (await rejoin(player))["views"][0]["scores"] == [1, 0]


def test_a_server_that_may_not_write_its_data_names_the_file_and_the_cure(tmp_path, server):
    server.copy_deck_to(f"sqlite:///{tmp_path / 'onematch.sqlite'}")
    lock = tmp_path / "onematch.sqlite.writing"
    lock.unlink(missing_ok=True)
    lock.mkdir()  # which stops root too
    refused = onematch("serve", f"--data={tmp_path}", f"--port={free_port()}")
    assert refused.returncode == 2
    assert str(lock) in refused.stderr
    assert refused.stderr.endswith("lets this user write.\n")


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
async def test_a_full_disk_gives_a_message_and_loses_nothing_confirmed(serve):
    server = serve()
    (table,) = await open_tables(server, [server.url] * 2, 1)
    player = table.players[0]
    await player.claim(table.cards)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
    with pytest.raises(ConnectionError):
        await player.claim(table.cards)
    assert "cannot save" in player.heard[-1]["text"]
    wait_for(lambda: server.http.get("/healthz").status_code == 503)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    assert (await rejoin(player))["views"][0]["scores"] == [1, 0]


async def test_a_store_that_is_down_is_reported_and_play_resumes_with_it(serve, redis_server):
    redis_server.client.config_set("appendfsync", "always")  # or a kill can lose its last writes
    server = serve(redis_server.url)
    (table,) = await open_tables(server, [server.url] * 2, 1)
    player = table.players[0]
    await player.claim(table.cards)
    redis_server.close()
    assert server.http.get("/healthz").status_code == 503
    assert "cannot save" in server.http.post("/api/rooms", json={"name": "A"}).json()["error"]
    with pytest.raises(ConnectionError):
        await player.claim(table.cards)
    redis_server.start()
    assert (await rejoin(player))["views"][0]["scores"] == [1, 0]
    assert wait_for(lambda: server.http.get("/healthz").is_success)


@pytest.mark.parametrize("fate", [signal.SIGKILL, signal.SIGSTOP], ids=["killed", "paused"])
async def test_another_server_takes_over_and_the_old_one_cannot_write_over_it(
    serve, redis_server, fate
):
    first = serve(redis_server.url)
    (lease,) = redis_server.client.keys("onematch:node:*")
    redis_server.client.delete(lease)
    assert wait_for(lambda: redis_server.client.exists(lease))  # while it runs, it renews it
    second = serve(redis_server.url)
    (table,) = await open_tables(second, [first.url, second.url], 1)
    near, far = table.players
    await near.claim(table.cards)
    await far.until(lambda: far.views["step"] == 1)
    await far.claim(table.cards)
    await near.until(lambda: near.views["step"] == 2)
    first.process.send_signal(fate)
    stale = asyncio.create_task(near.claim(table.cards))
    assert 0 < redis_server.client.ttl(lease) <= LONG_LEASE
    while not far.closed:  # a last heartbeat may still be on its way
        redis_server.client.delete(lease)
        await asyncio.sleep(0.05)
    await rejoin(far)
    await far.claim(table.cards)
    first.process.send_signal(signal.SIGCONT)
    with pytest.raises(ConnectionError):
        await stale
    await rejoin(near, first.url if fate == signal.SIGSTOP else second.url)
    assert near.view["scores"] == [1, 2]


async def test_the_first_version_of_the_store_still_opens(server, tmp_path):
    shutil.copy(FIXTURES / "store-v1.sqlite", tmp_path / "store")
    keys = json.loads((FIXTURES / "store-v1.json").read_text())
    with closing(ThreadServer(f"sqlite:///{tmp_path / 'store'}", server)) as server:
        player = await Player(server.url, keys["room"], keys["seat"]).open()
        await player.until(lambda: player.views)
        assert (player.view["game"], player.view["scores"], player.room["totals"]) == (
            "well",
            [2, 3],
            {"0": 1, "1": 0},
        )
        await player.claim(cards_of(server, player.code, player.secret))
        seat, owner = ({"authorization": f"Bearer {keys[key]}"} for key in ("seat", "owner"))
        assert len(server.http.get(f"/api/rooms/{player.code}/results", headers=seat).json()) == 1
        assert (
            server.http.post("/api/board", json={"deck": keys["deck"], "game": "clear"}).json()[0][
                "matches"
            ]
            == 6
        )
        assert (
            server.http.post(f"/api/decks/{keys['deck']}/export", headers=owner).content[:4]
            == b"%PDF"
        )
        await player.close()
