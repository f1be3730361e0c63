"""The keyboard, and the keys that people bring from other programs."""

import pypdfium2
from playwright.sync_api import expect

from tests.browser.checks import saved
from tests.rigs.decks import own_deck, own_picture


def test_the_key_for_printing_gives_the_decks_sheets_and_not_the_page(server, page):
    own_deck(server, page)
    page.locator("#title").press_sequentially("Zoo")
    page.keyboard.press("Control+p")
    page.wait_for_selector("#sheets img")
    with page.expect_download() as download:
        page.keyboard.press("Meta+p")
    assert download.value.suggested_filename == "Zoo.pdf"
    assert len(pypdfium2.PdfDocument(download.value.path())) == 2


def test_only_a_field_of_text_keeps_undo_and_paste_to_itself(server, phone):
    page = phone(permissions=["clipboard-write"])
    made = own_deck(server, page)
    page.click("#tab-look")
    page.click("#more summary")
    page.check("#upright")
    page.keyboard.press("Control+z")
    expect(page.locator("#upright")).not_to_be_checked()
    saved(page)
    page.press("#title", "Control+y")
    assert page.is_enabled("#redo")
    assert not made.get()["style"]["upright"]
    page.evaluate("(text) => navigator.clipboard.writeText(text)", "dog\ncat")
    page.press("#upright", "Control+v")
    expect(page.locator("#entries li")).to_have_text(["dog", "cat"])


def test_undo_in_the_card_editor_takes_back_only_that_cards_steps(server, page):
    made = own_deck(server, page)
    before = made.get()["cards"]
    page.click("#cards button")
    page.wait_for_selector("#arranging[data-ready]")
    page.keyboard.press("Control+z")  # the last step added the words
    page.press("#spot-0", "-")
    expect(page.locator("#undo-card")).to_be_enabled()
    assert made.get()["cards"] != before
    page.keyboard.press("Control+z")
    expect(page.locator("#redo-card")).to_be_enabled()
    assert made.get()["cards"] == before
    expect(page.locator("#spot-0")).to_be_focused()


def test_undo_in_the_cut_editor_takes_back_a_mark(server, page, shapes):
    own_picture(server, page, min(shapes.iterdir()))
    page.select_option("#cut", "drawing")
    page.click("#cutting", position={"x": 20, "y": 20})
    page.wait_for_selector("#cutting[data-marks='1']")
    page.keyboard.press("Control+z")
    expect(page.locator("#cutting")).to_have_attribute("data-marks", "0")


def test_a_dialog_gives_the_focus_back_to_what_opened_it(server, page):
    own_deck(server, page)
    page.click("#tab-symbols")
    for opener, closing in (
        ("#cards button >> nth=3", "Escape"),
        ("#symbols button >> nth=2", "Enter"),
    ):
        page.press(opener, "Enter")
        page.wait_for_selector("dialog :focus")
        page.keyboard.press(closing)
        expect(page.locator(opener)).to_be_focused()
        assert not page.locator("dialog").count()
    page.click("#my-decks")
    page.press(".delete", "Enter")
    page.press("#no", "Enter")
    expect(page.locator(".delete")).to_be_focused()
