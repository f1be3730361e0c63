"""Routes of the maker. A deck's id is the link that plays it; changing it takes its secret too."""

import asyncio
import re
import secrets
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from onematch.errors import BUSY, BusyError
from onematch.files.disk import MB
from onematch.locale import Text
from onematch.maker.print_choices import Printing
from onematch.rooms.state import digest, new_secret
from onematch.rooms.tables import deck_is_gone
from onematch.store.base import Write
from onematch.studio import edits
from onematch.web import exchange
from onematch.web.services import Refusal, address, services, too_fast

DECK_ID = re.compile(r"[\w-]{24}", re.ASCII)


async def _items(request: Request, deck: str, *names: str) -> dict[str, bytes]:
    store = services(request).store
    found = {}
    if DECK_ID.fullmatch(deck):
        found = await asyncio.to_thread(store.read, f"deck:{deck}", ["owner", *names])
    if not found:
        raise Refusal(404, deck_is_gone().text)
    return found


async def _owned(request: Request, *names: str) -> tuple[str, dict[str, bytes]]:
    deck = request.path_params["deck"]
    items = await _items(request, deck, *names)
    if not secrets.compare_digest(items["owner"], digest(exchange.bearer(request)).encode()):
        raise Refusal(403, Text("Only the deck's owner can do that."))
    return f"deck:{deck}", items


async def title_of(request: Request, deck: str) -> str:
    """Refuses a deck that does not exist."""
    return (await _items(request, deck, "title")).get("title", b"").decode()


async def playable_bucket(request: Request, deck: str) -> str:
    """The deck's bucket, once its latest cards are ready for play."""
    shared, bucket = services(request), f"deck:{deck}"
    async with shared.turn(bucket):
        items = await _items(request, deck, "draft", "published")
        if (
            items.get("published")
            != str(msgspec.json.decode(items["draft"]).get("revision")).encode()
        ):
            await shared.job(request, "exporting.publish", shared.settings.store_url, bucket)
    return bucket


async def _create(request: Request) -> dict[str, str]:
    shared = services(request)
    if not shared.new_rooms.take(address(request)):
        raise too_fast()
    shared.check_storage()
    deck, secret = new_secret(), new_secret()
    choices = await exchange.body(request, edits.PrintChoices)
    printing = choices.over(Printing(language=exchange.language(request)))
    draft = {"version": edits.DRAFT_VERSION, "recipe": {"printing": printing}}
    items = {
        "owner": digest(secret).encode(),
        "draft": msgspec.json.encode(draft),
        "view": msgspec.json.encode({"version": 1}),
    }
    await asyncio.to_thread(shared.store.commit, [Write(f"deck:{deck}", items, edits.ABANDONED)])
    return {"deck": deck, "secret": secret}


async def new_deck(request: Request) -> Response:
    return exchange.json(await _create(request), 201)


async def copy(request: Request) -> Response:
    original, _ = await _owned(request)
    keys = await _create(request)
    await _change(request, f"deck:{keys['deck']}", "editing.copy", original)
    return exchange.json(keys, 201)


async def find_emoji(request: Request) -> Response:
    query, language = request.query_params.get("q", "")[:60], exchange.language(request)
    return exchange.json(await services(request).job(request, "emoji.search", query, language))


async def understand_list(request: Request) -> Response:
    reading = exchange.query(request, edits.ListReading)
    arguments = (await exchange.raw_body(request, MB), reading, exchange.language(request))
    return exchange.json(await services(request).job(request, "lists.understood", *arguments))


async def _ask(request: Request, job: str, shape: type, *more: object) -> Any:
    """Have a worker answer a question about the owner's deck, which is the request's body."""
    shared, (bucket, _) = services(request), await _owned(request)
    asked = await exchange.body(request, shape)
    return await shared.job(request, job, shared.settings.store_url, bucket, asked, *more)


async def sheet(request: Request) -> Response:
    language = exchange.language(request)
    return exchange.json(await _ask(request, "exporting.sheet", edits.Sheet, language))


async def draft(request: Request) -> Response:
    bucket, items = await _owned(request, "view")
    if "view" not in items:  # it was stored by an earlier release
        return await _change(request, bucket, "editing.open_deck")
    return exchange.json({"draft": msgspec.Raw(items["view"]), "notes": []})


async def delete(request: Request) -> Response:
    bucket, _ = await _owned(request)
    await asyncio.to_thread(services(request).store.drop, bucket)
    return exchange.json({})


async def progress(request: Request) -> Response:
    _, items = await _owned(request, "progress")
    return exchange.json(msgspec.Raw(items.get("progress", b"null")))


