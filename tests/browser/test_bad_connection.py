"""The network fails at the wrong moment, and comes back."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import hold, wait_until_heard, wait_until_held, watch
from tests.rigs.decks import own_deck
from tests.rigs.phones import CLAIM_ALL, begin, seat

AWAY = "The server cannot be reached. Check your connection."
FAILURES = {
    "no answer": lambda route: route.abort(),
    "half an answer": lambda route: route.fulfill(body='{"symbols": ['),
    "a proxy's page": lambda route: route.fulfill(status=404, body="404 page not found"),
}
_TOLD = """[...document.querySelectorAll(".told li")].map((note) => note.textContent)"""
_WHOLE = "() => [...document.images].every((it) => it.complete && it.naturalWidth > 0)"
BROKEN = "Something went wrong on the server. Try again."
TURNED_AWAY = {
    "a crash": lambda route: route.fulfill(status=500, body="Internal Server Error"),
    "a refusal": lambda route: route.fulfill(status=429, json={"error": "Too many tries."}),
}


@pytest.fixture
def page(phone):
    page = phone(expect="Failed to load")
    page.add_init_script("window.impatient = location.pathname.slice(0, 3) !== '/r/'")
    return page


def fail_once(page, pattern, how="no answer"):
    """The first request for each such address fails. Gives those addresses."""
    failed = []

    def answer(route):
        if route.request.url in failed:
            return route.continue_()
        failed.append(route.request.url)
        return FAILURES[how](route)

    page.route(pattern, answer)
    return failed


@pytest.mark.parametrize(
    ("path", "how", "parts"),
    [
        ("/", "no answer", ["#teaser .card"]),
        ("/rules/tower", "half an answer", ["#how-to .card", "#try .card"]),
        ("/maths", "a proxy's page", ["#fano img", "#crossing .card", "#explorer img"]),
        ("/boards", "no answer", ["#leaders > *"]),
    ],
)
def test_a_page_asks_again_for_what_it_shows(server, page, path, how, parts):
    failed = fail_once(page, "**/api/**", how)
    page.goto(server.url + path)
    for part in parts:
        expect(page.locator(part).first).to_be_attached()
    assert failed


def test_a_games_board_and_report_come_although_the_first_try_fails(server, page):
    server.services.hub.tempo = 1
    made = own_deck(server, page)
    failed = fail_once(page, "**/api/rooms/*/{art,board,report}")
    page.goto(f"{server.url}/d/{made.id}")
    page.click("[data-mode=clear]")
    begin(page)
    page.evaluate(CLAIM_ALL)
    expect(page.locator("#leaders tbody tr")).to_have_count(1)
    page.goto(f"{server.url}/d/{made.id}/practice")
    page.click("[data-mode=practice]")
    begin(page)
    page.evaluate(CLAIM_ALL)
    expect(page.locator("#report")).to_be_visible()
    assert [url.rpartition("/")[2] for url in failed] == ["art", "board", "art", "report"]


@pytest.mark.parametrize("how", TURNED_AWAY)
def test_a_room_asks_for_its_cards_until_it_has_them(server, page, how):
    page.route("**/api/rooms/*/art", TURNED_AWAY[how], times=2)
    page.goto(server.url)
    page.click("[data-mode=clear]")
    begin(page)
    expect(page.locator(".card img").first).to_be_visible()
    assert page.text_content("#toast") == ""  # it would lie over a card


def a_leaderboard(server, page):
    page.goto(f"{server.url}/boards")
    page.wait_for_selector("#leaders > *")
    return "**/api/board", lambda n: page.select_option("#game", index=n)


def a_plane(server, page):
    page.goto(f"{server.url}/maths")
    for part in ("#fano img", "#crossing .card", "#size"):
        page.wait_for_selector(part)
    return "**/api/themes/**", lambda n: page.select_option("#size", index=n)


def an_emoji(server, page):
    own_deck(server, page)
    page.click("#tab-add")
    page.click("#pick-emoji")
    page.wait_for_selector("#emoji button")
    return "**/emoji?*", lambda n: page.fill("#search", "cat"[:n])


def a_preview(server, page):
    own_deck(server, page)
    page.click("#print")
    page.wait_for_selector("#sheets img")
    return "**/sheet", lambda n: page.select_option("#shop", index=n)


@pytest.mark.parametrize("shown", [a_leaderboard, a_plane, an_emoji, a_preview])
def test_only_the_latest_choice_is_asked_for_again(server, page, shown):
    pattern, choose = shown(server, page)
    asked = []

    def fail(route):
        asked.append((route.request.url, route.request.post_data))
        route.abort()

    page.route(pattern, fail)
    with page.expect_event("requestfailed"):
        choose(1)
    choose(2)
    while len(asked) - asked.count(asked[0]) < 2:
        page.wait_for_event("requestfailed")
    assert asked == sorted(asked, key=asked.index)


def test_a_deck_opens_when_the_server_is_back_and_back_gives_up(server, page):
    made = own_deck(server, page)
    page.click("#my-decks")
    page.route("**/api/decks/*", FAILURES["no answer"])
    page.click("#mine a")
    expect(page.locator("#toast")).to_have_text(AWAY)
    expect(page.locator("h1")).to_have_text("Opening…")
    page.go_back()
    page.click("#mine a")
    expect(page.locator("h1")).to_have_text("Opening…")
    page.unroute("**/api/decks/*")
    expect(page.locator("#cards .card")).to_have_count(7)
    expect(page).to_have_url(f"{server.url}/make#{made.id}")
    expect(page.locator(".told")).to_have_count(0)
    assert page.text_content("#toast") == ""


def test_a_proxys_not_found_does_not_take_a_deck_from_its_owner(server, page):
    own_deck(server, page)
    failed = fail_once(page, "**/api/decks/*", "a proxy's page")
    page.reload()
    expect(page.locator("#cards .card")).to_have_count(7)
    page.click("#my-decks")
    page.click("#mine .delete")
    failed.clear()
    page.click("#yes")
    expect(page.locator(".told li")).to_have_text([AWAY])
    expect(page.locator("#mine li")).to_have_count(1)


@pytest.mark.parametrize("way_in", ["#mine a", "#mine .duplicate"])
def test_a_deck_that_will_not_open_takes_no_words_meant_for_a_new_one(server, page, way_in):
    made = own_deck(server, page)
    page.click("#my-decks")
    page.route("**/api/decks/*", TURNED_AWAY["a refusal"], times=1)
    page.click(way_in)
    expect(page.locator(".told")).to_contain_text("Too many tries.")
    expect(page).to_have_url(f"{server.url}/make")  # so that a second tap is a second try
    page.fill("#text", "zebra")
    page.click("#words button")
    expect(page.locator(".waiting button")).to_have_count(1)
    assert len(made.get()["symbols"]) == 7


@pytest.mark.parametrize("how", FAILURES)
def test_what_did_not_reach_the_server_is_not_called_saved(server, page, shapes, how):
    own_deck(server, page)
    fail_once(page, "**/{edits,files?*}", how)
    for said, notes in (("Not saved", [AWAY]), ("✓ Saved", [])):
        page.click("#afresh")
        expect(page.locator("#saved")).to_have_text(said)
        expect(page.locator(".told li")).to_have_text(notes)
    photo = min(shapes.iterdir())
    page.click("#tab-add")
    page.set_input_files("#files", photo)
    expect(page.locator(".told li")).to_have_text([f"{photo.name}: {AWAY}"])
    expect(page.locator("#saved")).to_have_text("Not saved")


def test_only_a_change_decides_whether_the_deck_is_called_saved(server, page):
    own_deck(server, page)
    fail_once(page, "**/{edits,export}")
    page.click("#print")
    page.click("[data-file=pdf]")
    expect(page.locator(".told li")).to_have_text([AWAY])
    expect(page.locator("#saved")).to_have_text("✓ Saved")
    page.click("#done")
    page.click("#afresh")
    expect(page.locator("#saved")).to_have_text("Not saved")
    page.click("#print")
    page.wait_for_selector("#sheets img")
    expect(page.locator("#saved")).to_have_text("Not saved")


def test_a_change_that_is_saved_does_not_hide_the_loss_of_one_before_it(server, page):
    made, held = own_deck(server, page), hold(page, "**/edits")
    page.click("#tab-add")
    page.click("#pick-emoji")
    page.click("#emoji button >> nth=0")
    page.click("#emoji button >> nth=1")
    wait_until_held(page, held, 1)
    held[0].abort()
    wait_until_held(page, held, 2)
    held[1].continue_()
    expect(page.locator("#saved")).to_have_text("Not saved")
    assert len(made.get()["symbols"]) == 8


def test_an_undo_that_is_lost_is_not_said_to_be_done(server, page):
    own_deck(server, page)
    fail_once(page, "**/edits")
    page.click("#undo")
    expect(page.locator("#saved")).to_have_text("Not saved")
    assert page.evaluate(_TOLD) == [AWAY]


def test_a_second_try_takes_the_first_ones_complaint_away(server, page):
    own_deck(server, page)
    page.click("#print")
    fail_once(page, "**/export")
    page.click("[data-file=pdf]")
    expect(page.locator(".told li")).to_have_text([AWAY])
    with page.expect_download():
        page.click("[data-file=pdf]")
    expect(page.locator(".told")).to_have_count(0)
    page.click("#done")
    page.click("#my-decks")
    fail_once(page, "**/copy")
    page.click("#mine .duplicate")
    expect(page.locator(".told li")).to_have_text([AWAY])
    page.click("#mine .duplicate")
    expect(page.locator("#cards .card")).to_have_count(7)
    expect(page.locator(".told")).to_have_count(0)


def test_each_dialog_gets_what_it_shows_although_the_first_try_fails(server, page, shapes):
    page.goto(f"{server.url}/make")
    page.set_input_files("#files", sorted(shapes.iterdir())[:7])
    failed = fail_once(page, "**/{sheet,emoji?*,source/*,cut}")
    page.click("#print")
    expect(page.locator("#sheets img").first).to_be_visible()
    page.click("#done")
    page.click("#tab-symbols")
    page.click("#symbols button >> nth=0")
    page.select_option("#cut", "drawing")
    expect(page.locator("#cutting[data-marks]")).to_be_visible()  # the photo, and what is kept
    page.keyboard.press("Escape")
    page.click("#tab-add")
    page.click("#pick-emoji")
    expect(page.locator("#emoji button").first).to_be_visible()
    assert len(failed) == 4


def test_a_dialog_that_was_closed_does_not_complain_of_what_it_never_got(server, page, shapes):
    page.goto(f"{server.url}/make")
    page.set_input_files("#files", sorted(shapes.iterdir())[:7])
    expect(page.locator("#cards .card")).to_have_count(7)
    held, told = hold(page, "**/{sheet,emoji?*,cut,lists?*header*}"), watch(page, _TOLD)

    def close_and_fail(count=1):
        wait_until_held(page, held, count)
        page.keyboard.press("Escape")
        while held:
            with page.expect_event("requestfailed"):
                held.pop().abort()
        wait_until_heard(page)

    page.click("#print")
    close_and_fail()
    page.click("#tab-symbols")
    page.click("#symbols button")
    page.select_option("#cut", "drawing")
    close_and_fail(2)  # the cut that it had, and the new one
    page.click("#tab-add")
    page.click("#pick-emoji")
    close_and_fail()
    page.fill("#text", "dog\ncat")
    page.click("#words button")
    page.click("#correct summary")
    page.click("#header")
    close_and_fail()
    assert told.json_value() == []


def test_what_broke_the_server_is_not_asked_for_again(server, page):
    own_deck(server, page)
    page.route("**/sheet", TURNED_AWAY["a crash"], times=1)
    page.click("#print")
    expect(page.locator("#sheets")).to_have_attribute("aria-busy", "false")
    assert page.locator(".told li").all_text_contents() == [BROKEN]
    assert page.locator("#sheets img").count() == 0


def test_an_emoji_that_did_not_arrive_can_be_picked_again(server, page):
    made = own_deck(server, page)
    page.click("#tab-add")
    page.click("#pick-emoji")
    fail_once(page, "**/edits")
    emoji = page.locator("#emoji button").first
    for said, pressed in (("Not saved", "false"), ("✓ Saved", "true")):
        emoji.click()
        expect(page.locator("#saved")).to_have_text(said)
        expect(emoji).to_have_attribute("aria-pressed", pressed)
    assert len(made.get()["symbols"]) == 8


def test_pictures_that_did_not_come_are_fetched_once_the_phone_is_back_online(server, page):
    page.route("**/screen/*", FAILURES["no answer"])
    own_deck(server, page)
    page.wait_for_function("() => [...document.images].every((it) => it.complete)")
    assert not page.evaluate(_WHOLE)
    page.context.set_offline(True)
    page.unroute("**/screen/*")
    page.context.set_offline(False)
    page.wait_for_function(_WHOLE)


@pytest.mark.parametrize("how", ["no answer", "a proxy's page"])
def test_pictures_are_asked_for_again_though_the_phone_never_knew_it_was_offline(server, page, how):
    failed = fail_once(page, "**/screen/*", how)
    own_deck(server, page)
    page.wait_for_function(_WHOLE)
    assert len(failed) == 7


def test_a_lobby_gets_its_pictures_though_the_phone_says_too_soon_that_it_is_online(server, page):
    avatar = fail_once(page, "**/emoji/*")
    held = hold(page, "**/qr.svg")
    seat(server, page)

    def lose(count):
        wait_until_held(page, held, count)
        with page.expect_event("requestfailed", lambda request: "qr.svg" in request.url):
            held[-1].abort()
        page.wait_for_function("() => document.querySelector('.invite img').complete")

    for count in (1, 2, 3):  # by then the pause is one that never ends in a test's room
        lose(count)
    page.evaluate("() => { dispatchEvent(new Event('online')) }")
    lose(4)
    wait_until_held(page, held, 5)
    held[-1].continue_()
    page.wait_for_function(_WHOLE)
    assert avatar


def test_a_network_that_lets_pages_through_but_no_sockets_is_named(server, phone):
    page, blocked = phone(new=True), [True]
    page.route_web_socket(
        "**/socket*", lambda line: line.close() if blocked else line.connect_to_server()
    )
    page.goto(server.url)
    page.click("[data-mode=friends]")
    expect(page.locator("#room")).to_contain_text("Try another network")
    blocked.clear()
    page.wait_for_selector(".invite")
    assert "another network" not in page.inner_text("#room")
