"""Lining one microphone up with another by what both have heard, as no phone's clock can be trusted."""

from collections import deque

import numpy as np

from voice.audio import RATE
from voice.microphones.track import Track

# In samples.
STRETCH = 3 * RATE // 2  # what one survey compares
REACH = RATE  # how far apart two microphones may be found
ACROSS_A_ROOM = 192  # how much the answer may depend on where the sound came from
NEARBY = RATE // 20
SOON, IN_A_WHILE = RATE // 2, 2 * RATE  # until the next survey
# Between two surveys that confirm each other. Closer ones would share a chance match.
LEAST_APART, MOST_APART = 0.9 * RATE, 6 * RATE

FFT_SIZE = 40_960
LIKELY, CERTAIN = 5, 10  # standard deviations by which a match stands out from those nearby
FOLLOWING = 0.25  # the share of a small error that is corrected, so that the talkers average out
MOST_MISSES = 20  # surveys of a busy room with no match

_TAPER = np.minimum(1, 8 * np.hanning(STRETCH)).astype(np.float32)  # or the edges would match each other
_SPEECH_BAND = np.abs(np.fft.rfftfreq(FFT_SIZE, 1 / RATE) - 3700) < 3500


def clock_error(track: Track, guide: Track) -> tuple[int, float]:
    """How far the track must be moved, by phase correlation, and how much that answer stands out."""
    sounds = [each.latest(STRETCH) for each in (track, guide)]
    if min(map(np.count_nonzero, sounds)) < STRETCH / 3:  # any two beginnings match
        return 0, 0.0
    own, other = (np.fft.rfft(sound * _TAPER, FFT_SIZE) for sound in sounds)
    cross = other * own.conj()
    match = np.abs(np.roll(np.fft.irfft(cross * _SPEECH_BAND / (np.abs(cross) + 1e-12)), REACH)[: 2 * REACH])
    best = int(match.argmax())
    chance = np.sqrt(np.mean(match[max(best - NEARBY, 0) : best + NEARBY] ** 2))
    return guide.end + best - REACH - track.end, float(match[best] / (chance + 1e-12))


class Alignment:
    """Keeps a track lined up through drift and lost sound."""

    def __init__(self, track: Track, lined_up: bool = False) -> None:
        self.lined_up = lined_up
        self.due = 0.0
        self._track = track
        self._unconfirmed = deque[tuple[float, int]](maxlen=4)  # large errors, and when each was found
        self._misses = 0

    @property
    def apart(self) -> bool:
        """It does not hear what the others do."""
        return self._misses >= MOST_MISSES

    def survey(self, guide: Track, now: float) -> None:
        error, clarity = clock_error(self._track, guide)
        self._misses += guide.levels.busy[-1]
        if clarity > LIKELY:
            if self.lined_up and abs(error) < ACROSS_A_ROOM:
                self._move(round(FOLLOWING * error))
            elif clarity > CERTAIN or self._was_found_before(error, now):
                self._move(error)
            else:
                self._unconfirmed.append((now, error))
        self.lined_up &= not self.apart
        self.due = now + (SOON if self._misses or self._unconfirmed or not self.lined_up else IN_A_WHILE)

    def _was_found_before(self, error: int, now: float) -> bool:
        return any(
            LEAST_APART < now - then < MOST_APART and abs(error - old) < ACROSS_A_ROOM
            for then, old in self._unconfirmed
        )

    def _move(self, samples: int) -> None:
        self._track.end += samples
        self._unconfirmed.clear()
        self.lined_up, self._misses = True, 0
