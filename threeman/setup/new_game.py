"""All that a new game starts from, whether it comes from flags, the last table, speech or the pad."""

import time
from collections.abc import Iterator
from datetime import datetime
from random import getrandbits
from typing import NamedTuple

from msgspec.structs import replace

from engine import actions as do
from engine import care
from engine.game import MIN_PLAYERS, Care, FinishLine, Game, Seat
from engine.moves.setup import start
from engine.play import apply
from engine.values import Player
from grammar.commands import Preferences
from grammar.names import find_player
from threeman.errors import UserError, notify
from threeman.referee import deadline
from threeman.setup.rules import Chosen, as_played, load
from threeman.storage import games
from threeman.storage.format import VERSION, Header, Sound
from threeman.storage.people import People
from threeman.storage.reading import read
from threeman.storage.results import RECENT, Results
from threeman.storage.tables import Table

GENTLE = Care(limit=20, cap=2)

Adjustment = do.SetGroup | care.Change


class GameSetup(NamedTuple):
    """Its players' names may be as they were typed, in any case or spoken form."""

    rules: Chosen
    seats: tuple[Seat, ...] = ()
    three_man: Player | None = None
    six_man: Player | None = None
    gentle: bool = False  # it only tightens the care in force
    adjustments: tuple[Adjustment, ...] = ()  # asked for now, so they may loosen it
    preferences: Preferences = Preferences()
    sound: Sound = Sound()
    seed: int | None = None  # for drawing the hats; by default a new one
    table: str = ""  # the name that it is saved under
    finish_line: FinishLine | None = None  # a timed one is counted from the start of each game
    lesson: bool = False

    def game(self, people: People | None = None) -> Game:
        """Raises `Refusal` if no game can start so."""
        rules, seed = self.rules, getrandbits(32) if self.seed is None else self.seed
        game = start(rules.rulebook, self.seats, seed, rules.options, *self.wearers)
        game = self.played_for(game)
        return self.cared_for(game, people) if people else self._adjusted(game)[0]

    def played_for(self, game: Game) -> Game:
        """The game with the points, finish line and lesson that are asked for."""
        line = deadline.started(self.finish_line, time.time())
        game = replace(game, finish_line=line, explained=() if self.lesson else None)
        return care.for_points(game, self.preferences.points)

    @property
    def wearers(self) -> tuple[Player | None, Player | None]:
        three_man, six_man = (name and self._player(name) for name in (self.three_man, self.six_man))
        return three_man, six_man

    @property
    def named(self) -> list[str]:
        """The players that it says something about."""
        names = [self.three_man, self.six_man]
        for action in self.adjustments:
            names += action.players if isinstance(action, do.SetGroup) else [getattr(action, "player", None)]
        return [name for name in names if name]

    def cared_for(self, game: Game, people: People) -> Game:
        """The game under the care that its people have, once they are given what is asked for now."""
        people.begin_game()
        game, changes = self._adjusted(people.over(game))
        people.change(changes)
        return game

    def header(self) -> Header:
        book, now = self.rules.rulebook, datetime.now().astimezone()
        return Header(
            VERSION,
            now,
            book.house,
            book.options,
            self.rules.source,
            self.sound,
            self.rules.original,
            self.table,
        )

    def _adjusted(self, game: Game) -> tuple[Game, list[care.Change]]:
        changes = []
        for action in (*(_gentler(game) if self.gentle else ()), *self.adjustments):
            match action:
                case do.SetGroup(players):
                    action = replace(action, players=tuple(map(self._player, players)))
                case do.SetWater(str(name)) | do.SetLimit(_, str(name)):
                    action = replace(action, player=self._player(name))
            game, _ = apply(game, action)
            if isinstance(action, care.Change):
                changes.append(action)
        return game, changes

    def _player(self, name: str) -> Player:
        return find_player(name, self.seats)


def _gentler(game: Game) -> Iterator[Adjustment]:
    yield do.SetLimit(care.least(game.care.limit, GENTLE.limit))
    yield do.SetCap(care.least(game.care.cap, GENTLE.cap))
    yield from (do.SetLimit(care.least(s.limit, GENTLE.limit), s.player) for s in game.seats if s.limit)


def again(table: Table) -> GameSetup:
    """The same players and rules. If too few stayed to start a game, it seats all who came."""
    game = table.game
    stayed = [seat for seat in game.seats if not seat.gone]
    seats = (
        Seat(s.player, s.spoken, group=s.group)
        for s in (stayed if len(stayed) >= MIN_PLAYERS else game.seats)
    )
    return GameSetup(
        as_played(table.header, game),
        tuple(seats),
        preferences=table.preferences,
        sound=table.header.sound,
        table=table.name,
        finish_line=game.finish_line and game.finish_line.unstarted,
    )


def again_at_once(table: Table) -> GameSetup:
    """Whoever has just left is not at the table, even if their seat is needed to make up the number."""
    setup = again(table)
    is_past = table.game.is_over and setup.finish_line and setup.finish_line.kind == "time"
    return setup._replace(
        seats=tuple(replace(s, away=table.game.seat(s.player).gone) for s in setup.seats),
        finish_line=None if is_past else setup.finish_line,
    )


def last_table() -> Table | None:
    """The latest saved game is the only memory that is needed."""
    for path in games.saved():
        try:
            return Table.after(*read(path)[:2])
        except UserError as error:
            notify(str(error))
    return None


def usual_setup(name: str | None, or_the_last: bool) -> GameSetup | None:
    """The saved table of that name. A new one starts as the last table was, or from the defaults."""
    if name is None:
        return _last_setup() if or_the_last else None
    with Results.on_disk(RECENT) as results:
        if table := results.tables.find(name := results.tables.spelling(name)):
            return again(table)
    return (usual_setup(None, or_the_last) or GameSetup(load()))._replace(table=name)


def _last_setup() -> GameSetup | None:
    if (last := last_table()) and last.name:  # it may have been changed or forgotten since
        with Results.on_disk(RECENT) as results:
            last = results.tables.find(last.name) or last.named("")
    return again(last) if last else None
