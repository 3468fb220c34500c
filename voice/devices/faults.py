"""Telling the table what is wrong with the sound, once, and when it is over."""

import threading
from collections.abc import Callable


class Faults:
    """Several things can go wrong with one device. Reports the newest that stands, or "" when none does."""

    def __init__(self, on_trouble: Callable[[str], None]) -> None:
        self.current = ""
        self._on_trouble = on_trouble
        self._standing: dict[str, str] = {}
        self._lock = threading.Lock()

    def begin(self, topic: str, line: str) -> None:
        with self._lock:
            self._standing[topic] = line
            self._report()

    def end(self, topic: str) -> None:
        with self._lock:
            if self._standing.pop(topic, None):
                self._report()

    def _report(self) -> None:
        newest = next(reversed(self._standing.values()), "")
        if newest != self.current:
            self.current = newest
            self._on_trouble(newest)
