"""Word lists as people type and save them."""

import contextlib
import io
import json
import zipfile
from datetime import date, time
from itertools import product
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from onematch import InputError
from onematch.files.documents import read_document
from onematch.symbols.list_cells import ListChoices
from onematch.symbols.wordlist import understand

ANIMALS = [["dog"], ["ice cream"], ["été"]]
PAIRS = [["dog", "chien"], ["cat", "chat"], ["7 × 8", "56"]]
FOUR = [*PAIRS[:2], ["owl", "hibou"], ["old", "vieux, vieille"]]
GO = ["go", "went", "gone"]
NUMBERS = [["1", "eins"], ["2", "zwei"], ["3", "drei"]]
SIX = ["owl", "fox", "bee", "cat", "ice cream", "été"]


def understood(data, among_pairs=False, **choices):
    document = read_document(data if isinstance(data, bytes) else data.encode(), "list")
    return understand(document, "list", ListChoices(**choices), among_pairs=among_pairs)


def entries(data, **how):
    return [row.cells for row in understood(data, **how).rows]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("dog\n\n ice  cream \r\nété", ANIMALS),
        ("dog, ice cream, été", ANIMALS),
        ('dog\n"ice\ncream"\nété', ANIMALS),
        ("Words\ndog\nice cream\nété", ANIMALS),
        ("This week:\n1. dog\n2) ice cream\n3 - été", ANIMALS),
        ("- dog\n- ice cream\n• été", ANIMALS),
        ("1 dog\n2 ice cream\n3 été", ANIMALS),
        ('Spelling\nNo;Word\n1;dog\n2;"ice cream"\n;\n3;été', ANIMALS),
        ("1,dog\n2,ice cream\n4,été", ANIMALS),
        (
            r"{\rtf1\ansi\ansicpg1252{\fonttbl\f0 Arial;}\f0 dog\par ice cream\par \'e9t\'e9}",
            ANIMALS,
        ),
        ("English\tFrench\ndog\tchien\ncat\tchat\n7 × 8\t56", PAIRS),
        ("dog = chien\ncat = chat\n7 × 8 = 56", PAIRS),
        (
            "dog - chien\ncat – chat\n7 × 8 -> 56".replace("7 × 8 -> 56", "ice-cream - glace"),
            [*PAIRS[:2], ["ice-cream", "glace"]],
        ),
        ("dog: chien\ncat : chat", PAIRS[:2]),
        ("dog - chien", PAIRS[:1]),
        ("\u200eWord\n\u200e\n\u202adog\u202c\nice cream\u200f\nété", ANIMALS),
        ("🐶 dog\nice cream 🍦\n☀️ été", [["dog", "🐶"], ["ice cream", "🍦"], ["été", "☀️"]]),
        ("1. 🐶 dog\n2. 🐱 cat\n3. yak", [["dog", "🐶"], ["cat", "🐱"], ["yak"]]),
        ("⚽\ufe0f ball\n☕\ufe0f tea", [["ball", "⚽\ufe0f"], ["tea", "☕\ufe0f"]]),
        ("🐶🇫🇷 ⚽\ufe0f👍🏽❤️", [["🐶"], ["🇫🇷"], ["⚽"], ["👍🏽"], ["❤️"]]),
        ("🦁👑", [["🦁👑"]]),
        ("🍎🍎🍎🍎🍎", [["🍎🍎🍎🍎🍎"]]),
        ("Yay🐶🐱🐭🐹", [["Yay🐶🐱🐭🐹"]]),
        ("1 - 🍎\n2 - 🍎🍎\n3 - 🍎🍎🍎", [["1", "🍎"], ["2", "🍎🍎"], ["3", "🍎🍎🍎"]]),
        ("1. ●\n2. ● ●\n3. ● ● ●", [["1", "●"], ["2", "● ●"], ["3", "● ● ●"]]),
        ("1. 🦁👑\n2. 🚢🧊\n3. 🐼🥋🍜", [["🦁👑"], ["🚢🧊"], ["🐼🥋🍜"]]),
        ("▶ dog\n▶ cat", [["dog"], ["cat"]]),
        ("✅ dog\n✅ ice cream\n- été", ANIMALS),
        ("🩷 dog\n🩷 ice cream\n🩷 été", ANIMALS),  # newer than Python 3.11
        ("👉🏽 dog\n👉🏽 ice cream\n👉🏽 été", ANIMALS),
        ("🇫🇷 dog\n🇫🇷 ice cream\n🇫🇷 été", ANIMALS),
        ("⭐\ufe0f dog\n⭐ ice cream\n- été", ANIMALS),
        ("🇫🇷 France\n🇫🇮 Finland", [["France", "🇫🇷"], ["Finland", "🇫🇮"]]),
        ("\uf0b7\tdog\n\uf0b7\tice cream\no\tété", ANIMALS),
        ("- [ ] dog\n- [x] ice cream\n•été", ANIMALS),
        ("a) dog\nb) ice cream\n(3) été", ANIMALS),
        ("## Pets\n- **dog**\n- *ice cream*\n\n## Seasons\n- **été**\n- yak", [*ANIMALS, ["yak"]]),
        ("1. **dog:** chien\n2. **cat**: chat", PAIRS[:2]),
        ("dog\u2028ice cream\u2029été", ANIMALS),
        ("dog      chien\ncat      chat\n7 × 8    56", PAIRS),
        ("dog    chien\ncat    chat\n7 × 8  56", PAIRS),
        ("猫、犬、鳥，魚", [["猫"], ["犬"], ["鳥"], ["魚"]]),
        ("dog · ice cream · été · yak", [*ANIMALS, ["yak"]]),
        ("猫：cat\n犬：dog", [["猫", "cat"], ["犬", "dog"]]),
        ("猫，cat\ndog，犬", [["猫", "cat"], ["dog", "犬"]]),
        ("dog ....... chien\ncat........chat", PAIRS[:2]),
        ("dog (chien)\ncat (chat)\nowl (hibou)\nold (vieux, vieille)", FOUR),
        ("dog - chien; cat - chat; owl - hibou; old - vieux, vieille;", FOUR),
        ("dog = chien, cat = chat, owl = hibou, a = b", [*FOUR[:3], ["a", "b"]]),
        ("dog,chien;cat,chat;owl,hibou;a,b", [*FOUR[:3], ["a", "b"]]),
        ("go - went - gone\nbe - was / were - been", [GO, ["be", "was / were", "been"]]),
        (
            "go / went / gone\ngo / went / gone / going\na / b / c",
            [GO, [*GO[:2], "gone / going"], list("abc")],
        ),
        ("A. dog\nB. ice cream\nC) été", ANIMALS),
        ("1. dog ______ ______\n2. ice cream ____\n3. été", ANIMALS),
        ("7 × 8 = ___\n6 × 9 = ___", [["7 × 8"], ["6 × 9"]]),
        ("“dog”, « ice cream », 'été'", ANIMALS),
        ("Words: 1. dog, 2. ice cream, 3. été 4.yak", [*ANIMALS, ["yak"]]),
        ("1) dog\t3) ice cream\n2) été     4) yak", [*ANIMALS, ["yak"]]),
        ("1. dog - chien 3. cat - chat\n2. owl - hibou 4. old - vieux, vieille", FOUR),
        (
            "| Pet | Son nom |\n|---|:--|\n| dog | chien |\n\nMore:\nA | B\n--- | ---\ncat | chat",
            PAIRS[:2],
        ),
        *(
            (f"1{mark}dog\n2{mark}ice cream\n3{mark}été", ANIMALS)
            for mark in (".- ", ".-", ". - ", ".) ", "°) ", "/ ", "- ", "、", "．")
        ),
        *(
            (f"{a}dog\n{b}ice cream\n{c}été", ANIMALS)
            for a, b, c in (
                ("#1 ", "#2 ", "#3 "),
                ("[1] ", "[2] ", "[3] "),
                ("（1）", "（2）", "（3）"),
                ("① ", "②", "③ "),
                ("a.) ", "b.- ", "c.- "),
                ("[ ] ", "[x] ", "[] "),
                ("— ", "・", "*"),
            )
        ),
        *(
            (f"dog{sign}chien\ncat{sign}chat", PAIRS[:2])
            for sign in (" <-> ", " --> ", "<=>", " == ", " ⇒ ", " ➡️ ", " ➔ ", "- ")
        ),
        ("pre- and post-war\nsun- or moonlit", [["pre- and post-war"], ["sun- or moonlit"]]),
        ("pre- - before\nre- - again", [["pre-", "before"], ["re-", "again"]]),
        ("① eins\n② zwei\n③ drei", NUMBERS),
        ("der Tag, -e - day\nbon, bonne - good", [["der Tag, -e", "day"], ["bon, bonne", "good"]]),
        ("10 - ? = 4\n9 - __ = 3", [["10 - ?", "4"], ["9 - __", "3"]]),
        ("5 - x = 2,3\n6 - 2y = 2,2", [["5 - x = 2", "3"], ["6 - 2y = 2", "2"]]),
        ("5 - (-3) = 8\n4 - √9 = 1", [["5 - (-3)", "8"], ["4 - √9", "1"]]),
        ("10 - ?,4\n9 - x²,3", [["10 - ?", "4"], ["9 - x²", "3"]]),
        ("1 - x + 1 = 2\n2 - (3) = 3", [["x + 1", "2"], ["(3)", "3"]]),
        ("1,50 €\n12,5%\n0,5 kg", [["1,50 €"], ["12,5%"], ["0,5 kg"]]),
        ("C:\\a.jpg dog\nC:/b.jpg cat", [["C:\\a.jpg", "dog"], ["C:/b.jpg", "cat"]]),
        ("dog:/dɒɡ/\ncat:/kæt/", [["dog", "/dɒɡ/"], ["cat", "/kæt/"]]),
        ("1 - дом 1\n3 - кот 2", [["дом 1"], ["кот 2"]]),
        ("1 - a = to\n2 - y = and", [["a", "to"], ["y", "and"]]),
        ("1/2 = 0,5\n1/4 = 0,25", [["1/2", "0,5"], ["1/4", "0,25"]]),
        ("2 x 1,5 = 3\n1,5 kg = 1500 g", [["2 x 1,5", "3"], ["1,5 kg", "1500 g"]]),
        ("0,5 - un demi\n0,25 - un quart", [["0,5", "un demi"], ["0,25", "un quart"]]),
        ("1,7 × 8 = 56\n2,6 × 9 = 54", [["1", "7 × 8 = 56"], ["2", "6 × 9 = 54"]]),
        ("1.- dog 2.- ice cream 3.- été 4.- yak", [*ANIMALS, ["yak"]]),
        ("21 - dog\n22 - ice cream\n24 - été", ANIMALS),
        ("1. -ing\n2. -ed", [["-ing"], ["-ed"]]),
        ("1492 - sail\n1066 - fight", [["1492", "sail"], ["1066", "fight"]]),
        ("1969: Moon", [["1969", "Moon"]]),
        ("2 – He\n6 – C\n26 – Fe", [["2", "He"], ["6", "C"], ["26", "Fe"]]),
        ("12 - douze\n13 - treize", [["12", "douze"], ["13", "treize"]]),
        ("20. veinte\n30. treinta", [["20", "veinte"], ["30", "treinta"]]),
        ("1.º - primero\n2.ª - segunda", [["1.º", "primero"], ["2.ª", "segunda"]]),
        ("1.jpg,dog\n2.PNG,cat", [["1.jpg", "dog"], ["2.PNG", "cat"]]),
        ("1.jpg, 2.jpg, 3.jpg, 4.jpg", [[f"{n}.jpg"] for n in "1234"]),
        ("1.gift\n2.gifts", [["gift"], ["gifts"]]),
        ("my dog.jpg big dog\n2.png cat", [["my dog.jpg", "big dog"], ["2.png", "cat"]]),
        ("Datei;Text\na.jpg;a\nb.jpg;b\nc.jpg;c", [[f"{c}.jpg", c] for c in "abc"]),
        # None of these is a bullet, bold, a heading or a list on one line.
        ("● disc\n■ square\n★ star", [["● disc"], ["■ square"], ["★ star"]]),
        ("♥ 2\n♥ 5\n√ x\n√ y\n√ z", [["♥ 2"], ["♥ 5"], ["√ x"], ["√ y"], ["√ z"]]),
        ('speech\t"\nask\t?', [["speech", '"'], ["ask", "?"]]),
        ('"\tspeech\n?\task', [['"', "speech"], ["?", "ask"]]),
        ("-ing\n-ed\no leão", [["-ing"], ["-ed"], ["o leão"]]),
        ("2*x*y\n2**a + 3**b\na * b * c", [["2*x*y"], ["2**a + 3**b"], ["a * b * c"]]),
        ("To\nFrom:\nSubject:", [["To"], ["From:"], ["Subject:"]]),
        ("!\n?\n:\n...", [["!"], ["?"], [":"], ["..."]]),
        ("(1 - x)²\n(2)(3)", [["(1 - x)²"], ["(2)(3)"]]),
        ("你好，世界", [["你好，世界"]]),
        ("A. apple\nB. ball\nC. cat", [["A. apple"], ["B. ball"], ["C. cat"]]),
        ("9 - 4, 2 + 2, 3 × 3, 8 ÷ 2", [["9 - 4"], ["2 + 2"], ["3 × 3"], ["8 ÷ 2"]]),
        ("1, go, went, gone\n2, a, b, c", [GO, ["a", "b", "c"]]),
        ("In other words\nshopping list", [["In other words"], ["shopping list"]]),
        ("A. Lincoln\nJ. Austen", [["A. Lincoln"], ["J. Austen"]]),
        ("am 1. Mai\nam 2. Mai\nam 3. Mai\nam 4. Mai", [[f"am {n}. Mai"] for n in "1234"]),
        ("It is ___,hot\nI ___ it,like", [["It is ___", "hot"], ["I ___ it", "like"]]),
        ("'tis\n“Hi”\ndog", [["'tis"], ["“Hi”"], ["dog"]]),
        ("dog | chien\n------\ncat | chat", PAIRS[:2]),
        ("你好，世界\n再见，朋友", [["你好，世界"], ["再见，朋友"]]),
        ("a (m.)\nb (f.)\nc (m.)\nd (f.)", [["a (m.)"], ["b (f.)"], ["c (m.)"], ["d (f.)"]]),
        ("Al (3)\nBo (4)\nCy (5)\nDi (6)", [["Al (3)"], ["Bo (4)"], ["Cy (5)"], ["Di (6)"]]),
        ("3:15, 4:30, 12:00, 1:05", [["3:15"], ["4:30"], ["12:00"], ["1:05"]]),
        ("🐶\n🐱\nété", [["🐶"], ["🐱"], ["été"]]),
        (
            "big - grand, grande\nold - vieux, vieille",
            [["big", "grand, grande"], ["old", "vieux, vieille"]],
        ),
        ("1, eins\n2, zwei\n3, drei", NUMBERS),
        ("1 - eins\n2 - zwei\n3 - drei", NUMBERS),
        (
            "1,1\n2,4\n3,9\n4;x".replace("\n4;x", "").replace(",", ";"),
            [["1", "1"], ["2", "4"], ["3", "9"]],
        ),
        ("10,ten\n20,twenty\n50,fifty", [["10", "ten"], ["20", "twenty"], ["50", "fifty"]]),
        ("1,000\n1,000,000\n45", [["1,000"], ["1,000,000"], ["45"]]),
        ("1,000, a thousand\n2,500, a lot", [["1,000", "a thousand"], ["2,500", "a lot"]]),
        ("10 × 10,100\n10 × 20,200", [["10 × 10", "100"], ["10 × 20", "200"]]),
        ("0,5\n1,25\n3", [["0,5"], ["1,25"], ["3"]]),
        ("1.5\n2.5\n3.75", [["1.5"], ["2.5"], ["3.75"]]),
        ("1\n2\n3", [["1"], ["2"], ["3"]]),
        ("1 - 1\n2 - 1\n5 - 2", [["1 - 1"], ["2 - 1"], ["5 - 2"]]),
        ("3:15\n4:30\n12:00", [["3:15"], ["4:30"], ["12:00"]]),
        ("<b>\n=1+1\n#x", [["<b>"], ["=1+1"], ["#x"]]),
        ("go (went gone)\nsee (saw seen)\nbe", [["go (went gone)"], ["see (saw seen)"], ["be"]]),
        ("go (went, gone),aller\nbe,être", [["go (went, gone)", "aller"], ["be", "être"]]),
        (json.dumps(SIX), [[word] for word in SIX]),
        (json.dumps({"title": "Mine", "words": SIX}), [[word] for word in SIX]),
        (json.dumps(dict(PAIRS)), PAIRS),
        (json.dumps({"dog\u200e": "chien", "cut \ud83d": "\ud83d"}), [PAIRS[0], ["cut ?", "?"]]),
        (json.dumps([{"en": a, "fr": b} for a, b in PAIRS]), PAIRS),
        (json.dumps([[{"en": a, "fr": b} for a, b in PAIRS]] * 3), PAIRS),
        (f"import os\n# it's mine\nwords = {SIX}\nprint(words[0], 'done')", [[w] for w in SIX]),
        (f"const pairs = {PAIRS};", PAIRS),
        (f"const pairs = {[*PAIRS[:2], ['Sums:'], PAIRS[2]]};", PAIRS),
    ],
)
def test_a_list_as_people_write_it(text, wanted):
    assert entries(text) == wanted


