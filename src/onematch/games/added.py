"""Loading the games that other packages declare as `onematch.games` entry points."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib.metadata import entry_points

from onematch.decks.planes import full_deck
from onematch.errors import InputError
from onematch.games.game import Game, Setup
from onematch.games.rulebook import Rules
from onematch.locale import Text, as_text


def _paragraphs(texts: Iterable[Text] | str) -> tuple[Text, ...]:
    """`("Only one.")` lacks its comma, and would give a paragraph for each letter."""
    return tuple(map(as_text, [texts] if isinstance(texts, str) else texts))


def _wrap_its_words(game: type[Game]) -> None:
    """Other packages write what players read as plain strings."""
    if isinstance(game.rules, Rules):  # an older game may have its own use for the name
        title, goal, how, scene, rules, rulings = game.rules
        paragraphs = _paragraphs(rules), _paragraphs(rulings)
        game.rules = Rules(as_text(title), as_text(goal), as_text(how), scene, *paragraphs)
    game.option_names = {key: as_text(name) for key, name in game.option_names.items()}
    game.points_tables = {
        key: table._replace(text=as_text(table.text)) for key, table in game.points_tables.items()
    }


def load() -> Iterator[type[Game]]:
    for point in entry_points(group="onematch.games"):
        try:
            game = point.load()
            # Every page describes every game, so a mistake in one must show here.
            with suppress(InputError):  # it needs another deck
                game(full_deck(), Setup(game.id, game.min_players))
            _wrap_its_words(game)
        except Exception as error:  # one broken package must not take the other games with it
            logging.getLogger(__name__).warning(
                "the game %s is left out: %s. Mend or uninstall its package.", point.value, error
            )
        else:
            yield game
