"""An SVG as only what draws, spelt so that Typst draws it as a browser would."""

import base64
import gzip
import io
import re
import xml.etree.ElementTree as ET
from urllib.parse import unquote_to_bytes

from onematch.files.disk import MB, within
from onematch.locale import Text
from onematch.symbols.decoding import decode, not_a_picture
from onematch.symbols.symbol import encode

MAX_BYTES = 20 * MB
_SVG, _XLINK = "http://www.w3.org/2000/svg", "http://www.w3.org/1999/xlink"
NAMESPACES = {"xmlns": _SVG, "xmlns:xlink": _XLINK}
_DRAWING = frozenset({
    "svg", "g", "a", "defs", "symbol", "use", "switch", "style", "path", "rect", "circle",
    "ellipse", "line", "polyline", "polygon", "text", "tspan", "textPath", "image", "clipPath",
    "mask", "pattern", "marker", "linearGradient", "radialGradient", "stop", "filter",
})  # fmt: skip
_IMPORT = re.compile(r"""@import(?:"[^"]*"|'[^']*'|\([^()]*\)|[^;])*;?""", re.IGNORECASE)
_OUTSIDE = re.compile(r"""@import|url\((?!\s*['"]?\s*#)[^)]*\)?""", re.IGNORECASE)
_VALUE = r"(?:[^(),]|\([^()]*\)){1,100}"
# One short word or call, such as a colour, so that variables cannot multiply one another.
_DECLARED = re.compile(r"(?<![\w-])(--[\w-]+)\s*:\s*([\w#.%-]{1,20}(?:\([^()]{1,40}\))?)")
_VARIABLE = re.compile(rf"var\(\s*(--[\w-]+)\s*(?:,({_VALUE}))?\)")
_LIGHT = re.compile(rf"light-dark\(({_VALUE}),{_VALUE}\)")
_TYPED = r"(?:image|img)/(png|jpe?g|gif|webp|bmp|tiff|avif|svg\+xml)"  # Photoshop writes "img"
_UNTYPED = r"(?=[^,]*base64,\s*(?:iVBOR|/9j/))"  # a PNG or JPEG, whatever the file calls it
_PICTURE = re.compile(rf"\s*data:(?:{_TYPED}|{_UNTYPED})([^,]*),")


def cleaned(data: bytes, name: str) -> ET.Element:
    """With no script, no link to a file or URL, and no metadata."""
    file, zipped = io.BytesIO(data), data.startswith(b"\x1f\x8b")
    return _parsed(within(gzip.GzipFile(fileobj=file) if zipped else file, MAX_BYTES, name), name)


def lost_pictures(clean: bytes, name: str) -> list[Text]:
    """What to tell of a cleaned file. A picture that was dropped leaves its empty element."""
    if all(f"{{{_XLINK}}}href" in i.attrib for i in ET.fromstring(clean).iter(f"{{{_SVG}}}image")):
        return []
    told = Text(
        "A picture in {file} is left out: it is only linked, or of an unknown kind. "
        "Embed it as a PNG or JPEG.",
        file=name,
    )
    return [told]


def _parsed(data: bytes, name: str) -> ET.Element:
    # Expat loads no external entity, and stops entities that expand without bound.
    root = ET.fromstring(data.lstrip())
    styles = (
        (part.text or "") if part.tag.endswith("style") else part.get("style", "")
        for part in root.iter()
    )
    # Of two values the first is taken: a later one is mostly for a dark screen.
    _clean(root, name, dict(reversed(_DECLARED.findall(";".join(styles)))))
    if root.tag != "svg":
        raise not_a_picture(name)
    return root


def _plain(css: str, variables: dict[str, str]) -> str:
    """Typst knows neither var() nor light-dark(), and would paint them black."""
    for _ in range(2):  # one variable may name another
        css = _VARIABLE.sub(lambda used: variables.get(used[1], used[2] or used[0]).strip(), css)
    css = _LIGHT.sub(lambda colours: colours[1].strip(), css)
    # CSS escapes could spell "url" in a way that the pattern would miss.
    return _OUTSIDE.sub("none", _IMPORT.sub("", re.sub(r"(?s)/\*.*?\*/|\\", "", css)))


def _clean(element: ET.Element, name: str, variables: dict[str, str]) -> None:
    element.tag = element.tag.removeprefix(f"{{{_SVG}}}")
    kept = {}
    for key, value in element.attrib.items():
        key = key.removeprefix(f"{{{_XLINK}}}")
        if key == "href":
            if link := value if value.startswith("#") else _embedded(value, name):
                kept["xlink:href"] = link
        elif not key.lower().startswith(("on", "{", "data-", "aria-")):
            kept[key] = _plain(value, variables)
    element.attrib = kept
    if element.tag == "style":
        element.text = _plain("".join(element.itertext()), variables)
        del element[:]
    for child in list(element):
        tag = child.tag.removeprefix(f"{{{_SVG}}}")
        if tag in _DRAWING or re.fullmatch("fe[A-Z][A-Za-z]+", tag):
            _clean(child, name, variables)
        elif element.tag in ("text", "tspan", "textPath", "a"):  # words may follow it
            child.tag, child.attrib, child.text, child[:] = "tspan", {}, None, []
        else:
            element.remove(child)


def _embedded(link: str, name: str) -> str | None:
    found = _PICTURE.match(link)
    if not found:
        return None
    data = unquote_to_bytes(link[found.end() :])
    data = base64.b64decode(data) if found[2].endswith("base64") else data
    if found[1] == "svg+xml":
        root = _parsed(data, name)
        root.attrib |= NAMESPACES
        kind, data = found[1], ET.tostring(root)
    else:
        image = decode(data, name, 1200)
        kind = "png" if image.mode == "RGBA" else "jpeg"
        data = encode(image, kind.upper(), quality=90)
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
