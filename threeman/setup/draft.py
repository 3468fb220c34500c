"""The table that a lobby is putting together. It takes the same commands as a game does."""

from collections.abc import Iterable
from contextlib import suppress

from msgspec.structs import astuple, replace

from engine import actions as do
from engine import care
from engine.game import MAX_PLAYERS, MIN_PLAYERS, Game, Seat, Turn
from engine.moves.setup import compatible, with_stand_ins
from engine.play import apply
from engine.refusals import Reason, Refusal
from engine.rules.file import SETS
from engine.values import Player
from grammar.commands import Command, SetPreference, Several
from grammar.names import BadName, check_seat, find_player, key, newcomer, read_seat
from threeman.referee.tables import regulars
from threeman.setup.new_game import GameSetup, again
from threeman.setup.rules import load, reread
from threeman.storage.home import Home
from threeman.storage.people import Change, with_change
from threeman.storage.tables import Table, bare


class Draft:
    """Its game is never played. It is there to keep the seats, care and rules as the engine does."""

    def __init__(self, setup: GameSetup, home: Home | None = None) -> None:
        self.home = home or Home()
        self._people = self.home.people
        self._guests: set[Player] = set()  # who joined here, and are not yet part of a saved table
        self._begin(setup)

    def _begin(self, setup: GameSetup) -> None:
        self._setup, self.preferences, self._shared = setup, setup.preferences, setup.asked_for
        self._saved = self.home.tables.find(setup.name)  # as it was when it was chosen
        self.sets = {name: load(name) for name in SETS}
        self.sets |= {rules.rulebook.house.name: rules for rules in (*setup.other_rules, setup.rules)}
        self.game = setup.played_for(Game(setup.rules.rulebook.lasting, (), Turn(""), 0, setup.rules.options))
        self._seat(seat for seat in setup.seats if not seat.away)
        for name in setup.named:  # whoever a flag names is playing
            if find_player(name, self.game.seats) not in self.game.players:
                self._join(name)
        setup = replace(setup, seats=self.game.seats)
        three_man, six_man = setup.wearers
        game = setup.cared_for(self.game, self._people, is_played=False)
        self.game = replace(game, three_man=three_man, six_man=six_man)
        self._read_care()

    @property
    def lacks(self) -> str:
        """What must be done before the game can start."""
        missing = MIN_PLAYERS - len(self.game.seats)
        return f"Waiting for {missing} more player{'s' * (missing > 1)}." if missing > 0 else ""

    @property
    def name(self) -> str:
        """A saved table's, for as long as it is its people who are seated."""
        if not (saved := self._saved):
            return self._setup.name
        known = {key(seat.player) for seat in saved.everyone}
        fewer = min(len(self.game.seats), len(saved.table.seats))
        are_known = sum(key(player) in known for player in self.game.players)
        return saved.table.name if 2 * are_known > fewer or not fewer else ""

    @property
    def regulars(self) -> list[Seat]:
        return regulars(self.home, self._setup.name, self.game.seats)

    def choose(self, name: str) -> None:
        """Seats that saved table, and then the guests. With no name the seats stay. Raises `UserError`."""
        if not name:
            self._setup, self._saved = replace(self._setup, name=""), None
            return
        setup, now = again(self.home.tables.require(name)), self.setup()
        guests = [seat for seat in self.game.seats if seat.player in self._guests]
        points = now.preferences.points or setup.preferences.points
        preferences = replace(setup.preferences, muted=now.preferences.muted, points=points)
        kept = {"sound": now.sound, "lesson": now.lesson, "shared": now.shared}
        self._begin(replace(setup, rules=reread(setup.rules), preferences=preferences, **kept))
        for guest in (guest for guest in guests if guest.player not in self.game.players):
            with suppress(BadName, Refusal):  # the table has them under another spelling, or is full
                self._join(f"{guest.player}={guest.spoken}")

    def save_as(self, typed: str) -> None:
        """A lobby asks no questions, so it never saves over another table. Raises `BadName`."""
        tables = self.home.tables
        self._drop_the_forgotten()
        if (name := tables.spelling(typed)) != self.name and tables.find(name):
            raise BadName(f"There is a table {name} already. Choose it, or give this one another name.")
        if self._saved:  # the changes were for the new table
            tables.put(self._saved)
        self._setup = replace(self._setup, name=name)
        self.home.keep_table(replace(self.setup().table, name=name))
        self._saved = tables.find(name)
        self._guests.clear()

    def keep(self) -> None:
        """A saved table takes on the changes, but loses no seat. Once others have it, it is as it was."""
        self._drop_the_forgotten()
        setup = self.setup()
        self.home.lobby.put(Table(*astuple(setup)[: len(Table.__struct_fields__)]))  # the fields of a Table
        if saved := self._saved:
            has_all = set(saved.table.players) <= set(setup.players)
            table = replace(setup.table, seats=setup.table.seats if has_all else saved.table.seats)
            self.home.tables.put(replace(saved, table=table) if self.name else saved)

    def setup(self) -> GameSetup:
        game = self.game
        others = (rules for name, rules in self.sets.items() if name != game.rules.name)
        return replace(
            self._setup,
            rules=replace(self.sets[game.rules.name], rulebook=game.rulebook, options=game.options),
            seats=tuple(replace(bare(seat), may_need_water=seat.may_need_water) for seat in game.seats),
            three_man=game.three_man,
            six_man=game.six_man if game.rules.concerns("six-man") else None,
            preferences=replace(self.preferences, sips=False),
            name=self.name,
            finish_line=game.finish_line,
            lesson=game.explained is not None,
            shared=self._shared,
            other_rules=tuple(rules for rules in others if rules.taught or rules.file),
            gentle=False,
            adjustments=(),
        )

    def obey(self, command: Command) -> bool:
        """Whether it is a command for a lobby. Raises `Refusal` or `BadName`."""
        game = self._read_care()
        match command:
            case Several(commands):
                return all(map(self.obey, commands))
            case do.Join(entry, after):
                self._join(entry, after)
            case do.ComeBack(player) if player not in game.players:
                self._join(player)
            case do.Leave(player):
                self._leave(game.seat(player))
            case do.GiveHat(player, hat):
                self.game = replace(game, **{hat.replace("-", "_"): game.seat(player).player})
            case do.Swap() | do.SetGroup():
                self.game = apply(game, command)[0]
            case do.SetWater() | do.SetLimit() | do.SetCap():
                self.game = apply(game, command)[0]
                self._change_care(command)
            case SetPreference("sips"):
                self._change_care(command)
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

    def _drop_the_forgotten(self) -> None:
        """Another program may have forgotten the saved table, or some of its people, since it was chosen."""
        if not self._saved:
            return
        if now := self.home.tables.find(self._saved.table.name):
            known = {key(seat.player) for seat in now.everyone}
            self._saved = self._saved.reseated(lambda seat: seat if key(seat.player) in known else None)
        else:
            self.choose("")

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
            self._people.share([seat], self._shared)
            self._read_care()
            self._guests.add(seat.player)

    def _leave(self, seat: Seat) -> None:
        game = self.game
        hats = {hat: None for hat in ("three_man", "six_man") if getattr(game, hat) == seat.player}
        self._seat((other for other in game.seats if other != seat), **hats)

    def _seat(self, seats: Iterable[Seat], **changes: object) -> None:
        seats = tuple(seats)
        self.game = replace(self.game, seats=seats, turn=Turn(seats[0].player if seats else ""), **changes)

    def _change_care(self, change: Change) -> None:
        self._shared = with_change(self._shared, change)
        self._people.change([change], self.game.seats)
        self._read_care()

    def _read_care(self) -> Game:
        """What was asked for here shows even while nobody is seated."""
        game = self._people.over(self.game, is_played=False)
        limit, cap, sips = astuple(self._people.shared(game.seats) if game.seats else self._shared)
        self.game = replace(game, care=replace(game.care, limit=limit, cap=cap))
        self.preferences = replace(self.preferences, sips=sips)
        return self.game

    def _switch(self, name: str) -> None:
        """Each set keeps its house rules, so that looking through the sets loses nothing."""
        if name not in self.sets:
            raise Refusal(Reason.UNKNOWN_SET, name)
        self.sets[self.game.rules.name] = self.setup().rules
        rulebook = self.sets[name].rulebook
        self.game = replace(self.game, rulebook=rulebook, options=compatible(rulebook, self.game.options))
