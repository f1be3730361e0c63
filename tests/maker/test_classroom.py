"""Decks that teach."""

import base64
import io
import json
from itertools import combinations, islice
from pathlib import Path

import numpy as np
import pypdf
import pypdfium2
import pytest
from PIL import Image

import onematch
from onematch import InputError, Printing
from onematch.games import GAMES, new_game, play_game
from onematch.maker.plan import planned
from onematch.maker.recipe import Item, Recipe
from onematch.press.cards import front
from onematch.press.drawing import png
from onematch.press.inking import inked
from onematch.press.marks import Art, Page
from onematch.press.photocopy import as_printed, photocopy_notes
from onematch.press.printing import pages_of, pdf
from onematch.symbols.symbol import Face, encode
from onematch.symbols.vector import rasterise
from onematch.symbols.words import word_face
from tests.rigs.decks import WebDeck
from tests.rigs.paper import rendered

PAIRS = list(
    zip(
        ["one", "two", "three", "four", "five", "six", "seven"],
        ["un", "deux", "trois", "quatre", "cinq", "sechs", "sept"],
        strict=True,
    )
)


def made(run, *arguments):
    status, out, error = run("make", *arguments, "--json", "-o", "deck.onematch")
    assert status == 0, error
    return json.loads(out)


def words(summary):
    return [[face["text"] for face in symbol["faces"]] for symbol in summary["symbols"]]


@pytest.mark.parametrize("count", [14, 20])
def test_every_word_is_used_and_nothing_is_added(tmp_path, count):
    design = onematch.make(words=[f"w{n}" for n in range(count)], use_all=True)
    assert len(design.symbols) == count and min(design.deck.degrees().values()) >= 2
    onematch.write(design, tmp_path / "deck.onematch")
    assert onematch.make(tmp_path / "deck.onematch").cards == design.cards


@pytest.mark.parametrize(
    ("count", "hints"),
    [(32, ["1 fewer would give 31 cards of 6."]), (31, []), (40, []), (7, []), (134, [])],
)
def test_a_list_just_over_a_full_deck_is_told_what_that_costs(count, hints):
    recipe = Recipe(items=tuple(Item(n, f"w{n}", ()) for n in range(count)), use_all=True)
    assert [str(note) for note in planned(recipe)[1] if "fewer" in str(note)] == hints


@pytest.mark.parametrize("game", GAMES)
def test_every_game_ends_or_is_refused_with_uneven_cards(game):
    from onematch.decks.thrifty import using_all
    from onematch.games.catalogue import game_type

    players = game_type(game).min_players
    try:
        dealt = new_game(game, players, deck=using_all(23))
    except InputError as error:
        assert "needs" in str(error)
    else:
        assert play_game(dealt, ["casual"] * players).over


def test_a_size_that_would_leave_words_out_is_refused():
    with pytest.raises(InputError, match="--use-all"):
        onematch.make(words=list("abcdefghijklmno"), use_all=True, per_card=3)


def test_a_front_and_a_back_always_make_a_question_and_its_answer(tmp_path):
    facts = [("3 × 8", "24"), ("4 × 6", "24"), *PAIRS[1:]]
    design = onematch.make(words=facts, two_sided=True)
    asked = design.symbols[0]
    assert (asked.name, len(design.symbols)) == ("3 × 8 / 4 × 6 / 24", 7)
    for card, back in zip(design.cards, design.backs, strict=True):
        assert sorted(s.symbol for s in card) == sorted(s.symbol for s in back)
        assert all(s.face < len(design.symbols[s.symbol].faces) - 1 for s in card)
        assert all(s.face == len(design.symbols[s.symbol].faces) - 1 for s in back)
    assert {s.face for card in design.cards for s in card if s.symbol == 0} == {0, 1}
    first, second = pages_of(design, Printing(paper="card"))[:2]
    assert second.items[1:] == front(design, design.backs[0], (first.width / 2, first.height / 2))
    assert len(pypdfium2.PdfDocument(pdf(design, Printing()))) == 4
    onematch.write(design, tmp_path / "deck.onematch")
    assert onematch.load(tmp_path / "deck.onematch").backs == design.backs
    assert len(onematch.write(design, tmp_path / "card.svg")) == 14


