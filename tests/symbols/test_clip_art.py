"""Clip art as it is saved from the web, and corrected by hand."""

import io

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

from onematch.maker.workshop import Workshop
from onematch.symbols import backdrops, originals
from onematch.symbols.pictures import uncropped
from onematch.symbols.treatment import Mark, Treatment
from tests.rigs.pictures import SVG, face, photo, saved

RUB_OUT_THE_FOOT = (Mark(False, ((0, 0.9), (1, 0.9)), 0.08),)


def ring(ground=None):
    """Red, with a hole, and with a white patch and a grey one."""
    image = ground.convert("RGBA") if ground else Image.new("RGBA", (400, 400))
    drawing = Image.new("RGBA", image.size)
    pen = ImageDraw.Draw(drawing)
    pen.ellipse((60, 60, 340, 340), outline="red", width=90)
    pen.rectangle((175, 80, 225, 130), "white")
    pen.rectangle((175, 270, 225, 320), "#ccc")
    return Image.alpha_composite(image, drawing)


def chequers(side, grey):
    y, x = np.mgrid[:400, :400] // side
    return Image.fromarray(np.where((x + y) % 2, grey, 255).astype(np.uint8))


def kept(data, cut="auto"):
    how = Treatment(cut)
    lifted = uncropped(originals.keep(data, "pic", how, 600), how, Workshop().finder)
    return lifted.cut, np.asarray(lifted.image.getchannel("A")) > 127


@pytest.mark.parametrize(("side", "grey"), [(10, 238), (16, 204), (8, 191)])
@pytest.mark.parametrize(("kind", "size"), [("PNG", (400, 400)), ("JPEG", (330, 330))])
def test_chequers_that_stand_for_transparency_become_it(side, grey, kind, size):
    cut, alpha = kept(saved(ring(chequers(side, grey)).convert("RGB").resize(size), kind))
    right = np.asarray(ring().resize(size).getchannel("A")) > 127
    assert cut == "trim"
    assert (alpha & right).sum() / (alpha | right).sum() > 0.95


@pytest.mark.parametrize("bars", [(0, 300, 0, 300), (200, 0, 200, 0), (0, 0, 0, 40)])
def test_a_screenshots_black_bars_go_with_the_background(bars):
    image = ImageOps.expand(ring(Image.new("L", (400, 400), 255)).convert("RGB"), bars, "#111")
    ImageDraw.Draw(image).text((20, image.height - 25), "9:41", "white")
    made = face(saved(image, "JPEG"))
    assert abs(made.width - 281) < 8 and abs(made.height - 281) < 8


def test_a_frame_a_letter_a_flag_and_a_chessboard_are_no_backdrop():
    letter, flag = Image.new("RGB", (400, 400), "white"), Image.new("RGB", (400, 400), "#74acdf")
    letter.paste("black", (0, 0, 400, 80))
    letter.paste("black", (160, 0, 240, 300))
    flag.paste(ring(Image.new("L", (400, 400), 255)).resize((400, 200)), (0, 100))
    framed = ImageOps.expand(ring(Image.new("L", (400, 400), 255)), 30, "black")
    for image in (letter, flag, framed, chequers(20, 0), chequers(20, 204), photo(1, (300, 200))):
        image = image.convert("RGB")
        assert backdrops.restored(image) is image


def test_removing_a_background_that_is_already_clear_keeps_a_black_outline():
    image = Image.new("RGBA", (400, 400))
    ImageDraw.Draw(image).ellipse((100, 100, 300, 300), "red", "black", 30)
    assert face(saved(image), "cutout").width == 201


@pytest.mark.parametrize("colour", ["red", "white"])
@pytest.mark.parametrize("vector", [False, True])
def test_a_caption_is_rubbed_out_and_a_white_drawing_still_shows(colour, vector):
    image = Image.new("RGBA", (400, 400))
    image.paste(colour, (40, 40, 200, 200))
    image.paste("black", (40, 350, 360, 370))
    shapes = f'<path d="M10 10h40v40H10z" fill="{colour}"/><path d="M10 87h80v5H10z"/>'
    made = face(SVG.format(shapes) if vector else saved(image), "trim", marks=RUB_OUT_THE_FOOT)
    pixels = made.pixels()
    assert made.width == pytest.approx(made.height, rel=0.02)
    assert pixels[pixels[..., 3] == 255][:, :3].min() < 90


def test_a_crop_of_an_svg_is_placed_on_its_whole_frame_as_the_editor_shows_it():
    drawing = SVG.format('<path d="M50 0h50v50H50z" fill="red"/><path d="M50 50h50v50H50z"/>')
    red, green, _ = Image.open(io.BytesIO(face(drawing, "disc", (0.25, 0.25, 3)).data)).getextrema()
    assert min(*red, *green) > 245
