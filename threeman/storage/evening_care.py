"""The evening's care, read from the ends of its saved games."""

import mmap
import os
import time
from contextlib import suppress
from pathlib import Path

import msgspec

from engine import care
from engine.game import Care, Seat
from threeman.storage import paths
from threeman.storage.format import Damaged, decoded, signed

EVENING_SECONDS = 12 * 3600
_OUTSIDE_GAMES = "care.json"


class _Table(msgspec.Struct):
    seats: tuple[Seat, ...]
    care: Care = Care()


class _Line(msgspec.Struct):
    game: _Table


def tonight() -> list[Care]:
    """What each game of the last twelve hours left, oldest first."""
    return [found for _, path in _files() if (found := _last_word(path))]


def remember(evening: Care, at: float | None = None) -> None:
    """Care that no saved game holds. If it cannot be written, it is saved with the next game's first step."""
    path = paths.games() / _OUTSIDE_GAMES
    with suppress(OSError):
        paths.make_private(path.parent)
        with open(path, "wb", opener=paths.private) as file:
            file.write(signed(msgspec.json.encode(_Line(_Table((), evening)))))
        os.utime(path, None if at is None else (at, at))


def keep() -> None:
    """Before games are deleted, since deleting a game does not take anyone off water."""
    evening = care.latest(tonight())
    if evening.limit or evening.cap or any(seat.water or seat.limit for seat in evening.absent):
        remember(evening, at=_files()[-1][0])
    else:
        (paths.games() / _OUTSIDE_GAMES).unlink(missing_ok=True)


def _files() -> list[tuple[float, Path]]:
    found = []
    for path in paths.games().glob("*.json*"):
        with suppress(OSError):
            found.append((path.stat().st_mtime, path))
    return sorted((at, path) for at, path in found if time.time() - at < EVENING_SECONDS)


def _last_word(path: Path) -> Care | None:
    """From the last whole line that has a game in it, so that a long game takes no longer."""
    decoder = msgspec.json.Decoder(_Line)
    with (
        suppress(OSError, ValueError),
        path.open("rb") as file,
        mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as lines,
    ):
        end = len(lines)
        while end:
            start = lines.rfind(b"\n", 0, end - 1) + 1
            with suppress(Damaged):
                table = decoded(lines[start:end], decoder).game
                return care.of(table.seats, table.care)
            end = start
    return None
