"""Drinks that the table calls, or takes back, at any time."""

from engine.actions import BreakRule, Pardon, SetTally
from engine.refusals import Reason, Refusal
from engine.step import Step


def break_rule(step: Step, action: BreakRule) -> None:
    step.at_table(action.player)
    step.from_roll = False
    step.penalties[action.player] += action.count


def pardon(step: Step, action: Pardon) -> Pardon:
    """What is owed goes first. A drink that has been drunk still counts towards a limit."""
    step.playing(action.player)
    seat = step.game.seat(action.player)
    if not (count := min(action.count, seat.drinks)):
        raise Refusal(Reason.NOTHING_TO_TAKE_OFF, seat.player)
    step.change_seat(seat.player, drinks=seat.drinks - count, owed=max(seat.owed - count, 0))
    return Pardon(seat.player, count)


def set_tally(step: Step, action: SetTally) -> None:
    """Nobody is asked to drink the difference. It can bring a limit nearer, but never puts one off."""
    step.playing(action.player)
    seat = step.game.seat(action.player)
    taken = seat.taken if step.game.care.points else max(seat.taken, action.count)
    step.change_seat(seat.player, drinks=action.count, taken=taken, owed=0)
