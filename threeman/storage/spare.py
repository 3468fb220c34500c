"""The spare copy of the store. It has no log, so it can be read on a full disk."""

import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import datetime
from typing import TypeVar

from threeman.storage import database, paths

T = TypeVar("T")


def read(reading: Callable[[sqlite3.Connection], T]) -> T | None:
    """None if it cannot be read. A damaged one is dropped, and its next renewal makes it anew."""
    try:
        with closing(database.connect(paths.spare())) as spare:
            return reading(spare)
    except database.Failure as error:
        if database.is_damage(error):
            with suppress(OSError):
                paths.spare().unlink()
    return None


def renew(store: sqlite3.Connection, erasing: bool = False) -> None:
    with closing(database.made(paths.spare(), "DELETE")) as spare:
        with spare:
            spare.execute("BEGIN IMMEDIATE")
            database.write(spare, database.read(store, after=database.latest(spare)))
        if erasing:
            spare.execute("VACUUM")


def what_is_missing() -> str:
    """For the table, once the spare has taken over."""
    cause = "My store was damaged or deleted"
    if not paths.spare().exists():
        return f"{cause}. Games, tables and care may be missing: check who is on water."
    renewed = f"{datetime.fromtimestamp(paths.spare().stat().st_mtime):%d %B at %H:%M}"
    return f"{cause}, so I am using its spare copy from {renewed}. Anything since then may be missing."
