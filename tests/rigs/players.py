"""A player who speaks the room protocol over a real WebSocket."""

import asyncio
import json

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from tests.rigs.servers import skip_the_countdown


def claim_in(view, cards):
    """The right claim on the first cards of the view's offer."""
    pair = [pool[0] for pool in view["offers"][0]["pools"]]
    (symbol,) = set(cards[pair[0]]) & set(cards[pair[1]])
    return {"kind": "claim", "cards": pair, "symbols": [symbol]}


def cards_of(server, code, secret):
    art = server.http.get(f"/api/rooms/{code}/art", headers={"authorization": f"Bearer {secret}"})
    return [[spot[0] for spot in card] for card in art.json()["cards"]]


class Player:
    def __init__(self, url, code, secret=""):
        self.url, self.code, self.secret = url, code, secret
        self.heard, self.pong_delay = [], 0
        self.room = self.views = self.member = self.closed = None
        self._news = asyncio.Event()

    async def open(self, name=None, role="player", **options):
        address = f"{self.url.replace('http', 'ws')}/api/rooms/{self.code}/socket"
        self.socket = await connect(
            address, proxy=None, compression=None, ping_interval=None, **options
        )
        self.room = self.views = self.closed = None
        self._reader = asyncio.create_task(self._read())
        await self.send("hello", version=1, secret=self.secret)
        if name is not None:
            await self.send("join", name=name, role=role)
        return self

    async def _read(self):
        try:
            async for text in self.socket:
                message = json.loads(text)
                if message["type"] == "ping":
                    self._ponging = asyncio.create_task(self._pong(message["nonce"]))
                    continue
                self.heard.append(message)
                if message["type"] == "welcome":
                    self.member, self.secret = message["member"], message["secret"]
                elif message["type"] == "room":
                    self.room = message
                elif message["type"] == "views":
                    self.views = message
                self._news.set()
        except ConnectionClosed:
            pass
        self.closed = self.socket.close_code
        self._news.set()

    async def _pong(self, nonce):
        await asyncio.sleep(self.pong_delay)
        await self.send("pong", nonce=nonce)

    async def send(self, kind, **fields):
        try:
            await self.socket.send(json.dumps({"type": kind, **fields}))
        except ConnectionClosed:
            return

    async def until(self, condition, seconds=30):
        async with asyncio.timeout(seconds):
            while not (result := condition()):
                if self.closed:
                    raise ConnectionError(self.closed)
                self._news.clear()
                await self._news.wait()
        return result

    async def stage(self, stage):
        await self.until(lambda: self.room and self.room["stage"] == stage)

    async def ask(self, kind, **fields):
        """Send something, and give the first answer."""
        count = len(self.heard)
        await self.send(kind, **fields)
        return (await self.until(lambda: self.heard[count:]))[0]

    @property
    def view(self):
        return self.views["views"][0]

    async def act(self, action, reaction=0, views=None):
        views = views or self.views
        seat = views["views"][0]["seat"]
        await self.send("act", seq=views["seq"], reaction=reaction, seat=seat, action=action)

    async def claim(self, cards):
        """Make the right claim, and wait until it is confirmed."""
        step = self.views["step"]
        await self.act(claim_in(self.view, cards))
        await self.until(lambda: self.views["step"] > step)

    async def close(self):
        await self.socket.close()
        await self._reader


async def gather_in_room(server, urls, **wish):
    """A new room with a player on each address. The first is its host."""
    opened = await asyncio.to_thread(server.http.post, "/api/rooms", json={"name": "P0", **wish})
    code, secret = opened.json()["code"], opened.json()["secret"]
    players = [await Player(urls[0], code, secret).open()]
    await players[0].until(lambda: players[0].room)
    for url in urls[1:]:
        players.append(await Player(url, code).open(f"P{len(players)}"))
        await players[-1].until(lambda: players[-1].room)
    await players[0].until(lambda: sum(m["here"] for m in players[0].room["members"]) >= len(urls))
    return players


async def start_game(players, **programme):
    if programme:
        await players[0].send("configure", programme=programme)
    await players[0].send("start")
    for player in players:
        await player.stage("intro")
    await get_ready(players)


async def get_ready(players):
    first = players[0]
    for player in players:
        player.views = None
        await player.send("ready")
    await first.until(lambda: first.room and first.room["stage"] != "intro")
    skip_the_countdown(first.url, first.code)
    for player in players:
        await player.until(lambda player=player: player.views)
