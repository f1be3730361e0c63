"""The maths page and the smaller pages."""

import re

import pypdf
from playwright.sync_api import expect

from onematch import full_deck
from tests.browser.checks import (
    answer_backwards,
    assert_accessible,
    downloaded,
    hold,
    wait_until_held,
)
from tests.rigs.phones import begin, downloads, keep_pad, open_room, seat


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
    page.get_by_label("Slope of B").fill("0")
    expect(page.locator("#meetings")).to_contain_text("the same line")
    page.get_by_label("Height of B").fill("1")
    expect(page.locator("#meetings")).to_contain_text("on the horizon")
    page.click("[aria-label^='S = 7, A = 7']")
    expect(page.locator("#why")).to_contain_text("Tarry")
    page.fill("#deck", page.input_value("#deck").replace("sun dog", "Sunn dog"))
    page.click("button[value=check]")
    expect(page.locator("#answer")).to_contain_text("line 1 and line 2: no symbol in common")
    expect(page.locator("#own-cards .involved")).to_have_count(2)
    page.click("#mend")
    expect(page.locator("#own-cards .gone")).to_have_text("Sunn")
    page.click("#use")
    expect(page.locator("#answer")).to_contain_text("Missing card: key, fish, bee")
    assert len(pypdf.PdfReader(downloaded(page, "#print", tmp_path / "cards.pdf")).pages) == 1
    page.click("#on-grid")
    expect(page.locator("#grid .lost")).to_have_count(1)
    page.click("#explorer summary")
    assert_accessible(page)
    rows = "\n".join(line.replace(" ", ";") for line in page.input_value("#deck").splitlines()[:5])
    (tmp_path / "deck.csv").write_text(rows, "utf-16")
    page.set_input_files("#deck-file", tmp_path / "deck.csv")
    expect(page.locator("#own-cards .missing")).to_have_count(2)
    page.click("#to-maker")
    expect(page.locator("#cards .card")).to_have_count(5)


def test_the_checker_leads_with_its_verdict_and_the_cards_that_it_changed(server, phone):
    page = phone()
    page.goto(f"{server.url}/maths")
    page.fill("#deck", "sun cat key\n\nsun dog fish\n\nsun dog fish\n\ncat dog dog bee")
    page.click("button[value=check]")
    expect(page.locator("#verdict")).to_contain_text("Not valid")
    expect(page.locator("#verdict")).to_be_in_viewport(ratio=1)
    expect(page.locator("#own-cards small")).to_have_text([f"line {n}" for n in (1, 3, 5, 7)])
    page.click("#mend")
    expect(page.locator("#verdict")).to_have_text("Mended with 2 changes.")
    expect(page.locator("#verdict")).to_be_in_viewport(ratio=1)
    expect(page.locator("#fault")).to_have_count(0)
    expect(page.locator("#own-cards .changed small")).to_have_text(["line 5", "line 7"])
    expect(page.locator("#own-cards .gone")).to_have_text(["sun", "dog", "fish", "dog"])
    page.click("#use")
    expect(page.locator("#verdict")).to_contain_text("Valid.")
    page.click("button[value=repair]")
    expect(page.locator("#verdict")).to_have_text("The deck is valid as it is.")
    expect(page.locator("#use")).to_have_count(0)
    page.fill("#deck", "(1,2,3) (3,2,1)\n(1,4,5) (2,4,6)")  # two cards to a line
    page.click("button[value=repair]")
    expect(page.locator("#own-cards .changed span")).to_have_text(["3", "2", "1"])


def test_the_last_name_of_a_large_deck_lights_its_line_in_sight(server, phone):
    page = phone()
    page.goto(f"{server.url}/maths")
    page.fill("#deck", "\n".join(", ".join(f"word {s}" for s in card) for card in full_deck(8)))
    page.click("button[value=check]")
    page.click("#on-grid")
    page.locator("#lines button", has_text="word").last.click()
    expect(page.locator("#grid .on")).to_have_count(8)
    expect(page.locator("#finding")).to_contain_text("is the horizon itself")
    grid, name = (page.locator(part).bounding_box() for part in ("#grid", "#lines .chosen"))
    assert name["y"] - (grid["y"] + grid["height"]) < 300  # so both can be on one screen
    assert_accessible(page)


def test_the_maths_page_shows_only_the_answer_to_the_last_question(server, phone):
    page = phone(new=True)
    page.goto(f"{server.url}/maths")
    page.wait_for_selector("#grid")
    held = hold(page, re.compile(r"/api/maths(/planes/[34])?$"))
    page.select_option("#size", "3")
    page.select_option("#size", "4")
    answer_backwards(page, held, 2)
    expect(page.locator("#grid button")).to_have_count(13)
    page.click("button[value=check]")
    page.fill("#deck", "a b\nc d")
    answer_backwards(page, held, 1)
    expect(page.locator("#answer")).to_be_empty()


