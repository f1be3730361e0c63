"""What the server says over a WebSocket. The browser's types are generated from these."""

from typing import Literal

import msgspec
from msgspec import Struct

from onematch.games.match import Programme, Result
from onematch.games.table import View
from onematch.rooms.protocol import Role
from onematch.rooms.state import Feats, Reactions, Stage


class _Told(Struct, tag_field="type", tag=str.lower):
    pass


class Welcome(_Told):
    """You have a seat. Keep the secret: it is the seat."""

    member: int
    secret: str


class Stranger(_Told, omit_defaults=True):
    """Your `hello` held no seat. Send `join`."""

    nameless: bool = False  # the room gives out names, so there is no need to ask for one


class MemberInfo(Struct):
    id: int
    name: str
    role: Role
    avatar: int  # which of the 16
    bot: str | None  # its level
    device: int | None  # the member whose screen this player shares
    handicap: int
    gone: bool  # has left for good, but is named in this match's results
    queued: bool  # is watching until a seat is free
    here: bool
    covered: bool  # a bot is playing their seat


class TableInfo(Struct):
    key: str  # changes when the art does
    board: str  # names the deck's leaderboards
    theme: str | None
    per_card: int
    cards: int


class RoomInfo(_Told, tag="room"):
    """The room, after every change to it."""

    stage: Stage
    host: int
    members: list[MemberInfo]
    table: TableInfo
    programme: Programme
    daily: str | None  # the date whose deal is played
    ranked: bool  # false once a solo game's clock has been stopped
    classroom: bool  # the host is a teacher
    locked: bool
    generated_names: bool
    game: str | None
    purpose: Literal["game", "practice", "tie-break"] | None
    number: int  # of this game, or of the last, among those that count
    length: int  # how many games count
    seats: list[int]  # the member in each seat
    ready: list[int]  # the members who have read the how-to
    awaited: list[int]  # and those who have not
    countdown: int  # milliseconds left, in that stage
    results: list[Result]  # in that stage, every game so far
    totals: dict[int, int]  # match points by member
    reactions: dict[int, Reactions]  # by member, in the last game
    feats: dict[int, Feats]  # by member, in the whole match
    chooser: int | None  # the loser who picks the next game
    over: bool  # the match is
    winners: list[int] | None
    decider: list[int]  # the leaders of a level match, in the order that their play-off gave
    obstacle: str | None = None  # in the lobby, why these games cannot start; the host's language
    unsettled: Result | None = None  # the game that a tie-break settles, unless it is the match


class Views(_Told):
    """One view for each seat on this connection, or a spectator's. It is already stored."""

    seq: int  # send it back in `act`
    step: int  # how many times the game has changed
    clock: int  # the game's time now
    tempo: float  # the game's milliseconds for each real one
    views: list[View]


class Late(_Told):
    """That seat's action was aimed at something that had gone. It costs nothing."""

    seat: int
    behind: int | None = None  # milliseconds after the claim that took the card


class Error(_Told):
    text: str


class Ping(_Told):
    """Answer at once with `pong`. 13 s without one closes the socket."""

    nonce: int


class Pulse(_Told):
    """Each second, if `hello` asked for it: the link is alive."""


Told = Welcome | Stranger | RoomInfo | Views | Late | Error | Ping | Pulse
_encode = msgspec.json.Encoder().encode


def encode(message: Told) -> str:
    return _encode(message).decode()
