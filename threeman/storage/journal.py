"""A game on disk: a header line, then a JSON line for each entry, each synced before it is announced."""

import os
from datetime import datetime
from pathlib import Path
from secrets import token_hex

import msgspec
from filelock import FileLock, Timeout

from engine.rules.rulebook import Rulebook
from engine.rules.schema import Option, RuleSet
from engine.values import Value
from threeman.errors import UserError
from threeman.storage import paths
from threeman.storage.history import History, Line

VERSION = 1


class Sound(Value):
    microphone: str | None = None
    speaker: str | None = None
    voice: str | None = None
    speed: float | None = None


class Header(Value):
    version: int
    started: datetime
    house: RuleSet  # a saved game carries its own rules
    options: dict[str, Option]
    source: str  # the rule set's name or file, for the next game
    sound: Sound = Sound()

    @classmethod
    def of(cls, rulebook: Rulebook, source: str, sound: Sound | None = None) -> "Header":
        now = datetime.now().astimezone()
        return cls(VERSION, now, rulebook.house, rulebook.options, source, sound or Sound())


class _Versioned(msgspec.Struct):
    version: int


# The header holds the rulebook, so a step need not.
_ENCODER = msgspec.json.Encoder(enc_hook=lambda _rulebook: "header")


class Journal:
    """With no path, the game is not saved."""

    def __init__(
        self, path: Path | None, header: Header, history: History | None = None, size: int = 0
    ) -> None:
        self.path, self.header, self.history = path, header, history or History()
        self.trouble = ""
        self._size = size  # of the whole lines on disk
        self._unsaved = b"" if size else _ENCODER.encode(header) + b"\n"
        self._lock = _lock(path) if path else None

    @classmethod
    def resume(cls, path: Path) -> "Journal":
        lock = _lock(path)
        try:
            lock.acquire()
        except Timeout:
            raise UserError("That game is open in another referee. Close that one first.") from None
        journal = cls(path, *read(path))
        journal._lock = lock
        return journal

    def record(self, line: Line) -> None:
        self.history.add(line)
        if self.path:
            self._unsaved += _ENCODER.encode(line) + b"\n"

    def save(self) -> None:
        """Never fails: what cannot be written is kept for the next try, and `trouble` says why."""
        if not (self.path and self._lock and self._unsaved):
            return
        try:
            if not self._lock.is_locked:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                self._lock.acquire()
            with self.path.open("ab") as file:
                file.truncate(self._size)  # drops a torn line
                file.write(self._unsaved)
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            self.trouble = f"I can't save the game: {error.strerror}. We can still play."
        else:
            self._size, self._unsaved, self.trouble = self._size + len(self._unsaved), b"", ""

    def close(self) -> None:
        if self._lock:
            self._lock.release()


def _lock(path: Path) -> FileLock:
    return FileLock(path.with_suffix(".lock"), blocking=False)


def new_path() -> Path:
    return paths.games() / f"{datetime.now():%Y-%m-%d-%H%M%S}-{token_hex(2)}.jsonl"


def saved() -> list[Path]:
    """The saved games, last played first. A file without a whole first step holds no game."""
    games = [path for path in paths.games().glob("*.jsonl") if _has_begun(path)]
    return sorted(games, key=lambda path: path.stat().st_mtime_ns, reverse=True)


def _has_begun(path: Path) -> bool:
    with path.open("rb") as file:
        return all(file.readline().endswith(b"\n") for _ in range(2))


def numbered(number: int) -> Path:
    if not (games := saved()):
        raise UserError("There is no saved game. Start one with `threeman play`.")
    if not 1 <= number <= len(games):
        raise UserError(f"There is no game {number}: `threeman games` lists the {len(games)} saved.")
    return games[number - 1]


def read(path: Path) -> tuple[Header, History, int]:
    """A saved game, and how many of its bytes are whole lines."""
    history = History()
    with path.open("rb") as file:
        first, number = file.readline(), 1
        try:
            if (version := msgspec.json.decode(first, type=_Versioned).version) != VERSION:
                raise UserError(f"{path} has format version {version}, which needs a newer threeman.")
            header, size = msgspec.json.decode(first, type=Header), len(first)
            rulebook = Rulebook(header.house, header.options)
            decoder = msgspec.json.Decoder(Line, dec_hook=lambda *_: rulebook)
            for line in file:
                number += 1
                if line.endswith(b"\n"):
                    history.add(decoder.decode(line))
                    size += len(line)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            if file.read(1) or not history.steps:  # only the last line can be torn
                raise UserError(f"{path} is damaged at line {number}: {error}") from None
    return header, history, size
