"""SVG art: made harmless, trimmed, and kept as vectors."""

import base64
import gzip
import io
import re
import xml.etree.ElementTree as ET
import zlib
from typing import Literal

import typst
from PIL import Image

from onematch.errors import InputError
from onematch.files.disk import MB, within
from onematch.symbols import cutout
from onematch.symbols.decoding import decode, not_a_picture
from onematch.symbols.symbol import SILHOUETTE, Face, encode, small
from onematch.symbols.typesetter import typeset

MAX_BYTES = 20 * MB
_SVG, _XLINK = "http://www.w3.org/2000/svg", "http://www.w3.org/1999/xlink"
_DRAWING = frozenset({
    "svg", "g", "a", "defs", "symbol", "use", "switch", "style", "path", "rect", "circle",
    "ellipse", "line", "polyline", "polygon", "text", "tspan", "textPath", "image", "clipPath",
    "mask", "pattern", "marker", "linearGradient", "radialGradient", "stop", "filter",
})  # fmt: skip
_OUTSIDE = re.compile(r"""@import[^;]*;?|url\((?!\s*['"]?\s*#)[^)]*\)?""", re.IGNORECASE)
_UNITS = {"": 1, "px": 1, "pt": 4 / 3, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
_PROBE, _LEAST_INK = 320, 240  # pixels along the longer side, of the frame and of what it shows
_TEMPLATE = """
#let side = json("data.json") * 1pt
#set page(width: auto, height: auto, margin: 0pt, fill: none)
#context {
  let natural = measure(image("art.svg"))
  let factor = side / calc.max(natural.width, natural.height)
  image("art.svg", width: natural.width * factor, height: natural.height * factor, fit: "stretch")
}
"""
_MEASURE = """
#set page(width: auto, height: auto, margin: 0pt)
#context box(..measure(image("art.svg")))
"""


def blank(name: str) -> InputError:
    return InputError("{file} shows nothing. Leave it out, or choose another cut.", file=name)


def is_svg(data: bytes) -> bool:
    head = data[:2000].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    return head.startswith(b"<") or data.startswith(b"\x1f\x8b")


def rasterise(svg: bytes, longest: int) -> Image.Image:
    (png,) = typeset(_TEMPLATE, longest, "png", files={"art.svg": svg})
    return Image.open(io.BytesIO(png)).convert("RGBA")


def _plain(text: str) -> str:
    # CSS escapes could spell "url" in a way that the pattern would miss.
    return _OUTSIDE.sub("none", re.sub(r"(?s)/\*.*?\*/|\\", "", text))


def _clean(element: ET.Element, name: str) -> None:
    """Keep only what draws: no script, no link to a file or URL, no metadata."""
    element.tag = element.tag.removeprefix(f"{{{_SVG}}}")
    kept = {}
    for key, value in element.attrib.items():
        key = key.removeprefix(f"{{{_XLINK}}}")
        if key == "href":
            if link := value if value.startswith("#") else _embedded(value, name):
                kept["xlink:href"] = link
        elif not key.lower().startswith(("on", "{", "data-", "aria-")):
            kept[key] = _plain(value)
    element.attrib = kept
    if element.tag == "a":
        element.tag = "g"
    if element.tag == "style":
        element.text = _plain("".join(element.itertext()))
        del element[:]
    for child in list(element):
        tag = child.tag.removeprefix(f"{{{_SVG}}}")
        if tag in _DRAWING or re.fullmatch("fe[A-Z][A-Za-z]+", tag):
            _clean(child, name)
        else:
            element.remove(child)


def _embedded(link: str, name: str) -> str | None:
    found = re.match(r"\s*data:image/(?:png|jpe?g|gif|webp);base64,", link)
    if not found:
        return None
    image = decode(base64.b64decode(link[found.end() :]), name, 1200)
    kind = "PNG" if image.mode == "RGBA" else "JPEG"
    pixels = base64.b64encode(encode(image, kind, quality=90)).decode()
    return f"data:image/{kind.lower()};base64,{pixels}"


def _length(text: str | None) -> float | None:
    found = re.fullmatch(r"\s*([\d.eE+]+)\s*(px|pt|pc|mm|cm|in|)\s*", text or "")
    return float(found[1]) * _UNITS[found[2]] if found else None


def _parse(data: bytes, name: str) -> tuple[ET.Element, list[float]]:
    file, zipped = io.BytesIO(data), data.startswith(b"\x1f\x8b")
    data = within(gzip.GzipFile(fileobj=file) if zipped else file, MAX_BYTES, name)
    # Expat loads no external entity, and stops entities that expand without bound.
    root = ET.fromstring(data.lstrip())
    _clean(root, name)
    if root.tag != "svg":
        raise not_a_picture(name)
    box = [float(number) for number in root.get("viewBox", "").replace(",", " ").split()]
    if len(box) != 4:
        width, height = _length(root.get("width")), _length(root.get("height"))
        box = [0, 0, width, height] if width and height else [0, 0, *_reach(root)]
    return root, box


def _reach(root: ET.Element) -> list[float]:
    """How far right and down a drawing goes, for one that does not give its size."""
    unsized = {key: value for key, value in root.items() if key not in ("width", "height")}
    copy = ET.Element("svg", unsized | {"xmlns": _SVG, "xmlns:xlink": _XLINK})
    copy.extend(root)
    (page,) = typeset(_MEASURE, None, "svg", files={"art.svg": ET.tostring(copy)})
    sides = (_length(ET.fromstring(page).get(side)) or 300 for side in ("width", "height"))
    return [1.05 * side for side in sides]  # strokes are not counted


def _framed(root: ET.Element, box: list[float]) -> bytes:
    """The same drawing always gives the same bytes, so that saving again changes nothing."""
    box = [float(f"{number:.7g}") for number in box]
    root.attrib |= {"xmlns": _SVG, "xmlns:xlink": _XLINK}
    root.set("viewBox", " ".join(f"{number:.7g}" for number in box))
    root.set("width", f"{100 * box[2] / max(box[2:]):.6g}")
    root.set("height", f"{100 * box[3] / max(box[2:]):.6g}")
    root.attrib = dict(sorted(root.attrib.items()))
    return ET.tostring(root, encoding="unicode").encode()


def _clear_backdrop(root: ET.Element, box: list[float], image: Image.Image) -> Image.Image:
    """Take away the first shape, if it is what makes a plain background."""
    if image.getchannel("A").getextrema()[0] == 0 or not cutout.has_plain_background(image):
        return image
    parent = root
    while shapes := [c for c in parent if c.tag in ("g", "rect", "path", "polygon")]:
        if shapes[0].tag == "g":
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


def svg_face(
    data: bytes,
    name: str,
    kind: Literal["picture", "emoji", "word"] = "picture",
    *,
    trim: bool = True,
    clear: bool = False,
) -> Face:
    try:
        root, box = _parse(data, name)
        image = rasterise(_framed(root, box), _PROBE)
        if clear:
            image = _clear_backdrop(root, box, image)
        ink = cutout.ink_box(image)
        if ink is None:
            raise blank(name)
        if trim:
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
        return Face(kind, "svg", _framed(root, box), box[2], box[3], small(image))
    except InputError:
        raise
    except (
        ET.ParseError,
        typst.TypstError,
        ArithmeticError,
        EOFError,
        LookupError,
        OSError,
        RecursionError,
        ValueError,
        zlib.error,
    ) as error:
        raise not_a_picture(name) from error
