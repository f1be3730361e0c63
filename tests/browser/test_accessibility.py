"""What axe-core finds on the pages, in long languages and in both colour schemes."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import CUT_OFF, assert_accessible, assert_legible, hold
from tests.rigs.decks import own_picture
from tests.rigs.phones import PHONE, begin, open_room, play_out, rename, sized


@pytest.mark.parametrize(
    "look",
    [{"locale": "de-DE"}, {"locale": "fr-FR", "color_scheme": "dark"}],
    ids=["german", "french-dark"],
)
def test_axe_finds_no_serious_fault_on_any_page(server, phone, look):
    page, guest = phone(**look), phone()
    for path in ("/", "/rules", "/rules/horizon", "/boards", "/make", "/maths", "/scorepad"):
        page.goto(server.url + path, wait_until="networkidle")
        assert_accessible(page)
    open_room(server.url, page, guest)
    rename(page, "Guadalupe")
    rename(guest, "Maximiliane-Theresia")
    sized(page, 3)
    assert_accessible(page)
    page.click("#start")
    page.wait_for_selector("#ready")
    assert_accessible(page)
    begin(page, guest)
    assert_accessible(page)
    assert_legible(page, "Guadalupe")
    names = set(
        page.locator(".board img").evaluate_all("(images) => images.map((image) => image.alt)")
    )
    french = {"pomme", "chat", "soleil", "voiture", "clé", "grenouille", "ancre"}
    assert (names <= french) == (look["locale"] == "fr-FR")
    play_out("tower", page, guest)
    page.wait_for_selector(".standings")
    assert_accessible(page)
    assert_legible(page, "Guadalupe")


@pytest.mark.parametrize("locale", ["de", "es", "fr"])
def test_the_makers_buttons_stay_on_a_narrow_screen(server, phone, locale):
    page = phone(locale=locale)
    page.goto(f"{server.url}/make")
    page.click("#examples button >> nth=0")
    page.click("#cards button >> nth=0")
    page.wait_for_selector("#done")
    page.evaluate("document.querySelector('#tab-look').click()")
    page.wait_for_selector("#shapes")
    for width in (320, 360, 900):
        page.set_viewport_size({"width": width, "height": 560})
        assert page.evaluate(CUT_OFF) == []
    page.set_viewport_size(PHONE)
    assert len({page.locator(tab).bounding_box()["y"] for tab in ("#tab-add", "#print")}) == 1


@pytest.mark.parametrize("locale", ["en", "fr"])
def test_each_tool_for_correcting_a_cut_is_as_wide_as_a_finger(server, phone, shapes, locale):
    page = phone(locale=locale)
    own_picture(server, page, min(shapes.iterdir()))
    hold(page, "**/cut")  # the tools do not wait for the model
    page.select_option("#cut", "sticker")
    page.wait_for_selector("#keep")
    expect(page.locator("#done")).to_be_in_viewport(ratio=1)
    assert len({page.locator(tool).bounding_box()["y"] for tool in ("#keep", "#unmark")}) == 1
    for width in (360, 320):
        page.set_viewport_size({"width": width, "height": 560})
        assert min(tool.bounding_box()["width"] for tool in page.locator(".tools > *").all()) >= 40
        assert page.evaluate(CUT_OFF) == []
