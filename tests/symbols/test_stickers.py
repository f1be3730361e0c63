"""Stickers, drawings and people. The network is the real one, fetched from its hub."""

import csv
import gzip
import io
import json
import os
import shutil
import subprocess
import sys
import warnings
from contextlib import closing
from itertools import permutations
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont
from threadpoolctl import threadpool_limits

import onematch
from onematch import InputError, Treatment
from onematch.files.art import TemporaryArt
from onematch.maker.screen import bundle
from onematch.symbols import people
from onematch.symbols.likeness import lookalikes
from onematch.symbols.originals import Original
from onematch.symbols.pictures import uncropped
from onematch.symbols.subject import model
from onematch.symbols.subject.backbone import WIDTH, Backbone
from onematch.symbols.subject.finding import Finder
from onematch.symbols.treatment import Mark
from tests.rigs.decks import WebDeck
from tests.rigs.pictures import (
    PALE_PINK,
    blobs,
    drawing_on_paper,
    face,
    photo,
    portraits,
    saved,
    scene,
    toadstool,
)
from tests.rigs.servers import ThreadServer
from training.examples import split
from training.scoring import overlaps

FIXTURES = Path(__file__).parents[1] / "fixtures"


def overlap(first, second):
    first, second = np.asarray(first) > 127, np.asarray(second) > 127
    return (first & second).sum() / (first | second).sum()


