"""A deck's owner goes on choosing while an earlier choice is still being saved."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import hold, saved, unsaved, wait_until_held
from tests.rigs.decks import own_deck


@pytest.fixture
def made(server, page):
    deck = own_deck(server, page)
    page.click("#tab-look")
    page.click("#more summary")
    return deck


def test_a_size_that_was_typed_survives_the_next_tick(page, made):
    with unsaved(page):
        page.fill("[name=size]", "100")
        page.click("#upright")
        box = page.locator("#cards .card").first.bounding_box()
        assert box["height"] == pytest.approx(box["width"], abs=1)
    style = made.get()["style"]
    assert (style["size"], style["upright"]) == (100, True)


def test_a_playing_cards_size_does_not_stick_to_the_next_shape(page, made):
    page.click("[data-shape=playing-card]")
    expect(page.locator("#cards .cornered")).to_have_count(7)
    with unsaved(page):
        page.click("[data-shape=round]")
        assert page.input_value("[name=size]") == ""
        page.click("#upright")
    style = made.get()["style"]
    assert (style["shape"], style["size"]) == ("round", 85)


def test_a_choice_that_is_refused_does_not_take_the_next_with_it(page, made):
    with unsaved(page):
        page.fill("[name=gap]", "50")
        page.click("#upright")
    expect(page.locator(".told")).to_contain_text("50 mm does not fit")
    style = made.get()["style"]
    assert (style["gap"], style["upright"]) == (None, True)


def test_a_size_that_is_refused_leaves_its_field(page, made):
    page.fill("[name=gap]", "5")
    page.fill("[name=size]", "20")
    page.press("[name=size]", "Tab")
    expect(page.locator(".told")).to_contain_text("5 mm does not fit")
    saved(page)
    assert page.input_value("[name=size]") == ""


def test_a_new_rule_shows_while_its_cards_are_laid_out(page, made):
    with unsaved(page):
        page.select_option("#rule", "22")
        assert page.input_value("#rule") == "22"
        page.click("#upright")
    assert made.get()["matches"] == 2


@pytest.mark.parametrize("press", ["button", "keys"])
def test_undo_names_the_step_that_it_took_back(page, made, press):
    with unsaved(page):
        page.click("[data-shape=hexagon]")
        assert page.get_attribute("#undo", "aria-label") == "Undo: the last change"
        page.click("#undo") if press == "button" else page.keyboard.press("Control+z")
    expect(page.locator(".told li")).to_have_text(["Undone: change the size or look."])
    assert made.get()["style"]["shape"] == "round"


def test_an_undo_can_be_redone_before_it_is_saved(page, made):
    page.click("[data-shape=hexagon]")
    saved(page)
    with unsaved(page):
        page.click("#undo")
        assert page.is_enabled("#redo")
        page.keyboard.press("Control+y")
        assert page.is_disabled("#redo")
    assert made.get()["style"]["shape"] == "hexagon"


def test_an_undo_is_told_at_once_so_that_its_message_moves_nothing_later(page, made):
    with unsaved(page):
        page.click("#undo")
        assert page.locator(".told li").all_inner_texts() == ["Undone: add symbols."]


def test_a_step_that_is_no_longer_there_is_not_said_to_be_done_again(page, made):
    page.click("[data-shape=hexagon]")
    page.click("#undo")
    expect(page.locator("#redo")).to_be_enabled()
    saved(page)
    with unsaved(page):
        page.click("[data-shape=square]")
        assert page.is_disabled("#redo")
        page.keyboard.press("Control+y")
    assert page.locator(".told li").all_inner_texts() == []
    assert made.get()["style"]["shape"] == "square"


def test_a_redo_after_an_undo_that_was_lost_is_not_said_to_be_done(server, phone):
    page = phone(expect="ERR_FAILED")
    own_deck(server, page)
    held = hold(page, "**/edits")
    page.click("#undo")
    page.click("#redo")
    wait_until_held(page, held, 1)
    held[0].abort()
    wait_until_held(page, held, 2)
    expect(page.locator(".told li")).to_contain_text(["cannot be reached"])
    assert "Done again" not in page.inner_text("#messages")


def test_a_symbol_that_no_spare_can_replace_leaves_the_list_at_once(page, made):
    page.click("#tab-symbols")
    with unsaved(page):
        for left in (6, 5):
            page.click("#symbols button >> nth=0")
            page.click("#remove-symbol")
            assert page.locator("#symbols button").count() == left
    assert [symbol["name"] for symbol in made.get()["symbols"]] == [*"efghk"]
