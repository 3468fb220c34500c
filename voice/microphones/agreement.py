"""How much two microphones have in common. Sound that comes straight from a mouth counts most."""

import numpy as np
from numpy.typing import NDArray

from voice.microphones.alignment import ACROSS_A_ROOM
from voice.microphones.levels import BAND_EDGES, BAND_WIDTHS, WINDOW, Bands, Spectra, band_amplitudes

_BAND = slice(BAND_EDGES[0], BAND_EDGES[-1])


def agreement(spectra: Spectra, backgrounds: Bands) -> NDArray[np.float64]:
    """For each microphone, the sum of its best correlation with each other one.

    `spectra` is indexed by window, microphone and frequency.
    """
    white, count = _whitened(spectra, backgrounds), len(backgrounds)
    rows, columns = np.triu_indices(count, 1)
    match = np.fft.irfft((white[:, columns] * white[:, rows].conj()).mean(axis=0)) * (WINDOW / 2)
    best = np.zeros((count, count))
    best[rows, columns] = np.roll(match, ACROSS_A_ROOM, axis=1)[:, : 2 * ACROSS_A_ROOM].max(axis=1)
    return np.asarray((best + best.T).sum(axis=1))


def _whitened(spectra: Spectra, backgrounds: Bands) -> Spectra:
    """Halfway to phase alone, so that neither one loud note nor the many frequencies of noise decide."""
    background = np.repeat(band_amplitudes(backgrounds), BAND_WIDTHS, axis=1)
    white = np.zeros_like(spectra)
    white[..., _BAND] = spectra[..., _BAND] / np.sqrt(np.abs(spectra[..., _BAND]) * background + 1e-20)
    return np.asarray(white / (np.linalg.norm(white, axis=-1, keepdims=True) + 1e-20), np.complex64)
