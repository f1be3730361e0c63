import asyncio
import json
import os
import re
import socket
import subprocess
import sys
from contextlib import ExitStack, closing

import pytest
from starlette.routing import Route
from websockets.exceptions import InvalidStatus

from onematch import InputError
from onematch.studio.workers import Workers
from onematch.web.app import create_app
from onematch.web.settings import Limits, Settings
from tests.rigs.decks import WebDeck
from tests.rigs.pictures import saved
from tests.rigs.players import Player, cards_of, gather_in_room, start_game
from tests.rigs.servers import ThreadServer


@pytest.fixture
def limited(server):
    """Another server with limits of its own, on a copy of the first one's built-in deck."""

    def start(folder, public_url=None, **limits):
        url = f"sqlite:///{folder / 'store'}"
        started = ThreadServer(url, server, public_url=public_url, limits=Limits(**limits))
        return stack.enter_context(closing(started))

    with ExitStack() as stack:
        yield start


def test_every_page_has_a_strict_policy_and_sets_no_cookie(server):
    for path in ("/", "/make", "/nowhere", "/static/icon.svg"):
        headers = server.http.get(path).headers
        assert headers["content-security-policy"].startswith(
            "default-src 'none'; script-src 'self';"
        )
        assert "unsafe" not in headers["content-security-policy"]
        assert "set-cookie" not in headers


def test_a_browser_may_keep_a_script_only_at_the_address_of_this_edition(server):
    path, edition = re.search(
        r'"(/static/at/(\w+)/js/home/main.js)"', server.http.get("/").text
    ).groups()
    paths = (path, path.replace(edition, "older"), "/static/js/home/main.js", f"{path}x")
    answers = [(a.status_code, a.headers["cache-control"]) for a in map(server.http.get, paths)]
    assert answers == [
        (200, "max-age=31536000, immutable"),
        *[(status, "private, no-cache") for status in (200, 200, 404)],
    ]


@pytest.mark.parametrize(
    "headers",
    [{"origin": "https://example.com"}, {"origin": "null"}, {"sec-fetch-site": "cross-site"}],
)
def test_another_site_cannot_post(server, headers):
    assert server.http.post("/api/decks", headers=headers).status_code == 403
    assert server.http.post("/api/decks", headers={"origin": server.url}).status_code == 201


@pytest.mark.anyio
async def test_another_site_cannot_open_a_socket(server):
    (host,) = await gather_in_room(server, [server.url])
    with pytest.raises(InvalidStatus, match="403"):
        await Player(server.url, host.code).open(origin="https://example.com")


def test_a_class_of_35_is_never_limited_and_a_guesser_is(limited, tmp_path):
    server = limited(tmp_path)
    code = server.http.post("/api/rooms", json={"name": "Teacher"}).json()["code"]
    for _ in range(35):
        statuses = [
            server.http.get(f"/r/{typed}").status_code
            for typed in ("BBBBBB", "TYPO", "CCCCCC", *[code] * 5)
        ]
        assert statuses == [404] * 3 + [200] * 5
    assert 429 in [server.http.get("/r/DDDDDD").status_code for _ in range(100)]
    assert (
        429 in [server.http.get(f"/r/{typed}").status_code for typed in ("DDDDDD", code) * 3][1::2]
    )


@pytest.mark.anyio
async def test_guessing_never_locks_out_those_at_that_address_who_have_a_seat(limited, tmp_path):
    server = limited(tmp_path, wrong_codes_a_minute=1)
    (player,) = await gather_in_room(server, [server.url])
    while server.http.get("/r/DDDDDD").status_code != 429:
        pass
    server.services.wrong_codes.take = lambda *_: False  # however long the rest may take
    assert "room/main.js" in server.http.get(f"/r/{player.code}").text
    assert len(cards_of(server, player.code, player.secret)) == 57
    await player.close()
    await player.open()
    await player.stage("lobby")
    stranger = await Player(server.url, player.code).open("Guesser")
    await stranger.until(lambda: stranger.closed)
    assert "Too many tries" in stranger.heard[-1]["text"]


