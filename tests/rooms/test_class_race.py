"""A teacher's room, through real sockets."""

import asyncio
import csv
import re

import pytest

from onematch import full_deck
from onematch.games import Setup, start
from onematch.rooms.classroom import WordReport, as_csv
from tests.rigs.decks import WebDeck
from tests.rigs.players import Player, cards_of, claim_in, gather_in_room, start_game
from tests.rigs.servers import skip_the_wait

pytestmark = pytest.mark.anyio
WORDS = ["=1+1", *["owl", "fox", "bee", "cat", "dog", "elk"]]


async def class_of(server, pupils):
    deck = WebDeck(server)
    await asyncio.to_thread(deck.edit, "words", text="\n".join(WORDS))
    table = server.http.post("/api/tables", json={"deck": deck.id}).json()
    players = await gather_in_room(server, [server.url] * (1 + pupils), mode="class", **table)
    return players, cards_of(server, players[0].code, players[0].secret)


def get(server, player, path):
    headers = {"authorization": f"Bearer {player.secret}"}
    return server.http.get(f"/api/rooms/{player.code}/{path}", headers=headers)


async def find(pupil, cards, *, slip=None):
    """With `slip`, a wrong tap comes first, and that ends the wait after it."""
    seat, claim = pupil.view["seat"], claim_in(pupil.view, cards)
    before = pupil.view["scores"][seat]
    if slip:
        wrong = next(s for s in cards[claim["cards"][0]] if s != claim["symbols"][0])
        await pupil.act(claim | {"symbols": [wrong]})
        await pupil.until(lambda: pupil.view["waits_until"])
        slip()
        await pupil.until(lambda: pupil.view["offers"])
    await pupil.act(claim)
    await pupil.until(lambda: pupil.view["scores"][seat] > before)


async def test_pupils_race_at_their_own_pace_and_the_teacher_sees_what_was_hard(server):
    (teacher, quick, slow), cards = await class_of(server, 2)
    await slow.send("profile", name="@slow")
    await start_game([teacher, quick, slow], games=["race"], options={"race": {"pairs": 14}})
    waiting = slow.view
    for _ in range(14):
        await find(quick, cards)
    assert slow.view == waiting and quick.view["offers"] == []
    await teacher.until(lambda: teacher.view["scores"] == [14, 0])
    while claim_in(slow.view, cards)["symbols"] != [0]:
        await find(slow, cards)
    await find(slow, cards, slip=lambda: skip_the_wait(slow.url, slow.code))
    await teacher.send("finish")
    await teacher.stage("results")
    assert teacher.room["winners"] == [quick.member]
    hardest = get(server, teacher, "report").json()[0]
    assert (hardest["name"], hardest["missed"], hardest["missed_by"]) == ("=1+1", 1, ["@slow"])
    rows = list(csv.reader(get(server, teacher, "report.csv").text.splitlines()))
    assert (rows[1][0], rows[1][-1], len(rows)) == ("'=1+1", "'@slow", 8)
    parted = csv.reader(get(server, teacher, "report.csv?decimal=,").iter_lines(), delimiter=";")
    assert list(parted) == [[cell.replace(".", ",") for cell in row] for row in rows]
    assert get(server, quick, "report").status_code == 403
    await teacher.send("close")
    assert await slow.until(lambda: slow.closed) == 4404
    await teacher.until(lambda: teacher.closed)
    assert [
        name for name in server.store.buckets() if teacher.code in name and server.store.read(name)
    ] == []


async def test_the_teacher_keeps_the_door_and_the_room(server):
    (teacher, pupil), _ = await class_of(server, 1)
    await teacher.send("door", generated_names=True)
    await pupil.until(lambda: pupil.room["members"][1]["name"] != "P1")
    assert "chosen the names" in (await pupil.ask("profile", name="Rude"))["text"]
    late = await Player(server.url, teacher.code).open("Rude")
    await late.until(lambda: late.room)
    assert late.heard[0]["nameless"] and late.room["members"][2]["name"] != "Rude"
    await teacher.send("door", locked=True)
    await teacher.send("remove", member=late.member)
    assert await late.until(lambda: late.closed) == 4403
    await late.open("Again")
    await late.until(lambda: "locked" in late.heard[-1].get("text", ""))
    await pupil.close()
    await pupil.open()
    await pupil.until(lambda: pupil.room)
    room = server.services.hub.runners[teacher.code].room
    await teacher.close()
    await pupil.until(lambda: not pupil.room["members"][0]["here"])
    room._find_a_host(float("inf"))
    assert room.state.host == teacher.member


def test_teams_win_together_and_hard_words_come_back_more_often():
    race = start(full_deck(8), Setup("race", 5, options={"teams": 2}))
    race.found = [1, 4, 1, 0, 1]
    assert [merit > race.merits()[0] for merit in race.merits()] == [
        False,
        True,
        False,
        True,
        False,
    ]
    practice = start(full_deck(8), Setup("practice", 1, focus=(3, 40)))
    course = [practice.open[0].symbol, *practice.coming[0]]
    assert len(course) == 20 and min(course.count(3), course.count(40)) >= 2


@pytest.mark.parametrize("decimal_comma", [False, True])
def test_no_pupils_name_is_a_formula_wherever_a_spreadsheet_parts_the_report(decimal_comma):
    names = ["x;=1+1", "y,@z", '"a";"=2', "-b", "Jean-Luc"]
    word = WordReport(0, "(3, -2)", 5, 5, 1.5, True, names)
    text = as_csv([word], "en", decimal_comma=decimal_comma).decode()
    word, pupils = text.splitlines()[1].split(")")
    assert word.endswith("(3, -2")
    assert "Jean-Luc" in pupils
    assert not [cell for cell in re.split("[,;]", pupils) if re.match(r'[ "]*[=+@-]', cell)]
