"""Rooms, through real sockets."""

import asyncio
import json
import random
from itertools import count

import pytest

from onematch.games import Action, Offer
from onematch.games.actions import Actions
from onematch.rooms import leaderboards, protocol, state
from onematch.store.base import Write
from tests.rigs.players import Player, cards_of, claim_in, gather_in_room, get_ready, start_game
from tests.rigs.servers import skip_the_wait, wait_for

pytestmark = pytest.mark.anyio


@pytest.fixture
def small(server):
    return server.http.post("/api/tables", json={"per_card": 3}).json()["table"]


async def room(server, players=2, **wish):
    seated = await gather_in_room(server, [server.url] * players, **wish)
    return seated, cards_of(server, seated[0].code, seated[0].secret)


async def test_a_start_waits_for_the_deck_that_was_chosen_just_before(server, small):
    (host, _), _ = await room(server)
    large = server.http.post("/api/tables", json={}).json()["table"]
    for table in (large, small):
        await host.send("deck", table=table)
    await host.send("start")
    await host.stage("intro")
    assert host.room["table"]["per_card"] == 3
    await host.send("deck", table=large)
    await host.until(lambda: host.heard[-1].get("text") == "That cannot be changed now.")


async def test_a_late_joiner_watches_then_plays_the_next_game(server, small):
    players, cards = await room(server, table=small)
    await start_game(players, games=["tower", "well"])
    late = await Player(server.url, players[0].code).open("Late")
    await late.until(lambda: late.views)
    assert (late.view["seat"], late.view["offers"]) == (None, [])
    for _ in range(5):
        await players[0].claim(cards)
    await players[0].stage("results")
    await start_game([*players, late])
    assert (late.view["game"], late.view["seat"]) == ("well", 2)
    headers = {"authorization": f"Bearer {late.secret}"}
    (kept,) = server.http.get(f"/api/rooms/{late.code}/results", headers=headers).json()
    assert (kept["names"], kept["result"]["scores"]) == (["P0", "P1"], [5, 0])


def test_a_code_is_not_given_out_while_strangers_results_lie_under_it(server, monkeypatch):
    used, free = state.new_code(), state.new_code()
    server.store.commit([Write(f"results:{used}", {"game": b"{}"})])
    monkeypatch.setattr(state, "new_code", iter([used, free]).__next__)
    assert server.http.post("/api/rooms", json={"name": "A"}).json()["code"] == free


async def test_a_seat_is_held_by_a_secret_never_by_a_name(server):
    (host, guest), _ = await room(server)
    await guest.close()
    impostor = await Player(server.url, host.code, "guess").open()
    await impostor.until(lambda: impostor.heard)
    assert "already called" in (await impostor.ask("join", name=" p1 "))["text"]
    assert "Join the room first" in (await impostor.ask("start"))["text"]
    assert (
        server.http.get(
            f"/api/rooms/{host.code}/art", headers={"authorization": "Bearer P1"}
        ).status_code
        == 403
    )
    await guest.open()
    await guest.stage("lobby")
    assert guest.member == 1
    assert host.secret not in json.dumps(guest.heard)


@pytest.mark.parametrize(
    "command",
    [
        {"kind": "start"},
        {"kind": "lobby"},
        {"kind": "remove", "member": 0},
        {"kind": "add", "bot": "child"},
        {"kind": "handicap", "member": 0, "seconds": 5},
        {"kind": "configure", "programme": {}},
        {"kind": "deck", "table": "x"},
    ],
    ids=lambda command: command["kind"],
)
async def test_host_actions_need_the_host(server, command):
    (_, guest), _ = await room(server)
    assert (await guest.ask(**command))["text"] == "Only the host can do that."


async def test_nobody_plays_for_another_seat(server):
    (host, guest), cards = await room(server)
    await start_game([host, guest])
    answer = await guest.ask("act", seq=0, reaction=0, seat=0, action=claim_in(host.view, cards))
    assert answer["text"] == "That is not your seat."


