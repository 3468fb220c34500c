"""The microphone, as blocks."""

import contextlib
import functools
import queue
import time
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from voice import system
from voice.audio import BLOCK, RATE, Samples
from voice.closing import Closeable
from voice.conditioning import Conditioner
from voice.devices.discovery import Kind
from voice.devices.faults import Faults
from voice.devices.stream import RETRY_S, Stream
from voice.framing import Framer

BACKLOG = 10 * RATE // BLOCK  # blocks kept for a reader that has fallen behind
# Seconds of exact zeros that mean a dead microphone. One with a noise gate gives them in every pause.
DEAD_AT_FIRST_S, DEAD_AFTER_SOUND_S, DEAD_IF_GATED_S = 3, 20, 120
GATE_S = 0.3  # of zeros which, if sound follows, show that there is a gate
DEAD = "The microphone gives only silence. Check that it is not muted."


class Timed(NamedTuple):
    """A block, and the monotonic time at which it crossed to or from its device."""

    at: float
    block: Samples


class Microphone(Closeable):
    """Raises AudioError if there is none. Later faults go to `on_trouble`, and "" follows when they end."""

    def __init__(self, device: str | None, on_trouble: Callable[[str], None]) -> None:
        self.conditioner = Conditioner()
        self._faults = Faults(on_trouble)
        self._chunks: queue.Queue[tuple[float, Samples, int] | None] = queue.Queue(BACKLOG)
        self._closed = False
        self._zeros, self._dead_after = 0, DEAD_AT_FIRST_S
        self._stream = Stream(Kind.MICROPHONE, device, self._enqueue, self._faults)

    @property
    def working(self) -> bool:
        return not (self._closed or self._faults.current)

    def blocks(self) -> Iterator[Timed]:
        """Everything that it hears until it is closed, and silence while it is gone."""
        # The rate may differ after a device is plugged back in.
        framer = functools.cache(lambda rate: Framer(rate, self.conditioner))
        while not self._closed:
            try:
                chunk = self._chunks.get(timeout=RETRY_S)
            except queue.Empty:
                for _ in range(round(RETRY_S * RATE / BLOCK) if self._stream.gone else 0):
                    yield Timed(time.monotonic(), np.zeros(BLOCK, np.float32))
                continue
            if chunk is None:
                return
            at, frames, rate = chunk
            for block in framer(rate).feed(frames):
                self._check_alive(block)
                yield Timed(at, block)

    def close(self) -> None:
        self._closed = True
        self._stream.close()
        with contextlib.suppress(queue.Full):
            self._chunks.put_nowait(None)

    def _check_alive(self, block: Samples) -> None:
        seconds = self._zeros * BLOCK / RATE
        if block.any():
            self._dead_after = max(
                self._dead_after, DEAD_IF_GATED_S if seconds > GATE_S else DEAD_AFTER_SOUND_S
            )
            self._faults.end("dead")
        elif seconds == self._dead_after:
            self._faults.begin("dead", f"{DEAD} {system.privacy_hint()}")
        self._zeros = 0 if block.any() else self._zeros + 1

    def _enqueue(self, frames: Samples, rate: int) -> None:
        with contextlib.suppress(queue.Full):
            self._chunks.put_nowait((time.monotonic(), frames.copy(), rate))
