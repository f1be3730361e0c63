"""Opening a room."""

from typing import Annotated, Literal, NamedTuple

import msgspec

from onematch.errors import BUSY, BusyError
from onematch.games.match import Programme
from onematch.rooms import state as stored
from onematch.rooms.leaderboards import today
from onematch.rooms.protocol import Avatar, Short
from onematch.rooms.session import Session
from onematch.rooms.tables import find_table, keep_for, symbol_names
from onematch.store.base import Store, Write

Mode = Literal["friends", "tablet", "bots", "sprint", "clear", "daily", "class", "practice"]


class RoomRequest(msgspec.Struct):
    name: Short
    mode: Mode = "friends"
    table: Short | None = None  # from POST /api/tables; by default, the mixed emoji
    others: Annotated[list[Short], msgspec.Meta(max_length=3)] = []  # who shares the tablet
    avatar: Avatar | None = None
    hard: Annotated[list[str], msgspec.Meta(max_length=200)] = []  # the names to practise most


class Opened(NamedTuple):
    code: str
    secret: str


def open_room(store: Store, request: RoomRequest, bucket: str) -> Opened:
    table, cards = find_table(store, bucket)
    state, secret = stored.RoomState(stored.VERSION, table), stored.new_secret()
    state.admit(request.name, avatar=request.avatar).key = stored.digest(secret)
    for name in request.others if request.mode == "tablet" else ():
        state.admit(name).device = state.host
    if request.mode == "bots":
        state.admit(state.free_name("Bot")).bot = "child"
    elif request.mode in ("sprint", "clear", "daily"):
        state.programme = Programme(("sprint" if request.mode == "sprint" else "clear",))
        state.daily = today() if request.mode == "daily" else None
    elif request.mode == "class":
        state.members[0].role, state.classroom = "spectator", True
        state.programme = Programme(("race",))
    elif request.mode == "practice":
        names, state.programme = symbol_names(store, table), Programme(("practice",))
        state.focus = tuple(names.index(name) for name in request.hard if name in names)
    if request.mode not in ("friends", "tablet", "class"):
        Session("", state, cards, (), 0, 1, lambda member: True).start(0)
    items = {"room": msgspec.json.encode(state), "cards": cards}
    for _ in range(10):
        code = stored.new_code()
        write = Write(stored.room_bucket(code), items, stored.ROOM_LIFE, exists=False)
        # Results outlive their room, and a new one with its code could read them.
        if not store.names(stored.results_bucket(code)) and store.commit([write])[0]:
            keep_for(store, table, code)
            return Opened(code, secret)
    raise BusyError(BUSY)
