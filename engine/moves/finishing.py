"""The finish line, and the count of rounds that leads to one."""

from msgspec.structs import replace

from engine.actions import Countdown, LastRound, SetFinishLine
from engine.refusals import Reason, Refusal
from engine.step import Step
from engine.values import Player


def set_finish_line(step: Step, action: SetFinishLine) -> None:
    step.change(finish_line=action.line, turns_left=None)
    if step.game.is_over:
        raise Refusal(Reason.PASSED_ALREADY)


def last_round(step: Step, _: LastRound) -> None:
    """It is for this game alone, so the table's own finish line stays. A second call does not put it off."""
    if step.game.turns_left is None:
        step.change(turns_left=tuple(step.game.present))


def count_down(step: Step, action: Countdown) -> None:
    if line := step.game.finish_line:
        step.change(finish_line=replace(line, minutes_left=action.minutes))


def count_turn(step: Step) -> None:
    game = step.game
    is_last = game.turns + 1 >= len(game.present)
    step.change(turns=0 if is_last else game.turns + 1, rounds=game.rounds + is_last)
    use_last_turn(step, game.roller)


def use_last_turn(step: Step, player: Player | None = None) -> None:
    """Whoever has left the table loses theirs too, so that the game does not wait for them."""
    if left := step.game.turns_left:
        step.change(turns_left=tuple(each for each in step.game.present if each in left and each != player))
