import contextlib
import io
import json
import random
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from onematch import InputError, build, check, full_deck, read_deck, trivial_deck, write_deck
from onematch.decks.formats.reading import parse_deck
from onematch.decks.formats.writing import FORMATS
from onematch.decks.transcript import Transcript, counted_from_one

NAMES = ["sun", "clé", "cat", "dog", "bee", "hat", "car"]
CARDS = [[NAMES[symbol] for symbol in card] for card in full_deck(3)]


def rows(separator, cards=CARDS, prefix=""):
    return "".join(
        prefix.format(n) + separator.join(card) + "\n" for n, card in enumerate(cards, 1)
    )


def crosses(mark="x", blank=""):
    return [[mark if name in card else blank for name in NAMES] for card in CARDS]


def read(text, **how):
    written = parse_deck(text if isinstance(text, bytes) else text.encode(), "deck", **how)
    return [{name.lower() for name in written.named(card)} for card in written.cards]


def workbook(cells):
    book, buffer = openpyxl.Workbook(), io.BytesIO()
    for row in cells:
        book.active.append(row)
    book.save(buffer)
    return buffer.getvalue()


# Each name bears a mark that does not show, and the accent is a character of its own.
MARKS = ["\u200e{}", "{}\u200b", "\u202a{}\u202c", "\u2068{}\u2069", "{}\u200f", "{}\xad", "{}"]
PASTED = [
    [mark.format(name.replace("é", "e\u0301" if n % 2 else "é")) for name in card]
    for n, (card, mark) in enumerate(zip(CARDS, MARKS, strict=True))
]
IN_RTF = "".join(c if c.isascii() else f"\\u{ord(c)}?" for c in rows(",", PASTED))