def test_limits_refuse_clearly(limited, tmp_path):
    server = limited(tmp_path, rooms=1, upload_mb=1, storage_mb=1)
    assert [server.http.post("/api/rooms", json={"name": "A"}).status_code for _ in range(2)] == [
        201,
        503,
    ]
    assert "larger than 1 MB" in WebDeck(server).upload("a.png", bytes(1_000_001)).json()["error"]
    assert server.http.post("/api/maths", content=iter([bytes(200_000)] * 2)).status_code == 413
    server.services.stored_bytes = 2_000_000
    assert "no room for more" in server.http.post("/api/decks").json()["error"]


@pytest.mark.anyio
async def test_a_flood_of_messages_is_cut_off(limited, tmp_path):
    server = limited(tmp_path)
    (player,) = await gather_in_room(server, [server.url])
    for _ in range(2000):
        await player.send("pong", nonce=0)
    await player.until(lambda: player.closed)
    assert "too fast" in player.heard[-1]["text"]


@pytest.mark.anyio
async def test_a_browser_that_stops_reading_is_dropped_and_holds_nobody_up(limited, tmp_path):
    server = limited(tmp_path, messages_a_second=10**6)
    server.listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)  # less to fill
    (host,) = await gather_in_room(server, [server.url])
    await start_game([host], games=["warm-up"])
    raw = socket.socket()
    raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    raw.connect(("127.0.0.1", int(server.url.rpartition(":")[2])))
    deaf = await Player(server.url, host.code).open("Deaf", sock=raw)
    await deaf.until(lambda: deaf.views)
    deaf.socket.transport.pause_reading()
    cards = cards_of(server, host.code, host.secret)
    while host.room["members"][-1]["here"]:
        await host.claim(cards)
    await host.claim(cards)
    assert host.view["scores"][0] > 10
    deaf.socket.transport.abort()


ON_MANY_CORES = """
import os, threading, time, psutil

os.cpu_count = lambda: 64
from onematch.studio import workers

workers._die_with_the_server = int
os.environ.update(RAYON_NUM_THREADS="64", OPENCV_FOR_THREADS_NUM="64")  # as they would choose
workers._prepare(10**10)
import cv2, numpy
from onematch.maker.work import in_parallel
from onematch.symbols.typesetter import typeset

cv2.getNumberOfCPUs = os.cpu_count
typeset("a #pagebreak() b", None, "png")
cv2.resize(numpy.zeros((9, 9), "uint8"), (3000, 3000))
print(psutil.Process().num_threads())
reader = lambda _: time.sleep(0.02) or threading.get_ident()
print(len(set(in_parallel(reader, range(16), "reading", None))))
"""


def test_a_worker_needs_no_more_memory_on_a_machine_with_many_cores():
    said = subprocess.check_output([sys.executable, "-c", ON_MANY_CORES])
    stacks, photos_at_once = map(int, said.split())
    assert stacks < 20 and photos_at_once <= 2


@pytest.mark.anyio
async def test_heavy_jobs_are_capped_in_time_and_number_and_get_their_share_of_a_core(caplog):
    workers = Workers(1, 1, 0.01, 2 * 10**9)
    hopeless = "\n".join(
        " ".join(str((a * b * b + a + 7 * b) % 57) for b in range(8)) for a in range(57)
    )
    job = ("maths.examine", hopeless, "repair", None, None, "en")
    slow, refused = await asyncio.gather(
        workers.run(*job), workers.run(*job), return_exceptions=True
    )
    assert "more time or memory" in str(slow)
    assert "busy" in str(refused)
    assert [(line.job, line.why) for line in caplog.records] == [("maths.examine", "TimeoutError")]
    workers._seconds = 120
    assert (await workers.run("maths.examine", "1 2\n2 3\n3 1", "check", "rows", False, "en"))[
        "valid"
    ]
    (worker,) = workers.start()._pool_manager.worker_manager.workers
    if hasattr(os, "sched_getscheduler"):
        assert os.sched_getscheduler(worker) == os.SCHED_OTHER
        assert 0 < os.getpriority(os.PRIO_PROCESS, worker) - os.nice(0) <= 5
    workers.close()


