"""A browser that blocks all cookies, or whose storage is full."""

import pytest
from playwright.sync_api import expect

from tests.rigs.phones import open_room

BLOCKED = """for (const name of ['localStorage', 'sessionStorage'])
  Object.defineProperty(window, name, { get() { throw new DOMException('', 'SecurityError') } })"""
FULL = """for (let size = 2 ** 23; size >= 1; size /= 2)
  try { localStorage[size] = 'x'.repeat(size) } catch {}"""


def running(script, phone):
    page = phone(new=True)
    page.add_init_script(script)
    return page


def test_the_host_and_a_guest_get_their_seats_and_keep_them(server, phone):
    host, guest = running(BLOCKED, phone), running(BLOCKED, phone)
    link = open_room(server.url, host, guest)
    assert host.url == link  # and so holds no secret
    for page, name in ((host, "Red"), (guest, "Blue")):
        page.reload()
        expect(page.locator("#own .rename")).to_have_value(name)
    expect(host.locator(".members li")).to_have_count(2)
    expect(host.locator("#start")).to_be_visible()


@pytest.mark.parametrize("script", [BLOCKED, FULL, ""], ids=["blocked", "full", "working"])
def test_the_score_pad_and_the_maker_work_and_say_if_they_will_forget(server, phone, script):
    page = running(script, phone)
    page.goto(f"{server.url}/scorepad")
    page.fill("#player", "Sam")
    page.press("#player", "Enter")
    expect(page.locator("#sheet tbody th")).to_have_text("Sam")
    assert page.is_visible("#no-storage") == bool(script)
    page.goto(f"{server.url}/make")
    page.fill("#text", "ox\nyak")
    page.click("#words button")
    page.click("#done")
    expect(page.locator(".waiting button")).to_have_count(2)
    page.wait_for_selector("text=✓ Saved")
    assert page.is_visible("#no-storage") == bool(script)