def test_two_cards_lines_cross_at_their_match_and_a_lost_card_is_found_again(server, phone):
    page = phone()
    page.goto(f"{server.url}/maths")
    for card in (1, 4):
        page.click(f"#offered button >> nth={card}")
    shared = page.get_attribute(".point.both img", "alt")
    expect(page.locator(f"#offered [aria-pressed=true] img[alt='{shared}']")).to_have_count(2)
    expect(page.locator(".plane line")).to_have_count(14)
    page.click("#take")
    for token in page.locator("[data-short]").element_handles():
        token.click()
    expect(page.locator("#offered .found .symbol")).to_have_count(8)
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
    expect(page.locator("#sheet thead th")).to_have_count(3)
    page.reload()
    expect(page.locator("#sheet b")).to_have_text(["-12", "-10", "-18"])
    page.select_option("#game", "tower")
    for field, cards in zip(page.locator("#counts input").all(), (3, 2, 1), strict=True):
        field.fill(str(cards))
    page.click("#score")
    newest_first = ["Name", "Total", "2. The Towering Inferno", "1. The Poisoned Gift"]
    expect(page.locator("#sheet thead th")).to_have_text(newest_first)
    expect(page.locator("#sheet tbody td:last-child")).to_have_text(["-12", "-10", "-18"])
    assert_accessible(page)


def test_the_score_pad_survives_a_double_tap_a_second_tab_and_a_miscount(server, phone):
    page = phone(expect="400")
    older = page.context.new_page()
    for tab in (page, older):
        tab.goto(f"{server.url}/scorepad")
    for tab in (page, older):
        tab.fill("#player", "Sam")
        tab.press("#player", "Enter")
        expect(older.locator("#sheet tbody th").first).to_have_text("Sam")
    expect(page.locator("#sheet tbody th")).to_have_text(["Sam", "Sam 2"])
    for counts in (("40", "30"), ("4", "3")):
        for field, count in zip(page.locator("#counts input").all(), counts, strict=True):
            field.fill(count)
        page.dblclick("#score")
        expect(page.locator("#problem")).to_have_text(re.compile("70" if "40" in counts else "^$"))
    expect(older.locator("#sheet b")).to_have_text(["9", "3"])
    older.click("#reset")
    older.click("#yes")
    expect(page.locator("#sheet b")).to_have_count(0)
    page.click("#undo")
    expect(older.locator("#sheet b")).to_have_text(["9", "3"])


def test_on_the_score_pad_a_player_sits_out_and_comes_back_and_one_too_many_is_told(server, phone):
    page = phone()
    page.goto(f"{server.url}/scorepad")
    names = ["A", "B", "C"]
    earlier = {"players": names, "rows": [{"game": "tower", "points": [9, 1]}]}  # C came late
    keep_pad(page, earlier)
    page.reload()
    page.select_option("#game", "tower")
    for field, count in zip(page.locator("#counts input").all(), "744", strict=True):
        field.fill(count)
    page.click("#attendance summary")
    page.uncheck("#plays-0")
    expect(page.locator("#counts label")).to_have_text(names[1:])
    page.click("#score")
    page.click("#tie button:has-text('C')")
    expect(page.locator("#sheet tbody tr")).to_have_text(["A9–9", "B541", "C99–"])
    assert_accessible(page)
    page.check("#plays-0")
    expect(page.locator("#counts label")).to_have_text(names)
    full = {"players": [f"P{n}" for n in range(60)]}
    keep_pad(page, full)
    page.fill("#player", "Late")
    page.press("#player", "Enter")
    expect(page.get_by_text("holds 60 players")).to_be_visible()
    expect(page.locator("#player")).to_have_value("Late")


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


def test_the_language_can_be_switched_and_stays_so(server, phone):
    page = phone()
    page.goto(server.url)
    page.click(".languages summary")
    page.click("a[hreflang=fr]")
    page.goto(f"{server.url}/rules")
    expect(page.locator("h1")).to_have_text("Treize jeux")


def test_a_file_that_reads_two_ways_is_read_as_its_owner_then_says(server, phone, tmp_path):
    page = phone(expect="400")
    page.goto(f"{server.url}/maths")
    (tmp_path / "deck.txt").write_text("a b\nc a")
    page.set_input_files("#deck-file", tmp_path / "deck.txt")
    expect(page.locator("#answer")).to_contain_text("a card a row or a card a column. Say which.")
    page.select_option("#reading", "columns")
    expect(page.locator("#own-cards li").first.locator("span")).to_have_text(["a", "c"])
    expect(page.locator("#reading")).to_have_value("rows")


def test_a_tap_is_not_lost_while_the_home_page_waits_for_its_words(server, phone):
    page = phone(locale="fr-FR")
    held = hold(page, "**/api/words/fr")
    page.goto(server.url)
    wait_until_held(page, held, 1)
    expect(page.locator("[data-mode]:disabled")).to_have_count(page.locator("[data-mode]").count())
    page.unroute("**/api/words/fr")  # which lets the request go on
    page.click("[data-mode=class]")
    expect(page.locator(".invite")).to_be_visible()


def test_a_guests_first_visit_to_a_table_takes_under_200_kb(server, phone):
    host, guest = phone(), phone(locale="fr")
    sizes = downloads(guest)
    seat(server, host, guest)
    guest.wait_for_function("() => [...document.images].every((image) => image.complete)")
    host.click("#start")
    begin(host, guest)
    assert 100_000 < sum(sizes) < 200_000
