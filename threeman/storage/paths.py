"""Where things are kept. `THREEMAN_HOME` moves all of it."""

import os
from contextlib import suppress
from pathlib import Path

import platformdirs

PRIVATE = 0o600  # saves hold names and drinks


def data() -> Path:
    return Path(os.environ.get("THREEMAN_HOME") or platformdirs.user_data_path("threeman")).expanduser()


def cache() -> Path:
    """For models. `THREEMAN_CACHE` moves these alone, so that several homes can share them."""
    if chosen := os.environ.get("THREEMAN_CACHE"):
        return Path(chosen).expanduser()
    return data() / "cache" if os.environ.get("THREEMAN_HOME") else platformdirs.user_cache_path("threeman")


def games() -> Path:
    return data() / "games"


def store() -> Path:
    return data() / "store.db"


def private(path: str, flags: int) -> int:
    """An opener for a file that only this user can read."""
    return os.open(path, flags, PRIVATE)


def make_private(folder: Path) -> None:
    """Make the folder if need be, and shut other users out of it and of what it holds already."""
    folder.mkdir(parents=True, exist_ok=True)
    with suppress(PermissionError):  # a memory stick has no modes
        folder.chmod(folder.stat().st_mode & 0o700)