def test_no_colour_or_size_gives_a_match_away():
    design = onematch.make(words=["red", "blue", "green", "yellow", "pink", "brown", "gold"])
    inks = {
        tuple(np.median(p[p[..., 3] == 255], 0))
        for p in (s.faces[0].pixels() for s in design.symbols)
    }
    assert inks == {(26, 26, 26, 255)}
    ranks = [{spot.symbol: rank for rank, spot in enumerate(card)} for card in design.cards]
    assert all(a[s] != b[s] for a, b in combinations(ranks, 2) for s in a.keys() & b.keys())


def test_pale_pictures_survive_a_photocopier():
    design = onematch.make(words=list("🍌☁🌕🧀🥚⭐🐑"), title="Pale 🍌")
    document = pypdfium2.PdfDocument(
        pdf(design, Printing("card", backs=True, black_and_white=True))
    )
    for page in (document[0], document[1]):
        pixels = np.asarray(page.render(scale=6).to_pil().convert("RGB")).astype(int)
        assert np.ptp(pixels, axis=2).max() <= 2
        assert 0.02 < (pixels[..., 0] < 100).mean() < 0.3
        assert ((pixels[..., 0] > 60) & (pixels[..., 0] < 200)).mean() < 0.08


def test_a_photocopy_draws_the_emoji_of_a_word_in_outline_and_its_letters_solid():
    def black(face):
        copy = inked(face)
        drawn = (
            rasterise(copy.data, 640) if copy.format == "svg" else Image.open(io.BytesIO(copy.data))
        )
        pixels = np.asarray(drawn)
        return (pixels[pixels[..., 3] > 0][:, 0] == 0).mean()

    assert black(word_face("🌕🌕")) < 0.5
    old = onematch.load(Path(__file__).parents[1] / "fixtures/v1.onematch")
    coloured = [face for symbol in old.symbols for face in symbol.faces if face.kind == "word"]
    assert coloured and {black(face) for face in [word_face("moon"), *coloured]} == {1}


def test_a_photocopy_keeps_words_as_sharp_as_type():
    document = pdf(onematch.make(words=PAIRS), Printing(black_and_white=True))
    assert not any(page.images for page in pypdf.PdfReader(io.BytesIO(document)).pages)


@pytest.mark.parametrize("size", [15, 40])
def test_a_photocopy_keeps_the_features_of_a_dim_photo(size):
    """Soft stripes, 30 greys apart, stand for eyes and a mouth in poor light."""
    stripes = np.tile(np.sin(np.linspace(0, 16 * np.pi, 800)), (800, 1))
    photo = encode(Image.fromarray((80 + 15 * stripes).astype(np.uint8)).convert("RGB"), "JPEG")
    page = Page(
        size, size, [Art(Face("photo", "jpg", photo, 800, 800, b""), size / 2, size / 2, size)]
    )
    (copy,) = as_printed([page], Printing(black_and_white=True))
    paper = Image.open(io.BytesIO(png(copy, 600))).convert("L").resize((800, 800))
    middle, light = np.asarray(paper)[100:700, 100:700], stripes[100:700, 100:700]
    assert middle[light > 0.5].mean() - middle[light < -0.5].mean() > 90
    assert ((middle > 60) & (middle < 200)).mean() < 0.25


def test_a_photocopy_keeps_a_childs_strokes_as_they_are_and_dots_what_is_coloured_in():
    paper = np.full((640, 640, 4), 255, np.uint8)
    paper[100:300, 100:106, :3], paper[100:300, 114:120, :3] = (40, 40, 200), (250, 220, 40)
    paper[350:550, 350:550, :3] = (220, 60, 50)
    drawing = Face("picture", "png", encode(Image.fromarray(paper), "PNG"), 640, 640, b"")
    black = np.asarray(Image.open(io.BytesIO(inked(drawing).data)))[..., 0] == 0
    assert np.flatnonzero(black[200, :320])[-12:].tolist() == [*range(100, 106), *range(114, 120)]
    assert 0.05 < black[380:520, 380:520].mean() < 0.4


