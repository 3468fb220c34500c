"""One microphone's recent sound, placed on the clock that all of them share."""

import numpy as np

from voice.audio import RATE, Samples
from voice.microphones.levels import WINDOW, Levels

KEPT = 12 * RATE  # enough to look back over a call


class Track:
    """Times are in samples."""

    def __init__(self, source: str, end: int) -> None:
        self.source = source
        self.end = end  # when its latest sample was in the air. Lining the track up moves this.
        self.levels = Levels()
        self._samples = np.zeros(2 * KEPT, np.float32)
        self._filled = KEPT
        self._unmeasured = 0

    def add(self, block: Samples) -> None:
        if self._filled + len(block) > len(self._samples):
            self._samples[:KEPT] = self.latest(KEPT)
            self._filled = KEPT
        self._samples[self._filled : self._filled + len(block)] = block
        self._filled += len(block)
        self.end += len(block)
        self._unmeasured += len(block)
        if self._unmeasured >= WINDOW:
            self._unmeasured = 0
            self.levels.measure(self.latest(WINDOW))

    def latest(self, count: int) -> Samples:
        return self._samples[self._filled - count : self._filled]

    def read(self, start: int, count: int) -> Samples:
        """A copy, with silence for whatever is forgotten or yet to come."""
        sound, first = np.zeros(count, np.float32), start - (self.end - KEPT)
        known = self.latest(KEPT)[max(first, 0) : max(first + count, 0)]
        sound[max(-first, 0) :][: len(known)] = known
        return sound
