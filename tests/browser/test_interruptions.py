"""Files and words take a while to read, and their owner does something else meanwhile."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import (
    asks_before_leaving,
    come_back,
    hold,
    saved,
    unsaved,
    wait_until_heard,
    wait_until_held,
)
from tests.rigs.decks import own_deck, own_picture
from tests.rigs.pictures import group_photos, portraits

_FOCUS_IS_IN_SIGHT = """() => {
  const {x, bottom, width} = document.activeElement.getBoundingClientRect();
  return document.elementFromPoint(x + width / 2, bottom - 5).matches("#naming input:focus");
}"""


@pytest.fixture
def made(server, page):
    deck = own_deck(server, page)
    page.click("#tab-add")
    return deck


@pytest.fixture
def group(tmp_path):
    portraits().save(tmp_path / "us.jpg")
    return tmp_path / "us.jpg"


def a_file(name, text):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": text.encode()}


def names(deck):
    return [symbol["name"] for symbol in deck.get()["symbols"]]


@pytest.mark.parametrize(("picker", "question"), [("#group", "#naming"), ("#files", "#entries")])
def test_a_question_waits_for_the_dialog_that_is_open(page, made, group, picker, question):
    with unsaved(page, "**/{files,lists}?*"):
        page.set_input_files(picker, group if picker == "#group" else a_file("a.txt", "ox\nyak"))
        page.click("#tab-symbols")
        page.click("#symbols button")
        page.fill("#symbol-name", "Alpha")
    assert page.locator("#symbol-name, #naming, #entries").evaluate("it => it.value") == "Alpha"
    page.click("#done")
    expect(page.locator(question)).to_be_visible()
    saved(page)
    assert "Alpha" in names(made)


def test_only_the_faces_of_the_group_photo_are_asked_about(page, made, group, shapes):
    with unsaved(page, "**/files?*"):
        page.set_input_files("#files", sorted(shapes.iterdir())[:2])
        page.set_input_files("#group", group)
    asked = page.locator("#naming input").evaluate_all("all => all.map((it) => it.placeholder)")
    assert asked == ["us 1", "us 2"]


def test_nobody_is_asked_about_faces_that_have_left_the_deck(page, made, group):
    with unsaved(page, "**/files?*"):
        page.set_input_files("#group", group)
        page.click("#undo")
    assert names(made) == [*"acefghk"]
    assert page.locator("dialog").count() == 0


def test_two_lists_are_shown_in_turn_and_a_double_tap_accepts_only_one(server, page):
    page.goto(f"{server.url}/make")
    with unsaved(page, "**/lists?*", then=lambda: page.wait_for_selector("#entries")):
        page.set_input_files("#files", a_file("a.txt", "ox\nyak"))
        page.set_input_files("#files", a_file("b.txt", "elk\nemu"))
    page.wait_for_selector("#examples button:enabled")
    assert page.locator("#entries li").all_inner_texts() == ["ox", "yak"]
    page.dblclick("#done")
    expect(page.locator(".waiting button")).to_have_count(2)
    saved(page)
    assert page.locator("#entries li").all_inner_texts() == ["elk", "emu"]
    page.click("#done")
    expect(page.locator(".waiting button")).to_have_count(4)


def test_a_list_that_is_sent_twice_is_shown_once(page, made):
    page.fill("#text", "ox\nyak")
    with unsaved(page, "**/lists?*"):
        page.click("#words button")
        page.click("#words button")
    page.click("#done")
    assert page.locator("dialog").count() == 0


def test_a_late_correction_does_not_reach_the_next_list(page, made):
    with unsaved(page, "**/lists?*"):
        page.set_input_files("#files", a_file("a.txt", "ox\nyak\ngnu"))
        page.set_input_files("#files", a_file("b.txt", "elk\nemu"))
    held = hold(page, "**/lists?*")
    page.click("#correct summary")
    page.click("#header")
    wait_until_held(page, held, 1)
    page.keyboard.press("Escape")
    with page.expect_event("requestfinished"):
        held[0].continue_()
    wait_until_heard(page)
    assert page.locator("#entries li").all_inner_texts() == ["elk", "emu"]


@pytest.mark.parametrize("words", ["ox\nyak", "ox"])
def test_a_list_does_not_hide_the_complaint_about_a_file_that_came_with_it(page, made, words):
    page.set_input_files("#files", [a_file("broken.png", "no picture"), a_file("a.txt", words)])
    saved(page)
    assert "broken.png" in "".join(page.locator(".told").all_inner_texts())
    expect(page.locator(".told")).to_be_in_viewport()


def test_a_word_is_added_even_if_its_owner_leaves_the_deck_at_once(page, made):
    page.fill("#text", "ox")
    with unsaved(page, "**/lists?*", then=lambda: page.wait_for_selector("#mine")):
        page.click("#words button")
        page.click("#my-decks")
    assert names(made)[7:] == ["ox"]


def test_saving_a_word_does_not_wipe_the_next(page, made):
    page.fill("#text", "ox")
    with unsaved(page):
        page.click("#words button")
        page.fill("#text", "yak")
    assert page.input_value("#text") == "yak"
    page.click("#words button")
    expect(page.locator("#text")).to_be_empty()
    assert names(made)[7:] == ["ox", "yak"]


def test_words_that_are_typed_outlast_an_upload_and_a_look_at_another_tab(server, page, shapes):
    page.goto(f"{server.url}/make")
    page.fill("#text", "ox\nyak")
    page.set_input_files("#files", sorted(shapes.iterdir())[:1])
    page.click("#tab-look")
    page.click("#tab-add")
    assert page.input_value("#text") == "ox\nyak"


def test_words_that_are_typed_outlast_a_reload_until_they_are_added(page, made):
    page.fill("#text", "ox\nyak")
    page.reload()
    page.click("#tab-add")
    assert page.input_value("#text") == "ox\nyak"
    page.click("#words button")
    page.click("#done")
    expect(page.locator("#text")).to_be_empty()
    page.reload()
    page.click("#tab-add")
    assert page.input_value("#text") == ""


@pytest.mark.parametrize("slow", ["**/lists?*", "**/edits"])
def test_leaving_while_a_word_is_on_its_way_asks_first(page, made, slow):
    page.fill("#text", "ox")
    with unsaved(page, slow):
        with page.expect_request(slow):
            page.click("#words button")
        page.fill("#text", "")  # words in the box would ask by themselves
        assert asks_before_leaving(page)
    assert not asks_before_leaving(page)


def test_leaving_with_words_still_in_their_box_asks_first(page, made):
    page.fill("#text", "ox\nhen")
    assert asks_before_leaving(page)
    page.fill("#text", " \n")
    assert not asks_before_leaving(page)


def test_leaving_a_list_that_is_not_yet_accepted_asks_first(page, made):
    page.set_input_files("#files", {"name": "a.txt", "mimeType": "", "buffer": b"ox\nhen"})
    page.wait_for_selector("#entries")
    saved(page)
    assert asks_before_leaving(page)
    page.keyboard.press("Escape")
    expect(page.locator("#entries")).to_have_count(0)
    assert not asks_before_leaving(page)


def test_leaving_while_an_example_is_being_made_asks_first(server, page):
    page.goto(f"{server.url}/make")
    with unsaved(page):
        page.click("#examples button >> nth=-1")
        assert asks_before_leaving(page)
    assert not asks_before_leaving(page)


def test_leaving_in_the_middle_of_a_title_saves_it(page, made):
    with unsaved(page):
        page.locator("#title").press_sequentially("Zoo")
        assert asks_before_leaving(page)
    assert made.get()["title"] == "Zoo"


@pytest.mark.parametrize(
    ("box", "kept"),
    [("#title", ("60", 85)), ("#more [name=size]", ("", 60))],
    ids=["title", "size"],
)
def test_going_back_in_the_middle_of_typing_saves_it_and_starts_no_deck(server, page, box, kept):
    page.goto(f"{server.url}/make")
    made = own_deck(server, page)
    page.click("#tab-look")
    page.click("#more summary")
    page.locator(box).press_sequentially("60")
    page.go_back()
    page.wait_for_selector("#examples")
    draft = made.get()
    assert (draft["title"], draft["style"]["size"]) == kept
    expect(page.locator(".delete")).to_have_count(1)


def test_names_that_are_typed_for_faces_are_not_lost_to_a_wrong_key(page, made, group):
    page.set_input_files("#group", group)
    page.wait_for_selector("#naming")
    saved(page)
    assert not asks_before_leaving(page)
    page.keyboard.type("Granny")
    assert asks_before_leaving(page)
    page.keyboard.press("Escape")
    saved(page)
    assert names(made)[7:] == ["Granny", "us 2"]


@pytest.fixture
def picture(server, page, shapes):
    return own_picture(server, page, min(shapes.iterdir()))


def test_a_cut_that_is_opened_again_before_it_is_saved_keeps_its_marks(page, picture):
    page.select_option("#cut", "drawing")
    with unsaved(page):
        page.click("#cutting", position={"x": 20, "y": 20})
        page.click("#done")
        page.click(".waiting button")
        assert page.input_value("#cut") == "drawing"
        page.click("#cutting", position={"x": 40, "y": 40})
        page.click("#done")
    assert len(picture.get()["symbols"][0]["marks"]) == 2


def test_no_keyboard_comes_up_over_the_picture_that_is_to_be_edited(page, picture):
    page.wait_for_selector("#dialog .stage")
    assert page.locator("#dialog :focus .stage").count() == 1


def test_leaving_in_the_middle_of_a_cut_asks_first(page, picture):
    assert not asks_before_leaving(page)
    page.select_option("#cut", "drawing")
    assert asks_before_leaving(page)


def test_leaving_in_the_middle_of_a_name_asks_first(page, picture):
    page.fill("#symbol-name", "")
    page.locator("#symbol-name").press_sequentially("Rex")
    assert asks_before_leaving(page)
    page.click("#done")
    saved(page)
    assert (names(picture), asks_before_leaving(page)) == (["Rex"], False)


def replace_then_mark(page, photo):
    page.set_input_files("#replacement", photo)
    page.click(".waiting button")
    page.select_option("#cut", "drawing")
    page.click("#cutting", position={"x": 20, "y": 20})


def test_an_editor_opened_during_a_replacement_goes_on_to_the_new_picture(page, picture, group):
    with unsaved(page, "**/files?*"):
        replace_then_mark(page, group)
        page.fill("#symbol-name", "Granny")
    (replaced,) = picture.get()["symbols"]
    expect(page.locator("#cut")).to_have_value(replaced["made"])
    page.click("#done")
    saved(page)
    assert picture.get()["symbols"] == [replaced | {"name": "Granny"}]


def test_marks_made_on_a_picture_are_not_put_on_its_replacement(page, picture, group):
    with unsaved(page, "**/files?*"):
        replace_then_mark(page, group)
        page.click("#done")
    assert picture.get()["symbols"][0]["marks"] == []
    expect(page.locator(".told")).to_contain_text("was replaced")


def test_a_name_that_was_typed_is_kept_when_the_picture_is_replaced(page, picture, shapes):
    page.fill("#symbol-name", "Granny")
    page.set_input_files("#replacement", max(shapes.iterdir()))
    saved(page)
    assert names(picture) == ["Granny"]


def test_a_replacement_for_a_symbol_that_has_gone_meanwhile_is_told_so(page, made, shapes):
    page.click("#tab-symbols")
    page.click("#symbols button")
    with page.expect_file_chooser() as choosing:
        page.click("label:has(#replacement)")
    made.edit("remove", item=made.get()["symbols"][0]["id"])
    come_back(page)
    page.wait_for_selector("#dialog", state="detached")
    choosing.value.set_files(max(shapes.iterdir()))
    expect(page.locator("#messages")).to_contain_text("no longer")


def test_a_word_that_was_retyped_is_kept_and_its_picture_looked_for(page, made):
    page.click("#tab-symbols")
    page.click("#symbols button")
    page.fill("#symbol-name", "zebra")
    page.click("#picture")
    assert page.input_value("#search") == "zebra"
    saved(page)
    assert "zebra" in names(made)


@pytest.mark.parametrize("picker", ["#group", "#files"])
def test_a_long_question_shows_its_message_and_button_at_once(page, made, tmp_path, picker):
    (tmp_path / "broken.png").write_text("no picture")
    if picker == "#files":
        (tmp_path / "a.txt").write_text("\n".join(f"dog{n}, chien{n}" for n in range(30)))
    else:
        group_photos(tmp_path)
    page.set_input_files(picker, sorted(tmp_path.iterdir()))
    page.wait_for_selector("dialog")
    expect(page.locator("dialog .told")).to_be_in_viewport(ratio=1)
    expect(page.locator("#done")).to_be_in_viewport(ratio=1)


def test_enter_goes_on_to_the_next_face_and_after_the_last_is_done(page, made, tmp_path):
    page.set_input_files("#group", group_photos(tmp_path))
    page.wait_for_selector("#naming")
    typed = [f"Cousin {n}" for n in range(8)]
    for name in typed:
        assert page.evaluate(_FOCUS_IS_IN_SIGHT)
        page.keyboard.type(f"{name}\n")
    saved(page)
    assert names(made)[7:] == typed
