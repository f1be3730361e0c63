"""A saved game, and its telling."""

from collections.abc import Iterator

import msgspec

from onematch.decks.deck import MAX_PER_CARD, Deck
from onematch.errors import InputError, too_new
from onematch.games.catalogue import start
from onematch.games.game import Game, Move, Setup
from onematch.games.table import Event
from onematch.versions import Versioned, is_newer

VERSION = 1
_LONGEST_WAIT = 7 * 24 * 3600 * 1000
_MOST_STEPS = 1_000_000

_SAYINGS = {
    "claim": "{seat} claims {symbols} on {cards}",
    "wrong": "{seat} is wrong, and waits {value} ms",
    "out": "{seat} is out of cards, in place {value}",
    "round-lost": "{seat} loses the round and keeps {value} cards",
    "truth": "{cards} match by {symbols}",
    "answer": "{seat} answered {symbols}, for {value}",
    "clue": "{cards} is turned: the secret is {on} it",
    "clear": "{symbols} is cleared",
    "guess": "{seat} guesses {symbols}, for {value}",
    "secret": "the secret was {symbols}",
    "found": "{seat} names {symbols} and takes {cards} from spot {value}",
    "missed": "{seat} names {symbols}, which {cards} at spot {value} lacks",
    "play": "{seat} plays {cards}",
    "stop": "{seat} says STOP",
    "too-slow": "{seat} runs out of time",
    "false-alarm": "no match repeats, so {seat} was wrong to call",
    "repeat": "{symbols} repeats on {cards}, which eliminates {seat}",
    "markers-lost": "{seat} loses {value} of their markers",
    "discard": "{seat} discards {cards}",
    "take": "{seat} takes the discards of seat {value}",
    "draw": "{seat} draws",
    "lap": "{seat} laps, and turns a card up",
    "trick": "{seat} takes a trick of {value}",
    "round-score": "{seat} scores {value} for the round",
    "choose": "{seat} chooses way {value} for the last round",
}


class Record(Versioned):
    cards: list[list[int]]
    setup: Setup
    moves: list[Move]
    ended: int
    scores: list[int]  # as they were, whatever later rules would make of the moves


def dumps(game: Game) -> bytes:
    cards = [list(card) for card in game.deck]
    return msgspec.json.encode(
        Record(VERSION, cards, game.setup, game.log, game.now, game.scores())
    )


def loads(data: bytes, name: str) -> Record:
    try:
        if is_newer(data, VERSION):
            raise too_new(name)
        record = msgspec.json.decode(data, type=Record)
    except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
        raise InputError(
            f"{name} is not a game record ({error}). Save one with: onematch simulate --record"
        ) from error
    times = [0, *(move.at for move in record.moves), record.ended]
    too_wide = any(len(card) > MAX_PER_CARD for card in record.cards)
    if times != sorted(times) or record.ended > _LONGEST_WAIT * 52 or too_wide:
        raise InputError(f"{name} is damaged: its times or cards make no sense. Record it again.")
    return record


def _said(event: Event) -> str:
    return _SAYINGS.get(event.kind, event.kind + " {seat} {cards} {symbols} {value}").format(
        seat=f"seat {event.seat}",
        cards=" and ".join(f"card {card}" for card in event.cards),
        symbols=", ".join(f"symbol {symbol}" for symbol in event.symbols),
        value=event.value,
        on="on" if event.value else "not on",
    )


def tell(record: Record, name: str = "the record") -> Iterator[str]:
    """Replay a game, a line for each thing that happens."""
    try:
        game = start(Deck(record.cards), record.setup)
    except InputError as error:
        raise InputError(f"{name} is damaged: {error}") from error
    setup = record.setup
    options = "".join(f", {option}={value}" for option, value in setup.options.items())
    deal = f"{game.players} players, {len(game.deck)} cards, seed {setup.seed}"
    yield f"{game.title()}: {deal}{options}"
    told = 0

    def news() -> Iterator[str]:
        nonlocal told
        fresh, told = game.events[told:], len(game.events)
        return (f"{game.now / 1000:7.2f} s  {_said(event)}" for event in fresh)

    def wait_until(time: int) -> Iterator[str]:
        while game.deadline is not None and game.deadline <= time and game.step < _MOST_STEPS:
            game.advance(game.deadline)
            yield from news()
        if game.step >= _MOST_STEPS:
            raise InputError(f"{name} is damaged: it never ends. Record it again.")
        game.advance(time)

    for number, (at, seat, action) in enumerate(record.moves, 1):
        yield from wait_until(at)
        try:
            game.apply(seat, action)
        except InputError as error:
            raise InputError(f"{name}, move {number} is damaged: {error}") from error
        if len(game.events) == told:
            yield f"{at / 1000:7.2f} s  seat {seat}: {action.kind}"
        yield from news()
    yield from wait_until(record.ended)
    ending = "Final scores" if game.over else "Unfinished at"
    yield f"{ending}: {', '.join(map(str, record.scores))}"
    if game.scores() != record.scores:
        yield f"By today's rules these moves score: {', '.join(map(str, game.scores()))}"
