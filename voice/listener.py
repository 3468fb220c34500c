"""From a stream of sound to the phrases said in it."""

from collections import deque
from collections.abc import Iterable, Iterator

import numpy as np

from voice.audio import Samples


def utterances(blocks: Iterable[Samples]) -> Iterator[tuple[Samples, float]]:
    """Each stretch of speech, and the time at which it was over."""
    sound: deque[Samples] = deque(maxlen=800)
    levels: deque[float] = deque(maxlen=300)
    start, last, now, floor = None, 0, 0, 0.0
    for now, block in enumerate(blocks, 1):
        sound.append(block)
        levels.append(float(block @ block) + 1e-7)
        if now % 10 == 1:
            floor = sorted(levels)[len(levels) // 4]
        if levels[-1] > 6 * floor:
            start, last = start or now, now
        if start and now - last >= 30:
            yield np.concatenate(list(sound)[start - now - 30 :]), now / 100
            start = None
    if start:
        yield np.concatenate(list(sound)[start - now - 30 :]), now / 100
