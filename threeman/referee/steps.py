"""The evening's numbered steps: the one place that decides whether a call is a repeat, a conflict or new.

A tap names the step that it answers. Speech and typing name none, so they are matched by time.
"""

from collections import OrderedDict, deque
from collections.abc import Iterator
from itertools import pairwise, takewhile
from random import SystemRandom
from typing import NamedTuple

from engine import actions as do
from engine import care
from engine.game import Game
from engine.questions import WhoDrinks
from engine.values import Player
from grammar import commands as ask
from grammar.commands import Command, Preferences
from grammar.phrases.phrase import gives_water, singles
from threeman.referee.call import KEYBOARD, VOICE, Call, OnSeat, Outcome, Reply, Source, Tap
from threeman.referee.follow_ups import follows, same_call
from threeman.referee.moves import Move
from threeman.referee.parts import is_care, parts
from threeman.referee.pending import Pending, YesOrNo

REMEMBERED_STEPS, REMEMBERED_TAPS = 200, 1000
SAME_THROW_SECONDS = 3  # so soon after one phone's or voice's roll, another phone's is about the same throw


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
    def left_to_deal(self) -> int:
        return self.game.question.count - len(self.dealt) if isinstance(self.game.question, WhoDrinks) else 0


class NumberedStep(NamedTuple):
    number: int
    position: Position  # after it
    call: Call | None  # none if the clock did it, or a refusal
    played: tuple[do.Action, ...]

    @property
    def source(self) -> Source:
        return self.call.source if self.call else ""

    @property
    def dice(self) -> do.DiceCall | None:
        """The throw that it played. A correction is about an earlier one."""
        if not self.call or isinstance(self.call.command, ask.Correction):
            return None
        return next((action for action in self.played if isinstance(action, do.DiceCall)), None)

    def credit(self, to: Source) -> str:
        if not (call := self.call):
            return ""
        if call.source == VOICE:
            return f"{call.speaker or 'someone'} said “{call.words}”"
        if call.source == KEYBOARD:
            return f"someone typed “{call.words}”"
        return f"{'you' if call.source == to else call.speaker or 'another phone'} entered “{call.words}”"


