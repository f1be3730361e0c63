"""A deck that is being edited, as it lies in its bucket of the store."""

import time
from collections.abc import Iterable, Sequence

import msgspec

from onematch.decks.deck import Deck
from onematch.errors import InputError, too_new
from onematch.layout.style import Style
from onematch.locale import LANGUAGES, Text
from onematch.maker.archive import StoredFace, StoredSpot, restored_card
from onematch.maker.design import Design
from onematch.maker.screen import bundle, screen_art
from onematch.rooms.tables import DECK_LIFE, deck_is_gone, table_items
from onematch.store.base import Store, Write
from onematch.studio.edits import ABANDONED, DRAFT_VERSION
from onematch.symbols.symbol import Face, Symbol
from onematch.versions import is_newer

_UNDO_STEPS = 30
_TABLES_KEPT = 4


class DraftSymbol(msgspec.Struct):
    name: str
    faces: list[StoredFace]
    translations: dict[str, str] = {}
    source: str | None = None  # the key of the uncropped picture, kept for cropping again
    cut: str = "auto"
    focus: tuple[float, float, float] | None = None
    captioned: bool = False  # its last face is its name


class Draft(msgspec.Struct):
    version: int = DRAFT_VERSION
    revision: int = 0
    symbols: list[DraftSymbol] = []
    style: Style = Style()
    per_card: int | None = None
    card_count: int | None = None
    with_names: bool = False
    seed: int = 0
    cards: list[list[StoredSpot]] = []
    stale: bool = False  # symbols were uploaded since the cards were laid out
    crowded: dict[int, list[int]] = {}  # card → its spots that overlap
    notes: list[dict[str, str]] = []  # each in every language
    undos: int = 0
    width: float = 85
    edge: list[tuple[float, float]] | None = None


def in_every_language(notes: Iterable[Text]) -> list[dict[str, str]]:
    return [{language: note.say(language) for language in LANGUAGES} for note in notes]


class Shelf:
    """One draft, loaded, with the changes to its bucket that are yet to be saved."""

    def __init__(self, store: Store, bucket: str) -> None:
        self.store, self.bucket = store, bucket
        saved = store.get(bucket, "draft")
        if saved is None:
            raise deck_is_gone()
        if is_newer(saved, DRAFT_VERSION):
            raise too_new("deck")
        self._before, self.draft = saved, msgspec.json.decode(saved, type=Draft)
        self._was_stale = self.draft.stale
        self.changes: dict[str, bytes | None] = {}
        self._reported = 0.0

    def report(self, stage: str, done: int, total: int) -> None:
        if time.monotonic() - self._reported > 0.2:
            self._reported = time.monotonic()
            progress = msgspec.json.encode({"stage": stage, "done": done, "total": total})
            self.store.commit([Write(self.bucket, {"progress": progress}, exists=True)])

    def put(self, items: dict[str, bytes]) -> None:
        """Store art at once, a piece at a time, so that games never wait long to write."""
        if not self.store.commit([Write(self.bucket, items, exists=True)])[0]:
            raise deck_is_gone()

    def keep_face(self, face: Face) -> StoredFace:
        shown = screen_art(face)[1]
        self.put(
            {
                f"art/{face.key}": face.data,
                f"small/{face.key}": face.small,
                f"screen/{face.key}": shown,
            }
        )
        return StoredFace.of(face)

    def keep(self, symbol: Symbol) -> DraftSymbol:
        return DraftSymbol(
            symbol.name, list(map(self.keep_face, symbol.faces)), symbol.translations
        )

    def faces(self, stored: Sequence[StoredFace], *, full: bool = True) -> list[Face]:
        """Without `full`, only what the packer needs is fetched."""
        kinds = ("small", "art") if full else ("small",)
        items = self.store.read(self.bucket, [f"{k}/{face.key}" for face in stored for k in kinds])
        if any(f"small/{face.key}" not in items for face in stored):
            raise deck_is_gone()
        return [
            f.with_bytes(items.get(f"art/{f.key}", b""), items[f"small/{f.key}"]) for f in stored
        ]

    def symbols(self) -> list[Symbol]:
        return [
            Symbol(s.name, tuple(self.faces(s.faces)), s.translations) for s in self.draft.symbols
        ]

    def design(self) -> Design:
        draft = self.draft
        if not draft.cards:
            raise InputError("This deck has no cards yet. Add at least 7 symbols.")
        cards = tuple(map(restored_card, draft.cards))
        deck = Deck([spot.symbol for spot in card] for card in cards)
        return Design(
            deck, tuple(self.symbols()[: len(deck.symbols)]), cards, draft.style, draft.seed
        )

    def publish(self) -> None:
        """Make the present cards playable. A few older versions stay, for rooms that use them."""
        design = self.design()
        items: dict[str, bytes | None] = dict(table_items(design.deck, bundle(design)))
        latest = (items["latest"] or b"").decode()
        older = (self.store.get(self.bucket, "versions") or b"").decode().split()
        versions = [*(key for key in older if key != latest), latest]
        for key in versions[:-_TABLES_KEPT]:
            items |= {f"table/{key}": None, f"cards/{key}": None}
        items["versions"] = " ".join(versions[-_TABLES_KEPT:]).encode()
        items["published"] = str(self.draft.revision).encode()
        self.store.commit([Write(self.bucket, items, DECK_LIFE, exists=True)])

    def _history(self) -> list[str]:
        return sorted(name for name in self.store.names(self.bucket) if name.startswith("undo/"))

    def undo(self) -> None:
        if history := self._history():
            revision, earlier = self.draft.revision, self.store.get(self.bucket, history[-1])
            self.draft = msgspec.json.decode(earlier or b"{}", type=Draft)
            self.draft.revision = revision
            self.changes[history[-1]] = None

    def save(self, *, undoable: bool = True, tidy: bool = True) -> bytes:
        draft, history = self.draft, [h for h in self._history() if h not in self.changes]
        # A run of uploads and the layout that follows it are one step.
        if undoable and not self._was_stale:
            history.append(f"undo/{draft.revision:08}")
            self.changes[history[-1]] = self._before
        self.changes |= dict.fromkeys(history[:-_UNDO_STEPS])
        draft.revision, draft.undos = draft.revision + 1, min(len(history), _UNDO_STEPS)
        draft.width = draft.style.width
        draft.edge = None if draft.style.shape == "round" else draft.style.edge()
        saved = msgspec.json.encode(draft)
        if tidy:
            kept = self.store.read(self.bucket, history[-_UNDO_STEPS:]).values()
            mentions = b"".join([saved, self._before, *kept])
            for name in self.store.names(self.bucket):
                kind, _, key = name.partition("/")
                if kind in ("art", "small", "screen", "source") and key.encode() not in mentions:
                    self.changes[name] = None
        life = DECK_LIFE if draft.cards else ABANDONED
        items = self.changes | {"draft": saved, "progress": None}
        if not self.store.commit([Write(self.bucket, items, life, exists=True)])[0]:
            raise deck_is_gone()
        return saved
