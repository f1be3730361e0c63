import re

import pytest
from babel import Locale

from onematch import full_deck
from onematch.cli import terminal
from onematch.locale import LANGUAGES, Text, catalogue
from tests.rigs.decks import WebDeck
from tests.rigs.messages import english


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_a_catalogue_has_every_text_with_the_same_blanks_and_no_other(language):
    def blanks(text):
        return set(re.findall(r"{(\w+)[:}]", text))

    translated = catalogue(language)
    assert set(translated) == set(english())
    assert [text for text in translated if blanks(text) != blanks(translated[text])] == []


@pytest.mark.parametrize(("language", "room"), [("fr", "salon"), ("es", "sala"), ("de", "r[aä]um")])
def test_a_room_has_one_name(language, room):
    place = re.compile(r"\b(a|the|this|no|that) room\b(?! for)", re.IGNORECASE)
    told = [said for text, said in catalogue(language).items() if place.search(text)]
    assert len(told) > 10
    assert [said for said in told if not re.search(room, said, re.IGNORECASE)] == []


@pytest.mark.parametrize(
    ("language", "said"),
    [
        ("en", ["0 faults", "1 fault.", "2 faults", "1000000 faults"]),
        ("fr", ["0 défaut.", "1 défaut.", "2 défauts", "1000000 défauts"]),
        ("es", ["0 fallos", "1 fallo.", "2 fallos", "1000000 fallos"]),
    ],
)
def test_a_count_agrees_with_its_noun(language, said):
    for count, words in zip((0, 1, 2, 10**6), said, strict=True):
        text = Text("Not valid: {count} {count:fault|faults}. {summary}", count=count, summary="")
        assert words in text.say(language)


def test_english_counts_agree_as_unicode_says():
    rule = Locale("en").plural_form
    for count in range(-3, 25):
        assert str(Text("{n:one|other}", n=count)) == rule(count)


def test_the_command_line_speaks_the_systems_language_or_the_one_asked_for(run, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "de_AT")
    assert "lässt sich nicht lesen" in run("check", "nowhere.txt")[2]
    assert "imposible" in run("exists", "--per-card=7", "--language=es")[1]
    assert "Symbole pro Karte" in run("build", "--help")[1]
    assert '"impossible"' in run("exists", "--per-card=7", "--json")[1]
    assert terminal.language.get() == "en"  # a run's language ends with the run


@pytest.mark.parametrize(
    ("headers", "language"),
    [
        ({"accept-language": "fr-CA,fr;q=0.9,en;q=0.8"}, "fr"),
        ({"accept-language": "nl,de;q=0.5"}, "de"),
        ({"accept-language": "nl"}, "en"),
        ({"accept-language": "fr", "cookie": "lang=en"}, "en"),
    ],
)
def test_the_browser_chooses_the_language_unless_its_user_has(server, headers, language):
    assert f'<html lang="{language}"' in server.http.get("/", headers=headers).text


def lines(cards):
    return "\n".join(" ".join(f"s{symbol}" for symbol in card) for card in cards).encode()


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_page_is_never_told_of_a_flag_or_a_command(server, language):
    def told(route, data):
        asked = {"name": "f.txt", "lang": language}
        answer = server.http.post(f"/api/{route}", params=asked, content=data).json()
        return answer.get("error") or " ".join(answer["notes"])

    deck, numbers = WebDeck(server), b"1,000\n2,000\n3,000"
    deck.edit("words", text="owl")
    texts = [
        deck.get()["notes"][0][language],
        *deck.upload("f.txt", numbers, lang=language).json()["notes"],
        *deck.upload("f.txt", b"1,one\n2,dog\n3,cat", lang=language).json()["notes"],
        *deck.upload("f.txt", "\U0010fffd".encode(), lang=language).json()["notes"],
        told("lists", bytes(range(9))),
        told("lists", lines(full_deck(4)).replace(b"s1 ", b"s2 ", 1)),
        told("lists", lines(full_deck(3)) + b"\n\n" + lines(full_deck(4)).replace(b"s", b"t")),
        told("maths/file", lines(full_deck(3)).replace(b"s1", "café".encode("cp1252"))),
    ]
    assert all(texts)
    assert [text for text in texts if re.search(r"--|onematch", text)] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_what_is_for_the_command_line_is_so_in_every_language(language):
    def has_hint(template, code):
        text = Text(template, **dict.fromkeys(re.findall(r"{(\w+)", template), 1))
        return text.say(code) != text.say(code, flags=True)

    assert [t for t in english() if has_hint(t, language) != has_hint(t, "en")] == []


def test_a_hint_is_kept_for_the_command_line_and_a_users_own_brackets_for_all():
    text = Text("{why}", why=Text("Add to {file} (--fill).", file="a (--b).txt"))
    assert (text.say("en"), str(text)) == ("Add to a (--b).txt.", "Add to a (--b).txt (--fill).")
