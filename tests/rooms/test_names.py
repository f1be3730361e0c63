"""Players' names, as people type them."""

import pytest

from onematch.rooms.state import load_state, room_bucket

SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


def opened(server, name):
    return server.http.post("/api/rooms", json={"name": name})


def name_in(server, room):
    return load_state(server.store.get(room_bucket(room.json()["code"]), "room")).members[0].name


@pytest.mark.parametrize(
    "name",
    [
        "Red 🩷",  # newer than Python 3.11
        "🪿",
        "👩\u200d🚀",
        f"Blue {SCOTLAND}",
        "آبی\u200cرنگ",  # Persian keeps two letters from joining
    ],
)
def test_a_name_is_kept_as_it_was_typed(server, name):
    assert name_in(server, opened(server, name)) == name


@pytest.mark.parametrize(
    "typed", ["Sky\u00a0Blue", "Sky\u3000Blue", "Sky\tBlue", "\u202eSky \x00 Bl\u200bue"]
)
def test_any_space_parts_a_names_words_and_control_characters_go(server, typed):
    assert name_in(server, opened(server, typed)) == "Sky Blue"


@pytest.mark.parametrize("name", ["\u200d", "\u3164", "\u2800 \u2800", "\ufe0f", SCOTLAND[1:]])
def test_a_name_that_shows_nothing_is_refused(server, name):
    assert "Type a name" in opened(server, name).text
