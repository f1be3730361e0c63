"""The files in deploy/, given to the programs that they are for."""

import re
import subprocess
import sys

import pytest

from onematch.web.server import configuration
from onematch.web.settings import Limits
from tests.rigs.deployed import DEPLOY, behind_nginx
from tests.rigs.players import Player
from tests.rigs.programs import program


@pytest.mark.anyio
async def test_nginx_serves_pages_and_sockets_and_logs_no_link(server, tmp_path):
    with behind_nginx(server, tmp_path) as site:
        url, http = site.url, site.http
        room = http.post("/api/rooms", json={"name": "A"}).json()
        assert f'data-link="{url}/r/{room["code"]}"' in http.get(f"/r/{room['code']}").text
        assert http.get("/metrics").status_code == 404
        player = await Player(url, room["code"], room["secret"]).open(ssl=site.trust)
        await player.stage("lobby")
        await player.close()
        site.stop_server()
        assert http.get(f"/r/{room['code']}").status_code == 502
    for log in ("stderr.log", "error.log"):
        assert room["code"] not in (tmp_path / log).read_text()
    config = (DEPLOY / "nginx.conf").read_text()
    assert int(re.search(r"worker_connections (\d+)", config)[1]) > 2 * Limits().connections


@pytest.mark.anyio
async def test_a_private_site_asks_for_its_password_everywhere_but_on_a_socket(server, tmp_path):
    with behind_nginx(server, tmp_path, login=("family", "open-sesame")) as site:
        room = site.http.post("/api/rooms", json={"name": "A"}).json()
        for path in ("/", "/api/decks", "/api/rooms", "/api/decks/a/screen/socket"):
            assert site.http.post(path, auth=None).status_code == 401
        player = await Player(site.url, room["code"], room["secret"]).open(ssl=site.trust)
        await player.stage("lobby")
        await player.close()


def test_nginx_passes_on_why_an_upload_is_refused_unread(server, tmp_path):
    photo = bytes(20_000_000)  # more than the sockets' buffers hold
    with behind_nginx(server, tmp_path) as site:
        for path, status in 3 * [("/api/lists", 413), ("/api/decks/gone/files?name=a.jpg", 404)]:
            refusal = site.http.post(path, content=photo)
            assert refusal.status_code == status
            assert refusal.json()["error"]
            assert site.http.get("/healthz").is_success


def test_a_proxy_gives_up_an_idle_connection_before_the_server_does():
    assert configuration(print).timeout_keep_alive > 600


def test_systemd_finds_nothing_wrong_with_the_unit(tmp_path):
    unit = (DEPLOY / "onematch.service").read_text()
    (install := tmp_path / "install").symlink_to(sys.prefix)  # whose path may have spaces
    (tmp_path / "onematch.service").write_text(unit.replace("/opt/onematch", str(install)))
    verify = [program("systemd-analyze"), "verify", tmp_path / "onematch.service"]
    verdict = subprocess.run(verify, capture_output=True, text=True)
    assert (verdict.returncode, "onematch" in verdict.stderr) == (0, False), verdict.stderr
