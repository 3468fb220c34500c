"""From any rate, channel count and chunk size to this package's blocks."""

import numpy as np
import soxr

from voice.audio import BLOCK, RATE, Samples


class Framer:
    """Turns a stream of (frames, channels) chunks into blocks, keeping what is left over for the next."""

    def __init__(self, rate: float) -> None:
        self._resampler = soxr.ResampleStream(rate, RATE, 1)
        self._rest = np.zeros(0, np.float32)

    def feed(self, frames: Samples) -> Samples:
        """The blocks now complete, one to a row."""
        channels = frames.shape[1]
        mono = frames @ np.full(channels, 1 / channels, np.float32)
        return self._cut(self._resampler.resample_chunk(mono))

    def finish(self) -> Samples:
        """The last blocks, padded with silence."""
        tail = self._resampler.resample_chunk(np.zeros(0, np.float32), last=True)
        return self._cut(np.pad(tail, (0, -(len(self._rest) + len(tail)) % BLOCK)))

    def _cut(self, samples: Samples) -> Samples:
        samples = np.concatenate([self._rest, samples])
        whole = len(samples) - len(samples) % BLOCK
        self._rest = samples[whole:]
        return samples[:whole].reshape(-1, BLOCK)
