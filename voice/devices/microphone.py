"""The microphone, as blocks."""

import contextlib
import functools
import queue
import time
from collections.abc import Callable, Iterator
from typing import NamedTuple, Self

from voice.audio import BLOCK, RATE, Samples
from voice.devices.discovery import Kind
from voice.devices.faults import Faults
from voice.devices.stream import Stream
from voice.framing import Framer

BACKLOG = 10 * RATE // BLOCK  # blocks kept for a reader that has fallen behind
DEAD_AFTER = 3 * RATE // BLOCK  # blocks of exact zeros, which no live microphone gives
DEAD = "The microphone gives only silence. Check that it is not muted, and that this program may use it."


class Timed(NamedTuple):
    """A block, and the monotonic time at which it crossed to or from its device."""

    at: float
    block: Samples


class Microphone:
    """Raises AudioError if there is none. Later faults go to `on_trouble`, and "" follows when they end."""

    def __init__(self, device: str | None, on_trouble: Callable[[str], None]) -> None:
        self._faults = Faults(on_trouble)
        self._chunks: queue.Queue[tuple[float, Samples, int] | None] = queue.Queue(BACKLOG)
        self._closed = False
        self._stream = Stream(Kind.MICROPHONE, device, self._enqueue, self._faults)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def working(self) -> bool:
        return not (self._closed or self._faults.current)

    def blocks(self) -> Iterator[Timed]:
        """Everything that it hears, until it is closed."""
        framer = functools.cache(Framer)  # the rate may differ after a device is plugged back in
        zeros = 0
        while not self._closed and (chunk := self._chunks.get()):
            at, frames, rate = chunk
            for block in framer(rate).feed(frames):
                zeros = 0 if block.any() else zeros + 1
                if zeros == 0:
                    self._faults.end("dead")
                elif zeros == DEAD_AFTER:
                    self._faults.begin("dead", DEAD)
                yield Timed(at, block)

    def close(self) -> None:
        self._closed = True
        self._stream.close()
        with contextlib.suppress(queue.Full):
            self._chunks.put_nowait(None)

    def _enqueue(self, frames: Samples, rate: int) -> None:
        with contextlib.suppress(queue.Full):
            self._chunks.put_nowait((time.monotonic(), frames.copy(), rate))
