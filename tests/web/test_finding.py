"""What the maker's page asks before it changes a deck: a list's reading, and emoji by name."""

import pytest


def read(server, text):
    return server.http.post("/api/lists", content=text.encode()).raise_for_status().json()


def found(server, query, language):
    answer = server.http.get("/api/emoji", params={"q": query, "lang": language})
    return [each["text"] for each in answer.raise_for_status().json()]


def test_a_list_of_punctuation_marks_is_read_whole(server):
    marks = list(".,?!'\":;-")
    assert read(server, "\n".join(marks))["rows"] == [[mark] for mark in marks]


@pytest.mark.parametrize("text", ["l'arbre\nl'ours", "l’arbre\nl’ours", "un œuf\nun cœur"])
def test_a_lists_language_is_told_however_its_words_were_typed(server, text):
    assert read(server, text)["language"] == "fr"


@pytest.mark.parametrize(
    ("language", "typed", "proper"),
    [
        ("fr", "coeur", "cœur"),
        ("fr", "l'ours", "ours"),
        ("fr", "chats", "chat"),
        ("en", "cats", "cat"),
        ("en", "o'clock", "o’clock"),
        ("es", "el perro", "perro"),
    ],
)
def test_an_emoji_is_found_however_its_name_is_typed(server, language, typed, proper):
    wanted = found(server, proper, language)
    assert wanted[1:] and found(server, typed, language) == wanted


@pytest.mark.parametrize(
    ("language", "typed", "first"),
    [("fr", "erable", "🍁"), ("en", "hotdog", "🌭"), ("en", "👍🏽", "👍🏽"), ("en", "❤", "❤")],
)
def test_an_emoji_is_found_by_a_part_of_its_name_or_by_itself(server, language, typed, first):
    assert found(server, typed, language)[:1] == [first]


def test_a_word_with_no_emoji_finds_none(server):
    assert found(server, "desks", "en") == found(server, "'", "en") == []
