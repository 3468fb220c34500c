"""The evening's numbered steps, by which a tap is found to be in time, a repeat or a conflict."""

from collections import deque
from collections.abc import Iterator
from itertools import pairwise
from random import SystemRandom
from typing import NamedTuple

from engine import actions as do
from engine import care
from engine.game import Game
from engine.questions import HandedDice, WhoDrinks
from engine.values import Player
from grammar import commands as ask
from grammar.commands import Command, Preferences
from grammar.parsing.care import gives_water
from grammar.phrases.phrase import singles
from threeman.referee.call import KEYBOARD, VOICE, Call, Source
from threeman.referee.follow_ups import same_call
from threeman.referee.moves import Move
from threeman.referee.parts import is_care, parts
from threeman.referee.pending import Pending, YesOrNo
from threeman.referee.tap import OnSeat, Tap

REMEMBERED = 200  # steps
SAME_THROW_SECONDS = 3  # so soon after one phone's or voice's roll, another phone's is about the same throw

_PLAY = (do.DiceCall | do.OffTable | do.Miscount | do.SetTurn | do.SkipTurn) | (
    do.Pick | do.GiveDice | do.GiveDrinks | do.WasLast | do.MakeRule | do.Skip
)


class TurnedAway(Exception):
    """A tap that is not played. The message tells its page why."""

    replace_at: int | None = None  # of a disagreement: the step at which the tap would do as a correction


class Position(NamedTuple):
    """All that a tap can depend on."""

    owner: object  # the lobby or the referee, so that no two games have a position in common
    game: Game
    preferences: Preferences
    last_call: int = 0  # its place in the history
    pending: Pending | None = None
    dealt: tuple[Player, ...] = ()  # a name for each drink that is on a seat, and not yet announced

    @property
    def play(self) -> object:
        """Who is to roll or answer what. News of water, seats or penalties leaves it alone."""
        game = self.game
        throw = game.last and (game.last.by, game.last.dice)
        return self.owner, game.rolls, game.turn, tuple(map(type, game.questions)), game.holders, throw

    @property
    def landed(self) -> tuple[Player, int] | None:
        return self.game.question.landed if isinstance(self.game.question, HandedDice) else None

    @property
    def left_to_deal(self) -> int:
        return self.game.question.count - len(self.dealt) if isinstance(self.game.question, WhoDrinks) else 0


class Cause(NamedTuple):
    """The call that led to a step. The clock's steps have an empty one."""

    source: Source = ""
    words: str = ""
    speaker: Player | None = None
    commands: tuple[Command, ...] = ()  # as it was made, and as it was played
    at: float = 0

    @property
    def dice(self) -> do.DiceCall | None:
        """The throw that it played. A correction is about an earlier one."""
        if not self.commands or isinstance(self.commands[0], ask.Correction):
            return None
        played = self.commands if self.source == KEYBOARD else self.commands[1:]
        return next((action for action in played if isinstance(action, do.DiceCall)), None)


class Step(NamedTuple):
    number: int
    position: Position
    cause: Cause


