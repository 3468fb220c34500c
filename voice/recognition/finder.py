"""Where one speaker's words begin and end amid other talk, by a small recurrent network.

At each step it says whether an utterance has just ended, when, and where that utterance began.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from voice.audio import Samples
from voice.recognition.features import STEP_S, Features
from voice.weights import Array, Weights, dense, stored

WEIGHTS = Path(__file__).with_suffix(".npz")
# In steps
LAGS = range(4, 31)  # since an end, for which the network reports it
HINDSIGHT = 12  # after a start, at which the network describes it
LONGEST = 240  # back from that description
START_BLUR, END_BLUR = 5, 6  # to each side of an edge. Noise and echoes hide an end the more.

_STARTS = 3  # reported for one end


class Utterance(NamedTuple):
    """What may be all that one speaker said. Times are seconds from the stream's start."""

    start: float
    end: float
    began: float  # the chance that it began there, if it ended there
    ended: float  # the chance that it ended there


class Finder:
    """For one stream."""

    def __init__(self, weights: Weights | None = None) -> None:
        self._weights, self._features = weights or stored(WEIGHTS), Features()
        self._steps = 0
        self._states = np.zeros((2, self._weights["first.weight_hh_l0"].shape[1]), np.float32)
        self._keys = np.zeros((0, len(self._weights["key.bias"])), np.float32)  # the latest first

    def add(self, sound: Samples) -> list[Utterance]:
        """The likeliest end of the last second, with each likely start. The sound is whole steps."""
        spectra = np.maximum(self._layer("input", self._features.add(sound)), 0)
        for x in np.maximum(self._layer("hidden", spectra), 0):
            self._states[0] = self._recur("first", x, self._states[0])
            self._states[1] = self._recur("second", *self._states)
            summary = np.maximum(self._layer("summary", self._states.ravel()), 0)
            self._keys = np.vstack([self._layer("key", summary), self._keys[: LONGEST - 1]])
            self._steps += 1
        return [*self._utterances(summary)]

    def _utterances(self, summary: Array) -> Iterator[Utterance]:
        lags = _softmax(self._layer("lag", summary))[1:]  # the first is for no end at all
        lag, ended = next(_peaks(lags, END_BLUR))
        end = (self._steps - LAGS[lag] - 0.5) * STEP_S
        keys = self._keys + self._weights["distances"][: len(self._keys)]
        for back, began in _peaks(_softmax(keys @ self._layer("query", summary)), START_BLUR):
            if (start := max(self._steps - HINDSIGHT - back - 0.5, 0) * STEP_S) < end:
                yield Utterance(start, end, began, ended)

    def _layer(self, name: str, x: Array) -> Array:
        return dense(self._weights, name, x)

    def _recur(self, name: str, x: Array, state: Array) -> Array:
        """One step of a gated recurrent unit, as PyTorch lays it out."""
        new, old = (
            (self._weights[f"{name}.weight_{side}_l0"] @ y + self._weights[f"{name}.bias_{side}_l0"]).reshape(
                3, -1
            )
            for side, y in (("ih", x), ("hh", state))
        )
        reset, update = (1 + np.tanh((new[:2] + old[:2]) / 2)) / 2
        return np.asarray(update * state + (1 - update) * np.tanh(new[2] + reset * old[2]))


def _softmax(scores: Array) -> Array:
    odds = np.exp(scores - scores.max(-1, keepdims=True))
    return np.asarray(odds / odds.sum(-1, keepdims=True))


def _peaks(chances: Array, blur: int) -> Iterator[tuple[int, float]]:
    """The likeliest places, each with the chance of all the places within its blur."""
    chances = chances.copy()
    for _ in range(_STARTS):
        middle = int(np.convolve(chances, np.ones(2 * blur + 1))[blur:-blur].argmax())
        near = chances[(first := max(middle - blur, 0)) : middle + blur + 1]
        yield first + int(near.argmax()), float(near.sum())
        near[:] = 0
