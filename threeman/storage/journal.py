"""A game's file as it is written. Only its user can read it, and only one referee can write it."""

import os
from contextlib import suppress
from pathlib import Path

import msgspec

from threeman.errors import UserError
from threeman.storage import paths
from threeman.storage.format import Codec, Header, signed
from threeman.storage.history import Entry, History
from threeman.storage.locks import InUse, Lock
from threeman.storage.reading import read


class Journal:
    """With no path, the game is not saved."""

    def __init__(self, path: Path | None, header: Header, history: History | None = None) -> None:
        self.path, self.header, self.history = path, header, history or History()
        self._lock = Lock(path) if path else None
        self._codec = Codec(header)
        self.size = 0  # of the whole lines on disk
        self._unsaved = bytearray(signed(msgspec.json.encode(header)))

    @classmethod
    def resume(cls, path: Path) -> tuple["Journal", list[str]]:
        """The journal, and what was lost to damage."""
        held = Lock(path)
        try:
            held.acquire()
        except InUse:
            raise UserError("That game is open in another referee. Close that one first.") from None
        except OSError:
            pass  # a folder that cannot be written, which `save` reports
        try:
            saved = read(path)
        except UserError:
            held.release()
            raise
        with suppress(OSError):
            paths.make_private(path.parent)
        journal = cls(path, saved.header, saved.history)
        journal._lock, journal._codec, journal.size = held, saved.codec, saved.size
        journal._unsaved.clear()
        return journal, saved.lost

    @property
    def name(self) -> str:
        """What the store knows it by."""
        return self.path.name if self.path else self.header.started.isoformat()

    @property
    def has_unsaved(self) -> bool:
        return bool(self._unsaved)

    def record(self, entry: Entry) -> None:
        self.history.add(entry)
        if self.path:
            self._unsaved += self._codec.encode(entry)

    def save(self) -> None:
        """Returns once every entry is synced. After an `OSError` they are kept for the next try."""
        if not (self.path and self._lock):
            return
        if self.size and not self._is_whole(self.path):
            self._start_again()
        if not self._unsaved:
            return
        if not (self.size and self._lock.is_held):
            paths.make_private(self.path.parent)
            self._lock.acquire()
        with open(self.path, "ab", opener=paths.private) as file:
            file.truncate(self.size)  # drops a torn line
            file.write(self._unsaved)
            file.flush()
            os.fsync(file.fileno())
        self.size, self._unsaved = self.size + len(self._unsaved), bytearray()

    def close(self) -> None:
        if self._lock:
            self._lock.release()

    def _start_again(self) -> None:
        """The file has been deleted or cut, so all of it is to be written."""
        self._codec, self.size = Codec(self.header), 0
        self._unsaved = bytearray(signed(msgspec.json.encode(self.header)))
        self._unsaved += b"".join(map(self._codec.encode, self.history.entries()))

    def _is_whole(self, path: Path) -> bool:
        with suppress(FileNotFoundError):
            return path.stat().st_size >= self.size
        return False
