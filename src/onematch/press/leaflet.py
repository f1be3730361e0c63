"""The rules as a leaflet: nine panels a sheet, which folds up to about the size of a card."""

from collections.abc import Iterator, Sequence
from itertools import cycle

from onematch.decks.rule import AMONG_THREE, TWO_MATCHES
from onematch.games.catalogue import game_type, listed_games, unplayable
from onematch.games.rulebook import COMMON, CREDITS, Figure, match_rules
from onematch.games.rules.tower import Tower
from onematch.layout.style import Point
from onematch.locale import Text
from onematch.maker.design import Design, Spot
from onematch.maker.print_choices import Printing
from onematch.press.cards import front
from onematch.press.marks import (
    BRAND,
    INK,
    SUN,
    Disc,
    Item,
    Label,
    Line,
    Page,
    Paragraph,
    box,
    edge,
    moved,
    token,
)

_FOLDS, _MARGIN = 3, 7
_LETTERS, _LETTERS_UNDER_A_PICTURE = 1050, 620  # that a panel holds

Panel = tuple[str, Sequence[Figure | str], list[str]]  # its heading, picture and paragraphs
Chapter = tuple[Text, Sequence[Figure | str], Sequence[Text]]  # likewise, but of any length

_OTHER_MATCHES = {  # in place of the first of the common rules
    TWO_MATCHES: Text(
        "Any two cards have exactly two symbols in common, and either is their match. Whoever "
        "names one first has made the claim."
    ),
    AMONG_THREE: Text(
        "Any three cards have exactly one symbol in common: their match. Whoever names it first "
        "has made the claim. In a tie-break, any symbol that two cards share will do."
    ),
}
_TWO_SIDES = Text("Lay one card face up and one face down, to match a question with its answer.")
_TWO_FORMS = Text("A symbol can have two forms.")
_THIRD_CARD = Text(
    "With this deck, lay one more card beside the pile. The match must be on it too. It is the "
    "card that is taken, and the pile's top card takes its place."
)


def _unlike(design: Design) -> int | None:
    """A card that matches the first by another face, as "dog" does "chien"."""
    if design.backs or design.deck.rule == AMONG_THREE:
        return None
    faces = {spot.symbol: spot.face for spot in design.cards[0]}
    for n, card in enumerate(design.cards):
        if any(faces.get(spot.symbol, spot.face) != spot.face for spot in card):
            return n
    return None


def _light(design: Design, spot: Spot, centre: Point, scale: float) -> Item:
    """A word gets a box, as a disc as wide as it would cover its neighbours."""
    face, at = design.face(spot), spot.at
    middle = moved((scale * at.x, scale * at.y), centre, 0)
    if face.kind != "word":
        return Disc(*middle, scale * at.size * 0.62, INK, SUN)
    width, height = (side + 0.8 for side in face.extent(scale * at.size))
    corners = box(-width / 2, -height / 2, width, height)
    return Line([moved(corner, middle, at.angle) for corner in corners], True, INK, SUN)


def _scene(
    design: Design, parts: Sequence[Figure | str], at: Point, width: float, language: str
) -> list[Item]:
    deck, sides = design.deck, (design.cards, design.backs or design.cards)
    first = [0, other] if (other := _unlike(design)) else range(len(deck))[: deck.rule.among]
    lit = deck.shared(*first)[: deck.rule.matches] or (0,)
    bearers = [n for n, card in enumerate(deck) if set(lit) <= set(card)]
    bearers.sort(key=lambda n: n not in first)
    figures = [part for part in parts if isinstance(part, Figure)]
    size = min(22, (width - 4 * (len(parts) - len(figures))) / len(figures) - 1)
    steps = [size + 1 if isinstance(part, Figure) else 4 for part in parts]
    scale, (x, y) = size / max(design.style.width, design.style.size), at
    x -= sum(steps) / 2
    items: list[Item] = []
    shown = (side[n] for side, n in zip(cycle(sides), cycle(bearers), strict=False))
    for part, step in zip(parts, steps, strict=True):
        centre, x = (x + step / 2, y), x + step
        if isinstance(part, str):
            items.append(Label(part, *centre, 3.2, 4, bold=True))
            continue
        if part.shows == "token":
            items += token(design.symbols[lit[0]].faces[0], centre, size / 3, INK)
        elif part.shows == "back":
            items.append(edge(design.style, centre, fill=BRAND, scale=scale))
        else:
            card = next(shown)
            items += [_light(design, spot, centre, scale) for spot in card if spot.symbol in lit]
            items += [
                edge(design.style, centre, scale=scale),
                *front(design, card, centre, 0, scale),
            ]
        items.append(Label(part.caption.say(language), centre[0], y + size / 2 + 2, 2.2, step + 3))
    return items


