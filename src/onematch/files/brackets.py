"""The lists in JSON, in source code, or as any program prints them."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from onematch.errors import InputError, too_new
from onematch.files.text import Row, cell_text, on_most

JSON_VERSION = 1
MAX_DEPTH = 40
_FEWEST_WORDS = 5  # in a list on its own; fewer are more likely the arguments of a call
_STRING = r"""(?<!\w)[ubr]?(?:"(?:[^"\\\n]|\\.){0,999}"|'(?:[^'\\\n]|\\.){0,999}')"""
_COMMENT = r"(?<!\S)(?://|#(?=\s|[A-Za-z!]{2})).*|/\*[\s\S]{0,2000}?\*/"
_TOKEN = re.compile(rf"(?P<string>{_STRING})|(?P<comment>{_COMMENT})|[][(){{}}]")
_KEY = re.compile(r"\s*(?:=>|:|=)\s*")
# A list with no quotes ends its line, and is neither a sum nor the coordinates of a point.
_BARE_LIST = re.compile(
    r"""(?: [\[{] (?: (?=[^][{}]*?,[ ]) | (?![^][{}]*?(?:[+×*÷(]|[ ]-[ ])) ) [^][{}]*+ []}]
          | \( (?=[^()]*?[^\W\dxyz]) (?=[^()]*?[,;]) [^()]*+ \)
        ) [,;\s]*+ (?:$|\#|//)""",
    re.VERBOSE,
)


@dataclass(slots=True)
class _List:
    """What is between two brackets, or a whole file."""

    line: int
    before: str = ""  # the text that leads up to it on its line
    cells: list[str] = field(default_factory=list)
    keys: list[str] = field(default_factory=list)
    inner: list["_List"] = field(default_factory=list)
    quoted: int = 0  # how many of its cells
    commas: bool = False


def _too_deep(name: str) -> InputError:
    return InputError(
        "{file} has lists more than {most} deep. Write one list of cards or words.",
        file=name,
        most=MAX_DEPTH,
    )


def _unquoted(token: str) -> str:
    inside = token.lstrip("ubr")[1:-1]
    with suppress(ValueError):
        inside = json.loads(f'"{inside}"'.replace("\\'", "'")) if "\\" in inside else inside
    return cell_text(inside)


def _take(into: _List, text: str, after_string: bool) -> None:
    """The cells among text that has no quotes or brackets."""
    if after_string and (key := _KEY.match(text)):
        into.keys.append(into.cells.pop())
        into.quoted, text = into.quoted - 1, text[key.end() :]
    into.commas |= bool(re.search(r",(?!\d)", text))
    for part in re.split(r"[,;]", text):
        *keys, value = _KEY.split(part)
        into.keys += [key.strip() for key in keys]
        if value := " ".join(value.split()):
            into.cells.append(value)


def _parsed(text: str, name: str) -> _List:
    stack, line, at, after_string, lead = [_List(1)], 1, 0, False, ""
    for token in _TOKEN.finditer(text):
        between, at = text[at : token.start()], token.end()
        line += between.count("\n")
        lead = (between.rpartition("\n")[2] if "\n" in between else lead + between)[-80:]
        if stack[1:]:
            _take(stack[-1], between, after_string)
        after_string = bool(token["string"])
        if after_string:
            stack[-1].cells.append(_unquoted(token[0]))
            stack[-1].quoted += 1
        elif token["comment"]:
            line += token[0].count("\n")
        elif token[0] in "[({":
            stack[-1].inner.append(opened := _List(line, lead))
            stack.append(opened)
            if len(stack) > MAX_DEPTH:
                raise _too_deep(name)
        elif stack[1:]:
            closed, lead = stack.pop(), ""
            if len(closed.cells) == 1 and not closed.quoted and not re.search("[,;]", between):
                closed.cells = closed.cells[0].split()  # as NumPy and Lisp print them
    return stack[0]


def _of_json(value: dict[str, Any] | list[Any], name: str, line: int = 1, depth: int = 0) -> _List:
    if depth > MAX_DEPTH:
        raise _too_deep(name)
    made = _List(line, keys=list(map(cell_text, value)) if isinstance(value, dict) else [])
    for each in value.values() if isinstance(value, dict) else value:
        if isinstance(each, dict | list):
            made.inner.append(_of_json(each, name, len(made.inner) + 1, depth + 1))
        else:
            made.cells.append(cell_text(each))
    made.quoted = len(made.cells)
    return made


def _as_row(node: _List) -> list[str]:
    """Its cells if it is flat, or those of the one flat list that it wraps, as a card may."""
    inner = [each for each in node.inner if each.cells[1:] or each.inner]
    if len(inner) == 1 and not any(each.cells[1:] for each in inner[0].inner):
        return _as_row(inner[0]) or node.cells
    return [] if inner else node.cells


