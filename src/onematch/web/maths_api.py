"""Routes of the maths page."""

import asyncio
from functools import cache
from typing import Annotated, Literal

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from onematch.decks.formats.reading import CardsIn
from onematch.decks.planes import full_deck
from onematch.decks.transcript import counted_from_one
from onematch.locale import Text
from onematch.studio.maths import plane
from onematch.web import exchange
from onematch.web.services import SIZES, Refusal, services


class _Reading(msgspec.Struct, kw_only=True):
    cards_in: CardsIn | None = None
    numbered: bool | None = None


class _Question(_Reading):
    text: str
    task: Literal["check", "complete", "repair"] = "check"


class _Cards(msgspec.Struct):
    cards: Annotated[list[list[str]], msgspec.Meta(min_length=1)]


@cache
def _built_plane(size: int) -> object:
    deck = full_deck(size)
    return plane(counted_from_one(deck), len(deck))


async def built_plane(request: Request) -> Response:
    if request.path_params["size"] not in SIZES:
        raise Refusal(404, Text("There is no such deck."))
    return exchange.json(await asyncio.to_thread(_built_plane, request.path_params["size"]))


async def examine(request: Request) -> Response:
    asked = await exchange.body(request, _Question)
    arguments = (asked.text, asked.task, asked.cards_in, asked.numbered, exchange.language(request))
    return exchange.json(await services(request).job(request, "maths.examine", *arguments))


async def read_file(request: Request) -> Response:
    data, name = await exchange.raw_body(request), request.query_params.get("name", "")[-200:]
    encoding, asked = request.query_params.get("encoding"), exchange.query(request, _Reading)
    how = (encoding, exchange.language(request), asked.cards_in, asked.numbered)
    return exchange.json(await services(request).job(request, "maths.as_text", data, name, *how))


async def print_cards(request: Request) -> Response:
    asked = await exchange.body(request, _Cards)
    return await exchange.download(request, "missing-cards.pdf", "maths.print_cards", asked.cards)


ROUTES: list[BaseRoute] = [
    Route("/api/maths/planes/{size:int}", built_plane),
    Route("/api/maths", examine, methods=["POST"]),
    Route("/api/maths/file", read_file, methods=["POST"]),
    Route("/api/maths/print", print_cards, methods=["POST"]),
]
