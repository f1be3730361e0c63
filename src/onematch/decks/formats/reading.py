"""From rows of cells to cards: trying each way to read them, and keeping the one that fits."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import chain, zip_longest
from os import PathLike
from pathlib import Path
from typing import Any, Literal, NamedTuple

from onematch.decks.deck import MAX_CARDS, MAX_PER_CARD
from onematch.decks.faults import usual_size
from onematch.decks.formats import looks
from onematch.decks.formats.doubting import doubt, everywhere, is_plainly_a_deck, misfit
from onematch.decks.formats.recutting import cut_strings, other_cuts
from onematch.decks.formats.rows import runs, tables_of, too_many_cards, trimmed
from onematch.decks.rule import USUAL, Rule, rule_of
from onematch.decks.transcript import Transcript
from onematch.errors import InputError
from onematch.files import disk
from onematch.files.documents import Document, Table, read_document
from onematch.files.text import Line, Row, counts_up
from onematch.files.workbooks import MAX_CELLS
from onematch.locale import Text, joined

MAX_BYTES = 20 * disk.MB
_PLAUSIBLE = 0.3  # the most misfit of one of several decks in a file
_MOST_TABLES = 50
CardsIn = Literal["rows", "columns"]


class How(NamedTuple):
    """What settles a file that could be read in more than one way."""

    cards_in: CardsIn | None = None
    header: bool | None = None
    numbered: bool | None = None
    rule: Rule = USUAL


class _Reading(NamedTuple):
    rows: list[Row]  # a card each
    cards_in: CardsIn
    notes: list[Text]
    numbered: bool = False


def _turned(rows: list[Row]) -> list[Row]:
    columns = zip_longest(*(row.cells for row in rows), fillvalue="")
    return [Row(n, list(cells)) for n, cells in enumerate(columns, 1) if any(cells)]


def _crosses(rows: list[Row], cards_in: CardsIn, name: str) -> _Reading:
    labelled = not looks.is_marks([row.cells[0] for row in rows[1:]])
    names = [] if looks.is_marks(rows[0].cells[labelled:]) else rows[0].cells[labelled:]
    cards = []
    for row in rows[bool(names) :]:
        card = []
        for n, cell in enumerate(row.cells[labelled:]):
            if cell.casefold() in looks.CROSS:
                card.append(names[n] if n < len(names) and names[n] else str(n + 1))
            elif cell.casefold() not in looks.NO_CROSS:
                raise InputError(
                    "{file}, line {line}: “{text}” is in a table of crosses. Write x or nothing.",
                    file=name,
                    line=row.line,
                    text=cell,
                )
        cards += [Row(row.line, card)] if card else []
    return _Reading(cards, cards_in, [], labelled)


def _lists(
    rows: list[Row], cards_in: CardsIn, header: bool | None, numbered: bool | None
) -> list[_Reading]:
    usual, notes = looks.usual_width(rows), []
    if header is None:
        header = len(rows) > 1 and looks.is_heading(rows[0], rows[1:], usual, titles_only=False)
    if header and len(rows) > 1:
        heading = " ".join(looks.filled(rows[0]))[:60]
        rows, notes = rows[1:], [Text("“{text}” was taken as a heading.", text=heading)]
    rows = [Row(row.line, looks.filled(row)) for row in rows]
    firsts = [row.cells[0] for row in rows]
    plain = _Reading(rows, cards_in, notes)
    note = Text("The first entry of each card was taken as its number.")
    without = _Reading([Row(n, c[1:]) for n, c in rows if c[1:]], cards_in, [*notes, note], True)
    if numbered is not None or not without.rows:
        return [without if numbered and without.rows else plain]
    rest = {cell for row in without.rows[:200] for cell in row.cells}
    distinct = len(set(firsts)) == len(firsts) > 1
    numbers = all(_folded(first).isdecimal() for first in firsts)
    if distinct and rest.isdisjoint(firsts):
        unlike = numbers != any(cell.isdecimal() for cell in rest)
        if (
            (numbers and unlike)
            or all(looks.HEADING.fullmatch(f) for f in firsts)
            or (counts_up(firsts) and unlike)
        ):
            return [without]
    return (
        [plain, without]
        if counts_up(firsts) or (distinct and numbers and not rest.isdisjoint(firsts))
        else [plain]
    )


def _folded(cell: str) -> str:
    return re.sub(r"^0*(\d+)(?:[.,]0+)?$", r"\1", cell.casefold())


def _transcript(reading: _Reading, table: Table, rule: Rule) -> Transcript:
    cards = [row.cells for row in reading.rows]
    spellings = Counter(chain.from_iterable(cards))
    usual = {_folded(cell): cell for cell, _ in reversed(spellings.most_common())}
    # Undo the quote that keeps a spreadsheet from running a name as a formula.
    names = {cell: re.sub(r"^'(?=['=+@-])", "", cell) for cell in spellings}
    if len(usual) < len(spellings):
        # "Sun" is "sun", unless the deck tells them apart, as one of 57 letters must.
        alike = {cell: names[usual[_folded(cell)]] for cell in spellings}
        if misfit([[alike[c] for c in card] for card in cards], rule) <= misfit(cards, rule):
            names = alike
    if reading.cards_in == "columns":
        places = [Text("column {n}", n=row.line) for row in reading.rows]
    else:
        places = [Text("line {n}", n=row.line) for row in reading.rows] if table.by_line else []
    cards = [[names[cell] for cell in card] for card in cards]
    notes = (_how_read(reading, table), *reading.notes)
    doubted = doubt(cards[:400], rule)
    return replace(Transcript.of(cards), places=tuple(places), notes=notes, doubt=doubted)


def _how_read(reading: _Reading, table: Table) -> Text:
    size = usual_size(row.cells for row in reading.rows)
    values = {"cards": len(reading.rows), "size": size}
    if reading.cards_in == "columns":
        return Text("Read as {cards} {cards:card|cards} of {size}, a card a column.", **values)
    used = {row.line for row in reading.rows}
    if skipped := [str(row.line) for row in table.rows if row.line not in used]:
        return Text(
            "Read as {cards} {cards:card|cards} of {size}; skipped {count:line|lines} {lines}.",
            count=len(skipped),
            lines=", ".join(skipped[:10]) + "…" * bool(skipped[10:]),
            **values,
        )
    if table.by_line and min(used) > 1:
        return Text(
            "Read as {cards} {cards:card|cards} of {size}, from line {first} on.",
            first=min(used),
            **values,
        )
    return Text("Read as {cards} {cards:card|cards} of {size}.", **values)


def _readings(
    rows: list[Row], name: str, cards_in: CardsIn | None, header: bool | None, numbered: bool | None
) -> list[_Reading]:
    if matrix := looks.letter_matrix(rows):
        return [_Reading(matrix, "rows", [])]
    if header is not False and numbered is None and (kept := looks.symbol_columns(rows)):
        left_out = [cell for n, cell in enumerate(rows[0].cells) if cell and n not in kept]
        note = Text("Columns that hold no symbols: {names}.", names=", ".join(left_out))
        rows = [
            Row(line, [cells[n] if n < len(cells) else "" for n in kept]) for line, cells in rows
        ]
        found = _readings([row for row in rows if any(row.cells)], name, "rows", True, False)
        return [reading._replace(notes=[*reading.notes, note]) for reading in found]
    sides: dict[CardsIn, list[Row]] = {"rows": rows}
    turnable = len(rows) * max(len(row.cells) for row in rows) <= MAX_CELLS and cards_in != "rows"
    if turnable and (looks.is_crosses(rows) or len(rows) <= MAX_PER_CARD + 1 or cards_in):
        sides["columns"] = _turned(rows)
    wanted = [side for side in sides if cards_in in (None, side)]
    if looks.is_crosses(rows):
        return [_crosses(sides[side], side, name) for side in wanted]
    return [r for side in wanted for r in _lists(sides[side], side, header, numbered)]


def _without_labels(reading: _Reading) -> list[_Reading]:
    """The reading in which what is on every card, such as "card" or "-", is no symbol."""
    labels = everywhere([row.cells for row in reading.rows]) if reading.rows[2:] else []
    rows = [Row(n, [cell for cell in cells if cell not in labels]) for n, cells in reading.rows]
    if not labels or not all(row.cells for row in rows):
        return []
    note = Text("“{text}” is on every card, and was taken as a label.", text=labels[0][:40])
    others = _lists(rows, reading.cards_in, False, None)
    return [other._replace(notes=[*reading.notes, note, *other.notes]) for other in others]


def _best(table: Table, name: str, how: How) -> tuple[float, _Reading]:
    rows, (cards_in, header, numbered, rule) = table.rows, how
    if table.listed and not looks.is_crosses(rows):
        cards_in, header, numbered = cards_in or "rows", bool(header), bool(numbered)
    elif header is not False:
        rows = looks.without_titles(rows)
    readings = [r for r in _readings(rows, name, cards_in, header, numbered) if r.rows]
    if not readings:
        raise _no_cards(name)

    def scored(reading: _Reading) -> tuple[float, _Reading]:
        return misfit([[*map(_folded, row.cells)] for row in reading.rows[:400]], rule), reading

    # A card a row, with no numbering, is the plainest reading: another must fit clearly better.
    (score, best), *others = map(scored, readings)
    for other_score, other in [*others, *map(scored, _without_labels(best) if score else ())]:
        if other_score < min(score / 2, 0.4):
            score, best = other_score, other
    if rival := next((r for s, r in others if s == score == 0 and r is not best), None):
        best.notes.append(_two_ways(name, best, rival, crosses=looks.is_crosses(rows)))
    if len(best.rows) > MAX_CARDS or max(len(row.cells) for row in best.rows) > 2 * MAX_PER_CARD:
        raise too_many_cards(name)
    return score, best


def _no_cards(name: str) -> InputError:
    return InputError("{file} holds no cards. Write one card on each line.", file=name)


def _decks_among(tables: list[Table], name: str, how: How) -> list[Transcript]:
    """Those of the tables that are decks, if there are several to choose from."""
    found = []
    for table in tables[:_MOST_TABLES] if tables[1:] else ():
        with suppress(InputError):
            score, reading = _best(table, name, how)
            if score < _PLAUSIBLE and reading.rows[2:] and reading.rows[0].cells[1:]:
                found.append(_transcript(reading, table, how.rule))
    return found


def _cut_anew(tables: Iterable[Table], name: str, how: How, most: float) -> Transcript | None:
    """The one that fits best, if any has a misfit of `most` or less."""
    found = []
    for table in trimmed(tables):
        with suppress(InputError):
            score, reading = _best(table, name, how)
            if score <= most and is_plainly_a_deck([row.cells for row in reading.rows]):
                found.append((score, reading, table))
    if not found:
        return None
    _, reading, table = min(found, key=lambda each: each[0])
    return _transcript(reading, table, how.rule)


def _decks_of(
    table: Table, lines: list[Line], name: str, how: How, leeway: float
) -> list[Transcript]:
    """The table as one deck, unless it fits much better when cut anew or as several."""
    score, reading = _best(table, name, how)
    if score and (better := _cut_anew(other_cuts(table, lines), name, how, min(score / 2, leeway))):
        return [better]
    decks = _decks_among(runs(table), name, how) if score and how.rule.is_usual else []
    # A few bad cards also cut a deck into runs, but those hold too little of it, or fit.
    if len(decks) < 2 or sum(len(deck.cards) for deck in decks) < 0.6 * len(reading.rows):
        return [_transcript(reading, table, how.rule)]
    return decks


def chosen(decks: list[Transcript], name: str, part: int | None) -> Transcript:
    """`part` says which of a file's decks, from 1."""
    if len(decks) == (part or 1) == 1 or 1 <= (part or 0) <= len(decks):
        return decks[(part or 1) - 1]
    sizes = [
        Text(
            "{cards} cards of {size} from {place}",
            cards=len(d.cards),
            size=len(d.cards[0]),
            place=d.place(0),
        )
        for d in decks
    ]
    raise InputError(
        "{file} holds {count} {count:deck|decks}: {decks}. "
        "Give one at a time (or choose with --part, from 1 to {count}).",
        file=name,
        count=len(decks),
        decks=joined(sizes, "; "),
    )