def _flat(node: _List) -> list[Row]:
    """A row for each of its cells, after its key if they all have one."""
    columns = [node.keys, node.cells] if len(node.keys) == len(node.cells) else [node.cells]
    return [Row(node.line, list(cells)) for cells in zip(*columns, strict=True)]


def _records(card: _List) -> list[list[str]]:
    """The cells of each of its members, if those all have named fields."""
    for members in (card.inner, *(each.inner for each in card.inner)):
        if members[1:] and all(each.keys and each.cells for each in members):
            return [each.cells for each in members]
    return []


def _cards_of_records(lists: list[_List]) -> list[Row]:
    """Where a symbol is written as {"id": 3, "name": "cat", "x": 0.5}, one field must stand for it.

    By that field, most cards share a symbol or two with the first, unlike a word list's sections.
    """
    cards, fitting = list(map(_records, lists)), []
    if len(cards) < 3 or not all(cards):
        return []
    for at in range(min(len(record) for card in cards for record in card)):
        first, *others = rows = [[record[at] for record in card] for card in cards]
        shared = (len({*row} & {*first}) for row in others if len({*row}) == len(row))
        if sum(0 < count < min(3, len(first)) for count in shared) > 0.7 * len(others):
            fitting.append(rows)
    # A colour may fit too, but tells fewer symbols apart. A name is better than its number.
    fitting.sort(key=lambda rows: (-len({*chain(*rows)}), rows[0][0].isdecimal()))
    return list(map(Row, (each.line for each in lists), fitting[0])) if fitting else []


def _tables(node: _List) -> Iterator[list[Row]]:
    lists = [each for each in node.inner if each.cells or each.inner]
    rows = _cards_of_records(lists) or [
        Row(each.line, cells) for each in lists if (cells := _as_row(each))
    ]
    if len(rows) == len(lists) > 1 and (rows[2:] or not node.keys):
        yield rows
    elif not lists and node.quoted >= _FEWEST_WORDS:
        yield _flat(node)
    else:
        for each in lists:
            yield from _tables(each)


def json_tables(text: str, name: str) -> list[list[Row]] | None:
    """None if it is not JSON."""
    try:
        found = json.loads(text) if text.lstrip()[:1] in ("[", "{") else None
    except ValueError:
        return None
    except RecursionError as error:
        raise _too_deep(name) from error
    if not isinstance(found, dict | list):
        return None
    versioned = isinstance(found, dict) and isinstance(found.get("version"), int)
    if isinstance(found, dict) and versioned and found.pop("version") > JSON_VERSION:
        raise too_new(name)
    root = _of_json(found, name)
    return list(_tables(root)) or [_flat(root) or [Row(1, _as_row(root))]]


def _labelled_rows(root: _List, text: str) -> list[Row]:
    """Lists that no list holds, if they begin alike: `3 - [a, b]`, or `cards.add([a, b])`."""
    rows = [
        (re.sub(r"[\d\s,]+", "", each.before), Row(each.line, cells))
        for each in root.inner
        if (cells := _as_row(each))[1:]
    ]
    usual, count = (Counter(label for label, _ in rows).most_common(1) or [("", 0)])[0]
    if count < 3 and count < text.strip().count("\n") + 1:
        return []
    found = [row for label, row in rows if label == usual]
    # The same words in most brackets are a remark, as in "Card 3 (8 symbols)".
    alike = max(Counter(tuple(row.cells) for row in found).values(), default=0)
    return found if alike <= 0.7 * len(found) else []


def _is_code(node: _List) -> bool:
    return bool(node.quoted or (node.inner and node.commas)) or any(map(_is_code, node.inner))


def tables(text: str, name: str) -> tuple[list[list[Row]], bool]:
    """And whether they are surely lists, as the brackets of `2 × (1 + 3) = 8` are not."""
    if not re.search(r"[\[({]", text):
        return [], False
    root = _parsed(text, name)
    held = [
        rows
        for each in root.inner
        for rows in _tables(each)
        if rows[2:] or not each.before.strip() or "=" in each.before
    ]
    loose = _labelled_rows(root, text)
    # A list of names beside a deck is no second deck, and a row of five names is no list.
    lines = {row.line for row in loose}
    found = [*([loose] if loose else []), *(rows for rows in held if rows[0].line not in lines)]
    if not found:
        return [], False
    if any(map(_is_code, root.inner)):
        return found, True
    return found, on_most(re.findall(r"(?m)^.*[])}].*", text), _BARE_LIST)
