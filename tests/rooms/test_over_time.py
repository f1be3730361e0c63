"""A live room outlasts lost messages, stalls, a forgetful store, edits and a change of rules."""

import asyncio
import json
import shutil
import threading
from contextlib import closing
from pathlib import Path

import pytest

from onematch.games.rules.well import Well
from onematch.rooms.protocol import TRY_AGAIN
from tests.rigs.crashes import open_tables, rejoin
from tests.rigs.decks import WebDeck
from tests.rigs.players import Player, gather_in_room
from tests.rigs.servers import RedisServer, ThreadServer, free_port, wait_for

pytestmark = pytest.mark.anyio
FIXTURES = Path(__file__).parents[1] / "fixtures"


def lose_the_next(store, word):
    publish, lost = store.publish, []

    def forgetful(node, message):
        if lost or word not in message:
            publish(node, message)
        else:
            lost.append(message)

    store.publish = forgetful
    return lost


async def test_a_relayed_player_catches_up_after_a_message_is_lost_either_way(server, redis_server):
    with (
        closing(ThreadServer(redis_server.url, like=server)) as first,
        closing(ThreadServer(redis_server.url)) as second,
    ):
        (table,) = await open_tables(first, [first.url, second.url], 1)
        near, far = table.players
        news, claim = lose_the_next(first.store, b'"views"'), lose_the_next(second.store, b'"act"')
        await near.claim(table.cards)
        await far.until(lambda: far.views["step"] == 1)
        await far.claim(table.cards)
        assert (len(news), len(claim), far.view["scores"], far.closed) == (1, 1, [1, 1], None)


async def test_a_server_that_was_taken_for_dead_gives_up_only_the_rooms_that_it_lost(
    server, redis_server
):
    with (
        closing(ThreadServer(redis_server.url, like=server)) as first,
        closing(ThreadServer(redis_server.url)) as second,
    ):
        (host,), (other,) = [await gather_in_room(first, [first.url]) for _ in range(2)]
        heartbeat, stalled, woken = first.store.heartbeat, threading.Event(), threading.Event()
        first.store.heartbeat = lambda *beat: (stalled.set(), woken.wait(), heartbeat(*beat))[-1]
        await asyncio.to_thread(stalled.wait)
        redis_server.client.delete(f"onematch:node:{first.services.hub.node}")
        guest = await Player(second.url, host.code).open("Guest")
        await guest.stage("lobby")
        woken.set()
        assert await host.until(lambda: host.closed) == TRY_AGAIN
        await (await host.open()).stage("lobby")
        assert [member["name"] for member in host.room["members"]] == ["P0", "Guest"]
        assert (await other.ask("add", bot="child"))["type"] == "room"


async def test_no_room_runs_ahead_of_a_store_that_lost_its_last_moments(
    server, redis_server, tmp_path
):
    redis_server.client.config_set("appendfsync", "always")
    with closing(ThreadServer(redis_server.url, like=server)) as first:
        (table,) = await open_tables(first, [first.url] * 2, 1)
        player = table.players[0]
        await player.claim(table.cards)
        shutil.copytree(tmp_path / "redis", tmp_path / "on disk")
        await player.claim(table.cards)
        redis_server.close()
        await player.until(lambda: player.closed)
        assert "cannot save" in player.heard[-1]["text"]
        shutil.copytree(tmp_path / "on disk", tmp_path / "redis", dirs_exist_ok=True)
        redis_server.start()
        wait_for(lambda: first.http.get("/healthz").is_success)
        assert (await rejoin(player))["views"][0]["scores"] == [1, 0]
        await player.claim(table.cards)
        await player.close()
        assert (await rejoin(player))["views"][0]["scores"] == [2, 0]


@pytest.mark.parametrize("kept", [0, 1])
async def test_nor_of_one_that_lost_them_with_no_outage(server, redis_server, kept):
    with closing(ThreadServer(redis_server.url, like=server)) as first:
        (table,) = await open_tables(first, [first.url] * 2, 1)
        player = table.players[0]
        key, earlier = f"onematch:bucket:room:{player.code}", []
        for _ in range(2):
            earlier.append(redis_server.client.dump(key))
            await player.claim(table.cards)
        await player.send("profile", name="Ada")  # a write that is no move
        await player.until(lambda: player.room["members"][0]["name"] == "Ada")
        redis_server.client.restore(key, 0, earlier[kept], replace=True)  # a replica was behind
        with pytest.raises(ConnectionError):
            await player.claim(table.cards)
        assert (await rejoin(player))["views"][0]["scores"] == [kept, 0]
        await player.claim(table.cards)
        assert player.view["scores"] == [kept + 1, 0]


def test_a_server_follows_its_store_s_address_to_another_machine(server, redis_server, tmp_path):
    with (
        closing(ThreadServer(redis_server.url, like=server)) as first,
        closing(RedisServer(tmp_path)) as heir,
    ):
        # Open connections still lead to the old one, which now refuses every write.
        redis_server.client.config_set("port", free_port())
        heir.client.config_set("port", redis_server.port)
        redis_server.client.replicaof("127.0.0.1", redis_server.port)
        wait_for(lambda: first.http.post("/api/decks").is_success)
        assert heir.client.keys("onematch:bucket:*")
        assert wait_for(heir.client.pubsub_channels) == [
            b"onematch:node:" + first.services.hub.node.encode()
        ]


async def test_a_room_keeps_its_art_however_often_the_deck_is_edited(server):
    deck = WebDeck(server)
    await asyncio.to_thread(deck.edit, "words", text="\n".join("acefghk"))
    table = server.http.post("/api/tables", json={"deck": deck.id}).json()
    (host,) = await gather_in_room(server, [server.url], **table)

    def art():
        headers = {"authorization": f"Bearer {host.secret}"}
        return server.http.get(f"/api/rooms/{host.code}/art", headers=headers).json()["symbols"]

    before = art()
    for word in "mnprstvw":
        await asyncio.to_thread(deck.edit, "words", text=word)
        await asyncio.to_thread(deck.edit, "remove", item=deck.get()["symbols"][0]["id"])
        server.http.post("/api/tables", json={"deck": deck.id}).raise_for_status()
    assert art() == before
    assert len([n for n in server.store.names(f"deck:{deck.id}") if n.startswith("table/")]) < 9


@pytest.mark.parametrize("keeps_the_old_way", [True, False])
async def test_a_room_of_the_first_release_survives_a_change_of_rules(
    server, tmp_path, monkeypatch, keeps_the_old_way
):
    deal = Well.deal

    def deal_differently(game):
        if game.setup.rules_version > 1 or not keeps_the_old_way:
            game.stock.reverse()
        deal(game)

    monkeypatch.setattr(Well, "rules_version", 2)
    monkeypatch.setattr(Well, "deal", deal_differently)
    shutil.copy(FIXTURES / "store-v1.sqlite", tmp_path / "store")
    keys = json.loads((FIXTURES / "store-v1.json").read_text())
    with closing(ThreadServer(f"sqlite:///{tmp_path / 'store'}", server, tempo=20)) as server:
        player = await Player(server.url, keys["room"], keys["seat"]).open()
        await player.until(lambda: player.room)
        assert player.room["totals"] == {"0": 1, "1": 0}
        await player.send("ready")
        first = await player.until(lambda: [m for m in player.heard if m["type"] == "views"])
        assert first[0]["views"][0]["scores"] == ([2, 3] if keeps_the_old_way else [3, 3])
        await player.close()
