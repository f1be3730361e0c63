"""Leaderboards of the solo games, one for each deck and game, and one for each day's deal."""

from datetime import UTC, datetime

import msgspec

from onematch.games.game import Game
from onematch.store.base import DAY, Store, Write

_KEPT = 100


class Score(msgspec.Struct):
    name: str
    matches: int
    milliseconds: int


def today() -> str:
    return datetime.now(UTC).date().isoformat()


def _bucket(board: str, game: str, daily: str | None) -> str:
    return f"board:{board}:{game}:{daily or 'all'}"


def posting(board: str, daily: str | None, game: Game, name: str) -> Write:
    score = Score(name, game.scores()[0], game.now)
    # The name sorts the best first, and is the same if the same game is posted twice.
    item = f"{10**6 - score.matches:07}-{score.milliseconds:010}-{name}"
    life = 7 * DAY if daily else 365 * DAY
    return Write(_bucket(board, game.id, daily), {item: msgspec.json.encode(score)}, life)


def leaders(store: Store, board: str, game: str, daily: str | None) -> list[Score]:
    """Each name's best. Whatever is outside the top hundred is removed on the way."""
    bucket = _bucket(board, game, daily)
    items = store.read(bucket)
    best: dict[str, tuple[str, Score]] = {}
    for item in sorted(items):
        score = msgspec.json.decode(items[item], type=Score)
        if len(best) < _KEPT:
            best.setdefault(score.name.casefold(), (item, score))
    if beaten := items.keys() - {item for item, _ in best.values()}:
        store.commit([Write(bucket, dict.fromkeys(beaten), exists=True)])
    return [score for _, score in best.values()]