AS_PEOPLE_KEEP_THEM = {
    "pasted": rows(",", PASTED),
    "pasted into a workbook": workbook(PASTED),
    "pasted into a program": json.dumps(PASTED),
    "pasted into rich text": "{\\rtf1 " + IN_RTF.replace("\n", "\\par ") + "}",
    "spaces": rows("   "),
    "semicolons": "sep=;\n" + rows("; "),
    "tabs and blank rows": rows("\t").replace("\n", "\t\r\n\t\t\r\n"),
    "windows": rows(",").encode("cp1252"),
    "mac": rows(",").replace("\n", "\r"),
    "utf-16": rows("\t").encode("utf-16"),
    "title and header": "My deck\n\nCard,Symbol 1,Symbol 2,Symbol 3\n" + rows(",", prefix="{},"),
    "title with spaces": "The deck that we made in class\n" + rows(" "),
    "notes and numbers on the right": "Symbol 1,Symbol 2,Symbol 3,Note,Card\n"
    + "".join(f"{','.join(card)},seen,{n}\n" for n, card in enumerate(CARDS)),
    "crosses with a note": rows(",", [[*NAMES, "note"], *([*row, "seen"] for row in crosses())]),
    "fenced": f"```python\n{CARDS!r}\n```",
    "labels": rows(" ", prefix="Card {}: "),
    "numbered": rows(", ", prefix="{}. "),
    "numbered in Word": rows(", ", prefix="{}.\t"),
    "numbered in brackets": rows(", ", prefix="({}) "),
    "bullets": rows(", ", prefix="- "),
    "bullets from Word": rows(" ", prefix="\uf0b7\t"),
    "from a chat": "Here is a deck:\n\n" + rows(", ", prefix="* **Card {}:** "),
    "numbers first": rows(" ", prefix="{} "),
    "columns": rows(",", list(zip(*CARDS, strict=True))),
    "headed columns": rows(",", [[f"Card {n}" for n in range(1, 8)], *zip(*CARDS, strict=True)]),
    "letter case": rows(" ", [[name.upper() for name in CARDS[0]], *CARDS[1:]]),
    "python": f"# the deck\ndeck = {CARDS!r}",
    "sets": "\n".join(f"{n}: {set(card)}" for n, card in enumerate(CARDS)),
    "json": str({"cards": [{"id": 1, "symbols": card} for card in CARDS]}).replace("'", '"'),
    "sizes first": "7 3\n" + rows(" "),
    "a size a line": "7\n3\n" + rows(" "),
    "numbers, dashes and brackets": "".join(
        f"{n} - [{', '.join(c)}]\n" for n, c in enumerate(CARDS)
    ),
    "numbers and dashes": rows(" ", prefix="{} - "),
    "a word on every card": rows(" ", prefix="card => "),
    "typescript": "import type { Card } from './card'\n// it's (a) deck [sic]\n"
    f"const cards: Card[] = {CARDS!r}\nconsole.log(cards[0], cards.length)\n".replace("],", "],\n"),
    "java": "String[][] deck = " + str(CARDS).translate(str.maketrans("[]'", '{}"')) + ";",
    "calls": "def deal(deck):\n" + "".join(f"    deck.append({card})\n" for card in CARDS),
    "beside its names": f"names = {NAMES}\ndeck = {CARDS}\nsizes = [[1, 2], [1, 2], [1, 2]]",
    "objects": "[" + ",\n".join(f"{{id: {n}, symbols: {c}}}" for n, c in enumerate(CARDS)) + "]",
    "symbols as records": json.dumps(
        [
            {
                "id": n,
                "on": [{"slot": at, "id": NAMES.index(s), "name": s} for at, s in enumerate(c)],
            }
            for n, c in enumerate(CARDS)
        ]
    ),
    "records in a program": "const deck = [\n"
    + "".join("[" + ", ".join(f"{{ size: 'big', icon: '{s}' }}" for s in c) + "],\n" for c in CARDS)
    + "]",
    "a string a card": json.dumps({"cards": [", ".join(card) for card in CARDS]}),
    "numpy": str(CARDS).replace(",", ""),
    "latex": "\\begin{tabular}{|c|c|c|} % mine\n\\hline\n"
    + rows(" & ")
    .replace("\n", " \\\\ \\hline\n")
    .replace("é", "\\'e")
    .replace("sun", "\\textbf{sun}")
    + "\\end{tabular}",
    "markdown": "| Symbol 1 | Symbol 2 | Symbol 3 |\n|---|---|---|\n" + rows(" | ", prefix="| "),
    "groups": rows(" ", CARDS[:3]) + "\n" + rows(" ", CARDS[3:]),
    "crosses": rows(",", [NAMES, *crosses()]),
    "crosses among dashes": rows(" ", [NAMES, *crosses("x", "-")]),
    "dots for crosses": rows("\t", [NAMES, *crosses("●")]),
    "ones and zeros": "card;" + rows(";", [NAMES]) + rows(";", crosses("1", "0"), "{};"),
}


@pytest.mark.parametrize("kind", AS_PEOPLE_KEEP_THEM)
def test_a_file_as_people_keep_it_reads_like_a_clean_one(kind):
    assert read(AS_PEOPLE_KEEP_THEM[kind]) == list(map(set, CARDS))


def lines(card, between="\n"):
    return lambda cards: between.join(card(n, names) for n, names in enumerate(cards, 1))


def labelled(label):
    return lambda cards: rows(", ", cards, label)


def parted(separator):
    return lambda cards: rows(separator, cards)


