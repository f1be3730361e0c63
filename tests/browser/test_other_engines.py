"""WebKit and Firefox, through their own WebDrivers, and browsers that are old."""

import os
import re
import shutil
import subprocess
from contextlib import contextmanager

import pytest
import segno
from playwright.sync_api import expect
from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import WebDriverWait

from onematch.errors import BUSY, BusyError
from tests.browser.checks import SWAPPED
from tests.rigs.decks import WebDeck
from tests.rigs.phones import PATIENT, SEEN, begin, common, play_out, rename, seat
from tests.rigs.servers import skip_the_countdown

NEEDS = {"webkit": ("WebKitWebDriver", "Xvfb"), "firefox": ("geckodriver", "firefox-esr")}


@contextmanager
def webkit():
    read, write = os.pipe()
    with subprocess.Popen(["Xvfb", "-displayfd", str(write)], pass_fds=[write]) as screen:
        try:
            os.close(write)
            with os.fdopen(read) as told:
                env = os.environ | {"DISPLAY": f":{told.readline().strip()}"}
            options = webdriver.WebKitGTKOptions()
            options.add_argument("--automation")
            service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=env)
            with webdriver.WebKitGTK(options, service) as driver:
                yield driver
        finally:
            screen.terminate()


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.add_argument("-headless")
    options.set_preference("privacy.resistFingerprinting", True)  # it scrambles what a canvas gives
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


@pytest.fixture(params=[webkit, firefox])
def driver(request, monkeypatch):
    engine = request.param
    if absent := [name for name in NEEDS[engine.__name__] if not shutil.which(name)]:
        assert not os.environ.get("CI"), absent
        pytest.skip(f"not installed: {', '.join(absent)}")
    monkeypatch.setenv("SE_OFFLINE", "true")
    monkeypatch.setenv("MOZ_REMOTE_SETTINGS_DEVTOOLS", "1")  # or Firefox calls Mozilla regardless
    with engine() as driver:
        driver.set_window_size(450, 700)
        yield driver


def wait(driver, condition):
    return WebDriverWait(driver, 60, 0.05).until(condition)


def find(driver, selector):
    return wait(driver, lambda _: driver.find_elements("css selector", selector))[0]


def open_room(server, driver, **request):
    room = server.http.post("/api/rooms", json={"name": "Me"} | request).json()
    driver.get(f"{server.url}/rules")
    kept = (f"onematch.1.seat.{room['code']}", f'"{room["secret"]}"')
    driver.execute_script("sessionStorage.setItem(...arguments)", *kept)
    driver.get(f"{server.url}/r/{room['code']}")
    return room


def admit_blue(server, driver, guest, code):
    guest.goto(f"{server.url}/r/{code}")
    guest.fill("#name", "Blue")
    guest.click("button[value=player]")
    find(driver, ".members li:nth-child(2)")


def open_deck(server, driver):
    made = WebDeck(server)
    made.edit("words", text="\n".join("acefghk"))
    driver.get(server.url + made.edit_link)


def test_the_tower_is_played_to_its_podium(server, driver):
    table = server.http.post("/api/tables", json={"per_card": 4}).json()["table"]
    room = open_room(server, driver, mode="bots", table=table)
    driver.execute_script(PATIENT)  # WebKit stands still for seconds when its sound starts
    find(driver, "#ready").click()
    find(driver, "#room[data-stage=countdown]")
    skip_the_countdown(server.url, room["code"])
    find(driver, ".table[data-seq] .card")
    game = server.services.hub.runners[room["code"]].room.session.play
    for score in range(11):
        centre, mine = driver.execute_script(
            f"return ({SEEN})(arguments[0])", find(driver, ".table")
        )["places"]
        hand = ActionBuilder(driver, duration=0)
        hand.pointer_action.move_to_location(
            *map(round, centre["symbols"][common(centre, mine)])
        ).click()
        hand.perform()
        shown = "return document.querySelector('.chip b')?.textContent"
        wait(driver, lambda _, old=f"{score}", shown=shown: driver.execute_script(shown) != old)
    assert (find(driver, ".verdict h1").text, game.game.scores()) == ("Me wins!", [11, 0])
    swapped, error = driver.execute_script(f"return ({SWAPPED})()")
    assert (swapped > 0, error < 2) == (isinstance(driver, webdriver.WebKitGTK), True)


def test_a_note_that_comes_during_a_game_fits_under_its_players_name(server, driver, phone):
    code, guest = open_room(server, driver)["code"], phone()
    driver.execute_script(PATIENT)
    admit_blue(server, driver, guest, code)
    find(driver, "#start:enabled").click()
    guest.click("#ready")
    find(driver, "#ready").click()
    find(driver, "#room[data-stage=countdown]")
    skip_the_countdown(server.url, code)
    find(driver, ".table[data-seq] .card")
    guest.goto(f"{server.url}/healthz")
    assert find(driver, ".chip.away small").get_property("textContent") == "away"
    assert find(driver, ".chip.away small").rect["x"] == find(driver, ".chip.away .name").rect["x"]


def test_the_maths_page_fits_a_window_that_grows_to_two_columns(server, driver):
    driver.set_window_size(700, 700)
    driver.get(f"{server.url}/maths")
    find(driver, "#grid .card")
    driver.set_window_size(800, 700)
    wait(driver, lambda _: driver.execute_script("return innerWidth > 760"))
    assert driver.execute_script("return document.documentElement.scrollWidth <= innerWidth")


