"""From a teacher's list to the report on the class, and the decks with other rules."""

import csv
import json
import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect
from websockets.sync.client import connect

from tests.browser.checks import (
    SPILLING,
    answer_backwards,
    assert_accessible,
    assert_legible,
    downloaded,
    hold,
    wait_until_held,
)
from tests.rigs.phones import (
    Thumb,
    add_bots,
    admit,
    begin,
    common,
    count_down,
    look,
    play_out,
    skip,
    tap,
)

GERMAN = "Hund Katze Haus Baum Brot Milch Mond Sonne Buch Apfel"
ENGLISH = "dog cat house tree bread milk moon sun book apple"


def paste(server, page, lines):
    page.goto(f"{server.url}/make")
    page.fill("#text", "\n".join(lines))
    page.click("#words button")


def translate(page, *, slip=False):
    """Taps the answer on one card to the question on the other, or with `slip` another word."""
    seen, images = look(page), page.locator(".board img")
    assert len(set(images.evaluate_all("(all) => all.map(({src}) => src)"))) == images.count()
    back, front = seen["places"]
    answer = common(back, front)
    tap(page, back, min(back["symbols"].keys() - {answer}) if slip else answer)
    page.wait_for_function(
        "(seq) => document.querySelector('.table')?.dataset.seq !== seq", arg=seen["seq"]
    )
    return answer


def test_a_pasted_list_is_raced_by_a_class_and_practised_at_home(server, phone, tmp_path):
    teacher, quick, slow = phone(), phone(new=True), phone()
    paste(server, teacher, map(" - ".join, zip(GERMAN.split(), ENGLISH.split(), strict=True)))
    expect(teacher.locator("#entries li").first.locator("span")).to_have_text(["Hund", "dog"])
    teacher.check("#two-sided")
    assert_accessible(teacher)
    teacher.click("#done")
    expect(teacher.locator("#cards.two-sided")).to_be_visible()
    assert_accessible(teacher)
    teacher.click("#tab-look")
    for picture_offered in (True, False):  # the answers leave no room for one
        teacher.set_checked("#both-sides", not picture_offered)
        expect(teacher.locator("input#back")).to_have_count(int(picture_offered))
    teacher.click("#print")
    expect(teacher.locator("#sheets img")).to_have_count(2)
    teacher.click("#done")
    teacher.click("#share")
    at_home = teacher.input_value("#practice-link")
    teacher.click("#class")
    link = teacher.get_attribute(".invite .link", "href")
    teacher.select_option("#option-pairs", "5")
    assert not teacher.locator("#per-card").count()  # that choice is for themes
    quick.add_init_script("speechSynthesis.speak = (speech) => (window.said = speech.text)")
    for pupil, name in ((quick, "=Quick"), (slow, "Slow")):
        admit(teacher, pupil, link, name)
    assert_accessible(teacher)
    teacher.click("#start")
    begin(quick, slow)
    quick.click(".actions >> text=Read aloud")
    found = translate(quick)
    quick.wait_for_function("() => window.said")
    assert quick.evaluate("said") == found.split()[0]
    assert_accessible(quick)
    for _ in range(4):
        translate(quick)
    slow.wait_for_timeout(500)  # a wrong tap on a card that has only just appeared is forgiven
    missed = translate(slow, slip=True)
    expect(teacher.locator(".lanes b")).to_have_text(["✓", "0"])
    assert_accessible(teacher)
    teacher.click("#finish")
    expect(teacher.locator("dialog")).to_contain_text("for everyone?")
    teacher.click("#yes")
    expect(teacher.locator("#report tbody tr").first).to_contain_text(re.compile(f"{missed}.*Slow"))
    assert_accessible(teacher)
    expect(slow.locator(".verdict h1")).to_have_text("=Quick wins!")
    assert_accessible(slow)
    report = downloaded(teacher, "#csv", tmp_path / "report.csv").read_text("utf-8-sig")
    assert list(csv.reader(report.splitlines()))[1][-1] == "Slow"
    german = teacher.context.new_cdp_session(teacher)
    german.send("Emulation.setLocaleOverride", {"locale": "de-DE"})
    report = downloaded(teacher, "#csv", tmp_path / "report.csv").read_text("utf-8-sig")
    german.detach()
    assert ";x;Slow\n" in report

    slow.goto(at_home)
    assert_accessible(slow)
    slow.click("[data-mode=practice]")
    begin(slow)
    expect(slow.locator(".prompt")).to_contain_text("a question and its answer")
    slow.wait_for_timeout(500)
    missed = translate(slow, slip=True)
    skip(slow)
    slow.wait_for_selector(".table:not(.waiting) .place.live")
    translate(slow)
    slow.click("#finish")
    expect(slow.locator("dialog")).to_contain_text("Stop here?")
    slow.click("#yes")
    expect(slow.locator("#report mark").first).to_contain_text(missed)
    assert missed in slow.evaluate("localStorage['onematch.1.hard']")
    slow.click("#open-menu")
    slow.click("#stop")
    expect(slow.locator(".game-list :checked")).to_have_id("game-practice")


