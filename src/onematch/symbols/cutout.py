"""Clip art: lifting a drawing off a plain background, and trimming empty margins."""

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

_TOLERANCE = 22  # per channel: above JPEG's ringing, below a pale fill
_MOST_PIECES = 120  # more than that is a night sky, not a drawing
_SHADED_COLOURS = 12_000
_OUTLINE = "#31373d"


def _border(pixels: NDArray[np.uint8]) -> NDArray[np.uint8]:
    return np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])


def _unlike_background(pixels: NDArray[np.uint8]) -> NDArray[np.uint8]:
    background = np.median(_border(pixels), axis=0)
    red, green, blue = cv2.split(cv2.absdiff(pixels, np.array([*background, 0.0])))
    return np.asarray(cv2.max(cv2.max(red, green), blue), np.uint8)


def has_clear_edge(image: Image.Image) -> bool:
    return image.mode == "RGBA" and not np.median(_border(np.asarray(image.getchannel("A"))))


def has_plain_background(image: Image.Image) -> bool:
    """Whether one flat colour runs round most of the edge, with something else inside."""
    unlike = _unlike_background(np.asarray(image.convert("RGB")))
    edge = _border(unlike)
    flat = float((edge <= 6).mean())
    corners = sum(unlike[y, x] <= 6 for y in (0, -1) for x in (0, -1))
    # A drawing may touch the edge, and even run along it; a sky has two corners at most.
    if flat <= 0.45 or (flat <= 0.8 and corners < 3):
        return False
    pieces = cv2.connectedComponents((unlike > _TOLERANCE).astype(np.uint8))[0] - 1
    return 0 < pieces <= _MOST_PIECES


def is_flat(image: Image.Image, on_plain_background: bool) -> bool:
    """Whether it is made of areas of even colour, as clip art is and a photo is not."""
    pixels = np.asarray(image)
    kernel = np.ones((3, 3), np.uint8)
    step = cv2.morphologyEx(cv2.medianBlur(pixels, 3), cv2.MORPH_GRADIENT, kernel).max(axis=2)
    drawn = _unlike_background(pixels) > _TOLERANCE
    if not on_plain_background:
        return bool((step == 0).mean() > 0.7)
    # Shaded or small clip art is not even, but it lies on pure white and has fewer colours.
    if np.median(_border(pixels)) >= 253 and image.getcolors(_SHADED_COLOURS):
        return True
    # Edges say nothing, and a drawing in lines has nothing else.
    sharp = cv2.dilate((step > 48).astype(np.uint8), np.ones((5, 5), np.uint8)) > 0
    areas = step[drawn & ~sharp]
    return bool(len(areas) < 0.04 * drawn.sum() or (areas <= 2).mean() > 0.6)


def without_background(image: Image.Image) -> Image.Image:
    """Clear the background that reaches the edge. The same colour inside the drawing stays."""
    if has_clear_edge(image):  # the colour that hides under it is no background
        return image
    pixels = np.asarray(image.convert("RGB"))
    unlike = _unlike_background(pixels)
    plain = np.pad(unlike <= _TOLERANCE, 1, constant_values=True).astype(np.uint8)
    _, regions = cv2.connectedComponents(plain, connectivity=4)
    drawn = (regions != regions[0, 0])[1:-1, 1:-1].astype(np.uint8)
    _, pieces, stats, _ = cv2.connectedComponentsWithStats(drawn)
    speck = stats[:, cv2.CC_STAT_AREA] < drawn.size / 20_000
    drawn[speck[pieces]] = 0
    # The rim is a blend of ink and background: it is as opaque as it is unlike the background.
    kernel = np.ones((3, 3), np.uint8)
    rim = drawn > cv2.erode(drawn, kernel)
    alpha = drawn * np.uint8(255)
    share = unlike[rim] / np.maximum(cv2.dilate(unlike, kernel)[rim], 1)
    alpha[rim] = share * 255
    colour = pixels.copy()
    background = np.median(_border(pixels), axis=0)
    pure = (pixels[rim] - background) / np.maximum(share, 0.01)[:, None]
    colour[rim] = np.clip(background + pure, 0, 255)
    colour[drawn == 0] = 255
    if image.mode == "RGBA":
        alpha = np.minimum(alpha, np.asarray(image.getchannel("A")))
    return Image.fromarray(np.dstack([colour, alpha]))


def ink_box(image: Image.Image) -> tuple[int, int, int, int] | None:
    """The box that holds all that shows, or None where nothing does."""
    if image.mode != "RGBA":
        return 0, 0, *image.size
    return image.getchannel("A").point(lambda alpha: 255 * (alpha > 8)).getbbox()


def inside_border(image: Image.Image) -> tuple[int, int, int, int] | None:
    """The rectangle that a plain background frames, as round a scan; None for any other shape."""
    drawn = np.asarray(without_background(image).getchannel("A")) > 8
    x, y, width, height = cv2.boundingRect(drawn.astype(np.uint8))
    framed = width > 0 and drawn[y : y + height, x : x + width].mean() > 0.96
    return (x, y, x + width, y + height) if framed else None


def is_pale(pixels: NDArray[np.uint8]) -> bool:
    """Whether a part of RGBA pixels would vanish on white paper. One with a dark edge would not."""
    if pixels.shape[2] < 4:
        return False
    step = 1 + max(pixels.shape) // 300
    glance = pixels[::step, ::step]
    solid = glance[..., 3] > 127
    white = solid & (np.minimum(np.minimum(glance[..., 0], glance[..., 1]), glance[..., 2]) >= 225)
    if white.sum() < 0.02 * solid.sum():
        return False
    count, pieces = cv2.connectedComponents(solid.astype(np.uint8))
    rim = solid > cv2.erode(solid.astype(np.uint8), np.ones((5, 5), np.uint8), borderValue=(0,))
    areas, pale, edges, lost = (
        np.bincount(pieces[part], minlength=count) for part in (solid, white, rim, rim & white)
    )
    vanishing = (lost > 0.7 * edges) & (pale > 0.85 * areas)
    return bool(areas[vanishing].sum() > 0.02 * areas.sum() or lost.sum() > 0.7 * edges.sum())


def outlined(image: Image.Image) -> Image.Image:
    """With a dark line round it."""
    width = max(2, max(image.size) // 30)
    image = ImageOps.expand(image, width + 1)
    clear = (np.asarray(image.getchannel("A")) <= 127).astype(np.uint8)
    away = cv2.distanceTransform(clear, cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
    line = Image.new("RGBA", image.size, _OUTLINE)
    line.putalpha(Image.fromarray((np.clip(width - away, 0, 1) * 255).astype(np.uint8)))
    return Image.alpha_composite(line, image)