def test_the_forward_pass_gives_what_the_reference_model_does():
    """The fixture is the last hidden state of transformers' Dinov2Model for these pixels."""
    y, x = np.mgrid[:56, :84]
    pixels = np.dstack([x * 3, y * 4, (x // 7 + y // 7) % 2 * 200]).astype(np.uint8)
    ours = model.backbone()(pixels).patches[..., -WIDTH:].reshape(-1, WIDTH)
    assert np.abs(ours - np.load(FIXTURES / "dinov2-reference.npy")).max() < 0.1


def test_a_photo_becomes_a_sticker_with_a_white_border_and_a_soft_edge():
    made = face(saved(scene(), "JPEG"))
    assert (made.kind, made.corner) == ("photo", 0)
    pixels = np.asarray(Image.open(io.BytesIO(made.data)))
    row = pixels[len(pixels) * 3 // 4]
    solid = row[row[:, 3] == 255]
    assert len(solid) < 0.45 * len(row)  # the stalk
    assert solid[[2, -3], :3].min() > 245
    assert ((row[:, 3] > 0) & (row[:, 3] < 200)).sum() > 8


def test_cut_writes_each_picture_upright_uncropped_and_clear(run):
    exif = Image.Exif()
    exif[0x0112] = 6
    scene().rotate(90, expand=True).save("toad.jpg", exif=exif)
    blobs(Path("in"), 1)
    shutil.copy("toad.jpg", "in/toad.jpg")
    assert run("cut", "toad.jpg", "in", "-o", "out", "--cut=in/toad.jpg=disc")[:2] == (0, "")
    assert sorted(p.name for p in Path("out").iterdir()) == [
        "shape00.png",
        "toad 2.png",
        "toad.png",
    ]
    assert overlap(Image.open("out/toad.png").getchannel("A"), toadstool()) > 0.9
    assert Image.open("out/toad 2.png").getbbox() == (100, 0, 700, 600)
    assert "write over" in run("cut", "out", "-o", "out")[2]
    assert run("build", "--per-card=3", "-o", "deck.txt")[0] == 0
    assert "Give pictures only" in run("cut", "deck.txt", "-o", "new")[2]
    Path("in/bad.jpg").write_text("junk")
    assert (run("cut", "in", "-o", "new")[0], Path("new").exists()) == (2, False)


def test_real_photos_that_were_not_trained_on_are_cut_as_people_labelled_them(shared):
    scores = [overlaps(photo)[1] for photo in split(shared / "pictures/photos")[1][:10]]
    assert np.mean(scores) > 0.85


def test_a_photo_with_no_subject_is_a_disc_and_says_so():
    grain = np.random.default_rng(0).integers(60, 200, (300, 400, 3), np.uint8)
    design = onematch.make({"gravel": Image.fromarray(grain)}, fill=True)
    assert design.symbols[0].faces[0].corner == 0.5
    assert any("cut as a disc: gravel" in str(note) for note in design.notes)


def test_taps_and_strokes_correct_a_cut_without_running_the_network_again(monkeypatch):
    original, finder = Original.open(saved(scene(), "JPEG"), ""), Finder(TemporaryArt())

    def kept(*marks):
        alpha = uncropped(original, Treatment("sticker", None, marks), finder).image.getchannel("A")
        return [alpha.getpixel(at) > 127 for at in ((340, 180), (400, 400), (400, 480), (80, 60))]

    assert kept() == [True, True, True, False]
    monkeypatch.delattr(Backbone, "__call__")
    drop = Mark(False, ((0.5, 0.7),))
    assert kept(drop) == [True, False, False, False]
    assert kept(drop, Mark(True, ((0.5, 0.7),))) == [True, True, True, False]
    assert kept(Mark(True, ((0.05, 0.1), (0.2, 0.1)), 0.02)) == [True] * 4


def test_a_second_run_cuts_nothing_and_a_damaged_cache_only_costs_time(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))

    def faces(**choices):
        design = onematch.make(scene(), drawing_on_paper(), fill=True, per_card=3, **choices)
        return [symbol.faces[0].data for symbol in design.symbols[:2]]

    first = faces()
    with monkeypatch.context() as cached:
        cached.delattr("onematch.maker.workshop.cut_picture")
        assert faces() == first
    for path in (tmp_path / "onematch/cuts").iterdir():
        path.write_bytes(path.read_bytes()[:5000])
    assert faces() == first
    assert faces(treatments={"*": Treatment("disc")})[0] != first[0]
    assert faces(style={"size": 60})[0] != first[0]


def test_the_web_shows_a_trial_cut_and_keeps_the_marks(server):
    deck = WebDeck(server)
    (symbol,) = deck.upload("toad.jpg", saved(scene(), "JPEG")).json()["draft"]["symbols"]
    marks = [{"keep": False, "points": [[0.5, 0.7]], "radius": 0}]
    masks = [
        Image.open(io.BytesIO(deck.post("cut", json={"item": 0, "marks": tried}).content))
        for tried in ([], marks)
    ]
    assert [mask.getpixel((350, 400))[3] for mask in masks] == [255, 0]
    (after,) = deck.edit("crop", item=0, cut="sticker", marks=marks)["symbols"]
    assert (symbol["made"], after["marks"]) == ("sticker", marks)
    assert after["faces"][0]["height"] < 0.7 * symbol["faces"][0]["height"]


def offline(folder, *arguments):
    env = os.environ | {
        "HF_HUB_OFFLINE": "1",
        "HF_HOME": str(folder),
        "XDG_CACHE_HOME": str(folder),
    }
    command = [sys.executable, "-m", "onematch", *arguments]
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)


def test_offline_with_no_model_photos_are_discs_with_one_note(tmp_path):
    scene().save(tmp_path / "red.jpg")
    scene(hue=(40, 60, 220)).save(tmp_path / "blue.jpg")
    done = offline(tmp_path, "make", "red.jpg", "blue.jpg", "--fill", "--json")
    assert [s["faces"][0]["cut"] for s in json.loads(done.stdout)["symbols"][:2]] == ["disc"] * 2
    assert (done.stderr.count("ONEMATCH_MODEL"), "Warning" in done.stderr) == (1, False)


def test_a_server_that_cannot_fetch_the_model_makes_discs_and_says_so(
    server, tmp_path, monkeypatch
):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("HF_HOME", str(tmp_path))
    with closing(ThreadServer(f"sqlite:///{tmp_path / 'store'}", like=server)) as own:
        deck = WebDeck(own)
        (symbol,) = deck.upload("red.jpg", saved(scene(), "JPEG")).json()["draft"]["symbols"]
        assert (symbol["made"], symbol["trouble"]) == ("disc", "offline")
        tried = deck.post("cut", json={"item": 0, "cut": "sticker"})
        assert "ONEMATCH_MODEL" in tried.json()["error"]


def test_a_named_folder_is_used_and_a_damaged_model_is_named(run):
    scene(hue=(230, 200, 30)).save("toad.jpg")
    Path("model").mkdir()
    assert "no model.safetensors in model" in run("cut", "toad.jpg", "-o.", "--model=model")[2]
    real = model.fetch(None)
    Path("model/model.safetensors").write_bytes(real.read_bytes()[:50_000])
    status, _, err = run("make", "toad.jpg", "--fill", "--skip-bad", "--model=model")
    assert (status, "model.safetensors is damaged" in err) == (2, True)
    assert offline(Path.cwd(), "cut", "toad.jpg", "-o.", f"--model={real.parent}").stderr == (
        "Wrote toad.png.\n"
    )


def test_a_deck_with_no_photo_never_asks_for_the_model(monkeypatch, shapes):
    monkeypatch.delattr(model, "backbone")
    assert len(onematch.make(shapes, drawing_on_paper(), tile("3"), words=["dog"]).cards) == 13


@pytest.mark.parametrize("ruled", ["", "lined", "squared"])
@pytest.mark.parametrize("table", [False, True])
def test_a_drawing_comes_off_tinted_shadowed_paper_with_its_pale_colours(table, ruled):
    original = Original.open(saved(drawing_on_paper(table=table, ruled=ruled), "JPEG"), "")
    image, cut, *_ = uncropped(original, Treatment(), None)
    assert cut == "drawing"
    assert np.allclose(image.getpixel((450, 260)), (*PALE_PINK, 255), atol=22)
    for drawn in ((680, 410), (600, 535), (362, 1010), (542, 1010)):
        assert image.getpixel(drawn)[3] == 255
    for paper in ((20, 20), (150, 600), (800, 1000), (450, 1000), (880, 1180)):
        assert image.getpixel(paper)[3] == 0
    assert not np.asarray(image)[:, :220, 3].any()


def test_a_clear_speck_in_a_drawing_is_white_and_not_what_lay_under_it():
    image = drawing_on_paper().convert("RGBA")
    image.paste((0, 0, 0, 0), (440, 690, 460, 710))
    lifted, cut, *_ = uncropped(Original.open(saved(image), ""), Treatment(), None)
    assert (cut, lifted.getpixel((450, 700))) == ("drawing", (255, 255, 255, 255))


def test_a_grid_that_was_drawn_by_hand_is_not_taken_for_squared_paper():
    image = Image.new("RGB", (900, 1200), (220, 215, 200))
    pen = ImageDraw.Draw(image)
    for left in range(60, 840, 130):
        for top in range(80, 1120, 130):
            pen.rectangle((left, top, left + 130, top + 130), outline=(165, 160, 150), width=2)
    cut = uncropped(Original.open(saved(image), ""), Treatment("drawing"), None).image
    assert np.asarray(cut)[400, 440:460, 0].min() < 220
    assert cut.getpixel((380, 400))[3] == 255


def test_real_drawings_come_off_their_paper(shared):
    for path in (shared / "pictures/drawings").iterdir():
        image, cut, *_ = uncropped(Original.open(path.read_bytes(), ""), Treatment(), None)
        pixels = np.asarray(image)
        inside = pixels[pixels[..., 3] == 255][:, :3].min(axis=1)
        assert (cut, len(inside) < 0.6 * image.width * image.height) == ("drawing", True)
        assert np.quantile(inside, 0.7) > 235, path


def test_the_faces_of_real_groups_are_found_and_framed(shared):
    with (shared / "pictures/groups.csv").open() as file:
        rows = [(row[0], *map(int, row[1:4])) for row in list(csv.reader(file))[1:]]
    right = wrong = 0
    for path in (shared / "pictures/groups").iterdir():
        boxes = [row[1:] for row in rows if row[0] == path.name]
        for x, y, *_ in people.heads(Image.open(path)):
            found = any(0 < x - left < side and 0 < y - top < side for left, top, side in boxes)
            right, wrong = right + found, wrong + (not found)
    assert (right >= 16, wrong <= 1) == (True, True)


def test_the_small_faces_of_a_whole_class_are_found():
    image = Image.new("RGB", (2400, 500), (90, 120, 90))
    for left in range(100, 2200, 400):
        image.paste(portraits().resize((198, 110)), (left, 200))
    assert len(people.heads(image)) == 12


@pytest.mark.parametrize("lefts", [(140, 330), (530, 720)], ids=["inside", "at the edge"])
def test_a_disc_leaves_out_the_face_next_to_it(lefts):
    image = portraits(lefts)
    for left in lefts:
        ImageDraw.Draw(image).circle((left + 80, 180), 5, (0, 0, 255))
    design = onematch.make({"us": image}, people=True, fill=True)
    assert [symbol.name for symbol in design.symbols[:2]] == ["us 1", "us 2"]
    for symbol in design.symbols[:2]:
        pixels = np.asarray(Image.open(io.BytesIO(symbol.faces[0].data)).convert("RGB"))
        _, columns = np.nonzero((abs(pixels - np.array((0, 0, 255))) < 30).all(axis=2))
        assert np.ptp(columns) < len(pixels) / 10  # the dot on one nose
    on_screen = json.loads(gzip.decompress(bundle(design)))["symbols"]
    assert [symbol["faces"][0]["disc"] for symbol in on_screen[:3]] == [True, True, False]


def test_people_makes_a_symbol_a_face_by_every_door(run, server):
    portraits().save("us.jpg")
    names = [
        s["name"]
        for s in json.loads(run("make", "us.jpg", "--people", "--fill", "--json")[1])["symbols"]
    ]
    assert names[:3] == ["us 1", "us 2", "apple"]
    deck = WebDeck(server)
    assert (
        len(deck.upload("us.jpg", Path("us.jpg").read_bytes(), people=1).json()["draft"]["symbols"])
        == 2
    )
    deck = WebDeck(server)
    deck.upload("us.jpg", Path("us.jpg").read_bytes())
    discs = deck.edit("people", item=0)["symbols"]
    assert [s["made"] for s in discs] == ["disc"] * 2
    other = deck.edit("crop", item=0, cut="rounded", also=[discs[1]["id"]])["symbols"][1]
    assert (other["made"], other["focus"]) == ("rounded", discs[1]["focus"])


def tile(text, ground=(0, 0, 0, 0)):
    image = Image.new("RGBA", (300, 300), ground)
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((10, 10, 290, 290), 40, (40, 90, 200), "black", 8)
    pen.text((150, 150), text, "white", ImageFont.load_default(130), "mm")
    return image


@pytest.mark.parametrize("ground", [(0, 0, 0, 0), (40, 90, 200)])
def test_tiles_of_different_numbers_do_not_look_alike_but_a_copy_does(ground):
    tiles = [tile(text, ground) for text in ("1", "7", "3", "8", "0", "18", "13")]
    tiles.append(tiles[2].resize((170, 170)))
    assert list(lookalikes([face(saved(image)) for image in tiles])) == [(2, 7)]


def test_stickers_from_two_shots_of_one_scene_look_alike():
    shots = [scene(), scene(hue=(40, 60, 220)), scene().rotate(3).crop((40, 30, 780, 570))]
    assert list(lookalikes([face(saved(shot, "JPEG")) for shot in shots])) == [(0, 2)]


def test_white_lettering_beside_a_coloured_letter_shows_on_the_card():
    image = Image.new("RGB", (600, 300), (20, 60, 160))
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(150)
    pen.text((40, 60), "H", "red", font, stroke_width=6)
    pen.text((180, 60), "ills", "white", font)
    with warnings.catch_warnings(action="error"):
        pixels = face(saved(image)).pixels()
    right = pixels[:, pixels.shape[1] // 2 :]
    assert (right[right[..., 3] > 200][:, :3].max(axis=1) < 90).mean() > 0.3


@pytest.mark.parametrize("size", ['height="400"', 'width="800"', "", 'width="100%" height="50%"'])
def test_an_svg_that_does_not_give_its_whole_size_comes_out_whole(size):
    discs = '<circle cx="200" cy="200" r="190"/><circle cx="600" cy="200" r="190"/>'
    made = face(f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{discs}</svg>')
    assert (made.width, made.height) == pytest.approx((780, 380), abs=5)


def test_hif_mpo_and_apng_files_in_a_folder_are_pictures(tmp_path):
    shutil.copy(FIXTURES / "flag.heic", tmp_path / "a.HIF")
    tile("1").convert("RGB").save(tmp_path / "b.mpo", "MPO", save_all=True, append_images=[scene()])
    tile("2").save(tmp_path / "c.apng", "PNG", save_all=True, append_images=[tile("3")])
    assert [s.name for s in onematch.make(tmp_path, fill=True).symbols[:3]] == ["a", "b", "c"]
    with pytest.raises(InputError, match="not on the picture"):
        Mark(True, ((2, 0),))


def test_discs_from_two_shots_of_one_scene_make_a_deck_and_a_note():
    shots = {"one": photo(1), "two": photo(1).rotate(1)}
    design = onematch.make(shots, fill=True, treatments={"*": onematch.Treatment("disc")})
    assert any("“one” and “two” look alike" in str(note) for note in design.notes)


@pytest.mark.parametrize("marks", [(), (Mark(keep=False, points=((0.5, 0.7),), radius=0),)])
def test_a_photo_once_seen_has_the_same_cut_at_half_its_size(marks):
    finder, photo = Finder(TemporaryArt()), scene().resize((2000, 1500))
    assert not finder.has_seen("toad")
    whole = Image.fromarray(finder.subject(photo, "toad", marks).mask)
    assert finder.has_seen("toad")
    half, halved = finder.subject(photo.reduce(2), "toad", marks).mask > 127, whole.reduce(2)
    wanted = np.asarray(halved) > 127
    assert (half & wanted).sum() > 0.98 * (half | wanted).sum()


def test_a_photo_gets_one_cut_however_many_threads_the_matrix_library_has():
    def seen(threads):
        finder, tap = Finder(TemporaryArt()), Mark(keep=False, points=((0.5, 0.7),), radius=0)
        with threadpool_limits(threads):
            masks = [finder.subject(scene(), "toad", taps).mask for taps in ((), [tap])]
        return [part.tobytes() for part in (*masks, *finder._see(None, "toad")[:2])]

    assert seen(1) == seen(3)


def test_the_faces_found_do_not_depend_on_the_order_in_which_they_were_seen():
    row = [people.Head(x, 100, 50, 60) for x in (100, 120, 140)]  # the middle is near both ends
    assert len({tuple(people._agreed(scene(), list(seen))) for seen in permutations(row)}) == 1
