"""A deck on the server: a recipe and its art, with a history, saved by compare-and-set."""

import time
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache

import msgspec
from msgspec.structs import replace

from onematch.errors import too_new
from onematch.locale import LANGUAGES, Text
from onematch.maker import version1
from onematch.maker.design import design_of
from onematch.maker.recipe import Recipe, decode_with_recipe
from onematch.maker.screen import bundle
from onematch.maker.workshop import Workshop
from onematch.rooms.tables import DECK_LIFE, deck_is_gone, keys_in_play, renew_deck, table_items
from onematch.store import open_store
from onematch.store.base import Store, StoreError, Write
from onematch.studio import view
from onematch.studio.edits import ABANDONED, DRAFT_VERSION
from onematch.symbols.symbol import screen_art
from onematch.versions import Versioned

_UNDO_STEPS = 30
_TABLES_KEPT = 4
_ART = ("art", "small", "screen", "source", "seen")


class Draft(msgspec.Struct, frozen=True):
    """The item `draft`, and each step of `undo/N` and `redo/N`."""

    version: int = DRAFT_VERSION
    revision: int = 0
    recipe: Recipe = Recipe()
    stale: bool = False  # items were uploaded since the cards were laid out
    notes: list[dict[str, str]] = []  # each in every language
    next_id: int = 0  # undoing never takes this back, so no id is used twice
    deed: view.Deed | None = None  # what led to this
    had_cards: bool = False  # at any time, so it is a deck even while it waits for more symbols

    @property
    def has_been_a_deck(self) -> bool:
        return self.had_cards or bool(self.recipe.cards)  # earlier releases stored no `had_cards`


class _Draft1(version1.Saved):
    revision: int = 0
    stale: bool = False
    notes: list[dict[str, str]] = msgspec.field(default_factory=list)


class OvertakenError(Exception):
    """Another server changed the deck first. The edit must be made again, on what is there now."""


def in_every_language(notes: Iterable[Text]) -> list[dict[str, str]]:
    return [{language: note.say(language) for language in LANGUAGES} for note in notes]