def test_decoding_is_capped_in_memory(limited, tmp_path):
    from PIL import Image

    server = limited(tmp_path, job_memory_mb=500, workers=1)
    draft = WebDeck(server)
    assert draft.upload("small.png", saved(Image.new("RGB", (90, 90), "red"))).is_success
    answer = draft.upload("huge.png", saved(Image.new("RGBA", (8300, 8300), "#f008")))
    assert "more time or memory" in answer.json()["error"]
    assert server.http.get("/healthz").is_success


def test_a_path_prefix_works_whether_or_not_the_proxy_strips_it(limited, tmp_path):
    server = limited(tmp_path, "https://example.com/games/")
    code = server.http.post(
        "/games/api/rooms", json={"name": "A"}, headers={"origin": "https://example.com"}
    ).json()["code"]
    for path in (f"/games/r/{code}", f"/r/{code}"):
        page = server.http.get(path).text
        assert f'data-link="https://example.com/games/r/{code}"' in page
        assert '"/static/' not in page
    assert server.http.get("/games/static/icon.svg").is_success
    assert server.http.get("/games/join?code=ab-c").headers["location"] == "/games/r/ABC"
    assert server.http.get("/games/make/?lang=fr").headers["location"] == "/games/make?lang=fr"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("https://example.com/games/?lang=fr#top", "https://example.com/games"),
        (" HTTPS://example.com:443// \r", "https://example.com"),
        ("http://[fd00::1]:443/~a", "http://[fd00::1]:443/~a"),
        ("http://example.com:80/jeux d'école", "http://example.com/jeux%20d'%C3%A9cole"),
        ("http://straße.example/%c3%a9", "http://straße.example/%c3%a9"),
    ],
)
def test_a_public_address_may_be_typed_or_pasted(typed, meant):
    assert Settings("", typed).public_url == meant


@pytest.mark.parametrize(
    "typed", ["example.com", "ftp://a", "https:///games", "https://.b", "http://[a", "http://a:8o"]
)
def test_a_public_address_that_would_make_dead_links_is_refused(typed):
    with pytest.raises(InputError, match=r"--public-url .* is not a web address"):
        Settings("", typed)


def test_a_public_address_may_have_any_letters(limited, tmp_path):
    server = limited(tmp_path, "https://École.example:443/игры")
    page = server.http.get("/игры/?lang=fr")
    assert "Path=/%D0%B8%D0%B3%D1%80%D1%8B;" in page.headers["set-cookie"]
    assert server.http.get(re.search(r'href="(\S+css)"', page.text)[1]).is_success
    origin = {"origin": "https://xn--cole-9oa.example"}
    assert server.http.post("/игры/api/decks", headers=origin).status_code == 201


def test_a_proxy_that_hides_the_address_gets_the_cure_in_the_users_language(server):
    refusal = server.http.post("/api/decks?lang=de", headers={"origin": "https://example.com"})
    assert re.match("Anfragen .* --public-url", refusal.json()["error"])


def test_metrics_are_in_prometheus_format(server):
    from prometheus_client.parser import text_string_to_metric_families

    families = {f.name: f for f in text_string_to_metric_families(server.http.get("/metrics").text)}
    assert families["onematch_store_up"].samples[0].value == 1
    assert "onematch_moves" in families
    assert json.loads(server.http.get("/healthz").text) == {"status": "ok"}


def test_every_route_is_counted_under_its_own_name(server):
    routes = [route for route in create_app(server.services).routes if type(route) is Route]
    for path in ("preview", "outlines"):
        server.http.post(f"/api/decks/none/{path}")
        assert f'route="{path}",status="404"' in server.http.get("/metrics").text
    assert [route.path for route in routes if not hasattr(route.endpoint, "__name__")] == []


def test_a_bad_limit_in_the_environment_is_named(monkeypatch):
    monkeypatch.setenv("ONEMATCH_ROOMS", "many")
    with pytest.raises(InputError, match="ONEMATCH_ROOMS"):
        Limits.from_environment()


def test_a_limit_may_be_empty_or_have_space_around_it(monkeypatch):
    monkeypatch.setenv("ONEMATCH_ROOMS", "")
    monkeypatch.setenv("ONEMATCH_WORKERS", "3\r")
    assert Limits.from_environment() == Limits(workers=3)
