import io
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageCms, ImageDraw, ImageOps

from onematch import InputError
from onematch.symbols.likeness import lookalikes
from onematch.symbols.photos import MIDDLE, find_focus
from onematch.symbols.themes import emoji_face, themes
from tests.rigs.pictures import SVG, blob, face, photo, portraits, saved, scene

RED, BLUE = (220, 30, 30), (30, 30, 220)


def at(made, x, y):
    pixels = made.pixels().astype(int)
    return pixels[int(y * (len(pixels) - 1)), int(x * (pixels.shape[1] - 1))]


def flag():
    image = Image.new("RGB", (200, 100), RED)
    image.paste(BLUE, (100, 0, 200, 100))
    return image


@pytest.mark.parametrize(
    ("kind", "mode"),
    [
        *((kind, "RGB") for kind in ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "AVIF")),
        ("JPEG", "CMYK"),
        ("TIFF", "CMYK"),
        ("PNG", "P"),
    ],
)
def test_every_format_comes_out_in_the_right_colours(kind, mode):
    image = flag().quantize() if mode == "P" else flag().convert(mode)
    made = face(saved(image, kind), "whole")
    assert np.allclose(at(made, 0.2, 0.5)[:3], RED, atol=12)
    assert np.allclose(at(made, 0.8, 0.5)[:3], BLUE, atol=12)


def test_heic_is_read():
    made = face((Path(__file__).parents[1] / "fixtures/flag.heic").read_bytes(), "whole")
    assert np.allclose(at(made, 0.2, 0.5)[:3], RED, atol=12)


@pytest.mark.parametrize("kind", ["PNG", "TIFF"])
def test_sixteen_bit_grey_is_grey(kind):
    made = face(saved(Image.fromarray(np.full((50, 50), 0x8000, np.uint16)), kind), "whole")
    assert np.allclose(at(made, 0.5, 0.5)[:3], 128, atol=3)


def test_a_colour_profile_is_applied():
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = profile.replace(b"rXYZ", b"tXYZ").replace(b"bXYZ", b"rXYZ").replace(b"tXYZ", b"bXYZ")
    assert np.allclose(
        at(face(saved(flag(), icc_profile=swapped), "whole"), 0.2, 0.5)[:3], BLUE, atol=12
    )


def test_exif_rotation_is_applied_and_no_metadata_survives():
    exif = Image.Exif()
    exif[0x0112], exif[0x010E] = 6, "at home"
    exif.get_ifd(0x8825)[1] = "N"
    for cut in ("whole", "disc"):
        made = face(saved(flag(), "JPEG", exif=exif, comment="at home"), cut)
        assert np.allclose(at(made, 0.5, 0.2)[:3], RED, atol=12)
        assert b"at home" not in made.data + made.small
        assert not Image.open(io.BytesIO(made.data)).getexif()


@pytest.mark.parametrize("background", ["white", "#9cf"])
def test_clip_art_loses_its_background_and_margins_but_not_the_white_inside(background):
    image = Image.new("RGB", (600, 400), background)
    ImageDraw.Draw(image).ellipse((100, 100, 300, 300), fill="white", outline="black", width=12)
    made = face(saved(image, "JPEG"))
    assert abs(made.width - 201) < 8
    assert at(made, 0.02, 0.02)[3] == 0
    assert at(made, 0.5, 0.5).min() > 245
    assert face(saved(image, "JPEG"), "whole").width == 600


def test_a_photo_is_cropped_to_a_disc_or_a_rounded_square():
    data = saved(photo(1), "JPEG")
    assert (face(data, "disc").corner, at(face(data, "disc"), 0.02, 0.02)[3]) == (0.5, 0)
    assert 0 < face(data, "rounded").corner < 0.5
    assert np.allclose(at(face(saved(flag()), "disc", (1, 0.5, 2)), 0.5, 0.5)[:3], BLUE, atol=12)


