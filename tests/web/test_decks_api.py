import dataclasses
import random
import re
import subprocess
from pathlib import Path

import pytest

import onematch
from onematch.store.base import DAY, Write
from onematch.studio.draft import StoredDeck
from tests.rigs.decks import WebDeck
from tests.rigs.pictures import SVG, blob, photo, saved

SAMPLE = Path(__file__).parents[1] / "fixtures/v1.onematch"


@pytest.fixture
def draft(server):
    made = WebDeck(server)
    made.first = made.upload("v1.onematch", SAMPLE.read_bytes()).json()["draft"]
    return made


def test_a_saved_deck_comes_back_as_it_went_in(draft, tmp_path):
    (tmp_path / "a.onematch").write_bytes(draft.post("export", json={"file": "onematch"}).content)
    assert onematch.load(tmp_path / "a.onematch") == onematch.load(SAMPLE)


def test_each_edit_changes_only_what_it_should_and_can_be_undone(draft):
    first = draft.first["cards"]
    second = draft.edit("reshuffle", card=2)["cards"]
    assert [a != b for a, b in zip(first, second, strict=True)] == [card == 2 for card in range(7)]
    moved = draft.edit("move", card=0, spot=0, x=first[0][1][2], y=first[0][1][3], size=20, angle=0)
    assert {0, 1} <= set(moved["crowded"]["0"])
    assert draft.edit("rename", symbol=2, name="wolf / loup")["symbols"][2]["name"] == "wolf / loup"
    replaced = draft.upload("new.jpg", saved(photo(9), "JPEG"), replace=0).json()["draft"]
    assert (replaced["symbols"][0]["name"], len(replaced["symbols"])) == ("a shape", 7)
    cropped = draft.edit("crop", symbol=0, cut="rounded", focus=[0.2, 0.2, 2])["symbols"][0][
        "faces"
    ][0]
    assert (cropped["corner"], cropped["width"]) == (0.16, 300)
    removed = draft.edit("remove", symbol=3)
    assert len(removed["cards"]) < 7
    for _ in range(6):
        back = draft.edit("undo")
    assert (back["cards"], back["symbols"]) == (first, draft.first["symbols"])
    assert draft.post("export").content[:4] == b"%PDF"


def test_a_preview_saves_nothing_and_its_seed_gives_the_same_card(draft):
    preview = draft.post("preview", json={"card": 2}).json()
    assert preview["spots"] != draft.first["cards"][2]
    after = draft.edit("reshuffle", card=2, seed=preview["seed"])
    assert (after["cards"][2], after["revision"]) == (preview["spots"], draft.first["revision"] + 1)
    assert "no longer in the deck" in draft.post("preview", json={"card": 7}).json()["error"]


def test_a_bad_file_is_named_and_the_rest_is_kept(server):
    draft = WebDeck(server)
    draft.upload("good.png", saved(blob(1, 9)))
    answer = draft.upload("<b>bad.png", b"junk").json()
    assert "<b>bad.png is not a picture" in answer["notes"][0]
    assert "Add 6 more" in draft.edit("arrange")["notes"][0]["en"]
    assert len(draft.edit("theme", theme="food")["cards"]) == 7


def test_the_link_that_plays_a_deck_cannot_edit_it_or_see_what_was_cropped_away(server, draft):
    source = draft.upload("new.jpg", saved(photo(9), "JPEG"), replace=0).json()["draft"]["symbols"][
        0
    ]["source"]
    assert server.http.get(f"/d/{draft.id}").is_success
    for method, path in (
        ("GET", ""),
        ("DELETE", ""),
        ("POST", "/edits"),
        ("POST", "/preview"),
        ("POST", "/cut"),
        ("POST", "/focus"),
        ("POST", "/files"),
        ("POST", "/export"),
        ("GET", f"/source/{source}"),
    ):
        headers = {"authorization": f"Bearer {draft.id}"}
        assert (
            server.http.request(method, f"/api/decks/{draft.id}{path}", headers=headers).status_code
            == 403
        )
    assert server.http.get(f"/api/decks/{draft.id}/undo/00000001").status_code == 404
    assert server.http.get(f"/d/{'A' * 24}").status_code == 404


