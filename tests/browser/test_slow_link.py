"""One page hears of the room late, and its player goes on tapping meanwhile."""

import re

import pytest
from playwright.sync_api import expect

from tests.rigs.phones import (
    RELAY,
    add_bots,
    begin,
    choose_games,
    fall_behind,
    look,
    play_out,
    redial,
    rename,
    seat,
    skip,
    tap,
    until_back,
)
from tests.rigs.servers import skip_the_absence

_TICKED = "(ticks) => ticks.map((tick) => tick.id.replace('game-', '')).sort()"


@pytest.fixture
def pages(server, phone):
    host, guest = phone(new=True), phone()
    host.add_init_script(RELAY)
    seat(server, host, guest, per_card=3)
    return host, guest


def cross(host, guest, choose):
    """The host makes a choice, and then hears news that left the server before it."""
    fall_behind(host)
    rename(guest, "Azure")
    host.wait_for_function("() => held.length")
    choose()
    host.evaluate("held.shift()()")


def catch_up(host):
    host.evaluate("() => { relay = (hear) => hear(); held.forEach(relay) }")


def test_players_take_the_same_turns_when_one_hears_of_each_move_late(pages):
    host, guest = pages
    choose_games(host, "catch")
    host.click("#start")
    begin(*pages)
    host.evaluate("() => { relay = (hear) => setTimeout(hear, 200) }")
    assert play_out("catch", *pages) == [3, 3]
    expect(guest.get_by_text("Red = Blue: a tie for first place!")).to_be_visible()


def test_older_news_does_not_take_back_a_game_that_the_host_has_ticked(pages):
    host, guest = pages
    cross(host, guest, lambda: host.click("#game-catch"))
    host.click("#game-tower")
    catch_up(host)
    assert host.locator(".game-list :checked").evaluate_all(_TICKED) == ["catch"]
    expect(guest.locator(".lesson h2")).to_have_text("Catch Them All")


def test_older_news_does_not_take_back_the_hosts_choice_of_deck(pages):
    host, guest = pages

    def choose():
        host.select_option("#per-card", "4")
        guest.wait_for_selector("#warming .card > :nth-child(4):last-child")

    cross(host, guest, choose)
    expect(host.locator("#start")).to_be_disabled()
    host.select_option("#deck", "animals")
    catch_up(host)
    expect(host.locator("#start")).to_be_enabled()
    assert (host.input_value("#deck"), host.input_value("#per-card")) == ("animals", "4")


def test_older_news_does_not_take_back_the_lock_or_a_handicap(pages):
    host, guest = pages
    cross(host, guest, lambda: (host.click("#locked"), host.select_option("#handicap-1", "2")))
    assert (host.is_checked("#locked"), host.input_value("#handicap-1")) == (True, "2")
    host.press("#handicap-1", "ArrowDown")
    catch_up(host)
    expect(guest.locator(".members")).to_contain_text("Handicap 3")


def test_older_news_does_not_take_back_a_teachers_ticks(server, phone):
    teacher = phone(new=True)
    teacher.add_init_script(RELAY)
    teacher.goto(server.url)
    teacher.click("[data-mode=class]")
    teacher.wait_for_selector("#locked")
    fall_behind(teacher)
    teacher.click("#locked")
    teacher.click("#generated-names")
    teacher.wait_for_function("() => held.length >= 2")
    teacher.evaluate("held.shift()()")
    assert teacher.is_checked("#locked")
    assert teacher.is_checked("#generated-names")


def test_a_deck_that_the_host_has_gone_back_on_is_not_shown_as_chosen(pages):
    host, guest = pages
    fall_behind(host)
    rename(guest, "Azure")
    for size in (4, 3):
        host.select_option("#per-card", f"{size}")
        guest.wait_for_selector(f"#warming .card > :nth-child({size}):last-child")
    host.wait_for_function("() => held.length >= 3")
    sizes = "() => held.map((hear) => (hear(), document.querySelector('#per-card').value))"
    assert set(host.evaluate(sizes)) == {"3"}
    expect(host.locator("#start")).to_be_enabled()


def test_the_note_on_seats_follows_the_hosts_tick_at_once(pages):
    host, _ = pages
    add_bots(host, 3)
    fall_behind(host)
    host.click("#game-horizon")
    expect(host.get_by_text("There are 4 seats.")).to_be_visible()