@pytest.mark.parametrize(
    "form",
    [
        "{1} - {2},",
        "{1}: {2};",
        '"{1}": "{2}",',
        "Q: {1}\nA: {2}",
        "{0}. **Front:** {1}\n   **Back:** {2}\n",
        "Q{0} : {1}\nR{0} : {2}",
        "{1}\n{2}\n",
    ],
)
def test_pairs_closed_by_a_mark_or_on_two_lines_are_read_and_read_again_as_taken(form):
    pairs = [*FOUR[:3], ["hen", "poule"]]
    text = "\n".join(form.format(n, *pair) for n, pair in enumerate(pairs, 1))
    words = understood(text)
    assert [row.cells for row in words.rows] == entries(text, **words.taken._asdict()) == pairs
    assert entries(text, pairs=False) == [[word] for pair in pairs for word in pair]


SUMS = [
    "2 × ({a} + {b})", "({a} - {b}) × 2", "(x + {a})(x - {b})", "(({a} + 1) × (2 + {b}))",
    "2 × [({a} + 2) - ({b} - 1)]", "√({a} + {b})", "max({a}, {b})", "({a}, {b})", "(-{a} ; {b})",
    "{a} - (-{b})", "{a}x - {b}", "{a} - ?", "|{a} - {b}|", "{a},{b} + 0,5", "[Cu(NH3){a}]",
]  # fmt: skip


