"""The pages, rendered on the server in the visitor's language."""

import asyncio
import io
import re
from contextlib import suppress
from functools import cache
from pathlib import Path

import segno
from babel import Locale
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from onematch.decks import existence
from onematch.decks.field import field
from onematch.games import rulebook
from onematch.games.catalogue import every_game
from onematch.locale import LANGUAGES, Text, as_text, catalogue
from onematch.rooms.state import CODE
from onematch.rooms.tables import deck_board, theme_board
from onematch.web import addresses, assets, exchange
from onematch.web.decks_api import DECK_ID, title_of
from onematch.web.games_api import describe_games
from onematch.web.rooms_api import find_room
from onematch.web.services import SIZES, THEMES, Refusal, services

_templates = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    auto_reload=False,
)
_templates.policies["json.dumps_kwargs"] = {}  # keep the games in their order


@cache
def _language_names() -> dict[str, str]:
    return {code: str(Locale.parse(code).display_name).capitalize() for code in LANGUAGES}


def render(
    request: Request, template: str, status: int = 200, base: str = "", **values: object
) -> Response:
    language, prefix = exchange.language(request), services(request).settings.prefix

    def say(text: str | Text, **blanks: object) -> str:
        return as_text(text, **blanks).say(language)

    shared = {
        "games": describe_games(language),
        "themes": {k: say(v) for k, v in THEMES.items()},
        "sizes": SIZES,
        "languages": _language_names(),
        "reach": addresses.reach(base),
        "gated": "authorization" in request.headers,  # a proxy has asked for a password
    }
    page = _templates.get_template(f"{template}.html").render(
        t=say,
        root=prefix,
        base=base,
        static=prefix + assets.ADDRESS,
        language=language,
        shared=shared,
        **values,
    )
    response = HTMLResponse(page, status, {"vary": "Accept-Language, Cookie"})
    if request.query_params.get("lang") in LANGUAGES:
        response.set_cookie("lang", language, 365 * 24 * 3600, path=prefix or "/", httponly=True)
    return response


async def _base(request: Request) -> str:
    """Where another device reaches this site."""
    settings = services(request).settings
    base = settings.public_url or str(request.base_url)
    if settings.lan_url and not settings.public_url and addresses.reach(base) == "computer":
        base = await asyncio.to_thread(addresses.lan_url, settings.lan_url)
    return base.rstrip("/")


async def home(request: Request) -> Response:
    return render(request, "home", deck=None, board=theme_board("mixed", 8))


async def own_deck(request: Request) -> Response:
    deck = request.path_params["deck"]
    page = "practice" if request.url.path.endswith("/practice") else "home"
    title = await title_of(request, deck)
    return render(request, page, deck=deck, title=title, board=deck_board(deck))


def _lead_to(request: Request, path: str) -> Response:
    return RedirectResponse(services(request).settings.prefix + path, 303)


def page_meant(request: Request) -> Response | None:
    """For an address that was not found: the page, if only a slash or punctuation follows it."""
    asked = request.scope["path"]
    path = asked.rstrip("/.,;:!?)]>*'\"»\u2019”…。 \xa0") or "/"
    if path == asked or not any(page.path_regex.match(path) for page in ROUTES):
        return None
    query = request.scope["query_string"].decode("latin-1")
    return _lead_to(request, f"{path}?{query}" if query else path)


def _code_in(text: str) -> str:
    """People paste a whole link or message, and a chat may take a full stop into a link."""
    text = text.upper().rpartition("/R/")[2]
    found = re.search(rf"\b{CODE.pattern}\b", text)
    return found[0] if found else re.sub(r"[^A-Z]", "", text)[:12]


async def join(request: Request) -> Response:
    pasted = request.query_params.get("code", "")
    deck = re.search(rf"/(?:d/|make[?=\w]*#)({DECK_ID.pattern}(/practice)?)", pasted, re.ASCII)
    return _lead_to(request, f"/d/{deck[1]}" if deck else f"/r/{_code_in(pasted) or 'X'}")


async def _room_status(request: Request, code: str) -> int:
    """An address that has guessed too often gets a page for any code, as some there have seats."""
    try:
        await find_room(request, code)
    except Refusal as refusal:
        if refusal.status_code != 429 or not CODE.fullmatch(code):
            raise
        return 429
    return 200


async def room(request: Request) -> Response:
    code = _code_in(request.path_params["code"])
    status, screen = await _room_status(request, code), request.url.path.endswith("/screen")
    return render(request, "room", status, code=code, base=await _base(request), screen=screen)


async def qr_code(request: Request) -> Response:
    if deck := request.path_params.get("deck"):
        await title_of(request, deck)
    else:
        await _room_status(request, request.path_params["code"])
    image, path = io.BytesIO(), f"d/{deck}" if deck else f"r/{request.path_params['code']}"
    code = segno.make(f"{await _base(request)}/{path}", micro=False)
    code.save(image, kind="svg", border=2, light="#fff", omitsize=True)
    return Response(image.getvalue(), media_type="image/svg+xml")


async def maker(request: Request) -> Response:
    with suppress(OSError, RuntimeError):  # the first job reports it
        services(request).workers.start()  # while somebody is still choosing their pictures
    return render(request, "maker", base=await _base(request))


async def maths(request: Request) -> Response:
    fields = {order: {"add": field(order).add, "mul": field(order).mul} for order in (4, 8, 9)}
    return render(request, "maths", table=existence.table(), fields=fields)


async def rules(request: Request) -> Response:
    game = request.path_params.get("game")
    if game is None:
        return render(request, "games", book=rulebook)
    if game not in every_game():
        raise Refusal(404, Text("There is no such page."))
    return render(request, "rules", game=game, kind=every_game()[game], book=rulebook)


async def score_pad(request: Request) -> Response:
    return render(request, "scorepad")


async def leaderboards(request: Request) -> Response:
    return render(request, "boards")


@cache
def _browser_words(language: str) -> dict[str, str]:
    """The translations of those texts that the browser's own code has."""
    code = "".join(module.read_text("utf-8") for module in assets.FOLDER.rglob("*.js"))
    return {text: said for text, said in catalogue(language).items() if f'"{text}"' in code}


async def words(request: Request) -> Response:
    language = request.path_params["language"]
    return exchange.json(_browser_words(language if language in LANGUAGES else "en"))


ROUTES: list[Route] = [
    Route(path, page, middleware=exchange.COMPRESSED)
    for path, page in (
        ("/", home),
        ("/d/{deck}", own_deck),
        ("/d/{deck}/qr.svg", qr_code),
        ("/d/{deck}/practice", own_deck),
        ("/join", join),
        ("/r/{code}", room),
        ("/r/{code}/screen", room),
        ("/r/{code}/qr.svg", qr_code),
        ("/make", maker),
        ("/maths", maths),
        ("/rules", rules),
        ("/rules/{game}", rules),
        ("/scorepad", score_pad),
        ("/boards", leaderboards),
        ("/api/words/{language}", words),
    )
]
