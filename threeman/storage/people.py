"""People and their care, apart from any game. A game reads care from here, and only a call changes it."""

import re
import time
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache

from anyascii import anyascii
from msgspec.structs import replace

from engine import care
from engine.actions import SetCap, SetLimit, SetWater
from engine.game import Care, Game, Seat
from engine.values import Player
from threeman.storage import paths, saved_care
from threeman.storage.store import Statement, Store

EVENING_SECONDS = 12 * 3600  # with no drink for this long, the next game starts a new evening

_PEOPLE = """SELECT key, name, spoken, water, drink_limit,
    (SELECT coalesce(sum(count), 0) FROM drinks_tonight WHERE person = key) FROM people"""
_COUNT = """INSERT INTO drinks_tonight VALUES (?1, ?2, max(?3, 0))
    ON CONFLICT (person, game) DO UPDATE SET count = max(count + ?3, 0)"""
_READ_CLOCK = "UPDATE evening SET last = ?1, latest = max(latest, ?1)"


@lru_cache
def key(name: Player) -> str:
    """One for O'Neil and ONEIL, or Søren and soren. It is stored, so any change needs a migration."""
    letters = "".join(each for each in name if unicodedata.category(each)[0] != "S")
    return " ".join(re.findall("[a-z0-9]+", re.sub("['`]", "", anyascii(letters)).lower())) or name


