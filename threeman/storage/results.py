"""Each saved game's result, kept in the store so that a long history is quick to read.

The journal is the record. A result is worked out again when its file's size changes, and goes with the file.
"""

import os
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import closing, contextmanager, suppress

import msgspec
from msgspec.structs import replace

from engine.results import Result, result
from engine.values import Player
from threeman.errors import UserError
from threeman.storage import paths
from threeman.storage.format import Header
from threeman.storage.history import History
from threeman.storage.journal import Journal
from threeman.storage.people import People, key
from threeman.storage.reading import read
from threeman.storage.store import Statement, Store
from threeman.storage.tables import Table, Tables, following

RECENT = 5  # games, which is all that an opening waits to read

_ENTER = "INSERT OR REPLACE INTO results VALUES (?, ?, ?, ?, ?)"
_SET = "UPDATE results SET result = ? WHERE file = ?"
_LAST_PLAYED = """SELECT file, house_rules FROM results LEFT JOIN played USING (file)
    WHERE file != ? ORDER BY place DESC, file DESC"""
_decode = msgspec.json.Decoder(Result).decode


def result_of(header: Header, history: History) -> Result:
    steps = [(step.actions, step.game) for _, step in history.backwards()]
    return result(header.started.astimezone(), history.steps[0].game, steps[::-1])


class Results:
    def __init__(self, store: Store) -> None:
        self.store, self.tables = store, Tables(store)

    @classmethod
    @contextmanager
    def on_disk(cls, most: int | None = None) -> Iterator["Results"]:
        """Caught up with that many of the latest games, or with all."""
        with closing(People.on_disk().store) as store:
            results = cls(store)
            results.catch_up(most)
            yield results

    def note(self, journal: Journal) -> None:
        self.store.write(*_entered(journal.name, journal.size, journal.header, journal.history))

    def catch_up(self, most: int | None = None) -> None:
        """With games that were killed, copied in or deleted, or that an older release saved."""
        if not self.store.path or (files := _saved_files()) is None:
            return
        known = dict(self.store.read("SELECT file, size FROM results"))
        changes: list[Statement] = [("DELETE FROM results WHERE file = ?", f) for f in known.keys() - files]
        changed = (name for name, stat in files.items() if known.get(name) != stat.st_size)
        for name in sorted(changed, key=lambda name: files[name].st_mtime_ns, reverse=True)[:most]:
            size = files[name].st_size
            try:
                changes += _entered(name, size, *read(paths.games() / name)[:2])
            except UserError:  # `threeman games` gives the cause
                changes.append((_ENTER, name, size, "", False, None))
            except OSError:
                continue
        if changes:
            self.store.write(*changes)

    def of(self, table: str = "", players: Collection[Player] = (), but: str = "") -> list[Result]:
        """Oldest first: a saved table's, or else those of much the same players, or else all."""
        found = sorted(self._chosen(table, players, but).values(), key=lambda game: game.started)
        return _spelt_alike(found, players)

    def last_house_rules(self, but: str, only_the_last: bool) -> Table | None:
        """The table of the latest other game that had house rules."""
        for name, has_some in self.store.read(_LAST_PLAYED + " LIMIT 1" * only_the_last, but):
            if has_some:
                with suppress(UserError, OSError):
                    return Table.after(*read(paths.games() / name)[:2])
        return None

    def forget_table(self, name: str) -> None:
        self.catch_up()
        self.store.write(*((_SET, None, file) for file in self._chosen(name)))
        self.tables.forget(name)

    def forget_players(self, players: Iterable[Player]) -> None:
        """The others keep their results: a game that a forgotten player won has no winner."""
        self.catch_up()
        gone = set(map(key, players))
        scrubbed = {
            file: _renamed(game, lambda player: "" if key(player) in gone else player)
            for file, game in self._chosen().items()
            if any(key(outcome.player) in gone for outcome in game.outcomes)
        }
        self.store.write(*((_SET, _stored(game), file) for file, game in scrubbed.items()), durably=True)

    def _chosen(self, table: str = "", players: Collection[Player] = (), but: str = "") -> dict[str, Result]:
        """A game from before tables had names counts for a table of much the same players."""
        if table and (saved := self.tables.find(table)):
            players = saved.game.players
        sql = "SELECT file, table_key, result FROM results WHERE result IS NOT NULL AND file != ?"
        rows = self.store.read(sql, but)
        if table:
            rows = [row for row in rows if row[1] in (key(table), None)]
        games = ((file, bool(table and named), _decode(stored)) for file, named, stored in rows)
        crowd = set(map(key, players))
        return {
            file: game
            for file, is_its_own, game in games
            if is_its_own or not (table or crowd) or _much_the_same(crowd, game)
        }


def _saved_files() -> dict[str, os.stat_result] | None:
    """None if the folder cannot be read, which is not to say that its games have gone."""
    try:
        with os.scandir(paths.games()) as entries:
            games = (e for e in entries if e.name.endswith(".jsonl") and e.name.isprintable() and e.is_file())
            return {entry.name: entry.stat() for entry in games}
    except OSError:
        return None if os.path.lexists(paths.games()) else {}


def _entered(file: str, size: int, header: Header, history: History) -> list[Statement]:
    table = Table.after(header, history)
    name, stored = table.header.table, _stored(result_of(header, history))
    row = _ENTER, file, size, name and key(name), bool(table.taught or table.rules_file), stored
    return [row, following(table, file)] if name else [row]


def _stored(game: Result) -> bytes | None:
    """None for a game that does not count."""
    return msgspec.json.encode(game) if game.rolls and game.outcomes else None


def _much_the_same(crowd: set[str], game: Result) -> bool:
    """More than half of all the people in either are in both."""
    played = {key(outcome.player) for outcome in game.outcomes}
    return 2 * len(crowd & played) > len(crowd | played)


def _spelt_alike(results: list[Result], players: Iterable[Player]) -> list[Result]:
    """With each person under their latest spelling."""
    names = [*(outcome.player for game in results for outcome in game.outcomes), *players]
    latest = {key(name): name for name in reversed(dict.fromkeys(reversed(names)))}
    spellings = {name: latest[key(name)] for name in set(names)}
    if len(spellings) == len(latest):
        return results
    return [_renamed(game, spellings.__getitem__) for game in results]


def _renamed(game: Result, rename: Callable[[Player], Player]) -> Result:
    """Without anyone who is given no name."""
    outcomes = (
        replace(each, player=name, passes=tuple(filter(None, map(rename, each.passes))))
        for each in game.outcomes
        if (name := rename(each.player))
    )
    return replace(game, outcomes=tuple(outcomes))
