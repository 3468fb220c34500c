"""The saved games, and their results. A game is a summary, and a shelf of its header and entries."""

import time
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from msgspec import Raw
from msgspec.structs import replace

from engine.game import Seat
from engine.renaming import Renaming
from engine.results import Result, result
from engine.values import Player, Value
from grammar.names import key
from threeman.errors import UserError
from threeman.loading import without_gc
from threeman.storage.format import Codec, Header, after_a_loss, decoder, encode
from threeman.storage.history import History, Renamed
from threeman.storage.locks import Locks
from threeman.storage.people import EVENING_SECONDS
from threeman.storage.store import Shelf, Store
from threeman.storage.tables import Table, table_after

NOBODY = "Someone"  # in place of a name that is forgotten


class Summary(Value, gc=False):
    started: datetime
    place: int  # in the order last played, as a clock can be wrong
    played: float  # when it was last opened or closed
    table: str | None = ""  # None in a game from before tables had names
    names: tuple[Player, ...] = ()  # of all who have had a seat, even in a step that was undone
    house_rules: bool = False
    unfinished: bool = False  # a referee has it open, or died with it open
    result: Result | None = None  # as it closed, or reached its finish line
    uncounted: tuple[Player, ...] = ()  # whose results are forgotten
    lost: tuple[str, ...] = ()  # to damage, in words for the table

    @property
    def is_tonight(self) -> bool:
        return abs(time.time() - self.played) < EVENING_SECONDS


class Saved(NamedTuple):
    id: str
    summary: Summary
    header: Header
    history: History
    codec: Codec  # as the last entry left it

    @property
    def table(self) -> Table:
        return table_after(self.header, self.history, self.summary.table)


def result_of(started: datetime, history: History) -> Result:
    steps = [(step.actions, step.game) for _, step in history.backwards()]
    return result(started.astimezone(), history.steps[0].game, steps[::-1])


