"""A Redis that is wrongly named, or cannot do the work, is known before anybody plays."""

from contextlib import closing
from urllib.parse import quote

import pytest

from onematch import InputError
from onematch.store import open_store
from onematch.store.base import Write
from tests.rigs.servers import ThreadServer, wait_for


def test_a_password_that_breaks_its_url_gets_the_cure_and_is_not_shown(redis_server):
    for password in ("hush/hush", "hush#hush", "hush?hush", "hush[", "/hush", "1?hush", "1#hush"):
        redis_server.client.config_set("requirepass", password)
        with pytest.raises(InputError, match="%2F") as refusal:
            open_store(redis_server.url.replace("//", f"//:{password}@"))
        assert "hush" not in str(refusal.value)
        with closing(
            open_store(redis_server.url.replace("//", f"//:{quote(password, '')}@"))
        ) as store:
            assert store.commit([Write("a", {})]) == [True]


def test_a_password_may_come_as_an_option_and_an_unknown_option_is_named(redis_server):
    redis_server.client.config_set("requirepass", "a@b")
    with pytest.raises(InputError, match=r"[^.]\. Start it, or check the address and the password"):
        open_store(redis_server.url)
    open_store(f"{redis_server.url}&password=a@b").close()
    with pytest.raises(InputError, match="'ssl'"):
        open_store(f"{redis_server.url}&ssl=true")


def test_a_store_that_runs_no_scripts_can_be_read_but_not_served_from(redis_server, run):
    redis_server.client.execute_command("ACL SETUSER default -@scripting")
    assert run("backup", "copy", "--store", redis_server.url)[0] == 0
    with (
        closing(open_store(redis_server.url)) as store,
        pytest.raises(InputError, match="Redis 7 or later"),
    ):
        store.subscribe("node", print)


def test_a_store_that_hides_its_size_is_logged_and_its_rooms_are_still_counted(
    server, redis_server, caplog
):
    redis_server.client.execute_command("ACL SETUSER default -info")
    with closing(open_store(redis_server.url)) as store:
        store.commit([Write("room:ABCDEF", {})])
    with closing(ThreadServer(redis_server.url, like=server)) as running:
        wait_for(lambda: "cannot be measured" in caplog.text)
        assert running.services.rooms == 1


def test_a_url_that_asks_for_text_as_other_programs_do_still_gives_bytes(redis_server):
    with closing(open_store(f"{redis_server.url}&decode_responses=True")) as store:
        store.commit([Write("a", {"picture": b"\xff"})])
        assert store.read("a") == {"picture": b"\xff"}
