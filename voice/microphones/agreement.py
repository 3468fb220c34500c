"""How much two microphones have in common. Sound that comes straight from a mouth counts most."""

import numpy as np
from numpy.typing import NDArray

from voice.microphones.alignment import ACROSS_A_ROOM
from voice.microphones.levels import BAND_EDGES, WINDOW, Bands, Spectra

_BAND = slice(BAND_EDGES[0], BAND_EDGES[-1])
_WIDTHS = np.diff(BAND_EDGES)


def agreement(spectra: Spectra, backgrounds: Bands) -> NDArray[np.float64]:
    """For each microphone, the sum of its best correlation with each other one.

    `spectra` is indexed by window, microphone and frequency.
    """
    white = _whitened(spectra, backgrounds)
    match = np.fft.irfft((white[:, None] * white[:, :, None].conj()).mean(axis=0)) * (WINDOW / 2)
    best = np.roll(match, ACROSS_A_ROOM, axis=-1)[..., : 2 * ACROSS_A_ROOM].max(axis=-1)
    return np.asarray(best.sum(axis=1) - best.diagonal())


def _whitened(spectra: Spectra, backgrounds: Bands) -> Spectra:
    """Halfway to phase alone, so that neither one loud note nor the many frequencies of noise decide."""
    background = np.repeat(np.sqrt(backgrounds / _WIDTHS), _WIDTHS, axis=1)
    white = np.zeros_like(spectra)
    white[..., _BAND] = spectra[..., _BAND] / np.sqrt(np.abs(spectra[..., _BAND]) * background + 1e-20)
    return np.asarray(white / (np.linalg.norm(white, axis=-1, keepdims=True) + 1e-20), np.complex64)
