"""The packer's inner loops, compiled by Numba. Lengths are in half-heights of the card.

A pose is a row (x, y, angle, log size). `walls` holds the card's straight sides as rows
(normal x, normal y, distance), and `rim` is the radius that bounds a round card.
"""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar, cast

import numba
import numpy as np
from numba.core.caching import FunctionCache
from numpy.typing import NDArray

from onematch.layout.outline import GRID, REACH, Floats

_F = TypeVar("_F", bound=Callable[..., object])
Fields = NDArray[np.float32]
_CELLS = GRID / (2 * REACH)


class _Cache(FunctionCache):  # type: ignore[misc]
    """What `cache=True` gives, except that a full disk or a damaged file only slows a run."""

    @contextmanager
    def _guard_against_spurious_io_errors(self) -> Iterator[None]:
        try:
            yield
        except Exception:  # unpickling has errors of many kinds
            with suppress(OSError):
                self.flush()


def _compiled(function: _F) -> _F:
    # nogil lets plain threads use every core, with no second copy of anything.
    kernel = numba.njit(nogil=True, error_model="numpy", fastmath=True)(function)
    with suppress(RuntimeError):  # there is nowhere to write a cache, so each run compiles afresh
        kernel._cache = _Cache(function)
    return cast(_F, kernel)


@_compiled
def spread(contour: Floats, count: int) -> Floats:
    """Farthest-point sampling: tips come first, and any first few are evenly spread."""
    chosen, away = np.zeros((count, 2)), np.full(len(contour), 9.0)
    x = y = 0.0
    for index in range(count):
        best, farthest = 0, -1.0
        for p in range(len(contour)):
            squared = min(away[p], (contour[p, 0] - x) ** 2 + (contour[p, 1] - y) ** 2)
            if index:  # the first is measured from the centre, which is no sample
                away[p] = squared
            if squared > farthest:
                best, farthest = p, squared
        x, y = chosen[index, 0], chosen[index, 1] = contour[best, 0], contour[best, 1]
    return chosen


@_compiled
def _distance(fields: Fields, k: int, u: float, v: float) -> tuple[float, float, float]:
    """The distance from (u, v) to symbol k in its own frame, and its gradient."""
    fx, fy = (u + REACH) * _CELLS - 0.5, (v + REACH) * _CELLS - 0.5
    cx, cy = min(max(fx, 0.0), GRID - 1.001), min(max(fy, 0.0), GRID - 1.001)
    ix, iy = np.uint32(cx), np.uint32(cy)
    tx, ty = cx - ix, cy - iy
    a, b = fields[k, iy, ix], fields[k, iy, ix + 1]
    c, d = fields[k, iy + 1, ix], fields[k, iy + 1, ix + 1]
    upper, lower = a + (b - a) * tx, c + (d - c) * tx
    beyond = max(abs(fx - cx), abs(fy - cy)) / _CELLS
    slope_x = (b - a + (d - c - b + a) * ty) * _CELLS
    return upper + (lower - upper) * ty + beyond, slope_x, (lower - upper) * _CELLS