def test_what_a_stand_in_has_set_gives_way_to_the_host_who_is_back(server, pages):
    host, guest = pages
    link = host.url
    host.goto(f"{server.url}/healthz")
    skip_the_absence(server.url, link[-6:], member=0)
    guest.select_option("#handicap-1", "5")
    rename(guest, "Azure")
    expect(guest.locator(".members")).to_contain_text("Azure")  # so the room has the handicap too
    host.goto(link)
    expect(host.locator("#handicap-1")).to_have_value("5")
    host.select_option("#handicap-1", "1")
    expect(guest.locator(".members")).to_contain_text("Handicap 1")


def test_choices_that_never_reached_the_room_go_when_the_link_is_back(pages):
    host, _ = pages
    host.evaluate("""() => {
      window.send = WebSocket.prototype.send;
      WebSocket.prototype.send = function (text) {
        if (text.includes('"deck"')) window.lost = true;
        else if (!/"(configure|door)"/.test(text)) send.call(this, text);
      };
    }""")
    host.click("#game-catch")
    host.click("#locked")
    host.select_option("#per-card", "4")
    host.wait_for_function("() => window.lost")
    redial(host, "room")
    expect(host.locator("#start")).to_be_enabled()
    expect(host.locator("#per-card")).to_have_value("3")
    expect(host.locator("#game-catch")).not_to_be_checked()
    expect(host.locator("#locked")).not_to_be_checked()


def test_names_that_were_typed_with_no_connection_do_not_seem_to_have_arrived(pages):
    host, _ = pages
    host.evaluate("""() => Object.defineProperty(
      WebSocket.prototype, "readyState", {value: WebSocket.CLOSED, configurable: true})""")
    rename(host, "Crimson")
    host.fill("#guest", "Gold")
    host.press("#guest", "Enter")
    host.evaluate("""() => {
      Object.defineProperty(WebSocket.prototype, "readyState", {value: WebSocket.OPEN});
    }""")
    redial(host, "room")
    expect(host.locator("#own .rename")).to_have_value("Red")
    assert host.input_value("#guest") == "Gold"


def pick_for_a_photograph(*pages):
    """Begins the game, and has each player pick one symbol on the fifth card."""
    choose_games(pages[0], "photo")
    pages[0].click("#start")
    begin(*pages)
    skip(pages[0])
    for page in pages:
        page.wait_for_selector("[data-phase=answer]")
        fifth = look(page)["places"][0]
        tap(page, fifth, next(iter(fifth["symbols"])))
        page.wait_for_selector(".place .token img")


def test_picks_for_one_photograph_are_not_kept_for_the_next(pages):
    host, guest = pages
    pick_for_a_photograph(*pages)
    fall_behind(host)
    for phase in ("reveal", "look", "answer"):
        skip(guest)
        guest.wait_for_selector(f"[data-phase={phase}]")
    redial(host)
    assert look(host)["places"][0]["symbols"].keys() == look(guest)["places"][0]["symbols"].keys()
    assert host.locator(".place .token img").count() == 0


def test_an_answer_that_crosses_a_rivals_is_sent_once_and_its_score_stays_told(pages):
    host, guest = pages
    pick_for_a_photograph(*pages)
    fall_behind(host)
    guest.click(".actions .primary")
    host.wait_for_function("() => held.length")
    host.click(".actions .primary")
    host.evaluate("held.shift()()")
    host.click(".actions .primary")
    catch_up(host)
    guest.wait_for_selector("[data-phase=reveal]")
    with until_back(guest):
        guest.reload()  # on which the room shows everyone the table again
    look(host)
    told = host.locator(".prompt, .news").all_inner_texts()
    assert [re.sub(r"[0-4] of", "n of", line) for line in told] == ["You had n of 4 right.", ""]


def test_an_answer_that_was_lost_with_the_link_can_be_sent_again(pages):
    host, guest = pages
    pick_for_a_photograph(*pages)
    host.evaluate(
        "() => { window.send = WebSocket.prototype.send; WebSocket.prototype.send = () => {} }"
    )
    host.click(".actions .primary")
    host.evaluate("() => { WebSocket.prototype.send = send }")
    redial(host)
    look(host)
    host.click(".actions .primary")
    expect(guest.locator(".chip[data-seat='0'] small")).to_have_text("✓")
