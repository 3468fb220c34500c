"""Several microphones added up so that whoever is speaking stands out.

At each frequency, the weights are the main eigenvector of the microphones' recent covariance. So a room's
early echoes add up with the voice, which plain delays cannot do. The memory is short, so clocks may drift.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from voice.audio import BLOCK, RATE, Samples
from voice.microphones.levels import BAND_EDGES, WINDOW, Spectra, band_amplitudes, has_gap
from voice.microphones.track import Track

STEP = 2 * BLOCK  # samples between frames
FRAME = 2 * STEP
MEMORY_S = 0.35
ITERATIONS = 3  # towards the eigenvector
# With another microphone: what unrelated noises may show, and from where a microphone counts in full
CHANCE_COHERENCE, FULL_COHERENCE = 0.27, 0.35
TAKES_OVER = 1.2  # times as loud as the lead

_TAPER = np.sin(np.pi * (np.arange(FRAME, dtype=np.float32) + 0.5) / FRAME)  # twice over, frames sum to one
_FREQUENCIES = np.arange(STEP + 1) * WINDOW / FRAME  # in the units of the bands' edges
_MIDDLES = (BAND_EDGES[:-1] + BAND_EDGES[1:]) / 2
_SPEECH = slice(*np.searchsorted(_FREQUENCIES, BAND_EDGES[[0, -1]]))


class Beam:
    """For one set of microphones. The first one's background keeps its level and tone."""

    def __init__(self, tracks: Sequence[Track]) -> None:
        self.tracks, self._lead = tracks, 0
        self._covariance = np.zeros((STEP + 1, len(tracks), len(tracks)), np.complex64)
        self._overlap: Samples = np.zeros(STEP, np.float32)

    def step(self, start: int) -> Samples:
        """The stream's next step. It reads a whole frame from there."""
        frames = np.array([track.read(start, FRAME) for track in self.tracks])
        backgrounds = np.array([_background(track) for track in self.tracks], np.float32)
        heard = (np.fft.rfft(frames * _TAPER) / backgrounds).T.astype(np.complex64)
        self._covariance *= 1 - STEP / RATE / MEMORY_S
        self._covariance += heard[:, :, None] * heard[:, None].conj()
        weights = self._weights(self._trust(np.array([not has_gap(frame) for frame in frames])))
        added = (weights.conj() * heard).sum(axis=1) * backgrounds[0]
        sound = (np.fft.irfft(added) * _TAPER).astype(np.float32)
        sound[:STEP] += self._overlap
        self._overlap = sound[STEP:]
        return sound[:STEP].clip(-1, 1)

    def _trust(self, is_whole: NDArray[np.bool_]) -> NDArray[np.float32]:
        """From 0 to 1. A microphone that is knocked or rubbed is loud with a sound that no other has."""
        speech = abs(self._covariance[_SPEECH])
        amplitudes = speech.diagonal(0, 1, 2) ** 0.5
        coherence = speech.sum(axis=0) / (amplitudes.T @ amplitudes + 1e-12)
        np.fill_diagonal(coherence, 0)
        trust = np.interp(coherence.max(axis=1), (CHANCE_COHERENCE, FULL_COHERENCE), (0, 1)) * is_whole
        trust[is_whole.argmax()] += 1 - trust.max()  # with nothing heard in common, the first is used alone
        return np.asarray(trust, np.float32)

    def _weights(self, trust: NDArray[np.float32]) -> Spectra:
        """They start from the loudest microphone, so that the sum keeps its timing at every frequency."""
        loudness = self._covariance[_SPEECH].diagonal(0, 1, 2).real.sum(axis=0) * trust
        if loudness.max() > TAKES_OVER * loudness[self._lead]:
            self._lead = int(loudness.argmax())
        weights = np.zeros(self._covariance.shape[:2], np.complex64)
        weights[:, self._lead] = 1
        for _ in range(ITERATIONS):
            weights = trust * np.einsum("fmn,fn->fm", self._covariance, weights)
            weights /= np.linalg.norm(weights, axis=1, keepdims=True) + 1e-12
        return weights


def _background(track: Track) -> NDArray[np.float64]:
    """Its amplitude at each frequency."""
    return np.interp(_FREQUENCIES, _MIDDLES, band_amplitudes(track.levels.background))
