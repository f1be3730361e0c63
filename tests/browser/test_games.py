"""Whole games in Chromium at phone size, played by tapping on what the page shows."""

import re

import pytest
from playwright.sync_api import expect

from onematch.games import GAMES
from tests.rigs.phones import (
    Thumb,
    begin,
    choose_games,
    common,
    configure,
    look,
    open_room,
    play_out,
    tap,
)

TEMPO = {"poker": 2, "inquiry": 6, "memory": 4, "photo": 5}


def sized(host, per_card):
    configure(host, lambda: host.select_option("#per-card", str(per_card)))


def settle_ties(pages):
    """Play every tie-break, and wait for the results."""
    while True:
        pages[0].wait_for_selector("#room:is([data-stage=results], [data-stage=intro])")
        if pages[0].get_attribute("#room", "data-stage") == "results":
            return
        for page in pages:
            page.wait_for_selector(".scene")
        tied = [page for page in pages if page.locator("#ready").count()]
        begin(*tied)
        play_out("duel", *tied)


@pytest.mark.parametrize("game", GAMES)
def test_each_game_is_played_to_its_end(server, phone, game):
    server.services.hub.tempo = TEMPO.get(game, 10)
    pages = [phone() for _ in range(3 if game in ("inquiry", "potato", "gift") else 2)]
    open_room(server.url, *pages)
    choose_games(pages[0], game)
    if game in ("well", "catch", "gift", "inquiry", "collection"):
        sized(pages[0], 4 if game == "inquiry" else 5)
    if game == "horizon":
        configure(pages[0], lambda: pages[0].click("#option-speed-rounds"))
    pages[0].click("#start")
    begin(*pages)
    played = server.services.hub.runners[pages[0].url[-6:]].room.session.play.game
    assert sum(play_out(game, *pages)) >= 4
    settle_ties(pages)
    assert played.over
    assert not [event for event in played.events if event.kind == "wrong"]
    for page in pages:
        expect(page.locator(".verdict h1")).to_contain_text("win")
        shown = page.locator(".standings tbody td:first-of-type").all_inner_texts()
        assert sorted(map(int, shown)) == sorted(played.scores())


def test_a_tournament_with_a_tie_break_the_losers_choice_and_a_rematch(server, phone):
    host, guest = pages = phone(), phone()
    open_room(server.url, *pages)
    sized(host, 3)
    choose_games(host, "tower", "catch")
    configure(host, lambda: host.select_option("#scoring", "booklet"))
    host.click("#start")
    begin(*pages)
    play_out("tower", *pages)
    expect(guest.get_by_text("You lost, so you choose")).to_be_visible()
    guest.click("[data-game=catch]")
    begin(*pages)
    assert play_out("catch", *pages) == [3, 3]
    expect(host.get_by_text("Red = Blue. A tie!")).to_be_visible()
    begin(*pages)
    play_out("duel", guest)
    expect(host.locator(".standings")).to_contain_text(
        re.compile(r"1\. Blue.*\d\.\d\d s.*played off", re.S)
    )
    expect(host.locator("#totals")).to_contain_text(re.compile(r"1\. Red\s*11\s*2\. Blue\s*5"))
    host.click("#start")
    expect(guest.locator(".intro h1")).to_have_text("The Towering Inferno")


def test_a_reload_a_lost_network_and_a_lost_server_put_the_player_back(server, phone):
    server.services.hub.tempo = 3
    host, guest = pages = phone(), phone(expect="ERR_INTERNET_DISCONNECTED")
    open_room(server.url, *pages)
    host.click("#start")
    begin(*pages)
    hub = server.services.hub

    def lose_network():
        guest.context.set_offline(True)
        guest.wait_for_timeout(300)
        guest.context.set_offline(False)

    def lose_room():
        hub._loop.call_soon_threadsafe(hub.runners[host.url[-6:]].end)

    for score, mishap in enumerate((guest.reload, lose_network, lose_room), 1):
        with guest.expect_websocket() as opened:
            mishap()
        opened.value.wait_for_event("framereceived", lambda frame: '"views"' in frame)
        guest.wait_for_selector(".table[data-seq]")
        guest.wait_for_timeout(100)
        assert Thumb(guest, "tower").move()
        expect(host.locator(".chip[data-seat='1'] b")).to_have_text(str(score))
        expect(host.locator(".news")).to_contain_text("Blue found")


