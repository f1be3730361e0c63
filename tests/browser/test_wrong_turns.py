"""What people do that no page asks for: a double tap, the Back button, a link in the wrong box."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible, saved
from tests.rigs.decks import WebDeck, own_deck
from tests.rigs.phones import CLAIM_ALL, add_bots, begin, keep_pad, open_room, rename, seat


class Finger:
    """Each tap says when it was made, so a stall of the machine changes nothing."""

    def __init__(self, page, kind="pen"):
        self.page, self.kind, self.time = page, kind, time.time()
        self.input = page.context.new_cdp_session(page)

    def tap(self, control):
        control.scroll_into_view_if_needed()
        box = control.bounding_box()
        self.at = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        self._press(9, 1)

    def again(self):
        """A pen stands for an iPhone, where the second tap is counted as a first."""
        self._press(0.2, 2 if self.kind == "mouse" else 1)

    def _press(self, after, count):
        self.time += after
        press = {"button": "left", "clickCount": count, "pointerType": self.kind, **self.at}
        for half in ("mousePressed", "mouseReleased"):
            self.input.send(
                "Input.dispatchMouseEvent", {"type": half, "timestamp": self.time, **press}
            )


@pytest.mark.parametrize("kind", ["pen", "mouse"])
def test_a_double_tap_does_not_press_what_has_come_under_the_finger(server, phone, kind):
    page = phone()
    seat(server, page)
    add_bots(page, 3)
    finger, members = Finger(page, kind), page.locator(".members li")
    finger.tap(members.nth(1).locator("button"))
    expect(members).to_have_count(3)
    finger.again()
    finger.tap(page.locator("#own .sit"))
    expect(page.locator("#own .sit")).to_have_text("Take a seat")
    expect(members).to_have_count(3)
    finger.again()
    add_bots(page, 1)  # by its answer, the server has dealt with every tap
    expect(page.locator("#own .sit")).to_have_text("Take a seat")
    finger.tap(page.locator("#own .sit"))
    expect(page.locator("#own .sit")).to_have_text("Just watch")


def test_a_button_that_stays_put_takes_two_quick_taps(server, phone):
    page = phone()
    page.goto(f"{server.url}/scorepad")
    for name in "AB":
        page.fill("#player", name)
        page.press("#player", "Enter")
    page.select_option("#scoring", "jedisjeux")
    page.select_option("#scoring", "wins")
    finger = Finger(page)
    finger.tap(page.locator("#undo"))
    finger.again()
    expect(page.locator("#scoring")).to_have_value("booklet")


def test_a_pasted_link_joins_and_the_home_page_leads_back_until_one_leaves(server, phone):
    host, guest = phone(), phone()
    link = open_room(server.url, host)
    back = guest.get_by_text(f"Back to room {link[-6:]}")
    guest.goto(server.url)
    guest.focus("[name=code]")
    guest.keyboard.insert_text(f"Come and play! {link}.")
    guest.keyboard.press("Enter")
    guest.fill("#name", "Blue")
    guest.click("button[value=player]")
    guest.wait_for_selector(".members")
    guest.go_back()
    expect(back).to_be_visible()
    assert_accessible(guest)
    back.click()
    expect(guest.locator(".members li")).to_have_count(2)
    expect(guest.locator("#own .rename")).to_have_value("Blue")
    guest.click("#open-menu")
    guest.click("#leave")
    guest.click("#yes")
    guest.click("text=Start a new game")
    guest.wait_for_selector("[data-mode=friends]:enabled")
    expect(back).to_have_count(0)
    host.goto(server.url)
    expect(host.locator("#way-back a")).to_have_count(1)
    host.evaluate("""() => { const room = JSON.parse(localStorage["onematch.1.room"]);
      localStorage["onematch.1.room"] = JSON.stringify({ ...room, at: room.at - 86_400_000 }) }""")
    host.reload()
    host.wait_for_selector("[data-mode=friends]:enabled")
    expect(host.locator("#way-back a")).to_have_count(0)


def test_a_seat_passes_between_two_tabs_until_the_host_removes_its_player(server, phone):
    host, first = phone(), phone()
    link = open_room(server.url, host, first)
    second = first.context.new_page()
    second.goto(link)
    expect(second.locator("#name")).to_be_visible()  # an open tab is not pushed out
    first.goto(server.url)
    expect(host.locator(".members li").nth(1)).to_have_class(re.compile("away"))
    second.reload()
    expect(second.locator("#own .rename")).to_have_value("Blue")
    first.click("#way-back a")
    expect(second.locator("h1")).to_have_text("You are playing in another tab now.")
    second.get_by_role("button", name="Come back").click()
    expect(first.locator("h1")).to_have_text("You are playing in another tab now.")
    first.click("text=Start a new game")
    expect(first.locator("#way-back a")).to_be_visible()
    host.get_by_label("Remove Blue").click()
    host.click("#yes")
    expect(second.locator("h1")).to_have_text("The host has removed you from this room.")
    expect(second.locator("#reload")).to_have_text("Reload")


def test_a_deck_that_came_as_a_link_has_its_best_its_board_and_a_place_in_the_lobby(server, phone):
    server.services.hub.tempo = 1
    page, made = phone(), WebDeck(server)
    assert len(made.edit("words", text="\n".join("acefghk"))["cards"]) == 7
    deck = made.id
    page.goto(f"{server.url}/d/{deck}")
    page.fill("#name", "Pupil")
    page.click("[data-mode=clear]")
    begin(page)
    page.evaluate(CLAIM_ALL)
    page.wait_for_selector("#leaders table")
    page.click("text=Start a new game")
    expect(page).to_have_url(f"{server.url}/d/{deck}")
    expect(page.locator("[data-best=clear]")).to_contain_text("Your best")
    expect(page.locator("#way-back a")).to_have_count(0)  # nobody waits in a solo game
    page.click("main >> text=Leaderboards")
    page.select_option("#game", "clear")
    page.reload()
    expect(page.locator("#leaders tbody th")).to_have_text(["1. Pupil"])
    seat(server, page, per_card=4)
    page.select_option("#deck", deck)
    expect(page.locator("#warming .card").first.locator(".symbol")).to_have_count(3)
    expect(page.locator("#deck")).to_have_value(deck)
    page.reload()
    expect(page.locator("#deck")).to_have_value(deck)
    expect(page.locator("#deck option", has_text="A home-made deck")).to_have_count(1)


@pytest.mark.parametrize("where", ["lobby", "leaderboards"])
def test_a_deleted_deck_that_came_as_a_link_says_so_once_and_leaves_the_list(server, phone, where):
    page, made = phone(expect="404"), WebDeck(server)
    made.edit("words", text="\n".join("acefghk"))
    page.goto(f"{server.url}/d/{made.id}")
    page.wait_for_selector("[data-mode=friends]:enabled")
    server.http.delete(f"/api/decks/{made.id}", headers=made.headers).raise_for_status()
    if where == "lobby":
        seat(server, page)
    else:
        page.goto(f"{server.url}/boards")
    page.select_option("#deck", made.id)
    expect(page.get_by_text("has been deleted")).to_be_visible()
    page.select_option("#deck", "mixed")
    expect(page.locator(f"#deck option[value='{made.id}']")).to_have_count(0)


def test_a_link_to_edit_or_to_a_board_works_with_a_bracket_after_it(server, phone):
    page, made = phone(), WebDeck(server)
    made.edit("words", text="\n".join("acefghk"))
    page.goto(f"{server.url}{made.edit_link}).")
    expect(page.locator("#notes").get_by_text("7 cards of 3")).to_be_visible()
    page.goto(f"{server.url}/boards#game=clear&deck={made.id}).")
    expect(page.locator("#leaders")).to_contain_text("Nobody yet")
    expect(page.locator("#deck")).to_have_value(made.id)


def test_a_name_that_the_room_refuses_is_neither_shown_nor_remembered(server, phone):
    host, guest = phone(), phone()
    seat(server, host, guest, per_card=3)
    for typed, why in (("Sky   Blue", ""), ("red", "already called red"), (" ", "Type a name")):
        rename(guest, typed)
        expect(guest.locator("#toast")).to_contain_text(why)
        expect(guest.locator("#own .rename")).to_have_value("Sky Blue")
    guest.goto(server.url)
    expect(guest.locator("#name")).to_have_value("Sky Blue")


def test_a_refused_name_for_another_player_comes_back_to_be_put_right(server, phone):
    seat(server, page := phone())
    box = page.locator("#guest")
    box.fill("red")
    box.press("Enter")
    expect(page.locator("#toast")).to_contain_text("already called red")
    expect(box).to_have_value("red")
    box.press_sequentially(" too")
    box.press("Enter")
    expect(page.locator(".members")).to_contain_text("red too")
    rename(page, " ")  # a later refusal of something else
    expect(page.locator("#toast")).to_contain_text("Type a name")
    expect(box).to_have_value("")


def test_a_name_on_the_score_pad_is_put_right_and_keeps_its_points(server, phone):
    page = phone()
    page.goto(f"{server.url}/scorepad")
    pad = {"players": ["Rde", "Blue"], "rows": [{"game": "tower", "points": [9, 1]}]}
    keep_pad(page, pad)
    page.reload()
    page.click("#names summary")
    field = page.get_by_label("Player 1")
    for typed, kept in (("blue", "blue 2"), ("blue", "blue 2"), (" ", "blue 2"), ("Red", "Red")):
        field.fill(typed)
        field.press("Enter")
        expect(field).to_have_value(kept)
        expect(page.locator("#sheet tbody tr")).to_have_text([f"{kept}99", "Blue11"])
    assert_accessible(page)
    page.click("#undo")
    expect(field).to_have_value("blue 2")


def test_the_score_pad_keeps_its_game_and_counts_while_a_tie_is_played_off(server, phone):
    page = phone()
    page.goto(f"{server.url}/scorepad")
    keep_pad(page, {"players": ["Red", "Blue", "Green"]})
    page.reload()
    page.select_option("#game", "gift")
    for field, count in zip(page.locator("#counts input").all(), "447", strict=True):
        field.fill(count)
    page.reload()  # as a phone does with a tab that has lain unused
    page.click("#score")
    page.click("#tie button:has-text('Blue')")
    expect(page.locator("#sheet thead th").last).to_have_text("1. The Poisoned Gift")
    page.reload()
    first = page.locator("#counts input").first
    expect(first).to_have_value("")
    first.fill("5")
    page.click("#reset")
    page.click("#yes")
    page.fill("#player", "Gold")
    page.press("#player", "Enter")
    expect(first).to_have_value("")


def test_a_play_off_on_the_score_pad_outlasts_a_reload_and_a_lost_connection(server, phone):
    page = phone(expect="ERR_INTERNET_DISCONNECTED")
    page.goto(f"{server.url}/scorepad")
    keep_pad(page, {"players": ["Red", "Blue", "Green"]})
    page.reload()
    for field in page.locator("#counts input").all():
        field.fill("4")
    page.click("#score")
    page.click("#tie button:has-text('Green')")
    left = page.locator("#tie button")
    expect(left).to_have_text(["Red", "Blue"])
    page.reload()
    expect(left).to_have_text(["Red", "Blue"])
    page.context.set_offline(True)
    left.last.click()
    expect(page.locator("#problem")).not_to_be_empty()
    expect(left).to_have_text(["Red", "Blue"])
    page.context.set_offline(False)
    keep_pad(page, {"players": ["Gold", "Pink"]})  # as another tab does while this one is away
    page.reload()
    expect(page.locator("#counts input")).to_have_count(2)
    expect(left).to_have_count(0)


def test_the_score_pad_opens_though_one_of_its_games_has_been_uninstalled(server, phone):
    page = phone()
    page.goto(f"{server.url}/scorepad")
    keep_pad(page, {"players": ["Red", "Blue"], "rows": [{"game": "gone", "points": [3, 1]}]})
    page.evaluate("""sessionStorage["onematch.1.pad.entry"] = '{"game": "gone", "typed": []}'""")
    page.reload()
    expect(page.locator("#sheet tr")).to_have_text(["NameTotal1. gone", "Red33", "Blue11"])
    expect(page.locator("#game")).to_have_value("tower")


def test_a_tie_on_the_score_pad_stays_open_until_another_tab_changes_the_pad(server, phone):
    page = phone(new=True)
    page.goto(f"{server.url}/scorepad")
    keep_pad(page, {"players": ["Red", "Blue"]})
    page.reload()
    for field in page.locator("#counts input").all():
        field.fill("4")
    page.click("#score")
    expect(page.locator("#tie")).to_be_visible()
    page.evaluate("addEventListener('storage', ({ key }) => (window.heard = key))")
    other = page.context.new_page()
    seat(server, other)
    page.wait_for_function("() => window.heard === 'onematch.1.room'")
    expect(page.locator("#tie button")).to_have_text(["Red", "Blue"])
    other.goto(f"{server.url}/scorepad")
    other.fill("#player", "Green")
    other.press("#player", "Enter")
    expect(page.locator("#counts input")).to_have_count(3)
    expect(page.locator("#tie")).to_have_count(0)
    other.evaluate("localStorage.clear()")
    expect(page.locator("#counts input")).to_have_count(0)


def test_a_deck_typed_in_to_be_checked_outlasts_a_reload_and_a_visit_to_the_maker(server, phone):
    page, typed = phone(), "1 ox yak\n2 ox elk\n3 yak elk"
    page.goto(f"{server.url}/maths")
    page.fill("#deck", typed)
    page.select_option("#reading", "numbered")
    page.reload()
    assert (page.input_value("#deck"), page.input_value("#reading")) == (typed, "numbered")
    page.click("#examine [value=check]")
    page.click("#to-maker")
    expect(page.locator("#cards > button")).to_have_count(3)
    page.goto(f"{server.url}/maths")
    assert page.input_value("#deck") == typed


def a_cards_size(server, page):
    own_deck(server, page)
    for part in ("#tab-look", "#more summary"):
        page.click(part)
    return page.get_by_label("Size (mm)")


def the_bleed(server, page):
    own_deck(server, page)
    for part in ("#print", "#other-files summary"):
        page.click(part)
    return page.get_by_label("Bleed (mm)")


def the_pads_deck(server, page):
    page.goto(f"{server.url}/scorepad")
    return page.get_by_label("Cards in the deck")


@pytest.mark.parametrize(
    ("find", "good", "bad", "told"),
    [
        (a_cards_size, "70", "7", r"Size \(mm\): .* 20"),
        (the_bleed, "2.5", "25", r"Bleed \(mm\): .* 20"),
        (the_pads_deck, "55", "5.5", "Cards in the deck: .* 5 and 6"),
    ],
)
def test_a_number_out_of_range_is_named_and_leaves_its_box(server, page, find, good, bad, told):
    box = find(server, page)
    for typed in (good, bad):
        box.fill(typed)
        box.press("Enter")
        assert box.input_value() == good
    assert re.match(told, page.text_content("#toast"))


def test_a_size_that_goes_with_one_shape_is_not_shown_for_the_next(server, page):
    box = a_cards_size(server, page)
    page.click("[data-shape=playing-card]")
    box.fill("88")
    page.click("[data-shape=square]")
    saved(page)
    assert box.input_value() == ""  # the cards have the usual 85
