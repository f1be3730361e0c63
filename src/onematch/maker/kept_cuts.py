"""Finished stickers and drawings, cached by content, so that a second run cuts nothing."""

from contextlib import suppress
from typing import Literal

import msgspec
from msgspec.structs import astuple

from onematch.files.art import Art, key_of
from onematch.maker.recipe import ItemFace
from onematch.symbols.pictures import Cutting, Trouble
from onematch.symbols.symbol import Face
from onematch.symbols.treatment import Cut, Focus
from onematch.versions import edition

_Face = tuple[Literal["picture", "photo"], Literal["png", "jpg"], bytes, float, float, bytes, float]
_KEPT = msgspec.msgpack.Decoder(tuple[_Face, Cut, Focus | None, Trouble | None])


def name_of(face: ItemFace, pixels: int) -> str:
    """Another release may cut, or store, differently."""
    return f"cut/{key_of(msgspec.json.encode([edition(), face.source, face.treatment, pixels]))}"


def recall(cuts: Art, name: str) -> Cutting | None:
    for data in cuts.get([name]).values():
        with suppress(msgspec.DecodeError):
            face, cut, focus, trouble = _KEPT.decode(bytes(data))
            return Cutting(Face(*face), cut, focus, trouble)
    return None


def remember(cuts: Art, name: str, cutting: Cutting) -> None:
    """Only what was slow to make. A disc made for want of the model is tried again next time."""
    face, cut, focus, trouble = cutting
    if cut in ("sticker", "drawing") or trouble == "doubtful":
        cuts.put({name: msgspec.msgpack.encode((astuple(face), cut, focus, trouble))})
