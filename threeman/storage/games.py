"""The folder of saved games."""

import os
from contextlib import closing
from datetime import datetime
from functools import cache
from pathlib import Path

from threeman.errors import UserError, notify
from threeman.storage import paths
from threeman.storage.locks import InUse, Lock
from threeman.storage.store import Store


def new_path() -> Path:
    return paths.games() / f"{datetime.now():%Y-%m-%d-%H%M%S}-{os.urandom(2).hex()}.jsonl"


def mark_played(path: Path, store: Store) -> None:
    store.write(("INSERT OR REPLACE INTO played (file) VALUES (?)", path.name))


def saved() -> list[Path]:
    """Last played first. The store has their order, as a clock can be wrong. Any that it lacks come last."""
    games = list(filter(_has_begun, paths.games().glob("*.jsonl")))
    if len(games) < 2:
        return games
    with closing(Store(paths.store())) as store:
        places = dict(store.read("SELECT file, place FROM played"))
    return sorted(games, key=lambda g: (places.get(g.name, 0), g.stat().st_mtime_ns, g), reverse=True)


def numbered(number: int) -> Path:
    if not (games := saved()):
        raise UserError("There is no saved game. Start one with `threeman play`.")
    if not 1 <= number <= len(games):
        raise UserError(f"There is no game {number}: `threeman games` lists the {len(games)} saved.")
    return games[number - 1]


def delete(path: Path) -> None:
    lock = Lock(path)
    try:
        lock.acquire()
    except InUse:
        raise UserError(f"{path} is open in a referee. Close that one first.") from None
    except OSError:
        pass  # deleting is how a full disk is given room
    try:
        path.unlink()
    finally:
        lock.release()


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
