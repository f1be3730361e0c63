"""The key, the board and the box, as they look on paper."""

import io
from itertools import pairwise, product

import cv2
import numpy as np
import pytest
from PIL import Image

import onematch
from onematch import Printing
from onematch.press.extras import extra_pages
from onematch.press.marks import SUN, Art, Label, Line
from onematch.press.printing import pdf
from tests.rigs.paper import rendered, text_of


def test_the_extras_come_from_the_same_deck_and_names_stay_text():
    names = ["<b>", "=1+1", "#x", "*a*", "$y$", "@z", "[q]"]
    extras = ("key", "tokens", "scorepad", "board", "rules", "box")
    data = pdf(onematch.make(words=names), Printing(extras=extras, language="fr"))
    text = text_of(io.BytesIO(data))
    for expected in (
        *names,
        "Jetons et pions",
        "Carnet de scores",
        "Départ",
        "Le puits",
        "Couvercle",
    ):
        assert expected in text


def test_in_black_and_white_a_boxs_only_unbroken_line_is_the_one_to_cut():
    how = Printing(extras=("box",), black_and_white=True)
    *_, tray, _ = rendered(pdf(onematch.make(words=list("acefghk")), how), per_mm=8)
    _, regions = cv2.connectedComponents(np.uint8(tray[..., 0] > 128), connectivity=4)
    y, x = len(tray) // 2, tray.shape[1] // 2
    places = product((-49, -35, 49), repeat=2)  # in mm from the middle: floor, walls and flaps
    reached = {regions[y + 8 * down, x + 8 * across] for across, down in places}
    assert len(reached) == 1 and not reached & {0, regions[0, 0]}


def test_the_key_gives_each_word_a_line_that_can_be_read():
    words = [["hippopotamus", "l’hippopotame", "🦛"], *zip("acefgh", "234578", strict=True)]
    (page,) = extra_pages(onematch.make(words=words), Printing(extras=("key",)))
    faces = sorted([item for item in page.items if isinstance(item, Art)][:3], key=lambda a: a.y)
    heights = [art.face.extent(art.size)[1] for art in faces]
    assert min(heights) > 4 and sum(heights) < 34
    for (upper, above), (lower, below) in pairwise(zip(faces, heights, strict=True)):
        assert lower.y - below / 2 >= upper.y + above / 2 + 1


def test_the_key_keeps_two_phrases_apart():
    words = [["x² - 5x + 6", "(x - 2)(x - 3)"], *zip("acefgh", "234578", strict=True)]
    (page,) = extra_pages(onematch.make(words=words), Printing(extras=("key",)))
    upper, lower = [item for item in page.items if isinstance(item, Art)][:2]
    assert lower.y - upper.y - sum(art.face.extent(art.size)[1] for art in (upper, lower)) / 2 > 4


def test_in_the_key_an_underlined_sum_and_its_answer_make_no_fraction():
    words = [["6 × 8", "48"], *zip("acefgh", "234578", strict=True)]
    (page,) = extra_pages(onematch.make(words=words), Printing(extras=("key",)))
    upper, lower = [item for item in page.items if isinstance(item, Art)][:2]
    heights = [art.face.extent(art.size)[1] for art in (upper, lower)]
    assert lower.y - upper.y - sum(heights) / 2 > max(heights)


def test_the_key_does_not_repeat_words_in_tiny_type():
    words = [["break a leg", "good luck"], "let the cat out of the bag", *"acefg"]
    (page,) = extra_pages(onematch.make(words=words), Printing(extras=("key",)))
    assert [item.text for item in page.items if isinstance(item, Label)][2:] == list("acefg")


@pytest.mark.parametrize("size", [60, 85, 120, 180])
def test_the_boards_arrow_never_strikes_out_its_words(size):
    design = onematch.make(words=list("acefghk"), style={"size": size})
    (page,) = extra_pages(design, Printing(extras=("board",)))
    (label,) = (it for it in page.items if isinstance(it, Label) and it.text == "Start here")
    points = [point for item in page.items if isinstance(item, Line) for point in item.points]
    assert not [y for x, y in points if abs(x - label.x) < 15 and abs(y - label.y) < label.size]


@pytest.mark.parametrize("seed", range(4))
def test_the_leaflet_shows_both_forms_of_a_pair_and_lights_only_them(seed):
    words = [(f"{letter}-hippopotamus", f"{letter}-crocodile") for letter in "acefghk"]
    design = onematch.make(words=words, seed=seed)
    (page,) = extra_pages(design, Printing(extras=("rules",), games=("tower",)))
    arts = [item for item in page.items if isinstance(item, Art)][:6]
    lights = [item for item in page.items if isinstance(item, Line) and item.fill == SUN][:2]
    (one,), (other,) = (
        [art for art in arts if cv2.pointPolygonTest(np.float32(it.points), (art.x, art.y), 0) > 0]
        for it in lights
    )
    assert {one.face.key, other.face.key} in [{f.key for f in s.faces} for s in design.symbols]
    assert "two forms" in text_of(io.BytesIO(pdf(design, Printing(extras=("rules",)))))


def test_a_picture_that_was_pasted_or_saved_from_a_page_has_no_name_on_the_key(tmp_path):
    names = ["image", "image 2", "images (3)", "download (1)", "Untitled", "Images of Rome", "Sam"]
    for n, name in enumerate(names):
        Image.new("RGB", (600, 600), (36 * n, 200, 99)).save(tmp_path / f"{name}.png")
    (page,) = extra_pages(onematch.make(tmp_path), Printing(extras=("key",)))
    labels = {item.text for item in page.items if isinstance(item, Label)}
    assert labels - {""} == {"The symbols", "Images of Rome", "Sam"}


def test_a_cameras_names_are_kept_off_the_key_and_are_pointed_out_on_cards(tmp_path):
    camera = ["IMG_2041", "DSC00123", "PXL_20260704_101500123", "20260704_101500"]
    camera.append("WhatsApp Image 2026-07-04 at 10.15.00")
    for n, name in enumerate([*camera, "Sam", "1066"]):
        Image.new("RGB", (600, 600), (36 * n, 200, 99)).save(tmp_path / f"{name}.png")
    design = onematch.make(tmp_path)
    (page,) = extra_pages(design, Printing(extras=("key",)))
    labels = {item.text for item in page.items if isinstance(item, Label)}
    assert labels - {""} == {"The symbols", "Sam", "1066"}
    assert not any("camera" in note.say("en") for note in design.notes)
    notes = [note.say("en") for note in onematch.make(tmp_path, with_names=True).notes]
    (told,) = (note for note in notes if "camera" in note)
    assert "IMG 2041" in told and told.count(",") == len(camera)
