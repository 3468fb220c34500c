"""Whether the speaker of some words said more beside them. docs/training.md has the method."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from voice.audio import Samples
from voice.weights import Array, Weights, dense, stored

WEIGHTS = Path(__file__).with_name("same_voice.npz")
FRAME, HOP = 512, 320  # samples
FINE, POOLED = 65, 6  # the bins up to 2 kHz show the pitch, and those above are pooled
FLOOR = 1e-4  # of the mean power of the words' loudest frame
REACHES = (1, 2, 4, 8, 16)  # frames back and ahead, for each layer
EDGE = 3  # frames within the words that count as beside them


def spectra(sound: Samples) -> Array:
    """The power in each band of each frame."""
    frames = sliding_window_view(sound, FRAME, -1)[..., ::HOP, :] * np.hanning(FRAME).astype(np.float32)
    power = np.abs(np.fft.rfft(frames)) ** 2
    high = power[..., FINE:].reshape(*power.shape[:-1], -1, POOLED).sum(-1)
    return np.concatenate([power[..., 1:FINE], high], -1, dtype=np.float32)


def said_more(sound: Samples, start: int, end: int) -> tuple[float, float]:
    """The log odds that whoever speaks between those samples spoke just before, and that they go on."""
    power = spectra(np.pad(sound, (0, FRAME))) + 1e-12
    first = min(start // HOP, len(power) - 1)
    words = slice(first, max(end // HOP, first + 1))
    x = np.log(power / power[words].mean(1).max() + FLOOR) / 4 + 1
    x = _layer("second", _layer("first", _with_neighbours(x, 1)).clip(0)).clip(0)
    voices, attention = _layer("voice", x), np.exp(_layer("attention", x[words])[:, 0])
    voice, within = attention @ voices[words], np.zeros((len(x), 1), np.float32)
    within[words] = 1
    x = _layer("compare", np.hstack([x, voices * voice / np.linalg.norm(voice), within]))
    for reach in REACHES:
        x = x + _layer(f"reach{reach}", _with_neighbours(x.clip(0), reach))
    before, after, _ = _layer("last", x.clip(0)).T
    sides = before[: first + EDGE], after[max(min(words.stop, len(x)) - EDGE, 0) :]
    return float(np.logaddexp.reduce(sides[0])), float(np.logaddexp.reduce(sides[1]))


def _with_neighbours(x: Array, reach: int) -> Array:
    padded = np.pad(x, ((reach, reach), (0, 0)))
    return np.hstack([padded[: -2 * reach], x, padded[2 * reach :]])


def _layer(name: str, x: Array) -> Array:
    return dense(_weights(), name, x)


@cache
def _weights() -> Weights:
    return stored(WEIGHTS)