_STRAYING = """(all) => all.filter((image) => {
  const { width, height } = image.getBoundingClientRect();
  const shown = Math.min(width / image.naturalWidth, height / image.naturalHeight);
  const across = shown * Math.hypot(image.naturalWidth, image.naturalHeight);
  return !(across < image.parentNode.getBoundingClientRect().width);
}).map(({ alt }) => alt)"""


def test_pairs_of_phrases_are_explained_and_can_be_read_in_play(server, phone):
    page = phone()
    paste(server, page, (f"let the {word} out - all {word} is gone" for word in ENGLISH.split()))
    page.click("#done")
    page.click("#tab-symbols")
    tokens = page.locator(".symbols .token img")
    expect(tokens.first).not_to_have_js_property("naturalWidth", 0)
    assert tokens.first.evaluate_all(_STRAYING) == []
    page.click("#share")
    page.goto(page.input_value("#practice-link"))
    page.click("[data-mode=practice]")
    expect(page.locator(".how-to")).to_contain_text("A symbol can have two forms.")
    lit = page.locator(".scene .lit img")
    assert len({image.get_attribute("alt") for image in lit.all()}) == 1
    assert len({image.get_attribute("src") for image in lit.all()}) == 2
    expect(page.locator(".scene .lit").first).not_to_have_css("border-radius", "50%")
    begin(page)
    page.wait_for_timeout(500)
    translate(page, slip=True)
    expect(page.locator(".news")).to_have_text("Not quite.")
    skip(page)
    page.wait_for_selector(".table:not(.waiting) .place.live")
    found = translate(page)
    expect(page.locator(".news")).to_have_text(f"Found: {found}")  # both forms, to be learnt
    assert page.evaluate(SPILLING) == []


def test_the_report_shows_pictures_as_their_names_may_say_nothing(server, phone):
    page = phone()
    paste(server, page, "🍎🐕🐈🚗🌵🔑🎈")
    page.click("#done")
    page.click("#share")
    page.goto(page.input_value("#practice-link"))
    page.click("[data-mode=practice]")
    begin(page)
    first, second = look(page)["places"]
    tap(page, first, found := common(first, second))
    expect(page.locator(".news .token img")).to_have_attribute("alt", found)
    page.click("#finish")
    page.click("#yes")
    expect(page.locator("#report tr", has_text=found).locator(".token")).to_be_visible()


@pytest.fixture
def enrol(monkeypatch):
    """Brings pupils to a room. They answer nothing, and stay however long the test takes."""
    monkeypatch.setattr("onematch.rooms.room.SILENT_FOR", 10**9)
    with ExitStack() as sockets:

        def join(link, name):
            address = link.replace("http", "ws").replace("/r/", "/api/rooms/") + "/socket"
            socket = sockets.enter_context(connect(address, proxy=None, max_queue=None))
            socket.send(json.dumps({"type": "hello", "version": 1}))
            socket.send(json.dumps({"type": "join", "name": name}))

        yield join


