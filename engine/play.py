"""The one way to change a game."""

from collections.abc import Callable
from typing import Any

from engine import actions
from engine.events import Acknowledged, Done, Event
from engine.game import Game
from engine.moves import answering, finishing, handing, penalties, rolling, rulemaking, seating, setup, turns
from engine.refusals import Reason, Refusal
from engine.step import Step

# A move gives its action back only if it has filled in what the call left open.
_MOVES: dict[type[actions.Action], Callable[[Step, Any], actions.Action | None]] = {
    actions.Roll: rolling.roll,
    actions.RollNumber: rolling.roll_number,
    actions.OffTable: rolling.off_table,
    actions.Miscount: rolling.miscount,
    actions.GiveDice: handing.give_dice,
    actions.GiveDrinks: answering.give_drinks,
    actions.GiveHat: answering.give_hat,
    actions.WasLast: answering.was_last,
    actions.MakeRule: rulemaking.make_rule,
    actions.DropRule: rulemaking.drop_rule,
    actions.Teach: rulemaking.teach,
    actions.NoDrink: rulemaking.no_drink,
    actions.SetTurnLength: rulemaking.set_turn_length,
    actions.SwitchRules: rulemaking.switch_rules,
    actions.BreakRule: penalties.break_rule,
    actions.Pardon: penalties.pardon,
    actions.SetTally: penalties.set_tally,
    actions.Skip: lambda step, _: turns.skip(step),
    actions.SetTurn: turns.set_turn,
    actions.SkipTurn: turns.skip_turn,
    actions.Tick: turns.tick,
    actions.GoAway: seating.go_away,
    actions.ComeBack: seating.come_back,
    actions.Leave: seating.leave,
    actions.Join: seating.join,
    actions.Swap: seating.swap,
    actions.MoveSeat: seating.move_seat,
    actions.TurnAround: lambda step, _: step.reverse(),
    actions.SetOption: setup.set_option,
    actions.SetGroup: setup.adjust,
    actions.SetWater: setup.adjust,
    actions.SetLimit: setup.adjust,
    actions.SetCap: setup.adjust,
    actions.SetPaused: setup.adjust,
    actions.Explain: setup.adjust,
    actions.SetFinishLine: finishing.set_finish_line,
    actions.LastRound: finishing.last_round,
    actions.Countdown: finishing.count_down,
}
# What a game refuses once it is over. Care, seats and rules may still change, and a tally may be put right.
_PLAY = actions.Play | actions.BreakRule | actions.Tick | actions.SetPaused | actions.LastRound


def apply(game: Game, action: actions.Action) -> tuple[Game, list[Event]]:
    """The game after the action, and what happened. Raises `Refusal` if the game does not allow it."""
    if game.is_over and isinstance(action, _PLAY):
        raise Refusal(Reason.OVER)
    step, action = Step(game), in_full(game, action)
    if isinstance(taken := _MOVES[type(action)](step, action) or action, Acknowledged):
        step.tell(Done(taken))
    turns.settle(step)
    return step.finish()


def in_full(game: Game, action: actions.Action) -> actions.Action:
    """The action that a short answer stands for."""
    return answering.picked(game, action) if isinstance(action, actions.Pick) else action
