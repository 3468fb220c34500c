"""Sound as overlapping frames of two blocks each, by frequency."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from voice.audio import BLOCK, Samples

FRAME = 2 * BLOCK
BINS = BLOCK + 1
WINDOW = np.sin(np.pi * (np.arange(FRAME) + 0.5) / FRAME)  # applied twice, the overlaps sum to one

Spectra = NDArray[np.complex128]
Power = NDArray[np.float64]


def spectra(samples: Samples) -> Spectra:
    """A row for each frame, a block apart."""
    return np.fft.rfft(sliding_window_view(samples, FRAME)[::BLOCK] * WINDOW)


def power(spectrum: Spectra) -> Power:
    return spectrum.real**2 + spectrum.imag**2


def frame(spectrum: Spectra) -> Samples:
    """Back to sound. Its first half is to be added to the second half of the frame before."""
    return (np.fft.irfft(spectrum) * WINDOW).astype(np.float32)


def ratio(heard: Power, source: Power) -> Power:
    """At each frequency, taken together with its neighbours to steady it."""
    above, below = (np.convolve(side.clip(0), np.ones(3), "same") for side in (heard, source))
    return np.asarray(above / (below + 1e-12))
