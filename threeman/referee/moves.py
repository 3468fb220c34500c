"""Keeping the game: each move is played, put into words and entered in the journal."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from msgspec.structs import replace

from engine import care
from engine.actions import Action, ComeBack, Join, Roll, SetTurn, Tick
from engine.events import Drinks, Event, Owes
from engine.game import Game, Seat
from engine.play import apply, in_full
from engine.refusals import Refusal
from grammar.commands import Preferences
from grammar.names import BadName, check_seat, find_player, read_seat
from grammar.replies.care import care_in_force
from grammar.replies.events import announce, prompt
from grammar.replies.repair import changes, tally_changes
from grammar.replies.teaching import read_back
from grammar.replies.terms import dice_name
from grammar.words import sentence
from threeman.referee.corrections import Rewound, counting, rewind
from threeman.referee.parts import Move
from threeman.storage.history import Played, PreferencesSet, Redone, Undone
from threeman.storage.journal import Journal

NewcomerCheck = Callable[[Seat], None]  # raises `BadName` for a name that could not be heard


class Moves:
    """What its methods give to say leaves out `next`, which is said once for a whole call."""

    def __init__(self, journal: Journal, check_newcomer: NewcomerCheck | None = None) -> None:
        self.journal, self.history, self._check_newcomer = journal, journal.history, check_newcomer
        self.latest: Move | None = None  # as it was played, unless there has been an undo or redo since

    @property
    def game(self) -> Game:
        return self.history.game

    @property
    def preferences(self) -> Preferences:
        return self.history.preferences

    def next(self) -> list[str]:
        return [prompt(self.game, self.preferences)]

    def last_undone(self) -> tuple[Move, ...]:
        steps = self.history.undone[-1][:1] if self.history.undone else []
        return tuple(Move(step.actions, corrects=bool(step.replaces)) for step in steps if step.actions)

    def allowed(self, move: Move) -> int:
        """How many of its actions are worth playing. A correction is all or nothing."""
        if move.corrects or len(move.actions) == 1:
            return len(move.actions)
        game = self.game
        for count, action in enumerate(move.actions):
            try:
                game = self._work_out(game, [action])[0]
            except (Refusal, BadName):
                return count
        return len(move.actions)

    def read_back(self, move: Move) -> str | None:
        """The question to ask first, if the move needs a yes."""
        return next(
            filter(None, (read_back(action, self.game, self.preferences) for action in move.actions)), None
        )

    def play(self, move: Move, heard: str) -> list[str]:
        """All of the actions as one step, or none of them."""
        if move.corrects and (rewound := rewind(self.history, move.main)):
            return self._correct(move.with_main(rewound.meant(move.main)), heard, rewound)
        game, actions, _, said = self._work_out(self.game, move.actions)
        self.latest = Move(tuple(actions))
        if any(isinstance(action, Join | ComeBack) for action in actions):  # they may bring care with them
            said += [
                line
                for line in care_in_force(game, self.preferences)
                if line not in set(care_in_force(self.game, self.preferences))
            ]
        self._record(heard, said, game, actions)
        return said

    def undo(self, calls: int) -> list[str]:
        if not (place := self.history.last_calls(calls)):
            return ["There is nothing to undo."]
        before, *steps = self.history.steps[place - 1 :]
        lifted = [care.reversal(change, before.game) for change in _care_alone(steps[0], calls)]
        return self._move_to("Undone", steps, before.game, reversed(lifted), lambda game: Undone(calls, game))

    def redo(self, calls: int) -> list[str]:
        if not (steps := [step for call in reversed(self.history.undone[-calls:]) for step in call]):
            return ["There is nothing to redo."]
        return self._move_to(
            "Redone", steps, steps[-1].game, _care_alone(steps[0], calls), lambda game: Redone(calls, game)
        )

    def set_preference(self, setting: str, on: bool) -> None:
        self.journal.record(PreferencesSet(replace(self.preferences, **{setting: on})))

    def _work_out(
        self, game: Game, actions: Iterable[Action]
    ) -> tuple[Game, list[Action], list[Event], list[str]]:
        """The game after the actions, those in full, what happened, and the words for it."""
        played, happened, said = [], [], []
        for action in actions:
            played.append(self._seated(action, game) if isinstance(action, Join) else in_full(game, action))
            game, events = apply(game, played[-1])
            happened += events
            said += announce(events, game, self.preferences)
        return game, played, happened, said

    def _correct(self, move: Move, heard: str, rewound: Rewound) -> list[str]:
        """Care given and drinks drunk since the wrong call hold for the right one too."""
        wrong, drunk = rewound.wrong, rewound.drunk_since
        before = counting(care.carried(self.game, to=wrong.before), drunk, +1)
        right, actions, happened, said = self._work_out(before, move.actions)
        game, self.latest = counting(right, drunk, -1), Move(tuple(actions))
        for past in rewound.kept:
            with suppress(Refusal):
                game = apply(game, past.action)[0]
                actions.append(past.action)
        told = changes(before, right, self.preferences)
        drinkers = [event.player for event in happened if isinstance(event, Drinks | Owes)]
        said = ["Corrected:", *said, *tally_changes(self.game, game, self.preferences, drinkers)]
        said += [line for line in changes(self.game, game, self.preferences) if line not in told]
        self._record(heard, said, game, [*wrong.led_up, *actions], len(self.history.steps) - 1 - wrong.place)
        return said

    def _record(
        self, heard: str, said: list[str], game: Game, actions: list[Action], replaces: int = 0
    ) -> None:
        automatic = isinstance(actions[0], Tick)
        words = " ".join(said if automatic else [*said, prompt(game, self.preferences)])
        self.journal.record(Played(heard, words, game, automatic, tuple(actions), replaces))

    def _move_to(
        self,
        verb: str,
        steps: Sequence[Played],
        game: Game,
        lifted: Iterable[Action],
        entry: Callable[[Game], Undone | Redone],
    ) -> list[str]:
        was, restored, preferences = self.game, game, self.preferences
        game = self._work_out(care.carried(was, to=restored), lifted)[0]
        self.journal.record(entry(game))
        self.latest = None
        calls = [step for step in steps if not step.automatic]
        match calls:
            case [Played(actions=(Roll(dice), *_) | (SetTurn(), Roll(dice), *_))]:
                said = [f"{verb}:", sentence(dice_name(dice))]
            case _:
                said = [f"{verb}." if len(calls) == 1 else f"{verb}: {len(calls)} calls."]
        said += [*tally_changes(was, game, preferences), *changes(was, game, preferences)]
        usual = set(care_in_force(restored, preferences))
        return said + [line for line in care_in_force(game, preferences) if line not in {*usual, *said}]

    def _seated(self, join: Join, game: Game) -> Join:
        """The action with its name checked as at set-up."""
        seat = read_seat(join.player)
        player = find_player(seat.player, game.seats)
        if player != seat.player or any(other.player == player for other in game.seats):
            return Join(player, join.after)
        seat = check_seat(replace(seat, player=player.title() if player.islower() else player), game.seats)
        if self._check_newcomer:
            self._check_newcomer(seat)
        return Join(seat.player, join.after, seat.spoken)


def _care_alone(first: Played, calls: int) -> list[care.Change]:
    """The changes of care, if an undo or redo is aimed at one call, which did nothing else."""
    found = [action for action in first.actions if isinstance(action, care.Change)]
    return found if calls == 1 and len(found) == len(first.actions) else []