def test_a_close_crop_of_a_large_photo_keeps_its_detail():
    data = saved(photo(1, (4000, 3000)), "JPEG")
    assert face(data, "disc", (0.5, 0.5, 4)).width == 600


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF", "AVIF"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_close_crop_of_a_turned_photo_shows_the_part_asked_for(kind, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    data = saved(photo(2, (400, 300)), kind, exif=exif)
    upright = saved(ImageOps.exif_transpose(Image.open(io.BytesIO(data))).convert("RGB"))
    made, wanted = (face(file, "disc", (0.25, 0.35, 3)) for file in (data, upright))
    assert made.width == 100
    assert np.abs(made.pixels().astype(int) - wanted.pixels()).mean() < 4


def test_a_stray_clear_pixel_does_not_keep_a_photo_square():
    image = photo(1).convert("RGBA")
    image.putpixel((0, 0), (0, 0, 0, 0))
    assert face(saved(image)).kind == "photo"


def test_a_photo_with_a_border_is_cropped_inside_it():
    scan = Image.new("RGB", (1000, 900), "white")
    grain = np.random.default_rng(0).integers(60, 200, (600, 800, 3), np.uint8)
    scan.paste(Image.fromarray(grain), (40, 60))
    made = face(saved(scan))
    assert (made.corner, made.width) == (0.5, pytest.approx(600, abs=16))
    pixels = made.pixels()
    assert pixels[pixels[..., 3] > 250][:, :3].min(axis=1).max() < 245
    scan.paste(scene(), (40, 60))
    assert face(saved(scan)).width == pytest.approx(445, abs=25)  # the toadstool, not the print


@pytest.mark.parametrize("ground", ["black", (0, 0, 0, 0), "svg"])
def test_a_white_drawing_gets_an_outline_so_that_it_shows_on_the_card(ground):
    data = SVG.format('<circle cx="50" cy="50" r="20" fill="#fff"/>')
    if ground != "svg":
        image = Image.new("RGBA", (400, 400), ground)
        ImageDraw.Draw(image).ellipse((100, 100, 300, 300), fill="white")
        data = saved(image)
    made = face(data)
    assert at(made, 0.5, 0.5).min() > 245
    assert at(made, 0.02, 0.5)[:3].max() < 80
    assert at(made, 0.02, 0.5)[3] == 255


def test_nothing_that_only_faintly_looks_like_a_face_is_zoomed_in_on():
    assert {find_focus(photo(seed)) for seed in (18, 26, 29)} == {MIDDLE}


def test_a_photo_is_cropped_on_the_face():
    x, y, zoom = find_focus(portraits([640]))
    assert (x, y) == pytest.approx((0.8, 0.36), abs=0.05)
    assert zoom > 1


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "TIFF"])
def test_a_picture_cut_short_is_named(kind):
    data = saved(photo(3), kind)
    with pytest.raises(InputError, match="pic is not a picture"):
        face(data[: len(data) // 2])


def test_too_many_pixels_are_refused_before_decoding():
    with pytest.raises(InputError, match="70 megapixels"):
        face(saved(Image.new("1", (9000, 9000))))


def test_a_copy_that_is_smaller_turned_or_shifted_looks_alike():
    images = [blob(0, 9), blob(4, 9), photo(1), photo(2)]
    images += [blob(0, 9).resize((90, 90)).rotate(90), photo(2).crop((12, 9, 800, 600))]
    assert sorted(
        lookalikes([face(saved(i), "trim" if i.mode == "RGBA" else "disc") for i in images])
    ) == [(0, 4), (3, 5)]


@pytest.mark.parametrize("name", themes())
def test_a_theme_fills_a_deck_with_emoji_that_differ_in_look_and_name(name):
    entries = themes()[name]
    assert len(entries) >= 57
    assert all(
        len({entry.names[code] for entry in entries}) == len(entries) for code in ("en", "fr")
    )
    assert list(lookalikes([emoji_face(entry) for entry in entries])) == []