class Steps:
    def __init__(self) -> None:
        self._steps = deque[Step](maxlen=REMEMBERED)
        # At random, so that no step from before a restart is taken for one of these.
        self.number = SystemRandom().getrandbits(48)
        self.moved_by: Source = ""  # who last changed who is to roll or answer what

    @property
    def dealt(self) -> tuple[Player, ...]:
        return self._steps[-1].position.dealt if self._steps else ()

    def note(self, position: Position, cause: Cause) -> None:
        """It is a new step only if something has changed."""
        before = self._steps[-1].position if self._steps else None
        if position != before:
            self.number += 1
            self._steps.append(Step(self.number, position, cause))
            if not before or position.play != before.play:
                self.moved_by = cause.source

    def admit(self, tap: Tap, now: float) -> Call:
        """Raises `TurnedAway` or `BadName`. A call for care is too late only if it would now loosen some."""
        call = tap.call(now)
        tap = tap._replace(command=call.command)
        if not any(map(is_care, parts(call.command))):
            self._check(tap, now)
        if not any(map(gives_water, singles(call.command))) and (first := next(self._reversed(tap), None)):
            raise _not_counted(tap, first)
        return call

    def _check(self, tap: Tap, now: float) -> None:
        if not (self._steps and self._steps[0].number <= tap.step <= self.number):
            raise TurnedAway(f"The game has moved on since “{tap.words}”. Check the table, then try again.")
        if first := next(self._repeats(tap), None):
            raise _counted_already(tap, first)
        rival = self._same_throw(tap, now)
        if (first := next(self._conflicts(tap), None)) and first is not rival:
            raise _not_counted(tap, first)
        if rival and (dice := rival.cause.dice):
            if same_call(dice, tap.command) or same_call(tap.command, dice):
                raise _counted_already(tap, rival)
            disagreement = _not_counted(tap, rival)
            disagreement.replace_at = self.number if type(dice) is type(tap.command) else None
            raise disagreement

    def _same_throw(self, tap: Tap, now: float) -> Step | None:
        """The step in which another phone or a voice has only just called the dice that this tap is about."""
        if not isinstance(tap.command, do.DiceCall):
            return None
        for step in reversed(self._steps):
            cause = step.cause
            if cause.dice and not _are_two_holders(cause.dice, tap.command):
                stands = step.position.last_call <= self._steps[-1].position.last_call
                is_rival = cause.source not in (tap.source, KEYBOARD) and now - cause.at < SAME_THROW_SECONDS
                return step if stands and is_rival else None
        return None

    def _repeats(self, tap: Tap) -> Iterator[Step]:
        """The steps that did the same thing, and that the guest cannot have known of."""
        for before, step in pairwise(self._steps):
            own = step.cause.source == tap.source
            if own and isinstance(tap.command, OnSeat) and before.position.left_to_deal:
                continue  # one more drink on that seat
            unseen = step.number > (tap.step if own else min(tap.seen, tap.step))
            if unseen and any(_same(command, tap.command) for command in step.cause.commands):
                yield step

    def _conflicts(self, tap: Tap) -> Iterator[Step]:
        """The steps that changed what the tap is about. Dice and seats may run ahead of a slow page."""
        runs_ahead = isinstance(tap.command, do.DiceCall | OnSeat)
        for before, step in pairwise(self._steps):
            counts = step.number > tap.step and not (runs_ahead and step.cause.source == tap.source)
            if counts and _subject(tap.command, before.position) != _subject(tap.command, step.position):
                yield step

    def _reversed(self, tap: Tap) -> Iterator[Step]:
        """The unseen steps that it would take back. When two reach for one switch, the second finds it on."""
        for before, step in pairwise(self._steps):
            unseen = step.number > min(tap.seen, tap.step) and step.cause.source != tap.source
            if unseen and any(
                _reverses(each, before.position, step.position) for each in singles(tap.command)
            ):
                yield step


def _are_two_holders(first: do.DiceCall, second: do.DiceCall) -> bool:
    return isinstance(first, do.RollNumber) and isinstance(second, do.RollNumber) and first.by != second.by


def _counted_already(tap: Tap, first: Step) -> TurnedAway:
    return TurnedAway(f"Counted already: {_credit(first.cause, tap.source)}.")


def _not_counted(tap: Tap, first: Step) -> TurnedAway:
    why = f"{_credit(first.cause, tap.source)} first" if first.cause.words else "the game has moved on"
    return TurnedAway(f"“{tap.words}” was not counted: {why}.")


def _reverses(command: Command, before: Position, after: Position) -> bool:
    match command:
        case ask.SetPreference(setting, on):
            return bool(getattr(before.preferences, setting) == on != getattr(after.preferences, setting))
        case do.SetOption(option, on):
            return (option in before.game.options) == on != (option in after.game.options)
    return care.loosens(command, after.game) and not care.loosens(command, before.game)


def _subject(command: Command, at: Position) -> object:
    """The part of the position that gives the command its meaning."""
    match command:
        case ask.Undo() | ask.Redo():
            return at.play, at.last_call, at.pending, at.dealt
        case ask.Yes() | ask.No():
            return at.pending if isinstance(at.pending, YesOrNo) else None
        case ask.Correction():
            return at.play, at.landed
        case do.RollNumber(_, by):  # two holders may each enter their own die at once
            return at.play, at.landed if at.landed and by in (None, at.landed[0]) else None
        case OnSeat() | do.GiveDrinks():
            return at.play, at.left_to_deal
        case ask.RollFor():
            return at.play, at.landed
        case do.DropRule():
            return at.owner, at.game.made_rules, at.game.rules.lessons
    actions = (action for part in parts(command) if isinstance(part, Move) for action in part.actions)
    return at.play if any(isinstance(action, _PLAY) for action in actions) else at.owner


def _same(first: Command, second: Command) -> bool:
    if isinstance(first, do.Swap) and isinstance(second, do.Swap):
        return {first.first, first.second} == {second.first, second.second}
    return same_call(first, second)


def _credit(cause: Cause, to: Source = "") -> str:
    if cause.source == VOICE:
        return f"{cause.speaker or 'someone'} said “{cause.words}”"
    if cause.source == KEYBOARD:
        return f"someone typed “{cause.words}”"
    who = "you" if cause.source == to else cause.speaker or "another phone"
    return f"{who} entered “{cause.words}”"