@pytest.mark.parametrize("form", SUMS)
@pytest.mark.parametrize("mark", [None, " = ", "\t", " → ", ";"])
def test_brackets_bars_and_minus_signs_stay_in_their_sums(form, mark):
    sums = [form.format(a=a, b=b) for a, b in [(7, 2), (3, 11), (9, 4), (4, 6), (5, 9)]]
    wanted = [[text, str(n)] if mark else [text] for n, text in enumerate(sums, 40)]
    text = "\n".join((mark or "").join(cells) for cells in wanted)
    assert entries(text) == entries(text, **understood(text).taken._asdict()) == wanted


@pytest.mark.parametrize(
    "form", ["({}, {})", "[{}, {}],  # seen", "{{{}; {}}}", "add({!r}, {!r});", "- ({}, {})"]
)
def test_brackets_round_a_whole_pair_are_taken_off(form):
    pairs = [*FOUR[:3], ["hen", "poule"]]
    assert entries("\n".join(form.format(*pair) for pair in pairs)) == pairs


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("1914 (the Great War)\n1066 (a battle)\n1492 (a voyage)\n1789 (a riot)", "1789|a riot"),
        ("pairs = [(2, 4), (3, 9), (5, 25)]\nprint(pairs)", "5|25"),
        ("words = [owl, fox, bee, ice cream]", "ice cream"),
        ("1,2 × 3,6\n2,4 × 5,20\n3,6 × 7,42", "6 × 7|42"),
        ("7² - 49\n8² - 64", "8²|64"),
        ("1:30 - half past one\n3:00 - three\n13:00 - 1 p.m.", "13:00|1 p.m."),
        ("| Word | Sense |\n|--|---|\n| big | wide, tall |\n| sad | low, blue |", "sad|low, blue"),
        (
            "".join(f"amo{n}, amare, amavi, amatum = love\n" for n in "abcdefg"),
            "amog, amare, amavi, amatum|love",
        ),
        ("2x = 6 → x = 3\nx >= 1 -> yes\n3x = 15 => x = 5", "3x = 15|x = 5"),
        ("1/2 = 0,5 = 50 %\n1/4=0,25=25 %", "1/4|0,25|25 %"),
        ("go = went = gone\nsee = saw = seen", "see|saw|seen"),
        ("1 m = 100 cm = 1000 mm\n2 m = 200 cm = 2000 mm", "2 m|200 cm|2000 mm"),
        ("E = mc² = energy\nF = ma = force", "F = ma|force"),
        ("x² = 4 = ±2\ny² = 9 = ±3", "y² = 9|±3"),
        ("? + 2 = 5 = 3\n__ + 1 = 4 = 3", "__ + 1 = 4|3"),
        ("Who wrote Hamlet? Shakespeare\nWhat is 2 + 2? 4", "What is 2 + 2?|4"),
        ("¿Qué tal? How are you?\nOù es-tu ? Where are you?", "Où es-tu ?|Where are you?"),
        ("Who is it?\nWhy? Why not?\nWhere are you?", "Where are you?"),
        ("10 ? 5\n8 ? 2", "8 ? 2"),
        ("- `if` - a choice\n- `for` - `while`", "for|while"),
        ("← = left\nup = ↑\n→ = right", "→|right"),
        ("-dog\n-elephant\n-cat", "cat"),
        ("-ing\n-ed\n-ation\n-ly", "-ly"),
        ("dog: ____\ncat - ____\nMrs. ____\nowl : ____", "owl"),
        ("le chien ........\nle chat ………", "le chat"),
        ("7 + 2 = ?\n3 + 8 = ?", "3 + 8"),
    ],
)
def test_a_worksheet_is_cut_where_its_author_meant(text, last):
    assert entries(text)[-1] == last.split("|")


