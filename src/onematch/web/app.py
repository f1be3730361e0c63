"""Putting the app together."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount, Route

from onematch.errors import BusyError, InputError
from onematch.locale import Text
from onematch.rooms.runner import STORE_IS_DOWN
from onematch.store.base import StoreError
from onematch.web import assets, decks_api, exchange, games_api, maths_api, pages, rooms_api
from onematch.web.guard import Guard
from onematch.web.services import Refusal, Services, services

_log = logging.getLogger(__name__)


async def healthz(request: Request) -> Response:
    shared = services(request)
    try:
        await asyncio.to_thread(shared.store.alive, shared.hub.node)
        healthy = shared.hub.healthy
    except StoreError:
        healthy = False
    return exchange.json({"status": "ok" if healthy else "store down"}, 200 if healthy else 503)


async def metrics(request: Request) -> Response:
    return Response(
        generate_latest(services(request).metrics.registry), media_type=CONTENT_TYPE_LATEST
    )


async def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, Refusal):
        status, text = error.status_code, error.text
    elif isinstance(error, HTTPException):
        status, text = error.status_code, Text("There is no such page.")
    elif isinstance(error, InputError):
        status, text = 503 if isinstance(error, BusyError) else 400, error.text
    elif isinstance(error, ClientDisconnect):
        return Response(status_code=400)
    else:
        why = error.strerror if isinstance(error, OSError) else str(error)
        _log.error("the store or the disk failed", extra={"why": why})
        status, text = 503, STORE_IS_DOWN
    if request.scope["path"].startswith("/api/"):
        return exchange.refusal(request, text, status)
    if status == 404 and (meant := pages.page_meant(request)):
        return meant
    return pages.render(request, "problem", status, text=text)


def create_app(shared: Services) -> Starlette:
    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        await shared.start()
        yield
        await shared.stop()

    app = Starlette(
        routes=[
            *rooms_api.ROUTES,
            *games_api.ROUTES,
            *decks_api.ROUTES,
            *maths_api.ROUTES,
            *pages.ROUTES,
            Route("/healthz", healthz),
            Route("/metrics", metrics),
            # Any edition is served, as the page may be from a server that was upgraded first.
            Mount("/static/at/{edition}", assets.FILES, middleware=exchange.COMPRESSED),
            Mount("/static", assets.FILES, middleware=exchange.COMPRESSED),
        ],
        middleware=[Middleware(Guard, shared)],
        exception_handlers=dict.fromkeys(
            (HTTPException, InputError, StoreError, OSError, ClientDisconnect), _explain
        ),
        lifespan=lifespan,
    )
    app.router.redirect_slashes = False  # it would drop the path prefix
    app.state.services = shared
    return app
