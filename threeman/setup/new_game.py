"""All that a new game starts from, whether it comes from flags, the last table, speech or the pad."""

import time
from collections.abc import Iterator
from functools import reduce
from random import getrandbits

from msgspec.structs import asdict, replace

from engine import actions as do
from engine import care
from engine.game import MIN_PLAYERS, Game
from engine.moves.setup import start
from engine.play import apply
from engine.values import Player
from grammar.names import find_player
from threeman.referee import deadline
from threeman.setup.rules import load
from threeman.storage.games import is_forgotten
from threeman.storage.home import Home
from threeman.storage.people import Change, People, SharedCare, strictest, with_change
from threeman.storage.tables import Table, bare

GENTLE = SharedCare(limit=20, cap=2, sips=True)

Adjustment = do.SetGroup | Change


class GameSetup(Table):
    """A table, and what is asked for now. Names may be as they were typed, in any case or spoken form."""

    gentle: bool = False  # it only tightens the care in force
    adjustments: tuple[Adjustment, ...] = ()  # they may loosen it
    seed: int | None = None  # for drawing the hats; by default a new one

    @property
    def table(self) -> Table:
        """As it is kept, with no more than a next game starts from."""
        preferences = replace(self.preferences, sips=False)
        seats, line = tuple(map(bare, self.seats)), self.finish_line
        return Table(self.rules, seats, None, None, preferences, self.sound, self.name, line)

    def game(self, people: People | None = None) -> Game:
        """Raises `Refusal` if no game can start so."""
        rules, seed = self.rules, getrandbits(32) if self.seed is None else self.seed
        game = start(rules.rulebook, self.seats, seed, rules.options, *self.wearers)
        return self.cared_for(self.played_for(game), people or Home().people)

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

    @property
    def asked_for(self) -> SharedCare:
        """The care that everyone at the table is to have, whoever they turn out to be."""
        wanted = [self.shared, SharedCare(sips=self.preferences.sips), *[GENTLE] * self.gentle]
        return reduce(with_change, self.adjustments, strictest(wanted))

    def cared_for(self, game: Game, people: People, is_played: bool = True) -> Game:
        """The game under the care that its people have, once they are given what is asked for now."""
        people.begin_game()
        game = people.over(game, is_played)
        people.share(game.seats, self.asked_for)
        for action in (*(_gentler(game) if self.gentle else ()), *self.adjustments):
            match action:
                case do.SetGroup(players):
                    action = replace(action, players=tuple(map(self._player, players)))
                case do.SetWater(str(name)) | do.SetLimit(_, str(name)):
                    action = replace(action, player=self._player(name))
            if isinstance(action, do.Action):
                game, _ = apply(game, action)
            if not isinstance(action, do.SetGroup):
                people.change([action], game.seats)
        return people.over(game, is_played)

    def _player(self, name: str) -> Player:
        return find_player(name, self.seats)


def _gentler(game: Game) -> Iterator[Adjustment]:
    """A player's own limit overrides the table's."""
    return (do.SetLimit(care.least(s.limit, GENTLE.limit), s.player) for s in game.seats if s.limit)


def again(table: Table) -> GameSetup:
    """The same players and rules. If too few stayed to start a game, it seats all who came."""
    seats = table.seats if len(table.players) < MIN_PLAYERS else [s for s in table.seats if not s.gone]
    return replace(GameSetup(**asdict(table)), seats=tuple(replace(seat, gone=False) for seat in seats))


def again_at_once(table: Table, ended: Game) -> GameSetup:
    """Whoever has just left is not at the table, even if their seat is needed to make up the number."""
    setup = again(table)
    is_past = ended.is_over and table.finish_line and table.finish_line.kind == "time"
    were = [ended.seat(seat.player) for seat in setup.seats]
    seats = tuple(replace(bare(seat), away=seat.gone, may_need_water=seat.may_need_water) for seat in were)
    return replace(setup, seats=seats, finish_line=None if is_past else table.finish_line)


def last_table(home: Home) -> GameSetup | None:
    """A saved one may have been changed since its last game."""
    if not (last := home.games.last()):
        return None
    table = saved.table if (saved := home.tables.find(last.table.name)) else last.table
    return again(replace(table, seats=tuple(seat for seat in table.seats if not is_forgotten(seat.player))))


def usual_setup(home: Home, name: str | None, or_the_last: bool) -> GameSetup | None:
    """The saved table of that name. A new one starts as the last table was, or from the defaults."""
    if name is None:
        return last_table(home) if or_the_last else None
    if saved := home.tables.find(name := home.tables.spelling(name)):
        return again(saved.table)
    return replace(usual_setup(home, None, or_the_last) or GameSetup(load()), name=name)
