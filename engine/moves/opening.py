"""Rolling for the first hat and the first turn. These dice set off no rule."""

from engine.events import Leads
from engine.game import Turn
from engine.questions import RollForHat, RollToStart
from engine.refusals import Reason
from engine.step import Step
from engine.values import Player


def land(step: Step, number: int) -> None:
    """The roller's one die for the hat, or their total for the start."""
    if isinstance(step.game.question, RollToStart):
        _roll_to_start(step, number)
    elif number == 3:
        win_hat(step, step.game.roller)
    else:
        step.change(turn=Turn(step.game.following(step.game.roller)))


def win_hat(step: Step, player: Player) -> None:
    step.answer(RollForHat, Reason.NO_QUESTION)
    step.move_hat(player)
    step.change(turn=Turn(step.game.following(player) if step.game.rules.play_follows_hat else player))


def _roll_to_start(step: Step, total: int) -> None:
    contest, roller = step.answer(RollToStart, Reason.NO_QUESTION), step.game.roller
    leaders = contest.leaders if total <= contest.best else ()
    leaders += (roller,) if total >= contest.best else ()
    waiting = tuple(player for player in contest.waiting if player != roller)
    if waiting and roller in leaders:
        step.tell(Leads(leaders, final=False))
    step.follow_up(RollToStart(waiting, leaders, max(total, contest.best)))


def settle(step: Step) -> None:
    """Hand the dice to the next player at the table who has yet to roll, or to the winner."""
    game = step.game
    if isinstance(game.question, RollForHat):
        if game.three_man:  # a newcomer has taken it
            step.answer(RollForHat, Reason.NO_QUESTION)
        elif game.roller not in game.present:
            step.change(turn=Turn(game.following(game.roller)))
    if not isinstance(contest := game.question, RollToStart):
        return
    waiting = tuple(player for player in contest.waiting if player in game.present)
    leaders = tuple(player for player in contest.leaders if player in game.present)
    if not waiting:
        step.answer(RollToStart, Reason.NO_QUESTION)
        if leaders:
            step.tell(Leads(leaders, final=True))
        if len(leaders) > 1:
            step.follow_up(RollToStart(leaders))
    if game.roller not in waiting and (due := waiting or leaders):
        step.change(turn=Turn(due[0]))
