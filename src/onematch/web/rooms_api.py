"""Routes for play: choosing a deck, opening a room, its art, results and leaderboards."""

import asyncio

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route, WebSocketRoute

from onematch.errors import FULL, BusyError
from onematch.games.catalogue import SOLO, game_type
from onematch.games.guide import guide
from onematch.locale import Text
from onematch.rooms import classroom, leaderboards
from onematch.rooms.opening import RoomRequest, open_room
from onematch.rooms.protocol import Short
from onematch.rooms.state import CODE, RoomState, load_state, results_bucket, room_bucket
from onematch.rooms.tables import (
    deck_board,
    deck_from,
    deck_is_gone,
    find_table,
    symbol_names,
    theme_board,
)
from onematch.web import exchange
from onematch.web.decks_api import playable_bucket
from onematch.web.services import Refusal, address, services, too_fast
from onematch.web.sockets import RoomSocket


class _Choice(msgspec.Struct):
    theme: Short = "mixed"
    per_card: int = 8
    deck: Short | None = None


async def _bucket(request: Request, choice: _Choice) -> str:
    if choice.deck:
        return await playable_bucket(request, choice.deck)
    return await services(request).theme_bucket(choice.theme, choice.per_card)


async def choose_table(request: Request) -> Response:
    asked = await exchange.body(request, _Choice)
    board = deck_board(asked.deck) if asked.deck else theme_board(asked.theme, asked.per_card)
    return exchange.json({"table": await _bucket(request, asked), "board": board})


async def theme_art(request: Request) -> Response:
    shared, names = services(request), request.path_params
    bucket = await shared.theme_bucket(names["theme"], names["size"])
    key = await asyncio.to_thread(shared.store.get, bucket, "latest") or b""
    return await _art(request, bucket, key.decode())


async def _art(request: Request, bucket: str, key: str) -> Response:
    data = await asyncio.to_thread(services(request).store.get, bucket, f"table/{key}")
    if data is None:
        raise Refusal(404, deck_is_gone().text)
    return exchange.gzipped(request, data)


async def new_room(request: Request) -> Response:
    shared, asked = services(request), await exchange.body(request, RoomRequest)
    if not shared.new_rooms.take(address(request)):
        raise too_fast()
    if shared.rooms >= shared.limits.rooms:
        raise BusyError(FULL)
    bucket = asked.table or await shared.theme_bucket("mixed", 8)
    opened = await asyncio.to_thread(open_room, shared.store, asked, bucket)
    shared.rooms += 1
    return exchange.json(opened._asdict(), 201)


async def find_room(request: Request, code: str, secret: str = "") -> RoomState:
    """Only wrong codes count against an address, and never against the `secret` of a seat: a whole
    school is one address."""
    shared, state = services(request), None
    if CODE.fullmatch(code):
        stored = await asyncio.to_thread(shared.store.get, room_bucket(code), "room")
        state = load_state(stored) if stored else None
    seated = state and state.holder(secret)
    if not seated and not shared.wrong_codes.take(address(request), int(state is None)):
        raise too_fast()
    if state is None:
        raise Refusal(404, Text("No room has that code. It may be mistyped, or have expired."))
    return state


async def _as_member(request: Request) -> RoomState:
    state = await find_room(request, request.path_params["code"], exchange.bearer(request))
    if state.holder(exchange.bearer(request)) is None:
        raise Refusal(403, Text("Join the room first."))
    return state


async def room_report(request: Request) -> Response:
    state, language = await _as_member(request), exchange.language(request)
    if state.holder(exchange.bearer(request)) is not state.member(state.host):
        raise Refusal(403, Text("Only the host can do that."))
    names = await asyncio.to_thread(symbol_names, services(request).store, state.table, language)
    words = classroom.report(state, names)
    if not request.url.path.endswith(".csv"):
        return exchange.json(words)
    headers = {"content-disposition": 'attachment; filename="words.csv"'}
    comma = request.query_params.get("decimal") == ","
    table = classroom.as_csv(words, language, decimal_comma=comma)
    return Response(table, headers=headers, media_type="text/csv")


async def room_art(request: Request) -> Response:
    table = (await _as_member(request)).table
    return await _art(request, table.bucket, table.key)


async def room_results(request: Request) -> Response:
    await _as_member(request)
    bucket = results_bucket(request.path_params["code"])
    kept = await asyncio.to_thread(services(request).store.read, bucket)
    return exchange.json([msgspec.Raw(kept[name]) for name in sorted(kept)])


async def _leaders(request: Request, board: str, game: str, daily: str | None) -> Response:
    return exchange.json(
        await asyncio.to_thread(leaderboards.leaders, services(request).store, board, game, daily)
    )


async def room_board(request: Request) -> Response:
    state = await _as_member(request)
    game = state.fixture.setup.game if state.fixture else ""
    return await _leaders(request, state.table.board, game, state.daily)


class _Board(_Choice):
    game: Short = "sprint"


async def board(request: Request) -> Response:
    asked = await exchange.body(request, _Board)
    table, _ = await asyncio.to_thread(
        find_table, services(request).store, await _bucket(request, asked)
    )
    game, daily = (asked.game, None) if asked.game in SOLO else ("clear", leaderboards.today())
    return await _leaders(request, table.board, game, daily)


async def room_guide(request: Request) -> Response:
    await _as_member(request)
    bucket = room_bucket(request.path_params["code"])
    cards = await asyncio.to_thread(services(request).store.get, bucket, "cards")
    return await _guide(request, cards or b"[]")


async def theme_guide(request: Request) -> Response:
    shared = services(request)
    bucket = await shared.theme_bucket("mixed", 8)
    return await _guide(request, (await asyncio.to_thread(find_table, shared.store, bucket))[1])


async def _guide(request: Request, cards: bytes) -> Response:
    kind, language = game_type(request.path_params["game"]), exchange.language(request)
    return exchange.json(await asyncio.to_thread(guide, kind, deck_from(cards), language))


ROUTES: list[BaseRoute] = [
    WebSocketRoute("/api/rooms/{code}/socket", RoomSocket()),
    Route("/api/tables", choose_table, methods=["POST"]),
    Route("/api/themes/{theme}/{size:int}", theme_art),
    Route("/api/rooms", new_room, methods=["POST"]),
    Route("/api/rooms/{code}/art", room_art),
    Route("/api/rooms/{code}/results", room_results),
    Route("/api/rooms/{code}/report", room_report),
    Route("/api/rooms/{code}/report.csv", room_report),
    Route("/api/rooms/{code}/board", room_board),
    Route("/api/board", board, methods=["POST"]),
    Route("/api/rooms/{code}/guides/{game}", room_guide),
    Route("/api/guides/{game}", theme_guide),
]
