"""The last few seconds of a stream, and how loud each part of them is."""

from math import log10

import numpy as np

from voice.audio import RATE, Samples
from voice.recognition.features import level

KEPT_S = 12
QUIET = 0.1  # the share of the time at which only the room is heard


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

    def above_the_room_db(self, sound: Samples) -> float:
        return 20 * log10((level(sound) + 1e-5) / (level(self._samples, QUIET) + 1e-5))
