"""A class or an album is dealt with as a whole, and not a picture at a time."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import saved
from tests.rigs.decks import WebDeck
from tests.rigs.pictures import group_photos, portraits


def test_a_new_deck_of_faces_leaves_nobody_out(server, page, tmp_path):
    page.goto(f"{server.url}/make")
    page.set_input_files("#group", group_photos(tmp_path))
    expect(page.locator("#naming")).to_contain_text("Faces found: 8.")
    token, face = (
        page.locator(it).first.bounding_box() for it in (".naming .token", ".naming img")
    )
    assert 0.9 < face["width"] / token["width"] < 1
    for at, name in enumerate(["Ben", " ben ", "us3 2"]):
        page.fill(f"#naming input >> nth={at}", name)
    page.click("#done")
    expect(page.locator("#messages")).to_contain_text("another is now “ben 2”")
    saved(page)
    expect(page.locator("#notes")).to_contain_text("with 8 symbols in all")
    page.click("#tab-symbols")
    assert page.locator("#symbols button").all_inner_texts()[:3] == ["Ben", "ben 2", "us3 2 2"]


def test_a_stranger_is_removed_while_the_others_are_named(server, page, tmp_path):
    portraits().save(tmp_path / "us.jpg")
    page.goto(f"{server.url}/make")
    page.set_input_files("#group", tmp_path / "us.jpg")
    page.fill("#naming input >> nth=1", "Granny")
    page.get_by_role("button", name="Remove us 1").click()
    expect(page.locator("#naming input")).to_have_value("Granny")
    page.click("#done")
    expect(page.locator(".waiting button")).to_have_text(["Granny"])


def test_spare_pictures_can_be_put_on_the_cards(server, page, shapes):
    page.goto(f"{server.url}/make")
    page.set_input_files("#files", sorted(shapes.iterdir())[:10])
    expect(page.locator("#notes")).to_contain_text("Using them all would give 5 cards.")
    page.click("#tab-symbols")
    page.click("text=Use every picture")
    expect(page.locator("#symbols button")).to_have_count(10)
    page.click("#tab-look")
    page.uncheck("#all-used")
    expect(page.locator("#notes")).to_contain_text("No room for 3")


def test_the_frame_of_a_new_disc_shows_where_it_will_be_cut(server, page, tmp_path):
    portraits((500,)).save(tmp_path / "aside.jpg")
    deck = WebDeck(server)
    deck.upload("aside.jpg", (tmp_path / "aside.jpg").read_bytes())
    deck.edit("crop", item=0, cut="whole")
    page.goto(server.url + deck.edit_link)
    page.click(".waiting button")
    page.select_option("#cut", "rounded")
    frame = page.locator(".cropper .rounded")
    expect(frame).to_have_attribute("style", re.compile(r"left: 6[345]\b"))  # the face is at 64 %
    page.click("#done")
    saved(page)
    assert deck.get()["symbols"][0]["focus"][0] == pytest.approx(0.645, abs=0.015)


_COPY = """async ([png, text]) => navigator.clipboard.write([new ClipboardItem({
  "image/png": new Blob([Uint8Array.from(png)], {type: "image/png"}),
  ...(text && {"text/plain": new Blob([text], {type: "text/plain"})}),
})])"""


def test_a_copied_picture_is_pasted_in_and_copied_cells_are_a_list(server, phone, shapes):
    page = phone(new=True, permissions=["clipboard-write"])
    page.goto(f"{server.url}/make")
    page.wait_for_selector("#dropzone")
    pictures = (list(path.read_bytes()) for path in sorted(shapes.glob("*.png")))
    for count, beside in enumerate(("", "https://example.org/cat.png"), 1):
        page.evaluate(_COPY, [next(pictures), beside])
        page.keyboard.press("Control+v")
        expect(page.locator(".waiting button")).to_have_count(count)
    page.evaluate(_COPY, [next(pictures), "cat\tchat\ndog\tchien"])
    page.keyboard.press("Control+v")
    expect(page.locator("#entries li")).to_have_text(["catchat", "dogchien"])
    page.click("#done")
    expect(page.locator(".waiting button")).to_have_count(4)


def test_one_cut_goes_to_all_the_pictures_like_it_in_one_step(server, page, shapes):
    deck = WebDeck(server)
    for path in sorted(shapes.iterdir())[:4]:
        deck.upload(path.name, path.read_bytes())
    deck.edit("words", text="ox")
    before = [symbol["made"] for symbol in deck.edit("crop", item=3, cut="whole")["symbols"]]
    page.goto(server.url + deck.edit_link)
    page.click(".waiting button")
    expect(page.locator("#cut-all")).to_have_count(0)
    page.select_option("#cut", "disc")
    page.get_by_label("Also the 2 others like it").check()
    page.click("#done")
    saved(page)
    assert [symbol["made"] for symbol in deck.get()["symbols"]] == ["disc"] * 3 + before[3:]
    page.get_by_label("Undo: cut out 3 pictures").click()
    saved(page)
    assert [symbol["made"] for symbol in deck.get()["symbols"]] == before
