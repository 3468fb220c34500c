"""Whether two moments of speech are in one voice, from one place. docs/training.md has the method."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from voice.audio import Samples

WEIGHTS = Path(__file__).with_name("voiceprint.npz")
FRAME, HOP = 512, 320  # samples
FINE, POOLED = 65, 6  # the bins up to 2 kHz show the pitch, and those above are pooled
FLOOR = 1e-4  # of the loudest frame's mean power
LAYERS = ("first", "second", "third")

Array = NDArray[np.float32]


def spectra(sound: Samples) -> Array:
    """The power in each band of each frame."""
    frames = sliding_window_view(sound, FRAME, -1)[..., ::HOP, :] * np.hanning(FRAME)
    power = np.abs(np.fft.rfft(frames)) ** 2
    high = power[..., FINE:].reshape(*power.shape[:-1], -1, POOLED).sum(-1)
    return np.concatenate([power[..., 1:FINE], high], -1, dtype=np.float32)


def voiceprint(sound: Samples) -> Array:
    """A unit vector. The product of two is near 1 for one speaker, and near 0 for two."""
    weights = _weights()
    power = spectra(np.pad(sound, (0, max(FRAME + 2 * HOP - len(sound), 0)))) + 1e-12
    x = np.log(power / power.mean(1).max() + FLOOR) / 4 + 1
    x = np.hstack([x[:-2], x[1:-1], x[2:]])
    for layer in LAYERS:
        x = np.maximum(x @ weights[f"{layer}.weight"].T + weights[f"{layer}.bias"], 0)
    heed = np.exp(x @ weights["heed.weight"][0])
    vector: Array = weights["last.weight"] @ (heed @ x / heed.sum()) + weights["last.bias"]
    return vector / np.linalg.norm(vector)


@cache
def _weights() -> dict[str, Array]:
    with np.load(WEIGHTS) as stored:
        return {name: weights.astype(np.float32) for name, weights in stored.items()}