def test_a_deleted_deck_is_gone_from_its_link_its_rooms_and_the_disk(server, draft):
    draft.edit("rename", symbol=1, name="Grandmother at home")
    table = server.http.post("/api/tables", json={"deck": draft.id}).json()["table"]
    room = server.http.post("/api/rooms", json={"name": "A", "table": table}).json()
    art = (f"/api/rooms/{room['code']}/art", {"authorization": f"Bearer {room['secret']}"})
    assert "Grandmother" in server.http.get(art[0], headers=art[1]).text
    server.http.delete(f"/api/decks/{draft.id}", headers=draft.headers).raise_for_status()
    assert server.http.get(art[0], headers=art[1]).status_code == 404
    assert server.http.get(f"/d/{draft.id}").status_code == 404
    # By another process: to close one of SQLite's files in this one would drop the server's locks.
    assert subprocess.run(["grep", "-r", "Grandmother", server.store.path.parent]).returncode == 1


@pytest.mark.parametrize("how", [{}, {"back": 1}, {"replace": 0}])
def test_an_upload_that_loses_a_linked_picture_says_so(draft, how):
    linked = SVG.format('<image href="dog.jpg"/><circle cx="50" cy="50" r="20"/>')
    (note,) = draft.upload("a.svg", linked.encode(), **how).json()["notes"]
    assert note.startswith("A picture in a.svg is left out")


def days_left(server, deck):
    return pytest.approx(server.store.buckets("deck:")[f"deck:{deck.id}"] / 86400, abs=0.01)


def test_an_abandoned_upload_expires_sooner_than_a_deck(server, draft):
    abandoned = WebDeck(server)
    abandoned.upload("one.png", saved(blob(1, 9)))
    assert (days_left(server, draft), days_left(server, abandoned)) == (180, 2)


def test_a_deck_that_waits_for_more_symbols_is_kept_as_long_as_any_other(server, draft):
    assert not draft.edit("settings", style={}, per_card=8)["cards"]
    assert days_left(server, draft) == 180
    draft.upload("one.png", saved(blob(1, 9)))
    assert not draft.edit("arrange")["cards"]
    copy = WebDeck(server, draft.post("copy").json())
    assert (days_left(server, draft), days_left(server, copy)) == (180, 180)


def test_a_deck_that_is_only_printed_again_is_kept_too(server, draft):
    abandoned = WebDeck(server)
    abandoned.upload("one.png", saved(blob(1, 9)))
    for deck, file, days in ((draft, "pdf", 180), (abandoned, "onematch", 1)):
        server.store.commit([Write(f"deck:{deck.id}", {}, DAY, exists=True)])
        deck.post("export", json={"file": file}).raise_for_status()
        assert days_left(server, deck) == days


def test_a_store_that_cannot_be_written_leaves_a_life_as_it_is_with_no_error(server, draft):
    deck = StoredDeck(server.store, f"deck:{draft.id}")
    server.store.commit([Write(deck.bucket, {}, DAY, exists=True)])
    server.store._local.db.execute("PRAGMA query_only = 1")
    try:
        deck.renew()
    finally:
        server.store._local.db.execute("PRAGMA query_only = 0")
    assert days_left(server, draft) == 1