def test_the_picture_in_a_wide_dialog_stays_in_its_middle(server, driver):
    off_centre = """const [dialog, picture] = ["dialog", arguments[0]]
      .map((part) => document.querySelector(part).getBoundingClientRect());
    return Math.abs(picture.top + picture.bottom - dialog.top - dialog.bottom) / 2"""
    driver.set_window_size(1200, 900)
    open_deck(server, driver)
    find(driver, "#cards button").click()
    find(driver, "#arranging[data-ready] #spot-1").send_keys(Keys.ARROW_LEFT)
    find(driver, "#undo-card:enabled")
    assert driver.execute_script(off_centre, ".stage") < 1
    find(driver, "#done").click()
    find(driver, "#print:enabled").click()
    find(driver, "#sheets[aria-busy=false] img")
    assert driver.execute_script(off_centre, "#sheets") < 1


def test_a_picture_that_fails_again_and_again_comes_in_the_end(server, driver, monkeypatch):
    make, failures = segno.make, [BusyError(BUSY) for _ in range(3)]

    def make_in_the_end(*arguments, **options):
        if failures:
            raise failures.pop()
        return make(*arguments, **options)

    monkeypatch.setattr(segno, "make", make_in_the_end)
    open_room(server, driver)
    shown = "return document.querySelector('.invite img')?.naturalWidth"
    wait(driver, lambda _: driver.execute_script(shown))
    assert not failures


def test_a_score_pad_that_back_brings_up_shows_what_was_added_since(server, driver):
    """These two keep the page as it was left, and tell it of no change to storage."""

    def add(name):
        find(driver, "#player").send_keys(name)
        driver.execute_script("document.querySelector('#add-player').requestSubmit()")

    driver.get(f"{server.url}/scorepad")
    add("Red")
    driver.get(f"{server.url}/scorepad?lang=en")
    add("Blue")
    driver.back()
    rows = "return [...document.querySelectorAll('#sheet tbody tr')].map((row) => row.textContent)"
    wait(driver, lambda _: driver.current_url.endswith("/scorepad"))
    assert wait(driver, lambda _: driver.execute_script(rows) == ["Red0", "Blue0"])


def retype(box, text, key):
    box.send_keys(Keys.CONTROL, "a")
    box.send_keys(text, key)


def test_a_box_shows_what_is_in_force_after_the_same_mistake_twice(server, driver):
    driver.get(f"{server.url}/scorepad")
    for name in ("Red", "Blue"):
        find(driver, "#player").send_keys(name, Keys.ENTER)
    find(driver, "#names summary").click()
    cards = find(driver, "#cards").get_property("value")
    for selector, typed, kept in (("#names input", "blue", "blue 2"), ("#cards", "1", cards)):
        box = find(driver, selector)
        for key in (Keys.ENTER, Keys.TAB):
            retype(box, typed, key)
        assert box.get_property("value") == kept


def test_a_name_that_was_refused_is_taken_when_it_is_typed_again_and_is_free(server, driver, phone):
    code, guest = open_room(server, driver)["code"], phone()
    admit_blue(server, driver, guest, code)
    box = find(driver, "#own .rename")
    retype(box, "Blue", Keys.ENTER)
    wait(driver, lambda _: box.get_property("value") == "Me")
    rename(guest, "Azure")
    wait(driver, lambda _: "Azure" in find(driver, ".members").text)
    retype(box, "Blue", Keys.TAB)
    expect(guest.locator(".members li").first).to_contain_text("Blue")


def test_a_title_is_tidied_each_time_that_it_is_typed(server, driver):
    open_deck(server, driver)
    box = find(driver, "#title")
    retype(box, "A  zoo", Keys.ENTER)
    wait(driver, lambda _: box.get_property("value") == "A zoo")
    retype(box, "A  zoo", Keys.TAB)
    wait(driver, lambda _: box.get_property("value") == "A zoo")


def without(page, *units):
    """As in a browser of 2022, which knows neither those units nor the array methods of 2023."""

    def unknown(route):
        text = re.sub(rf"(?<=\d)({'|'.join(units)})\b", "unknown", route.fetch().text())
        route.fulfill(body=text, content_type="text/css")

    page.route("**/*.css", unknown)
    page.add_init_script(
        "for (const name of ['toSorted', 'toReversed', 'toSpliced', 'with'])"
        " delete Array.prototype[name]"
    )
    return page


def test_an_old_tablet_can_play_and_is_told_what_it_cannot_do(server, phone):
    host, old = phone(), without(phone(new=True), "cqw")
    seat(server, host, old, per_card=3)
    assert old.locator("#warming .card").first.bounding_box()["height"] > 100
    assert old.is_hidden("#too-old")
    host.click("#start")
    begin(host, old)
    assert play_out("tower", old) == [5]
    for path in ("/make", "/maths"):
        for page in (host, old):
            page.goto(server.url + path)
        assert (host.is_visible("#too-old"), old.is_visible("#too-old")) == (False, True)


def test_a_browser_that_cannot_play_is_told_why(server, phone):
    older, scriptless = without(phone(new=True), "cqw", "dvh"), phone(java_script_enabled=False)
    for page in (older, scriptless):
        page.goto(server.url)
    assert "too old" in older.inner_text("body")
    assert "needs JavaScript" in scriptless.inner_text("body")
    assert "needs JavaScript" not in older.inner_text("body")