@_compiled
def _overlap(
    pose: Floats,
    fields: Fields,
    samples: Floats,
    radii: Floats,
    count: int,
    walls: Floats,
    rim: float,
    gap: float,
    work: Floats,
    grad: Floats,
) -> float:
    """The summed squared overlap of `count` points a symbol; its gradient goes in `grad`."""
    n = len(pose)
    energy = 0.0
    for i in range(n):
        work[i, 0], work[i, 1] = math.cos(pose[i, 2]), math.sin(pose[i, 2])
        work[i, 2] = math.exp(pose[i, 3])
        for axis in range(4):
            grad[i, axis] = 0.0
    for i in range(n):
        x, y, size = pose[i, 0], pose[i, 1], work[i, 2]
        cos, sin, reach = work[i, 0] * size, work[i, 1] * size, radii[i] * size
        for p in range(count):
            work[n, p] = cos * samples[i, p, 0] - sin * samples[i, p, 1]
            work[n + 1, p] = sin * samples[i, p, 0] + cos * samples[i, p, 1]
        gx = gy = turn = grow = 0.0
        # j runs over the round rim, the straight walls, then the other symbols.
        for j in range(-1 - len(walls), n):
            if j == -1:
                if math.sqrt(x * x + y * y) + reach < rim:
                    continue
                for p in range(count):
                    rx, ry = work[n, p], work[n + 1, p]
                    squared = (x + rx) ** 2 + (y + ry) ** 2
                    if squared > rim * rim:
                        far = math.sqrt(squared)
                        energy += 2 * (far - rim) ** 2
                        push = 4 * (far - rim) / far
                        fx, fy = push * (x + rx), push * (y + ry)
                        gx, gy = gx + fx, gy + fy
                        turn, grow = turn + rx * fy - ry * fx, grow + rx * fx + ry * fy
            elif j < 0:
                nx, ny = walls[-2 - j, 0], walls[-2 - j, 1]
                over = nx * x + ny * y - walls[-2 - j, 2]
                if over + reach < 0:
                    continue
                for p in range(count):
                    rx, ry = work[n, p], work[n + 1, p]
                    depth = over + nx * rx + ny * ry
                    if depth > 0:
                        energy += 2 * depth * depth
                        fx, fy = 4 * depth * nx, 4 * depth * ny
                        gx, gy = gx + fx, gy + fy
                        turn, grow = turn + rx * fy - ry * fx, grow + rx * fx + ry * fy
            elif j != i:
                dx, dy, other = x - pose[j, 0], y - pose[j, 1], work[j, 2]
                near = radii[j] * other + gap
                if dx * dx + dy * dy > (reach + near) ** 2:
                    continue
                c, s, shrink = work[j, 0], work[j, 1], 1 / other
                for p in range(count):
                    rx, ry = work[n, p], work[n + 1, p]
                    qx, qy = dx + rx, dy + ry
                    if qx * qx + qy * qy > near * near:
                        continue
                    u, v = (c * qx + s * qy) * shrink, (c * qy - s * qx) * shrink
                    distance, du, dv = _distance(fields, j, u, v)
                    depth = gap - distance * other
                    if depth > 0:
                        energy += depth * depth
                        fx, fy = -2 * depth * (c * du - s * dv), -2 * depth * (s * du + c * dv)
                        gx, gy = gx + fx, gy + fy
                        turn, grow = turn + rx * fy - ry * fx, grow + rx * fx + ry * fy
                        grad[j, 0] -= fx
                        grad[j, 1] -= fy
                        grad[j, 2] -= qx * fy - qy * fx
                        grad[j, 3] -= 2 * depth * distance * other + qx * fx + qy * fy
        grad[i, 0] += gx
        grad[i, 1] += gy
        grad[i, 2] += turn
        grad[i, 3] += grow
    return energy


@_compiled
def descend(
    pose: Floats,
    fields: Fields,
    samples: Floats,
    radii: Floats,
    wishes: Floats,
    walls: Floats,
    rim: float,
    gap: float,
    stage: Floats,
) -> float:
    """Let the symbols swell and settle, in place. Returns the final energy: lower is fuller.

    A row of `wishes` is (log size wished for, how far below and above it the size may stray, ink,
    the angle's limit, the least log size, pinned?, the direction it is pinned to as x and y).
    `stage` is (points a symbol, steps, first and last pressure, first and last stride).
    """
    n, count, steps = len(pose), int(stage[0]), int(stage[1])
    work, grad = np.zeros((n + 2, max(count, 3))), np.zeros((n, 4))
    speed, power = np.zeros((n + 1, 4)), np.zeros((n + 1, 4))
    common = 0.0  # the log scale that all symbols share
    for i in range(n):
        common += (pose[i, 3] - wishes[i, 0]) / n
    pressure, stride, energy, fading = stage[2], stage[4], 0.0, 1.0
    ease, slow = (stage[3] / stage[2]) ** (1 / steps), (stage[5] / stage[4]) ** (1 / steps)
    for _ in range(steps):
        energy = _overlap(pose, fields, samples, radii, count, walls, rim, gap, work, grad)
        ink = 0.0
        for i in range(n):
            ink += wishes[i, 3] * work[i, 2] ** 2
        energy -= pressure * math.log(ink)
        fading *= 0.95
        swell = 0.0
        for i in range(n):
            grad[i, 3] -= pressure * 2 * wishes[i, 3] * work[i, 2] ** 2 / ink
            swell += grad[i, 3]
        # Adam: each coordinate moves at about the same pace, whatever the size of its gradient.
        speed[n, 0] += 0.25 * (swell - speed[n, 0])
        power[n, 0] += 0.05 * (swell * swell - power[n, 0])
        swell = -0.3 * stride * speed[n, 0] / math.sqrt(power[n, 0] / (1 - fading) + 1e-18)
        common += swell
        for i in range(n):
            for axis in range(4):
                speed[i, axis] += 0.25 * (grad[i, axis] - speed[i, axis])
                power[i, axis] += 0.05 * (grad[i, axis] ** 2 - power[i, axis])
                pace = 3.5 if axis == 2 else 0.7 if axis == 3 else 1.0
                scale = math.sqrt(power[i, axis] / (1 - fading) + 1e-18)
                pose[i, axis] -= pace * stride * speed[i, axis] / scale
            stray = min(max(pose[i, 3] + swell - common - wishes[i, 0], wishes[i, 1]), wishes[i, 2])
            pose[i, 3] = max(common + wishes[i, 0] + stray, wishes[i, 5])
            pose[i, 2] = min(max(pose[i, 2], -wishes[i, 4]), wishes[i, 4])
            if wishes[i, 6]:
                along = max(pose[i, 0] * wishes[i, 7] + pose[i, 1] * wishes[i, 8], 0.3)
                pose[i, 0], pose[i, 1] = along * wishes[i, 7], along * wishes[i, 8]
        pressure *= ease
        stride *= slow
    return energy