J = ", ".join
LABELS = [
    "Carte n°{} : ", "Karte Nr. {}: ", "{}. Karte: ", "Card {} of 13: ", "Card {} (4 symbols): ",
    "Card {} -> ", "Card {} → ", "Card {} — ", "{} => ", "{}.- ", "[{}] ", "card[{}] = ",
    "Card {},", "{} | ", "Karte {};", "{}\t",
]  # fmt: skip
AS_PEOPLE_TYPE_THEM = {
    **{label: labelled(label) for label in LABELS},
    **{mark: parted(mark) for mark in (" - ", " / ", " + ", " · ", "/", ":", "、", " │ ", "    ")},
    "lettered": lines(lambda n, c: f"{chr(96 + n)}) {J(c)}"),
    "named by letters": lines(lambda n, c: f"Card {chr(64 + n)}: {J(c)}"),
    "full stops": lines(lambda n, c: f"{n}. {J(c)}."),
    "sentences": lines(lambda n, c: f"Card {n}: {J(c[:-1])} and {c[-1]}."),
    "a comma before the and": lines(lambda n, c: f"{J(c[:-1])}, and {c[-1]}"),
    "closed by semicolons": lines(lambda _, c: f"{J(c)};"),
    "in curly quotes": lines(lambda _, c: J(f"“{name}”" for name in c)),
    "a row for each card and symbol": lines(lambda n, c: "\n".join(f"{n},{s}" for s in c)),
    "a row for each symbol and card": lambda cards: workbook(
        [["symbol", "card_id"], *([s, n] for n, card in enumerate(cards) for s in card)]
    ),
    "remarks": lines(lambda n, c: f"{J(c)}  # card {n}"),
    "counted": lines(lambda _, c: f"{J(c)} ({len(c)} symbols)"),
    "on one line": lines(lambda _, c: J(c), "; "),
    "below their labels": lines(lambda n, c: f"### Card {n}\n{J(c)}\n"),
    "a symbol a line": lines(lambda n, c: f"**Carte {n} :**\n\n- " + "\n- ".join(c)),
    "paragraphs": lines(lambda _, c: "\n".join(c), "\n\n"),
    "in a cell of a chat's table": lambda cards: (
        "Here it is:\n\n| Card | Symbols |\n|---|---|\n"
        + lines(lambda n, c: f"| **{n}** | {J(c)} |")(cards)
    ),
    "a list in a cell": lambda cards: "card,symbols\n" + lines(lambda n, c: f'{n},"{c}"')(cards),
    "in a cell of a workbook": lambda cards: workbook(
        [["Card", "Symbols"], *([f"Card {n}", J(card)] for n, card in enumerate(cards, 1))]
    ),
    "a CSV opened as one column": lambda cards: workbook([",".join(card)] for card in cards),
    "numbered rows and columns": lambda cards: ",1,2,3,4\n" + rows(",", cards, "{},"),
    "headed in Spanish": lambda cards: (
        "Nota,Carta,Símbolo 1,Símbolo 2,Símbolo 3,Símbolo 4\n" + rows(",", cards, "ya,{},")
    ),
}
PHRASES = [
    "sun",
    "ice cream",
    "t-shirt",
    "key",
    "red car",
    "bee",
    "hat",
    "old oak",
    "cat",
    "dog",
    "fig",
    "tin can",
    "owl",
]


@pytest.mark.parametrize("kind", AS_PEOPLE_TYPE_THEM)
def test_a_deck_is_read_as_it_was_typed_with_any_mistake_in_it(kind):
    for names in (PHRASES, [str(n) for n in range(1, 14)]):
        cards = [[names[symbol] for symbol in card] for card in full_deck(4)]
        assert read(AS_PEOPLE_TYPE_THEM[kind](cards)) == list(map(set, cards))
        cards[5][1], cards[9] = cards[0][0], cards[9][:3]
        assert read(AS_PEOPLE_TYPE_THEM[kind](cards)) == list(map(set, cards))


@pytest.mark.parametrize("between", ["\n", ", "])
@pytest.mark.parametrize("names", ["1234567", "ABCDEFG"])
def test_the_smallest_plane_is_read_as_books_write_it(names, between):
    cards = ["".join(names[symbol] for symbol in card) for card in full_deck(3)]
    assert read(between.join(cards)) == [set(card.lower()) for card in cards]


@pytest.mark.parametrize("separator", [",", " "])
def test_the_hour_of_a_time_is_no_label(separator):
    cards = [[f"{1 + s // 4}:{s % 4 * 15:02}" for s in card] for card in full_deck(4)]
    assert read(rows(separator, cards)) == list(map(set, cards))


