"""The last few seconds of sound, and where in them somebody speaks above the room."""

from math import log10
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from voice.audio import BLOCK, RATE, Samples
from voice.recognition import same_voice

TICK = BLOCK / RATE  # seconds

KEPT = 1200  # blocks
VOICE_BAND = (100, 7000)  # hertz
# The room is as loud as the quietest fifth of the last few seconds, unless all of the latest are louder,
# or a fifth of them are much quieter, or the lulls in unbroken talk are.
ROOM_BLOCKS, LATELY_BLOCKS, LOW, LULLS, HUSH_DB = 400, 150, 0.2, 0.03, 4
# In its first seconds the sound may be all call and no room, so the room is taken to be well below it.
UNHEARD, CALL_DB = 2.5, 20
TALK_SECONDS = 6  # for which the loudest speaker is remembered
BESIDE = 0.8  # seconds, within which the same voice is still the same utterance
STEP = 0.09  # seconds: spans that differ by less have the same speaker
PEAK_BLOCKS = 8  # a voice keeps its peak this long, and a click does not

ONSET_DB = 10.5  # above the room: worth decoding
SPEECH_DB = 8  # above the room: still speaking
DIN_DB = 18  # above the room: a speaker who is no further loses soft words in it
RANGE_DB = 24  # below the peak: an echo, or somebody far away
VOWEL_DB = 16  # below the peak: the faintest of a speaker's vowels
BACKGROUND_DB = 8  # below the loudest speaker: another conversation
BEST_DB = 20  # a peak at 4% of full scale

_WINDOW = np.hanning(3 * BLOCK).astype(np.float32)
_BAND = slice(*(hertz * len(_WINDOW) // RATE for hertz in VOICE_BAND))
_SILENT_DB = -60.0  # below the rounding noise of 16 bits
_SILENCE = 10 ** (_SILENT_DB / 10)


class Speech(NamedTuple):
    start: float
    end: float
    peak: float  # decibels


class Activity:
    """Times are seconds from the first block."""

    def __init__(self) -> None:
        self._sound = np.zeros((2 * KEPT, BLOCK), np.float32)
        self._levels = np.zeros(2 * KEPT)
        self._length = self._dropped = 0
        self._last = np.zeros(len(_WINDOW), np.float32)
        self._said_more: dict[tuple[int, int], tuple[float, float]] = {}  # until there is more sound
        self.room = self.loudest = _SILENT_DB

    @property
    def now(self) -> float:
        return (self._dropped + self._length) * TICK

    def add(self, block: Samples) -> None:
        if self._length == 2 * KEPT:
            self._sound[:KEPT], self._levels[:KEPT] = self._sound[KEPT:], self._levels[KEPT:]
            self._length, self._dropped = KEPT, self._dropped + KEPT
        self._sound[self._length] = block
        self._last = np.concatenate([self._last[BLOCK:], block])
        band = np.fft.rfft(self._last * _WINDOW)[_BAND]
        power = np.vdot(band, band).real
        # A muted microphone's room is the same when it comes back, but a gate's pauses must let it fall.
        self._levels[self._length] = 10 * log10(power) if power > _SILENCE else max(self.room - 1, _SILENT_DB)
        self._length += 1
        self._said_more.clear()
        if self._length % 10 == 3:
            self._follow_the_room()

    def _follow_the_room(self) -> None:
        levels = self._levels[: self._length]
        usual, lately = np.sort(levels[-ROOM_BLOCKS:]), np.sort(levels[-LATELY_BLOCKS:])
        self.loudest = self.peak(self.now - TALK_SECONDS, self.now)
        hushed = min(lately[int(len(lately) * LOW)], usual[int(len(usual) * LULLS)]) + HUSH_DB
        self.room = float(max(min(usual[int(len(usual) * LOW)], hushed), lately[0]))
        if self.now < UNHEARD:
            self.room = min(self.room, float(usual[-1]) - CALL_DB)

    def sound(self, peak: float, start: float, end: float) -> Samples:
        """That span, with a speaker of that peak at the level that the recogniser hears best."""
        gain: float = 10 ** ((BEST_DB - peak) / 20)
        return self._sound[self._span(start, end)].ravel() * gain

    def levels(self, start: float, end: float) -> NDArray[np.float64]:
        """In decibels, one for each block."""
        return self._levels[self._span(start, end)]

    def peak(self, start: float, end: float) -> float:
        """The level that a voice keeps up in that span."""
        levels = sorted(self.levels(start, end).tolist()) or [self.room]
        return float(levels[-min(PEAK_BLOCKS, len(levels) // 3 + 1)])

    def loudness(self, start: float, end: float) -> float:
        """The level of the mean power in that span."""
        levels = self.levels(start, end)
        return 10 * log10(np.mean(10 ** (levels / 10))) if len(levels) else self.room

    def voiced(self, peak: float, start: float, end: float) -> float:
        """The seconds of that span in which a speaker of that peak is plainly speaking."""
        faint = max(self.room + SPEECH_DB, peak - VOWEL_DB)
        return float(((self.levels(start, end) - faint) / 6).clip(0, 1).sum()) * TICK

    def said_more(self, start: float, end: float) -> tuple[float, float]:
        """The log odds that whoever speaks in that span spoke just before it, and that they go on."""
        if (key := (round(start / STEP), round(end / STEP))) not in self._said_more:
            around, words = self._span(start - BESIDE, end + BESIDE), self._span(start, end)
            first, last = ((block - around.start) * BLOCK for block in (words.start, words.stop))
            self._said_more[key] = same_voice.said_more(self._sound[around].ravel(), first, last)
        return self._said_more[key]

    def stands_out(self, since: float) -> bool:
        """Whether anyone since then has been about as loud as the loudest of the last few seconds."""
        return self.peak(since, self.now) > self.loudest - BACKGROUND_DB

    def lull(self, start: float, peak: float) -> float:
        """1 if a whole second of the last few before that time had no talk, and 0 if none came near it."""
        talk = self.levels(start - TALK_SECONDS + 1, start) > max(self.room + SPEECH_DB, peak - VOWEL_DB)
        second = round(1 / TICK)
        least = np.convolve(talk, np.ones(second), "valid").min() if len(talk) > 2 * second else 0
        return max(1 - 4 * float(least) / second, 0)

    def in_a_din(self, peak: float) -> bool:
        return peak - self.room < DIN_DB

    def speech(self, since: float) -> Speech | None:
        """From the first speech after that time to the last, pauses included."""
        levels = self.levels(since, self.now)
        if len(levels) < PEAK_BLOCKS or levels.max() < self.room + ONSET_DB:
            return None
        peak = np.partition(levels, -PEAK_BLOCKS)[-PEAK_BLOCKS]
        if peak < self.room + ONSET_DB:
            return None
        (loud,) = np.nonzero(levels > self._audible(peak))
        first = self.now - len(levels) * TICK
        return Speech(first + int(loud[0]) * TICK, first + int(loud[-1]) * TICK, float(peak))

    def onset(self, since: float, peak: float) -> float:
        """When the first sound after that time comes that a speaker of that peak could have made."""
        (loud,) = np.nonzero(self.levels(since, self.now) > self._audible(peak))
        return max(since, 0) + int(loud[0] if len(loud) else 0) * TICK

    def _audible(self, peak: float) -> float:
        return max(self.room + SPEECH_DB, peak - RANGE_DB)

    def _span(self, start: float, end: float) -> slice:
        first, last = (min(max(round(time / TICK) - self._dropped, 0), self._length) for time in (start, end))
        return slice(first, last)
