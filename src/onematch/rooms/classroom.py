"""What a teacher's room adds: generated names, and the report on which words were hard."""

import re
import secrets
from collections import defaultdict
from collections.abc import Sequence
from statistics import median

from msgspec import Struct

from onematch.files.text import csv_bytes
from onematch.games.rules.race import Answer, Race
from onematch.locale import Text
from onematch.rooms.state import RoomState

_ANIMALS = (
    Text("Otter"), Text("Falcon"), Text("Lynx"), Text("Heron"), Text("Badger"), Text("Gecko"),
    Text("Bison"), Text("Puffin"), Text("Beaver"), Text("Jaguar"), Text("Toucan"), Text("Lemur"),
    Text("Walrus"), Text("Condor"), Text("Llama"), Text("Marmot"),
)  # fmt: skip
# A spreadsheet may part a cell at either separator, and would then run what a pupil typed after it.
_WITHIN_A_CELL = re.compile(r'[,;][\s"]*(?=[=+@-])')
_SLOW = 1.5  # times the usual time of a find
_OFTEN_MISSED = 0.2  # of the times that it was asked


def generated_name(state: RoomState, language: str) -> str:
    worn = {member.name.rpartition(" ")[0] for member in state.members}
    animals = [animal.say(language) for animal in _ANIMALS]
    return state.free_name(secrets.choice([a for a in animals if a not in worn] or animals))


def answers_in(race: Race, players: Sequence[int]) -> list[Answer]:
    """With members in place of seats. A pair left unfinished counts only if it was missed."""
    tried = [*race.answers, *(answer for answer in race.open.values() if answer.mistakes)]
    return [answer._replace(seat=players[answer.seat]) for answer in tried]


class WordReport(Struct):
    symbol: int
    name: str
    asked: int
    missed: int  # how many of those times had a wrong tap
    seconds: float | None  # the median time to find it
    hard: bool  # often missed, or slow
    missed_by: list[str]


def report(state: RoomState, names: Sequence[str] = ()) -> list[WordReport]:
    """The symbols of the last race, hardest first."""
    pupils = {member.id: member.name for member in state.members if not member.gone}
    by_symbol = defaultdict(list)
    for answer in state.answers:
        by_symbol[answer.symbol].append(answer)
    usual = median([a.milliseconds for a in state.answers if a.milliseconds] or [0])
    words = []
    for symbol, answers in by_symbol.items():
        times = [answer.milliseconds for answer in answers if answer.milliseconds is not None]
        missed = [answer.seat for answer in answers if answer.mistakes]
        time = median(times) if times else None
        words.append(
            WordReport(
                symbol,
                names[symbol] if symbol < len(names) else "",
                len(answers),
                len(missed),
                None if time is None else round(time / 1000, 1),
                len(missed) >= _OFTEN_MISSED * len(answers) or (time or 0) > _SLOW * usual,
                sorted({pupils[member] for member in missed if member in pupils}),
            )
        )
    return sorted(words, key=lambda w: (not w.hard, -w.missed / w.asked, -(w.seconds or 0)))


def as_csv(words: Sequence[WordReport], language: str, *, decimal_comma: bool) -> bytes:
    """A spreadsheet that writes 1,5 expects semicolons between cells."""
    heads = (
        Text("Word"),
        Text("Asked"),
        Text("Missed"),
        Text("Seconds"),
        Text("Hard"),
        Text("Missed by"),
    )
    rows = (
        [
            w.name,
            f"{w.asked}",
            f"{w.missed}",
            f"{w.seconds or ''}".replace(".", "," if decimal_comma else "."),
            "x" * w.hard,
            _WITHIN_A_CELL.sub(r"\g<0>'", "; ".join(w.missed_by)),
        ]
        for w in words
    )
    return csv_bytes([[head.say(language) for head in heads], *rows], ";" if decimal_comma else ",")