def test_entries_that_all_look_like_headings_are_kept():
    words = ["try:", "else:", "finally:", "except:", "while True:"]
    assert entries("\n".join(words)) == [[word] for word in words]


@pytest.mark.parametrize(
    ("separator", "forms"),
    [
        ("dash", ["{}-{}", "{} -{}", "{} - {}"]),
        ("colon", ["{}:{}", "{} : {}"]),
        ("slash", ["{}/{}", "{} / {}"]),
        ("brackets", ["{}({})"]),
    ],
)
def test_a_separator_that_is_named_parts_the_lines_however_it_is_spaced(separator, forms):
    for form, pairs in product(forms, [PAIRS[:2], [["30", "70"], ["90", "10"]]]):
        assert entries("\n".join(form.format(*p) for p in pairs), separator=separator) == pairs
    assert entries("dog - chien\ncat - chat\nt-shirt", separator=separator)[-1] == ["t-shirt"]


def test_a_web_page_that_is_named_as_a_spreadsheet_is_refused_but_its_tags_can_be_learnt():
    rows = "".join(f"<tr><td>{a}</td><td>{b}</td></tr>\n" for a, b in PAIRS)
    with pytest.raises(InputError, match=r"list is not a spreadsheet .* Save it as CSV"):
        entries(f"<html><table>\n{rows}</table></html>")
    assert entries("<table>\n<tr>\n</tr>") == [["<table>"], ["<tr>"], ["</tr>"]]


