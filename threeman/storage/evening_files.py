"""Small private files that last for the evening. Play goes on without one that cannot be read or written."""

import time
from contextlib import suppress
from typing import Literal, TypeVar

import msgspec

from threeman.storage import paths
from threeman.storage.people import EVENING_SECONDS

Name = Literal["link.json", "lobby.json", "pad.json", "ending.json"]
T = TypeVar("T")


def read(name: Name, shape: type[T]) -> T | None:
    path = paths.data() / name
    with suppress(OSError, ValueError):
        if time.time() - path.stat().st_mtime < EVENING_SECONDS:
            return msgspec.json.decode(path.read_bytes(), type=shape)
    return None


def write(name: Name, value: object) -> None:
    path = paths.data() / name
    draft = path.with_suffix(".new")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with open(draft, "wb", opener=paths.private) as file:
            file.write(msgspec.json.encode(value))
        draft.replace(path)
    except OSError:
        forget(name)  # or an old secret could outlast a change


def forget(name: Name) -> None:
    with suppress(OSError):
        (paths.data() / name).unlink()


def forget_names() -> None:
    """Removes the files that hold players' names."""
    forget("lobby.json")
    forget("pad.json")
