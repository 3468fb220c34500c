"""Keeps the referee from hearing its own voice, without making it deaf to a call over it.

"Four and five" is both an announcement and a command, so even a faint echo is too much. There are three
defences. The echo's waveform is subtracted. What is left is masked, frequency by frequency. And nothing
passes at all unless the microphone is clearly louder than the whole echo could make it: that test trusts
neither of the others, so the referee is safe before they have learnt the room, and when they fail.
"""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from voice.audio import BLOCK, Samples
from voice.echo.comfort_noise import ComfortNoise
from voice.echo.path import HISTORY, EchoPath
from voice.echo.spectra import BINS, Power, Spectra, power, ratio, spectra, waveform

TAIL = HISTORY // BLOCK  # blocks for which the voice may still be in the air
SPEECH_BAND = slice(3, 100)  # 150 Hz to 5 kHz
MARGIN = 3.0  # times the expected echo, above which a frequency holds something else
NOISE_MARGIN = 2.0

# In frames.
CALLER_NEEDED = 3  # with a caller in them, to let anything through
ONSET = 14  # let through before those, and so the delay while the referee speaks
LINGER = 20  # let through after them
SOFT_ENDING = 80  # for which a caller who is softer than the echo is still followed

# How much of the echo the canceller leaves.
LEAK_MEMORY = 0.97
LEAK_MARGIN = 3.0
LEAST_LEAK = 0.01
HARMFUL = 1.5  # times louder after cancelling than before: the room has changed


class Frame(NamedTuple):
    spectrum: Spectra
    keep: Power  # the share of each frequency's power that is not echo
    harmless: bool  # any echo in it is below the room's noise


class EchoFilter:
    def __init__(self) -> None:
        self._path = EchoPath()
        self._comfort_noise = ComfortNoise()
        self._tail = 0
        self._heard = self._cancelled = np.zeros(BLOCK, np.float32)  # the block before
        self._held: deque[Frame] = deque()
        self._overlap: Samples | None = None
        self._callers: deque[bool] = deque(maxlen=ONSET + LINGER)
        self._since_loud = SOFT_ENDING
        self._left = self._expected = np.ones(BINS)  # running sums of the echo, after and before cancelling

    @property
    def deaf(self) -> bool:
        """The referee is speaking, and does not yet know how loud its echo is."""
        return self._tail > 0 and not self._path.known

    def feed(self, heard: Samples, played: Sequence[Samples]) -> list[Samples]:
        """Take the microphone's next block and all that was played since its last. Gives the blocks now due.

        As many come out as go in, a little late while the referee speaks and untouched otherwise.
        """
        self._path.follow(heard, played)
        if any(block.any() for block in played):
            if not self._tail:
                self._comfort_noise.measure()
            self._tail = TAIL
        elif not self._tail:
            self._comfort_noise.note(heard)
            self._heard = self._cancelled = heard
            return [heard]
        self._tail -= 1
        frame = self._judge(heard)
        self._held.append(frame)
        if self._tail:
            return self._release(len(self._held) - ONSET)
        due = [*self._release(len(self._held)), heard]
        self._overlap = None
        self._callers.clear()
        return due

    def _judge(self, heard: Samples) -> Frame:
        noise = self._comfort_noise.noise
        echo = self._path.expect(noise)
        cancelled = self._path.cancel(heard)
        (raw,) = spectra(np.concatenate([self._heard, heard]))
        (clean,) = spectra(np.concatenate([self._cancelled, cancelled]))
        self._heard, self._cancelled = heard, cancelled
        if self._path.surprised:  # what seemed a caller was the echo, and it has not gone out yet
            self._held = deque(held._replace(keep=np.zeros(BINS)) for held in self._held)
            self._callers.clear()
        if echo is None:
            self._callers.append(False)
            self._left = self._expected
            return Frame(raw, np.zeros(BINS), harmless=False)

        before, after, residue = power(raw), power(clean), echo * self._leak()
        if after.sum() > HARMFUL * before.sum():
            clean, after, residue = raw, before, echo
        loud = self._exceeds(before, echo)
        going_on = self._open() and self._exceeds(after, residue)
        self._since_loud = 0 if loud else self._since_loud + 1
        self._callers.append(loud or (going_on and self._since_loud < SOFT_ENDING))
        harmless = NOISE_MARGIN * echo[SPEECH_BAND].sum() < noise[SPEECH_BAND].sum()
        if not (loud or going_on or harmless):
            self._left = LEAK_MEMORY * self._left + after - noise
            self._expected = LEAK_MEMORY * self._expected + echo
        return Frame(clean, (1 - residue / (after + 1e-12)).clip(0), harmless)

    def _exceeds(self, heard: Power, echo: Power) -> bool:
        excess = (heard - MARGIN * echo).clip(0)
        return bool((excess - echo - NOISE_MARGIN * self._comfort_noise.noise)[SPEECH_BAND].sum() > 0)

    def _leak(self) -> Power:
        return (LEAK_MARGIN * ratio(self._left, self._expected)).clip(LEAST_LEAK, 1)

    def _open(self) -> bool:
        return sum(self._callers) >= CALLER_NEEDED

    def _release(self, count: int) -> list[Samples]:
        blocks = []
        for _ in range(count):
            spectrum, keep, harmless = self._held.popleft()
            keep = keep * (harmless or self._open())
            sound = waveform(np.sqrt(keep) * spectrum + np.sqrt(1 - keep) * self._comfort_noise.invent())
            if self._overlap is not None:  # the first frame starts with a block that has already gone out
                blocks.append(self._overlap + sound[:BLOCK])
            self._overlap = sound[BLOCK:]
        return blocks
