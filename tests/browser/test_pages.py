"""The maker, the maths page and the smaller pages, and axe-core on all of them."""

import re

import pypdf
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import onematch
from tests.rigs.phones import begin, choose_games, configure, open_room, play_out
from tests.rigs.pictures import photo

expect.set_options(timeout=45_000)


def assert_accessible(page):
    violations = Axe().run(page).response["violations"]
    serious = [v for v in violations if v["impact"] in ("serious", "critical")]
    assert [
        (v["id"], v["nodes"][0]["html"], v["nodes"][0]["failureSummary"]) for v in serious
    ] == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url


def downloaded(page, selector, path):
    with page.expect_download() as download:
        page.click(selector)
    download.value.save_as(path)
    return path


def test_a_deck_is_made_edited_reloaded_printed_and_played_on_a_phone(
    server, phone, shapes, tmp_path
):
    page, guest = phone(), phone()
    photo(1).save(tmp_path / "<b>me.jpg")
    (tmp_path / "broken.png").write_text("junk")
    page.goto(f"{server.url}/make")
    page.set_input_files(
        "#files", [tmp_path / "<b>me.jpg", tmp_path / "broken.png", *sorted(shapes.iterdir())[:4]]
    )
    expect(page.locator("#notes")).to_contain_text(
        re.compile("broken.png is not a picture.*Add 2 more")
    )
    page.fill("#text", "=1+1\n#x")
    page.click("#words button")
    expect(page.locator("#cards .card")).to_have_count(7)
    page.click("#cards button")
    page.locator("#spot-0").drag_to(page.locator("#spot-1"), force=True)
    expect(page.locator("#overlaps")).to_contain_text("Too close")
    assert_accessible(page)
    page.reload()
    expect(page.locator(".flag")).to_have_count(1)
    page.click("#undo")
    expect(page.locator(".flag")).to_have_count(0)
    page.click("#symbols-title")
    page.click("#symbols button:has-text('<b>me')")
    page.fill("#zoom", "2")
    page.fill("#symbol-name", "<i>Me")
    assert_accessible(page)
    page.click("#done")
    expect(page.locator("#symbols")).to_contain_text("<i>Me")
    assert (
        len(pypdf.PdfReader(downloaded(page, "[data-file=pdf]", tmp_path / "deck.pdf")).pages) == 2
    )
    page.click("#printing-panel summary")
    page.click("summary:has-text('Shape')")
    page.select_option("[name=shape]", "hexagon")
    expect(page.locator("#cards .cornered")).to_have_count(7)
    saved = onematch.load(downloaded(page, "[data-file=onematch]", tmp_path / "deck.onematch"))
    assert (saved.symbols[0].name, saved.symbols[0].faces[0].width) == ("<i>Me", 300)
    assert_accessible(page)

    deck_id, frames = page.url.partition("#")[2].partition(".")[0], []
    guest.on(
        "websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame))
    )
    page.click("#play")
    guest.goto(page.get_attribute("#link", "href"))
    guest.fill("#name", "Blue")
    guest.click("button[value=player]")
    page.wait_for_selector(".members >> text=Blue")
    page.click("#start")
    begin(page, guest)
    assert play_out("tower", page, guest) == [3, 2]
    assert frames
    assert deck_id not in "".join(frames)


def test_a_reshuffle_shows_before_it_is_saved_and_stays_after_a_reload(server, phone):
    page, held = phone(), []
    page.goto(f"{server.url}/make")
    page.fill("#text", "\n".join("acefghk"))
    page.click("#words button")
    page.click("#cards button")
    spot = page.locator("#spot-0")
    before = spot.get_attribute("style")
    page.route("**/edits", lambda route: held.append(route))
    with page.expect_request("**/edits"):
        page.click("#reshuffle")
    expect(spot).not_to_have_attribute("style", before)
    shown, listed = spot.get_attribute("style"), page.locator("#cards .symbol").first
    assert listed.get_attribute("style") == before
    held.pop().continue_()
    expect(listed).to_have_attribute("style", shown)
    page.reload()
    expect(listed).to_have_attribute("style", shown)


