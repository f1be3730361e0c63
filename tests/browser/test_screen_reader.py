"""What a screen reader is given to say: names, marks, and lines that it reads as they change."""

from playwright.sync_api import expect

from tests.rigs.decks import own_deck
from tests.rigs.phones import (
    Thumb,
    add_bots,
    begin,
    choose_games,
    common,
    look,
    open_room,
    play_out,
    seat,
    sized,
    skip,
)

# Pictures are skipped, and so is all that lies behind a dialog.
_SAID = """(words) => [...(document.querySelector("dialog:modal") ?? document)
  .querySelectorAll("[aria-live], [role=status], [role=alert]")]
  .some((line) => line.textContent.replace(/\\s+/g, " ").trim() === words)"""


def hear(page, words):
    page.wait_for_function(_SAID, arg=words)


def test_a_listener_is_told_who_came_each_new_screen_and_what_was_found(server, phone):
    host, guest = phone(), phone()
    open_room(server.url, host, guest)
    hear(host, "Players: Blue, Red")
    sized(host, 3)
    host.click("#start")
    hear(guest, "The Towering Inferno")
    begin(host, guest)
    expect(guest.locator("#new-screen")).to_have_text(guest.text_content(".prompt"))
    symbol = common(*look(host)["places"])
    Thumb(host, "tower").move()
    hear(guest, f"Red found {symbol}")
    play_out("tower", host)
    hear(guest, "Red wins!")
    host.click("#lobby")
    hear(guest, f"Room {host.url[-6:]}")


def test_a_first_prompt_cannot_be_read_once_it_no_longer_holds(server, phone):
    seat(server, page := phone())
    add_bots(page, 1)
    choose_games(page, "photo")
    page.click("#start")
    begin(page)
    first = page.text_content(".prompt")
    hear(page, first)
    skip(page)
    page.wait_for_selector("[data-phase=answer]")
    assert first not in page.locator("body").aria_snapshot()


def test_the_cards_to_try_are_told_apart_and_say_whether_a_tap_was_right(server, phone):
    page = phone()
    page.goto(server.url)
    first, second = (page.get_by_role("group", name=f"Card {n}") for n in (1, 2))
    expect(second).to_be_visible()
    own, other = (
        set(card.locator("img").evaluate_all("(images) => images.map(({alt}) => alt)"))
        for card in (first, second)
    )
    (right,), wrong = own & other, min(own - other)
    first.get_by_role("button", name=wrong, exact=True).press("Enter")
    hear(page, "Not quite.")
    expect(first.get_by_role("button", name=f"{wrong}, crossed out")).to_be_focused()
    page.evaluate("window.setTimeout = () => {}")  # so that the next pair is not dealt
    first.get_by_role("button", name=right, exact=True).press("Enter")
    hear(page, f"Found: {right}")
    expect(second.get_by_role("button", name=f"{right}, glowing")).to_be_visible()


def test_the_marks_on_a_card_are_in_its_name(server, phone):
    seat(server, page := phone())
    add_bots(page, 1)
    choose_games(page, "horizon")
    page.click("#start")
    page.click("#try")
    glowing = page.get_by_role("group", name="Your card, glowing", exact=True)
    expect(glowing).to_have_count(2)
    glowing.first.get_by_role("button").first.press("Enter")
    expect(page.get_by_role("group", name="Your card, glowing, your choice")).to_have_count(1)
    expect(page.get_by_role("group", name="Your card, not playable")).to_have_count(6)
    assert "Round 1 of 3" in page.locator(".board").aria_snapshot()


def test_the_maker_says_what_it_made_and_is_heard_over_a_dialog(server, phone):
    page = phone(permissions=["clipboard-write"])
    own_deck(server, page)
    hear(page, " ".join(page.locator("#notes li").all_text_contents()))
    page.click("#share")
    page.get_by_role("button", name="Share: Link to play").click()
    hear(page, "The link is copied.")


def test_the_score_pad_and_the_checker_say_their_results(server, phone):
    page = phone()
    page.goto(f"{server.url}/scorepad")
    for at, name in enumerate(("Red", "Blue")):
        page.fill("#player", name)
        page.press("#player", "Enter")
        page.fill(f"#counts [name='{at}']", "3")
    page.click("#score")
    hear(page, "A tie! Play it off. Who came first?")
    page.click("#tie button")
    hear(page, "Red 8, Blue 3")
    page.goto(f"{server.url}/maths")
    page.click("#examine .primary")
    hear(page, page.text_content("#verdict"))  # by itself, and not with every card and fact
