"""The one form that sound takes inside this package: mono, 16 kHz, floats from -1 to 1."""

import numpy as np
from numpy.typing import NDArray

RATE = 16_000
BLOCK = 160  # 10 ms, the echo canceller's frame

Samples = NDArray[np.float32]


class AudioError(Exception):
    """A file, device or library that cannot be used. The message is one line, and names the cause."""
