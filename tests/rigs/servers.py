"""Starting onematch and Redis, on loopback."""

import os
import shutil
import socket
import subprocess
import sys
import threading
import time

import httpx
import redis
import uvicorn

from onematch.store import open_store
from onematch.web import server
from onematch.web.app import create_app
from onematch.web.services import Services
from onematch.web.settings import Settings

REDIS = shutil.which("valkey-server") or shutil.which("redis-server")
UNLIMITED = {"ONEMATCH_NEW_ROOMS_A_MINUTE": "1000000", "ONEMATCH_MESSAGES_A_SECOND": "1000000"}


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


class ThreadServer:
    """The real app on a real socket, in this process, so that a test can speed its clocks up."""

    def __init__(self, store_url, **settings):
        self.store = open_store(store_url)
        self.services = Services(Settings(store_url, **settings), self.store)
        self.services.hub.enrol()
        listener = server.listen("127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        self.http = httpx.Client(base_url=self.url, timeout=120)
        self._server = uvicorn.Server(server.configuration(create_app(self.services)))
        self._thread = threading.Thread(target=self._server.run, args=([listener],), daemon=True)
        self._thread.start()
        wait_for(lambda: self.http.get("/healthz").is_success)

    def close(self):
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
        self.http = httpx.Client(base_url=self.url, timeout=120)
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
        wait_for(lambda: _listening(self.port) and self.client.ping())

    def close(self):
        self.process.kill()
        self.process.wait()


def _listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
