"""The scorer keeps the game: each call is played, put into words and entered in the journal."""

from collections.abc import Callable, Sequence
from datetime import datetime
from secrets import randbits

from msgspec.structs import replace

from engine.actions import Action, Join, Roll, RollNumber, Tick
from engine.game import MIN_PLAYERS, Game, Seat
from engine.moves.setup import start
from engine.play import apply
from grammar.commands import Preferences
from grammar.names import check_seat, find_player, read_seat
from grammar.replies.events import announce, prompt, wearer
from grammar.replies.repair import take_back
from grammar.replies.rules import briefing
from grammar.words import sentence
from threeman.storage.history import Played, PreferencesSet, Redone, Undone
from threeman.storage.journal import Journal, new_path


def open_game(journal: Journal, game: Game, preferences: Preferences) -> list[str]:
    said = [*briefing(game, preferences), prompt(game, preferences)]
    journal.record(Played("", " ".join(said), game))
    if preferences != Preferences():
        journal.record(PreferencesSet(preferences))
    return said


def fresh_seats(game: Game) -> list[Seat]:
    """The table as it stands, with the slate wiped. If too few stayed to start a game, it is all who came."""
    stayed = [seat for seat in game.seats if not seat.gone]
    seats = stayed if len(stayed) >= MIN_PLAYERS else game.seats
    return [Seat(s.player, s.spoken, water=s.water, limit=s.limit, group=s.group) for s in seats]


class Moves:
    def __init__(self, journal: Journal) -> None:
        self.journal = journal
        self.check_newcomer: Callable[[Seat], None] = lambda _: None  # the ears have a say, if there are any

    @property
    def game(self) -> Game:
        return self.journal.history.game

    @property
    def preferences(self) -> Preferences:
        return self.journal.history.preferences

    def play(self, actions: Sequence[Action], heard: str, corrects: bool = False) -> list[str]:
        """All of the actions as one step, or none of them."""
        before = self.journal.history.before_last_call() if corrects else self.game
        game, said = before, []
        for action in actions:
            game, events = apply(game, self._seated(action, game) if isinstance(action, Join) else action)
            said += announce(events, game, self.preferences)
        if corrects:
            said = [*self._instead(actions[-1], heard, before), *said, *take_back(before, self.game, game)]
        automatic = isinstance(actions[0], Tick)
        if not automatic or game.turn != before.turn:
            said.append(prompt(game, self.preferences))
        self.journal.record(Played(heard, " ".join(said), game, corrects, automatic))
        return said

    def _instead(self, action: Action, heard: str, before: Game) -> list[str]:
        """Dice for dice, or more of one call, needs no explaining. Otherwise the table hears what went."""
        wrong = self.journal.history.last_call.heard
        dice_for_dice = isinstance(action, Roll | RollNumber) and self.game.last != before.last
        return ["Corrected:"] if dice_for_dice or heard.startswith(wrong) else ["Cancelled:", sentence(wrong)]

    def _seated(self, join: Join, game: Game) -> Join:
        """The action with its name checked as at set-up."""
        seat = read_seat(join.player)
        player = find_player(seat.player, game.seats)
        if player == seat.player and all(other.player != player for other in game.seats):
            player = player.title() if player.islower() else player
            self.check_newcomer(check_seat(replace(seat, player=player), game.seats))
            return Join(player, join.after, seat.spoken)
        return Join(player, join.after)

    def undo(self, calls: int) -> list[str]:
        history, before = self.journal.history, self.game
        if not history.can_undo:
            return ["There is nothing to undo.", prompt(before, self.preferences)]
        self.journal.record(Undone(calls))
        return self._moved("Undone", history.undone[-1][0].heard, calls, before)

    def redo(self, calls: int) -> list[str]:
        history, before = self.journal.history, self.game
        if not history.undone:
            return ["There is nothing to redo.", prompt(before, self.preferences)]
        heard = history.undone[-min(calls, len(history.undone))][0].heard
        self.journal.record(Redone(calls))
        return self._moved("Redone", heard, calls, before)

    def _moved(self, verb: str, heard: str, calls: int, before: Game) -> list[str]:
        hat = [wearer(self.game.three_man)] if self.game.three_man != before.three_man else []
        return [
            f"{verb}:" if calls == 1 else f"{verb} as far as:",
            sentence(heard),
            *hat,
            prompt(self.game, self.preferences),
        ]

    def set_preference(self, setting: str, on: bool) -> None:
        self.journal.record(PreferencesSet(replace(self.preferences, **{setting: on})))

    def new_game(self) -> list[str]:
        """The same table and rules in a new journal. The old game stays saved."""
        old, preferences = self.game, self.preferences
        game = start(old.rulebook, fresh_seats(old), randbits(32), old.options, care=old.care)
        self.journal.close()
        header = replace(self.journal.header, started=datetime.now().astimezone())
        self.journal = Journal(self.journal.path and new_path(), header)
        return open_game(self.journal, game, preferences)