def test_only_labels_that_take_turns_make_pairs_of_lines():
    cards = "".join(f"Q: {a}?\nA: {b}\n" for a, b in FOUR)
    assert entries(f"Here are your cards:\n{cards}") == [[f"{a}?", b] for a, b in FOUR]
    nouns = [[article, f"Wort{n}"] for n, article in enumerate(["der", "die", "das"] * 4)]
    assert entries("\n".join(map(": ".join, nouns))) == nouns
    assert entries("\n\n".join(f"{a},{b}\n{b},{a}" for a, b in PAIRS * 2))[:2] == [
        ["dog", "chien"],
        ["chien", "dog"],
    ]


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("Fraction,Percent\n1/2,50%\n1/4,25%\n1/5,20%", ["1/2", "50%"]),
        ("Time\tIn words\n1:30\thalf past one\n2:00\ttwo\n3:00\tthree", ["1:30", "half past one"]),
        ("Prices\n$1.50\n$2\n$5", ["$1.50"]),
        ("pi\n3\n4\n5", ["pi"]),
        ("half,1/2\nquarter,1/4\nfifth,1/5\ntenth,1/10", ["half", "1/2"]),
        ("Yoda\nR2D2\nC3PO\nBB8", ["Yoda"]),
        ("granny\n1.jpg\n2.jpg\n3.jpg", ["granny"]),
        ("0,5 : un demi\n0,25 : un quart\n0,1 : un dixième", ["0,5", "un demi"]),
        ("24. Dezember\n1. Mai\n3. Oktober\n31. Oktober", ["24. Dezember"]),
        ("3. owl\n12. fox\n30. bee", ["owl"]),
        ("3. owl\n1. fox\n4. bee\n2. cat", ["owl"]),
        ("1. owl\n2. fox\n3. bee\n21. cat\n22. hen\n1. elk\n2. yak", ["owl"]),
    ],
)
def test_numbers_are_told_from_their_heading_and_dates_from_numbering(text, first):
    assert entries(text)[0] == first


