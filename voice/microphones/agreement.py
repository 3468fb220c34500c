"""How much two microphones have in common. Sound that comes straight from a mouth counts most."""

import numpy as np
from numpy.typing import NDArray

from voice.microphones.alignment import ACROSS_A_ROOM
from voice.microphones.levels import BAND_EDGES, WINDOW, Bands, Spectra

CHANCE_AGREEMENT = 0.12  # what one window of unrelated noises may show

_BAND = slice(BAND_EDGES[0], BAND_EDGES[-1])
_WIDTHS = np.diff(BAND_EDGES)


def compare(spectra: Spectra, backgrounds: Bands) -> tuple[NDArray[np.float64], NDArray[np.int64]]:
    """For each pair of microphones, their best correlation, and how much later the column's has that sound.

    `spectra` is indexed by window, microphone and frequency.
    """
    white, count = _whitened(spectra, backgrounds), len(backgrounds)
    rows, columns = np.triu_indices(count, 1)
    match = np.fft.irfft((white[:, columns] * white[:, rows].conj()).mean(axis=0)) * (WINDOW / 2)
    match = np.concatenate([match[:, -ACROSS_A_ROOM:], match[:, :ACROSS_A_ROOM]], axis=1)
    agreement, delays = np.zeros((count, count)), np.zeros((count, count), np.int64)
    agreement[rows, columns], delays[rows, columns] = match.max(axis=1), match.argmax(axis=1) - ACROSS_A_ROOM
    return agreement + agreement.T, delays - delays.T


def _whitened(spectra: Spectra, backgrounds: Bands) -> Spectra:
    """Halfway to phase alone, so that neither one loud note nor the many frequencies of noise decide."""
    background = np.repeat(np.sqrt(backgrounds / _WIDTHS), _WIDTHS, axis=1)
    white = np.zeros_like(spectra)
    white[..., _BAND] = spectra[..., _BAND] / np.sqrt(np.abs(spectra[..., _BAND]) * background + 1e-20)
    return np.asarray(white / (np.linalg.norm(white, axis=-1, keepdims=True) + 1e-20), np.complex64)
