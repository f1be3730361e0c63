import contextlib
import json
import pickle
import re
import shutil
import zipfile
from collections import Counter
from pathlib import Path

import pypdf
import pytest
from hypothesis import given
from hypothesis import strategies as st

import onematch
from onematch import InputError
from onematch.files.spool import Spooled
from onematch.maker import archive, plan
from tests.rigs.pictures import blob, blobs, photo

SAMPLE = Path(__file__).parents[1] / "fixtures/v1.onematch"


def told(design):
    return " ".join(map(str, design.notes))


@pytest.mark.parametrize(
    ("have", "cards", "size", "more"),
    [
        (7, 7, 3, 6),
        (12, 9, 4, 1),
        (20, 16, 5, 1),
        (40, 31, 6, 17),
        (56, 49, 8, 1),
        (100, 91, 10, 33),
    ],
)
def test_any_number_of_symbols_gives_the_best_deck_and_the_next_step(have, cards, size, more):
    deck, notes = plan.choose(have, None, None)
    assert (len(deck), deck.per_card) == (cards, size)
    assert str(notes[-1]).startswith(f"{more} more")


def test_too_few_symbols_says_how_many_to_add(tmp_path):
    with pytest.raises(InputError, match=r"5 symbols.*needs 7. Add 2 more.*--fill"):
        onematch.make(blobs(tmp_path, 5))
    with pytest.raises(InputError, match=r"^[^,]+,[^,]+,[^,]+…: There are 5"):
        onematch.make(*tmp_path.iterdir())  # as a shell's *.png gives them


def test_an_error_does_not_list_hundreds_of_words_that_were_left_out(tmp_path):
    (tmp_path / "words.txt").write_text("cat\n" * 300)
    with pytest.raises(InputError, match=r"words.txt:11 \(“cat”\)[^:]+ …and 289 more.$"):
        onematch.make(tmp_path / "words.txt")


def test_words_from_a_program_are_cleaned_as_those_of_a_file_are():
    words = ["owl\n", "", " ice  cream", "cut \ud83d", (), ("7 × 8", 56), ("yak", None), "a", "b"]
    names = ["owl", "ice cream", "cut ?", "7 × 8 / 56", "yak", "a", "b"]
    assert [symbol.name for symbol in onematch.make(words=words).symbols] == names
    with pytest.raises(InputError, match="Split it"):
        onematch.make(words="dog cat hen owl fox pig yak")


def test_a_line_finds_its_picture_whatever_spaces_are_in_the_name(tmp_path):
    folder = blobs(tmp_path / "in", 7)
    shot = min(folder.iterdir()).rename(folder / "Shot  at 9.41\u202fAM.png")
    (tmp_path / "list.txt").write_text(f"{shot.name},Granny", encoding="utf-8")
    design = onematch.make(folder, tmp_path / "list.txt", pairs=True)
    assert [len(symbol.faces) for symbol in design.symbols if symbol.name == "Granny"] == [2]


@pytest.mark.parametrize("folder", ["", "./", "{here}/in/", "C:\\Pictures\\in\\"])
def test_a_line_may_name_its_picture_by_a_path(tmp_path, monkeypatch, folder):
    monkeypatch.chdir(tmp_path)
    start, slash = folder.format(here=tmp_path), "\\" if "\\" in folder else "/"
    for seed, kind in enumerate(("cats", "dogs")):
        Path("in", kind).mkdir(parents=True)
        blob(seed, 2, 80).save(f"in/{kind}/1.png")
    Path("list.csv").write_text("".join(f"{start}{k}s{slash}1.png,{k}\n" for k in ("dog", "cat")))
    named = onematch.make("in", "list.csv", fill=True).symbols
    plain = onematch.make("in", fill=True).symbols
    assert [symbol.name for symbol in named[:2]] == ["cat", "dog"]
    assert [s.faces[0].key for s in named[:2]] == [s.faces[0].key for s in plain[:2]]


