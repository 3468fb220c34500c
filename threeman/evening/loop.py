"""One evening's loop. Every source posts its work here, so that one thread owns the game."""

import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from threading import Thread
from typing import TypeVar

from threeman.errors import notify
from threeman.referee.call import Call
from threeman.referee.referee import Referee, Reply
from threeman.views import scribe
from threeman.views.pad import Pad

HEARTBEAT = 0.25  # seconds between looks at the clock
ASLEEP = 3.0  # a longer gap between two looks was the computer sleeping, and runs no clock

T = TypeVar("T")
Job = Callable[[], object]


class Evening:
    def __init__(self, referee: Referee, lacks: str = "") -> None:
        self.referee = referee
        self.audience: list[Callable[[Reply], None]] = []
        self.screens: list[Callable[[Pad], None]] = []
        self.terminal_taken = False  # by the live view, which shows trouble on the pad
        self._inbox: SimpleQueue[Job] = SimpleQueue()
        self._stopped = False
        self._step = 0
        self._standing: object = None  # the game and question that `_step` counts
        self._shown = Reply("", [])
        self._troubles = {"set-up": lacks}

    @property
    def over(self) -> bool:
        return self._stopped or self.referee.ended

    # Any thread may call these.

    def post(self, job: Job) -> None:
        self._inbox.put(job)

    def stop(self) -> None:
        self._stopped = True
        self.post(lambda: None)

    def follow(
        self, source: Iterable[T], handle: Callable[[T], object], ended: Callable[[Exception | None], object]
    ) -> None:
        """Handle each thing from a source that blocks, and then its end or its failure."""

        def relay() -> None:
            try:
                for item in source:
                    self.post(partial(handle, item))
            except Exception as error:
                self.post(partial(ended, error))
            else:
                self.post(partial(ended, None))

        Thread(target=relay, daemon=True).start()

    def tap(self, line: str, step: int) -> Future[bool]:
        """A line from a phone. It counts only if the pad still shows the step that it answers."""
        counted: Future[bool] = Future()

        def job() -> None:
            if counted.set_running_or_notify_cancel():
                if current := step == self._step:
                    self.read(line)
                counted.set_result(current)

        self.post(job)
        return counted

    # The rest belongs to the thread that runs the evening.

    def run(self) -> None:
        last = time.monotonic()
        while not self.over:
            with suppress(Empty):
                self._inbox.get(timeout=HEARTBEAT)()
            gap, last = time.monotonic() - last, time.monotonic()
            self.wait(gap if gap < ASLEEP else 0)

    def on_the_clock_of(self, blocks: Iterable[T], seconds_each: float) -> Iterator[T]:
        """A recording's blocks, with the evening run between them on the recording's time."""
        for block in blocks:
            while not self._inbox.empty():
                self._inbox.get()()
            if self.over:
                return
            self.wait(seconds_each)
            yield block

    def read(self, line: str) -> None:
        self.tell(self.referee.read(line))

    def hear(self, call: Call) -> None:
        self.tell(self.referee.hear(call))

    def wait(self, seconds: float) -> None:
        self.tell(self.referee.wait(seconds))

    def tell(self, reply: Reply | None) -> None:
        if reply is None:
            return
        journal = self.referee.moves.journal
        journal.save()  # nothing is announced that is not on disk
        if (disk := journal.trouble) != self._troubles.get("disk", ""):
            self._troubles["disk"] = disk
            reply = reply._replace(said=[*reply.said, disk or "The game is saved again."])
        for listener in self.audience:
            listener(reply)
        if reply.heard or reply.said:
            self._shown = reply
        self.refresh()

    def note_trouble(self, source: str, line: str) -> None:
        """Trouble with a part, or "" when it is over."""
        self._troubles[source] = line
        if not self.terminal_taken:
            notify(line or f"The {source} is working again.")
        self.refresh()

    def refresh(self) -> None:
        if (standing := (self.referee.game, self.referee.proposal)) != self._standing:
            self._step, self._standing = self._step + 1, standing
        if self.screens:
            notice = " ".join(filter(None, self._troubles.values()))
            pad = scribe.pad(self.referee, self._step, self._shown, notice)
            for show in self.screens:
                show(pad)
