"""The last few seconds of a stream, and how loud each part of them is."""

from math import log10

import numpy as np

from voice.audio import RATE, Samples
from voice.recognition.features import level

KEPT_S = 12
TALK = 0.85  # the share of the time at which the sound is softer than usual talk


class RecentSound:
    """Times are seconds from the stream's start."""

    def __init__(self) -> None:
        self._samples, self._dropped = np.zeros(0, np.float32), 0

    @property
    def now(self) -> float:
        return (self._dropped + len(self._samples)) / RATE

    def add(self, sound: Samples) -> None:
        self._dropped += (old := max(len(self._samples) - KEPT_S * RATE, 0))
        self._samples = np.concatenate([self._samples[old:], sound])

    def between(self, start: float, end: float) -> Samples:
        first, stop = (max(round(at * RATE) - self._dropped, 0) for at in (start, end))
        return self._samples[first:stop]

    def softer_db(self, start: float, end: float) -> float:
        """Than the talk around it."""
        return 20 * log10((level(self._samples, TALK) + 1e-5) / (level(self.between(start, end)) + 1e-5))
