"""The one way to change a game."""

from collections.abc import Callable
from typing import Any

from engine import actions, answering, handing, rolling, seating, setting, turns
from engine.events import Event
from engine.game import Game
from engine.step import Step

_MOVES: dict[type[actions.Action], Callable[[Step, Any], None]] = {
    actions.Roll: rolling.roll,
    actions.RollNumber: rolling.roll_number,
    actions.OffTable: rolling.off_table,
    actions.Miscount: rolling.miscount,
    actions.GiveDice: handing.give_dice,
    actions.Pick: answering.pick,
    actions.GiveDrinks: answering.give_drinks,
    actions.GiveHat: answering.give_hat,
    actions.WasLast: answering.was_last,
    actions.MakeRule: answering.make_rule,
    actions.DropRule: answering.drop_rule,
    actions.BreakRule: answering.break_rule,
    actions.Skip: lambda step, _: turns.skip(step),
    actions.SetTurn: turns.set_turn,
    actions.Tick: turns.tick,
    actions.GoAway: seating.go_away,
    actions.ComeBack: seating.come_back,
    actions.Leave: seating.leave,
    actions.Join: seating.join,
    actions.Swap: seating.swap,
    actions.SetOption: setting.set_option,
    actions.SetGroup: setting.adjust,
    actions.SetWater: setting.adjust,
    actions.SetLimit: setting.adjust,
    actions.SetCap: setting.adjust,
    actions.SetPaused: setting.adjust,
}


def apply(game: Game, action: actions.Action) -> tuple[Game, list[Event]]:
    """The game after the action, and what happened. Raises `Refusal` if the game does not allow it."""
    step = Step(game)
    _MOVES[type(action)](step, action)
    turns.settle(step)
    return step.finish()
