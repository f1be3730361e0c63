"""The `.onematch` file: a zip of `deck.json` and the art. docs/formats.md describes it."""

import io
import zipfile
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta
from PIL import Image

from onematch.decks.deck import Deck
from onematch.errors import InputError, too_new
from onematch.files.disk import MB
from onematch.layout.style import MAX_SIZE, Placement, Style
from onematch.maker.design import Design, Spot
from onematch.maker.plan import check_request
from onematch.maker.sources import open_zip, read_member
from onematch.symbols.decoding import decode
from onematch.symbols.symbol import SILHOUETTE, Face, Symbol, encode
from onematch.symbols.vector import svg_face
from onematch.versions import Versioned, is_newer

VERSION = 1
SUFFIX = ".onematch"
MAX_BYTES = 500 * MB
_MEMBER_BYTES = 20 * MB
_HARMLESS = {"jfif", "jfif_version", "jfif_unit", "jfif_density", "loop", "background"}

Index = Annotated[int, Meta(ge=0, le=100_000)]
Length = Annotated[float, Meta(ge=-MAX_SIZE, le=MAX_SIZE)]
Side = Annotated[float, Meta(gt=0, le=1e9)]
Size = Annotated[float, Meta(gt=0, le=2 * MAX_SIZE)]
Angle = Annotated[float, Meta(ge=-360, le=360)]
StoredSpot = tuple[Index, Index, Length, Length, Size, Angle]


class StoredFace(msgspec.Struct, frozen=True):
    """A face without its bytes, which are kept under its key."""

    key: str
    kind: Literal["picture", "photo", "emoji", "word"]
    format: Literal["svg", "png", "jpg"]
    width: Side
    height: Side
    corner: Annotated[float, Meta(ge=0, le=0.5)] = 0.0

    @classmethod
    def of(cls, face: Face) -> "StoredFace":
        return cls(
            face.key, face.kind, face.format, *map(float, (face.width, face.height, face.corner))
        )

    def with_bytes(self, data: bytes, small: bytes) -> Face:
        return Face(self.kind, self.format, data, self.width, self.height, small, self.corner)


class _Symbol(msgspec.Struct):
    name: Annotated[str, Meta(max_length=1000)]
    faces: Annotated[list[StoredFace], Meta(min_length=1, max_length=100)]
    translations: dict[str, str] = {}


class _Manifest(Versioned):
    style: Style
    seed: int
    symbols: list[_Symbol]
    cards: Annotated[list[list[StoredSpot]], Meta(min_length=1)]


def stored_cards(design: Design) -> list[list[StoredSpot]]:
    return [[(spot.symbol, spot.face, *spot.at) for spot in card] for card in design.cards]


def restored_card(card: list[StoredSpot]) -> tuple[Spot, ...]:
    return tuple(Spot(symbol, face, Placement(*at)) for symbol, face, *at in card)


def is_archive(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def dumps(design: Design) -> bytes:
    symbols = [
        _Symbol(symbol.name, list(map(StoredFace.of, symbol.faces)), symbol.translations)
        for symbol in design.symbols
    ]
    manifest = _Manifest(VERSION, design.style, design.seed, symbols, stored_cards(design))
    members = {"deck.json": msgspec.json.encode(manifest)}
    for face in (face for symbol in design.symbols for face in symbol.faces):
        members[f"art/{face.key}.{face.format}"] = face.data
        members[f"small/{face.key}.webp"] = face.small
    return zipped(members)


def zipped(members: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in members.items():
            # ZipInfo has a fixed date, so the same deck gives the same bytes.
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, 3)
    return buffer.getvalue()


def load(path: Path | str, label: str | None = None) -> Design:
    """Open a saved deck. Its art is checked as strictly as any other that users bring."""
    path, label = Path(path), label or str(path)
    if not path.is_file():
        raise InputError(f"there is no file {label}. Check the path.")
    with open_zip(path, label, MAX_BYTES) as archive:
        text = read_member(archive, "deck.json", label, _MEMBER_BYTES)
        try:
            if not is_newer(text, VERSION):
                return _design(msgspec.json.decode(text, type=_Manifest), archive, label)
        except (msgspec.MsgspecError, ValueError, OSError) as error:
            raise InputError(
                "{file} is damaged ({why}). Save the deck again.", file=label, why=str(error)
            ) from error
    raise too_new(label)


def _design(manifest: _Manifest, archive: zipfile.ZipFile, label: str) -> Design:
    cards = tuple(map(restored_card, manifest.cards))
    check_request(len(cards[0]), len(cards))
    deck = Deck([spot.symbol for spot in card] for card in cards)
    if len(deck.symbols) != len(manifest.symbols) or any(
        spot.face >= len(manifest.symbols[spot.symbol].faces) for card in cards for spot in card
    ):
        raise ValueError("its cards and its symbols do not agree")

    def face(stored: StoredFace) -> Face:
        data = read_member(archive, f"art/{stored.key}.{stored.format}", label, _MEMBER_BYTES)
        small = read_member(archive, f"small/{stored.key}.webp", label, _MEMBER_BYTES)
        if stored.format == "svg":
            data = svg_face(data, label, trim=False).data
        else:
            data = _bare(data, label, "PNG" if stored.format == "png" else "JPEG", 2400)
        return stored.with_bytes(data, _bare(small, label, "WEBP", SILHOUETTE))

    symbols = (Symbol(s.name, tuple(map(face, s.faces)), s.translations) for s in manifest.symbols)
    return Design(deck, tuple(symbols), cards, manifest.style, manifest.seed)


def _bare(data: bytes, label: str, kind: str, longest: int) -> bytes:
    """The same bytes where they are as we write them; else their pixels alone."""
    pixels, header = decode(data, label, longest), Image.open(io.BytesIO(data))
    plain = (header.format, header.size, header.mode) == (kind, pixels.size, pixels.mode)
    if plain and _HARMLESS.issuperset(header.info):
        return data
    return encode(pixels.convert("RGB") if kind == "JPEG" else pixels, kind, quality=92)