class StoredDeck:
    """One deck's bucket, as it was when this was made. It is also that deck's `Art`."""

    def __init__(self, store: Store, bucket: str) -> None:
        self.store, self.bucket = store, bucket
        items = store.read(bucket, ["draft", "revision"])
        if "draft" not in items:
            raise deck_is_gone()
        self._revision, self._reported = items.get("revision", b""), 0.0
        self.workshop = Workshop(self, self, self._report)
        self.draft = self._decoded(items["draft"])

    def get(self, names: Sequence[str]) -> Mapping[str, bytes]:
        return self.store.read(self.bucket, names)

    def put(self, items: Mapping[str, bytes]) -> None:
        """Art is stored at once, a piece at a time, so that games never wait long to write."""
        if not self.store.commit([Write(self.bucket, items, exists=True)])[0]:
            raise deck_is_gone()

    def _report(self, stage: str, done: int, total: int) -> None:
        if time.monotonic() - self._reported > 0.2 and total > 1:
            self._reported = time.monotonic()
            self.put(
                {"progress": msgspec.json.encode({"stage": stage, "done": done, "total": total})}
            )

    def _decoded(self, data: bytes) -> Draft:
        version = msgspec.json.decode(data, type=Versioned).version
        if version > DRAFT_VERSION:
            raise too_new("deck")
        if version == DRAFT_VERSION:
            return decode_with_recipe(data, Draft)
        old = msgspec.json.decode(data, type=_Draft1)
        recipe = version1.recipe_of(old, stale=old.stale)
        for source, art in version1.borrowed_sources(recipe).items():
            self.put({source: self.get([art]).get(art, b"")})
        return Draft(DRAFT_VERSION, old.revision, recipe, old.stale, old.notes, recipe.next_id)

    def is_latest(self) -> bool:
        items = self.store.read(self.bucket, ["draft", "revision"])
        return "draft" in items and items.get("revision", b"") == self._revision

    def _steps(self, names: Iterable[str], kind: str) -> list[str]:
        return sorted(name for name in names if name.startswith(f"{kind}/"))

    def shown(self) -> bytes:
        """The deck as it stands, for the page."""
        return self.store.get(self.bucket, "view") or self._commit(self.draft, {})

    def save(self, draft: Draft, *, joins: bool = False) -> bytes:
        """As one more step that can be undone, unless it `joins` a run of uploads."""
        names = self.store.names(self.bucket)
        changes: dict[str, bytes | None] = dict.fromkeys(self._steps(names, "redo"))
        if not (self.draft.stale and joins):
            changes[f"undo/{self.draft.revision:08}"] = msgspec.json.encode(self.draft)
            changes |= dict.fromkeys(self._steps(names, "undo")[: 1 - _UNDO_STEPS])
        return self._commit(draft, changes)

    def begin(self, draft: Draft) -> bytes:
        """With nothing to undo."""
        return self._commit(draft, {})

    def step(self, way: str, back: str) -> bytes:
        """Take the last step of `way`, "undo" or "redo", and leave one in `back`."""
        for name, data in self.get(self._steps(self.store.names(self.bucket), way)[-1:]).items():
            here = {f"{back}/{self.draft.revision:08}": msgspec.json.encode(self.draft)}
            return self._commit(self._decoded(data), {name: None, **here})
        return self.shown()

    def _commit(self, draft: Draft, changes: dict[str, bytes | None]) -> bytes:
        next_id = max(self.draft.next_id, draft.recipe.next_id)
        made = self.draft.has_been_a_deck or draft.has_been_a_deck
        draft = replace(draft, revision=self.draft.revision + 1, next_id=next_id, had_cards=made)
        stored = self.store.names(self.bucket)
        names = {name for name in (*stored, *changes) if changes.get(name, b"") is not None}
        undo, redo = self._steps(names, "undo"), self._steps(names, "redo")
        faces = (face for item in draft.recipe.items for face in item.shown)
        unseen = [f for f in faces if f.drawn and f"screen/{f.drawn.key}" not in names]
        for face in self.workshop.faces(unseen):
            self.put({f"screen/{face.key}": screen_art(face)[1]})
        saved = msgspec.json.encode(draft)
        if draft.recipe.art_names() != self.draft.recipe.art_names() and not draft.stale:
            steps = self.get([*undo, *redo]).values()
            mentions = b"".join([saved, *steps, *filter(None, changes.values())])
            for kind, _, key in (name.partition("/") for name in stored):
                if kind in _ART and key[:20].encode() not in mentions:
                    changes[f"{kind}/{key}"] = None
        coming = [changes.get(name) or self.get([name])[name] for name in redo[-1:]]
        deeds = (draft.deed if undo else None, self._decoded(coming[0]).deed if coming else None)
        counts = (len(undo), len(redo))
        seen = view.of(draft.recipe, draft.revision, draft.stale, draft.notes, *counts, deeds)
        revision = str(draft.revision).encode()
        items = changes | {"draft": saved, "view": seen, "revision": revision, "progress": None}
        items["title"] = draft.recipe.title.encode()
        life = DECK_LIFE if made else ABANDONED
        write = Write(self.bucket, items, life, exists=True, expects=("revision", self._revision))
        if not self.store.commit([write])[0]:
            raise OvertakenError
        return seen

    def renew(self) -> None:
        """Start its life again, if the store has room: a full one must still give decks out."""
        if self.draft.has_been_a_deck:
            with suppress(StoreError):
                renew_deck(self.store, self.bucket)

    def publish(self, recipe: Recipe) -> None:
        """Make the present cards playable. The versions that rooms use stay, and the last few."""
        design = design_of(recipe, self)
        items: dict[str, bytes | None] = dict(table_items(design.deck, bundle(design)))
        latest = (items["latest"] or b"").decode()
        older = (self.store.get(self.bucket, "versions") or b"").decode().split()
        versions = [*(key for key in older if key != latest), latest]
        kept = {*versions[-_TABLES_KEPT:], *keys_in_play(self.store, self.bucket)}
        for key in set(versions) - kept:
            items |= {f"table/{key}": None, f"cards/{key}": None}
        items["versions"] = " ".join(key for key in versions if key in kept).encode()
        items["published"] = str(self.draft.revision).encode()
        self.store.commit([Write(self.bucket, items, DECK_LIFE, exists=True)])


_store = cache(open_store)


def stored_deck(url: str, bucket: str) -> StoredDeck:
    return StoredDeck(_store(url), bucket)
