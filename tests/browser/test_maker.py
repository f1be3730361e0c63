"""The maker's page, on a phone and on a laptop."""

import io
import math
import re
import zipfile
from contextlib import closing

import pypdf
from PIL import Image
from playwright.sync_api import expect

import onematch
from onematch.maker.laying_out import inspected
from onematch.rooms.tables import DECK_LIFE
from onematch.store.base import DAY
from onematch.studio.draft import StoredDeck
from onematch.studio.edits import ABANDONED
from tests.browser.checks import (
    asks_before_leaving,
    assert_accessible,
    come_back,
    downloaded,
    hold,
    saved,
    wait_until_held,
    with_words,
)
from tests.rigs.decks import WebDeck
from tests.rigs.deployed import behind_nginx
from tests.rigs.phones import begin, play_out
from tests.rigs.pictures import portraits, scene
from tests.rigs.servers import ThreadServer

LAPTOP = {"viewport": {"width": 1280, "height": 720}, "has_touch": False}


def from_elsewhere(server, page):
    keys = {"deck": page.url.partition("#")[2], "secret": page.evaluate("history.state.secret")}
    return WebDeck(server, keys)


def test_a_pile_of_photos_becomes_a_titled_two_sided_deck_on_a_phone(
    server, phone, shapes, tmp_path
):
    page, guest = phone(), phone()
    scene().save(photo := tmp_path / "<b>me.jpg")
    (tmp_path / "broken.png").write_text("junk")
    page.goto(f"{server.url}/make")
    page.set_input_files("#files", [photo, tmp_path / "broken.png", *sorted(shapes.iterdir())[:4]])
    expect(page.locator("#messages")).to_contain_text("broken.png is not a picture")
    expect(page.locator("#messages")).to_be_in_viewport(ratio=1)
    expect(page.locator("#notes")).to_contain_text("Add 2 more")
    page.click("#tab-add")
    page.click("#pick-emoji")
    page.fill("#search", "octop")
    page.dblclick("#emoji [title=octopus]")
    assert_accessible(page)
    page.click("#done")
    page.fill("#text", "=1+1")
    page.click("#words button")
    expect(page.locator("#cards .card")).to_have_count(7)
    page.fill("#title", "<i>Ours")
    page.click("#tab-symbols")
    page.click("#symbols button:has-text('<b>me')")
    page.wait_for_selector("#cutting[data-marks='0']")
    page.click("#erase")
    page.click("#cutting")
    page.wait_for_selector("#cutting[data-marks='1']")
    assert_accessible(page)
    page.select_option("#cut", "disc")
    page.fill("#zoom", "2")
    page.fill("#symbol-name", "<i>Me")
    page.click("#done")
    page.click("#tab-look")
    page.click("[data-shape=hexagon]")
    expect(page.locator("#cards .cornered")).to_have_count(7)
    page.set_input_files("#back", photo)
    saved(page)
    assert_accessible(page)

    page.goto(f"{server.url}/make")
    page.click("#mine a:has-text('<i>Ours')")
    page.click("#print")
    expect(page.locator("#sheets img")).to_have_count(2)
    expect(page.locator("#count")).to_have_text(
        re.compile("Sheet 1 of 2.*7 cards, each 98 × 85 mm")
    )
    assert_accessible(page)
    assert (
        len(pypdf.PdfReader(downloaded(page, "[data-file=pdf]", tmp_path / "deck.pdf")).pages) == 4
    )
    page.select_option("#shop", "mpc")
    assert (
        "card-back.png"
        in zipfile.ZipFile(downloaded(page, "[data-file=shop]", tmp_path / "x.zip")).namelist()
    )
    page.click("#done")
    page.click("#share")
    assert_accessible(page)
    deck = onematch.load(downloaded(page, "[data-file=onematch]", tmp_path / "deck.onematch"))
    assert (deck.title, deck.symbols[0].name, deck.symbols[0].faces[0].width) == (
        "<i>Ours",
        "<i>Me",
        300,
    )

    deck_id, frames = page.url.partition("#")[2], []
    guest.on("websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(f)))
    page.click("#play")
    guest.goto(page.get_attribute(".invite .link", "href"))
    guest.click("button[value=player]")
    page.wait_for_selector(".members li >> nth=1")
    page.click("#start")
    begin(page, guest)
    assert play_out("tower", page, guest) == [3, 2]
    assert frames
    assert deck_id not in "".join(frames)


def test_no_drag_or_key_puts_a_symbol_off_its_card_or_under_another(server, phone):
    page = phone(**LAPTOP)
    page.goto(f"{server.url}/make")
    page.click("#examples button")
    expect(page.locator("#title")).to_have_value("Animals")
    page.click("#cards button")
    page.wait_for_selector("#arranging[data-ready]")
    expect(page.locator("#undo-card")).to_be_disabled()
    first = page.get_attribute("#spot-3", "style")
    for held, to in (
        ("#spot-3", (5, 5)),
        ("#resize", (1200, 700)),
        ("#turn", (640, 700)),
        ("#spot-1", (640, 300)),
    ):
        page.hover(held, force=True)
        page.mouse.down()
        page.mouse.move(*to, steps=9)
        page.mouse.up()
    for key in ("ArrowLeft", "ArrowLeft", "+", "]"):
        page.keyboard.press(key)
    saved(page)
    assert_accessible(page)
    deck = StoredDeck(server.store, f"deck:{page.url.partition('#')[2]}")
    assert inspected(deck.draft.recipe, 0, deck.workshop).cards[0].crowded == ()
    expect(page.locator("#spot-3")).not_to_have_attribute("style", first)
    expect(page.locator("#undo-card")).to_have_attribute("aria-label", "Undo: arrange card 1")
    while page.is_enabled("#undo-card"):
        page.click("#undo-card")
        saved(page)
    expect(page.locator("#spot-3")).to_have_attribute("style", first)
    expect(page.locator("#title")).to_have_value("Animals")


def test_two_words_that_change_places_stay_large(server, phone):
    page = phone(**LAPTOP)
    with_words(server, page, [f"{letter}utterfly" for letter in "bcdfghjklmnpr"])
    bucket = f"deck:{page.url.partition('#')[2]}"
    page.click("#cards button")
    page.wait_for_selector("#arranging[data-ready]")
    for other in (1, 2, 3):
        before = StoredDeck(server.store, bucket).draft.recipe.cards[0].spots
        page.drag_and_drop("#spot-0", f"#spot-{other}", force=True)
        saved(page)
        deck = StoredDeck(server.store, bucket)
        after = inspected(deck.draft.recipe, 0, deck.workshop).cards[0]
        assert after.crowded == ()
        for at, was in ((0, other), (other, 0)):
            now, old = after.spots[at].at, before[was].at
            assert math.dist(now[:2], old[:2]) < math.dist(now[:2], before[at].at[:2])
            assert now.size > 0.8 * old.size


def test_a_reshuffle_shows_before_it_is_saved_and_stays_after_a_reload(server, phone):
    page = phone(new=True)
    with_words(server, page, "acefghk")
    page.click("#cards button")
    spot = page.locator("#spot-0")
    before = spot.get_attribute("style")
    held = hold(page, "**/edits")
    with page.expect_request("**/edits"):
        page.click("#reshuffle")
    expect(spot).not_to_have_attribute("style", before)
    expect(page.locator("#saved")).to_have_text("Saving…")
    shown = spot.get_attribute("style")
    held.pop().continue_()
    saved(page)
    page.reload()
    expect(page.locator("#cards .symbol").first).to_have_attribute("style", shown)


def test_the_card_editor_follows_a_deck_that_changes_under_it(server, phone):
    page = phone(expect="400")  # a layout that was fetched ahead is refused
    with_words(server, page, "acefghkmrstvw")
    elsewhere = from_elsewhere(server, page)
    spots = page.locator("#arranging[data-ready] .symbol")
    elsewhere.edit("settings", style={}, per_card=3)
    page.click("#cards button >> nth=12")
    expect(page.locator("#cards .card")).to_have_count(7)
    page.keyboard.press("Control+z")
    expect(page.locator("#cards .card")).to_have_count(13)
    expect(page.locator("dialog")).to_have_count(0)
    page.click("#cards button")
    for count in (3, 4):
        spots.last.click(force=True)
        elsewhere.edit("settings", style={}, per_card=count)
        page.click("#reshuffle")
        page.click("#reshuffle")
        expect(spots).to_have_count(count)
    page.click("#done")
    saved(page)
    held = hold(page, "**/outlines")
    page.click("#cards button")
    wait_until_held(page, held, 1)
    elsewhere.edit("settings", style={}, per_card=3)
    held[0].continue_()
    page.unroute("**/outlines")
    expect(spots).to_have_count(3)
    spots.last.click(force=True)
    expect(spots.last).to_be_focused()


def test_an_edit_that_another_tab_has_made_pointless_brings_the_page_up_to_date(server, phone):
    page = phone(expect="400", **LAPTOP)
    with_words(server, page, "acefghkrt")
    page.click("#symbols button .name:text-is('c')")
    from_elsewhere(server, page).edit("remove", item=1)
    page.click("#remove-symbol")
    expect(page.locator("#messages")).to_contain_text("no longer in the deck")
    saved(page)
    expect(page.locator("#spares button")).to_have_text(["t"])
    expect(page.locator("#symbols button .name:text-is('c')")).to_have_count(0)


def test_a_picture_for_a_symbol_that_has_gone_brings_the_page_up_to_date(server, phone, shapes):
    page = phone(expect="400", **LAPTOP)
    with_words(server, page, "acefghkrt")
    page.click("#symbols button .name:text-is('c')")
    from_elsewhere(server, page).edit("remove", item=1)
    page.set_input_files("#replacement", min(shapes.iterdir()))
    expect(page.locator("#messages")).to_contain_text("no longer in the deck")
    expect(page.locator("#spares button")).to_have_text(["t"])


def test_a_cut_of_a_photo_that_has_gone_brings_the_page_up_to_date(server, phone, shapes):
    page = phone(expect="400", **LAPTOP)
    page.goto(f"{server.url}/make")
    page.set_input_files("#files", sorted(shapes.iterdir())[:2])
    page.click("#tab-symbols")
    saved(page)
    page.click("#symbols button")
    from_elsewhere(server, page).edit("remove", item=0)
    page.select_option("#cut", "drawing")
    expect(page.locator("dialog")).to_have_count(0)
    expect(page.locator("#symbols button")).to_have_count(1)


def test_an_open_dialog_follows_what_another_tab_has_done(server, phone):
    page = phone()
    with_words(server, page, "acefghkmrstvw")
    elsewhere, count = from_elsewhere(server, page), page.locator("#count")
    elsewhere.edit("settings", style={}, per_card=3)
    page.click("#print")
    expect(count).to_have_text(re.compile("Sheet 1 of 2.*7 cards"))
    elsewhere.edit("settings", style={}, per_card=4)
    come_back(page)
    expect(count).to_have_text(re.compile("Sheet 1 of 3.*13 cards"))
    elsewhere.edit("settings", style={}, per_card=3)
    page.select_option("[name=paper]", "card")
    expect(count).to_have_text(re.compile("Sheet 1 of 7.*7 cards"))
    page.click("#done")
    page.click("#share")
    elsewhere.edit("title", title="Renamed")
    come_back(page)
    expect(page.locator("#title")).to_have_value("Renamed")


def test_a_download_and_the_page_are_both_of_the_deck_as_another_tab_left_it(server, phone):
    page = phone()
    with_words(server, page, "acefghkmrstvw")
    elsewhere, count = from_elsewhere(server, page), page.locator("#count")
    page.click("#share")
    elsewhere.edit("title", title="Renamed")
    with page.expect_download() as download:
        page.click("[data-file=onematch]")
    assert download.value.suggested_filename == "Renamed.onematch"
    expect(page.locator("#title")).to_have_value("Renamed")
    page.click("#done")
    page.click("#print")
    expect(count).to_have_text(re.compile("Sheet 1 of 3.*13 cards"))
    elsewhere.edit("settings", style={}, per_card=3)
    page.click("[data-file=pdf]")
    expect(count).to_have_text(re.compile("Sheet 1 of 2.*7 cards"))


def test_the_dock_does_not_hide_the_credit_for_the_emoji(server, phone):
    covered = """(footer) => {
      scrollTo({top: document.body.scrollHeight, behavior: "instant"});
      const range = new Range();
      range.selectNodeContents(footer);
      return [...range.getClientRects()].some(
        ({left, bottom}) => document.elementFromPoint(left + 1, bottom - 1) !== footer);
    }"""
    page = phone()
    with_words(server, page, "acefghk")
    for width in (360, 900):
        page.set_viewport_size({"width": width, "height": 560})
        assert not page.eval_on_selector("footer.site", covered), width


def test_the_corners_of_a_scrolled_panel_are_painted(server, phone):
    page = phone()
    with_words(server, page, "acefghk")
    page.click("#tab-add")
    for _ in range(3):
        page.eval_on_selector(".side", "(side) => side.scrollBy(0, 40)")
        page.fill("#text", "owl\nfox\nbee\ncat")
        shot = Image.open(io.BytesIO(page.screenshot())).convert("RGBA")
        assert shot.getchannel("A").getextrema()[0] > 200


def test_two_windows_side_by_side_follow_each_other(server, phone):
    left = phone(expect="404", **LAPTOP)
    with_words(server, left, "acefghk")
    right = left.context.new_page()
    right.goto(left.url)
    saved(right)
    right.fill("#title", "Renamed")
    right.press("#title", "Enter")
    expect(left.locator("#title")).to_have_value("Renamed")
    left.click("#undo")
    expect(right.locator("#title")).to_have_value("")
    right.click("#my-decks")
    right.click(".delete")
    right.click("dialog button:text-is('Delete')")
    expect(left.locator("#messages")).to_contain_text("has been deleted")
    expect(left.locator("#cards")).to_have_count(0)


def test_a_spare_is_swapped_in_by_a_tap_or_a_drag_and_undo_says_so(server, phone):
    page = phone(**LAPTOP)
    with_words(server, page, "acefghkrt")
    spares = page.locator("#spares button")
    expect(spares).to_have_text(["r", "t"])
    spares.first.click()
    page.click("#symbols button .name:text-is('c')")
    saved(page)
    spares.last.drag_to(page.locator("#cards .symbol:has([alt=a])").first)
    expect(spares).to_have_text(["c", "a"])
    saved(page)
    page.click("#undo")
    expect(page.locator("#messages")).to_contain_text("Undone: swap in a spare")
    expect(spares).to_have_text(["c", "t"])
    page.keyboard.press("Control+Shift+Z")
    expect(spares).to_have_text(["c", "a"])
    page.click("#tab-look")
    expect(page.locator("[data-size='4']")).to_contain_text("Needs 13; you have 9")
    page.click("[data-size='4']")
    page.click("#fill")
    expect(page.locator("#cards .card")).to_have_count(13)


def test_the_address_only_plays_and_a_file_opens_as_a_new_deck(server, phone, tmp_path):
    page, friend, elsewhere = phone(), phone(), phone()
    with_words(server, page, "acefghk")
    friend.goto(address := page.url)
    expect(friend.locator("h1")).to_contain_text("made this deck for you")
    page.click("#share")
    elsewhere.goto(page.input_value("#edit-link"))
    expect(elsewhere.locator("#cards .card")).to_have_count(7)
    assert elsewhere.url == address
    file = downloaded(page, "[data-file=onematch]", tmp_path / "deck.onematch")
    page.click("#done")
    page.click("#tab-add")
    page.set_input_files("#files", file)
    expect(page).not_to_have_url(address)
    saved(page)
    page.click("#my-decks")
    page.click(".duplicate")
    expect(page.locator("#title")).to_have_value("My deck (copy)")
    page.click("#my-decks")
    expect(page.locator("#mine .card")).to_have_count(3)
    assert_accessible(page)
    page.click(".delete")
    page.click("#yes")
    expect(page.locator("#mine .card")).to_have_count(2)


def test_the_owner_is_told_how_long_the_server_keeps_a_deck(server, phone):
    page = phone()
    with_words(server, page, "acefghk")
    page.click("#share")
    for life in (DECK_LIFE, ABANDONED):
        expect(page.locator("dialog")).to_contain_text(f" {life // DAY} days")


def test_leaving_while_photos_are_on_their_way_asks_first(server, phone, shapes):
    page = phone(new=True)
    page.goto(f"{server.url}/make")
    held = hold(page, "**/files?*")
    page.set_input_files("#files", sorted(shapes.iterdir())[:2])
    wait_until_held(page, held, 1)
    assert asks_before_leaving(page)
    held[0].continue_()
    page.unroute("**/files?*")
    expect(page.locator(".waiting button")).to_have_count(2)
    saved(page)
    assert not asks_before_leaving(page)


def test_a_group_photo_asks_who_is_who(server, phone, tmp_path):
    page = phone()
    portraits().save(tmp_path / "us.jpg")
    page.goto(f"{server.url}/make")
    page.set_input_files("#group", tmp_path / "us.jpg")
    page.fill("#naming input >> nth=1", "Granny")
    page.click("#done")
    expect(page.locator(".waiting button")).to_have_text(["us 1", "Granny"])


def test_on_a_home_network_every_link_is_one_that_phones_can_open(server, tmp_path):
    lan = "http://192.0.2.7:8000"
    with closing(ThreadServer(f"sqlite:///{tmp_path / 'store'}", server, lan_url=lan)) as server:
        code = server.http.post("/api/rooms", json={"name": "A"}).json()["code"]
        assert f'data-base="{lan}"' in server.http.get("/make").text
        assert f'data-link="{lan}/r/{code}"' in server.http.get(f"/r/{code}").text


def test_printing_offers_only_the_games_that_a_small_deck_can_play(server, phone):
    page = phone()
    with_words(server, page, [f"word{n}" for n in range(13)])
    page.click("#print")
    page.wait_for_selector("#sheets img")
    page.click("#extras summary")
    page.check("#extra-rules")
    expect(page.locator("#rules-poker")).to_be_checked()
    expect(page.locator("#rules-stacking, #rules-horizon, #extra-board")).to_have_count(0)


def test_a_board_that_was_chosen_for_a_deck_that_cannot_use_it_is_pointed_out(server, phone):
    page = phone()
    with_words(server, page, [f"word{n}" for n in range(13)])
    from_elsewhere(server, page).edit("printing", choices={"extras": ["board"]})
    page.click("#print")
    page.click("#extras summary")
    expect(page.locator("#unfit-board")).to_contain_text("cannot play Horizon")
    page.click("#extra-board")
    expect(page.locator("#unfit-board")).to_have_count(0)


def test_black_and_white_is_warned_of_and_not_hidden_from_an_order_to_a_shop(server, phone):
    page = phone()
    with_words(server, page, list("🍎🍏🐕🐈🚗🌵🔑"))
    page.click("#print")
    page.check("#black-and-white")
    expect(page.locator("#dialog #messages")).to_contain_text("apple, green apple")
    page.select_option("#shop", "mpc")
    page.click("#black-and-white")
    expect(page.locator("#dialog #messages")).not_to_contain_text("apple")


def test_a_file_that_is_too_large_is_named_whoever_refuses_it(server, phone, tmp_path):
    page = phone(expect="413", ignore_https_errors=True)
    with behind_nginx(server, tmp_path) as site:
        page.goto(f"{site.url}/make")
        for name, size, why in (
            ("photos.zip", 220_000_000, "That is too large for this server."),
            ("words.txt", 1_100_000, "That is larger than 1 MB."),
        ):
            with (tmp_path / name).open("wb") as file:
                file.truncate(size)
            page.set_input_files("#files", tmp_path / name)
            expect(page.locator("#messages")).to_contain_text(f"{name}: {why}")


def test_a_phone_held_sideways_shows_a_large_picture_beside_its_controls(server, phone, shapes):
    page = phone(viewport={"width": 740, "height": 330}, locale="de-DE")

    def beside(picture):
        expect(page.locator(picture)).to_be_in_viewport(ratio=1)
        expect(page.locator("#done")).to_be_in_viewport(ratio=1)
        shown, done = (page.locator(part).bounding_box() for part in (picture, "#done"))
        assert shown["height"] > 260 and shown["x"] + shown["width"] < done["x"]
        assert_accessible(page)
        page.keyboard.press("Escape")

    page.goto(f"{server.url}/make")
    page.set_input_files("#files", sorted(shapes.iterdir())[:7])
    page.wait_for_selector("#cards .card")
    page.click("#tab-symbols")
    assert page.locator(".dock").bounding_box()["width"] < 400  # the cards show beside it
    page.click("#symbols button")
    page.select_option("#cut", "whole")
    expect(page.locator("#uncut")).to_be_visible()  # and not what the old cut left
    page.select_option("#cut", "cutout")
    page.wait_for_selector("#cutting[data-marks='0']")
    page.select_option("#cut", "drawing")
    beside("#cutting")
    page.click("#cards .card")
    beside("#arranging")
    page.click("#print")
    beside("#sheets img")