@pytest.mark.parametrize("pictures", [("cat", "dog"), ("cat/a", "dog/a"), ("cat", "cat/dog")])
def test_of_namesakes_a_list_means_the_nearest_and_warns_if_none_is(tmp_path, pictures):
    folders = [tmp_path / name for name in pictures]
    lists = [Path(str(folder).removesuffix("/a"), "list.csv") for folder in folders]
    for seed, (folder, listed) in enumerate(zip(folders, lists, strict=True)):
        folder.mkdir(parents=True)
        blob(seed, 2, 80).save(folder / "1.png")
        listed.write_text(f"1.png,{listed.parent.name}")
    files, options = [folder / "1.png" for folder in folders], {"fill": True, "pairs": True}
    named = onematch.make(*files, *lists, **options)
    assert [(s.name, len(s.faces)) for s in named.symbols[:2]] == [("cat", 2), ("dog", 2)]
    assert "several pictures" not in told(named)
    afar = onematch.make(*files, lists[0].rename(tmp_path / "far.csv"), **options)
    assert "far.csv:1: several pictures are called 1.png" in told(afar)


def test_a_path_in_a_line_never_stands_for_a_namesake_in_another_folder(tmp_path):
    dogs = blobs(tmp_path / "dogs", 7)
    (tmp_path / "list.csv").write_text("cats/shape00.png,cat")
    with pytest.raises(InputError, match=r"cats/shape00\.png, which was not given"):
        onematch.make(dogs, tmp_path / "list.csv", pairs=True)


def test_a_path_in_a_line_finds_a_saved_picture_unless_it_has_a_namesake(tmp_path):
    saved, listed = tmp_path / "a.onematch", tmp_path / "list.csv"
    folder = blobs(tmp_path / "in", 7)
    listed.write_text("photos/shape00.png,cat")
    onematch.write(onematch.make(folder), saved)
    assert len(onematch.make(saved, listed, pairs=True).symbols[0].faces) == 2
    (folder / "more").mkdir()
    (folder / "shape01.png").rename(folder / "more/shape00.png")
    onematch.write(onematch.make(folder), saved)
    with pytest.raises(InputError, match="several of that name and keeps no folders"):
        onematch.make(saved, listed, pairs=True)
    listed.write_text("shape00.png,cat\nshape02.png,dog")
    notes = told(onematch.make(saved, listed, pairs=True))
    assert re.findall(r"several pictures are called (\S+),", notes) == ["shape00.png"]


def test_fill_tops_up_without_repeating_a_name():
    design = onematch.make(words=["apple", "chat", "🚗"], fill=True)
    assert [s.name for s in design.symbols] == [
        "apple",
        "chat",
        "car",
        "sun",
        "key",
        "frog",
        "anchor",
    ]


def test_nothing_is_dropped_silently(tmp_path):
    blobs(tmp_path, 8)
    shutil.copy(tmp_path / "shape00.png", tmp_path / "shape00 copy.png")
    blob(1, 8, 40).save(tmp_path / "shape01 small.png")
    (tmp_path / "notes.doc").write_text("")
    (tmp_path / "broken.png").write_text("oops")
    with pytest.raises(InputError, match=r"broken\.png.*--skip-bad"):
        onematch.make(tmp_path)
    notes = told(onematch.make(tmp_path, skip_bad=True))
    for expected in (
        "is the same as",
        "look alike",
        "notes.doc",
        "broken.png",
        "No room for 2",
        "Too small to print sharply",
        "shape01 small (",
    ):
        assert expected in notes


def test_an_entry_that_only_shares_a_word_is_not_called_a_copy():
    pairs = [("pain", "bread"), ("douleur", "pain"), ("pain", "bread")]
    notes = told(onematch.make(words=[*pairs, *"acefgh"]))
    assert "(“douleur / pain”) was left out, as “pain” would also match “pain / bread”." in notes
    assert "(“pain / bread”) is the same as “pain / bread”" in notes


