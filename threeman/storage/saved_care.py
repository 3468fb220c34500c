"""Care as the saved games last show it, for a store that is new or has been lost."""

import mmap
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from engine.game import Care, Seat
from threeman.storage import paths
from threeman.storage.format import Damaged, decoded


class Found(NamedTuple):
    people: list[Seat]  # `earlier` is what each had in the last evening
    table: Care | None
    at: float  # when that evening was last played


class _Table(msgspec.Struct):
    seats: tuple[Seat, ...]
    care: Care = Care()


class _Line(msgspec.Struct):
    game: _Table


def gather(evening_seconds: float) -> Found:
    """The last word on each name, and on the table."""
    people, table, at = dict[str, Seat](), None, time.time()
    files = _oldest_first()
    for at, path in files:
        if not (last := _last_word(path)):
            continue
        table, same_evening = replace(last.care, absent=()), files[-1][0] - at < evening_seconds
        for seat in (*last.care.absent, *last.seats):
            before = people.get(name := seat.player.casefold(), seat)
            had = max(seat.earlier + seat.taken, 0) * same_evening
            people[name] = replace(seat, spoken=seat.spoken or before.spoken, earlier=had)
    return Found(list(people.values()), table, at)


def old_file() -> Path:
    """It has a line like a saved game's, with the care of a lobby or of deleted games."""
    return paths.games() / "care.json"


def _oldest_first() -> list[tuple[float, Path]]:
    found = []
    for path in paths.games().glob("*.json*"):
        with suppress(OSError):
            found.append((path.stat().st_mtime, path))
    return sorted(found)


def _last_word(path: Path) -> _Table | None:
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
                return decoded(lines[start:end], decoder).game
            end = start
    return None
