"""Links as they come out of a chat or a clipboard."""

import pytest

from tests.rigs.decks import WebDeck


@pytest.mark.parametrize(
    "pasted",
    [
        "bcd fgh",
        "Room BCDFGH",
        "https://mnpqrs.example/r/BCDFGH",
        "Come! example.com/games/r/bcdfgh/screen?lang=fr, at 8",
    ],
)
def test_a_rooms_code_is_found_in_whatever_is_pasted(server, pasted):
    assert server.http.get("/join", params={"code": pasted}).headers["location"] == "/r/BCDFGH"


def test_a_rooms_link_works_with_the_punctuation_that_a_chat_took_into_it(server):
    code = server.http.post("/api/rooms", json={"name": "A"}).json()["code"]
    assert f'data-code="{code}"' in server.http.get(f"/r/{code}).").text


@pytest.mark.parametrize("tail", [".", ").", "/", "%C2%A0!", "”", "。"])
def test_every_pages_link_works_with_what_a_chat_took_into_it(server, tail):
    code = server.http.post("/api/rooms", json={"name": "A"}).json()["code"]
    deck = f"/d/{WebDeck(server).id}"
    for page in (deck, f"{deck}/practice", f"/r/{code}/screen", "/rules/tower", "/make"):
        answer = server.http.get(page + tail, follow_redirects=True)
        assert (answer.status_code, answer.url.path) == (200, page)


@pytest.mark.parametrize("path", ["//example.com/", "/nowhere.", "/api/words/fr/", "/d/gone"])
def test_no_other_address_is_guessed_at(server, path):
    assert server.http.get(server.url + path, follow_redirects=False).status_code == 404


@pytest.mark.parametrize("page", ["", "/practice"])
def test_a_decks_link_pasted_as_a_rooms_code_leads_to_the_deck(server, page):
    link = f"/d/{WebDeck(server).id}{page}"
    pasted = f"Homework: https://example.com/games{link}. Have fun!"
    assert server.http.get("/join", params={"code": pasted}).headers["location"] == link


@pytest.mark.parametrize("link", ["make#{deck}", "make?lang=fr#{deck}", "make#{deck}.{secret}"])
def test_a_makers_link_pasted_as_a_rooms_code_leads_to_play_and_not_to_edit(server, link):
    keys = server.http.post("/api/decks").json()
    answer = server.http.get("/join", params={"code": f"example.com/{link.format(**keys)}"})
    assert answer.headers["location"] == f"/d/{keys['deck']}"
