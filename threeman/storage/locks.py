"""Locks between programs, by SQLite's own: it works on every system, and ends with its process."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from threeman.storage import paths

RETRY_SECONDS = 0.02


class Locks:
    """One referee to a saved game."""

    def __init__(self, on_disk: bool) -> None:
        self._on_disk = on_disk
        self._held: dict[str, sqlite3.Connection] = {}

    def acquire(self, game: str) -> bool:
        """False if a referee has it open. A disk that has no room for the lock stops nobody."""
        if game in self._held:
            return False
        try:
            lock = sqlite3.connect(self._file(game), 0, isolation_level=None, check_same_thread=False)
        except (OSError, sqlite3.OperationalError):
            lock = sqlite3.connect(":memory:", check_same_thread=False)
        try:
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                lock.close()
                return False
        self._held[game] = lock
        return True

    def release(self, game: str) -> None:
        if lock := self._held.pop(game, None):
            lock.close()
            if self._on_disk:
                with suppress(OSError):
                    (paths.locks() / game).unlink()

    def release_all(self) -> None:
        for game in [*self._held]:
            self.release(game)

    def is_held(self, game: str) -> bool:
        if game not in self._held and not os.path.lexists(paths.locks() / game):
            return False
        if is_free := self.acquire(game):
            self.release(game)
        return not is_free

    def _file(self, game: str) -> Path | str:
        if not self._on_disk:
            return ":memory:"
        paths.locks().mkdir(paths.PRIVATE_FOLDER, parents=True, exist_ok=True)
        return paths.locks() / game


@contextmanager
def exclusively(job: str) -> Iterator[None]:
    """Waits until no other program is doing that job."""
    locks = Locks(on_disk=True)
    while not locks.acquire(job):
        time.sleep(RETRY_SECONDS)
    try:
        yield
    finally:
        locks.release(job)
