"""Subtracts the echo's waveform, with a Kalman filter for each frequency that learns the room's response.

It is purely linear, so it cannot harm a call made over the voice. What it misses is left to `echo`.
"""

import numpy as np

from voice.audio import BLOCK, Samples
from voice.echo.spectra import BINS, FRAME, Power, frames, power

SPAN = 20  # blocks of the room's response that are modelled
LEAD = BLOCK + BLOCK // 2  # samples of it that come before the strongest arrival
FADING = 0.75  # how a response is expected to fall from block to block, until it is known
DRIFT = 0.002  # the share of the response that may change in a block


class Canceller:
    def __init__(self, gain: Power) -> None:
        self._response = np.zeros((SPAN, BINS), complex)
        self._prior = np.outer(FADING ** np.abs(np.arange(SPAN) - LEAD // BLOCK), gain + gain.mean())
        self._doubt = self._prior
        self._rest = np.zeros(BINS)  # the power of what the filter cannot explain

    def cancel(self, heard: Samples, source: Samples) -> Samples:
        """`source` is what was played, up to `LEAD` samples after the cause of this block's end."""
        played = np.fft.rfft(frames(source[-(SPAN + 1) * BLOCK :])[::-1].astype(float))
        left: Samples = (heard - np.fft.irfft((self._response * played).sum(axis=0))[BLOCK:]).astype(
            np.float32
        )
        error = np.fft.rfft(np.concatenate([np.zeros(BLOCK), left]))

        # While somebody talks the error is large for reasons of its own, and the step shrinks.
        self._rest = (self._rest + power(error)) / 2
        uncertain = self._doubt * power(played)
        total = uncertain.sum(axis=0) + 2 * self._rest + 1e-12
        step = np.fft.irfft(self._doubt * played.conj() * (error / total))
        self._response += np.fft.rfft(step[:, :BLOCK], FRAME)
        self._doubt = self._doubt * (1 - uncertain / total / 2)
        self._doubt += DRIFT * (power(self._response) + self._prior / 100 - self._doubt)
        return left