def test_a_whole_class_with_long_names_fits_the_screens(server, phone, enrol):
    teacher, pupil = phone(locale="de-DE"), phone()
    wall = phone(viewport={"width": 1280, "height": 720})
    teacher.goto(server.url)
    teacher.click("[data-mode=class]")
    link = teacher.get_attribute(".invite .link", "href")
    admit(teacher, pupil, link, "Guadalupe")
    wall.goto(f"{link}/screen")
    for numbers in (range(2, 31), range(31, 61)):
        for number in numbers:
            enrol(link, f"Mohammed Abdullah {number}")
        expect(wall.locator(".count")).to_have_text(str(numbers[-1]))
        last, foot = (wall.locator(part).last.bounding_box() for part in (".members li", ".go"))
        assert last["y"] + last["height"] <= foot["y"]

    def race():
        teacher.click("#start")
        pupil.click("#ready")
        expect(pupil.locator(".go p")).to_have_text(re.compile(r"[^,]+, [^,]+ and 57 others…$"))
        teacher.click("#skip")
        count_down(pupil, teacher)

    def finish():
        teacher.click("#finish")
        teacher.click("#yes")

    race()
    assert Thumb(pupil, "race").move()
    assert_legible(teacher, "Guadalupe")
    expect(wall.locator(".lanes li").last).to_be_in_viewport(ratio=1)
    finish()
    expect(wall.locator(".podium b")).to_have_text(["Guadalupe"])  # 59 are tied behind
    expect(teacher.locator(".podium b")).to_have_text(["Guadalupe"])
    assert_legible(wall, "Guadalupe")
    assert_legible(teacher, "Guadalupe")
    race()
    finish()
    expect(wall.locator(".verdict h1")).to_contain_text(" and 58 others win!")
    expect(wall.locator(".podium li")).to_have_count(0)


def test_two_pupils_who_tie_are_followed_by_a_third_and_hear_that_the_class_ended(server, phone):
    teacher, *pupils = (phone() for _ in range(4))
    teacher.goto(server.url)
    teacher.click("[data-mode=class]")
    link = teacher.get_attribute(".invite .link", "href")
    for pupil, name in zip(pupils, ("Ana", "Ben", "Cy"), strict=True):
        admit(teacher, pupil, link, name)
    teacher.click("#start")
    begin(*pupils)
    for pupil in pupils[:2]:
        assert Thumb(pupil, "race").move()
    teacher.click("#finish")
    teacher.click("#yes")
    expect(teacher.locator(".podium span")).to_have_text(["1", "1", "3"])
    teacher.click("#lobby")
    teacher.click("button:text-is('End the class')")
    teacher.click("#yes")
    expect(pupils[0].locator("h1")).to_have_text("This room has been closed, or has expired.")


def test_quick_corrections_of_a_list_add_up_and_the_deck_waits_for_them(server, phone):
    page = phone(expect="ERR_FAILED")
    paste(server, page, ["top, row", *(f"{number}, w{number}" for number in range(1, 8))])
    page.click("#correct summary")
    held = hold(page, "**/api/lists?*")
    page.uncheck("#numbered")
    wait_until_held(page, held, 1)
    page.uncheck("#header")
    expect(page.locator("#done")).to_be_disabled()
    answer_backwards(page, held, 2)
    expect(page.locator("#entries li")).to_have_text(["toprow", *(f"{n}w{n}" for n in range(1, 8))])
    expect(page.locator("#done")).to_be_enabled()
    page.check("#numbered")
    wait_until_held(page, held, 1)
    page.uncheck("#pairs")
    wait_until_held(page, held, 2)
    held.pop().abort()
    answer_backwards(page, held, 1)
    expect(page.locator("#numbered")).not_to_be_checked()
    page.check("#header")  # what the failure took back stays taken back
    answer_backwards(page, held, 1)
    expect(page.locator("#entries li")).to_have_text([f"{n}w{n}" for n in range(1, 8)])


