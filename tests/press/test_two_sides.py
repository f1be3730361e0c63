"""What comes back from a printer or a shop, judged from the rendered pages."""

import io
import subprocess
import zipfile
from itertools import islice
from pathlib import Path
from xml.etree import ElementTree

import cv2
import numpy as np
import pypdf
import pytest
from PIL import Image

import onematch
from onematch import Printing, Style
from onematch.maker.print_choices import EXTRAS
from onematch.press.backs import back as back_of
from onematch.press.printing import alignment_pdf, pdf, render
from tests.rigs.paper import rendered
from tests.rigs.pictures import scene
from tests.rigs.programs import program


def two_halves():
    image = Image.new("RGB", (600, 600), "red")
    image.paste("blue", (0, 300, 600, 600))
    return image


def seen_through(back, flip):
    """The back, as it shows from the front."""
    return (back[:, ::-1] if flip == "long" else back[::-1]).copy()


def middles(page):
    inked = (page[..., :3].min(axis=2) < 245).astype(np.uint8)
    lines, _ = cv2.findContours(inked, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    boxes = [cv2.boundingRect(line) for line in lines]
    return [(x + w // 2, y + h // 2) for x, y, w, h in boxes if min(w, h) > 100]


@pytest.mark.parametrize("flip", ["long", "short"])
@pytest.mark.parametrize("shape", ["round", "playing-card"])
def test_every_sheet_pairs_its_cards_with_their_backs_and_its_extras_with_nothing(
    shapes, shape, flip
):
    design = onematch.make(shapes, style=Style(shape, 80), back=two_halves(), title="Ours")
    pages = list(rendered(pdf(design, Printing(backs=True, flip=flip, extras=EXTRAS)), per_mm=3))
    cards = 0
    for front, back in zip(pages[::2], pages[1::2], strict=True):
        assert front[..., :3].min() < 100
        if cards == 13:
            assert back.min() == 255
            continue
        behind, places = seen_through(back, flip), middles(front)
        assert (behind[..., :3].min(axis=2) < 200).mean() < 1.15 * len(
            places
        ) * design.style.area / (210 * 297)
        for x, y in places:
            # The halves meet behind the card's middle, with the top one behind its top.
            assert (tuple(behind[y - 4, x, :3] > 127), tuple(behind[y + 4, x, :3] > 127)) == (
                (1, 0, 0),
                (0, 0, 1),
            )
            assert behind[y - 20, [x - 80, x + 80], 1].max() < 60
        cards += len(places)
    assert (cards, len(pages) >= 2 * (2 + len(EXTRAS))) == (13, True)


@pytest.mark.parametrize("flip", ["long", "short"])
def test_the_alignment_cross_lies_behind_its_circle_and_moves_with_the_shift(flip):
    for shift in (0, 2):
        front, back = rendered(alignment_pdf(Printing(flip=flip, back_shift=(shift, 0))), per_mm=4)
        ((x, y),), (cross,) = middles(front), middles(seen_through(back, flip))
        assert cross == pytest.approx((x + 4 * shift * (-1 if flip == "long" else 1), y), abs=1.5)


def test_a_saved_decks_choices_stand_in_its_alignment_test_and_beside_a_new_size(run):
    flags = "--per-card=3 --paper=card --size=200 --flip=short --back-shift 2 1 -o a.onematch"
    run("make", *flags.split())
    saved = Path("a.onematch").read_bytes()
    assert "End it in .pdf" in run("make", "--alignment-test", "-o", "a.onematch")[2]
    assert Path("a.onematch").read_bytes() == saved
    run("make", "a.onematch", "--alignment-test", "--language=de")
    wanted = Printing(flip="short", back_shift=(2, 1), language="de")
    assert Path("deck.pdf").read_bytes() == alignment_pdf(wanted)
    assert run("make", "a.onematch", "--size=250")[0] == 0


@pytest.mark.parametrize(
    ("title", "drawn"),
    [("Zoé 🍎", True), ("❤️", True), ("🇨🇭 Trip", True), ("⛔\ufe0f", True), ("Zoé © ▶", False)],
)
def test_a_titles_emoji_are_drawn_and_credited(title, drawn):
    document = pdf(onematch.make(words=list("ABCDEFG"), title=title), Printing("card", backs=True))
    (page,) = islice(rendered(document), 1, 2)
    band = page[round(0.6 * len(page)) : round(0.75 * len(page)), :, :3].astype(int)
    credit = pypdf.PdfReader(io.BytesIO(document)).metadata.subject or ""
    red = band[..., 0] - band[..., 1:].max(axis=2) > 100
    assert (red.sum() > 1000, "Twemoji" in credit) == (drawn, drawn)


def test_a_title_of_wide_characters_is_not_shrunk_for_being_short():
    label = back_of(onematch.make(words=list("ABCDEFG"), title="猫と犬"), (0, 0))[-1]
    assert label.width >= 3 * label.size  # each is as wide as it is high


def test_the_pdf_says_how_to_print_it_and_passes_a_checker(tmp_path):
    qpdf = program("qpdf")
    design = onematch.make(scene(), fill=True, title="<Ours>", back=two_halves())
    for printing, duplex in (
        (Printing(), "/Simplex"),
        (Printing(backs=True, flip="short"), "/DuplexFlipShortEdge"),
    ):
        (path,) = onematch.write(design, tmp_path / "deck.pdf", printing)
        reader = pypdf.PdfReader(path)
        assert dict(reader.viewer_preferences) == {"/PrintScaling": "/None", "/Duplex": duplex}
        assert (b"/SMask" in path.read_bytes(), reader.pdf_header) == (True, "%PDF-1.7")
        assert reader.metadata.title == "<Ours>"
        subprocess.run([qpdf, "--check", path], check=True, capture_output=True)


@pytest.mark.parametrize(
    ("shop", "size", "kind", "clear_mm"),
    [
        ("gamecrafter", (825, 1125), "PNG", 6.3),
        ("mpc", (822, 1122), "PNG", 6),
        ("meinspiel", (768, 1146), "JPEG", 7),
    ],
)
def test_a_shop_gets_opaque_cards_of_its_own_size_with_its_edge_kept_clear(
    run, shop, size, kind, clear_mm
):
    assert run("make", "--per-card=3", f"--shop={shop}", "--title=Ours", "-o", "x.zip")[0] == 0
    with zipfile.ZipFile("x.zip") as zipped:
        *fronts, back = (
            Image.open(io.BytesIO(zipped.read(n))) for n in zipped.namelist() if "card-" in n
        )
    assert (len(fronts), {(i.size, i.format, i.mode) for i in (*fronts, back)}) == (
        7,
        {(size, kind, "RGB")},
    )
    clear = round(clear_mm / 25.4 * 300)
    for front in map(np.array, fronts):
        assert front.min() < 100
        front[clear:-clear, clear:-clear] = 255
        assert front.min() > 225
    assert max(back.getpixel((0, 0))[1], back.getpixel((size[0] - 1, size[1] - 1))[1]) < 70
    assert "End it in .zip" in run("make", f"--shop={shop}")[2]


def test_cut_files_trace_the_printed_cards_in_millimetres(design):
    with zipfile.ZipFile(io.BytesIO(render(design, ".zip", Printing(format="cut")))) as zipped:
        sheets = [ElementTree.fromstring(zipped.read(name)) for name in zipped.namelist()]
    for sheet, page in zip(sheets, rendered(pdf(design, Printing()), per_mm=4), strict=True):
        assert (sheet.get("width"), sheet.get("viewBox")) == ("210.0mm", "0 0 210.0 297.0")
        cuts = sorted(
            (4 * float(circle.get("cx")), 4 * float(circle.get("cy"))) for circle in sheet
        )
        assert np.allclose(cuts, sorted(middles(page)), atol=1.5)


def test_the_leaflet_has_the_chosen_games_with_pictures_in_the_decks_language(run, shapes):
    flags = "--title=Zoo --language=fr --extras=rules --games=well,memory -o a.onematch"
    two_halves().save("back.png")
    run("make", shapes, "--back=back.png", *flags.split())
    run("make", "a.onematch")
    *_, leaflet, blank = pypdf.PdfReader(Path("deck.pdf")).pages
    text = leaflet.extract_text()
    assert {"Zoo", "Le puits", "La tour infernale"} & set(text.splitlines()) == {"Zoo", "Le puits"}
    assert (len(leaflet.images) > 4, blank.extract_text()) == (True, "")