@pytest.mark.parametrize(
    "text",
    [
        "Our animals\n\nowl, fox, bee, cat, ice cream, été",
        "Animals: owl, fox, bee, cat, ice cream, été.",
        "Mots de lundi\u202f:\u00a0owl,\u00a0fox, bee, cat, ice cream et été.",
        "Easy level - owl, fox, bee, cat, ice cream, and été",
        "The words to learn for Friday are:\nowl, fox, bee, cat, ice cream, été;",
        "Unit 1: owl, fox, bee, cat\nUnit 2: ice cream, été",
        "Wild\nowl, fox, bee, cat,\nice cream, été",
        'May 4 - Lesson 2 "Big, Bad Wolf"- owl, fox, bee, cat, ice cream, été',
        "Spelling words\nowl\nfox\nbee\ncat\nHARDER WORDS\nice cream\nété",
        "owl - fox - bee - cat - ice cream - été",
        "Tiere\nowl / fox / bee / cat / ice cream / été",
        "Week 1: wild ones\nowl\nfox\nbee\ncat\nWeek 2\nice cream\nété",
    ],
)
def test_a_list_as_a_school_sends_it_home(text):
    assert entries(text) == entries(text, pairs=False) == [[word] for word in SIX]


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("owl, fox, bee, cat and yak", "yak"),
        ("a, is, of, the, and", "and"),
        ("pea soup, curry, rice, fish and chips", "fish and chips"),
        ("salt and pepper, tea, jam, fish and chips.", "fish and chips."),
        ("avec, dans, pour, il y a", "il y a"),
        ("a, b, c, d\ne, f, g, fish and chips", "fish and chips"),
        ("noon, night, day, a.m.", "a.m."),
        ("own, want, been, Mrs.", "Mrs."),
        ("Large ones\n1,000, 2,000, 3,000, 4,000", "4,000"),
    ],
)
def test_only_the_end_of_a_sentence_is_taken_off(text, last):
    assert entries(text)[-1] == [last]