class Steps:
    def __init__(self) -> None:
        self._steps = deque[NumberedStep](maxlen=REMEMBERED_STEPS)
        self._replies = OrderedDict[tuple[Source, Tap], Reply]()
        # At random, so that no step from before a restart is taken for one of these.
        self.number = SystemRandom().getrandbits(48)
        self.moved_by: Source = ""  # who last changed who is to roll or answer what
        self.last: Call | None = None  # that changed the game, with its main action as its command

    def note(self, position: Position, call: Call | None = None, played: Move | None = None) -> None:
        """`played` is an empty move for an undo or a redo."""
        before = self._steps[-1].position if self._steps else None
        self.number += 1
        self._steps.append(NumberedStep(self.number, position, call, played.actions if played else ()))
        if not before or (position.play, position.game.landed) != (before.play, before.game.landed):
            self.moved_by = self._steps[-1].source
        if call and played:
            self.last = call._replace(command=played.main) if played.actions else call
        elif before and position.owner is not before.owner:
            self.last = None

    def answered(self, call: Call, reply: Reply) -> None:
        if call.tap:
            self._replies[call.source, call.tap] = reply
            if len(self._replies) > REMEMBERED_TAPS:
                self._replies.popitem(last=False)

    def earlier_reply(self, call: Call) -> Reply | None:
        """A page sends a tap again until it is answered."""
        return self._replies.get((call.source, call.tap)) if call.tap else None

    def judge(self, call: Call) -> Call | Reply:
        """As much of the call as is new, or else the reply that turns it away."""
        if call.tap:
            return self._late(call, call.tap) or call
        wanted = parts(call.command)
        cared = [*takewhile(is_care, wanted[:-1])]
        main, last = wanted[len(cared)], self.last
        if not (last and follows(call, last)):
            return call
        if isinstance(main, Move):
            again = not main.corrects and same_call(last.command, main.main)
        else:  # two people who reach for undo want one, but a voice that says it twice wants two
            again = main == last.command and call.source != last.source
        if not again:
            return call
        self.last = last._replace(end=call.end)
        if new := tuple(action for part in cared if isinstance(part, Move) for action in part.actions):
            return call._replace(command=ask.Several(new))
        return Reply(call.words, ["Counted already."] * (call.source != last.source), Outcome.IGNORED)

    def _late(self, call: Call, tap: Tap) -> Reply | None:
        """A call for care is too late only if it would now loosen some."""
        if not any(map(is_care, parts(call.command))) and (reply := self._overtaken(call, tap)):
            return reply
        if any(map(gives_water, singles(call.command))):
            return None
        return next((_not_counted(call, first) for first in self._reversed(call, tap)), None)

    def _overtaken(self, call: Call, tap: Tap) -> Reply | None:
        if not (self._steps and self._steps[0].number <= tap.step <= self.number):
            why = f"The game has moved on since “{call.words}”. Check the table, then try again."
            return Reply(call.words, [why], Outcome.IGNORED)
        if first := next(self._repeats(call, tap), None):
            return _counted_already(call, first)
        rival = self._same_throw(call)
        if (first := next(self._conflicts(call, tap), None)) and first is not rival:
            return _not_counted(call, first)
        if not (rival and (dice := rival.dice)):
            return None
        if same_call(dice, call.command) or same_call(call.command, dice):
            return _counted_already(call, rival)
        may_replace = type(dice) is type(call.command)
        return _not_counted(call, rival)._replace(replace_at=self.number if may_replace else None)

    def _same_throw(self, call: Call) -> NumberedStep | None:
        """The step in which another phone or a voice has only just called the dice that this tap is about."""
        if not isinstance(call.command, do.DiceCall):
            return None
        for step in reversed(self._steps):
            if step.source == call.source and isinstance(step.dice, do.RollNumber):
                continue  # another phone may have called the other die
            if step.call and step.dice and not _are_two_holders(step.dice, call.command):
                stands = step.position.last_call <= self._steps[-1].position.last_call
                is_recent = call.at - step.call.at < SAME_THROW_SECONDS
                return step if stands and is_recent and step.source not in (call.source, KEYBOARD) else None
        return None

    def _repeats(self, call: Call, tap: Tap) -> Iterator[NumberedStep]:
        """The steps that did the same thing, and that the guest cannot have known of."""
        for before, step in pairwise(self._steps):
            own = step.source == call.source
            if own and isinstance(call.command, OnSeat) and before.position.left_to_deal:
                continue  # one more drink on that seat
            unseen = step.number > (tap.step if own else min(tap.seen, tap.step))
            done = (step.call.command, *step.played) if step.call and unseen else ()
            if any(_same(command, call.command) for command in done):
                yield step

    def _conflicts(self, call: Call, tap: Tap) -> Iterator[NumberedStep]:
        """The steps that changed what the tap is about. Dice and seats may run ahead of a slow page."""
        runs_ahead = isinstance(call.command, do.DiceCall | OnSeat)
        for before, step in pairwise(self._steps):
            counts = step.number > tap.step and not (runs_ahead and step.source == call.source)
            if counts and _subject(call.command, before.position) != _subject(call.command, step.position):
                yield step

    def _reversed(self, call: Call, tap: Tap) -> Iterator[NumberedStep]:
        """The unseen steps that it would take back. When two reach for one switch, the second finds it on."""
        for before, step in pairwise(self._steps):
            unseen = step.number > min(tap.seen, tap.step) and step.source != call.source
            wanted = singles(call.command) if unseen else ()
            if any(_reverses(each, before.position, step.position) for each in wanted):
                yield step


def _are_two_holders(first: do.DiceCall, second: do.DiceCall) -> bool:
    return isinstance(first, do.RollNumber) and isinstance(second, do.RollNumber) and first.by != second.by


def _counted_already(call: Call, first: NumberedStep) -> Reply:
    return Reply(call.words, [f"Counted already: {first.credit(call.source)}."], Outcome.IGNORED)


def _not_counted(call: Call, first: NumberedStep) -> Reply:
    why = f"{first.credit(call.source)} first" if first.call else "the game has moved on"
    return Reply(call.words, [f"“{call.words}” was not counted: {why}."], Outcome.IGNORED)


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
        case ask.Undo() | ask.Redo() | ask.RepairRoll():
            return at.play, at.last_call, at.pending, at.dealt
        case ask.Yes() | ask.No():
            return at.pending if isinstance(at.pending, YesOrNo) else None
        case ask.Correction() | ask.RollFor():
            return at.play, at.game.landed
        case do.RollNumber(_, by):  # two holders may each enter their own die at once
            return at.play, at.game.landed if at.game.landed and by in (None, at.game.landed[0]) else None
        case OnSeat() | do.GiveDrinks():
            return at.play, at.left_to_deal
        case do.DropRule():
            return at.owner, at.game.made_rules, at.game.rules.lessons
    actions = (action for part in parts(command) if isinstance(part, Move) for action in part.actions)
    return at.play if any(isinstance(action, do.Play) for action in actions) else at.owner


def _same(first: Command, second: Command) -> bool:
    if isinstance(first, do.Swap) and isinstance(second, do.Swap):
        return {first.first, first.second} == {second.first, second.second}
    return same_call(first, second)
