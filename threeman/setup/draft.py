"""The table that a lobby is putting together. It takes the same commands as a game does."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from msgspec.structs import replace

from engine import actions as do
from engine import care
from engine.game import MAX_PLAYERS, MIN_PLAYERS, Game, Seat, Turn
from engine.moves.setup import compatible, with_stand_ins
from engine.play import apply
from engine.refusals import Reason, Refusal
from engine.rules.file import SETS
from engine.values import Player
from grammar.commands import Command, SetPreference, Several
from grammar.names import BadName, check_seat, find_player, newcomer, read_seat
from grammar.words import listed
from threeman.setup.new_game import GameSetup, again
from threeman.setup.rules import load, reread
from threeman.storage.people import People
from threeman.storage.results import Results
from threeman.storage.tables import Table

Respell = Callable[[Seat], Sequence[str] | None]  # spoken forms to offer, if the name cannot be heard


class Draft:
    """Its game is never played. It is there to keep the seats, care and rules as the engine does."""

    def __init__(self, setup: GameSetup, respell: Respell, people: People | None = None) -> None:
        self._respell, self._people = respell, people or People()
        self.results = Results(self._people.store)
        self._guests: set[Player] = set()  # who joined here, and are not yet part of a saved table
        self._begin(setup)

    def _begin(self, setup: GameSetup) -> None:
        self._setup, self.preferences = setup, setup.preferences
        self.sets = {name: load(name) for name in SETS} | {setup.rules.rulebook.house.name: setup.rules}
        self.unheard: dict[Player, Sequence[str]] = {}
        self.game = setup.played_for(Game(setup.rules.rulebook.lasting, (), Turn(""), 0, setup.rules.options))
        self._seat(setup.seats)
        for seat in setup.seats:
            self._listen_for(seat)
        for name in setup.named:  # whoever a flag names is playing
            if find_player(name, self.game.seats) not in self.game.players:
                self._join(name)
        setup = setup._replace(seats=self.game.seats)
        three_man, six_man = setup.wearers
        self.game = replace(setup.cared_for(self.game, self._people), three_man=three_man, six_man=six_man)

    @property
    def lacks(self) -> str:
        """What must be done before the game can start."""
        if (missing := MIN_PLAYERS - len(self.game.seats)) > 0:
            return f"Waiting for {missing} more player{'s' * (missing > 1)}."
        return f"Choose how to say {listed([*self.unheard])}." if self.unheard else ""

    @property
    def table(self) -> Table:
        return Table(self.setup().header(), self.game, self.preferences)

    def choose(self, name: str) -> None:
        """Seats that saved table, and then the guests. With no name the seats stay. Raises `UserError`."""
        if not name:
            self._setup = self._setup._replace(table="")
            return
        setup = again(self.results.tables.require(name))
        guests = [seat for seat in self.game.seats if seat.player in self._guests]
        self._begin(
            setup._replace(
                rules=reread(setup.rules),
                preferences=replace(setup.preferences, muted=self.preferences.muted),
                sound=self._setup.sound,
                lesson=self.game.explained is not None,
            )
        )
        for guest in (guest for guest in guests if guest.player not in self.game.players):
            with suppress(BadName, Refusal):  # the table has them under another spelling, or is full
                self._join(f"{guest.player}={guest.spoken}")

    def save_as(self, typed: str) -> None:
        """A lobby asks no questions, so it never saves over another table. Raises `BadName`."""
        tables = self.results.tables
        if (name := tables.spelling(typed)) != self._setup.table and name in tables.names():
            raise BadName(f"There is a table {name} already. Choose it, or give this one another name.")
        self._setup = self._setup._replace(table=name)
        tables.keep(self.table)
        self._guests.clear()

    def setup(self) -> GameSetup:
        game = self.game
        return self._setup._replace(
            rules=self.sets[game.rules.name]._replace(rulebook=game.rulebook, options=game.options),
            seats=tuple(Seat(seat.player, seat.spoken, group=seat.group) for seat in game.seats),
            three_man=game.three_man,
            six_man=game.six_man if game.rules.concerns("six-man") else None,
            gentle=False,
            adjustments=(),
            preferences=self.preferences,
            finish_line=game.finish_line,
            lesson=game.explained is not None,
        )

    def obey(self, command: Command) -> bool:
        """Whether it is a command for a lobby. Raises `Refusal` or `BadName`."""
        game = self.game = self._people.over(self.game)
        match command:
            case Several(commands):
                return all(map(self.obey, commands))
            case do.Join(entry, after):
                self._join(entry, after)
            case do.Leave(player):
                self._leave(game.seat(player))
            case do.GiveHat(player, hat):
                self.game = replace(game, **{hat.replace("-", "_"): game.seat(player).player})
            case do.Swap() | do.SetGroup():
                self.game = apply(game, command)[0]
            case do.SetWater() | do.SetLimit() | do.SetCap():
                self.game = apply(game, command)[0]
                self._people.change([command])
            case do.SetOption(option, on) if on == (option in game.options):
                pass  # two phones had the same idea
            case do.SetOption() | do.Teach() | do.DropRule() | do.SetTurnLength():
                tried = apply(with_stand_ins(game), command)[0]
                self.game = replace(game, rulebook=tried.rulebook, options=tried.options)
            case do.SwitchRules(name):
                self._switch(name)
            case SetPreference(setting, on):
                self.preferences = replace(self.preferences, **{setting: on})
                self.game = care.for_points(game, self.preferences.points)
            case do.SetFinishLine(line):
                self.game = replace(game, finish_line=line)
            case do.Explain(on):
                self.game = replace(game, explained=() if on else None)
            case _:
                return False
        return True

    def _join(self, entry: str, after: Player | None = None) -> None:
        """`Siobhan=shiv on` for someone who is seated already only says how the name sounds."""
        seat, seats = read_seat(entry), self.game.seats
        if seat.spoken and seat.player in self.game.players:
            seat = replace(self.game.seat(seat.player), spoken=seat.spoken)
            check_seat(seat, (other for other in seats if other.player != seat.player))
            self._seat(seat if other.player == seat.player else other for other in seats)
        elif len(seats) == MAX_PLAYERS:
            raise Refusal(Reason.TOO_MANY_PLAYERS, MAX_PLAYERS)
        else:
            seat = self._people.pronounced(newcomer(entry, seats))
            place = seats.index(self.game.seat(after)) + 1 if after else len(seats)
            self._seat([*seats[:place], seat, *seats[place:]])
            self.game = self._people.over(self.game)
            self._guests.add(seat.player)
        self._listen_for(seat)

    def _leave(self, seat: Seat) -> None:
        game = self.game
        hats = {hat: None for hat in ("three_man", "six_man") if getattr(game, hat) == seat.player}
        self._seat((other for other in game.seats if other != seat), **hats)
        self.unheard.pop(seat.player, None)

    def _seat(self, seats: Iterable[Seat], **changes: object) -> None:
        seats = tuple(seats)
        self.game = replace(self.game, seats=seats, turn=Turn(seats[0].player if seats else ""), **changes)

    def _listen_for(self, seat: Seat) -> None:
        self.unheard.pop(seat.player, None)
        if (forms := self._respell(seat)) is not None:
            self.unheard[seat.player] = forms

    def _switch(self, name: str) -> None:
        """Each set keeps its house rules, so that looking through the sets loses nothing."""
        if name not in self.sets:
            raise Refusal(Reason.UNKNOWN_SET, name)
        self.sets[self.game.rules.name] = self.setup().rules
        rulebook = self.sets[name].rulebook
        self.game = replace(self.game, rulebook=rulebook, options=compatible(rulebook, self.game.options))
