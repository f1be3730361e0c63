"""A room as it is stored: one document, and the log of the game that is being played."""

import hashlib
import re
import secrets
import unicodedata
from itertools import count
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct

from onematch.errors import InputError
from onematch.games.actions import Action
from onematch.games.match import Fixture, Match, Programme
from onematch.games.rules.race import Answer
from onematch.rooms.protocol import AVATARS, Role
from onematch.store.base import DAY
from onematch.versions import is_newer

VERSION = 2  # it only adds fields, which version 1 lacks and gets the defaults of
ROOM_LIFE = DAY
RESULTS_LIFE = 30 * DAY
MAX_PLAYERS, MAX_MEMBERS, MAX_NAME = 60, 100, 20
_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # no vowels, so that no code is a word
CODE = re.compile(f"[{_LETTERS}]{{6}}")
_RUDE = re.compile("WTF|FCK|FKK|KKK|XXX|NGR|CNT|SHT|DCK|NTM|FDP|HDP|PTN")  # in four languages
# Spaces, and what draws nothing by itself: joiners, fillers, selectors and the tags of a flag.
_BLANK = re.compile(r"[\s\u200c\u200d\u2800\u3164\uffa0\ufe00-\ufe0f\U000e0020-\U000e007f]*")

Stage = Literal["lobby", "intro", "countdown", "play", "results"]


def new_code() -> str:
    code = "".join(secrets.choice(_LETTERS) for _ in range(6))
    return new_code() if _RUDE.search(code) else code


def new_secret() -> str:
    return secrets.token_urlsafe(18)


def digest(secret: str) -> str:
    """Secrets are stored only as these, so a leaked store lets nobody in."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()[:32]


def _is_text(character: str) -> bool:
    """Phones have emoji that this Python's Unicode has not yet assigned."""
    unassigned = unicodedata.category(character) == "Cn"
    return character.isprintable() or unassigned or bool(_BLANK.fullmatch(character))


def room_bucket(code: str) -> str:
    return f"room:{code}"


def results_bucket(code: str) -> str:
    return f"results:{code}"


class Member(Struct):
    id: int
    name: str
    role: Role = "player"
    key: str = ""  # the digest of the secret that holds the seat
    bot: str | None = None
    device: int | None = None  # the member whose tablet this player shares
    handicap: int = 0
    gone: bool = False  # removed, but still named in this match's results
    avatar: int | None = None  # by default it goes with the id
    queued: bool = False  # a spectator who gets the next free seat

    @property
    def screen(self) -> int:
        """The member whose connection plays for this one."""
        return self.id if self.device is None else self.device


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


class Feats(Struct):
    finds: int = 0
    slips: int = 0
    streak: int = 0  # the most finds in a row
    fastest: int | None = None  # milliseconds


class RoomState(Struct):
    version: int
    table: Table
    members: list[Member] = []
    host: int = 0
    owner: int | None = None  # the host who is away, and gets the room back
    next_id: int = 0
    programme: Programme = Programme()
    stage: Stage = "lobby"
    match: Match | None = None
    fixture: Fixture | None = None
    reactions: dict[int, Reactions] = {}  # by member, in the last game
    feats: dict[int, Feats] = {}  # by member, in this match
    daily: str | None = None  # the date whose deal is played
    ranked: bool = True  # false once a solo game's clock has been stopped
    classroom: bool = False  # its host is a teacher, for whom nobody stands in
    locked: bool = False
    generated_names: bool = False
    answers: list[Answer] = []  # of the last race, with members for seats
    focus: tuple[int, ...] = ()  # the symbols that somebody who practises finds hard

    def member(self, number: int) -> Member:
        if 0 <= number < len(self.members) and self.members[number].id == number:
            return self.members[number]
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

    @property
    def is_full(self) -> bool:
        return len(self.players) >= MAX_PLAYERS

    def free_name(self, stem: str) -> str:
        taken = {member.name.casefold() for member in self.members}
        return next(f"{stem} {n}" for n in count(1) if f"{stem} {n}".casefold() not in taken)

    def checked_name(self, name: str, own: Member | None = None) -> str:
        name = " ".join("".join(filter(_is_text, unicodedata.normalize("NFC", name))).split())
        if len(name) > MAX_NAME or _BLANK.fullmatch(name):
            raise InputError("Type a name of 1 to {most} characters.", most=MAX_NAME)
        others = (member for member in self.members if member is not own and not member.gone)
        if any(other.name.casefold() == name.casefold() for other in others):
            raise InputError(
                "Somebody here is already called {name}. Pick another name.", name=name
            )
        return name

    def admit(self, name: str, role: Role = "player", avatar: int | None = None) -> Member:
        if len(self.members) >= MAX_MEMBERS or (role == "player" and self.is_full):
            raise InputError("This room is full. Watch instead, or open a room of your own.")
        name = self.checked_name(name) if name.strip() or role != "screen" else ""
        worn = {member.avatar for member in self.members if not member.gone}
        if avatar is None or avatar in worn:
            turn = ((self.next_id + step) % AVATARS for step in range(AVATARS))
            avatar = next((free for free in turn if free not in worn), avatar)
        self.members.append(Member(self.next_id, name, role, avatar=avatar))
        self.next_id += 1
        return self.members[-1]

    def seat_the_queue(self) -> None:
        for member in self.members:
            if member.queued and not member.gone and not self.is_full:
                member.role, member.queued = "player", False

    def forget_the_gone(self) -> None:
        self.members = [member for member in self.members if not member.gone]


class Entry(NamedTuple):
    """A line of the log: a move, or with no action, time passing up to a timer."""

    at: int
    seat: int = 0
    action: Action | None = None
    reaction: int | None = None


def load_state(data: bytes) -> RoomState:
    if is_newer(data, VERSION):
        raise InputError("This room was opened by a newer onematch. Open a new room.")
    return msgspec.structs.replace(msgspec.json.decode(data, type=RoomState), version=VERSION)


def load_log(items: dict[str, bytes]) -> list[Entry]:
    lines = sorted(name for name in items if name.startswith("log/"))
    return [msgspec.json.decode(items[name], type=Entry) for name in lines]


def log_name(index: int) -> str:
    return f"log/{index:07}"
