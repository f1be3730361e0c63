"""A phone sleeps while its room goes on, and wakes at the stage at which it dropped off."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import NEWS
from tests.rigs.decks import own_deck
from tests.rigs.phones import (
    RELAY,
    Thumb,
    add_bots,
    begin,
    choose_games,
    count_down,
    fall_behind,
    look,
    redial,
    seat,
    skip,
)

_TIME_LEFT = "(bar) => Math.round(10 * bar.getBoundingClientRect().width / bar.offsetWidth)"


@pytest.fixture
def pages(server, phone):
    host, guest = phone(), phone(new=True)
    guest.add_init_script(RELAY)
    seat(server, host, guest, per_card=4)
    return host, guest


def test_the_next_game_is_not_drawn_from_the_seats_and_news_of_the_last(pages):
    host, guest = pages
    add_bots(host, 1)
    host.click("#start")
    begin(*pages)
    assert Thumb(guest, "tower").move()
    expect(guest.locator(".news")).to_contain_text("Blue found")
    fall_behind(guest)
    for button in ("#open-menu", "#stop", "#yes"):
        host.click(button)
    host.get_by_label("Remove").last.click()
    expect(host.locator(".members li")).to_have_count(2)
    for button in ("#start", "#ready", "#skip"):
        host.click(button)
    count_down(host)
    redial(guest)
    expect(guest.locator(".chip")).to_have_count(2)
    assert guest.evaluate(NEWS) == [""]


def test_news_outlasts_a_break_in_the_link_unless_a_move_was_missed(pages):
    host, guest = pages
    host.click("#start")
    begin(*pages)
    assert Thumb(guest, "tower").move()
    redial(guest)
    look(guest)
    expect(guest.locator(".news")).to_contain_text("Blue found")
    fall_behind(guest)
    assert Thumb(host, "tower").move()
    redial(guest)
    look(guest)
    assert guest.evaluate(NEWS) == [""]


def sprint(player, finds):
    begin(player)
    for _ in range(finds):
        assert Thumb(player, "sprint").move()
    skip(player)
    player.wait_for_selector("#leaders tbody tr")


def test_the_leaderboard_has_the_game_that_was_slept_through(server, phone):
    player, watcher = phone(), phone(new=True)
    watcher.add_init_script(RELAY)
    player.goto(f"{server.url}/d/{own_deck(server, player).id}")
    player.click("[data-mode=sprint]")
    sprint(player, finds=1)
    watcher.goto(player.url)
    watcher.click("button[value=spectator]")
    expect(watcher.locator("#leaders tbody tr")).to_have_count(1)
    fall_behind(watcher)
    player.click("#open-menu")
    player.fill("dialog .rename", "Rose")
    for button in ("#close-menu", "#start"):
        player.click(button)
    sprint(player, finds=2)
    redial(watcher, "room")
    expect(watcher.locator("#leaders tbody tr")).to_have_count(2)


def test_the_bar_of_time_follows_the_games_clock_and_not_the_phones(pages):
    host, guest = pages
    choose_games(host, "photo")
    host.click("#start")
    begin(*pages)
    bar = guest.locator(".timer")
    assert bar.evaluate(_TIME_LEFT) == 10
    fall_behind(guest)  # it was the server that slept, so the game stood still
    bar.evaluate("(bar) => bar.getAnimations()[0].finish()")
    assert bar.evaluate(_TIME_LEFT) == 0
    redial(guest)
    guest.wait_for_function(f"() => ({_TIME_LEFT})(document.querySelector('.timer')) === 10")
