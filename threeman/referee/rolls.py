"""Looking back: the actions that stand, and the rolls among them."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from engine import actions as do
from engine.game import Game
from engine.play import apply
from engine.questions import RollToStart, WhoGetsHat
from engine.refusals import Refusal
from engine.values import Player
from threeman.storage.history import History

REPAIRABLE = 10  # rolls


class Past(NamedTuple):
    """An action that has been played, between two states of the game."""

    before: Game
    action: do.Action
    after: Game
    place: int  # of the state that its step was played on
    led_up: tuple[do.Action, ...]  # what came before it in that step

    @property
    def answered_the_roll(self) -> bool:
        if isinstance(self.action, do.GiveHat):
            return WhoGetsHat() in self.before.questions
        return isinstance(self.action, do.Answer | do.Miscount)

    @property
    def begins_a_roll(self) -> bool:
        """Two dice called one by one are one roll."""
        return isinstance(self.action, do.DiceCall) and not self.before.landed

    @property
    def throwers(self) -> tuple[Player, ...]:
        """Whose dice a call of dice was about."""
        before, last = self.before, self.after.last
        if before.holders:
            return before.holders
        is_one_die = before.one_die_each and isinstance(self.action, do.RollNumber)
        if is_one_die or isinstance(before.question, RollToStart) or not last:
            return (getattr(self.action, "by", None) or before.roller,)
        return (last.by,)


class PastRoll(NamedTuple):
    calls: tuple[Past, ...]  # in order: more than one where split dice were called one by one
    by: tuple[Player, ...]  # two for split dice, in the order announced
    numbers: tuple[int, ...]  # both dice, in that order; or a total, or one die
    one_die: bool = False

    @property
    def place(self) -> int:
        """It tells this roll from the others, until an undo or a repair."""
        return self.calls[0].place


def past_actions(history: History) -> Iterator[Past]:
    """Latest first."""
    for place, step in history.backwards():
        if not (step.actions or step.automatic or step.replaces):
            return  # a format 1 step, which cannot be played again
        games = [history.steps[place].game]
        with suppress(Refusal):
            games += (apply(games[-1], action)[0] for action in step.actions[:-1])
        games.append(step.game)
        for at in reversed(range(min(len(step.actions), len(games) - 1))):
            yield Past(games[at], step.actions[at], games[at + 1], place, step.actions[:at])


def this_roll(history: History) -> Iterator[Past]:
    """The actions back to the last roll, latest first."""
    for past in past_actions(history):
        yield past
        if past.begins_a_roll:
            return


def recent_rolls(history: History) -> list[PastRoll]:
    """Those that can be repaired, latest first."""
    return [*islice(_rolls(history), REPAIRABLE)]


def _rolls(history: History) -> Iterator[PastRoll]:
    calls: tuple[Past, ...] = ()
    for past in past_actions(history):
        if isinstance(past.action, do.DiceCall):
            calls = (past, *calls)
        if past.begins_a_roll:
            yield _roll(calls)
            calls = ()


def _roll(calls: tuple[Past, ...]) -> PastRoll:
    last, by = calls[-1], calls[0].throwers
    if len(by) == 2 and (landed := last.after.landed):
        return PastRoll(calls, landed[:1], landed[1:], one_die=True)
    if len(by) == 2 and last.after.last and last.after.last.dice:
        return PastRoll(calls, by, last.after.last.dice)
    if isinstance(last.action, do.RollNumber):
        return PastRoll(calls, by, (last.action.number,), last.before.one_die_each)
    assert isinstance(last.action, do.Roll)
    return PastRoll(calls, by, last.action.dice)
