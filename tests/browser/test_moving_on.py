"""A room moves on while one of its players is in the middle of something else."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import answer_backwards, hold, wait_until_heard, wait_until_held
from tests.rigs.phones import CLAIM_ALL, begin, count_down, seat, sized


@pytest.fixture
def pages(server, phone):
    host, guest = phone(), phone(new=True)
    seat(server, host, guest, per_card=3)
    return host, guest


def test_a_name_that_is_being_typed_as_the_game_starts_is_sent_once(pages):
    host, guest = pages
    guest.evaluate("""() => {
      const { send } = WebSocket.prototype;
      window.names = [];
      WebSocket.prototype.send = function (text) {
        if (text.includes('"profile"')) names.push(JSON.parse(text).name);
        send.call(this, text);
      };
    }""")
    guest.fill("#own .rename", "Azure")
    host.click("#start")
    guest.wait_for_selector("#ready")
    assert guest.evaluate("names") == ["Azure"]


def ask_for_a_guided_turn(host, guest, times):
    """Gives the requests, which are held."""
    host.click("#start")
    held = hold(guest, "**/guides/*")
    for count in range(times):
        guest.click("#try")
        wait_until_held(guest, held, count + 1)
    return held


@pytest.mark.parametrize("heading", ["Players", "The Well"])
def test_a_guided_turn_that_comes_after_its_game_was_changed_is_not_shown(pages, heading):
    host, guest = pages
    held = ask_for_a_guided_turn(host, guest, times=1)
    host.click("#lobby")
    if heading == "The Well":
        for button in ("#game-well", "#game-tower", "#start"):
            host.click(button)
    guest.wait_for_selector(f":is(.intro h1, .columns h2:has(+ .members)):text('{heading}')")
    answer_backwards(guest, held, 1)
    assert guest.locator(".playing, #skip-guide").count() == 0


def test_a_guided_turn_that_was_asked_for_twice_opens_once(pages):
    host, guest = pages
    held = ask_for_a_guided_turn(host, guest, times=2)
    held.pop().continue_()
    guest.click("#skip-guide")
    answer_backwards(guest, held, 1)
    assert guest.locator(".guide").count() == 0


def test_the_cards_of_a_deck_that_the_host_has_gone_back_on_are_not_played_with(pages):
    host, guest = pages
    guest.wait_for_selector("#warming .card")
    held = hold(guest, "**/art")
    sized(host, 4)
    wait_until_held(guest, held, 1)
    sized(host, 5)
    late = held[0].fetch()  # the server gives the deck that the room has by then
    sized(host, 4)
    wait_until_held(guest, held, 3)
    held[2].continue_()
    guest.wait_for_selector("#warming .card")
    guest.evaluate("""() => {
      const {set} = Object.getOwnPropertyDescriptor(HTMLImageElement.prototype, "src");
      Object.defineProperty(Image.prototype, "src", {set(src) {
        set.call(this, src);
        this.onload?.();  // so that the page is done with an answer as soon as it has read it
      }});
    }""")
    held[0].fulfill(response=late)
    held[0].request.response().finished()
    wait_until_heard(guest)
    assert guest.locator("#warming .card").first.locator("> *").count() == 4


def test_neither_the_menu_nor_a_question_covers_a_game_that_begins(pages):
    host, guest = pages
    host.click("#start")
    guest.click("#ready")
    guest.click("#open-menu")
    guest.click("#leave")
    host.click("#ready")
    count_down(host, guest)
    assert guest.locator("dialog").count() == 0


def test_a_question_about_a_game_goes_when_that_game_ends(pages):
    host, guest = pages
    host.click("#start")
    begin(*pages)
    host.click("#open-menu")
    host.click("#stop")
    host.wait_for_selector("#ask")
    guest.evaluate(CLAIM_ALL)
    expect(host.locator(".verdict h1")).to_have_text("Blue wins!")
    assert host.locator("#ask").count() == 0


def test_a_player_who_is_removed_is_no_longer_asked_about_leaving(pages):
    host, guest = pages
    guest.click("#open-menu")
    guest.click("#leave")
    host.get_by_label("Remove Blue").click()
    host.click("#yes")
    expect(guest.locator("h1")).to_contain_text("removed you")
    assert guest.locator("dialog").count() == 0


def test_a_player_who_is_removed_while_the_cards_load_stops_asking_for_them(server, phone):
    host, guest = phone(), phone(expect="403")
    seat(server, host, guest, per_card=3)
    guest.wait_for_selector("#warming .card")
    held = hold(guest, "**/art")
    sized(host, 4)
    wait_until_held(guest, held, 1)
    host.get_by_label("Remove Blue").click()
    host.click("#yes")
    expect(guest.locator("h1")).to_contain_text("removed you")
    guest.evaluate("() => { window.setTimeout = (then) => then(); }")
    held[0].continue_()
    held[0].request.response().finished()
    wait_until_heard(guest)
    assert (len(held), guest.text_content("#toast")) == (1, "")
