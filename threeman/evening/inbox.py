"""How every other thread reaches the one that owns the game."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from queue import SimpleQueue
from threading import Thread
from typing import NamedTuple

from threeman.referee.call import KEYBOARD, Call, Reply, Source
from threeman.referee.noticed import NearlyHeard, Thrown, Uncalled

HEARTBEAT = 0.25  # seconds between looks at the clock


class Typed(NamedTuple):
    """A line, which only the game's thread can parse, as its meaning depends on the moment."""

    line: str
    source: Source = KEYBOARD


class Trouble(NamedTuple):
    part: str
    line: str  # empty when it is over


class Wake(NamedTuple):
    """Only time has passed."""


class Stop(NamedTuple):
    """The input has ended, or has failed."""

    error: Exception | None = None


Message = Call | Typed | Trouble | Thrown | Uncalled | NearlyHeard | Wake | Stop
Answer = Future[Reply | None]
Posted = tuple[float, Message, Answer]


class Inbox:
    """Messages are stamped with the evening's clock, which is a recording's own when one is played."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.clock = clock
        self.open = True
        self._queue: SimpleQueue[Posted] = SimpleQueue()

    def post(self, message: Message) -> Answer:
        answer = Answer()
        self._queue.put((self.clock(), message, answer))
        return answer

    def close(self) -> None:
        """End the evening now, whatever is waiting. A signal handler may call it."""
        self.open = False
        self.post(Wake())

    def __iter__(self) -> Iterator[Posted]:
        while (posted := self._queue.get()) and self.open:
            if posted[-1].set_running_or_notify_cancel():
                yield posted

    def feed(
        self, name: str, post_all: Callable[[], None], failed: Callable[[Exception], Message] = Stop
    ) -> None:
        """Run a source of messages that blocks, on a thread of its own."""

        def run() -> None:
            try:
                post_all()
            except Exception as error:
                self.post(failed(error))

        Thread(target=run, name=name, daemon=True).start()

    def keep_time(self) -> None:
        while self.open:
            time.sleep(HEARTBEAT)
            self.post(Wake())
