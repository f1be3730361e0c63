"""SVG art: trimmed, and kept as vectors."""

import gzip
import io
import re
import xml.etree.ElementTree as ET
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Literal

import typst
from PIL import Image

from onematch.errors import InputError
from onematch.symbols import cutout
from onematch.symbols.decoding import not_a_picture
from onematch.symbols.svg_cleaning import NAMESPACES, cleaned, lost_pictures
from onematch.symbols.symbol import SILHOUETTE, Face, small
from onematch.symbols.typesetter import FAMILIES, UndrawableError, typeset, undrawable

_UNITS = {"": 1, "px": 1, "pt": 4 / 3, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
_BACKGROUND = re.compile(r"background(?:-color)?\s*:[^;]*;?")
_PROBE, _LEAST_INK = 320, 240  # pixels along the longer side, of the frame and of what it shows
# Text is set in the fonts of the printed page, so that it is as wide.
_PAGE = """
#let (side, fonts) = json("data.json")
#set text(font: fonts)
#set page(width: auto, height: auto, margin: 0pt, fill: none)
"""
_DRAW = """
#context {
  let natural = measure(image("art.svg"))
  let factor = side * 1pt / calc.max(natural.width, natural.height)
  image("art.svg", width: natural.width * factor, height: natural.height * factor, fit: "stretch")
}
"""
_MEASURE = """
#context box(..measure(image("art.svg")))
"""


def blank(name: str) -> InputError:
    return InputError("{file} shows nothing. Leave it out, or choose another cut.", file=name)


def is_svg(data: bytes) -> bool:
    head = data[:2000].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    return head.startswith(b"<") or data.startswith(b"\x1f\x8b")


def rasterise(svg: bytes, longest: int) -> Image.Image:
    (png,) = typeset(_PAGE + _DRAW, [longest, FAMILIES], "png", files={"art.svg": svg})
    return Image.open(io.BytesIO(png)).convert("RGBA")


def _length(text: str | None) -> float | None:
    found = re.fullmatch(r"\s*([\d.eE+]+)\s*(px|pt|pc|mm|cm|in|)\s*", text or "")
    return float(found[1]) * _UNITS[found[2]] if found else None


def _parse(data: bytes, name: str) -> tuple[ET.Element, list[float]]:
    root = cleaned(data, name)
    box = [float(number) for number in root.get("viewBox", "").replace(",", " ").split()]
    if len(box) != 4:
        width, height = _length(root.get("width")), _length(root.get("height"))
        box = [0, 0, width, height] if width and height else [0, 0, *_reach(root)]
    return root, box


def _wrap(root: ET.Element, tag: str, **attributes: str) -> None:
    inner = ET.Element(tag, attributes)
    inner[:], root[:] = root[:], [inner]


def _reach(root: ET.Element) -> list[float]:
    """How far right and down a drawing goes, for one that does not give its size."""
    unsized = {key: value for key, value in root.items() if key not in ("width", "height")}
    copy = ET.Element("svg", unsized | NAMESPACES)
    copy.extend(root)
    (page,) = typeset(
        _PAGE + _MEASURE, [None, FAMILIES], "svg", files={"art.svg": ET.tostring(copy)}
    )
    sides = (_length(ET.fromstring(page).get(side)) or 300 for side in ("width", "height"))
    return [1.05 * side for side in sides]  # strokes are not counted


def _framed(root: ET.Element, box: list[float]) -> bytes:
    """The same drawing always gives the same bytes, so that saving again changes nothing."""
    box = [float(f"{number:.7g}") for number in box]
    root.attrib |= NAMESPACES
    root.set("viewBox", " ".join(f"{number:.7g}" for number in box))
    root.set("width", f"{100 * box[2] / max(box[2:]):.6g}")
    root.set("height", f"{100 * box[3] / max(box[2:]):.6g}")
    root.attrib = dict(sorted(root.attrib.items()))
    return ET.tostring(root, encoding="unicode").encode()


def _clear_backdrop(root: ET.Element, box: list[float], image: Image.Image) -> Image.Image:
    """Take away the root's colour or the first shape, if it is what makes a plain background."""
    if image.getchannel("A").getextrema()[0] == 0 or not cutout.has_plain_background(image):
        return image
    if _BACKGROUND.search(style := root.get("style", "")):
        root.set("style", _BACKGROUND.sub("", style))
        return _clear_backdrop(root, box, rasterise(_framed(root, box), _PROBE))
    parent = root
    while shapes := [c for c in parent if c.tag in ("g", "a", "rect", "path", "polygon")]:
        if shapes[0].tag in ("g", "a"):
            parent = shapes[0]
            continue
        position = list(parent).index(shapes[0])
        parent.remove(shapes[0])
        cleared = rasterise(_framed(root, box), _PROBE)
        if cutout.ink_box(cleared) and cleared.getchannel("A").getextrema()[0] == 0:
            return cleared
        parent.insert(position, shapes[0])
        break
    return image


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except UndrawableError as error:
        raise undrawable(name) from error
    except InputError:
        raise
    except (
        ET.ParseError,
        typst.TypstError,
        ArithmeticError,
        EOFError,
        LookupError,
        gzip.BadGzipFile,
        RecursionError,
        ValueError,
        zlib.error,
    ) as error:
        raise not_a_picture(name) from error


def harmless(data: bytes, name: str) -> bytes:
    """A drawing from a saved deck, left in the place that its cards were laid out for."""
    with _reading(name):
        data = _framed(*_parse(data, name))
        with suppress(UndrawableError):  # earlier releases saved these, and a PDF takes them
            rasterise(data, _PROBE)  # what is damaged is refused now, not when it is printed
        return data


def svg_face(
    data: bytes,
    name: str,
    kind: Literal["picture", "emoji", "word"] = "picture",
    *,
    trim: bool = True,
    clear: bool = False,
) -> Face:
    with _reading(name):
        root, box = _parse(data, name)
        if turn := root.attrib.pop("transform", None):  # a browser turns it about its middle
            x, y = box[0] + box[2] / 2, box[1] + box[3] / 2
            _wrap(root, "g", transform=f"translate({x} {y}) {turn} translate({-x} {-y})")
        image = rasterise(_framed(root, box), _PROBE)
        if clear:
            image = _clear_backdrop(root, box, image)
        ink = cutout.ink_box(image)
        if ink is None:
            lost = lost_pictures(_framed(root, box), name)
            raise InputError(lost[0]) if lost else blank(name)
        if trim:
            # Percentages are of the frame, so the drawing keeps its own inside the trimmed one.
            frame = dict(zip(("x", "y", "width", "height"), map(str, box), strict=True))
            _wrap(root, "svg", **frame, viewBox=" ".join(frame.values()), overflow="visible")
            left, top, right, bottom = ink
            across, down = box[2] / image.width, box[3] / image.height
            box = [
                box[0] + left * across,
                box[1] + top * down,
                (right - left) * across,
                (bottom - top) * down,
            ]
            tiny = max(right - left, bottom - top) < _LEAST_INK
            image = rasterise(_framed(root, box), SILHOUETTE) if tiny else image.crop(ink)
            if root.find(".//filter") is not None:  # it may reach too far beyond the new frame
                rasterise(_framed(root, box), _PROBE)
        return Face(kind, "svg", _framed(root, box), box[2], box[3], small(image))
