"""A room as it is stored: one document, and the log of the game that is being played."""

import hashlib
import re
import secrets
import unicodedata
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct

from onematch.errors import InputError
from onematch.games.actions import Action
from onematch.games.match import Fixture, Match, Programme
from onematch.rooms.protocol import Role
from onematch.store.base import DAY
from onematch.versions import is_newer

VERSION = 1
ROOM_LIFE = DAY
RESULTS_LIFE = 30 * DAY
MAX_PLAYERS, MAX_MEMBERS, MAX_NAME = 60, 100, 20
_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # no vowels, so that no code is a word
CODE = re.compile(f"[{_LETTERS}]{{6}}")

Stage = Literal["lobby", "intro", "countdown", "play", "results"]


def new_code() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(6))


def new_secret() -> str:
    return secrets.token_urlsafe(18)


def digest(secret: str) -> str:
    """Secrets are stored only as these, so a leaked store lets nobody in."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()[:32]


def room_bucket(code: str) -> str:
    return f"room:{code}"


class Member(Struct):
    id: int
    name: str
    role: Role = "player"
    key: str = ""  # the digest of the secret that holds the seat
    bot: str | None = None
    device: int | None = None  # the member whose tablet this player shares
    handicap: int = 0
    gone: bool = False  # removed, but still named in this match's results


class Table(Struct, frozen=True):
    """Which deck is played, and where its art is. Only the server may know `bucket`."""

    bucket: str
    key: str
    board: str  # names its leaderboards
    theme: str | None
    per_card: int
    cards: int


class Reactions(Struct):
    count: int
    best: int
    median: int


class RoomState(Struct):
    version: int
    table: Table
    members: list[Member] = []
    host: int = 0
    next_id: int = 0
    programme: Programme = Programme()
    stage: Stage = "lobby"
    match: Match | None = None
    fixture: Fixture | None = None
    reactions: dict[int, Reactions] = {}  # by member, in the last game
    daily: str | None = None  # the date whose deal is played
    ranked: bool = True  # false once a solo game's clock has been stopped

    def member(self, number: int) -> Member:
        for member in self.members:
            if member.id == number:
                return member
        raise InputError("That player has left the room.")

    def holder(self, secret: str) -> Member | None:
        key = digest(secret)
        return next((m for m in self.members if secrets.compare_digest(m.key, key)), None)

    @property
    def players(self) -> list[Member]:
        return [m for m in self.members if m.role == "player" and not m.gone]

    def admit(self, name: str, role: Role = "player") -> Member:
        if len(self.members) >= MAX_MEMBERS or (
            role == "player" and len(self.players) >= MAX_PLAYERS
        ):
            raise InputError("This room is full. Watch instead, or open a room of your own.")
        shown = (c for c in unicodedata.normalize("NFC", name) if c.isprintable() or c == "\u200d")
        name = " ".join("".join(shown).split())
        if role != "screen" and not 0 < len(name) <= MAX_NAME:
            raise InputError("Type a name of 1 to {most} characters.", most=MAX_NAME)
        if name and any(m.name.casefold() == name.casefold() and not m.gone for m in self.members):
            raise InputError(
                "Somebody here is already called {name}. Pick another name.", name=name
            )
        self.members.append(Member(self.next_id, name[:MAX_NAME], role))
        self.next_id += 1
        return self.members[-1]


class Entry(NamedTuple):
    """A line of the log: a move, or with no action, time passing up to a timer."""

    at: int
    seat: int = 0
    action: Action | None = None
    reaction: int | None = None


def load_state(data: bytes) -> RoomState:
    if is_newer(data, VERSION):
        raise InputError("This room was opened by a newer onematch. Open a new room.")
    return msgspec.json.decode(data, type=RoomState)


def load_log(items: dict[str, bytes]) -> list[Entry]:
    lines = sorted(name for name in items if name.startswith("log/"))
    return [msgspec.json.decode(items[name], type=Entry) for name in lines]


def log_name(index: int) -> str:
    return f"log/{index:07}"
