"""Finding a game by its id, among ours and those of other packages."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from msgspec.structs import replace

from onematch.decks.deck import Deck
from onematch.decks.planes import full_deck
from onematch.errors import InputError
from onematch.games.game import Game, Setup
from onematch.games.rules.catch import Catch
from onematch.games.rules.collection import Collection
from onematch.games.rules.duel import Duel
from onematch.games.rules.gift import Gift
from onematch.games.rules.horizon import Horizon
from onematch.games.rules.inquiry import Inquiry
from onematch.games.rules.memory import Memory
from onematch.games.rules.photo import Photo
from onematch.games.rules.poker import Poker
from onematch.games.rules.potato import Playoff, Potato
from onematch.games.rules.race import Practice, Race
from onematch.games.rules.solo import Clear, Sprint
from onematch.games.rules.stacking import Stacking
from onematch.games.rules.tower import Tower
from onematch.games.rules.triplet import Triplet
from onematch.games.rules.warm_up import WarmUp
from onematch.games.rules.well import Well
from onematch.locale import Text

_THIRTEEN: tuple[type[Game], ...] = (
    Tower, Well, Potato, Catch, Gift, Stacking, Photo, Inquiry, Memory, Poker, Collection, Horizon,
    Triplet,
)  # fmt: skip
_OTHERS: tuple[type[Game], ...] = (WarmUp, Duel, Playoff, Sprint, Clear, Race, Practice)
_OURS = {game.id: game for game in _THIRTEEN + _OTHERS}

GAMES = tuple(game.id for game in _THIRTEEN)
"""The ids of the thirteen games, in the order in which a series plays them."""
SOLO = (Sprint.id, Clear.id)


@cache
def added_games() -> dict[str, type[Game]]:
    from onematch.games import added

    return {game.id: game for game in added.load() if game.id not in _OURS}


def listed_games() -> tuple[str, ...]:
    """Those that a host, the score pad and the leaflet offer."""
    return (*GAMES, *added_games())


def every_game() -> dict[str, type[Game]]:
    return _OURS | added_games()


def game_type(name: str) -> type[Game]:
    if found := _OURS.get(name) or added_games().get(name):
        return found
    raise InputError(
        "there is no game “{name}”. Use {names}.",
        name=name,
        names=", ".join([*_OURS, *added_games()]),
    )


def check_choice(deck: Deck, setup: Setup) -> None:
    """Stricter than a game's own `check`, which every stored game must still pass."""
    kind = game_type(setup.game)
    kind.check(deck, setup)
    if kind.needs_triplet and max(deck.degrees().values()) < 3:
        raise InputError(
            "{game} needs a symbol that is on three cards, and this deck has none. "
            "Use a bigger deck.",
            game=kind.title(),
        )


def unplayable(deck: Deck, games: Iterable[str]) -> dict[str, Text]:
    """The games that this deck cannot play even with their fewest players, each with why."""
    reasons = {}
    for kind in map(game_type, games):
        try:
            check_choice(deck, Setup(kind.id, kind.min_players))
        except InputError as error:
            reasons[kind.id] = error.text
    return reasons


def start(deck: Deck, setup: Setup) -> Game:
    return game_type(setup.game)(deck, setup)


def under_latest_rules(setup: Setup) -> Setup:
    return replace(setup, rules_version=game_type(setup.game).rules_version)


def new_game(
    game: str,
    players: int = 2,
    *,
    deck: Deck | None = None,
    seed: int = 0,
    options: Mapping[str, int] | None = None,
    scoring: str = "wins",
    handicaps: Sequence[int] = (),
) -> Game:
    """Deal a game, by default with the full deck of 8 symbols a card."""
    setup = Setup(game, players, seed, dict(options or {}), scoring, tuple(handicaps))
    return start(deck or full_deck(), under_latest_rules(setup))