def test_the_explorer_lights_lines_shows_holes_and_mends_a_pasted_deck(server, phone, tmp_path):
    page = phone()
    page.goto(f"{server.url}/maths")
    page.click("#lines button >> nth=3")
    expect(page.locator("#grid .on")).to_have_count(6)
    page.select_option("#horizon", "3")
    expect(page.locator(".horizon .on")).to_have_count(6)
    page.click("#point-0")
    page.click("#point-9")
    expect(page.locator("#pair .lit")).to_have_count(2)
    page.click("#lose")
    expect(page.locator("#grid .lost")).to_have_count(2)
    expect(page.locator("#meetings")).to_contain_text("2 times")
    page.select_option("#way", "field 4")
    expect(page.locator("#meetings")).to_contain_text("exactly once")
    page.click("[aria-label^='S = 7, A = 7']")
    expect(page.locator("#why")).to_contain_text("Tarry")
    page.fill("#deck", page.input_value("#deck").replace("sun dog", "Sunn dog"))
    page.click("button[value=check]")
    expect(page.locator("#answer")).to_contain_text("line 1 and line 2: no symbol in common")
    page.click("button[value=repair]")
    page.click("#use")
    expect(page.locator("#answer")).to_contain_text("Missing card: key, fish, bee")
    assert len(pypdf.PdfReader(downloaded(page, "#print", tmp_path / "cards.pdf")).pages) == 1
    page.click("#on-grid")
    expect(page.locator("#grid .lost")).to_have_count(1)
    page.click("#explorer summary")
    assert_accessible(page)


def test_the_score_pad_asks_who_won_a_tie_and_survives_a_reload(server, phone):
    page = phone()
    page.goto(f"{server.url}/scorepad")
    expect(page.locator("#asked")).to_have_text("Cards won")
    for name in ("A", "B", "C"):
        page.fill("#player", name)
        page.press("#player", "Enter")
    page.select_option("#scoring", "jedisjeux")
    page.select_option("#game", "gift")
    for field, cards in zip(page.locator("#counts input").all(), (10, 10, 18), strict=True):
        field.fill(str(cards))
    page.click("#score")
    page.click("#tie button:has-text('B')")
    expect(page.locator("#sheet tbody tr")).to_have_count(2)
    page.reload()
    expect(page.locator("#sheet b")).to_have_text(["-12", "-10", "-18"])
    assert_accessible(page)


def test_a_wrong_code_and_a_taken_name_each_offer_a_way_on(server, phone):
    host, guest = phone(), phone(expect="404")
    code = open_room(server.url, host)[-6:]
    guest.goto(f"{server.url}/r/BBBBBB")
    expect(guest.locator("h1")).to_contain_text("No room has that code")
    assert_accessible(guest)
    guest.fill("[name=code]", code.lower())
    guest.press("[name=code]", "Enter")
    guest.fill("#name", "red")
    guest.press("#name", "Enter")
    expect(guest.locator("#refusal")).to_contain_text("Pick another name")
    assert_accessible(guest)
    guest.fill("#name", "<img src=x>")
    guest.press("#name", "Enter")
    expect(host.locator(".members")).to_contain_text("<img src=x>")


@pytest.mark.parametrize(
    "look",
    [{"locale": "en-GB"}, {"locale": "fr-FR", "color_scheme": "dark"}],
    ids=["english", "french-dark"],
)
def test_axe_finds_no_serious_fault_on_any_page(server, phone, look):
    page, guest = phone(**look), phone()
    for path in ("/", "/rules", "/rules/horizon", "/boards", "/make", "/maths", "/scorepad"):
        page.goto(server.url + path, wait_until="networkidle")
        assert_accessible(page)
    open_room(server.url, page, guest)
    configure(page, lambda: page.select_option("#per-card", "3"))
    assert_accessible(page)
    page.click("#start")
    page.wait_for_selector("#ready")
    assert_accessible(page)
    begin(page, guest)
    assert_accessible(page)
    names = set(
        page.locator(".board img").evaluate_all("(images) => images.map((image) => image.alt)")
    )
    french = {"pomme", "chat", "soleil", "voiture", "clé", "grenouille", "ancre"}
    assert (names <= french) == (look["locale"] == "fr-FR")
    play_out("tower", page, guest)
    page.wait_for_selector(".standings")
    assert_accessible(page)


@pytest.mark.parametrize(
    "game", ["stacking", "photo", "inquiry", "memory", "poker", "collection", "horizon"]
)
def test_nor_on_any_games_table(server, phone, game):
    server.services.hub.tempo = 2
    page = phone()
    open_room(server.url, page)
    for _ in range(2):
        configure(page, lambda: page.select_option("#bot", "child"))
    choose_games(page, game)
    page.click("#start")
    begin(page)
    if game == "inquiry":
        page.wait_for_selector("[data-phase=search]")
    assert_accessible(page)


def test_the_language_can_be_switched_and_stays_so(server, phone):
    page = phone()
    page.goto(server.url)
    page.click("a[hreflang=fr]")
    page.goto(f"{server.url}/rules")
    expect(page.locator("h1")).to_have_text("Treize jeux")
