"""The finish line, and the count of rounds that leads to one."""

from msgspec.structs import replace

from engine.actions import Countdown, SetFinishLine
from engine.events import Done
from engine.refusals import Reason, Refusal
from engine.step import Step


def set_finish_line(step: Step, action: SetFinishLine) -> None:
    step.change(finish_line=action.line)
    if step.game.is_over:
        raise Refusal(Reason.PASSED_ALREADY)
    step.tell(Done(action))


def count_down(step: Step, action: Countdown) -> None:
    if line := step.game.finish_line:
        step.change(finish_line=replace(line, minutes_left=action.minutes))
        step.tell(Done(action))


def count_turn(step: Step) -> None:
    game = step.game
    is_last = game.turns + 1 >= len(game.present)
    step.change(turns=0 if is_last else game.turns + 1, rounds=game.rounds + is_last)