def test_damaged_files_never_give_a_500(server):
    rng, draft = random.Random(3), WebDeck(server)
    svg = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="4"/></svg>'
    samples = {
        f"a.{kind.lower()}": saved(photo(1, (64, 48)), kind)
        for kind in ("PNG", "JPEG", "GIF", "TIFF", "WEBP", "BMP")
    }
    samples |= {
        "a.svg": svg,
        "a.zip": SAMPLE.read_bytes(),
        "a.onematch": SAMPLE.read_bytes(),
        "a.csv": "1;été\n2;dog".encode("utf-16"),
    }
    for name, data in list(samples.items()) * 6:
        at = rng.randrange(len(data))
        damaged = data[:at] + rng.randbytes(3) + rng.choice([data[at + 3 :], b""])
        assert draft.upload(name, damaged).status_code in (200, 400)


def test_malformed_requests_never_give_a_500(server, draft):
    from tests.rooms.test_rooms import junk

    rng = random.Random(4)
    requests = [
        ("/api/rooms", {"name": "A", "mode": "tablet", "table": None, "others": ["B"]}),
        ("/api/tables", {"theme": "mixed", "per_card": 8, "deck": None}),
        ("/api/board", {"game": "clear", "deck": draft.id}),
        ("/api/points", {"game": "gift", "scoring": "jedisjeux", "counts": [1, 1], "ahead": [0]}),
        ("/api/maths", {"text": "1 2\n2 3", "task": "repair", "cards_in": None}),
        ("/api/maths/print", {"cards": [["a", "b"]]}),
        (f"/api/decks/{draft.id}/export", {"file": "onematch", "bleed": 0, "extras": []}),
        *(
            (f"/api/decks/{draft.id}/edits", {"edit": edit, **fields})
            for edit, fields in {
                "move": {"card": 0, "spot": 0, "x": 0, "y": 0, "size": 9, "angle": 0},
                "rename": {"symbol": 2, "name": "a"},
                "crop": {"symbol": 2, "cut": "disc", "focus": None},
                "words": {"text": "a"},
                "reshuffle": {"card": 0},
                "settings": {"style": {}, "per_card": 3, "cards": None},
            }.items()
        ),
    ]
    import json

    for path, body in requests * 14:
        content = json.dumps(body | {rng.choice(list(body)): junk(rng)})
        assert server.http.post(path, content=content, headers=draft.headers).status_code < 500, (
            path,
            content,
        )
    for path in (
        "/r/%00",
        "/r/%ff/qr.svg",
        "/d/%00",
        "/rules/x",
        "/join?code=%0d%0a",
        "/static/%00",
        "/api/themes/x/9",
        "/api/words/..",
        f"/api/decks/{draft.id}/screen/%00",
    ):
        assert server.http.get(path).status_code < 500, path


def test_the_play_bundle_is_the_deck_that_make_prints(server):
    cards = server.http.get("/api/themes/mixed/8").json()["cards"]
    assert cards == [[[s.symbol, s.face, *s.at] for s in card] for card in onematch.make().cards]
    assert not re.search(r"https?://(?!www\.w3\.org)", server.http.get("/api/themes/mixed/8").text)


def test_choices_left_to_their_defaults_are_still_told_to_the_page(server):
    deck = WebDeck(server)
    deck.edit("words", text="\n".join("acefghk"))
    draft = deck.edit("settings", style={"shape": "square"})
    for name, kind in (("printing", onematch.Printing), ("style", onematch.Style)):
        assert draft[name].keys() == {field.name for field in dataclasses.fields(kind)}


def test_a_title_or_name_that_no_font_can_print_is_told_until_it_is_changed(draft):
    def boxes(edited):
        return [note["en"] for note in edited["notes"] if "show boxes" in note["en"]]

    assert not boxes(draft.edit("title", title="Zoé 👩‍👩‍👧 猫 Ωж ❤️"))
    (note,) = boxes(draft.edit("title", title="Zoo \U00011f04"))  # Kawi, which few fonts have
    assert "boxes: Zoo \U00011f04. Write" in note
    assert not boxes(draft.edit("title", title="Zoo"))
    (note,) = boxes(draft.edit("rename", symbol=0, name="\U00011f04"))
    assert "boxes: \U00011f04. Write" in note
