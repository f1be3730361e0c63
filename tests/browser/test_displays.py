"""What the pages must fit: tablets, televisions, paper, contrast themes and long words."""

import io

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from onematch.games import GAMES
from tests.browser.checks import assert_accessible
from tests.rigs.decks import own_deck
from tests.rigs.paper import rendered, text_of
from tests.rigs.phones import add_bots, begin, keep_pad, rename, seat

_OVERFULL = """[...document.querySelectorAll("html, .panel, .tiles > *, .explorer")]
  .filter((box) => box.scrollWidth > box.clientWidth + 2
    || (box.matches("body *") && box.scrollHeight > box.clientHeight + 2))
  .map((box) => box.innerText.slice(0, 30))"""

_OVERRUN = """(boxes) => boxes.filter((box) => box.scrollWidth > box.clientWidth + 1)
  .map((box) => box.innerText)"""
LONG = "W" * 20


def resize(page, width, height):
    page.set_viewport_size({"width": width, "height": height})


def greys(part):
    return np.asarray(Image.open(io.BytesIO(part.screenshot())).convert("L"))


def test_nothing_runs_out_of_its_panel_on_a_tablet(server, phone):
    page = phone(locale="de")

    def fits(*parts):
        for part in parts:
            page.wait_for_selector(part)
        # The empty corner of a turned symbol may reach past its card.
        page.locator(".symbol").evaluate_all("(all) => all.forEach((it) => (it.hidden = true))")
        for size in ((600, 960), (768, 1024), (820, 1180), (1024, 600), (1180, 820)):
            resize(page, *size)
            assert page.evaluate(_OVERFULL) == [], size

    page.goto(f"{server.url}/rules")
    fits(".tiles a:last-child .card")
    page.goto(f"{server.url}/maths")
    fits("#offered .card", "#grid .card", ".fano .card")
    seat(server, page)
    fits("#warming .card")
    resize(page, 768, 1024)
    assert len({card.bounding_box()["y"] for card in page.locator("#warming .card").all()}) == 1


def overrun(page, selector):
    page.wait_for_selector(selector)
    return page.locator(f"html, {selector}").evaluate_all(_OVERRUN)


def test_a_long_name_stays_on_the_phone_in_any_sentence(server, phone):
    seat(server, host := phone(), guest := phone())
    rename(host, LONG)
    assert overrun(guest, f".go p:has-text('{LONG}')") == []
    rename(guest, LONG[1:])
    host.click(f"[aria-label='Remove {LONG[1:]}']")
    assert overrun(host, "#ask") == []
    host.goto(f"{server.url}/scorepad")
    keep_pad(host, {"players": [LONG, "Blue"]})
    host.reload()
    assert overrun(host, "#counts") == []


def test_each_games_picture_fits_half_of_a_phone_that_is_held_sideways(server, phone):
    seat(server, host := phone(locale="de", viewport={"width": 640, "height": 360}), per_card=4)
    for game in GAMES[1:]:  # the first is ticked already
        host.click(f"#game-{game}")
        assert overrun(host, "#programme .scene") == []


def test_a_teachers_menu_repeats_no_id_of_the_lobby(server, phone):
    (page := phone()).goto(server.url)
    page.click("[data-mode=class]")
    page.click("#open-menu")
    page.wait_for_selector("#menu")
    assert_accessible(page)


def test_the_big_screen_is_one_picture_on_a_mirrored_phone_and_in_4k(server, phone):
    host, wall = phone(), phone(has_touch=False)
    wall.goto(seat(server, host, per_card=4) + "/screen")
    add_bots(host, 3)
    assert wall.evaluate(_OVERFULL) == []
    host.click("#start")
    begin(host)
    wall.wait_for_selector(".chip")
    shares = []
    for width, height in ((720, 405), (1280, 720), (3840, 2160)):
        resize(wall, width, height)
        parts = (wall.locator(part).first.bounding_box() for part in (".chip", ".board"))
        shares.append([box["height"] / height for box in parts])
    assert np.ptp(shares, axis=0).max() < 0.02


def test_black_words_keep_their_white_card_under_a_dark_contrast_theme(server, phone):
    page = phone(forced_colors="active", color_scheme="dark")
    own_deck(server, page)
    assert np.median(greys(page.locator("#cards .card").first)) == 255
    page.click("#tab-look")
    expect(page.locator("#print")).to_have_css("border-top-style", "solid")
    for shape, outline in (("round", "solid"), ("square", "none")):
        expect(page.locator(f"[data-shape={shape}]")).to_have_css("outline-style", outline)
    page.click("#print")
    assert np.median(greys(page.locator("#sheets img").first)) == 255


def test_rules_are_printed_in_dark_ink_without_what_only_a_screen_can_do(server, phone):
    page = phone(color_scheme="dark")
    page.goto(f"{server.url}/rules/horizon")
    page.wait_for_selector("#try .card")
    sheets = page.pdf(format="A4")
    text = text_of(io.BytesIO(sheets))
    assert "Rulings" in text
    assert "glowing cards" not in text
    assert "Maths" not in text
    first = Image.fromarray(next(rendered(sheets, per_mm=6)))
    foot = np.asarray(first.convert("L"))[-400:]  # it is all text
    assert foot.min() < 60


def test_type_is_as_large_as_the_reader_has_set_it_where_that_fits(server, phone):
    page = phone(new=True, has_touch=False)
    settings = page.context.new_cdp_session(page)
    settings.send("Page.setFontSizes", {"fontSizes": {"standard": 24}})
    own_deck(server, page)
    for size, pixels in {(1366, 650): 24, (820, 1180): 24, (360, 560): 18}.items():
        resize(page, *size)
        expect(page.locator("body")).to_have_css("font-size", f"{pixels}px")
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), size