def test_a_faulty_deck_keeps_names_that_hold_other_separators():
    names = ["fish and chips", "1/2", "Mr. Fox Jr.", "A - B", "R2D2", "S1", "sym 4"]
    cards = [[names[symbol] for symbol in card] for card in full_deck(3)]
    cards[3][0] = names[0]
    written = parse_deck(rows(", ", cards).encode(), "deck")
    assert list(map(written.named, written.cards)) == cards


def test_make_prints_a_deck_in_sentences_but_takes_no_sums_for_one(run):
    Path("deck.txt").write_text(AS_PEOPLE_TYPE_THEM["sentences"](CARDS), "utf-8")
    symbols = json.loads(run("make", "deck.txt", "--json")[1])["symbols"]
    assert {symbol["name"] for symbol in symbols} == set(NAMES)
    cards = [[PHRASES[symbol] for symbol in card] for card in full_deck(4)]
    cards[5][1] = cards[0][0]
    Path("slip.txt").write_text(AS_PEOPLE_TYPE_THEM["sentences"](cards))
    assert "looks like a deck with faults" in run("make", "slip.txt")[2]
    sums = ["1+2", "1+4", "1+5", "1+8", "2+5", "2+8", "3+5"]
    Path("sums.txt").write_text("".join(f"{s},{int(s[0]) + int(s[-1])}\n" for s in sums))
    symbols = json.loads(run("make", "sums.txt", "--json")[1])["symbols"]
    assert sorted(symbol["name"].split(" / ")[0] for symbol in symbols) == sums
    sums = [
        f"({a} {'+-×÷'[n % 4]} {b}) × 2"
        for n, (a, b) in enumerate(["12", "13", "23", "21", "14", "24", "34"])
    ]
    Path("sums.txt").write_text("\n".join(sums), "utf-8")
    symbols = json.loads(run("make", "sums.txt", "--json")[1])["symbols"]
    assert sorted(symbol["name"] for symbol in symbols) == sorted(sums)


@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize(
    "deck",
    [
        full_deck(2),
        full_deck(8),
        full_deck(4, cyclic=True),
        build(7).deck,
        trivial_deck(3, 5),
        build(4, degree=2).deck,
        build(3, matches=2).deck,
        build(4, matches=2).deck,
        build(7, among=3).deck,
    ],
    ids=repr,
)
def test_what_is_written_is_read_back(deck, form):
    back = parse_deck(FORMATS[form](counted_from_one(deck)), "deck")
    report = check(back, time_limit=0.05, matches=deck.rule.matches, among=deck.rule.among)
    assert (report.valid, report.cards, report.symbols) == (True, len(deck), len(deck.symbols))


@pytest.mark.parametrize(
    ("first", "cards"),
    [("1 2 7", 7), ("1 3 6", 7), ("1 7", 7), ("1 2 3 7", 7), ("6 3", 6), ("6 7 3", 6)],
)
def test_a_mistyped_first_card_is_not_taken_for_the_sizes(first, cards):
    text = f"{first}\n1 4 5\n1 6 7\n2 4 6\n2 5 7\n3 4 7\n3 5 6\n"
    report = check(parse_deck(text.encode(), "deck"))
    assert (report.cards, report.valid) == (cards, cards == 6)


@pytest.mark.parametrize("suffix", ["txt", "csv", "json", "xlsx"])
def test_awkward_names_stay_text(tmp_path, suffix):
    names = ["=1+1", "<b>", "#x", "ice cream", 'say "hi", you', "-5", "@home"]
    written = Transcript(full_deck(3).cards, tuple(names))
    path = tmp_path / f"deck.{suffix}"
    write_deck(written, path)
    assert sorted(read_deck(path).names) == sorted(names)
    if suffix == "xlsx":
        assert {cell.data_type for row in openpyxl.load_workbook(path).active for cell in row} == {
            "s"
        }
    if suffix == "csv":
        assert "'=1+1" in path.read_text()


def test_crosses_named_as_a_workbook_open_in_a_spreadsheet(run):
    assert run("build", "--per-card=4", "--format=crosses", "-o", "a.XLSX")[0] == 0
    head, *rows = openpyxl.load_workbook("a.XLSX").active.values
    assert head == ("card", *map(str, range(1, 14)))
    assert [row.count("x") for row in rows] == [4] * 13
    assert "Valid. 13 cards of 4" in run("check", "a.XLSX")[1]


