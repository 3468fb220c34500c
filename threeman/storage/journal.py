"""A game as it is played: each entry goes into its history and into the store."""

import os
import time
from datetime import datetime

from msgspec import Raw

from engine.game import Seat
from engine.values import Player
from threeman.errors import UserError
from threeman.storage.format import Codec, Header, encode
from threeman.storage.games import Saved, Summary, next_number, renamed, result_of
from threeman.storage.history import Entry, History, Renamed
from threeman.storage.home import Home
from threeman.storage.tables import Table, table_after


class Journal:
    """It holds the game's lock until it is closed."""

    def __init__(self, home: Home, saved: Saved) -> None:
        self.home, self._games = home, home.games
        self.id, self._opened_as, self.header, self.history, self._codec = saved
        self.lost = saved.summary.lost
        self._entries = home.games.entries(self.id)
        self._number, self._is_played = next_number(self._entries), False
        self._followed: object = None  # what the table was last worked out from

    @classmethod
    def begin(cls, home: Home, header: Header, table: str = "") -> "Journal":
        started, games = datetime.now().astimezone(), home.games
        game = f"{started:%Y-%m-%d-%H%M%S}-{os.urandom(4).hex()}"
        games.close_abandoned()
        games.locks.acquire(game)
        games.entries(game).put(Raw(encode(header)), "0")
        games.summaries.put(summary := Summary(started, 0, time.time(), table, unfinished=True), game)
        return cls(home, Saved(game, summary, header, History(), Codec(header)))

    @classmethod
    def resume(cls, home: Home, game: str) -> "Journal":
        """Raises `UserError`."""
        if not home.games.locks.acquire(game):
            raise UserError("That game is open in another referee. Close that one first.")
        return cls(home, home.games.load(game))

    @property
    def summary(self) -> Summary:
        return self._games.summaries.get(self.id) or self._opened_as

    @property
    def table(self) -> Table:
        return table_after(self.header, self.history, self.summary.table)

    def record(self, entry: Entry) -> None:
        self.history.add(entry)
        self._entries.put(Raw(self._codec.encode(entry)), str(self._number))
        self._number += 1
        if not self._is_played:
            self._games.make_latest(self.id)
            self._is_played = True
        self.note_open()

    def note_open(self) -> None:
        """Brings the summary and the saved table up to date. Most steps change neither."""
        game, summary = self.history.game, self.summary
        result = result_of(summary.started, self.history) if game.is_over else None
        self._games.update(self.id, unfinished=True, result=result)
        seats = [(seat.player, seat.spoken, seat.gone, seat.group) for seat in game.seats]
        settings = seats, game.rulebook, game.options, game.finish_line, self.history.preferences
        if settings != self._followed:
            table, self._followed = self.table, settings
            names = tuple(dict.fromkeys([*summary.names, *(seat.player for seat in game.seats)]))
            has_rules = bool(table.rules.taught or self.header.left_behind)
            self._games.update(self.id, names=names, house_rules=has_rules)
            self.home.tables.follow(table, self.id)

    def rename(self, old: Player, new: Seat) -> None:
        """In this game, which undo leaves alone, and everywhere else."""
        self.home.rename(old, new)
        self._games.summaries.change(lambda summary: summary and renamed(summary, old, new.player), self.id)
        self.record(Renamed(old, new.player, new.spoken))

    def close(self) -> None:
        result = result_of(self.summary.started, self.history)
        self._games.update(self.id, unfinished=False, result=result)
        if self._is_played:
            self._games.make_latest(self.id)
        self._games.locks.release(self.id)