def test_a_wrong_tap_locks_out_but_not_on_a_card_that_has_just_changed(server, phone):
    server.services.hub.tempo = 2
    host, guest = pages = phone(), phone()
    open_room(server.url, *pages)
    host.click("#start")
    begin(*pages)
    guest.evaluate("""() => new MutationObserver((_, observer) => {
      observer.disconnect();
      const [centre, mine] = document.querySelectorAll('.place .card');
      const shared = (symbol) => mine.querySelector(`[data-symbol="${symbol.dataset.symbol}"]`);
      [...centre.querySelectorAll('.symbol')].find((symbol) => !shared(symbol)).click();
    }).observe(document.querySelector('.table'), {attributeFilter: ['data-seq']})""")
    Thumb(host, "tower").move()
    expect(guest.locator(".news")).to_contain_text(re.compile("Red found.*No harm done"))
    centre, mine = look(guest)["places"]
    tap(guest, centre, next(name for name in centre["symbols"] if name not in mine["symbols"]))
    expect(guest.locator(".lock")).to_contain_text("Wait")


def test_solo_is_one_tap_away_and_can_be_played_by_keyboard_and_mouse(server, phone):
    page = phone(
        has_touch=False, reduced_motion="no-preference", viewport={"width": 1280, "height": 720}
    )
    page.goto(server.url)
    page.fill("#name", "<b>Keys")
    page.click("[data-mode=clear]")
    begin(page)
    for score in range(1, 57):
        centre, mine = look(page)["places"]
        name = common(centre, mine)
        if score % 11:
            page.mouse.click(*centre["symbols"][name])
        else:
            page.locator(".board .symbol").first.focus()
            while page.evaluate("document.activeElement.firstChild.alt") != name:
                page.keyboard.press("ArrowRight")
            page.keyboard.press("Enter")
        page.wait_for_function(
            "(old) => document.querySelector('.chip b')?.textContent !== old", arg=str(score - 1)
        )
    expect(page.locator("#leaders")).to_contain_text("<b>Keys")
    page.goto(server.url)
    expect(page.locator("[data-best=clear]")).to_contain_text("Your best")


def test_two_touches_at_once_on_one_tablet_each_count_for_their_own_side(server, phone):
    page = phone(viewport={"width": 768, "height": 1024})
    page.goto(server.url)
    page.click("[data-mode=tablet]")
    page.wait_for_selector("#start")
    choose_games(page, "catch")
    page.click("#start")
    begin(page)
    touches = []
    for side in (0, 1):
        *ring, centre = sorted(look(page, side)["places"], key=lambda place: place["tag"])
        x, y = ring[side]["symbols"][common(ring[side], centre)]
        touches.append({"x": x, "y": y, "id": side})
    page.context.new_cdp_session(page).send(
        "Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": touches}
    )
    expect(page.locator(".table").first.locator(".chip b")).to_have_text(["1", "1"])


@pytest.mark.parametrize("game", ["catch", "triplet"])
def test_the_cards_that_stay_on_the_table_do_not_move(server, phone, game):
    pages = phone(), phone(), phone()
    open_room(server.url, *pages)
    choose_games(pages[0], game)
    pages[0].click("#start")
    begin(*pages)

    def lying():
        return {frozenset(p["symbols"]): p["at"] for p in look(pages[0])["places"] if p["symbols"]}

    before = lying()
    assert Thumb(pages[0], game).move()
    expect(pages[0].locator(".news")).to_contain_text("Red found")
    stayed = {card: at for card, at in lying().items() if card in before}
    assert 3 <= len(stayed) < len(before)
    assert stayed.items() <= before.items()


def test_the_big_screen_shows_the_table_and_no_hand(server, phone):
    server.services.hub.tempo = 2
    host, screen = phone(), phone(viewport={"width": 1920, "height": 1080})
    screen.goto(open_room(server.url, host) + "/screen")
    expect(screen.locator(".invite img")).to_be_visible()
    host.wait_for_selector("text=Big screen >> nth=1")
    configure(host, lambda: host.select_option("#bot", "sharp"))
    choose_games(host, "poker")
    host.click("#start")
    begin(host)
    screen.wait_for_selector(".place .card")
    assert (screen.locator(".place.mine").count(), host.locator(".place.mine").count()) == (0, 6)
    assert host.evaluate("document.documentElement.scrollHeight <= innerHeight")