def decks_in(document: Document, name: str, how: How, leeway: float = 0.2) -> list[Transcript]:
    """`leeway` is the most misfit of cards that have to be cut in an unusual way."""
    every = tables_of(document, name)
    if tables := [t for t in every if not t.listed or any(row.cells[1:] for row in t.rows)]:
        table = max(tables, key=lambda table: sum(len(row.cells) for row in table.rows))
        decks = _decks_among(tables, name, how)
        decks = decks or _decks_of(table, document.lines, name, how, leeway)
    else:
        cuts = (cut for table in every[:_MOST_TABLES] for cut in cut_strings(table))
        if not (deck := _cut_anew(cuts, name, how, leeway)):
            raise _no_cards(name)
        decks = [deck]
    return [replace(deck, notes=(*deck.notes, *filter(None, [document.guess]))) for deck in decks]


def parse_deck(
    data: bytes,
    name: str,
    *,
    cards_in: CardsIn | None = None,
    header: bool | None = None,
    numbered: bool | None = None,
    encoding: str | None = None,
    part: int | None = None,
    matches: int | None = None,
    among: int | None = None,
) -> Transcript:
    how = How(cards_in, header, numbered, rule_of(matches, among))
    return chosen(decks_in(read_document(data, name, encoding), name, how), name, part)


def _two_ways(name: str, best: _Reading, rival: _Reading, *, crosses: bool) -> Text:
    if best.cards_in == rival.cards_in:
        raise InputError(
            "{file}: its first column could be card numbers (--numbered) or symbols "
            "(--no-numbered). Say which.",
            file=name,
        )
    if not crosses:
        raise InputError(
            "{file} could hold a card a row (--cards-in rows) or a card a column "
            "(--cards-in columns). Say which.",
            file=name,
        )
    return Text("Read with a card a row. A card a column is valid too (--cards-in columns).")


def read_deck(path: str | PathLike[str], **how: Any) -> Transcript:
    """Read a deck file of any kind.

    `cards_in`, `header`, `numbered`, `encoding`, `part`, `matches` and `among` are as the flags of
    `onematch check`, and settle what could be read two ways.
    """
    return parse_deck(disk.read(Path(path), MAX_BYTES), str(path), **how)
