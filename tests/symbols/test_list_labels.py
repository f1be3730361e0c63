"""A teacher's sheet has columns that only sort its entries: a unit, a part of speech, a remark."""

import io
from itertools import cycle, product

import openpyxl
import pytest

from tests.symbols.test_lists import entries, understood

WORDS = ["owl", "fox", "bee", "cat", "dog", "elk", "ant", "hen", "yak", "ram", "cod", "eel", "bat"]
PAIRS = [[word, f"le {word}"] for word in WORDS]
SUMS = [[f"{n} × 8", f"{n * 8}"] for n in range(2, 12)]


def sheet(rows, layout, head=""):
    """In the layout, `{0}` and `{1}` are a row's own cells."""
    kinds = cycle(["noun", "verb", "noun"])
    lines = []
    for n, (row, kind) in enumerate(zip(rows, kinds, strict=False)):
        topic, some = {0: "Farm", 5: "Woods", 10: "Sea"}.get(n, ""), "hard" * (kind == "verb")
        lines += [layout.format(*row, n=n + 1, unit=n // 5 + 1, kind=kind, some=some, topic=topic)]
    return "\n".join([head, *lines])


@pytest.mark.parametrize(
    ("rows", "layout", "head"),
    [
        (PAIRS, "{0},{1},checked", "English,French,Remarks"),
        (PAIRS, "{0},{1},{some}", "English,French,Remarks"),
        (PAIRS, "{0}\t{kind}\t{1}", ""),
        (PAIRS, "Unit {unit};{0};{1}", ""),
        (PAIRS, "{unit},{0},{1},{kind}", "Unit,English,French,Type"),
        (PAIRS, "{n},{0},{1},{kind},{unit}", "No,English,French,Type,Unit"),
        (PAIRS, "{0} - {1} - {kind}", "Week 3"),
        (SUMS, "{0},{1},{kind}", ""),
        ([[word] for word in WORDS], "{unit},{0}", "Week,Word"),
        ([[word] for word in WORDS], "{0},checked", "Word,Remarks"),
        ([[word] for word in WORDS], "{0},Lesson {unit}", ""),
        # A topic that is written once, and margins that do not repeat.
        (PAIRS, "{topic},{0},{1}", "Topic,English,French"),
        (PAIRS, "{topic},{0},{1}", "Area,English,French"),
        (PAIRS, "{topic}\t{0}\t{1}", ""),
        (PAIRS, "{0},{1},{topic}", "English,French,Topic"),
        (PAIRS, "{topic};{n};{0};{1}", "Thème;N°;Anglais;Français"),
        (PAIRS, "{topic},,\n,{0},{1}", "Topic,English,French"),
        (PAIRS, "{0},{1},see page {n}", "English,French,Notes"),
        (PAIRS, "{topic}, {0}, {1}, {some}", "Topic, English, French, Notes"),
        (PAIRS, "{0}, {topic}, {1}, {n}", "English, Topic, French, Page"),
        (PAIRS, "{0},{1},{n}", "English,French,id"),
        (PAIRS, "{0},{1},{n}", "Deutsch,Englisch,Seite"),
        (PAIRS, "10{n},{0},{1}", "ID,English,French"),
        ([[word] for word in WORDS], "{topic},{0}", "Topic,Word"),
        ([[word] for word in WORDS], "{topic}\n\t{0}", ""),
        ([[word] for word in WORDS], "{0},{topic}", "Word,Notes"),
        ([[word] for word in WORDS], "{0},", "Word,Notes"),
    ],
)
def test_a_column_of_labels_gives_no_faces(rows, layout, head):
    assert entries(sheet(rows, layout, head)) == rows


def test_a_long_list_has_more_topics_than_a_deck_needs_symbols():
    rows = [[a + b, b + a + "s", a] for a, b in product(WORDS, ["ish", "ling", "ful"])]
    assert entries("\n".join(map(",".join, rows))) == [row[:2] for row in rows]


def test_a_line_with_no_label_keeps_its_faces():
    text = sheet(PAIRS, "{0},{kind},{1}") + "\nrun,,courir"
    assert entries(text) == [*PAIRS, ["run", "courir"]]


def test_the_column_is_named_in_a_note_and_can_be_kept():
    text = sheet(PAIRS, "{0},{1},{kind}")
    assert "“noun” only sorts" in " ".join(note.say("en") for note in understood(text).notes)
    assert ["noun"] in entries(text, pairs=False)
    assert entries(sheet(PAIRS, "{unit},{0},{1}"), numbered=True) == PAIRS


@pytest.mark.parametrize("layout", ["{0},{kind}", "{n},{0},{kind}"])
def test_questions_may_share_their_answers(layout):
    assert entries(sheet(PAIRS, layout))[:2] == [["owl", "noun"], ["fox", "verb"]]


def test_sums_that_share_a_total_keep_it():
    rows = [[f"{a} + {b}", f"{b} plus {a}", f"{a + b}"] for a, b in product(range(1, 7), repeat=2)]
    assert entries("\n".join(map(",".join, rows))) == rows


def test_a_list_that_is_pasted_thrice_has_no_labels():
    rows = [[*pair, f"der {pair[0]}"] for pair in PAIRS] * 3
    assert entries("\n".join(map(",".join, rows))) == rows


def test_a_table_with_no_column_of_entries_keeps_every_word():
    rows = [[a, b, c, WORDS[n % 12]] for n, (a, b, c) in enumerate(product("ab", "cde", "fgh"))]
    assert entries("\n".join(map(",".join, rows))) == [[cell] for row in rows for cell in row]


def test_a_topic_in_merged_cells_gives_no_face_and_can_be_kept():
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for pair in PAIRS:
        book.active.append(["", *pair])
    for cells, topic in [("A1:A6", "Farm"), ("A7:A13", "Sea")]:
        book.active[cells[:2]] = topic
        book.active.merge_cells(cells)
    book.save(saved)
    assert entries(saved.getvalue()) == PAIRS
    assert "“Farm” only sorts" in understood(saved.getvalue()).notes[0].say("en")
    assert ["Farm"] in entries(saved.getvalue(), pairs=False)


@pytest.mark.parametrize("numbered", [True, False])
def test_ids_in_front_follow_the_choice_of_numbering(numbered):
    text = sheet(PAIRS, "10{n},{0},{1}", "id,English,French")
    assert entries(text, numbered=numbered)[0] == ["101", *PAIRS[0]][numbered:]
    assert understood(text).taken.numbered


@pytest.mark.parametrize(
    ("layout", "head", "first"),
    [
        ("{0},{1},{n}", "Name,Symbol,Unit", ["owl", "le owl", "1"]),
        ("{0},{1},{0}s", "en,fr,id", ["owl", "le owl", "owls"]),
        ("{0},{1}", "id,en", ["owl", "le owl"]),
        ("{0},{1}", "Word,Notes", ["owl", "le owl"]),
        ("{0},{1},{topic}", "English,French,Picture", ["owl", "le owl", "Farm"]),
        ("{0},{1},{0}s", "page,paged,pages", ["page", "paged", "pages"]),
        ("\t{0}\t{1}", "cow\tvache", ["cow", "vache"]),  # a paste that lost its first tab
    ],
)
def test_faces_that_look_like_a_margin_stay(layout, head, first):
    assert first in entries(sheet(PAIRS, layout, head))[:2]


@pytest.mark.parametrize("picture", ["🦉", "owl.jpg"])
def test_a_few_pictures_in_front_are_no_topics(picture):
    text = sheet(PAIRS, "{topic},{0},{1}").replace("Farm", picture)
    assert entries(text)[0] == [picture, *PAIRS[0]]
