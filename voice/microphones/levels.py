"""How loud a microphone usually is, so that microphones of any gain and tone can be compared."""

from collections import deque

import numpy as np
from numpy.typing import NDArray

from voice.audio import RATE, Samples

WINDOW = 4096  # samples, about a syllable
BAND_EDGES = np.rint(np.geomspace(250, 6000, 11) * WINDOW / RATE).astype(int)
BAND_WIDTHS = np.diff(BAND_EDGES)
REMEMBERED = 60  # windows: 15 s
QUIET, LOUD = 0.2, 0.9  # quantiles
# In a quiet room the background is each microphone's own hiss, which says nothing about its gain.
DEEPEST_BACKGROUND = 10**-1.5  # of the loud windows' power
BUSY = 2.5  # times the quiet windows' power
GAP = 80  # samples of exact zeros that mean lost sound

Spectra = NDArray[np.complex64]
Bands = NDArray[np.float64]

_TAPER = np.minimum(1, 2 * np.hanning(WINDOW)).astype(np.float32)


def spectra(windows: Samples) -> Spectra:
    return np.asarray(np.fft.rfft(windows * _TAPER), np.complex64)


def band_powers(spectrum: Spectra) -> Bands:
    power = spectrum.real**2 + spectrum.imag**2
    return np.asarray(np.add.reduceat(power, BAND_EDGES, axis=-1)[..., :-1] + 1e-12, np.float64)


def band_amplitudes(powers: Bands) -> Bands:
    """Of one frequency in each band."""
    return np.sqrt(powers / BAND_WIDTHS)


def has_gap(sound: Samples) -> bool:
    return not sound[len(sound) % GAP :].reshape(-1, GAP).any(axis=1).all()


class Levels:
    def __init__(self) -> None:
        self.background: Bands = np.ones(len(BAND_EDGES) - 1)
        self.busy = deque([False], maxlen=REMEMBERED)  # whether each window held more than a steady noise
        self.activity = 0  # how many did
        self._windows = deque[Bands](maxlen=REMEMBERED)

    def measure(self, window: Samples) -> None:
        if has_gap(window):
            return
        self._windows.append(band_powers(spectra(window)))
        ranked = np.sort(self._windows, axis=0)
        quiet, loud = (ranked[int(quantile * len(ranked))] for quantile in (QUIET, LOUD))
        self.background = np.maximum(quiet, DEEPEST_BACKGROUND * loud)
        self.busy.append(bool(np.mean(self._windows[-1] / quiet) > BUSY))
        self.activity = sum(self.busy)
