"""Another package's game is shown in its own words, and what names it outlasts that package."""

import io
import json
from contextlib import closing

import pytest

import onematch
from tests.rigs.decks import WebDeck
from tests.rigs.packages import add_first_to_three
from tests.rigs.paper import text_of
from tests.rigs.players import Player, gather_in_room, start_game
from tests.rigs.servers import ProcessServer

pytestmark = pytest.mark.anyio
BOTH = ["first-to-three", "well"]
MORE_WORDS = """
from onematch.games import Lesson, Option, Points
FirstToThree.rules = FirstToThree.rules._replace(rules=("No {peeking}.",), rulings=("No comma."))
FirstToThree.options, FirstToThree.option_names = {"goal": Option(3, 1, 5)}, {"goal": "To win"}
FirstToThree.points_tables = {"booklet": Points("A point a card")}
FirstToThree.guided_turn = lambda game: [Lesson("Look first")]
"""


def test_a_game_in_plain_strings_reaches_the_pages_the_score_pad_and_the_leaflet(tmp_path):
    add_first_to_three(tmp_path)
    with (tmp_path / "first_to_three.py").open("a") as module:
        module.write(MORE_WORDS)
    with closing(ProcessServer(tmp_path)) as server:
        page = server.http.get("/rules/first-to-three?lang=fr").text
        for words in ("First to Three", "No {peeking}.", "To win", "A point a card"):
            assert words in page
        assert server.http.get("/api/guides/first-to-three").json()[0]["text"] == "Look first"
        played = {"game": "first-to-three", "scoring": "booklet", "counts": [3, 1]}
        assert server.http.post("/api/points", json=played).json() == {"points": [3, 1]}
        deck = WebDeck(server)
        deck.edit("words", text="\n".join("acefghk"))
        pdf = deck.post("export", json={"file": "pdf", "extras": ["rules"]}).content
    assert "No {peeking}." in text_of(io.BytesIO(pdf))
    assert "<p>No comma.</p>" in page


async def test_decks_and_rooms_go_on_without_a_game_whose_package_has_broken(tmp_path):
    add_first_to_three(tmp_path)
    with closing(ProcessServer(tmp_path)) as server:
        deck = WebDeck(server)
        deck.edit("words", text="\n".join("acefghk"))
        deck.edit("printing", choices={"extras": ["rules"], "games": BOTH})
        assert deck.edit("title", title="Letters")["printing"]["games"] == BOTH
        saved = tmp_path / "letters.onematch"
        saved.write_bytes(deck.post("export", json={"file": "onematch"}).content)
        assert onematch.load(saved).printing.games == ("well",)
        players = await gather_in_room(server, [server.url] * 2)
        await start_game(players, games=BOTH, options={"first-to-three": {}})

        server.kill()
        (tmp_path / "first_to_three.py").write_text("import gone")
        server.start()

        assert deck.post("export", json={"file": "pdf"}).content.startswith(b"%PDF")
        undone = deck.edit("undo")
        assert (undone["title"], undone["printing"]["games"]) == ("", ["well"])
        players = [await Player(server.url, was.code, was.secret).open() for was in players]
        for player in players:
            await player.stage("lobby")
        await start_game(players, **players[0].room["programme"])  # as a page sends it back
        assert players[1].view["game"] == "well"
        for player in players:
            await player.close()
    said = [line for line in server.log.read_text().splitlines() if "is left out" in line]
    assert [json.loads(line)["level"] for line in said] == ["warning"]
