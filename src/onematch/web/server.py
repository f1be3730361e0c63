"""Running the app under uvicorn."""

import os
import socket
import sys
from collections.abc import Callable

import uvicorn

from onematch.errors import InputError
from onematch.locale import Text
from onematch.rooms.protocol import MAX_MESSAGE_BYTES
from onematch.signals import on_stop
from onematch.store.base import Store
from onematch.web import collector, logs
from onematch.web.app import create_app
from onematch.web.connections import Connection, allow_more_files
from onematch.web.services import Services
from onematch.web.settings import Settings


def listen(host: str, port: int, lan: bool = False) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = lan and host == "::" and socket.has_dualstack_ipv6()  # phones are sent to IPv4
    try:
        return socket.create_server((host, port), family=family, backlog=2048, dualstack_ipv6=both)
    except (OSError, TypeError) as error:
        cause = error.__context__ or error  # in the system's own words
        unknown = isinstance(cause, socket.gaierror | TypeError)
        why = Text("no such address") if unknown else cause.args[1]
        raise InputError(
            "cannot listen on {host}:{port}: {why}. Try another --port or --host.",
            host=host,
            port=port,
            why=why,
        ) from error


def has_desktop() -> bool:
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))


def configuration(app: Callable[..., object]) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        workers=1,  # whatever WEB_CONCURRENCY holds for other programs
        # Python's own loop for Windows stops listening for good if a phone hangs up as it connects.
        loop="winloop:new_event_loop" if sys.platform == "win32" else "auto",
        http=Connection,
        ws="websockets-sansio",
        ws_max_size=MAX_MESSAGE_BYTES,
        ws_per_message_deflate=False,  # it costs more memory for each player than all else
        ws_ping_interval=None,  # rooms send their own, to measure lag
        log_config=None,
        access_log=False,
        server_header=False,
        # Proxies reuse an idle connection for up to 600 s, and answer 502 if it closes as they do.
        timeout_keep_alive=620,
        timeout_graceful_shutdown=3,
    )


def tune() -> None:
    if sys.platform == "win32":
        from ctypes import windll

        windll.winmm.timeBeginPeriod(1)  # or timers ring up to 16 ms late, which passes for a stall
    allow_more_files()
    # The store's thread needs the interpreter for a moment at a time, and players wait for it.
    sys.setswitchinterval(0.0005)
    collector.take_over()


class _Server(uvicorn.Server):
    def handle_exit(self, sig: int, frame: object) -> None:
        """Uvicorn's own would skip the app's shutdown at a second Ctrl+C."""
        self.should_exit = True


def run(
    settings: Settings, store: Store, listener: socket.socket, announce: Callable[[], None]
) -> None:
    shared = Services(settings, store)
    tune()
    shared.hub.enrol()
    logs.set_up()
    server = _Server(configuration(create_app(shared)))
    on_stop(server.handle_exit)
    announce()
    server.run([listener])
