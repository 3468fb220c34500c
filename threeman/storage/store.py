"""The one store. Changes show at once, and `save` writes them all in one transaction.

Several referees may have it open. What the disk refuses is kept for the next `save`, and a spare copy takes
over if the file is damaged or deleted.
"""

import os
import shutil
import sqlite3
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, Generic, TypeVar
from weakref import WeakValueDictionary

from threeman.storage import database, paths, spare
from threeman.storage.database import Damaged, Failure, Record
from threeman.storage.format import decoder, encode
from threeman.storage.locks import exclusively

T = TypeVar("T")
Change = Callable[[T | None], T | None]


class Shelf(Generic[T]):
    """Values of one type, by key."""

    def __init__(self, store: "Store", name: str, shape: type[T], renews_spare: bool) -> None:
        self.name, self.renews_spare, self._store, self._decode = name, renews_spare, store, decoder(shape)
        self.revision: int | None = None  # of the last record read; None if it has yet to be read
        self._values: dict[str, T] = {}
        self._unsaved: dict[str, list[Change[T]]] = {}

    def all(self) -> Mapping[str, T]:
        self._store.refresh(self)
        return self._values

    def get(self, key: str = "") -> T | None:
        return self.all().get(key)

    def put(self, value: T | None, key: str = "") -> None:
        """None removes it."""
        self.change(lambda _: value, key)

    def change(self, change: Change[T], key: str = "") -> None:
        """Until it is saved, it is made again to whatever another referee writes, so neither is lost."""
        if (value := change(was := self.get(key))) != was:
            self._hold(key, value)
            self._unsaved.setdefault(key, []).append(change)
            self._store.unsaved[self.name] = self

    def load(self, records: list[Record]) -> None:
        stored = {record.key: record.value for record in records}
        if self.revision is None:
            self._values, stored = {}, dict.fromkeys(self._unsaved) | stored
        for key, json in stored.items():
            value = json and self._decode(json)
            for change in self._unsaved.get(key, ()):
                value = change(value or None)
            self._hold(key, value or None)
        self.revision = records[-1].revision if records else self.revision or 0

    def encoded(self) -> Iterator[tuple[str, bytes | None]]:
        """What is unsaved."""
        return ((key, encode(self._values[key]) if key in self._values else None) for key in self._unsaved)

    def saved(self, revision: int) -> None:
        self.revision, self._unsaved = revision, {}

    def _hold(self, key: str, value: T | None) -> None:
        if value is None:
            self._values.pop(key, None)
        else:
            self._values[key] = value


