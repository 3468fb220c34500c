"""Saved tables. Each is a name for some seats, rules and settings, and holds nobody's care."""

from collections.abc import Iterable
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from engine.actions import SetTurnLength, Teach
from engine.game import Care, Game, Memory, Seat, Turn
from engine.rules.file import SETS, built_in
from engine.values import Player
from grammar.commands import Preferences
from grammar.names import BadName
from grammar.words import listed, printable
from threeman.errors import UserError
from threeman.storage.format import VERSION, Codec, Header, signed
from threeman.storage.history import Entry, History, Played, PreferencesSet
from threeman.storage.people import key
from threeman.storage.reading import from_lines
from threeman.storage.store import Statement, Store

LONGEST_NAME = 40

Teaching = Teach | SetTurnLength

_PUT = "INSERT INTO saved_tables VALUES (?1, ?2, ?3, ?4, NULL) ON CONFLICT (key) DO UPDATE SET setup = ?4"
_KEEP = f"{_PUT}, game = ?3, earlier = setup"
_FOLLOW = f"{_PUT} WHERE game = ?3"
_REWRITE = f"{_PUT}, earlier = NULL"


class Table(NamedTuple):
    """A table as a game or a lobby left it. Its header has its name, if it is saved."""

    header: Header
    game: Game
    preferences: Preferences

    @classmethod
    def after(cls, header: Header, history: History) -> "Table":
        name = header.table if history.table is None else history.table
        return cls(replace(header, table=name), history.game, history.preferences)

    @property
    def name(self) -> str:
        return self.header.table or ""

    @property
    def rules_file(self) -> str:
        """The one in force, if any."""
        return self.header.source * (self.header.source not in SETS and self.game.rules.name not in SETS)

    @property
    def taught(self) -> list[Teaching]:
        """Its house rules, as the calls that would teach them again."""
        house = self.game.rulebook.lasting.house
        own_turns = house.name in SETS and house.turn != built_in(house.name).house.turn
        lessons = (Teach(lesson, aside=True) for lesson in house.lessons)
        return [*[SetTurnLength(house.turn)] * own_turns, *lessons]

    def named(self, name: str) -> "Table":
        return self._replace(header=replace(self.header, table=name))


class Tables:
    def __init__(self, store: Store) -> None:
        self._store = store

    def names(self) -> list[str]:
        return [name for (name,) in self._store.read("SELECT name FROM saved_tables ORDER BY key")]

    def find(self, name: str, earlier: bool = False) -> Table | None:
        """`earlier` asks for it as it was before its latest game began."""
        sql = f"SELECT {'earlier' if earlier else 'setup'} FROM saved_tables WHERE key = ?"
        if not (setup := next((setup for (setup,) in self._store.read(sql, key(name))), None)):
            return None
        saved = from_lines(iter(setup.splitlines(keepends=True)), f"The saved table {name}")
        return Table.after(saved.header, saved.history)

    def require(self, name: str) -> Table:
        if table := self.find(self.spelling(name)):
            return table
        saved = f"There is only {listed(names)}." if (names := self.names()) else "None is saved yet."
        raise UserError(f"There is no table {self.spelling(name)}. {saved}")

    def spelling(self, typed: str) -> str:
        """A name as it was first saved, or else tidied. Raises `BadName`."""
        if not 0 < len(name := printable(typed).strip(" \"'“”")) <= LONGEST_NAME:
            raise BadName(f"A table's name needs 1 to {LONGEST_NAME} characters.")
        saved = (each for each in self.names() if key(each) == key(name))
        return next(saved, name.capitalize() if name.islower() else name)

    def keep(self, table: Table, game: str = "") -> None:
        """From now on the table follows that game, so that resuming an older one cannot set it back."""
        self._store.write((_KEEP, *_row(table, game)))

    def forget(self, name: str) -> None:
        self._store.write(("DELETE FROM saved_tables WHERE key = ?", key(name)), durably=True)

    def unseat(self, players: Iterable[Player]) -> None:
        gone = set(map(key, players))
        for table in filter(None, map(self.find, self.names())):
            seats = tuple(seat for seat in table.game.seats if key(seat.player) not in gone)
            rest = table._replace(game=replace(table.game, seats=seats))
            self._store.write((_REWRITE, *_row(rest, "")), durably=True)


def following(table: Table, game: str) -> Statement:
    """Brings a saved table up to date with the game that it follows. A lost one is made again."""
    return _FOLLOW, *_row(table, game)


def _row(table: Table, game: str) -> tuple[str, str, str, bytes]:
    """It is written as a saved game of one step, so that one format serves both."""
    header = replace(table.header, version=VERSION)
    entries: list[Entry] = [Played("", "", _unplayed(table.game)), PreferencesSet(table.preferences)]
    setup = signed(msgspec.json.encode(header)) + b"".join(map(Codec(header).encode, entries))
    return key(table.name), table.name, game, setup


def _unplayed(game: Game) -> Game:
    return replace(
        game,
        rulebook=game.rulebook.lasting,
        seats=tuple(Seat(s.player, s.spoken, gone=s.gone, group=s.group) for s in game.seats),
        care=Care(),
        turn=Turn(""),
        three_man=None,
        six_man=None,
        questions=(),
        made_rules=(),
        last=None,
        roles=(),
        memory=Memory(),
    )
