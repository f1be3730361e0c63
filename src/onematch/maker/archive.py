"""The `.onematch` file: a zip of a recipe and its art. docs/formats.md describes it."""

import io
import zipfile
from collections.abc import Mapping
from pathlib import Path

import msgspec
from msgspec.structs import replace

from onematch.decks.deck import under_any_rule
from onematch.decks.rule import rule_of
from onematch.decks.transcript import Transcript
from onematch.errors import InputError, too_new
from onematch.files.art import Art, Bytes, TemporaryArt
from onematch.files.disk import MB
from onematch.maker import plan, version1
from onematch.maker.design import Design, Origin, design_of
from onematch.maker.print_choices import Printing
from onematch.maker.recipe import Recipe, decode_with_recipe
from onematch.maker.sources import MAX_ENTRIES, open_zip, read_member
from onematch.maker.workshop import Workshop
from onematch.symbols import vector
from onematch.symbols.decoding import bare
from onematch.symbols.originals import LARGEST_SIDE, Original
from onematch.symbols.symbol import SILHOUETTE
from onematch.versions import Versioned

VERSION = 2
SUFFIX = ".onematch"
MAX_BYTES = 2000 * MB
_MEMBER_BYTES = 100 * MB
_KINDS = {"png": "PNG", "jpg": "JPEG"}


class _Manifest(Versioned):
    recipe: Recipe


def is_archive(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def _members(recipe: Recipe) -> dict[str, str]:
    """The art's names, and what each is called in the zip."""
    members: dict[str, str] = {}
    for face in (face for item in recipe.items for face in item.shown):
        if face.drawn:
            art, small = face.drawn.names
            members |= {art: f"{art}.{face.drawn.format}", small: f"{small}.webp"}
        if face.source:
            members[f"source/{face.source}"] = f"source/{face.source}"
    return members | ({f"source/{recipe.back}": f"source/{recipe.back}"} if recipe.back else {})


def save(recipe: Recipe, art: Art) -> bytes:
    members = _members(recipe)
    found = art.get(list(members))
    manifest = msgspec.json.encode(_Manifest(VERSION, recipe))
    return zipped({"deck.json": manifest} | {member: found[n] for n, member in members.items()})


def origin_of(design: Design) -> Origin:
    """A program may have built or changed the design itself; then only that is saved."""
    if design._origin and design_of(*design._origin) == design:
        return design._origin
    workshop = Workshop()
    symbols = [
        version1.Symbol(s.name, list(map(workshop.keep, s.faces)), s.translations)
        for s in design.symbols
    ]
    cards = [[(spot.symbol, spot.face, *spot.at) for spot in card] for card in design.cards]
    recipe = version1.recipe_of(version1.Saved(symbols, cards, design.style, design.seed))
    for source, drawn in version1.borrowed_sources(recipe).items():
        workshop.art.put({source: bytes(workshop.art.get([drawn])[drawn])})
    back = design.back and workshop.keep_original(Original(design.back, None))
    return Origin(replace(recipe, title=design.title, back=back or None), workshop.art)


def dumps(design: Design, printing: Printing | None = None) -> bytes:
    recipe, art = origin_of(design)
    return save(replace(recipe, printing=printing or recipe.printing), art)


def zipped(members: Mapping[str, Bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, kept in members.items():
            data = bytes(kept)
            text = data.startswith((b"<", b"{"))  # pictures are compressed already
            # ZipInfo has a fixed date, so the same deck gives the same bytes.
            way = zipfile.ZIP_DEFLATED if text else zipfile.ZIP_STORED
            archive.writestr(zipfile.ZipInfo(name), data, way, 3)
    return buffer.getvalue()


def load(path: Path | str, label: str | None = None) -> Design:
    """Open a saved deck."""
    art = TemporaryArt()
    return design_of(read(Path(path), label or str(path), art), art)


def read(path: Path, label: str, art: Art, most_items: int = MAX_ENTRIES) -> Recipe:
    """Its art goes into `art`, checked as strictly as any other that users bring."""
    if not path.is_file():
        raise InputError("there is no file {label}. Check the path.", label=label)
    with open_zip(path, label, MAX_BYTES, 4 * MAX_ENTRIES) as archive:
        text = read_member(archive, "deck.json", label, 20 * MB)
        try:
            version = msgspec.json.decode(text, type=Versioned).version
            if version > VERSION:
                raise _NewerError
            if version == VERSION:
                recipe = decode_with_recipe(text, _Manifest).recipe
                members = _members(_checked(recipe))
            else:
                recipe = version1.recipe_of(msgspec.json.decode(text, type=version1.Saved))
                members = _members(_checked(recipe))
                members |= {n: members[art] for n, art in version1.borrowed_sources(recipe).items()}
        except _NewerError:
            raise too_new(label) from None
        except (msgspec.MsgspecError, LookupError, ValueError, RecursionError) as error:
            raise _damaged(label, error) from error
        plan.check_room(len(recipe.items), most_items)
        for name, member in members.items():
            data = read_member(archive, member, label, _MEMBER_BYTES)
            try:
                art.put({name: _harmless(data, member, label)})
            except InputError as error:
                raise _damaged(label, member) from error
    return recipe


class _NewerError(Exception):
    pass


def _damaged(label: str, why: object) -> InputError:
    return InputError("{file} is damaged ({why}). Save the deck again.", file=label, why=str(why))


def _checked(recipe: Recipe) -> Recipe:
    plan.check_request(recipe.per_card, recipe.card_count)
    rule_of(recipe.matches, recipe.among)
    items = {item.id: item for item in recipe.items}
    if len(items) < len(recipe.items) or max(items, default=-1) >= recipe.next_id:
        raise ValueError("its symbols are numbered wrongly")
    for deck in filter(None, (recipe.deck, [card.items for card in recipe.cards])):
        plan.check_request(len(deck[0]), len(deck))
        under_any_rule(deck if deck is recipe.deck else Transcript.of(deck).cards)
    fronts, backs = ([set(card.items) for card in side] for side in (recipe.cards, recipe.backs))
    if backs not in ([], fronts):
        raise ValueError("its fronts and its backs do not agree")
    spots = (spot for card in (*recipe.cards, *recipe.backs) for spot in card.spots)
    if not all(items[spot.item].shown[spot.face].drawn for spot in spots):
        raise ValueError("its cards and its symbols do not agree")
    return recipe


def _harmless(data: bytes, member: str, label: str) -> bytes:
    ending = member.rpartition(".")[2]
    if ending == "svg" or (member.startswith("source/") and vector.is_svg(data)):
        return vector.harmless(data, label)
    if ending == "webp":
        return bare(data, label, "WEBP", SILHOUETTE)
    kind = _KINDS.get(ending) or ("PNG" if data.startswith(b"\x89") else "JPEG")
    return bare(data, label, kind, LARGEST_SIDE)
