"""The back of a card: the deck's own picture or our emblem, and its title."""

from functools import lru_cache
from typing import Literal

from PIL import Image, ImageDraw, ImageOps

from onematch.layout.style import Point, Style
from onematch.maker.design import Design
from onematch.press.marks import BRAND, SUN, WHITE, Art, Disc, Item, Label, Line, box, edge, moved
from onematch.symbols import vector
from onematch.symbols.cutout import is_flat
from onematch.symbols.originals import Original
from onematch.symbols.symbol import Face, encode
from onematch.symbols.words import columns

_PER_MM, _MOST_PIXELS = 300 / 25.4, 2400


def emblem(centre: Point, size: float, angle: float = 0) -> list[Item]:
    """Two cards that overlap in one dot. It has no up or down to betray a card."""
    sides = (moved((side * size * 0.17, 0), centre, angle) for side in (-1, 1))
    rings = [Disc(*at, size * 0.3, WHITE, None, size * 0.035) for at in sides]
    return [*rings, Disc(*centre, size * 0.075, None, SUN)]


@lru_cache(maxsize=1)
def _cover(picture: bytes, outline: tuple[Point, ...]) -> Face:
    """The picture in that shape. A photo fills it; one with clear parts stands in its middle."""
    reach = [max(point[axis] for point in outline) for axis in (0, 1)]
    scale = min(_PER_MM, _MOST_PIXELS / 2 / max(reach))
    size = (round(2 * reach[0] * scale), round(2 * reach[1] * scale))
    image = Original.open(picture, "").image or vector.rasterise(picture, max(size))
    if image.mode == "RGBA" and image.getchannel("A").getextrema()[0] < 128:  # type: ignore[operator]
        logo = ImageOps.contain(image, (round(0.62 * size[0]), round(0.62 * size[1])))
        image = Image.new("RGB", size, BRAND)
        image.paste(logo, ((size[0] - logo.width) // 2, (size[1] - logo.height) // 2), logo)
    image = ImageOps.fit(image.convert("RGB"), size, Image.Resampling.LANCZOS)
    kind: Literal["picture", "photo"] = "picture" if is_flat(image, False) else "photo"
    if len(outline) == 4:
        return Face(kind, "jpg", encode(image, "JPEG", quality=92), *size, b"")
    mask = Image.new("L", size)
    corners = [((x + reach[0]) * scale, (y + reach[1]) * scale) for x, y in outline]
    ImageDraw.Draw(mask).polygon(corners, 255)
    image.putalpha(mask)
    return Face(kind, "png", encode(image, "PNG"), *size, b"")


def back(
    design: Design, centre: Point, angle: float = 0, outset: float = 0, page: Point | None = None
) -> list[Item]:
    """It reaches `outset` past the card's edge, or else fills a whole `page`."""
    style: Style = design.style
    outline = box(-page[0] / 2, -page[1] / 2, *page) if page else style.edge(outset)
    ground = Line([moved(point, centre, angle) for point in outline], True, None, BRAND)
    items: list[Item] = [ground if page else edge(style, centre, angle, outset=outset, fill=BRAND)]
    unit, title = min(style.width, style.size), design.title
    if design.back:
        longer = 2 * max(map(max, outline))
        items = [Art(_cover(design.back, tuple(outline)), *centre, longer, angle, beneath=True)]
    elif title:
        items += emblem(moved((0, -0.13 * unit), centre, angle), 0.52 * unit, angle)
    else:
        items += emblem(centre, 0.7 * unit, angle)
    if title:
        at = moved((0, (0.27 if design.back else 0.17) * style.size), centre, angle)
        width = min(0.64, 0.062 * columns(title)) * unit
        if design.back:
            ends = [moved((side * 0.49 * width, 0), at, angle) for side in (-1, 1)]
            items.append(Line([*ends, ends[0]], True, BRAND, None, 0.13 * unit))
        items.append(Label(title, *at, 0.09 * unit, width, WHITE, bold=True, angle=angle))
    return items
