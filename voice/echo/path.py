"""The way from the speaker to the microphone: how late the echo comes, and how loud at each frequency."""

import heapq
import math
from collections import deque
from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from voice.audio import BLOCK, RATE, Samples
from voice.echo.canceller import LEAD, Canceller
from voice.echo.spectra import BINS, FRAME, Power, power, ratio, spectra

LONGEST_DELAY = 70 * BLOCK  # both devices' buffers, and a Bluetooth speaker's
STRETCH = 30 * BLOCK  # what one survey compares
HISTORY = LONGEST_DELAY + STRETCH
FFT_SIZE = 16_384
SURVEY_EVERY = 5  # blocks
SURVEYS_KEPT = 100
SURVEYS_NEEDED = 4  # before the echo's loudness counts as known
SURVEYS_TO_LOSE = 30  # with no echo found, after which the delay is unknown again
SPOKEN = 0.03  # the RMS of a stretch with enough of the voice in it to learn from
DISTINCT = 9  # standard deviations by which a true echo stands out from the other delays
NEARBY = 4 * BLOCK  # delays that differ by less are much alike
WANDER = 16  # samples by which the echo may move without the delay being changed
CHANCE_COHERENCE = 0.25  # how much of an unrelated sound a stretch of the voice seems to explain
LOUDER = 2  # times the expected power, at which the volume must have been turned up
REVERBERATION = 0.85  # power left after a block, in a room that takes 0.85 s to fall silent
QUIETEST = 0.25  # the share of surveys taken to hold nothing but echo

_TAPER = np.minimum(1, 8 * np.hanning(STRETCH))  # sharp edges would match every onset in the other signal
_VOICE_BAND = np.abs(np.fft.rfftfreq(FFT_SIZE, 1 / RATE) - 2600) < 2400


class Survey(NamedTuple):
    played: Power
    heard: Power  # above the room's noise
    gain: float  # over all frequencies


class EchoPath:
    """Learns from the referee's own speech. Every doubt is settled towards expecting more echo."""

    def __init__(self) -> None:
        self.surprised = False  # the latest block showed that the last few expectations were wrong
        self._played = np.zeros(HISTORY, np.float32)
        self._heard = np.zeros(HISTORY, np.float32)
        self._delay: int | None = None  # how far back in `_played` the end of `_heard` lies
        self._surveys: deque[Survey] = deque(maxlen=SURVEYS_KEPT)
        self._gain: Power | None = None
        self._canceller: Canceller | None = None
        self._ringing = np.zeros(BINS)
        self._blocks = 0
        self._misses = 0

    @property
    def known(self) -> bool:
        return self._gain is not None

    def follow(self, heard: Samples, played: Sequence[Samples]) -> None:
        """Take the microphone's next block, and all that has gone to the speaker since its last."""
        self._heard = np.concatenate([self._heard[BLOCK:], heard])
        self._played = np.concatenate([self._played, *played])[-HISTORY:]
        if self._delay is not None:
            self._delay += (len(played) - 1) * BLOCK  # the devices deliver in bursts of their own
            if not 0 <= self._delay <= LONGEST_DELAY:
                self._delay = None

    def cancel(self, heard: Samples) -> Samples:
        """The latest block, less as much of the echo's waveform as can be foreseen."""
        if self._delay is None or self._gain is None:
            self._canceller = None
            return heard
        self._canceller = self._canceller or Canceller(self._gain)
        played = np.concatenate([self._played, np.zeros(LEAD, np.float32)])
        return self._canceller.cancel(heard, played[: len(played) - self._delay])

    def expect(self, noise: Power) -> Power | None:
        """The most that the echo can have put into the latest frame, or None while that is unknown."""
        self._blocks += 1
        self.surprised = False
        if self._blocks % SURVEY_EVERY == 0:
            self._survey(noise)
        soonest, latest = self._delays()
        source = self._played[-latest - FRAME - BLOCK : HISTORY - max(0, soonest - BLOCK)]
        direct = power(spectra(source))
        self._ringing = REVERBERATION * self._ringing + (1 - REVERBERATION) * direct[1]
        return None if self._gain is None else self._gain * np.maximum(direct.max(axis=0), self._ringing)

    def _delays(self) -> tuple[int, int]:
        return (0, LONGEST_DELAY) if self._delay is None else (self._delay, self._delay)

    def _source(self, delay: int) -> Samples:
        """What would have caused the stretch just heard."""
        return self._played[-delay - STRETCH : HISTORY - delay]

    def _survey(self, noise: Power) -> None:
        found = self._find_delay()
        if found is not None:
            self.surprised = self._delay is not None and abs(found - self._delay) > NEARBY
            self._delay, self._misses = found, 0
        soonest, latest = self._delays()
        source = self._source(latest)
        if source.std() < SPOKEN:
            return
        if found is None and self._delay is not None:
            self._misses += 1
            if self._misses >= SURVEYS_TO_LOSE:
                self._delay = None
            return
        # With no delay known (headphones, perhaps), all the sound that could be this stretch's echo counts.
        played, heard = spectra(source), spectra(self._heard[soonest - latest - STRETCH :])
        cause, effect = power(played).sum(axis=0), power(heard).sum(axis=0) - len(heard) * noise
        if found is not None and self._gain is not None:
            coherent = power((heard * played.conj()).sum(axis=0)) / (cause + 1e-9)
            if coherent.sum() - CHANCE_COHERENCE * power(heard).sum() > LOUDER * self._gain @ cause:
                self.surprised = True
                self._surveys.clear()
        self._surveys.append(Survey(cause, effect, float(effect.sum() / cause.sum())))
        self._gain = self._fit() if len(self._surveys) >= SURVEYS_NEEDED else None

    def _find_delay(self) -> int | None:
        """By phase correlation, which neither a room's colour nor another voice can move."""
        blocks = self._heard[-STRETCH:].reshape(-1, BLOCK)
        # Every moment gets an equal say, or one clatter would match one consonant and outvote the rest.
        level = np.interp(np.arange(STRETCH), np.arange(BLOCK / 2, STRETCH, BLOCK), blocks.std(axis=1))
        heard = blocks.ravel() * _TAPER / (level + 1e-6)
        cross = np.fft.rfft(self._played, FFT_SIZE) * np.fft.rfft(heard, FFT_SIZE).conj()
        match = np.abs(np.fft.irfft(cross * _VOICE_BAND / (np.abs(cross) + 1e-9))[LONGEST_DELAY::-1])
        best = int(match.argmax())
        # As speech starts or ends, only a few delays have any of it to match, and they all stand out.
        nearby = match[max(0, best - NEARBY) : best + NEARBY]
        chance = np.sqrt(max(np.mean(match**2), np.mean(nearby**2)))
        if match[best] <= DISTINCT * chance or self._source(best).std() < SPOKEN:
            return None
        # The canceller needs a steady delay, so a reflection that is strongest for a moment is not followed.
        held = self._delay
        if held is not None and match[max(0, held - WANDER) : held + WANDER].max() > match[best] / 2:
            return held
        return best

    def _fit(self) -> Power:
        """Other sounds only ever add to the echo, so the quietest surveys are nearest the truth."""
        quietest = heapq.nsmallest(
            math.ceil(QUIETEST * len(self._surveys)), self._surveys, attrgetter("gain")
        )
        return ratio(
            np.sum([s.heard for s in quietest], axis=0), np.sum([s.played for s in quietest], axis=0)
        )
