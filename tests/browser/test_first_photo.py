"""The first photo on a server brings the model, over a line that may be slow."""

from contextlib import closing

from pebble import ProcessPool
from playwright.sync_api import expect

from onematch.web.settings import Limits
from tests.rigs.decks import WebDeck
from tests.rigs.hub import slow_hub
from tests.rigs.pictures import scene
from tests.rigs.servers import ThreadServer, wait_for


def test_a_slow_download_is_named_and_outlasts_any_job_and_holds_up_no_other_deck(
    server, phone, tmp_path, monkeypatch
):
    jobs, schedule = {}, ProcessPool.schedule

    def noting(pool, *job, timeout):
        jobs[future := schedule(pool, *job, timeout=timeout)] = timeout
        return future

    monkeypatch.setattr(ProcessPool, "schedule", noting)
    scene().save(tmp_path / "toad.jpg")
    url, pages = f"sqlite:///{tmp_path / 'store'}", [phone(new=True), phone(new=True)]
    with (
        slow_hub(tmp_path, monkeypatch) as hub,
        closing(ThreadServer(url, like=server, limits=Limits(workers=2))) as own,
    ):
        for page in pages:
            page.goto(f"{own.url}/make")
            page.set_input_files("#files", tmp_path / "toad.jpg")
            expect(pages[0].locator("#busy")).to_contain_text("Fetching the model")
        assert pages[0].locator("#busy progress").bounding_box()["width"] > 70
        wait_for(lambda: own.services.workers.pending == 2)
        assert WebDeck(own).edit("words", text="\n".join("acefghk"))["cards"]
        wait_for(lambda: [limit for job, limit in list(jobs.items()) if not job.done()] == [None])
        hub.flowing.set()
        for page in pages:
            expect(page.locator(".waiting button")).to_have_text(["toad"])
            expect(page.locator("#busy")).to_have_count(0)
            keys = page.evaluate("JSON.parse(localStorage['onematch.1.decks'])[0]")
            assert WebDeck(own, keys).get()["symbols"][0]["made"] == "sticker"
            page.goto("about:blank")  # or it would miss the server
        assert hub.downloads == 1