def test_a_word_on_two_symbols_is_pointed_out_be_it_a_name_or_in_capitals():
    words = ["🐕", ("dog", "chien"), ("Cat", "chat"), ("cat", "gato"), *"aAe"]
    named, capital = (
        "“dog” and “dog / chien” look alike",
        "“Cat / chat” and “cat / gato” look alike",
    )
    notes = told(onematch.make(words=words, with_names=True))
    assert named in notes and capital in notes and notes.count("look alike") == 2
    assert named not in told(onematch.make(words=words))


def test_arrows_and_clocks_are_alike_only_when_they_are_turned():
    words = [("⬆️", "up"), ("⬅️", "left"), ("🕒", "three"), ("🕘", "nine"), *"ace"]
    turned = told(onematch.make(words=words))
    assert "upright, as some look alike when they are turned: up, left, three, nine." in turned
    assert "breaks the game" not in turned
    assert "alike" not in told(onematch.make(words=words, style={"upright": True}))


def test_a_copy_is_alike_though_it_stands_upright(tmp_path):
    blobs(tmp_path, 6)
    blob(1, 6, 200).save(tmp_path / "shape01 small.png")
    assert "breaks the game" in told(onematch.make(tmp_path, style={"upright": True}))


def test_words_too_small_to_read_are_told_of():
    words = ["a rolling stone gathers no moss", *"acefgh"]
    assert "6 points" not in told(onematch.make(words=words))
    assert "6 points, as in “a rolling" in told(onematch.make(words=words, style={"size": 25}))


def test_a_zip_from_a_mac_with_folders_and_clutter(tmp_path, shapes):
    with zipfile.ZipFile(tmp_path / "Photos.ZIP", "w") as zipped:
        for n, file in enumerate(sorted(shapes.iterdir())[:7]):
            zipped.write(file, f"Photos/{n % 2}/été_{n}.PNG")
            zipped.writestr(f"__MACOSX/Photos/._{n}.PNG", "junk")
        zipped.writestr("Photos/.DS_Store", "junk")
        zipped.writestr("Photos/Thumbs.db", "junk")
    design = onematch.make(tmp_path / "Photos.ZIP")
    assert sorted(symbol.name for symbol in design.symbols) == [f"été {n}" for n in range(7)]
    assert "left out" not in told(design)


