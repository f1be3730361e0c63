"""A design as browsers get it: one small JSON document that holds the layout and the art."""

import base64
import gzip

import cv2
import msgspec
import numpy as np

from onematch.maker.design import Design
from onematch.symbols.symbol import Face, screen_art

_CELLS = 12


def _ink(face: Face) -> str:
    """A bit for each cell that is drawn on, row by row, so that no browser need read pixels."""
    cells = cv2.resize(face.pixels()[..., 3], (_CELLS, _CELLS), interpolation=cv2.INTER_AREA)
    return base64.b64encode(np.packbits(cells > 50).tobytes()).decode()


def _drawn(face: Face) -> dict[str, object]:
    media, data = screen_art(face)
    # Base 64 would hide the likeness between vector files from gzip.
    body = data.decode() if face.format == "svg" and media.endswith("xml") else None
    width, height = face.extent(1)
    return {
        "width": round(width, 4),
        "height": round(height, 4),
        "media": media,
        "ink": _ink(face),
        "word": face.kind == "word",
        "disc": face.corner == 0.5,
        "data": body or base64.b64encode(data).decode(),
    }


def bundle(design: Design) -> bytes:
    """Gzipped, as it is stored and sent."""
    document: dict[str, object] = {
        "width": design.style.width,
        "height": design.style.size,
        "edge": None if design.style.shape == "round" else design.style.edge(),
        "symbols": [
            {"name": s.name, "names": s.translations, "faces": list(map(_drawn, s.faces))}
            for s in design.symbols
        ],
        "cards": [[(spot.symbol, spot.face, *spot.at) for spot in card] for card in design.cards],
    }
    if design.backs:
        document["backs"] = [[(s.symbol, s.face, *s.at) for s in card] for card in design.backs]
    if not (rule := design.deck.rule).is_usual:
        document |= {"matches": rule.matches, "among": rule.among}
    if design._origin and (spoken := design._origin.recipe.word_language):
        document["language"] = spoken
    return gzip.compress(msgspec.json.encode(document), mtime=0)
