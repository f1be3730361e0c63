"""Decks that are ready to be played, as they lie in the store."""

import gzip
import hashlib
from functools import lru_cache

import msgspec

from onematch.decks.deck import Deck, under_any_rule
from onematch.errors import InputError
from onematch.rooms.state import Table, digest, load_state, room_bucket
from onematch.store.base import DAY, Store, Write

DECK_LIFE = 180 * DAY


def deck_is_gone() -> InputError:
    return InputError("That deck has been deleted or has expired. Choose another.")


def table_items(deck: Deck, bundle: bytes) -> dict[str, bytes]:
    """What to store for a deck's art and cards. Rooms keep to a key while the deck is edited."""
    key = hashlib.sha256(bundle).hexdigest()[:16]
    cards = msgspec.json.encode(deck.cards)
    return {"latest": key.encode(), f"table/{key}": bundle, f"cards/{key}": cards}


@lru_cache(maxsize=64)
def deck_from(cards: bytes) -> Deck:
    """Shared between all the rooms that play it."""
    return under_any_rule(msgspec.json.decode(cards, type=list[list[int]]))


def renew_deck(store: Store, bucket: str) -> None:
    store.commit([Write(bucket, {}, DECK_LIFE, exists=True)])


def theme_board(theme: str, per_card: int) -> str:
    """The name that a theme's scores are filed under."""
    return f"{theme}-{per_card}"


def deck_board(deck: str) -> str:
    """The same for a home-made deck. Everyone in a room is told it, so it is not the link."""
    return digest(deck)


def find_table(store: Store, bucket: str) -> tuple[Table, bytes]:
    """A deck's latest version and its cards. Playing a deck renews its life."""
    kind, _, name = bucket.partition(":")
    key = store.get(bucket, "latest") if kind in ("theme", "deck") else None
    cards = store.get(bucket, f"cards/{key.decode()}") if key else None
    if not (key and cards):
        raise deck_is_gone()
    renew_deck(store, bucket)
    deck = deck_from(cards)
    theme = name.partition(":")[0] if kind == "theme" else None
    board = theme_board(theme, deck.per_card) if theme else deck_board(name)
    return Table(bucket, key.decode(), board, theme, deck.per_card, len(deck)), cards


def keep_for(store: Store, table: Table, code: str) -> None:
    """Note in a deck that a room plays it, so that its later versions do not push this one out."""
    if table.theme is None:
        store.commit([Write(table.bucket, {f"room/{code}": b"1"}, exists=True)])


def keys_in_play(store: Store, bucket: str) -> set[str]:
    """The deck's versions that live rooms use. Notes of other rooms are removed on the way."""
    keys, stale = set(), []
    for name in (name for name in store.names(bucket) if name.startswith("room/")):
        stored = store.get(room_bucket(name.removeprefix("room/")), "room")
        if stored:
            keys.add(load_state(stored).table.key)
        else:
            stale.append(name)
    store.commit([Write(bucket, dict.fromkeys(stale), exists=True)])
    return keys


class _Named(msgspec.Struct):
    name: str
    names: dict[str, str]


class _Art(msgspec.Struct):
    symbols: list[_Named]


def symbol_names(store: Store, table: Table, language: str = "") -> list[str]:
    if (bundle := store.get(table.bucket, f"table/{table.key}")) is None:
        raise deck_is_gone()
    symbols = msgspec.json.decode(gzip.decompress(bundle), type=_Art).symbols
    return [symbol.names.get(language, symbol.name) for symbol in symbols]
