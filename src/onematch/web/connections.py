"""Each connection is an open file, and the store needs some of those too, for every move."""

import asyncio
import logging
import sys
from contextlib import suppress
from functools import cache

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

_WANTED_FILES = 65536
_SPARE_FILES = 256  # for the store, the workers, uploads and static files
_log = logging.getLogger(__name__)


def allow_more_files() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, _WANTED_FILES)), hard))


def _most_connections() -> int:
    if sys.platform == "win32":
        return sys.maxsize
    import resource

    files, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return max(files - _SPARE_FILES, files // 2)


@cache
def _warn_once(most: int) -> None:
    _log.warning("too many connections: raise the limit on open files", extra={"most": most})


class Connection(HttpToolsProtocol):
    """Past the limit, idle connections make way for a new one. With none idle, it is dropped."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        if len(self.connections) <= (most := _most_connections()):
            return
        ours = [c for c in self.connections if isinstance(c, Connection)]  # no WebSockets
        ours = [c for c in ours if not c.transport.is_closing()]
        idle = [c for c in ours if c.timeout_keep_alive_task]
        if not idle:
            _warn_once(most)
        for connection in idle or [c for c in ours if c.cycle is None]:  # yet to ask for anything
            connection.transport.close()