class Games:
    def __init__(self, store: Store) -> None:
        self._store, self.summaries = store, store.shelf("games", Summary, renews_spare=True)
        self.locks = Locks(on_disk=bool(store.path))

    def entries(self, game: str) -> Shelf[Raw]:
        """By number. The header is 0."""
        return self._store.shelf(f"game {game}", Raw)

    def latest_first(self) -> list[str]:
        summaries = self.summaries.all()
        return sorted(summaries, key=lambda game: summaries[game].place)[::-1]

    def next_place(self) -> int:
        return max((summary.place for summary in self.summaries.all().values()), default=0) + 1

    def numbered(self, number: int) -> str:
        if not (games := self.latest_first()):
            raise UserError("There is no saved game. Start one with `threeman play`.")
        if not 1 <= number <= len(games):
            raise UserError(f"There is no game {number}: `threeman games` lists the {len(games)} saved.")
        return games[number - 1]

    def load(self, game: str) -> Saved:
        """As much of it as is whole. Raises `UserError`."""
        entries, summary = self.entries(game).all(), self.summaries.get(game)
        if summary and "0" in entries:
            header = decoder(Header)(entries["0"])
            history, codec, numbers = History(), Codec(header), sorted(map(int, entries))[1:]
            with without_gc():
                for expected, number in enumerate(numbers, 1):
                    entry = codec.decode(entries[str(number)])
                    history.add(entry if number == expected else after_a_loss(entry))
            if history.steps:
                lost = ("A step in the save is damaged, and lost.",) * (numbers[-1] != len(numbers))
                return Saved(game, replace(summary, lost=summary.lost + lost), header, history, codec)
        raise UserError("That game is damaged: its rules or all its steps are lost.")

    def readable(self, games: Iterable[str]) -> Iterator[Saved]:
        for game in games:
            with suppress(UserError):  # `threeman games` gives the cause
                yield self.load(game)

    def last(self) -> Saved | None:
        return next(self.readable(self.latest_first()), None)

    def crashed(self) -> str | None:
        """The last game, if its referee died this evening."""
        for game in self.latest_first()[:1]:
            summary = self.summaries.all()[game]
            if summary.unfinished and summary.is_tonight and not self.locks.is_held(game):
                return game
        return None

    def close_abandoned(self) -> None:
        """They count as they stand."""
        unfinished = [game for game, summary in self.summaries.all().items() if summary.unfinished]
        for saved in self.readable(game for game in unfinished if not self.locks.is_held(game)):
            self.update(saved.id, unfinished=False, result=result_of(saved.summary.started, saved.history))

    def write(self, game: str, summary: Summary, header: Header, history: History) -> None:
        """A whole game, in place of whatever it had."""
        written = [encode(header), *map(Codec(header).encode, history.entries())]
        self.delete(game)
        for number, json in enumerate(written):
            self.entries(game).put(Raw(json), str(number))
        self.summaries.put(summary, game)

    def make_latest(self, game: str) -> None:
        self.update(game, place=self.next_place(), played=time.time())

    def update(self, game: str, **fields: object) -> None:
        self.summaries.change(lambda summary: summary and replace(summary, **fields), game)

    def delete(self, game: str) -> None:
        for number in [*(entries := self.entries(game)).all()]:
            entries.put(None, number)
        self.summaries.put(None, game)

    def results(self, table: str = "", players: Collection[Player] = ()) -> list[Result]:
        """In the order played: a saved table's, or else those of much the same players, or else all."""
        chosen = sorted(self.chosen(table, players).items(), key=lambda each: each[1].place)
        found = (self.result(game, summary) for game, summary in chosen)
        return _spelt_alike([each for each in found if each and each.rolls and each.outcomes], players)

    def result(self, game: str, summary: Summary) -> Result | None:
        if not (found := summary.result):
            if not (saved := next(self.readable([game]), None)):
                return None
            found = result_of(summary.started, saved.history)
            found = found.in_play() if self.locks.is_held(game) else found
        gone = summary.uncounted
        return _renamed(found, lambda player: "" if player in gone else player) if gone else found

    def chosen(self, table: str = "", players: Collection[Player] = ()) -> dict[str, Summary]:
        """A game from before tables had names counts for any table of much the same players."""
        crowd = tuple(players)

        def counts(summary: Summary) -> bool:
            if table and summary.table is not None:
                return key(summary.table) == key(table)
            return not (table or crowd) or much_the_same(crowd, summary.names)

        return {game: summary for game, summary in self.summaries.all().items() if counts(summary)}

    def seating(self, person: Player) -> dict[str, list[Player]]:
        """The games that they have sat in, with their spellings in each."""
        found = {g: [n for n in s.names if key(n) == key(person)] for g, s in self.summaries.all().items()}
        return {game: names for game, names in found.items() if names}

    def naming(self, people: Collection[Player]) -> dict[str, list[Player]]:
        """The same for any game that holds one of their names, even in a rule or from before a rename."""
        keys, found = set(map(key, people)), {}
        written = {field + encode(name): name for name in people for field in (b'"player":', b'"by":')}
        for game, summary in self.summaries.all().items():
            stored = b"".join(self.entries(game).all().values())
            seated = {name for name in summary.names if key(name) in keys}
            if names := seated | {name for json, name in written.items() if json in stored}:
                found[game] = sorted(names)
        return found

    def name_tonights(self, table: Table) -> list[Player]:
        """A new table is given the evening's unnamed games of much the same players. Gives their players."""
        played = []
        for game, summary in self.chosen(players=table.players).items() if table.players else ():
            if summary.table == "" and summary.is_tonight:
                self.update(game, table=table.name)
                played += [each.player for each in summary.result.outcomes] if summary.result else []
        return [player for player in dict.fromkeys(played) if not is_forgotten(player)]

    def uncount(self, game: str, players: Iterable[Player]) -> None:
        """The others keep their results: a game that a forgotten player won has no winner."""
        if summary := self.summaries.get(game):
            self.update(game, uncounted=tuple(dict.fromkeys([*summary.uncounted, *players])))

    def rename(self, game: str, old: Player, new: Seat) -> None:
        """It is one more entry, so that a long history is not written again."""
        entries = self.entries(game)
        entries.put(Raw(encode(Renamed(old, new.player, new.spoken))), str(next_number(entries)))
        self.summaries.change(lambda summary: summary and renamed(summary, old, new.player), game)

    def anonymise(self, game: str, names: Iterable[Player]) -> None:
        """Writes the game anew without them. One that is too damaged for that is deleted."""
        try:
            _, summary, header, history, _ = self.load(game)
        except UserError:
            return self.delete(game)
        for name in names:
            unused = (f"{NOBODY} {n}" for n in count(1) if f"{NOBODY} {n}" not in summary.names)
            stand_in = next(unused) if name in summary.names else NOBODY
            history.add(Renamed(name, stand_in))
            summary = renamed(replace(summary, uncounted=(*summary.uncounted, name)), name, stand_in)
            header = Renaming(name, stand_in)(header)
        return self.write(game, replace(summary, lost=()), header, history)


def is_forgotten(name: Player) -> bool:
    return name.rstrip("0123456789") == f"{NOBODY} "


def next_number(entries: Shelf[Raw]) -> int:
    return max(map(int, entries.all()), default=-1) + 1


def renamed(summary: Summary, old: Player, new: Player) -> Summary:
    def rename(player: Player) -> Player:
        return new if player == old else player

    return replace(
        summary,
        names=tuple(map(rename, summary.names)),
        uncounted=tuple(map(rename, summary.uncounted)),
        result=summary.result and _renamed(summary.result, rename),
    )


@lru_cache
def much_the_same(some: tuple[Player, ...], others: tuple[Player, ...]) -> bool:
    """Over two thirds of the smaller group are in the larger, so guests make no difference."""
    return 3 * len({*map(key, some)} & {*map(key, others)}) > 2 * min(len(some), len(others))


def _spelt_alike(results: list[Result], players: Iterable[Player]) -> list[Result]:
    """With each person under their latest spelling."""
    names = [*(outcome.player for game in results for outcome in game.outcomes), *players]
    latest = {key(name): name for name in names}
    if len(latest) == len(set(names)):
        return results
    return [_renamed(game, lambda name: latest[key(name)]) for game in results]


def _renamed(game: Result, rename: Callable[[Player], Player]) -> Result:
    """Without anyone who is given no name."""
    outcomes = (
        replace(each, player=name, passes=tuple(filter(None, map(rename, each.passes))))
        for each in game.outcomes
        if (name := rename(each.player))
    )
    return replace(game, outcomes=tuple(outcomes))
