"""Keeps the referee's own voice from its ears."""

from collections.abc import Sequence

import numpy as np

from voice.audio import BLOCK, Samples

TAIL = 70


class EchoFilter:
    def __init__(self) -> None:
        self._tail = 0
        self._noise = 1e-3

    @property
    def deaf(self) -> bool:
        return self._tail > 0

    def feed(self, heard: Samples, played: Sequence[Samples]) -> list[Samples]:
        self._tail = TAIL if any(block.any() for block in played) else max(0, self._tail - 1)
        if self.deaf:
            return [np.random.default_rng().normal(0, self._noise, BLOCK).astype(np.float32)]
        self._noise = min(self._noise * 1.01 + 1e-7, float(heard.std()))
        return [heard]