@pytest.mark.parametrize("shop", [None, "mpc"])
def test_the_preview_of_a_photocopy_has_no_colour(server, shop):
    deck = WebDeck(server)
    deck.edit("words", text="\n".join("🍎🐕🐈🚗🌵🔑🎈"))
    sheet = deck.post("sheet", json={"shop": shop, "black_and_white": True}).json()
    front = Image.open(io.BytesIO(base64.b64decode(sheet["sides"][0]))).convert("RGB")
    assert np.ptp(np.asarray(front), axis=2).max() <= 2 < np.ptp(np.asarray(front))


def test_drawings_that_differ_only_in_colour_are_named_for_a_photocopier(run):
    Path("list.txt").write_text("\n".join("🍎🍏💙💚🐕🐈🚗"), "utf-8")
    assert "look alike" not in run("make", "list.txt")[2]
    told = run("make", "list.txt", "--black-and-white")[2]
    assert "the game: apple, green apple, blue heart, green heart. Replace" in told
    assert photocopy_notes(onematch.make(), Printing(black_and_white=True)) == []


def test_a_list_of_colours_is_pictured_in_swatches_that_can_be_told_apart():
    words = [
        "rouge",
        "orange",
        "jaune",
        "vert",
        "bleu",
        "violet",
        "marron",
        "noir",
        "blanc",
        "rose",
        "gris",
    ]
    design = onematch.make(words=words, illustrate=True, language="fr", use_all=True)
    assert [len(symbol.faces) for symbol in design.symbols] == [2] * len(words)
    assert not any("alike" in note.say("en") for note in design.notes)


def test_a_list_is_pictured_in_its_own_language_unless_one_is_named(run):
    Path("list.txt").write_text("rouge\nbleu\nvert\nrose\ncoin\nle chat\nla pomme", "utf-8")
    assert "stay bare: coin." in run("make", "list.txt", "--illustrate")[2]
    assert "bare: rouge" in run("make", "list.txt", "--illustrate", "--language=en")[2]


def test_a_deck_of_things_to_count_is_saved_printed_and_credited(run):
    counts = [["🍎" * count, str(count)] for count in range(2, 9)]
    Path("counts.csv").write_text("\n".join(map(",".join, counts)), "utf-8")
    names = [symbol["name"] for symbol in made(run, "counts.csv", "--two-sided")["symbols"]]
    assert names == list(map(" / ".join, counts))
    assert run("make", "deck.onematch", "--paper=card")[0] == 0
    front, back = islice(rendered(document := Path("deck.pdf").read_bytes(), 3), 2)
    reds = [(side[..., 0] - side[..., 1].astype(int) > 100).mean() for side in (front, back)]
    assert reds[0] > 0.1 and reds[1] == 0
    assert "Twemoji" in pypdf.PdfReader(io.BytesIO(document)).metadata.subject


@pytest.mark.parametrize(
    "lines",
    [
        "🔴🔵🔴 🔵🔴🔵 🔴🔴🔵 🟢🔵🟢 🟢🟢🔴 🟡🔴🟡 🟡🟡🔵",
        "🦁👑🌍 🔍🐠🌊 🧸📖🤠 🚢🧊🌊 🐼🥋🍜 👸🍎🧙 🧙⚡👓",
    ],
)
def test_patterns_and_riddles_of_emoji_are_not_taken_for_cards(run, lines):
    Path("list.txt").write_text("\n".join(lines.split()), "utf-8")
    assert [symbol["name"] for symbol in made(run, "list.txt")["symbols"]] == lines.split()


def test_the_early_readers_a_has_one_storey():
    def hole(font):  # the height of its counter, as a share of the letter's
        import cv2

        paper = (word_face("a", font).pixels()[..., 3] < 128).astype("uint8")
        _, _, boxes, _ = cv2.connectedComponentsWithStats(np.pad(paper, 1, constant_values=1))
        return boxes[-1][3] / len(paper)

    assert hole("early-reader") > 0.45 > 0.3 > hole(None)