def test_a_zip_that_unpacks_too_far_is_refused(tmp_path):
    with zipfile.ZipFile(
        tmp_path / "bomb.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as zipped:
        zipped.writestr("big.png", bytes(101_000_000))
    with pytest.raises(InputError, match="larger than 100 MB"):
        onematch.make(tmp_path / "bomb.zip")


def test_faces_are_spread_evenly_and_pictures_words_and_emoji_mix(tmp_path, shapes):
    lines = [f"shape{n:02}.png,word {n}" for n in range(6)] + [f"{n} × 7,{n * 7}" for n in range(6)]
    (tmp_path / "pairs.csv").write_text("\n".join([*lines, "🐙,octopus"]))
    design = onematch.make(tmp_path / "pairs.csv", shapes, per_card=4)
    assert {face.kind for s in design.symbols for face in s.faces} == {"picture", "word", "emoji"}
    shown = Counter((spot.symbol, spot.face) for card in design.cards for spot in card)
    assert (len(shown), set(shown.values())) == (26, {2})


@pytest.mark.parametrize("cell", ["Rex.png", "\u200eRex.png"])
def test_a_list_finds_a_picture_whose_name_has_a_mark_that_does_not_show(tmp_path, shapes, cell):
    (tmp_path / "\u200eRex.png").write_bytes((shapes / "shape00.png").read_bytes())
    (tmp_path / "pets.csv").write_text(f"{cell},dog\ncat,chat", "utf-8")
    design = onematch.make(tmp_path / "pets.csv", tmp_path / "\u200eRex.png", per_card=3, fill=True)
    assert [face.kind for face in design.symbols[0].faces] == ["picture", "word"]


def test_a_real_word_list(shared):
    design = onematch.make(shared / "decks/box-57-names.csv", cards=9)
    assert design.symbols[0].name == "OneWay"


def test_a_saved_deck_opens_whole(tmp_path):
    design = onematch.make(blobs(tmp_path / "in", 3), words=[("dog", "chien")], fill=True)
    onematch.write(design, tmp_path / "deck.onematch")
    assert (
        archive.dumps(onematch.load(tmp_path / "deck.onematch"))
        == (tmp_path / "deck.onematch").read_bytes()
    )


def test_photos_that_wait_on_disk_print_save_and_pickle_whole(tmp_path):
    for seed in range(31):
        photo(seed).save(tmp_path / f"{seed}.jpg")
    design = onematch.make(tmp_path, treatments={"*": onematch.Treatment("disc")})
    faces = [symbol.faces[0] for symbol in design.symbols]
    assert {type(face._data) for face in faces} == {bytes, Spooled}
    (printed,) = onematch.write(design, tmp_path / "deck.pdf")
    assert all(face.data in printed.read_bytes() for face in faces)
    sizes = {i.image.size for page in pypdf.PdfReader(printed).pages for i in page.images}
    assert sizes == {(600, 600)}
    (saved,) = onematch.write(design, tmp_path / "deck.onematch")
    assert onematch.load(saved).symbols == design.symbols
    assert pickle.loads(pickle.dumps(design.symbols)) == design.symbols


@pytest.mark.parametrize("version", [1, 2])
def test_each_version_of_the_format_still_opens(version):
    design = onematch.load(SAMPLE.with_name(f"v{version}.onematch"))
    assert (len(design.cards), design.style.shape, design.symbols[1].name) == (
        7,
        "hexagon",
        "photo",
    )
    assert {face.kind for s in design.symbols for face in s.faces} == {
        "picture",
        "photo",
        "word",
        "emoji",
    }


def changed(path, change):
    with zipfile.ZipFile(SAMPLE) as zipped:
        members = {name: zipped.read(name) for name in zipped.namelist()}
    manifest = json.loads(members["deck.json"])
    change(manifest)
    path.write_bytes(archive.zipped(members | {"deck.json": json.dumps(manifest).encode()}))
    return path


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda deck: deck.update(version=3, cards=None), "newer onematch"),
        (lambda deck: deck["cards"][0][0].__setitem__(0, deck["cards"][0][1][0]), "damaged"),
        (lambda deck: deck["cards"][0][0].__setitem__(1, 9), "damaged"),
        (lambda deck: deck["symbols"][0]["faces"][0].update(key="../../x"), "damaged"),
        (lambda deck: deck["style"].update(size=-1), "damaged"),
    ],
)
def test_a_newer_or_damaged_file_is_refused(tmp_path, change, message):
    with pytest.raises(InputError, match=message):
        onematch.load(changed(tmp_path / "deck.onematch", change))


def test_a_saved_deck_that_is_nested_without_end_is_refused(tmp_path):
    endless = b'{"version": 2, "more": %b}' % (b"[" * 10**6)
    (path := tmp_path / "deck.onematch").write_bytes(archive.zipped({"deck.json": endless}))
    with pytest.raises(InputError, match="damaged"):
        onematch.load(path)


@given(st.sampled_from([1, 2]), st.integers(0, 10**6), st.binary(min_size=1, max_size=4))
def test_damage_anywhere_in_a_saved_deck_is_survived(tmp_path_factory, version, where, junk):
    data = SAMPLE.with_name(f"v{version}.onematch").read_bytes()
    path = tmp_path_factory.getbasetemp() / "damaged.onematch"
    where %= len(data)
    path.write_bytes(data[:where] + junk + data[where + len(junk) :])
    with contextlib.suppress(InputError):
        assert len(onematch.load(path).cards) == 7
