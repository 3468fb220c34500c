"""What the room sounds like when nobody is speaking."""

from collections import deque

import numpy as np

from voice.audio import Samples
from voice.echo.spectra import BINS, Power, Spectra, power, spectra

REMEMBERED = 500  # blocks, enough to reach back past the call that is being answered
LULLS = (0.1, 0.6)  # the share of frames, from the quietest up, that count as the background
FAINT = 1e-7  # a frame's power where nothing better is known


class ComfortNoise:
    """Stands in for sound that is withheld. Silence would drag down the listener's noise floor."""

    def __init__(self) -> None:
        self.noise: Power = np.full(BINS, FAINT)
        self._lulls = self.noise[None]
        self._blocks: deque[Samples] = deque(maxlen=REMEMBERED)
        self._random = np.random.default_rng(0)

    def note(self, block: Samples) -> None:
        """Take a block that has no echo in it."""
        if block.any():  # a muted microphone says nothing about the room
            self._blocks.append(block)

    def measure(self) -> None:
        if len(self._blocks) > 1:
            frames = power(spectra(np.concatenate(self._blocks)))
            low, high = (int(share * len(frames)) for share in LULLS)
            self._lulls = frames[frames.sum(axis=1).argsort()[low : high + 1]] + FAINT
            self.noise = self._lulls.mean(axis=0)

    def invent(self) -> Spectra:
        """A frame of noise, at twice the power because such frames overlap incoherently."""
        lull: Power = self._lulls[self._random.integers(len(self._lulls))]
        return np.asarray(np.sqrt(2 * lull) * np.exp(2j * np.pi * self._random.random(BINS)))