def _panels(heading: str, scene: Sequence[Figure | str], texts: Sequence[str]) -> Iterator[Panel]:
    paragraphs: list[str] = []
    for text in texts:
        room = _LETTERS_UNDER_A_PICTURE if scene else _LETTERS
        if paragraphs[1:] and sum(map(len, paragraphs)) + len(text) > room:
            yield heading, scene, paragraphs
            scene, paragraphs = (), []
        paragraphs.append(text)
    yield heading, scene, paragraphs


def _chapters(design: Design, games: Sequence[str]) -> Iterator[Chapter]:
    """The games that the deck can play, or the Tower if it can play none of those."""
    rule, unfit = design.deck.rule, unplayable(design.deck, games)
    kinds = [game_type(game) for game in games if game not in unfit] or [Tower]
    forms = [_TWO_SIDES] if design.backs else [_TWO_FORMS] if _unlike(design) else []
    yield (
        Text("{name}", name=design.title or Text("How to play")),
        [Figure(), *("=", Figure()) * (rule.among - 1)],
        [_OTHER_MATCHES.get(rule, COMMON[0]), *forms, *COMMON[1:]],
    )
    for kind in kinds:
        rules = kind.rulebook()
        if issubclass(kind, Tower) and rule == AMONG_THREE:
            rules = rules._replace(
                scene=(Figure(), *rules.scene), rules=(*rules.rules, _THIRD_CARD)
            )
        points = Text("Points: {points}.", points=kind.points_under("booklet").text)
        yield rules.title, rules.scene, (rules.goal, *rules.rules, *rules.rulings, points)
    if kinds[1:]:
        yield Text("Matches"), (), (*match_rules([kind.id for kind in kinds]), CREDITS)
    else:
        yield Text("Games"), (), [CREDITS]


def leaflet(design: Design, paper: Point, printing: Printing) -> Iterator[Page]:
    language = printing.language
    panels = [
        panel
        for heading, scene, texts in _chapters(design, printing.games or listed_games())
        for panel in _panels(heading.say(language), scene, [text.say(language) for text in texts])
    ]
    across, down = paper[0] / _FOLDS, paper[1] / _FOLDS
    width = across - 2 * _MARGIN
    for start in range(0, len(panels), _FOLDS**2):
        page = Page(*paper)
        for fold in range(1, _FOLDS):
            page.items.append(Line([(fold * across, 0), (fold * across, paper[1])], dashed=True))
            page.items.append(Line([(0, fold * down), (paper[0], fold * down)], dashed=True))
        for index, (heading, scene, paragraphs) in enumerate(panels[start : start + _FOLDS**2]):
            left, top = index % _FOLDS * across, index // _FOLDS * down
            page.items.append(Label(heading, left + across / 2, top + 10, 4.4, width, BRAND, True))
            if scene:
                page.items += _scene(design, scene, (left + across / 2, top + 25), width, language)
            used = 41 if scene else 15
            text = Paragraph(
                paragraphs, left + _MARGIN, top + used, width, down - used - _MARGIN, 3
            )
            page.items.append(text)
        yield page
