"""Guided first turns: a real deal, stopped at each step with what to tell a newcomer."""

from msgspec import Struct
from msgspec.structs import replace

from onematch.decks.deck import Deck
from onematch.games.actions import Action
from onematch.games.catalogue import under_latest_rules
from onematch.games.game import Game, Setup
from onematch.games.table import View
from onematch.locale import as_text

_DEALS = 12  # that are tried, of which the one with most to show is kept


class Step(Struct):
    text: str
    view: View  # its only offer is of the cards that `action` uses
    action: Action | None  # with none, the player reads and goes on
    symbols: tuple[int, ...]


def _steps(game: Game, language: str) -> list[Step]:
    steps = []
    for text, seat, action, symbols in game.guided_turn():
        view = game.view(seat)
        offers = tuple(
            offer
            if offer.kind == "claim" or not offer.pools
            else replace(offer, pools=(action.cards,))
            for offer in view.offers
            if action and offer.kind == action.kind
        )
        view = replace(view, offers=offers, ends_at=None, events=[])
        steps.append(Step(as_text(text).say(language), view, action, symbols))
        if action:
            game.apply(seat, action)
    return steps


def guide(kind: type[Game], deck: Deck, language: str) -> list[Step]:
    players = min(kind.max_players, max(2, kind.min_players))
    setups = (under_latest_rules(Setup(kind.id, players, seed)) for seed in range(_DEALS))
    return max((_steps(kind(deck, setup), language) for setup in setups), key=len)