class Store:
    """With no path, it is only in memory."""

    def __init__(self, path: Path | None = None) -> None:
        self.path, self.failure = path, ""
        self.unsaved: dict[str, Shelf[Any]] = {}
        self._shelves = WeakValueDictionary[str, Shelf[Any]]()
        self._db: sqlite3.Connection | None = None
        self._file: os.stat_result | None = None  # that `_db` has open
        self._spare_is_due = self._must_erase = False
        self.news = self.shelf("news", str)  # of a recovery, until the table has been told
        self.has_recovered = False
        if path and any(map(Path.exists, (path, paths.spare(), paths.rebuilt()))):  # or else a save makes it
            with suppress(OSError):
                self._attempt(lambda _: None)

    def shelf(self, name: str, shape: type[T], renews_spare: bool = False) -> Shelf[T]:
        return self._shelves.setdefault(name, Shelf(self, name, shape, renews_spare))

    def refresh(self, shelf: Shelf[Any]) -> None:
        """Opening the store takes room on the disk. While there is none, it is read in other ways."""
        if not (path := self.path):
            return
        if self._db:
            with suppress(OSError):
                self._attempt(lambda db: self._read(db, shelf), self._db)
                return
        for file, read_only in (path, "readonly_shm=1"), (paths.spare(), ""), (path, "immutable=1"):
            with suppress(*Failure), closing(database.connect(file, read_only, wait_s=0)) as db:
                self._read(db, shelf)
                return

    def save(self, patiently: bool = False) -> None:
        """Returns once all is synced, or raises `OSError`. A retry waits for a lock only if patient."""
        try:
            if self.path and (self._file or self.unsaved):
                self._attempt(self._write, patiently=patiently)
        except OSError as error:
            self.failure = error.strerror or str(error)
            raise
        self.failure = ""

    def erase(self) -> None:
        """At the next save, what has been removed is to leave no trace in either file."""
        self._must_erase = True

    def close(self) -> None:
        with suppress(OSError):  # which `failure` tells
            self.save(patiently=True)
        if self._db:
            self._db.close()
        self._db = self._file = None

    def _attempt(
        self,
        work: Callable[[sqlite3.Connection], None],
        db: sqlite3.Connection | None = None,
        patiently: bool = False,
    ) -> None:
        """With no `db` given, it first makes sure that the store's present file is the one that is open."""
        wait_s = database.WAIT_SECONDS * (patiently or not self.failure)
        try:
            try:
                work(db or self._connected(wait_s))
            except Failure as error:
                if not database.is_damage(error):
                    raise
                with exclusively("recovery"):
                    recovered = self._recovered()
                work(recovered)
        except Failure as error:
            raise OSError(str(error)) from None

    def _connected(self, wait_s: float) -> sqlite3.Connection:
        assert self.path
        with suppress(FileNotFoundError):
            if self._db and self._file and os.path.samestat(self._file, self.path.stat()):
                self._db.execute(f"PRAGMA busy_timeout = {1000 * wait_s:.0f}")
                return self._db
        if paths.rebuilt().exists():
            raise Damaged("its recovery was cut short")
        known = max(spare.read(database.latest) or 0, database.latest(self._db) if self._db else 0)
        if known and not self.path.exists():  # a new file would spoil the log of one that is still open
            raise Damaged("it is deleted")
        db = database.made(self.path, "WAL", wait_s)
        try:
            if database.latest(db) < known:
                raise Damaged("it has lost its latest records")
        except Exception:
            db.close()
            raise
        return self._use(db)

    def _use(self, db: sqlite3.Connection) -> sqlite3.Connection:
        assert self.path
        if self._db:
            self._db.close()
        self._db, self._file = db, self.path.stat()
        for shelf in self._shelves.values():
            shelf.revision = None
        return db

    def _read(self, db: sqlite3.Connection, shelf: Shelf[Any]) -> None:
        """Damage to an index can hide a record without a trace, so the first reading is held to the spare."""
        is_first = shelf.revision is None
        copied = spare.read(lambda copy: [*database.read(copy, 0, shelf.name)]) if is_first else None
        records = [*database.read(db, shelf.revision or 0, shelf.name)]
        revisions = {record.key: record.revision for record in records}
        if any(revisions.get(record.key, 0) < record.revision for record in copied or ()):
            raise Damaged("a record is missing")
        shelf.load(records)

    def _write(self, db: sqlite3.Connection) -> None:
        if shelves := [*self.unsaved.values()]:
            with db:
                db.execute("BEGIN IMMEDIATE")
                revision = database.latest(db)
                for shelf in shelves:
                    self._read(db, shelf)
                    changes = enumerate(shelf.encoded(), revision + 1)
                    database.write(db, records := [Record(n, shelf.name, *each) for n, each in changes])
                    revision += len(records)
            for shelf in shelves:
                shelf.saved(revision)
                self._spare_is_due |= shelf.renews_spare
            self.unsaved.clear()
        if self._must_erase:
            spare.renew(db, erasing=True)
            db.execute("VACUUM")
            if db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                raise OSError("another program is reading the store")
            self._must_erase = False
        elif self._spare_is_due:
            with suppress(OSError, sqlite3.OperationalError):  # the store has it, so this can wait
                spare.renew(db)
                self._spare_is_due = False

    def _recovered(self) -> sqlite3.Connection:
        """A new file, with all that is whole in the old one and in the spare.

        It is complete before the old one is moved, so a kill at any point loses nothing.
        """
        assert self.path
        sources = [self._db] if self._db else []
        with suppress(FileNotFoundError):
            if self._file and os.path.samestat(self._file, self.path.stat()):
                sources.pop().close()  # as Windows moves no open file
                self._db = self._file = None
        with closing(database.made(paths.rebuilt(), "DELETE")) as db, db:
            db.execute("BEGIN IMMEDIATE")
            for source in sources:
                database.salvage(source, db)
            for path in (self.path, paths.spare()):
                with suppress(sqlite3.OperationalError), closing(database.connect(path)) as source:
                    database.salvage(source, db)
            news = encode(spare.what_is_missing())
            database.write(db, [Record(database.latest(db) + 1, self.news.name, "", news)])
        aside = paths.set_aside(self.path.parent / name for name in paths.STORE_FILES)
        paths.rebuilt().rename(self.path)
        paths.spare().unlink(missing_ok=True)  # it may be damaged as well
        if self._must_erase:
            shutil.rmtree(aside, ignore_errors=True)
        self._spare_is_due = self.has_recovered = True
        return self._use(database.made(self.path, "WAL"))