async def _change(request: Request, bucket: str, job: str, *arguments: object) -> Response:
    shared, language = services(request), exchange.language(request)
    async with shared.turn(bucket):
        saved, notes = await shared.job(
            request, job, shared.settings.store_url, bucket, *arguments, language
        )
    return exchange.json({"draft": msgspec.Raw(saved), "notes": [n.say(language) for n in notes]})


async def edit(request: Request) -> Response:
    bucket, _ = await _owned(request)
    change = await exchange.body(request, edits.Edit)
    if isinstance(change, edits.Words | edits.Entries | edits.Theme | edits.People | edits.Cards):
        services(request).check_storage()
    return await _change(request, bucket, "editing.edit", change)


async def preview(request: Request) -> Response:
    return exchange.json(await _ask(request, "exporting.preview", edits.Preview))


async def outlines(request: Request) -> Response:
    return exchange.json(await _ask(request, "exporting.outlines", edits.Preview))


async def trial_cut(request: Request) -> Response:
    mask = await _ask(request, "exporting.trial_cut", edits.TrialCut)
    return Response(mask, media_type="image/png")


async def trial_focus(request: Request) -> Response:
    return exchange.json(await _ask(request, "exporting.trial_focus", edits.TrialCut))


def _number(request: Request, name: str) -> int | None:
    text = request.query_params.get(name, "")
    return int(text) if re.fullmatch("[0-9]{1,6}", text) else None


async def upload(request: Request) -> Response:
    shared, (bucket, _) = services(request), await _owned(request)
    shared.check_storage()
    if shared.uploads >= shared.limits.queued_jobs:
        raise BusyError(BUSY)
    replaced = edits.OfSymbol(item=_number(request, "item"), symbol=_number(request, "replace"))
    sent = edits.Upload(
        request.query_params.get("name", "")[-200:] or "picture",
        None if replaced == edits.OfSymbol() else replaced,
        bool(_number(request, "people")),
        bool(_number(request, "back")),
    )
    shared.uploads += 1
    try:
        with TemporaryDirectory(prefix="onematch-") as folder:
            path = Path(folder, "upload")
            with path.open("wb") as file:
                async for chunk in exchange.chunks(request, shared.limits.upload_mb * MB):
                    file.write(chunk)
            return await _change(request, bucket, "editing.upload", path, sent)
    finally:
        shared.uploads -= 1


async def export(request: Request) -> Response:
    bucket, _ = await _owned(request)
    asked = await exchange.body(request, edits.Export)
    names = {"pdf": "deck.pdf", "onematch": "deck.onematch", "alignment": "alignment-test.pdf"}
    filename = names.get(asked.file, "cut-files.zip" if asked.file == "cut" else "cards.zip")
    url, language = services(request).settings.store_url, exchange.language(request)
    return await exchange.download(
        request, filename, "exporting.export", url, bucket, asked, language
    )


async def art(request: Request) -> Response:
    names = request.path_params
    item = f"{names['kind']}/{names['key']}"
    allowed = names["kind"] in ("screen", "source")
    if names["kind"] == "source":  # what was cropped away is for the owner's eyes only
        await _owned(request)
    data = (await _items(request, names["deck"], item)).get(item) if allowed else None
    if data is None:
        raise Refusal(404, deck_is_gone().text)
    kinds = {b"<": "svg+xml", b"R": "webp", b"\x89": "png"}
    headers = {"cache-control": "private, max-age=600"}
    return Response(data, headers=headers, media_type=f"image/{kinds.get(data[:1], 'jpeg')}")


ROUTES: list[BaseRoute] = [
    Route("/api/decks", new_deck, methods=["POST"]),
    Route("/api/decks/{deck}", draft),
    Route("/api/decks/{deck}", delete, methods=["DELETE"]),
    Route("/api/decks/{deck}/progress", progress),
    Route("/api/decks/{deck}/edits", edit, methods=["POST"]),
    Route("/api/decks/{deck}/preview", preview, methods=["POST"]),
    Route("/api/decks/{deck}/outlines", outlines, methods=["POST"]),
    Route("/api/decks/{deck}/focus", trial_focus, methods=["POST"]),
    Route("/api/decks/{deck}/sheet", sheet, methods=["POST"]),
    Route("/api/decks/{deck}/copy", copy, methods=["POST"]),
    Route("/api/lists", understand_list, methods=["POST"]),
    Route("/api/emoji", find_emoji),
    Route("/api/decks/{deck}/cut", trial_cut, methods=["POST"]),
    Route("/api/decks/{deck}/files", upload, methods=["POST"]),
    Route("/api/decks/{deck}/export", export, methods=["POST"]),
    Route("/api/decks/{deck}/{kind}/{key}", art),
]
