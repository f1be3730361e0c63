"""Another package's game, on the plain table and in the maker."""

from contextlib import closing

from playwright.sync_api import expect

from onematch.store.base import Write
from tests.rigs.decks import own_deck
from tests.rigs.packages import declare_game
from tests.rigs.phones import begin, choose_games, seat
from tests.rigs.servers import ProcessServer

IN_TURNS = """
from onematch.games import Game, Offer

class InTurns(Game):
    id, speed = "in-turns", False

    def deal(self):
        self.hands, self.turn = self.pile_each("hand", "hand", 1), 0

    def offers(self, seat):
        return [Offer("draw")] if seat == self.turn else []

    def perform(self, seat, action):
        self.stock.give(self.hands[seat], 1)
        self.turn = 1 - seat

    def scores(self):
        return [len(hand) for hand in self.hands]
"""


def test_a_game_of_turns_and_buttons_says_who_plays_and_that_it_has_no_guide(phone, tmp_path):
    (tmp_path / "in_turns.py").write_text(IN_TURNS)
    declare_game(tmp_path, "in-turns", "in_turns:InTurns")
    host, guest = phone(new=True), phone(new=True)
    with closing(ProcessServer(tmp_path)) as server:
        seat(server, host, guest, per_card=3)
        choose_games(host, "in-turns")
        host.click("#start")
        host.get_by_text("Try a turn").click()
        expect(host.locator("#toast")).to_have_text("This game has no turn to try.")
        begin(host, guest)
        expect(guest.locator(".prompt")).to_have_text("Red is playing.")
        host.click(".actions button")
        expect(host.locator(".prompt")).to_have_text("Blue is playing.")
        for page in (host, guest):
            page.close()  # or each would report that its server has gone


def test_the_print_dialog_ticks_what_is_printed_once_the_chosen_game_has_gone(server, page):
    made = own_deck(server, page)
    made.edit("printing", choices={"extras": ["rules"], "games": ["well"]})
    stored = server.store.read(bucket := f"deck:{made.id}", ["draft", "view"])
    gone = {name: data.replace(b'["well"]', b'["gone"]') for name, data in stored.items()}
    server.store.commit([Write(bucket, gone)])
    assert made.get()["printing"]["games"] == ["gone"]
    page.reload()
    page.click("#print")
    for game in ("tower", "well"):
        expect(page.locator(f"#rules-{game}")).to_be_checked()
