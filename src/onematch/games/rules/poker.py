"""Liar's Poker: grow a chain in which no match may come twice."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

from onematch.games.actions import Action, Offer
from onematch.games.bots.poker import PokerBot
from onematch.games.game import Game
from onematch.games.rulebook import Count, Figure, Lesson, Points, Rules
from onematch.locale import Text

_MARKERS = _HAND = 6
_TURN, _EACH_PAIR, _VERDICT = 5000, 1200, 3000


def _shared_out(tally: list[int], order: list[int]) -> list[int]:
    lost = _MARKERS * len(tally) - sum(tally)
    return [lost if left == tally[order[0]] else left for left in tally]


class Poker(Game):
    id = "poker"
    speed = False
    shared_win = True
    needs_triplet = True  # or no match could come twice
    board = "poker"
    bot = PokerBot
    rules = Rules(
        Text("Liar's Poker"),
        Text("Keep your markers."),
        Text("Add a card whose match is new to the chain, or say STOP if you saw one repeat."),
        (Figure(Text("Chain")), Figure(Text("A match")), Figure(Text("Again: STOP"))),
        (
            Text(
                "Everyone has six markers, and each round six hidden cards. One card starts a "
                "chain. Within 5 seconds, add a card with one of your markers, or say STOP; if you "
                "do neither, you are eliminated from the round. On STOP, go along the chain's "
                "matches: whoever played the card that first repeats one is eliminated, and if "
                "none repeats the caller loses a marker. Being eliminated costs two markers. When "
                "somebody has none, those with most win."
            ),
            Text(
                "The player with the fewest points in the match starts. A round also ends, with no "
                "check, when only one player is left in it."
            ),
        ),
        (
            Text(
                "Nobody is eliminated twice in a round, or goes below no markers. The player with "
                "the fewest starts the next round, and on a tie the earliest seat."
            ),
        ),
    )
    points_tables: ClassVar = {
        "booklet": Points(
            Text("Winners: all markers lost; others: markers left"),
            formula=_shared_out,
            tally=Count(Text("Markers left"), "each", _MARKERS),
        ),
    }

    @classmethod
    def least_cards(cls, players: int, per_card: int) -> int:
        return _HAND * players + 1

    def deal(self) -> None:
        self.chain = self.pile("chain", "spread")
        self.hands = self.pile_each("hand", "hand")
        self.markers = [_MARKERS] * self.players
        self._deal_round(self.setup.starter)

    def _deal_round(self, starter: int) -> None:
        self.gather()
        for hand in self.hands:
            self.stock.give(hand, _HAND)
        self.stock.give(self.chain, 1)
        self.played_by: list[int] = []
        self.checked: list[int] = []
        self.eliminated: set[int] = set()  # ruling: at most once a round
        self.turn = self.actor = starter
        self.enter("play", _TURN)

    def offers(self, seat: int) -> Sequence[Offer]:
        if seat != self.turn:
            return []
        has_marker = self.played_by.count(seat) < self.markers[seat]
        return [Offer("play", (tuple(self.hands[seat]) if has_marker else (),)), Offer("stop")]

    def perform(self, seat: int, action: Action) -> None:
        self.announce(action.kind, seat, action.cards)
        if action.kind == "stop":
            self.turn = None
            self.enter("check", _EACH_PAIR)
            return
        self.hands[seat].give_card(self.chain, action.cards[0])
        self.played_by.append(seat)
        self._pass_turn()

    def _pass_turn(self) -> None:
        self.actor = (self.actor + 1) % self.players
        while self.actor in self.eliminated:
            self.actor = (self.actor + 1) % self.players
        self.turn = self.actor
        self.enter("play", _TURN)

    def on_time(self) -> None:
        if self.phase == "check":
            self._check_pair()
        elif self.phase == "play":
            self.announce("too-slow", self.actor)
            self.eliminated.add(self.actor)
            if len(self.eliminated) == self.players - 1:
                self._settle()
            else:
                self._pass_turn()
        elif 0 in self.markers:
            self.finish()
        else:  # ruling: the fewest markers start, the earliest seat on a tie
            self._deal_round(self.markers.index(min(self.markers)))

    def _check_pair(self) -> None:
        pair = self.chain[len(self.checked) :][:2]
        if len(pair) < 2:
            self.announce("false-alarm", self.actor)
            self._lose(self.actor, 1)
            self._settle()
            return
        self.checked.append(self.deck.match(*pair))
        if self.checked[-1] not in self.checked[:-1]:
            self.enter("check", _EACH_PAIR)
            return
        culprit = self.played_by[len(self.checked) - 1]
        self.announce("repeat", culprit, pair, self.checked[-1:])
        self.eliminated.add(culprit)
        self._settle()

    def _settle(self) -> None:
        for seat in sorted(self.eliminated):
            self._lose(seat, 2)
        self.turn = None
        self.enter("verdict", _VERDICT)

    def _lose(self, seat: int, markers: int) -> None:
        lost = min(markers, self.markers[seat])  # ruling: never below 0
        self.markers[seat] -= lost
        self.announce("markers-lost", seat, value=lost)

    def scores(self) -> list[int]:
        return list(self.markers)

    def facts(self, seat: int | None) -> dict[str, Any]:
        return {
            "played_by": list(self.played_by),
            "checked": list(self.checked),
            "eliminated": sorted(self.eliminated),
        }

    def guided_turn(self) -> Iterator[Lesson]:
        card = self.hands[0].top
        match = (self.deck.match(card, self.chain.top),)
        text = Text("Add the glowing card to the chain. Remember its match with the card before:")
        yield Lesson(text, 0, Action("play", (card,)), match)
        for repeat in [card for card in self.hands[1] if match[0] in self.deck[card]][:1]:
            self.apply(1, Action("play", (repeat,)))
            text = Text("Your rival's card makes the same match again. Say STOP!")
            yield Lesson(text, 0, Action("stop"), match)
            self.advance(2 * _EACH_PAIR)
            yield Lesson(
                Text("A repeat costs 2 markers, and a false alarm 1. You get 5 seconds a turn.")
            )
