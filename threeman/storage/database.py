"""An SQLite file of records, each with a checksum. The store and its spare copy are both one of these."""

import re
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from threeman.errors import UserError
from threeman.storage import paths

VERSION = 3
SYNCHRONOUS = "FULL"  # every commit outlives a power cut
WAIT_SECONDS = 1  # for another referee's write

_SCHEMA = f"""BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS records (
        revision INTEGER PRIMARY KEY, shelf TEXT, key TEXT, value BLOB, checksum INTEGER,
        UNIQUE (shelf, key));
    CREATE INDEX IF NOT EXISTS by_revision ON records (shelf, revision);
    PRAGMA user_version = {VERSION};
    COMMIT"""
_NOT_DAMAGE = {
    *(sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL),
    *(sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR),
    *(sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM),
}

Failure = (sqlite3.Error, UnicodeDecodeError)  # damage can garble the text of SQLite's own message


class Damaged(sqlite3.DatabaseError):
    """In a way that SQLite does not notice."""


class Record(NamedTuple):
    revision: int  # higher than any written before it
    shelf: str
    key: str
    value: bytes | None  # None once it is removed

    @property
    def checksum(self) -> int:
        return zlib.crc32(self.value or b"", zlib.crc32(f"{self.revision} {self.shelf} {self.key}".encode()))


def is_damage(error: Exception) -> bool:
    """As against a disk that is full, locked or read-only."""
    return not isinstance(error, OSError) and getattr(error, "sqlite_errorcode", 0) & 0xFF not in _NOT_DAMAGE


def connect(path: Path, read_only: str = "", wait_s: float = WAIT_SECONDS) -> sqlite3.Connection:
    """`read_only` is one of SQLite's URI parameters for reading without writing."""
    # SQLite takes no host in a URI, so a Windows share has to be part of the path.
    uri = re.sub("^file://(?!/)", "file:////", path.absolute().as_uri())
    uri += f"?mode=ro&{read_only}" if read_only else "?mode=rw"
    return sqlite3.connect(uri, wait_s, isolation_level=None, check_same_thread=False, uri=True)


def made(path: Path, journal: str, wait_s: float = WAIT_SECONDS) -> sqlite3.Connection:
    """The file, made if need be."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with suppress(FileExistsError):
        path.touch(paths.PRIVATE, exist_ok=False)
    db = connect(path, wait_s=wait_s)
    try:
        (version,) = db.execute("PRAGMA user_version").fetchone()
        if version > VERSION and (version ^ VERSION).bit_count() > 1:  # one wrong bit is damage
            raise UserError(f"{path} has format version {version}, which needs a newer threeman.")
        if version not in (0, VERSION):
            raise Damaged(f"it has version {version}")
        db.executescript(f"PRAGMA synchronous = {SYNCHRONOUS}; PRAGMA journal_mode = {journal}")
        db.execute("PRAGMA secure_delete = ON")  # in case forgetting is cut off before the file is rewritten
        if not version:
            db.executescript(_SCHEMA)
    except Exception:
        db.close()
        raise
    return db


def read(db: sqlite3.Connection, after: int = 0, shelf: str | None = None) -> Iterator[Record]:
    """Oldest first. Raises `Damaged`."""
    sql = f"SELECT * FROM records WHERE revision > ?1 AND {'shelf = ?2' if shelf else '?2 IS NULL'}"
    return map(_checked, db.execute(f"{sql} ORDER BY revision", (after, shelf)))


def latest(db: sqlite3.Connection) -> int:
    rows = db.execute("SELECT * FROM records ORDER BY revision DESC LIMIT 1").fetchall()
    return _checked(rows[0]).revision if rows else 0


def write(db: sqlite3.Connection, records: Iterable[Record]) -> None:
    db.executemany("REPLACE INTO records VALUES (?, ?, ?, ?, ?)", ((*r, r.checksum) for r in records))


def salvage(source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    """Copies each whole record that can be reached, unless the target has a later one."""

    def whole() -> Iterator[tuple[object, ...]]:
        with suppress(*Failure):
            for row in source.execute("SELECT * FROM records"):
                with suppress(Damaged):
                    yield *_checked(row), row[-1]

    sql = """REPLACE INTO records SELECT ?1, ?2, ?3, ?4, ?5 WHERE NOT EXISTS (
        SELECT 1 FROM records WHERE revision = ?1 OR (shelf = ?2 AND key = ?3 AND revision > ?1))"""
    target.executemany(sql, whole())


def _checked(row: tuple[int, str, str, bytes | None, int]) -> Record:
    with suppress(TypeError):  # damage can change a column's type
        if (record := Record(*row[:-1])).checksum == row[-1]:
            return record
    raise Damaged("a record is not as it was written")
