"""From any rate, channel count and chunk size to this package's blocks."""

import numpy as np
import soxr

from voice.audio import BLOCK, RATE, Samples
from voice.conditioning import Conditioner, Mixer


class Framer:
    """Turns (frames, channels) chunks into conditioned blocks, keeping what is left over for the next."""

    def __init__(self, rate: float, conditioner: Conditioner | None = None) -> None:
        self._conditioner = conditioner or Conditioner()
        self._mixer = Mixer(rate)
        self._resampler = soxr.ResampleStream(rate, RATE, 1)
        self._rest = np.zeros(0, np.float32)

    def feed(self, frames: Samples) -> list[Samples]:
        """The blocks now complete."""
        return self._cut(self._resampler.resample_chunk(self._mixer.mix(frames)))

    def finish(self) -> list[Samples]:
        """The last blocks, padded with silence."""
        tail = self._resampler.resample_chunk(np.zeros(0, np.float32), last=True)
        padding = -(len(self._rest) + len(tail)) % BLOCK
        blocks = self._cut(np.pad(tail, (0, padding)))
        if padding:
            blocks[-1][-padding:] = 0  # taking a fault out of the padding would leave a click
        return blocks

    def _cut(self, samples: Samples) -> list[Samples]:
        samples = np.concatenate([self._rest, samples])
        whole = len(samples) - len(samples) % BLOCK
        self._rest = samples[whole:]
        return [self._conditioner.clean(block) for block in samples[:whole].reshape(-1, BLOCK)]