async def test_a_removed_player_is_out_for_good(server):
    (host, guest), _ = await room(server)
    await host.send("remove", member=1)
    assert await guest.until(lambda: guest.closed) == protocol.REMOVED
    assert (
        server.http.get(
            f"/api/rooms/{host.code}/art", headers={"authorization": f"Bearer {guest.secret}"}
        ).status_code
        == 403
    )


async def test_a_missing_host_is_replaced_and_a_stand_in_plays_their_turns(server):
    server.services.hub.tempo = 10
    (host, guest), _ = await room(server)
    await start_game([host, guest], games=["memory"])
    await host.close()
    await guest.until(lambda: guest.room["host"] == 1 and guest.views["step"] > 0)
    assert guest.room["members"][0]["here"] is False


async def test_a_claim_on_a_card_that_has_gone_is_late_and_unpunished(server):
    (host, guest), cards = await room(server)
    await start_game([host, guest])
    seen = guest.views
    await host.claim(cards)
    await guest.act(claim_in(seen["views"][0], cards), views=seen)
    await guest.until(lambda: guest.heard[-1]["type"] == "late")
    assert guest.view["waits_until"] is None


async def test_a_full_room_still_lets_people_watch(server):
    (host,), _ = await room(server, 1)
    for _ in range(59):
        await host.send("add", bot="child")
    await host.until(lambda: len(host.room["members"]) == 60)
    late = await Player(server.url, host.code).open("Late")
    await late.until(lambda: any("full" in message.get("text", "") for message in late.heard))
    assert (await late.ask("join", name="Late", role="spectator"))["type"] == "welcome"


async def test_the_daily_deal_is_the_same_for_all_and_the_server_times_it(server, small):
    server.services.hub.tempo, deals = 10, []
    for name, leaves in (("Quick", False), ("Paused", True)):
        (player,), cards = await room(server, 1, name=name, mode="daily", table=small)
        await player.send("ready")
        await player.until(lambda player=player: player.views)
        deals.append(player.view["zones"])
        if leaves:
            await player.close()
            await asyncio.to_thread(
                wait_for, lambda p=player: p.code not in server.services.hub.runners
            )
            await player.open()
            await player.until(lambda player=player: player.views)
        for _ in range(6):
            await player.claim(cards)
        await player.stage("results")
    (leader,) = server.http.post("/api/board", json={"game": "daily", "per_card": 3}).json()
    assert deals[0] == deals[1]
    assert (leader["name"], leader["matches"]) == ("Quick", 6)
    assert leader["milliseconds"] > 0


async def test_a_chosen_deck_has_the_board_that_its_room_reports(server):
    chosen = server.http.post("/api/tables", json={"theme": "animals", "per_card": 3}).json()
    (player,), _ = await room(server, 1, table=chosen["table"])
    assert player.room["table"]["board"] == chosen["board"]


async def test_playing_again_the_next_day_is_that_days_deal(server, monkeypatch):
    deck = {"theme": "animals", "per_card": 3}
    table = server.http.post("/api/tables", json=deck).json()["table"]
    monkeypatch.setattr(leaderboards, "today", lambda: "2001-01-01")
    (player,), cards = await room(server, 1, name="Late", mode="daily", table=table)
    for day, following in (("2001-01-01", "2001-01-02"), ("2001-01-02", "2001-01-03")):
        await get_ready([player])
        assert player.room["daily"] == day
        for _ in range(6):
            await player.claim(cards)
        await player.stage("results")
        (leader,) = server.http.post("/api/board", json={"game": "daily", **deck}).json()
        assert leader["name"] == "Late"
        monkeypatch.setattr(leaderboards, "today", lambda following=following: following)
        await player.send("start")
        await player.stage("intro")


