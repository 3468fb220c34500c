"""Recordings and pipes that began together, as one stream on their own clock."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from threading import Condition, Thread

from voice import files
from voice.audio import Samples
from voice.microphones.chooser import Chooser, in_step

MAX_WAIT_S = 0.5  # for a pipe that has nothing while another has sound
READ_AHEAD = 200  # blocks


class RecordedMicrophones:
    """Each is named by its owner. A bad file fails here, and a bad pipe when it is read."""

    def __init__(self, paths: Mapping[str, Path]) -> None:
        self._sounds = {owner: files.blocks(path) for owner, path in paths.items()}
        self._may_stall = len(paths) > 1 and any(map(files.is_stream, paths.values()))
        self._chooser = Chooser()

    def blocks(self) -> Iterator[Samples]:
        return self._chooser.blocks((as_they_come if self._may_stall else in_step)(self._sounds))

    def owner(self, start_s: float, end_s: float) -> str | None:
        """Whose microphone the talker in that part of the stream sat at, if that is clear."""
        return self._chooser.nearest(start_s, end_s) or None


class _Pipe(Thread):
    """Reads ahead, so that waiting for one pipe never holds up whoever writes to another."""

    def __init__(self, sound: Iterable[Samples], changed: Condition) -> None:
        super().__init__(name="pipe", daemon=True)
        self.waiting = deque[Samples]()
        self.taken = 0
        self.ended = False
        self.error: Exception | None = None
        self._sound, self._changed = sound, changed
        self.start()

    def run(self) -> None:
        try:
            for block in self._sound:
                with self._changed:
                    self._changed.wait_for(lambda: len(self.waiting) < READ_AHEAD)
                    self.waiting.append(block)
                    if len(self.waiting) == 1:
                        self._changed.notify_all()
        except Exception as error:
            self.error = error
        with self._changed:
            self.ended = True
            self._changed.notify_all()

    def take(self, until: int) -> list[Samples]:
        """The blocks that have come, up to that many in all."""
        if self.error:
            raise self.error
        if len(self.waiting) == READ_AHEAD:
            self._changed.notify_all()
        blocks = [self.waiting.popleft() for _ in range(min(len(self.waiting), until - self.taken))]
        self.taken += len(blocks)
        return blocks


def as_they_come(sounds: Mapping[str, Iterable[Samples]]) -> Iterator[tuple[str, Samples]]:
    """In step, except that a pipe which has stalled is not waited for until it catches up."""
    changed = Condition()
    pipes = {source: _Pipe(sound, changed) for source, sound in sounds.items()}
    everyone = pipes.values()
    step = 0

    def any_has_news() -> bool:
        return any(pipe.waiting or pipe.error for pipe in everyone) or all(pipe.ended for pipe in everyone)

    def all_have_kept_up() -> bool:
        return all(pipe.waiting or pipe.ended or pipe.taken < step for pipe in everyone)

    while True:
        with changed:
            changed.wait_for(any_has_news)
            changed.wait_for(all_have_kept_up, MAX_WAIT_S)
            arrivals = [(source, block) for source, pipe in pipes.items() for block in pipe.take(step + 1)]
        if not arrivals:
            return
        step = max(pipe.taken for pipe in everyone)
        yield from arrivals
