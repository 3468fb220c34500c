"""One referee to a saved game. SQLite's lock works on every system, and ends with its process."""

import sqlite3
from contextlib import suppress
from pathlib import Path

from threeman.storage import paths


class InUse(OSError):
    """Another referee has the game open."""


class Lock:
    def __init__(self, game: Path) -> None:
        self._path = game.with_suffix(".lock")
        self._held: sqlite3.Connection | None = None

    @property
    def is_held(self) -> bool:
        return self._held is not None

    def acquire(self) -> None:
        """Raises `InUse`, or another `OSError` if the folder cannot be written."""
        self.release()
        with suppress(FileExistsError):
            self._path.touch(paths.PRIVATE, exist_ok=False)
        try:
            self._held = sqlite3.connect(self._path, 0, isolation_level=None, check_same_thread=False)
            self._held.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.DatabaseError as error:
            self._disconnect()
            raise (InUse if error.sqlite_errorcode == sqlite3.SQLITE_BUSY else OSError)(error) from None

    def release(self) -> None:
        if self._held:
            self._disconnect()
            with suppress(OSError):
                self._path.unlink()

    def _disconnect(self) -> None:
        if self._held:
            self._held.close()
        self._held = None