@pytest.mark.parametrize("game", ["poker", "horizon", "inquiry", "memory", "photo"])
async def test_no_message_holds_what_its_seat_may_not_see(server, game):
    """Each view is compared with the server's own table, at the step at which it was made."""
    players, _ = await room(server, 3)
    watcher = await Player(server.url, players[0].code).open("TV", "screen")
    await start_game(players, games=[game])
    live, rng = server.services.hub.runners[watcher.code].room.session.play.game, random.Random(1)
    while live.step < 25 and not live.over:
        for player in players:
            offers = [Offer(**offer) for offer in player.view["offers"]]
            if offers:
                action = rng.choice(Actions(offers))
                await player.act(
                    {field: getattr(action, field) for field in Action.__struct_fields__}
                )
        await asyncio.sleep(0.02)
        skip_the_wait(server.url, watcher.code)
    from tests.games.test_contract import hidden_places

    for player in (*players, watcher):
        replay, moves = type(live)(live.deck, live.setup), list(live.log)
        text = json.dumps(player.heard)
        assert str(live.setup.seed) not in text
        assert str(live.setup.seed // 1000) not in text
        for message in (m for m in player.heard[:] if m["type"] == "views" and m["step"] <= 25):
            while replay.step < message["step"]:
                if moves and (replay.deadline is None or moves[0].at < replay.deadline):
                    replay.advance(moves[0].at)
                    replay.apply(*moves.pop(0)[1:])
                else:
                    replay.advance(replay.deadline)
            (view,) = message["views"]
            hidden = {pile[index] for pile, index in hidden_places(replay, view["seat"])}
            offered = [card for offer in view["offers"] for pool in offer["pools"] for card in pool]
            assert hidden.isdisjoint(
                [*offered, *(card for zone in view["zones"] for card in zone["cards"])]
            )
            if (
                game == "inquiry"
                and view["seat"] != view["turn"]
                and view["phase"] not in ("reveal", "over")
            ):
                assert view["facts"]["secret"] is None
            if game == "photo" and view["phase"] == "answer":
                assert view["facts"]["truth"] == view["events"] == []


def junk(rng, depth=0):
    values = [
        None,
        True,
        -1,
        0,
        1,
        2**63,
        10**30,
        1.5,
        "",
        "tower",
        "claim",
        "\0",
        "\ud800",
        "é" * 200,
        [],
        [0, 1],
        ["tower"],
        ["x"],
    ]
    if depth < 2 and rng.random() < 0.4:
        keys = [
            "games",
            "order",
            "length",
            "scoring",
            "options",
            "kind",
            "cards",
            "symbols",
            "spot",
            "tower",
            "rounds",
        ]
        return {key: junk(rng, depth + 1) for key in rng.sample(keys, rng.randrange(3))}
    return rng.choice(values)


async def test_malformed_and_out_of_turn_messages_disturb_nothing(server, caplog):
    bystanders, cards = await room(server)
    await start_game(bystanders)
    players, _ = await room(server)
    stranger = await Player(server.url, players[0].code).open()
    rng, serials, parting = random.Random(5), count(), (protocol.Leave, protocol.Close)
    for _ in range(1200):
        kind = rng.choice([k for k in protocol.Message.__args__ if k not in parting])
        sound = {
            "version": 1,
            "name": f"N{next(serials)}",
            "nonce": 0,
            "seq": 0,
            "reaction": 0,
            "seat": 0,
            "game": "well",
            "action": {"kind": "claim"},
            "programme": {},
            "table": "x",
            "member": 7,
            "seconds": 1,
        }
        fields = {
            f: junk(rng) if rng.random() < 0.4 else sound.get(f)
            for f in kind.__struct_fields__
            if f in sound
        }
        text = json.dumps({"type": kind.__struct_config__.tag, **fields})
        player = rng.choice(players)
        if not player.closed:
            await player.socket.send(
                rng.choice([text] * 8 + [text[: rng.randrange(len(text))], text.encode()])
            )
        await stranger.ask("ready")  # so that no stall piles up more answers than a socket holds
    await players[0].send("lobby")
    await players[0].stage("lobby")
    await bystanders[0].claim(cards)
    assert bystanders[0].view["scores"] == [1, 0]
    assert [record for record in caplog.records if record.levelname == "ERROR"] == []


async def test_a_message_that_is_too_long_closes_only_its_socket(server):
    (host, guest), _ = await room(server)
    await guest.send("join", name="x" * 5000)
    assert await guest.until(lambda: guest.closed) == 1009
    assert (await host.until(lambda: not host.room["members"][1]["here"])) is True
