"""Sound as overlapping frames of two blocks each, by frequency."""

import numpy as np
from numpy.typing import NDArray

from voice.audio import BLOCK, Samples

FRAME = 2 * BLOCK
BINS = BLOCK + 1
WINDOW = np.sin(np.pi * (np.arange(FRAME) + 0.5) / FRAME)  # applied twice, the overlaps sum to one

Spectra = NDArray[np.complex128]
Power = NDArray[np.float64]


def frames(samples: Samples) -> Samples:
    """A row for each frame, a block apart, the last one ending where the samples do."""
    blocks = samples[len(samples) % BLOCK :].reshape(-1, BLOCK)
    return np.concatenate([blocks[:-1], blocks[1:]], axis=1)


def spectra(samples: Samples) -> Spectra:
    return np.fft.rfft(frames(samples) * WINDOW)


def power(spectrum: Spectra) -> Power:
    return (spectrum * spectrum.conj()).real


def waveform(spectrum: Spectra) -> Samples:
    """Back to sound. Its first half is to be added to the second half of the frame before."""
    return (np.fft.irfft(spectrum) * WINDOW).astype(np.float32)


def ratio(heard: Power, source: Power) -> Power:
    """At each frequency, taken together with its neighbours to steady it."""
    above, below = (np.convolve(side.clip(0), np.ones(3), "same") for side in (heard, source))
    return np.asarray(above / (below + 1e-12))
