"""Undoing a cheap microphone's faults, with no delay. Sound that has none of them passes unchanged."""

from collections import deque

import numpy as np
from numpy.typing import NDArray

from voice.audio import BLOCK, RATE, Samples

OPPOSED = -0.5  # a correlation between channels
CHANNEL_MEMORY = 2  # seconds
SLIGHT_OFFSET = 0.001

SPAN = 10  # blocks, which hold whole cycles of either mains
KEPT = 10 * SPAN
MAINS = np.concatenate([np.arange(hertz - 0.4, hertz + 0.4, 0.01) for hertz in (50, 60)])
HUMMING = 0.6  # the share of the power in the pauses that makes a hum worth removing
LEARNING = 0.08  # the share of its error that the hum's model takes up in a quiet block
FADED = 0.2  # of the room's power, below which a hum is over

_HARMONICS = np.outer(MAINS, np.arange(1, RATE // 2 // 61))
_COARSE, _FINE = 2**15, 2**19  # points in a spectrum: to notice a hum, and then to place it
_TINY = 1e-12


class Mixer:
    """Channels to mono. One that is wired against the first would cancel it, so it is turned over."""

    def __init__(self, rate: float) -> None:
        self._memory = CHANNEL_MEMORY * rate
        self._covariance = np.zeros(0)  # of each channel with the first

    def mix(self, frames: Samples) -> Samples:
        if frames.shape[1] == 1:
            return frames[:, 0]
        if len(self._covariance) != frames.shape[1]:
            self._covariance = np.zeros(frames.shape[1])
        centred = frames - frames.mean(axis=0)
        self._covariance = self._covariance * np.exp(-len(frames) / self._memory) + centred[:, 0] @ centred
        signs = np.where(self._covariance < OPPOSED * self._covariance[0], -1, 1)
        return frames @ (signs / len(signs)).astype(np.float32)


class Conditioner:
    """Takes a steady offset, and the hum or buzz of the mains, out of a stream of blocks."""

    def __init__(self) -> None:
        self.hum: Hum | None = None
        self._offset = np.float32(0)
        self._recent: deque[Samples] = deque(maxlen=KEPT)
        self._count = 0

    def clean(self, block: Samples) -> Samples:
        if not block.any():  # muted or gated, along with its faults
            return block
        if not self._count and abs(block.mean()) > block.std():
            self._set_offset(block.mean())
        elif self._count and self._count % SPAN == 0:
            self._survey(np.reshape(self._recent, (-1, SPAN * BLOCK)))
        self._count += 1
        self._recent.append(block)
        return self.hum.cancel(block - self._offset) if self.hum else block - self._offset

    def _set_offset(self, offset: float) -> None:
        self._offset = np.float32(offset if abs(offset) > SLIGHT_OFFSET else 0)

    def _survey(self, spans: Samples) -> None:
        self._set_offset(float(np.median(spans.mean(axis=1))))
        if self.hum and self.hum.faded:
            self.hum = None
        # A hum that is there from the start is found at once. One that begins later can wait a moment.
        due = self._count < KEPT or self._count % (KEPT // 2) == 0
        if due and not self.hum and len(spans) > 1 and (hertz := _mains(spans - self._offset)):
            self.hum = Hum(hertz)
            for block in self._recent:
                self.hum.cancel(block - self._offset)


def _mains(spans: Samples) -> float | None:
    """The frequency of the mains, if its harmonics are most of the sound. Quiet spans count the most."""
    powers = np.mean(spans**2, axis=1) + _TINY
    weights = 1 / powers / np.sum(1 / powers)
    weighted = (spans * weights[:, None]).ravel() / spans.shape[1]

    def shares(points: int) -> NDArray[np.float32]:
        harmonics = np.fft.rfft(weighted, points)[np.rint(_HARMONICS * points / RATE).astype(int)]
        return np.asarray(2 * np.sum(np.abs(harmonics) ** 2, axis=1) / (weights @ powers))

    steady = np.sum(powers < 2 * powers.min()) > 1  # one span alone may be a vowel
    return float(MAINS[shares(_FINE).argmax()]) if steady and shares(_COARSE).max() > HUMMING else None


class Hum:
    """Every harmonic of the mains, learnt in the pauses and subtracted throughout."""

    def __init__(self, hertz: float) -> None:
        self.hertz = hertz
        self._orders = np.arange(int(RATE / 2 / hertz))
        self._amplitudes = np.zeros(len(self._orders), complex)
        self._phase = 0.0
        self._powers: deque[float] = deque(maxlen=SPAN)  # of what is left of each block
        self._levels: deque[float] = deque(maxlen=KEPT)  # their means, as a buzz may miss a block

    @property
    def faded(self) -> bool:
        return bool(np.sum(np.abs(self._amplitudes[1:]) ** 2) / 2 < FADED * min(self._levels))

    def cancel(self, block: Samples) -> Samples:
        step = 2 * np.pi * self.hertz / RATE
        waves = np.vander(np.exp(1j * (self._phase + step * np.arange(BLOCK))), len(self._orders), True)
        self._phase += step * BLOCK
        left: Samples = block - np.einsum("nk,k", waves, self._amplitudes).real.astype(np.float32)
        power = float(left @ left) / BLOCK + _TINY
        self._powers.append(power)
        self._levels.append(sum(self._powers) / len(self._powers))

        error = np.einsum("n,nk", left, waves).conj() * 2 / BLOCK
        rate = LEARNING * min(1, 4 * min(self._levels) / power)
        if len(self._levels) * LEARNING < 1:
            rate = 1 / (len(self._levels) + 1)
        else:
            self._follow(error, rate)
        self._amplitudes += rate * error
        return left if left @ left < 4 * (block @ block) else block  # the hum has just stopped

    def _follow(self, error: NDArray[np.complex128], rate: float) -> None:
        """The mains wanders, and every harmonic then slips in proportion to its order."""
        slope = 1j * self._orders * self._amplitudes
        slip = np.vdot(slope, error).real / (np.vdot(slope, slope).real + _TINY)
        self.hertz += rate**2 / 2 * slip * RATE / BLOCK / (2 * np.pi)
