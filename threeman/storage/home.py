"""All that is kept, and the changes that reach into several parts of it."""

import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Generic, TypeVar

from engine.game import Seat
from engine.values import Player
from grammar.names import key
from threeman.errors import UserError, notify
from threeman.storage import paths
from threeman.storage.games import NOBODY, Games
from threeman.storage.people import EVENING_SECONDS, People
from threeman.storage.store import Store
from threeman.storage.tables import SavedTable, Table, Tables

T = TypeVar("T")


class ForTheEvening(Generic[T]):
    """A value that lapses."""

    def __init__(
        self, store: Store, name: str, timed: type[tuple[float, T]], renews_spare: bool = False
    ) -> None:
        self._shelf = store.shelf(name, timed, renews_spare)

    def get(self) -> T | None:
        kept = self._shelf.get()
        return kept[1] if kept and time.time() - kept[0] < EVENING_SECONDS else None

    def put(self, value: T | None) -> None:
        self._shelf.put(None if value is None else (time.time(), value))


class Home:
    """With no store given, nothing is written."""

    def __init__(self, store: Store | None = None) -> None:
        self.store = store = store or Store()
        self.people, self.tables, self.games = People(store), Tables(store), Games(store)
        self.lobby = ForTheEvening(store, "lobby", tuple[float, Table])
        self.colours = ForTheEvening(store, "colours", tuple[float, tuple[Player, ...]])  # in the order given

    def keep_table(self, table: Table, game: str = "", same_evening: bool = False) -> None:
        if not self.tables.find(table.name):
            self.tables.put(SavedTable(table, regulars=tuple(map(Seat, self.games.name_tonights(table)))))
        self.tables.keep(table, game, same_evening)

    def rename(self, old: Player, new: Seat) -> None:
        """Open games are left to their referees, and so is any in which both names have a seat."""
        self.people.rename(old, new)
        self.tables.rename(old, new)
        both = self.games.seating(new.player) if key(old) != key(new.player) else {}
        for game, names in self.games.seating(old).items():
            if game not in both and not self.games.locks.is_held(game):
                self.games.rename(game, names[-1], new)
        self.colours.put(tuple(new.player if name == old else name for name in self.colours.get() or ()))

    def forget_results(self, player: Player, but: str) -> None:
        for game, names in self.games.seating(player).items():
            if game != but:
                self.games.uncount(game, names)
        self._erase()

    def forget_table(self, name: str, but: str = "") -> None:
        """With its results, except for a game that goes on."""
        for game, summary in self.games.chosen(name, self.tables.require(name).players).items():
            self.games.update(game, table="")
            if game != but:
                self.games.uncount(game, summary.names)
        self.tables.forget(name)
        self.lobby.put(None)
        self._erase()

    def forget_people(self, names: Collection[Player]) -> bool:
        """Their games stay, without their names. Gives whether any of those is open, and so keeps them."""
        self.people.forget(set(map(key, names)))
        for name in names:
            self.tables.rename(name, Seat(NOBODY), keeps_seat=False)
        games = self.games.naming(names)
        is_open = set(filter(self.games.locks.is_held, games))
        for game in games.keys() - is_open:
            self.games.anonymise(game, games[game])
        self.lobby.put(None)
        self.colours.put(None)
        self._erase(lambda file: file.name in games or any(n.encode() in file.read_bytes() for n in names))
        return bool(is_open)

    def delete_games(self, games: list[str]) -> None:
        """Raises `UserError`."""
        if any(map(self.games.locks.is_held, games)):
            raise UserError("A game is open in a referee, so nothing was deleted. Close that one first.")
        for game in games:
            self.games.delete(game)
        self.lobby.put(None)
        self.colours.put(None)
        self._erase(lambda file: file.name in games or not self.games.summaries.all())

    def _erase(self, is_affected: Callable[[Path], bool] = lambda _: False) -> None:
        """Of the files that were set aside, only those of unaffected games stay."""
        self.store.erase()
        for file in paths.aside().glob("*/*") if self.store.path else ():
            with suppress(OSError):
                if file.suffix != ".jsonl" or is_affected(file):
                    file.unlink()


@contextmanager
def on_disk() -> Iterator[Home]:
    """Whatever is still unsaved at the end is told by the store's `failure`."""
    from threeman.storage.earlier_releases import upgraded_home  # which builds on this module

    home = upgraded_home()
    try:
        yield home
        if home.store.has_recovered and (news := home.store.news.get()):
            notify(news)
    finally:
        home.games.locks.release_all()
        home.store.close()
