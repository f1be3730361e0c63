"""A deck begins with what is known of its maker's printer."""

import pypdf
import pytest
from playwright.sync_api import expect

from tests.browser.checks import downloaded, saved, with_words


def print_a_new_deck(server, page):
    with_words(server, page, "acefghk")
    page.click("#print")


@pytest.mark.parametrize(
    ("locale", "zone", "paper"),
    [
        ("en-US", "America/Chicago", "letter"),
        ("es-MX", "America/Mexico_City", "letter"),
        ("en-PH", "Asia/Manila", "letter"),
        ("es-AR", "America/Buenos_Aires", "a4"),
        ("en-US", "Europe/Amsterdam", "a4"),
        ("en-US", "Asia/Calcutta", "a4"),
    ],
)
def test_the_paper_is_that_of_the_country(server, phone, locale, zone, paper):
    page = phone(locale=locale, timezone_id=zone)
    page.goto(f"{server.url}/make")
    first = "async () => (await import('/static/js/maker/printer.js')).ownPrinter()"
    assert page.evaluate(first) == {"paper": paper}


def test_the_next_deck_has_the_printers_paper_and_shift(server, phone, tmp_path):
    page = phone(locale="en-US", timezone_id="America/Chicago")
    print_a_new_deck(server, page)
    expect(page.locator("[name=paper]")).to_have_value("letter")
    page.select_option("[name=paper]", "a4")
    page.select_option("#sides", "short")
    page.click("#aligning summary")
    page.fill("[name=shift-x]", "1.5")
    page.press("[name=shift-x]", "Tab")
    page.select_option("[name=paper]", "card")  # that is for a shop, and for this deck alone
    saved(page)

    print_a_new_deck(server, page)
    expect(page.locator("#sides")).to_have_value("")
    page.click("#done")
    page.reload()
    page.click("#print")
    page.select_option("#sides", "short")
    expect(page.locator("[name=shift-x]")).to_be_visible()
    expect(page.locator("[name=shift-x]")).to_have_value("1.5")
    sheet = pypdf.PdfReader(downloaded(page, "[data-file=pdf]", tmp_path / "a.pdf")).pages[0]
    assert sorted(round(side * 25.4 / 72) for side in sheet.mediabox[2:]) == [210, 297]


def test_a_shop_stays_chosen_while_its_deck_is_mended_but_not_for_the_next(server, phone):
    page = phone()
    print_a_new_deck(server, page)
    page.select_option("#shop", "mpc")
    page.click("#done")
    page.click("#print")
    expect(page.locator("#count")).to_contain_text("Card 1")
    expect(page.locator("#shop")).to_have_value("mpc")
    print_a_new_deck(server, page)
    expect(page.locator("#shop")).to_have_value("")
