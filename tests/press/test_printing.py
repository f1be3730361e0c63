import io
import zipfile
from itertools import combinations

import cv2
import numpy as np
import pypdf
import pytest
from PIL import Image

import onematch
from onematch import Printing, Style
from onematch.press.imposition import PAPERS, PRINTER_MARGIN, impose
from onematch.press.printing import card_files, pdf, render
from tests.rigs.paper import PER_MM, rendered
from tests.rigs.pictures import blob, blobs, colour, photo

MM = 72 / 25.4


def cards_on(sheet):
    """Each card's box and pixels, found by its cut line alone."""
    lines, _ = cv2.findContours(
        (sheet[..., :3].min(axis=2) < 240).astype(np.uint8),
        cv2.RETR_EXTERNAL,
        cv2.CHAIN_APPROX_SIMPLE,
    )
    for line in lines:
        mask = cv2.fillPoly(np.zeros(sheet.shape[:2], np.uint8), [line], 1)
        yield cv2.boundingRect(line), sheet[mask > 0][:, :3]


def test_the_pixels_show_that_any_two_cards_share_exactly_one_picture(tmp_path):
    design = onematch.make(blobs(tmp_path, 57))
    colours = np.array([colour(index, 57) for index in range(57)])
    found = []
    for sheet in rendered(pdf(design, Printing()), per_mm=6):
        for (_, _, width, height), pixels in cards_on(sheet):
            assert (width / 6, height / 6) == pytest.approx((85, 85), abs=0.6)
            codes, counts = np.unique(pixels @ (65536, 256, 1), return_counts=True)
            areas = codes[counts > 200, None] >> (16, 8, 0) & 255
            found.append({n for n in range(57) if (abs(areas - colours[n]).max(axis=1) <= 4).any()})
    assert [len(card) for card in found] == [8] * 57
    assert all(len(a & b) == 1 for a, b in combinations(found, 2))


def test_each_picture_is_embedded_once(design):
    data = pdf(design, Printing(extras=("key", "tokens")))
    reader = pypdf.PdfReader(io.BytesIO(data))
    images = {image.indirect_reference.idnum for page in reader.pages for image in page.images}
    assert len(images) == 13


def test_photos_are_printed_whole_and_once(tmp_path):
    for index in range(7):
        photo(index, (400, 300)).save(tmp_path / f"{index}.jpg")
    design = onematch.make(tmp_path, treatments={"*": onematch.Treatment("disc")})
    data = pdf(design, Printing("card"))
    assert [data.count(symbol.faces[0].data) for symbol in design.symbols] == [1] * 7
    pixels = next(rendered(data))  # finely, as PDFium draws a turned picture a pixel or two off

    def mean_within(image, x, y, radius):
        down, across = np.indices(image.shape[:2]) + 0.5
        return image[np.hypot(across - x, down - y) < radius, :3].mean(axis=0)

    for spot in design.cards[0]:
        x, y = (PER_MM * (42.5 + along) for along in spot.at[:2])
        middle = mean_within(design.face(spot).pixels(), 128, 128, 256 / 4)
        assert mean_within(pixels, x, y, PER_MM * spot.at.size / 4) == pytest.approx(middle, abs=6)


def test_photos_drawings_and_words_lie_in_a_pdf_as_in_a_png(tmp_path):
    for index in range(3):
        photo(index, (400, 300)).save(tmp_path / f"photo{index}.jpg")
        blob(index, 3, 400).resize((400, 150)).save(tmp_path / f"shape{index}.png")
    rounded = {"photo0": onematch.Treatment("rounded")}
    design = onematch.make(tmp_path, words=["word"], treatments=rounded)
    printing = Printing("card", bleed=2, extras=("scorepad", "box"))
    data = pdf(design, printing)
    assert data == pdf(design, printing)
    for page, png in zip(
        rendered(data), card_files(design, printing, "png", "").values(), strict=False
    ):
        both = (Image.fromarray(page), Image.open(io.BytesIO(png)))
        first, second = (np.int16(image.convert("RGB").resize((60, 60))) for image in both)
        assert abs(first - second).max() < 64  # the two renderers soften edges differently
    extras = pypdf.PdfReader(io.BytesIO(data)).pages[7:]
    pictured = [page.extract_text() for page in extras if page.images]
    assert len(pictured) == 1
    assert "Lid" in pictured[0]


def test_vector_art_stays_vector_and_is_credited():
    reader = pypdf.PdfReader(io.BytesIO(pdf(onematch.make(words=["word"], fill=True), Printing())))
    assert not any(page.images for page in reader.pages)
    assert "Twemoji" in reader.pages[0].extract_text()


@pytest.mark.parametrize(
    ("style", "paper", "count"),
    [
        (Style(), "a4", 6),
        (Style(), "letter", 6),
        (Style(size=60), "a4", 13),
        (Style("playing-card", 88), "a4", 9),
        (Style("playing-card", 88), "letter", 9),
        (Style("hexagon"), "a4", 6),
        (Style("square", 65), "a4", 12),
    ],
)
def test_as_many_as_fit_inside_a_home_printers_margins(style, paper, count):
    centres, angle, _ = impose(style, paper)
    half = np.array([style.width, style.size])[:: -1 if angle else 1] / 2
    assert len(centres) == count
    assert (np.min(centres, axis=0) - half >= PRINTER_MARGIN).all()
    assert (np.max(centres, axis=0) + half <= np.array(PAPERS[paper]) - PRINTER_MARGIN).all()
    assert (
        min(np.hypot(*np.subtract(a, b)) for a, b in combinations(centres, 2))
        >= min(half) * 2 - 1e-6
    )


def test_backs_lie_behind_their_fronts_even_on_a_part_sheet(design):
    *_, front, back = rendered(pdf(design, Printing(backs=True)), per_mm=4)
    (((x, y, width, height), _),), (((bx, by, bw, bh), _),) = (
        cards_on(front),
        cards_on(back[:, ::-1].copy()),
    )
    assert (x + width / 2, y + height / 2) == pytest.approx((bx + bw / 2, by + bh / 2), abs=1.5)


def test_one_card_a_page_has_the_cards_size_and_no_marks(design):
    data = pdf(design, Printing("card"))
    pages = pypdf.PdfReader(io.BytesIO(data)).pages
    assert (len(pages), round(pages[0].mediabox.width / MM, 2)) == (13, 85)
    pixels = next(rendered(data, per_mm=4))[..., :3]
    y, x = np.mgrid[: len(pixels), : len(pixels)] / 4 - 42.5
    assert pixels[np.hypot(x, y) > 40.2].min() == 255


def test_a_print_shop_gets_trim_and_bleed_boxes(design):
    page = pypdf.PdfReader(io.BytesIO(pdf(design, Printing("card", bleed=3)))).pages[0]
    assert [round(n / MM, 2) for n in page["/TrimBox"]] == [3, 3, 88, 88]
    assert [round(n / MM, 2) for n in page["/BleedBox"]] == [0, 0, 91, 91]


def test_a_png_or_an_svg_for_each_card(design, tmp_path):
    paths = onematch.write(design, tmp_path / "card.png", Printing(bleed=3, backs=True))
    assert [path.name for path in paths[-2:]] == ["card-13.png", "card-back.png"]
    with Image.open(paths[0]) as image:
        assert (image.width, round(image.info["dpi"][0])) == (1075, 300)
    with zipfile.ZipFile(io.BytesIO(render(design, ".zip", Printing(format="svg")))) as zipped:
        assert [zipped.read(name)[:4] for name in zipped.namelist()] == [b"<svg"] * 13