@pytest.mark.parametrize(
    ("names", "between"),
    [("🐶 ❤️ 🇫🇷 👍🏽 1️⃣ 👩‍🚒 🐻", ""), ("🍎 🍎🍎 🍎🍎🍎 🐟 🐟🐟 🦁👑 🐻", " ")],
)
def test_cards_of_emoji_are_checked_and_printed_as_they_were_typed(run, names, between):
    cards = [[names.split()[symbol] for symbol in card] for card in full_deck(3)]
    Path("deck.txt").write_text(rows(between, cards, "{}. "), "utf-8")
    assert read(Path("deck.txt").read_bytes()) == list(map(set, cards))
    symbols = json.loads(run("make", "deck.txt", "--json")[1])["symbols"]
    singles = sum(symbol["faces"][0]["kind"] == "emoji" for symbol in symbols)
    assert (len(symbols), singles) == (7, 3 if between else 7)


def test_stars_and_dashes_in_a_few_names_are_no_markup():
    cards = [[{"sun": "*cat*", "dog": "- bee"}.get(name, name) for name in card] for card in CARDS]
    assert read(rows(", ", cards)) == list(map(set, cards))


def test_a_workbook_with_a_margin_and_numbers():
    cards = ([None, *(float(s + 1) for s in card)] for card in full_deck(3))
    book = workbook([[None, "Dobble"], *cards])
    assert read(book) == [{str(s + 1) for s in card} for card in full_deck(3)]


def test_a_bad_first_card_is_a_fault_and_not_a_header():
    assert not check(parse_deck(("cow pig hen\n" + rows(" ")).encode(), "deck")).valid


def test_letters_that_differ_only_in_case_stay_apart_when_the_deck_needs_it():
    cards = [["aAbBcCd"[s] for s in card] for card in full_deck(3)]
    assert check(parse_deck(rows(" ", cards).encode(), "deck")).valid


def test_two_readings_are_both_named_with_their_flags():
    text = rows(" ", [[str(s + 101) for s in card] for card in full_deck(3)], "{} ")
    with pytest.raises(InputError, match=r"--numbered.*--no-numbered"):
        read(text)
    assert {len(card) for card in read(text, numbered=True)} == {3}
    assert {len(card) for card in read(text, numbered=False)} == {4}


def test_faults_give_line_numbers():
    report = check(parse_deck(b"\n1 2 3\n\n\n1 2 4\n1 5 6", "deck"))
    assert str(report.faults[0].message).startswith("line 2 and line 5")


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"\x89PNG\r\n\x1a\n\0\0\0\r",
        b"PK\x03\x04x",
        b"[1, 2]",
        b'{"version": 2}',
        b"1 2\n" * 20_000,
        b"[" * 100_000,
        b"x = " + b"(" * 100,
        b"[" * 50 + b"1" + b"]" * 50,
        b"1," * 3_000_000,
    ],
    ids=lambda data: repr(data[:12]),
)
def test_what_is_no_deck_file_is_refused_by_name(data):
    with pytest.raises(InputError, match="deck"):
        read(data)


@settings(max_examples=400)
@given(
    st.one_of(
        st.binary(max_size=60),
        st.text("12ax.,;\t \n\"'[]{}():#=&\\/-", max_size=60).map(str.encode),
    )
)
def test_any_bytes_are_either_read_or_refused(data):
    with contextlib.suppress(InputError):
        assert check(parse_deck(data, "deck"), time_limit=0.05).cards > 0


THIRTEEN = [[str(symbol + 1) for symbol in card] for card in full_deck(4)]


def test_it_says_how_the_file_was_read():
    (note,) = parse_deck(("13 4\n" + rows(" ", THIRTEEN)).encode(), "deck").notes
    assert str(note) == "Read as 13 cards of 4; skipped line 1."