def test_a_list_that_could_be_read_two_ways_asks_and_every_pick_can_be_changed(server, phone):
    page = phone()
    words = ["chien", "chat", "pomme", "lune", "clé", "soleil", "liberté"]
    paste(server, page, [f"{number},{word}" for number, word in enumerate(words, 1)])
    page.wait_for_selector("#question")
    assert_accessible(page)
    page.click("#paired")
    expect(page.locator("#entries li").first.locator("span")).to_have_text(["1", "chien"])
    page.click("#correct summary")
    page.check("#numbered")
    expect(page.locator("#entries li").first.locator("span")).to_have_text(["chien"])
    page.check("#illustrate")
    page.select_option("#word-language", "fr")
    page.click("#done")
    expect(page.locator("#cards .card")).to_have_count(7)
    expect(page.locator("body")).to_contain_text("they stay bare: liberté")
    assert_accessible(page)
    page.click("#tab-symbols")
    picture = page.locator("#symbols button:has-text('liberté') img")
    bare = picture.get_attribute("src")
    picture.click()
    page.click("#picture")
    page.fill("#search", "dove")
    page.click("#emoji [title=dove]")
    expect(picture).not_to_have_attribute("src", bare)
    page.click("#tab-look")
    assert_accessible(page)


@pytest.mark.parametrize(("shared", "cards", "shown"), [("two symbols", 11, 2), ("three", 8, 3)])
def test_decks_with_other_rules_are_taught_and_played(server, phone, shared, cards, shown):
    page = phone()
    paste(server, page, "acefghkmrstvwz")
    page.uncheck("#use-all")
    page.click("#done")
    page.click("#tab-look")
    page.click("#more summary")
    page.select_option("#rule", page.get_attribute(f"#rule :has-text('{shared}')", "value"))
    expect(page.locator("#cards .card")).to_have_count(cards)
    page.click("#print")
    page.click("#extras summary")
    page.check("#extra-rules")
    expect(page.locator("#extras fieldset label")).to_have_text(
        [re.compile("Inferno"), re.compile("Gift")]
    )
    deck = page.url.partition("#")[2]
    page.goto(f"{server.url}/d/{deck}")
    page.click("[data-mode=clear]")
    told = {2: "Two symbols match", 3: "all three"}[shown]
    expect(page.locator(".how-to")).to_contain_text(told)
    expect(page.locator(".scene .card")).to_have_count(shown)
    expect(page.locator(".scene .lit")).to_have_count({2: 4, 3: 3}[shown])
    page.click("#try")
    expect(page.locator(".guide .prompt")).to_contain_text(told)
    expect(page.locator(".guide .lit")).to_have_count({2: 4, 3: 3}[shown])
    page.click("#skip-guide")
    begin(page)
    assert len(look(page)["places"]) == shown
    expect(page.locator("#progress")).to_have_text("Clear the deck")
    expect(page.locator(".prompt").last).to_contain_text(told)
    assert_accessible(page)
    assert play_out("triplet", page) == [cards - shown + 1]
    expect(page.locator("#leaders table")).to_be_visible()
    page.click("#lobby")
    expect(page.locator("#warming .card")).to_have_count(shown)
    assert_accessible(page)
    expect(page.locator("#obstacle")).to_be_empty()
    page.click("#game-clear")
    page.click("#game-race")
    page.select_option("#option-pairs", "5")
    page.click("#start")
    begin(page)
    assert len(look(page)["places"]) == shown and play_out("triplet", page) == [5]
    page.click("#lobby")
    add_bots(page, 2)
    page.click("#game-race")
    page.click("#game-gift")
    page.click("#start")
    expect(page.locator(".how-to")).to_contain_text(
        {2: "tap either symbol", 3: "both middle"}[shown]
    )
    page.click("#open-menu")
    page.click("#stop")
    page.select_option("#deck", "mixed")
    page.click("#game-memory")
    page.select_option("#deck", deck)  # the host is told before Start
    expect(page.locator("#obstacle")).to_contain_text("needs a deck")
    expect(page.locator("#obstacle")).to_be_in_viewport(ratio=1)
