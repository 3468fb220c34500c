"""Where things are kept. `THREEMAN_HOME` moves all of it."""

import os
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path

import platformdirs

PRIVATE, PRIVATE_FOLDER = 0o600, 0o700  # the store holds names and drinks
STORE_FILES = ("store.db-wal", "store.db-shm", "store.db")


def data() -> Path:
    return Path(os.environ.get("THREEMAN_HOME") or platformdirs.user_data_path("threeman")).expanduser()


def cache() -> Path:
    """For models. `THREEMAN_CACHE` moves these alone, so that several homes can share them."""
    if chosen := os.environ.get("THREEMAN_CACHE"):
        return Path(chosen).expanduser()
    return data() / "cache" if os.environ.get("THREEMAN_HOME") else platformdirs.user_cache_path("threeman")


def store() -> Path:
    return data() / "store.db"


def spare() -> Path:
    return data() / "spare.db"


def rebuilt() -> Path:
    """The store that is to replace a damaged one."""
    return data() / "rebuilt.db"


def locks() -> Path:
    return data() / "open"


def aside() -> Path:
    """For files that are no longer read: those of earlier releases, and damaged stores."""
    return data() / "set-aside"


def set_aside(files: Iterable[Path]) -> Path:
    """Moves those that exist, in order, and gives their new folder."""
    folder = aside() / f"{datetime.now():%Y-%m-%d-%H%M%S}-{os.urandom(2).hex()}"
    move(files, folder)
    return folder


def move(files: Iterable[Path], folder: Path) -> None:
    for path in filter(Path.exists, files):
        folder.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
        path.rename(folder / path.name)


def storable(name: str) -> str:
    """A file's name need not be UTF-8, but the store is."""
    return os.fsencode(name).decode(errors="replace")


def private(path: str, flags: int) -> int:
    """An opener for a file that only this user can read."""
    return os.open(path, flags, PRIVATE)
