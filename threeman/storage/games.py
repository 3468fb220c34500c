"""The folder of saved games."""

from datetime import datetime
from functools import cache
from pathlib import Path
from secrets import token_hex

from filelock import Timeout

from threeman.errors import UserError, notify
from threeman.storage import paths
from threeman.storage.journal import lock


def new_path() -> Path:
    return paths.games() / f"{datetime.now():%Y-%m-%d-%H%M%S}-{token_hex(2)}.jsonl"


def saved() -> list[Path]:
    """Last played first."""
    games = filter(_has_begun, paths.games().glob("*.jsonl"))
    return sorted(games, key=lambda path: (path.stat().st_mtime_ns, path), reverse=True)


def numbered(number: int) -> Path:
    if not (games := saved()):
        raise UserError("There is no saved game. Start one with `threeman play`.")
    if not 1 <= number <= len(games):
        raise UserError(f"There is no game {number}: `threeman games` lists the {len(games)} saved.")
    return games[number - 1]


def delete(path: Path) -> None:
    try:
        with lock(path) as held:
            path.unlink()
    except Timeout:
        raise UserError(f"{path} is open in a referee. Close that one first.") from None
    Path(held.lock_file).unlink(missing_ok=True)


def _has_begun(path: Path) -> bool:
    """A file without a whole first step holds no game."""
    try:
        with path.open("rb") as file:
            if all(file.readline().endswith(b"\n") for _ in range(2)):
                return True
            cause = "it holds no whole step" if file.tell() else ""
    except OSError as error:
        cause = error.strerror or ""
    if cause:
        _notify_once(f"Skipping the saved game {path}: {cause}.")
    return False


_notify_once = cache(notify)
