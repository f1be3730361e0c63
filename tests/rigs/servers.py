"""Starting onematch and Redis, on loopback."""

import asyncio
import math
import os
import shutil
import socket
import ssl
import subprocess
import sys
import threading
import time
from contextlib import closing
from itertools import count
from urllib.parse import urlsplit

import httpx
import redis
import uvicorn

from onematch.rooms.runner import clock
from onematch.store import open_store
from onematch.store.base import Write
from onematch.web import server
from onematch.web.app import create_app
from onematch.web.services import Services
from onematch.web.settings import Limits, Settings

REDIS = shutil.which("valkey-server") or shutil.which("redis-server")
STILL = 1e-4  # a tempo at which no game's clock runs out until a test skips the wait
LONG_LEASE = 600  # seconds: no server is taken for dead until a test says so
UNLIMITED = {"ONEMATCH_NEW_ROOMS_A_MINUTE": "1000000", "ONEMATCH_MESSAGES_A_SECOND": "1000000"}
_NO_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # trusts nobody, so loads no certificates
_HUBS = {}  # of the servers in this process, by port


class _NewConnection(httpx.BaseTransport):
    """The server may be hanging up on a connection that has been idle. And a pool that keeps none
    can still give one to a thread just as another thread closes it, so no pool is shared."""

    def handle_request(self, request):
        limits = httpx.Limits(max_keepalive_connections=0)
        return httpx.HTTPTransport(verify=_NO_TLS, limits=limits).handle_request(request)


def _client(url):
    return httpx.Client(base_url=url, timeout=120, transport=_NewConnection())


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for(condition, seconds=60):
    ends = time.monotonic() + seconds
    while time.monotonic() < ends:
        try:
            if result := condition():
                return result
        except (httpx.TransportError, redis.RedisError):
            pass
        time.sleep(0.03)
    raise TimeoutError(condition)


def new_deck(http):
    """Starts a deck, and makes this client its owner. Gives the deck's path."""
    keys = http.post("/api/decks").json()
    http.headers["authorization"] = f"Bearer {keys['secret']}"
    return f"/api/decks/{keys['deck']}"


def _in_the_room(url, code, change):
    """Only a server in this process can be hurried. Any other keeps real time."""

    async def hurry():
        result = change(runner := hub.runners[code])
        runner.run()
        return result

    hub = _HUBS.get(urlsplit(url).port)
    return hub and asyncio.run_coroutine_threadsafe(hurry(), hub._loop).result()


def _latest_view(room):
    room._views = count(following := next(room._views))
    return following - 1


def view_on_its_way(url, code):
    """A table that shows an earlier view than this is out of date. With no game on, any is."""

    def ask(runner):
        if not (play := runner.room.session.play):
            return math.inf
        return 0 if play.game.apart else _latest_view(runner.room)  # apart, each has their own

    return _in_the_room(url, code, ask) or 0


def skip_the_countdown(url, code):
    def skip(runner):
        if (session := runner.room.session).state.stage == "countdown":
            session.since -= max(0, session.countdown_ends - clock())

    _in_the_room(url, code, skip)


def skip_the_absence(url, code, member):
    """Once this member has left, the room stops waiting for them."""

    def skip(runner):
        presence = runner.room._presence
        if away := member not in presence.visitors:
            presence._left[member] = -math.inf
        return away

    wait_for(lambda: _in_the_room(url, code, skip))


def skip_the_wait(url, code, seen=None):
    """Move a game's clock on to what is next due, unless a view has come after `seen`."""

    def skip(runner):
        room, play = runner.room, runner.room.session.play
        if play and play.due and not (room.outbox.views or play.referee.due):
            play._origin -= max(0, play.due - clock()) if seen in (None, _latest_view(room)) else 0

    _in_the_room(url, code, skip)


class ThreadServer:
    """The real app on a real socket, in this process. Its games' clocks stand still."""

    def __init__(self, store_url, like=None, **settings):
        """It starts with the built-in deck of the server that it is `like`."""
        self.store = open_store(store_url)
        if like:
            like.copy_deck_to(store_url)
        settings = {"limits": Limits(workers=1), "tempo": STILL} | settings
        self.services = Services(Settings(store_url, **settings), self.store)
        self.services.hub.enrol()
        self.listener = listener = server.listen("127.0.0.1", 0)
        self._port = listener.getsockname()[1]
        self.url, _HUBS[self._port] = f"http://127.0.0.1:{self._port}", self.services.hub
        self.http = _client(self.url)
        self._server = uvicorn.Server(server.configuration(create_app(self.services)))
        self._thread = threading.Thread(target=self._server.run, args=([listener],), daemon=True)
        self._thread.start()
        wait_for(lambda: self.http.get("/healthz").is_success)

    def copy_deck_to(self, url):
        """So that another server need not lay the built-in deck out again."""
        with closing(open_store(url)) as store:
            buckets = self.store.buckets("theme:mixed:8")
            store.commit([Write(bucket, self.store.read(bucket)) for bucket in buckets])

    def close(self):
        del _HUBS[self._port]
        self._server.should_exit = True
        self._thread.join()
        self.http.close()
        self.store.close()


class ProcessServer:
    """`onematch serve`, as a user runs it."""

    def __init__(self, folder, *arguments, env=(), command=(sys.executable, "-m", "onematch")):
        port = free_port()
        self.url, self.log = f"http://127.0.0.1:{port}", folder / f"server-{port}.log"
        self._command = [*command, "serve", f"--port={port}", f"--data={folder}", *arguments]
        self._env, self._folder = os.environ | dict(env), folder
        self.http = _client(self.url)
        self.start()

    def start(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                self._command, stderr=log, env=self._env, cwd=self._folder
            )
        wait_for(lambda: self.process.poll() is not None or self.http.get("/healthz").is_success)
        assert self.process.poll() is None, self.log.read_text()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def close(self):
        self.kill()
        self.http.close()


class RedisServer:
    def __init__(self, folder):
        self.port, self._folder = free_port(), folder
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.client = redis.Redis("127.0.0.1", self.port)
        self.start()

    def start(self):
        options = f"--port {self.port} --bind 127.0.0.1 --appendonly yes".split()
        self.process = subprocess.Popen(
            [REDIS, *options], cwd=self._folder, stdout=subprocess.DEVNULL
        )
        wait_for(lambda: listening(self.port) and self.client.ping())

    def close(self):
        self.process.kill()
        self.process.wait()


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
