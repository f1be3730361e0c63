"""The forward pass of DINOv2-small, a vision transformer, in NumPy."""

import threading
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from onematch.symbols.subject import blas

Floats = NDArray[np.float32]

PATCH, WIDTH, HEADS, LAYERS = 14, 384, 6, 12
LONG_SIDE = 32  # patches
_HEAD = WIDTH // HEADS
_TAPPED = (5, 8, 11)  # the layers whose outputs the head reads
# The work is split the same way on any number of cores, so that a photo always gets one cut.
_BLOCKS = 4
_MEAN, _SPREAD = np.array([[0.485, 0.456, 0.406], [0.229, 0.224, 0.225]], np.float32)
_TURN = threading.Lock()  # one photo at a time has every core, which also bounds the memory


class Features(NamedTuple):
    patches: Floats  # rows × columns × 3 WIDTH: three layers, the last one last
    attention: Floats  # rows × columns × HEADS: where the class token looks; even is 1


class _Dense(NamedTuple):
    matrix: Floats
    bias: Floats

    def __call__(self, rows: Floats) -> Floats:
        result = rows @ self.matrix.T
        result += self.bias
        return result


class _Layer(NamedTuple):
    ask: _Dense  # queries, keys and values
    mix: _Dense
    widen: _Dense
    narrow: _Dense


def _layer(weights: Mapping[str, Floats], index: int) -> _Layer:
    """Each norm's gain and each branch's scale are folded into the product beside it."""

    def get(name: str) -> Floats:
        return weights[f"encoder.layer.{index}.{name}"]

    def after(norm: str, name: str, scale: float = 1) -> _Dense:
        matrix = get(f"{name}.weight") * np.float32(scale)
        bias = get(f"{name}.bias") * np.float32(scale) + (matrix * get(f"{norm}.bias")).sum(axis=1)
        return _Dense(matrix * get(f"{norm}.weight"), bias)

    def before(scale: str, name: str) -> _Dense:
        gain = get(f"{scale}.lambda1")
        return _Dense(get(f"{name}.weight") * gain[:, None], get(f"{name}.bias") * gain)

    parts = [
        after("norm1", f"attention.attention.{name}", scale)
        for name, scale in (("query", _HEAD**-0.5), ("key", 1), ("value", 1))
    ]
    return _Layer(
        _Dense(*map(np.concatenate, zip(*parts, strict=True))),
        before("layer_scale1", "attention.output.dense"),
        after("norm2", "mlp.fc1"),
        before("layer_scale2", "mlp.fc2"),
    )


def _normal(rows: Floats) -> Floats:
    centred: Floats = rows - rows.mean(axis=1, keepdims=True)
    centred *= (np.einsum("ij,ij->i", centred, centred) / WIDTH + 1e-6)[:, None] ** -0.5
    return centred


def _gelu(values: Floats) -> Floats:
    """In place, by the tanh formula, and a few rows at a time so that they stay in the cache."""
    for start in range(0, len(values), 32):
        rows = values[start : start + 32]
        gate = rows * rows
        gate *= 0.0356774
        gate += 0.7978846
        gate *= rows
        np.tanh(gate, out=gate)
        gate += 1
        rows *= gate
        rows *= 0.5
    return values


def grid_for(width: int, height: int) -> tuple[int, int]:
    """How many patches across and down a photo is seen as."""
    across, down = (
        max(4, round(LONG_SIDE * side / max(width, height))) for side in (width, height)
    )
    return across, down


class Backbone:
    def __init__(self, weights: Mapping[str, Floats]) -> None:
        name = "embeddings.patch_embeddings.projection"
        self._embed = _Dense(weights[f"{name}.weight"].reshape(WIDTH, -1), weights[f"{name}.bias"])
        places = weights["embeddings.position_embeddings"][0]
        self._token = weights["embeddings.cls_token"][0] + places[:1]
        self._places = places[1:].reshape(37, 37, WIDTH)
        self._layers = [_layer(weights, index) for index in range(LAYERS)]
        self._gain, self._shift = weights["layernorm.weight"], weights["layernorm.bias"]

    def _tokens(self, pixels: NDArray[np.uint8]) -> Floats:
        down, across = pixels.shape[0] // PATCH, pixels.shape[1] // PATCH
        values = (pixels.astype(np.float32) / 255 - _MEAN) / _SPREAD
        patches = values.reshape(down, PATCH, across, PATCH, 3).transpose(0, 2, 4, 1, 3)
        places = cv2.resize(self._places, (across, down), interpolation=cv2.INTER_CUBIC)
        tokens = self._embed(patches.reshape(down * across, -1)) + places.reshape(-1, WIDTH)
        return np.concatenate([self._token, tokens])

    def __call__(self, pixels: NDArray[np.uint8]) -> Features:
        """`pixels` are RGB, and a whole number of patches each way."""
        threads = min(HEADS, cv2.getNumberOfCPUs())
        with _TURN, blas.single_threaded(), ThreadPoolExecutor(threads) as pool:
            patches, attention = self._run(self._tokens(pixels), pool)
        grid = (pixels.shape[0] // PATCH, pixels.shape[1] // PATCH, -1)
        return Features(patches.reshape(grid), attention.reshape(grid))

    def _run(self, tokens: Floats, pool: ThreadPoolExecutor) -> tuple[Floats, Floats]:
        count = len(tokens)
        blocks = [np.s_[count * n // _BLOCKS : count * (n + 1) // _BLOCKS] for n in range(_BLOCKS)]
        asked, heard = np.empty((count, 3, HEADS, _HEAD), np.float32), np.empty_like(tokens)
        attention, ones = np.empty((count - 1, HEADS), np.float32), np.ones(count, np.float32)

        def attend(head: int) -> None:
            queries, keys, values = (asked[:, part, head].copy() for part in range(3))
            for block in reversed(blocks):
                scores = queries[block] @ keys.T
                scores -= scores.max(axis=1, keepdims=True)
                np.exp(scores, out=scores)
                answer = scores @ values / (scores @ ones)[:, None]
                heard[block, head * _HEAD : (head + 1) * _HEAD] = answer
            attention[:, head] = scores[0, 1:] / (scores[0, 1:].mean() + 1e-20)

        def advance(block: slice, done: _Layer | None, coming: _Layer | None) -> None:
            rows = tokens[block]
            if done:
                rows += done.mix(heard[block])
                rows += done.narrow(_gelu(done.widen(_normal(rows))))
            if coming:
                asked[block] = coming.ask(_normal(rows)).reshape(-1, 3, HEADS, _HEAD)

        tapped = []
        steps = zip([None, *self._layers], [*self._layers, None], strict=True)
        for index, (done, coming) in enumerate(steps, -1):
            list(pool.map(advance, blocks, [done] * _BLOCKS, [coming] * _BLOCKS))
            if index in _TAPPED:
                tapped.append(_normal(tokens[1:]))
            if coming:
                list(pool.map(attend, range(HEADS)))
        tapped[-1] = tapped[-1] * self._gain + self._shift
        return np.concatenate(tapped, axis=1), attention