def test_words_get_pictures_and_the_bare_are_named(run, tmp_path):
    (tmp_path / "list.txt").write_text(
        "der Hund\ndie Äpfel\nTisch\nKatze\nKater\nHaus\nBaum", "utf-8"
    )
    summary = made(run, "list.txt", "--illustrate", "--language=de")
    assert words(summary)[:5] == [
        ["der Hund", "🐕"],
        ["die Äpfel", "🍎"],
        ["Tisch"],
        ["Katze", "🐈"],
        ["Kater"],
    ]
    assert any("Tisch, Kater" in note for note in summary["notes"])


@pytest.mark.parametrize(
    ("line", "faces"),
    [("- {}", "{}"), ("\uf0b7\t{}", "{}"), ("the {}", "the {}"), ("{} = {}", "{} / {}")],
)
def test_a_list_in_sections_is_taken_neither_for_two_decks_nor_for_a_faulty_one(run, line, faces):
    lines = [line.format(*pair) for pair in PAIRS]
    Path("list.txt").write_text("\n".join(["Few:", *lines[:4], "", "More:", *lines[4:]]), "utf-8")
    names = [symbol["name"] for symbol in made(run, "list.txt")["symbols"]]
    assert names == [faces.format(*pair) for pair in PAIRS]


def test_a_file_of_two_decks_is_not_made_into_a_list(run):
    Path("two.txt").write_text("\n".join(run("build", f"--per-card={n}")[1] for n in (3, 4)))
    assert "holds 2 decks" in run("make", "two.txt")[2]
    assert made(run, "two.txt", "--part=2")["cards"] == 13


def test_a_deck_file_prints_that_very_deck(run, tmp_path, shapes):
    names = ["owl", "fox", "bee", "cat", "dog", "elk", "ant"]
    cards = [[names[s] for s in card] for card in onematch.full_deck(3)][::-1]
    (deck := tmp_path / "deck.txt").write_text("\n".join(map(" ".join, cards)))
    design = onematch.make(deck, words=[("owl", "hibou")])
    printed = [{design.symbols[s.symbol].name[:3] for s in card} for card in design.cards]
    assert printed == list(map(set, cards)) and "owl / hibou" in [s.name for s in design.symbols]
    assert {s.faces[0].kind for s in onematch.make(deck, shapes).symbols} == {"picture"}
    deck.write_text(deck.read_text().replace("owl", "fox", 1))
    assert "onematch check" in run("make", deck)[2]


@pytest.mark.parametrize(("flag", "cards"), [("--matches=2", 16), ("--among=3", 8)])
def test_other_rules_are_printed(run, flag, cards):
    assert made(run, flag)["cards"] == cards
    assert onematch.check(onematch.load("deck.onematch").deck).valid


def test_too_many_pictures_give_the_largest_legible_deck_and_say_why():
    from onematch.maker.plan import choose

    deck, notes = choose(570, None, None)
    assert len(deck) == 133 and "legibly" in str(notes[-1])


@pytest.mark.parametrize(
    ("name", "count", "first"),
    [
        ("words.json", 13, ["owl"]),
        ("words-in-code.py", 13, ["Owl"]),
        ("pairs.xlsx", 13, ["owl", "hibou"]),
        ("deck-to-print.txt", 13, ["owl"]),
        ("czech-1250.txt", 13, ["kočka"]),
        ("number-pairs.txt", 13, ["1", "un"]),
        ("numbering-with-gap.csv", 8, ["apple"]),
        ("dash-pairs.txt", 7, ["apple", "pomme"]),
        ("thousands.txt", 7, ["1,000"]),
    ],
)
def test_real_lists(run, shared, name, count, first):
    found = words(made(run, shared / "cases" / name))
    assert (len(found), found[0], {len(faces) for faces in found}) == (count, first, {len(first)})


def test_real_lists_are_used_whole(run, shared):
    spanish = made(
        run, shared / "cases/spanish-40.txt", "--use-all", "--illustrate", "--language=es"
    )
    assert (spanish["cards"], [len(faces) for faces in words(spanish)]) == (25, [2] * 40)
    tables = made(run, shared / "cases/times-tables.csv", "--use-all")
    assert (len(words(tables)), sum(len(faces) - 1 for faces in words(tables))) == (37, 45)
    assert not any("on no card" in note for note in tables["notes"])
