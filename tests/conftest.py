import gc
import os
import time
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import settings

import onematch
from onematch.cli import main
from onematch.decks import budget
from onematch.rooms import hub
from onematch.web.settings import Limits
from tests.rigs import pictures
from tests.rigs.servers import LONG_LEASE, REDIS, STILL, RedisServer, ThreadServer
from tests.rigs.surroundings import set_own_settings_aside

set_own_settings_aside()
settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _own_cache(tmp_path_factory):
    """Cuts are cached afresh for each run. The model stays where its hub keeps it."""
    from huggingface_hub.constants import HF_HOME

    os.environ.update(HF_HOME=HF_HOME, XDG_CACHE_HOME=str(tmp_path_factory.mktemp("cache")))
    os.environ.update(LANGUAGE="en", ONEMATCH_WORKERS="1")


@pytest.fixture(scope="session", autouse=True)
def _patience():
    """A stall of the machine neither uses up a search's time nor ends a server's lease."""
    budget.time, hub.LEASE = SimpleNamespace(monotonic=time.process_time), LONG_LEASE


@pytest.fixture
def caplog(caplog):
    """A task that an earlier test left, as Playwright does, logs an error when it is collected."""
    gc.collect()
    return caplog


@pytest.fixture(scope="session")
def shared():
    """Real inputs, which are not ours to ship."""
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("no folder of real inputs beside the checkout")
    return folder


@pytest.fixture(scope="session")
def shapes(tmp_path_factory):
    return pictures.blobs(tmp_path_factory.mktemp("shapes"), 13)


@pytest.fixture(scope="session")
def design(shapes):
    return onematch.make(shapes)


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Runs a command in an empty folder, and gives its status, stdout and stderr."""
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: (main(list(map(str, arguments))), *capsys.readouterr())


@pytest.fixture(scope="session")
def _server(tmp_path_factory):
    url = f"sqlite:///{tmp_path_factory.mktemp('data') / 'onematch.sqlite'}"
    limits = Limits(
        workers=1, new_rooms_a_minute=10_000, wrong_codes_a_minute=10_000, messages_a_second=1000
    )
    with closing(ThreadServer(url, limits=limits)) as running:
        running.http.get("/api/themes/mixed/8").raise_for_status()
        yield running


@pytest.fixture
def server(_server):
    _server.services.hub.tempo = STILL
    return _server


@pytest.fixture
def redis_server(tmp_path):
    if not REDIS and not os.environ.get("CI"):
        pytest.skip("neither Valkey nor Redis is installed")
    (tmp_path / "redis").mkdir()
    with closing(RedisServer(tmp_path / "redis")) as running:
        running.url += "?socket_timeout=60"
        yield running


@pytest.fixture(scope="session")
def anyio_backend():
    return "asyncio"