@pytest.mark.parametrize(
    "text",
    [
        "Small\n" + rows(" ") + "\nLarge\n" + rows(" ", THIRTEEN),
        rows(",") + rows(",", THIRTEEN),
        f"small = {CARDS}\nlarge = {THIRTEEN}",
    ],
    ids=["titled", "joined", "code"],
)
def test_several_decks_are_told_apart(text):
    with pytest.raises(InputError, match=r"holds 2 decks: 7 cards of 3 .* 13 cards of 4 .*--part"):
        read(text)
    assert read(text, part=2) == list(map(set, THIRTEEN))


def test_bad_cards_do_not_cut_a_deck_in_two():
    cards = [*THIRTEEN[:5], THIRTEEN[5][:3], ["1", "2", "3", "4"], *THIRTEEN[7:]]
    assert len(read(rows(" ", cards))) == 13


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (rows("~", THIRTEEN), "each line is one symbol"),
        (rows(" ", [[f"<{c[0]}", *c[1:3], f"{c[3]}>"] for c in THIRTEEN]), "punctuation"),
        (
            rows(" ", [[f"{s}" + f" and{s}" * (int(s) % 3) for s in c] for c in THIRTEEN]),
            "cut at their spaces",
        ),
    ],
    ids=["no separator", "scraps", "names with spaces"],
)
def test_an_absurd_reading_is_doubted_before_the_deck(run, tmp_path, text, cause):
    (tmp_path / "deck.txt").write_text(text)
    status, out, error = run("check", "deck.txt")
    assert (status, out) == (2, "")
    assert cause in error
    assert len(check(read_deck("deck.txt")).faults) <= 3


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("cp1250", "kočka kůň řeka žába včela ježek šnek"),
        ("cp1254", "kedi köpek kuş balık ağaç çiçek güneş"),
        ("gbk", "小猫 小狗 蝴蝶 苹果 大树 太阳 月亮"),
        ("shift_jis", "ねこ いぬ とり さかな 木 花 太陽"),
    ],
)
def test_a_guessed_encoding_is_said_with_a_word_and_the_flag(encoding, words):
    data = rows(",", [[words.split()[s] for s in card] for card in full_deck(3)]).encode(encoding)
    written = parse_deck(data, "deck")
    assert set(written.names) == set(words.split())
    assert any(f"“{word}”" in str(written.notes[-1]) for word in words.split())
    assert "--encoding" in str(written.notes[-1])
    assert len(parse_deck(data, "deck", encoding=encoding).notes) == 1
    with pytest.raises(InputError, match="cannot be read as “klingon”"):
        parse_deck(data, "deck", encoding="klingon")


@pytest.mark.parametrize(
    "name",
    [
        "size-line.txt",
        "numbered-brackets.txt",
        "deck-in-code.ts",
        "latex-table.tex",
        "shift-jis.csv",
    ],
)
def test_published_decks_are_valid(shared, name):
    written = read_deck(shared / "cases" / name)
    report = check(written)
    assert (report.valid, report.cards, report.per_card) == (True, 13, 4)
    assert ("猫" in written.names) == name.startswith("shift")


@pytest.mark.parametrize("separator", [" ", ",", "\t"])
@pytest.mark.parametrize("per_card", [3, 4, 8])
def test_one_spoilt_card_never_costs_the_others_their_place(separator, per_card):
    rng = random.Random(per_card)
    for turn in range(40):
        cards = [
            [f"w{chr(97 + s % 26)}{'xyz'[s // 26]}" for s in card] for card in full_deck(per_card)
        ]
        card = cards[0 if turn % 2 else rng.randrange(len(cards))]
        card[rng.randrange(1, per_card + 1) :] = rng.sample(["owl", "elk", "yak", "cod"], turn % 5)
        written = parse_deck(rows(separator, cards).encode(), "deck")
        assert len(written.cards) >= len(cards) - 1
        assert len(written.cards) == len(cards) or "line" in str(written.notes[0])


def test_an_empty_file_is_called_empty():
    with pytest.raises(InputError, match="holds no cards"):
        parse_deck(b"", "deck")