def test_a_name_that_ends_a_wrapped_line_or_the_list_is_no_heading():
    text = "Ann, Bob, Cy, Di,\nEd\nFlo, Gus, Hal, Ivy\nJo\nKim"
    assert entries(text) == [[name] for name in text.replace(",", "").split()]


def test_a_word_with_several_meanings_is_no_label_and_either_reading_can_be_asked_for():
    line = "big: large, huge, vast, giant"
    lines = "\n".join(f"{word} {line}" for word in "abcdefg")
    assert entries(lines)[0] == ["a big", "large, huge, vast, giant"]
    assert entries(lines, separator="comma")[:2] == [["large"], ["huge"]]
    for how in ({"among_pairs": True}, {"pairs": True}, {"separator": "colon"}):
        assert entries(line, **how) == [["big", "large, huge, vast, giant"]]
    assert "“big:” was taken as a heading" in str(*understood(line).notes)
    assert entries(line, header=False)[:2] == [["big"], ["large"]]


def test_a_line_of_emoji_can_be_kept_whole_or_read_again_as_it_was_taken():
    text = "🐶🐱🐭🐹"
    assert entries(text, separator="none") == [[text]]
    assert entries(text, **understood(text).taken._asdict()) == [[emoji] for emoji in text]


def test_brackets_can_be_kept_or_made_to_part_a_pair():
    assert entries("a (w)\nb (x)\nc (y)\nd (z)", separator="none")[0] == ["a (w)"]
    assert entries("{1, 2, 3, 4}", separator="none") == [["{1, 2, 3, 4}"]]
    assert entries("cinq (5)\nsix (6)", separator="brackets") == [["cinq", "5"], ["six", "6"]]


def test_headings_within_a_list_are_told_and_can_be_kept_as_a_sign_on_every_line_can():
    text = "dog\ncat\nFood:\nbread\nmilk"
    assert entries(text) == [["dog"], ["cat"], ["bread"], ["milk"]]
    assert "line 3: “Food:” was taken as a heading" in str(*understood(text).notes)
    assert entries(text, header=False)[2] == ["Food:"]
    assert entries("❤️ Mum\n❤️ Dad", numbered=False) == [["❤️ Mum"], ["❤️ Dad"]]


def test_a_list_that_is_mostly_padding_is_read():
    assert entries("dog" + " " * 900_000 + "chien\ncat    chat") == PAIRS[:2]


def test_what_could_be_read_two_ways_is_asked_and_can_be_settled():
    text = "1,hydrogen\n2,helium\n3,lithium"
    assert "--pairs" in str(understood(text).question)
    assert entries(text, pairs=True)[0] == entries(text, numbered=False)[0] == ["1", "hydrogen"]
    assert understood(text, numbered=True).question is None
    assert "--separator comma" in str(understood("2,4\n3,9").question)
    assert "--separator comma" in str(understood("100,1 m\n200,2 m").question)
    assert understood("1,5 = 3/2\n0,5 = 1/2").question is None
    assert entries("2,4\n5,25", separator="comma") == [["2", "4"], ["5", "25"]]


def test_one_more_line_for_a_deck_of_pairs_is_a_pair():
    assert entries("dog, chien") == [["dog"], ["chien"]]
    assert entries("dog, chien", among_pairs=True) == PAIRS[:1]


@pytest.mark.parametrize(
    "text",
    [
        "#separator:tab\n#html:true\n#guid column:1\n#notetype column:2\n#deck column:3\n"
        '#tags column:6\n"#f[(a,1"\tBasic\tFood\tice&nbsp;cream\t<b>g</b>lace[sound:a.mp3]\tnoun\n'
        'k{b;]\tBasic\tSums\t"1 &lt; 2<img src=""a.png"">"\t<div>very</div><div>true</div>\t\n',
        "#separator:Pipe\n#html:false\n#columns:A|B\nice cream|glace\n# a remark\n1 < 2|very true",
        "#html:true\nice cream;glace\n1 < 2;very<br>true",
    ],
)
def test_flashcards_from_anki_give_their_words_alone(text):
    assert entries(text) == [["ice cream", "glace"], ["1 < 2", "very true"]]


