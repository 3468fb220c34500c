"""The database of what outlasts a game. Several referees may have it open at once.

While the disk refuses it, a copy in memory stands in, and its changes go to disk when they can.
"""

import os
import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from threeman.errors import UserError, notify
from threeman.storage import paths

# Each entry takes the database to the next version. Add to the end, and never change a released one.
_VERSIONS = (
    (
        """CREATE TABLE people (
            key TEXT PRIMARY KEY, name TEXT NOT NULL, spoken TEXT NOT NULL DEFAULT '',
            water INTEGER NOT NULL DEFAULT 0, drink_limit INTEGER, welcomed INTEGER NOT NULL DEFAULT 0)""",
        "CREATE TABLE table_care (id INTEGER PRIMARY KEY CHECK (id = 1), drink_limit INTEGER, cap INTEGER)",
        # When the clock was last read, and the latest time that it has shown, in case it is set back.
        "CREATE TABLE evening (id INTEGER PRIMARY KEY CHECK (id = 1), last REAL, latest REAL)",
        "CREATE TABLE drinks_tonight (person TEXT, game TEXT, count INTEGER, PRIMARY KEY (person, game))",
        "CREATE TABLE played (place INTEGER PRIMARY KEY, file TEXT UNIQUE)",
    ),
    (
        # `game` is the file that it follows, and `earlier` its set-up before that game.
        """CREATE TABLE saved_tables (
            key TEXT PRIMARY KEY, name TEXT NOT NULL, game TEXT NOT NULL, setup BLOB NOT NULL,
            earlier BLOB)""",
        # `table_key` is null if the game is older than tables' names, and `result` if it does not count.
        """CREATE TABLE results (
            file TEXT PRIMARY KEY, size INTEGER NOT NULL, table_key TEXT,
            house_rules INTEGER, result BLOB)""",
    ),
)
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_WAIT_SECONDS = 2  # for another referee's write

Statement = tuple[Any, ...]  # some SQL, and then its parameters


class Store:
    """With no path, it is only in memory."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path
        self._file: os.stat_result | None = None  # that is open, unless the copy in memory is standing in
        self._unsaved: list[Statement] = []
        self._db = _connect(":memory:")
        with suppress(OSError):
            self.sync()
        if not self._file:
            _upgrade(self._db)

    def read(self, sql: str, *parameters: object) -> list[Any]:
        try:
            return self._db.execute(sql, parameters).fetchall()
        except sqlite3.DatabaseError:
            self._leave_disk()
            return self._db.execute(sql, parameters).fetchall()

    def write(self, *statements: Statement, durably: bool = False) -> None:
        """All or nothing. It outlives a crash at once, and a power cut too if it is written `durably`."""
        try:
            _transact(self._db, statements)
        except sqlite3.DatabaseError:
            self._leave_disk()
            _transact(self._db, statements)
        if self.path and not self._file:
            self._unsaved += statements
        elif durably:
            with suppress(sqlite3.OperationalError):  # the log keeps it meanwhile
                self._db.execute("PRAGMA wal_checkpoint")

    def sync(self) -> None:
        """Raises `OSError` if anything is still unsaved. A file that has been deleted is written anew."""
        if not (path := self.path) or self._has_open(path):
            return
        if self._file:
            self._leave_disk()
        try:
            self._open(path)
        except (OSError, sqlite3.DatabaseError) as error:
            if not _version(self._db):  # read what is there, which needs no room on the disk
                with suppress(sqlite3.DatabaseError), closing(_connect(path, "?immutable=1&mode=ro")) as db:
                    db.backup(self._db)
            if self._unsaved:
                raise error if isinstance(error, OSError) else OSError(error) from None

    def close(self) -> None:
        self._db.close()

    def _has_open(self, path: Path) -> bool:
        with suppress(OSError):
            return bool(self._file and os.path.samestat(self._file, path.stat()))
        return False

    def _open(self, path: Path) -> None:
        try:
            db = _checked(path)
        except sqlite3.DatabaseError as error:
            if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF not in _DAMAGED:
                raise
            aside = path.replace(path.with_suffix(".damaged"))
            notify(f"{path} was damaged, and is now {aside.name}. Check who is on water.")
            db = _checked(path)
        try:
            if not _version(db) and _version(self._db):
                self._db.backup(db)
            else:
                _upgrade(db)
                _transact(db, self._unsaved)
        except Exception:
            db.close()
            raise
        self._db.close()
        self._db, self._file, self._unsaved = db, path.stat(), []

    def _leave_disk(self) -> None:
        memory = _connect(":memory:")
        with suppress(sqlite3.DatabaseError):
            self._db.backup(memory)
        self._db.close()
        self._db, self._file = memory, None
        _upgrade(memory)


def _connect(path: Path | str, options: str = "") -> sqlite3.Connection:
    uri = path.absolute().as_uri() + options if isinstance(path, Path) else path
    return sqlite3.connect(uri, _WAIT_SECONDS, isolation_level=None, check_same_thread=False, uri=True)


def _checked(path: Path) -> sqlite3.Connection:
    """The file, made if need be. With a write-ahead log, a step's drinks are counted without a sync."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with suppress(FileExistsError):
        path.touch(paths.PRIVATE, exist_ok=False)
    db = _connect(path)
    try:
        db.executescript("PRAGMA synchronous = NORMAL; PRAGMA journal_mode = WAL; PRAGMA secure_delete = ON")
        if db.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("it is damaged")
        if _version(db) > len(_VERSIONS):
            raise UserError(f"{path} has format version {_version(db)}, which needs a newer threeman.")
    except Exception:
        db.close()
        raise
    return db


def _version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def _upgrade(db: sqlite3.Connection) -> None:
    if _version(db) < len(_VERSIONS):
        with db:
            db.execute("BEGIN IMMEDIATE")  # before the version is read again, as another referee may be here
            for version in _VERSIONS[_version(db) :]:
                for sql in version:
                    db.execute(sql)
            db.execute(f"PRAGMA user_version = {len(_VERSIONS)}")


def _transact(db: sqlite3.Connection, statements: Iterable[Statement]) -> None:
    with db:
        db.execute("BEGIN IMMEDIATE")
        for sql, *parameters in statements:
            db.execute(sql, parameters)