class People:
    """A person is given as a seat that holds their name, spoken form, care and count for the evening."""

    def __init__(self, store: Store | None = None) -> None:
        self.store = store or Store()

    @classmethod
    def on_disk(cls) -> "People":
        """A new store starts from the care in the saved games, which is where older releases kept it."""
        people = cls(Store(paths.store()))
        if saved_care.old_file().exists() or not people.store.read("SELECT 1 FROM evening"):
            people._take_in(saved_care.gather(EVENING_SECONDS))
        with suppress(OSError):  # whoever writes next reports it
            people.store.sync()
            saved_care.old_file().unlink(missing_ok=True)
        return people

    def everyone(self) -> list[Seat]:
        return list(self._seats("ORDER BY key").values())

    def table(self) -> Care | None:
        """The limit for everyone, and the cap."""
        return next((Care(*row) for row in self.store.read("SELECT drink_limit, cap FROM table_care")), None)

    def pronounced(self, seat: Seat) -> Seat:
        """The seat with the spoken form that was last given for its name, unless it has its own."""
        known = self._find([seat]).get(key(seat.player), seat)
        return replace(seat, spoken=seat.spoken or known.spoken)

    def over(self, game: Game) -> Game:
        """The game under the care that holds now. Someone unknown is entered with the care that it has."""
        known, table = self._find(game.seats), self.table()
        unknown = [seat for seat in game.seats if key(seat.player) not in known]
        if unknown or not table:
            self.store.write(*_entered(unknown, game.care))
            return self.over(game)
        seats = tuple(_cared_for(seat, known[key(seat.player)]) for seat in game.seats)
        return replace(game, seats=seats, care=replace(table, points=game.care.points))

    def awaiting(self, player: Player, game: Game) -> Game:
        """The game with the care of someone who is about to join, as a rule may give them a drink at once."""
        seat = Seat(player)
        seat = _cared_for(seat, self._find([seat]).get(key(player), seat))
        return replace(game, care=replace(game.care, absent=(seat,)))

    def change(self, changes: Iterable[care.Change]) -> None:
        if statements := [statement for change in changes for statement in _changed(change)]:
            self.store.write(*statements, durably=True)

    def count(self, game_id: str, was: Game, now: Game) -> None:
        """Add a step's drinks to the evening's, or take off those that it undoes."""
        gained = {seat.player: -seat.taken for seat in was.seats}
        for seat in now.seats:
            gained[seat.player] = gained.get(seat.player, 0) + seat.taken
        if counts := [(_COUNT, key(player), game_id, more) for player, more in gained.items() if more]:
            self.store.write(*counts, (_READ_CLOCK, time.time()))

    def begin_game(self) -> None:
        """After a long enough gap the counts start again. A clock that was set back makes no gap."""
        now = time.time()
        gap = "?1 - last > ?2 AND abs(?1 - latest) > ?2"
        self.store.write(
            (f"DELETE FROM drinks_tonight WHERE (SELECT {gap} FROM evening)", now, EVENING_SECONDS),
            (f"UPDATE evening SET latest = ?1 WHERE {gap}", now, EVENING_SECONDS),
            (_READ_CLOCK, now),
        )

    def meet(self, *seats: Seat) -> None:
        """Note how they spell and say their names."""
        sql = "UPDATE people SET name = ?, spoken = coalesce(?, spoken) WHERE key = ?"
        self.store.write(*_entered(seats), *((sql, s.player, s.spoken or None, key(s.player)) for s in seats))

    def welcome(self, seats: Sequence[Seat]) -> bool:
        """Whether it is the first time that any of them has heard a game open."""
        self.meet(*seats)
        new = {person for (person,) in self.store.read("SELECT key FROM people WHERE NOT welcomed")}
        new &= {key(seat.player) for seat in seats}
        self.store.write(*(("UPDATE people SET welcomed = 1 WHERE key = ?", person) for person in new))
        return bool(new)

    def forget(self, names: Iterable[Player] | None = None) -> None:
        """Those people, or with none named, everyone and the table's care."""
        gone = map(key, names) if names is not None else self._seats("")
        deletions = "DELETE FROM people WHERE key = ?", "DELETE FROM drinks_tonight WHERE person = ?"
        statements: list[Statement] = [(sql, person) for person in gone for sql in deletions]
        if names is None:
            statements.append(("UPDATE table_care SET drink_limit = NULL, cap = NULL",))
        self.store.write(*statements, durably=True)

    def _find(self, seats: Iterable[Seat]) -> dict[str, Seat]:
        keys = [key(seat.player) for seat in seats]
        return self._seats(f"WHERE key IN ({', '.join('?' * len(keys))})", *keys)

    def _seats(self, clause: str, *parameters: object) -> dict[str, Seat]:
        return {
            person: Seat(name, spoken, water=bool(water), limit=limit, earlier=tonight)
            for person, name, spoken, water, limit, tonight in self.store.read(
                f"{_PEOPLE} {clause}", *parameters
            )
        }

    def _take_in(self, found: saved_care.Found) -> None:
        merged: dict[str, Seat] = {}
        for seat in found.people:  # two spellings were two people then, so the stricter care holds
            other = merged.get(key(seat.player), seat)
            merged[key(seat.player)] = replace(
                seat,
                spoken=seat.spoken or other.spoken,
                water=seat.water or other.water,
                limit=care.least(seat.limit, other.limit),
                earlier=seat.earlier + other.earlier * (other is not seat),
            )
        count = "INSERT OR IGNORE INTO drinks_tonight VALUES (?, '', ?)"
        self.store.write(
            *_entered(merged.values(), found.table),
            *((count, person, seat.earlier) for person, seat in merged.items() if seat.earlier),
            ("INSERT OR IGNORE INTO evening VALUES (1, ?1, ?1)", found.at),
            durably=bool(merged),
        )


def _cared_for(seat: Seat, person: Seat) -> Seat:
    return replace(seat, water=person.water, limit=person.limit, earlier=person.earlier - seat.taken)


def _entered(seats: Iterable[Seat], table: Care | None = None) -> Iterator[Statement]:
    """Whatever is known already is left as it is."""
    sql = "INSERT OR IGNORE INTO people (key, name, spoken, water, drink_limit) VALUES (?, ?, ?, ?, ?)"
    yield from ((sql, key(s.player), s.player, s.spoken, s.water, s.limit) for s in seats)
    if table:
        yield "INSERT OR IGNORE INTO table_care VALUES (1, ?, ?)", table.limit, table.cap


def _changed(change: care.Change) -> Iterator[Statement]:
    yield from _entered([Seat(player)] if (player := getattr(change, "player", None)) else [], Care())
    match change:
        case SetWater(player, water):
            yield "UPDATE people SET water = ? WHERE key = ?", water, key(player)
        case SetLimit(limit, str(player)):
            yield "UPDATE people SET drink_limit = ? WHERE key = ?", limit, key(player)
        case SetLimit(limit):
            yield "UPDATE table_care SET drink_limit = ?", limit
        case SetCap(cap):
            yield "UPDATE table_care SET cap = ?", cap