AS_SHOWN = [
    (0.5, "0%", "50%"),
    (0.125, "0.0\\ %", "12.5 %"),
    (0.125, "0%", "13%"),
    (7, '0"%"', "7%"),
    (0.25, "# ?/?", "1/4"),
    (2.5, "#\\ ??/??", "2 1/2"),
    (2.5, "?/?", "5/2"),
    (0.5, "# ?/8", "4/8"),
    (0.7, "0.00", "0.70"),
    (1, "0.00", "1"),
    (7, "000", "007"),
    (1000, "#,##0", "1,000"),
    (1.5, "#,##0.00\\ [$€-40C];[RED]\\-#,##0.00\\ [$€-40C]", "1.50 €"),
    (-2.5, '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\)', "-$2.50"),
    (1 / 3, "General", "0.3333333333"),
    (2.9999999999999996, "General", "3"),
    (0.00001, "General", "0.00001"),
    (0.5, "0.00E+00", "0.5"),
    (time(1, 30), "h:mm", "1:30"),
    (time(1, 30), "hh:mm:ss", "01:30:00"),
    (time(0, 5), "[$-409]h:mm\\ AM/PM;@", "12:05 AM"),
    (date(2027, 7, 14), "d-mmm", "2027-07-14"),
]


def test_a_workbook_gives_its_numbers_as_it_shows_them():
    book = openpyxl.Workbook()
    sheet = book.create_sheet("second")
    for row, (value, code, _) in enumerate(AS_SHOWN, 3):
        sheet.cell(row, 2, "word")
        sheet.cell(row, 4, value).number_format = code
    book.save(xlsx := io.BytesIO())
    assert entries(xlsx.getvalue()) == [["word", text] for *_, text in AS_SHOWN]


def test_a_workbook_is_read_however_its_merged_cells_are_named():
    book = openpyxl.Workbook()
    for pair in PAIRS:
        book.active.append(pair)
    book.active.merge_cells("D1:E1")
    book.save(xlsx := io.BytesIO())
    with zipfile.ZipFile(xlsx) as saved, zipfile.ZipFile(odd := io.BytesIO(), "w") as copy:
        for name in saved.namelist():
            copy.writestr(name, saved.read(name).replace(b"D1:E1", b"D:E"))
    assert entries(odd.getvalue()) == PAIRS


def in_ods(rows):
    rows = "".join(f"<table:table-row>{''.join(row)}</table:table-row>" for row in rows)
    with zipfile.ZipFile(ods := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="a">{rows}</table:table>')
    return ods.getvalue()


def ods_cell(text, kind="string", value=""):
    inside = f"<text:p>{text}</text:p>" if text else ""
    return f'<table:table-cell office:value-type="{kind}"{value}>{inside}</table:table-cell>'


def test_an_opendocument_sheet_gives_its_numbers_as_it_shows_them():
    cells = {
        "50 %": ods_cell("50 %", "percentage", ' office:value="0.5"'),
        "0,25": ods_cell("0,25", "float", ' office:value="0.25"'),
        "1,50 €": ods_cell("1,50 €", "currency", ' office:currency="EUR" office:value="1.5"'),
        "1:30": ods_cell("1:30", "time", ' office:time-value="PT01H30M00S"'),
        "14 juil.": ods_cell("14 juil.", "date", ' office:date-value="2027-07-14"'),
        "1": ods_cell("1,00", "float", ' office:value="1"'),
        "0.75": ods_cell("", "float", ' office:value="0.75"'),
    }
    ods = in_ods([ods_cell("chat"), cell] for cell in cells.values())
    assert entries(ods) == [["chat", text] for text in cells]


def test_spreadsheets():
    book, xlsx = openpyxl.Workbook(), io.BytesIO()
    for row in [["English", "French"], *PAIRS[:2], ["7 × 8", 56]]:
        book.active.append(row)
    book.save(xlsx)
    ods = in_ods(map(ods_cell, pair) for pair in PAIRS)
    assert entries(xlsx.getvalue()) == entries(ods) == PAIRS
    book.active["XFD1048576"] = "far away"
    book.save(xlsx := io.BytesIO())
    with pytest.raises(InputError, match="list"):
        entries(xlsx.getvalue())


@settings(max_examples=400)
@given(
    st.sampled_from(["", "{\\rtf1 ", "[", "\\begin{a}"]),
    st.text("13a,.;-=:/ \t\n\"'[]{}()\\&u", max_size=50),
)
def test_any_text_is_either_read_or_refused(start, text):
    with contextlib.suppress(InputError):
        assert all(cell for cells in entries(start + text) for cell in cells)


def test_an_xls_is_read_and_damage_that_makes_its_reader_panic_is_refused():
    data = bytearray((Path(__file__).parents[1] / "fixtures" / "pairs.xls").read_bytes())
    assert entries(bytes(data)) == [*PAIRS[:2], ["école", "school"]]
    data[1477] = 1
    with pytest.raises(InputError, match=r"list is not a spreadsheet .* Save it as CSV"):
        entries(bytes(data))
