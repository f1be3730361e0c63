"""What the table says, and sounds like, when something happens."""

from playwright.sync_api import expect

from tests.rigs.phones import begin, choose_games, look, press, seat, skip, tap

WIN, LOSS = [660, 990], [180, 140]
_EARS = """window.notes = [];
window.OscillatorNode = class extends OscillatorNode {
  start(at) { super.start(at); notes.push(this.frequency.value) }
}"""


def heard_after(move, *pages):
    """The notes that each page plays for a move."""
    for page in pages:
        look(page)
        page.evaluate("new Promise((done) => setTimeout(() => done(notes = []), 30))")
    move()
    return [page.wait_for_function("() => notes.length && notes").json_value() for page in pages]


def token_of(page, wanted):
    return next(
        at for at in look(page)["places"] if at["token"] and at["live"] and wanted(at["token"])
    )


def test_the_inquiry_keeps_its_last_two_clues_and_cheers_only_the_right_guess(server, phone):
    keeper, wrong, right = pages = [phone(new=True) for _ in range(3)]
    for page in pages:
        page.add_init_script(_EARS)
    seat(server, *pages, per_card=4)
    choose_games(keeper, "inquiry")
    keeper.click("#start")
    begin(*pages)
    cleared, hidden = [], right.query_selector_all(".place:has(.back)")
    skip(keeper)
    look(right)
    assert [place.evaluate("(place) => place.isConnected") for place in hidden] == [False] * 2
    secret = keeper.get_attribute(".prompt .token img", "alt")
    for _ in range(3):
        token = token_of(keeper, bool)
        cleared.append(token["token"])
        tap(keeper, token)
        expect(right.locator(".news .token img").last).to_have_attribute("alt", cleared[-1])
        prompt = f"The others are guessing. Your secret: {secret}"
        expect(keeper.locator(".prompt")).to_have_text(prompt)
        skip(keeper)  # the next card comes at once
        look(right)
        assert [
            token.get_attribute("alt") for token in right.locator(".news .token img").all()
        ] == cleared[-2:]

    def guess(page, wanted):
        tap(page, token_of(page, wanted))
        assert press(page, "Guess")

    tunes = heard_after(lambda: guess(wrong, lambda name: name != secret), *pages)
    assert [tune == LOSS for tune in tunes] == [False, True, False]
    tunes = heard_after(lambda: guess(right, lambda name: name == secret), *pages)
    assert [tune == WIN for tune in tunes] == [False, False, True]
