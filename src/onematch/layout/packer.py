"""Packing one card: several rough starts, the best refined, and an exact check at the end."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from onematch.errors import InputError
from onematch.layout import kernels
from onematch.layout.outline import Floats, Outline, outline
from onematch.layout.style import Placement, Style

# Difficulty → the largest symbol's bulk over the smallest's, and the most that a symbol turns.
_SPREAD = {"easy": (1.35, math.radians(25)), "normal": (1.8, math.inf), "hard": (3.0, math.inf)}
_LEAST_INK_RATIO = {"easy": 1.0, "normal": 1.68, "hard": 2.2}
_STRAY = 0.25  # how far, in log size, a symbol may leave its rank to fill a hole

# Points a symbol, steps, first and last pressure, first and last stride.
_ROUGH = np.array([12, 140, 0.3, 0.03, 0.2, 0.02])
_MIDDLE = np.array([32, 120, 0.07, 0.006, 0.06, 0.006])
_FINE = np.array([96, 100, 0.03, 0.0005, 0.008, 0.0006])
# The share of ink below which a card is worth another try, and how far sizes may stray in it.
_RETRIES = ((0.42, 0.4), (0.41, 0.55), (0.39, 0.75), (0.385, 0.9))
_STARTS, _KEPT = 6, 2
_FULL = 0.6  # the share of a card that symbols and their gaps can be counted on to fill
# A renderer rounds a turned picture outwards, so this much is added to the gap and the margin.
_DOT = 25.4 / 300
_GAP_DOTS, _MARGIN_DOTS = 2, 3


class _Card:
    """The arrays that the kernels take, for one card."""

    def __init__(self, outlines: Sequence[Outline], style: Style) -> None:
        self.unit = style.size / 2
        self.gap = (style.gap_mm + _GAP_DOTS * _DOT) / self.unit
        margin = style.margin_mm + _MARGIN_DOTS * _DOT
        self.fields = np.stack([outline.field for outline in outlines])
        self.samples = np.stack(
            [kernels.spread(o.contour[::2].copy(), int(_FINE[0])) for o in outlines]
        )
        self.radii = np.array([outline.radius for outline in outlines])
        room = np.array([outline.room for outline in outlines], np.float32)
        self.roomy_fields = self.fields - room[:, None, None]
        self.roomy_radii = self.radii + room
        self.ink = np.array([outline.side**2 for outline in outlines]) * self.unit**2 / style.area
        self.contours = np.concatenate([outline.contour for outline in outlines])
        self.ends = np.cumsum([0, *(len(outline.contour) for outline in outlines)], dtype=np.int64)
        self.rim, self.walls = 1 - margin / self.unit, np.zeros((0, 3))
        if style.shape != "round":
            corners = np.array(style.edge(-margin)) / self.unit
            along = np.roll(corners, -1, axis=0) - corners
            normals = along[:, ::-1] * (1, -1) / np.hypot(*along.T)[:, None]
            self.rim, self.walls = 9.0, np.column_stack([normals, (normals * corners).sum(axis=1)])

    def descend(self, pose: Floats, wishes: Floats, stage: Floats) -> float:
        # Aim a little inside the limits, so that the exact check has little to take back.
        walls, rim, gap = self.walls - (0, 0, 0.003), self.rim - 0.003, self.gap + 0.005
        return kernels.descend(
            pose, self.roomy_fields, self.samples, self.roomy_radii, wishes, walls, rim, gap, stage
        )

    def clearances(self, pose: Floats) -> Floats:
        return kernels.clearances(
            pose, self.fields, self.contours, self.ends, self.radii, self.walls, self.rim, self.gap
        )

    def coverage(self, pose: Floats) -> float:
        return float(self.ink @ np.exp(2 * pose[:, 3]))

    def shrink_to_fit(self, pose: Floats, least: Floats | float) -> bool:
        for attempt in range(40):
            spare = self.clearances(pose)
            if spare.min() >= 0:
                return True
            reach = np.exp(pose[:, 3]) * self.radii
            step = np.minimum(0.0015 * (attempt + 1) - spare / reach, 0.1) * (spare < 0)
            # Spare a symbol that is at the smallest size while its neighbours can still yield.
            pose[:, 3] -= step * ((pose[:, 3] - step > least) | (attempt > 6))
        return False


def _legible(outlines: Sequence[Outline], style: Style) -> Iterator[list[Outline]]:
    """With less and less of the size and the room that words need, from the most that may fit.

    Where a phrase takes several lines, words that lie as close as those lines would read as one.
    """
    wrapped, least = any(o.wrapped for o in outlines), style.min_symbol_mm(len(outlines))
    for share in np.linspace(1, 0, 11) if any(o.em for o in outlines) else [0]:
        eased = [
            o._replace(floor=o.floor**share, room=min(0.7 * o.em, 0.25) * wrapped * share)
            for o in outlines
        ]
        sides = (o.side * o.floor * least + style.gap_mm for o in eased)
        if not share or sum(side**2 for side in sides) <= _FULL * style.area:
            yield eased


def _wishes(
    outlines: Sequence[Outline], style: Style, rng: np.random.Generator, stray: float
) -> Floats:
    count = len(outlines)
    spread, turn = _SPREAD[style.difficulty]
    ink = np.array([outline.ink for outline in outlines])
    wishes = np.zeros((count, 9))
    wishes[:, 0] = np.linspace(math.log(spread), 0, count) - np.log([o.bulk for o in outlines])
    wishes[:, 1:3] = -stray, stray
    # Two symbols hold the ratio of largest to smallest, whatever the others do.
    seen = wishes[:, 0] + np.log(ink) / 2
    large, small = seen.argmax(), seen.argmin()
    slack = (seen[large] - seen[small] - math.log(_LEAST_INK_RATIO[style.difficulty])) / 2
    if large != small:
        wishes[large, 1:3] = max(-stray, -slack), max(stray, -slack)
        wishes[small, 1:3] = min(-stray, slack), min(stray, slack)
    wishes[:, 3] = ink
    wishes[:, 4] = 0 if style.upright else min(turn, 1e9)
    least = max(style.min_symbol_mm(count), 0.1) * 1.02 / (style.size / 2)
    wishes[:, 5] = np.log([least * outline.floor for outline in outlines])
    if style.ring:
        turns = math.tau * rng.permutation(count - 1) / (count - 1) - math.pi / 2
        wishes[:, 6] = 1
        wishes[1:, 7], wishes[1:, 8] = np.cos(turns), np.sin(turns)
        wishes[:, 0] = rng.permutation(np.linspace(0.3, 0, count)) - np.log(
            [o.bulk for o in outlines]
        )
        wishes[:, 1:3] = -2 * stray, stray
    return wishes


def _spots(count: int, style: Style, phase: float) -> Floats:
    """Evenly spread points, as seeds lie in a sunflower."""
    radius = np.sqrt((np.arange(count) + 0.5) / count) * 0.8
    turn = np.arange(count) * 2.399963 + phase
    inner = np.array([min(style.width, style.size), style.size]) - 2 * style.margin_mm
    spots = np.column_stack([np.cos(turn), np.sin(turn)]) * radius[:, None]
    return np.asarray(spots * inner / style.size)


def _starts(wishes: Floats, style: Style, rng: np.random.Generator) -> Floats:
    count = len(wishes)
    starts = max(_STARTS, min(16, 48 // count))  # with few symbols, more depends on luck
    poses = np.zeros((starts, count, 4))
    for pose in poses:
        pose[:, :2] = rng.permutation(_spots(count, style, rng.uniform(0, math.tau)))
    if style.ring:
        poses[:, :, :2] = wishes[:, 7:] * 0.6
    poses[:, :, 2] = rng.uniform(-1, 1, (starts, count)) * np.minimum(wishes[:, 4], math.pi)
    sizes = np.exp(wishes[:, 0])
    poses[:, :, 3] = wishes[:, 0] + math.log(1.8 / (sizes**2).sum()) / 2
    return poses


def pack(outlines: Sequence[Outline], style: Style, seed: Sequence[int]) -> list[Placement]:
    """Place the outlines, given from the one to draw largest to the one to draw smallest.

    On a ring card the first goes in the middle.
    """
    rng = np.random.default_rng(seed)
    for eased in _legible(outlines, style):
        places = _fullest(eased, style, rng)
        if min(place.size for place in places) >= style.min_symbol_mm(len(places)):
            break
    return places


def _fullest(
    outlines: Sequence[Outline], style: Style, rng: np.random.Generator
) -> list[Placement]:
    card = _Card(outlines, style)
    best = _attempt(card, _wishes(outlines, style, rng, _STRAY), style, rng)
    # A card of wiry symbols looks bare, so its solid ones get more and more freedom to grow.
    for bare, stray in _RETRIES:
        if style.difficulty == "easy" or card.coverage(best) > bare:
            break
        other = _attempt(card, _wishes(outlines, style, rng, stray), style, rng)
        best = max(best, other, key=card.coverage)
    return _placements(best, card.unit)


def _attempt(card: _Card, wishes: Floats, style: Style, rng: np.random.Generator) -> Floats:
    # The least size can be more than there is room for; the card must be right even then.
    for _ in range(6):
        poses: list[Floats] = list(_starts(wishes, style, rng))
        poses = sorted(poses, key=lambda pose: card.descend(pose, wishes, _ROUGH))[:_KEPT]
        poses = sorted(poses, key=lambda pose: card.descend(pose, wishes, _MIDDLE))
        for pose in poses:
            card.descend(pose, wishes, _FINE)
            before = pose[:, 3].copy()
            fits = card.shrink_to_fit(pose, wishes[:, 5] - 0.015)
            if fits and (before - pose[:, 3]).max() < 0.04:
                return pose
        if card.clearances(poses[0]).min() >= 0:
            return poses[0]
        wishes[:, 5] -= 0.4
    return _apart(card, style)


def _apart(card: _Card, style: Style) -> Floats:
    """The last resort, which ignores outlines: each symbol in a disc of its own."""
    pose = np.zeros((len(card.radii), 4))
    pose[:, :2] = _spots(len(pose), style, 0)
    pose[:, 3] = np.log(0.8 / math.sqrt(len(pose)) / card.radii)
    if not card.shrink_to_fit(pose, -math.inf):
        raise InputError(
            "{count} symbols do not fit this card with that gap and margin. "
            "Use a larger card, or a smaller gap.",
            count=len(pose),
        )
    return pose


def _placements(pose: Floats, unit: float) -> list[Placement]:
    return [
        Placement(
            round(x * unit, 3),
            round(y * unit, 3),
            round(math.exp(size) * unit, 3),
            round(math.degrees(angle) % 360, 2),
        )
        for x, y, angle, size in pose.tolist()
    ]


def warm_up() -> None:
    """Load the compiled kernels, so that it can be done while pictures are being read."""
    pack([outline(np.full((8, 8), 255, np.uint8))], Style(upright=True), [0])


def crowded(
    outlines: Sequence[Outline], placements: Sequence[Placement], style: Style
) -> list[int]:
    """Which symbols are nearer to another, or to the edge, than the style allows."""
    card = _Card(outlines, style)
    pose = np.array(
        [
            (p.x / card.unit, p.y / card.unit, math.radians(p.angle), math.log(p.size / card.unit))
            for p in placements
        ]
    )
    return [index for index, spare in enumerate(card.clearances(pose)) if spare < -0.001]
