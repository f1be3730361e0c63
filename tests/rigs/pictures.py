"""Pictures drawn for the tests."""

import colorsys
import io

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from onematch import Treatment
from onematch.maker.workshop import Workshop
from onematch.symbols import originals
from onematch.symbols.pictures import cut_picture

SVG = (
    '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
    'viewBox="0 0 100 100">{}</svg>'
)


def colour(index, count):
    """Colours far enough apart that pixels tell the pictures apart."""
    hues = -(-count // 3)
    saturation, value = ((1, 1), (1, 0.55), (0.45, 0.9))[index % 3]
    return tuple(round(255 * c) for c in colorsys.hsv_to_rgb(index // 3 / hues, saturation, value))


def blob(index, count, side=200):
    """A shape of one colour, on nothing."""
    rng = np.random.default_rng(index)
    turns = np.linspace(0, 2 * np.pi, 5 + index % 6, endpoint=False)
    radii = rng.uniform(0.3, 0.5, len(turns)) * side
    image = Image.new("RGBA", (side, side))
    corners = zip(side / 2 + radii * np.cos(turns), side / 2 + radii * np.sin(turns), strict=True)
    ImageDraw.Draw(image).polygon(list(corners), fill=colour(index, count))
    return image


def blobs(folder, count, side=400):
    folder.mkdir(parents=True, exist_ok=True)
    for index in range(count):
        blob(index, count, side).save(folder / f"shape{index:02}.png")
    return folder


def photo(seed, size=(800, 600)):
    """Colour at every scale down to grain, so that it compresses no better than a real one."""
    rng = np.random.default_rng(seed)
    image = Image.fromarray(rng.integers(30, 226, (3, 4, 3), np.uint8))
    for width, strength in ((40, 30), (400, 14), (size[0], 7)):
        height = width * size[1] // size[0]
        pixels = np.asarray(image.resize((width, height), Image.Resampling.BICUBIC), np.int16)
        pixels = pixels + rng.integers(-strength, strength, (height, width, 1), np.int16)
        image = Image.fromarray(pixels.clip(0, 255).astype(np.uint8))
    return image


def saved(image, kind="PNG", **options):
    buffer = io.BytesIO()
    image.save(buffer, kind, compress_level=1, **options)
    return buffer.getvalue()


PALE_PINK, PALE_YELLOW = (255, 205, 215), (255, 244, 180)


def drawing_on_paper(seed=0, *, table=False, painted=False, ruled=""):
    """A figure with pale fills and a loose stroke, under a warm lamp and a hand's shadow."""
    rng = np.random.default_rng(seed)
    image = Image.new("RGB", (900, 1200), "white")
    pen = ImageDraw.Draw(image)
    body = (40, 150, 70) if painted else PALE_YELLOW
    pen.ellipse((330, 200, 570, 440), PALE_PINK, (60, 60, 70), 4)
    pen.polygon([(450, 440), (250, 850), (650, 850)], body, (200, 40, 40), 6)
    pen.ellipse((600, 330, 760, 490), (190, 220, 255))  # a pale balloon with no outline
    for stroke in ((380, 850, 360, 1030), (520, 850, 545, 1030), (520, 580, 680, 490)):
        pen.line(stroke, (130, 130, 140), 3)
    pen.arc((390, 300, 510, 400), 20, 160, (60, 60, 70), 4)
    ruling = Image.new("RGB", image.size, "white")
    ruler, step = ImageDraw.Draw(ruling), 30 if ruled == "squared" else 47
    for at in range(-60, 1260, step) if ruled else ():  # a little askew
        ruler.line((0, at, 900, at + 40), (160, 190, 235), 2)
        if ruled == "squared":
            ruler.line((at, 0, at - 53, 1200), (160, 190, 235), 2)
    if ruled == "lined":
        ruler.line((170, 0, 117, 1200), (245, 170, 175), 2)
    image.paste(ImageChops.multiply(image, ruling))
    if table:
        pen.rectangle((0, 0, 900, 1200), outline=(120, 75, 40), width=70)
    y, x = np.mgrid[:1200, :900]
    shadow = 1 - 0.3 / (1 + np.exp((1150 - y - 0.8 * x) / 12))
    light = ((0.95 - x / 4500) * shadow)[..., None] * (1, 0.92, 0.78)
    pixels = np.asarray(image) * light + rng.normal(0, 3, (1200, 900, 1))
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))


def scene(size=(800, 600), hue=(225, 60, 40)):
    """A shaded, grainy toadstool on a blurred lawn: near enough to a photo to have a subject."""
    rng, (width, height) = np.random.default_rng(1), size
    lawn = Image.fromarray(rng.integers((50, 110, 40), (110, 170, 90), (9, 12, 3), np.uint8))
    image = lawn.resize(size, Image.Resampling.BICUBIC)
    image.paste((235, 220, 190), mask=toadstool(size))
    pen = ImageDraw.Draw(image)
    pen.pieslice((0.25 * width, 0.15 * height, 0.75 * width, 0.85 * height), 180, 360, hue)
    for x, y in ((0.36, 0.38), (0.47, 0.25), (0.53, 0.4), (0.63, 0.33)):
        pen.circle((x * width, y * height), 0.02 * width, (250, 245, 235))
    light = np.linspace(1.1, 0.7, width)[None, :, None]
    pixels = np.asarray(image) * light + rng.normal(0, 6, (height, width, 3))
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))


def toadstool(size=(800, 600)):
    """The mask of `scene`."""
    mask, (width, height) = Image.new("L", size), size
    pen = ImageDraw.Draw(mask)
    pen.pieslice((0.25 * width, 0.15 * height, 0.75 * width, 0.85 * height), 180, 360, 255)
    pen.rounded_rectangle((0.44 * width, 0.45 * height, 0.56 * width, 0.88 * height), 20, 255)
    return mask


def face(data, cut="auto", focus=None, marks=()):
    """What the maker makes of a picture's bytes, or of an SVG's text."""
    data, how = data if isinstance(data, bytes) else data.encode(), Treatment(cut, focus, marks)
    original = originals.keep(data, "pic", how, 600)
    return cut_picture(original, "pic", how, 600, Workshop().finder).face


def portraits(lefts=(140, 640)):
    """Blurred cartoons that a face detector takes for faces."""
    image = photo(2, (900, 500)).filter(ImageFilter.GaussianBlur(9))
    pen = ImageDraw.Draw(image)
    for left in lefts:
        pen.ellipse((left, 70, left + 160, 290), fill=(225, 185, 160))
        for x in (left + 28, left + 96):
            pen.ellipse((x - 4, 132, x + 42, 146), fill=(90, 60, 45))
            pen.ellipse((x, 150, x + 38, 172), fill=(70, 50, 45))
        pen.ellipse((left + 62, 204, left + 98, 216), fill=(160, 115, 95))
        pen.ellipse((left + 48, 234, left + 112, 250), fill=(140, 70, 70))
    return image.filter(ImageFilter.GaussianBlur(4))


def group_photos(folder):
    """Eight faces, which is more than a phone shows at once."""
    for n in range(4):
        portraits((140 + 20 * n, 640 - 20 * n)).save(folder / f"us{n}.jpg")
    return sorted(folder.glob("us*"))