@_compiled
def clearances(
    pose: Floats,
    fields: Fields,
    contours: Floats,
    ends: NDArray[np.int64],
    radii: Floats,
    walls: Floats,
    rim: float,
    gap: float,
) -> Floats:
    """The exact check: by how much each symbol clears the edge and its neighbours.

    Every point of every contour counts. The fields only pick the points that are near enough to
    measure, and tell inside from outside.
    """
    n = len(pose)
    spare, blur = np.zeros(n), np.zeros(n)
    world, close = np.zeros((len(contours), 2)), np.empty((2, 2, len(contours)))
    for i in range(n):
        size = math.exp(pose[i, 3])
        cos, sin = math.cos(pose[i, 2]) * size, math.sin(pose[i, 2]) * size
        # A contour runs through the middles of its pixels; the ink may reach their corners.
        blur[i], spare[i] = size * 0.0035, 1.0
        for p in range(ends[i], ends[i + 1]):
            x = world[p, 0] = pose[i, 0] + cos * contours[p, 0] - sin * contours[p, 1]
            y = world[p, 1] = pose[i, 1] + sin * contours[p, 0] + cos * contours[p, 1]
            room = rim - math.sqrt(x * x + y * y)
            for w in range(len(walls)):
                room = min(room, walls[w, 2] - walls[w, 0] * x - walls[w, 1] * y)
            spare[i] = min(spare[i], room - blur[i])
    found = np.zeros(2, np.int64)
    for i in range(n):
        for j in range(i):
            least = 1.0
            for side in range(2):
                a, b = (i, j) if side else (j, i)
                size = math.exp(pose[b, 3])
                c, s = math.cos(pose[b, 2]) / size, math.sin(pose[b, 2]) / size
                found[side], within = 0, 1.42 * gap + 0.03 * size
                reach = radii[b] * size + within
                for p in range(ends[a], ends[a + 1]):
                    qx, qy = world[p, 0] - pose[b, 0], world[p, 1] - pose[b, 1]
                    if qx * qx + qy * qy > reach * reach:
                        continue
                    distance = _distance(fields, b, c * qx + s * qy, c * qy - s * qx)[0] * size
                    if distance < -0.004 * size:
                        least = min(least, distance)
                    elif distance < within:
                        close[side, 0, found[side]] = world[p, 0]
                        close[side, 1, found[side]] = world[p, 1]
                        found[side] += 1
            squared = 1.0
            for p in range(found[0]):
                x, y = close[0, 0, p], close[0, 1, p]
                for q in range(found[1]):
                    squared = min(squared, (x - close[1, 0, q]) ** 2 + (y - close[1, 1, q]) ** 2)
            room = min(least, math.sqrt(squared)) - gap - blur[i] - blur[j]
            spare[i], spare[j] = min(spare[i], room / 2), min(spare[j], room / 2)
    return spare
