"""Calls about the dice: rolls, totals and fouls."""

from msgspec.structs import replace

from engine.actions import GiveDice, Miscount, OffTable, Roll, RollNumber
from engine.events import Done, Drinks, Fell, Met, Miscounted, Rolled, RolledNumber, Scored
from engine.game import Game, Memory, Throw
from engine.moves import handing, opening
from engine.moves.enforcing import Enforcer
from engine.moves.finishing import count_turn
from engine.moves.turns import move_on
from engine.questions import RollForHat, RollOff, RollToStart, WhoGetsDice
from engine.refusals import Reason, Refusal
from engine.rules.schema import When, applying, prevailing
from engine.step import Step
from engine.values import FACES, Dice, Player, ways_to_make

NEW_FOR = 2  # times that a rule applies before the table knows it
REMEMBERED = 24 * NEW_FOR  # every state is saved, so it cannot hold the names of 500 rules


def roll(step: Step, action: Roll) -> None:
    if isinstance(step.game.question, RollForHat):
        move_on(step)
    caller = _take_up_dice(step, action.by)
    if action.by and step.game.one_die_each:
        raise Refusal(Reason.ONE_DIE_EACH, action.by)
    _land(step, action.dice, caller)
    if action.total not in (None, sum(action.dice)) and step.game.rules.on("wrong-total"):
        miscount(step, Miscount(caller))


def roll_number(step: Step, action: RollNumber) -> None:
    caller = _take_up_dice(step, action.by)
    if step.game.one_die_each:
        if action.number not in FACES:
            raise Refusal(Reason.WHICH_DICE)
        if step.game.dice_handed_over:
            handing.land_one(step, caller, action.number)
        else:
            step.tell(RolledNumber(action.number))
            opening.land(step, action.number)
        return
    if action.number in FACES:
        raise Refusal(Reason.OTHER_DIE)
    ways = ways_to_make(action.number)
    if len({_upshot(step.game, dice, caller) for dice in ways}) != 1:
        raise Refusal(Reason.WHICH_DICE)
    _land(step, ways[0], caller)
    if len(ways) > 1:
        step.events = [RolledNumber(action.number) if isinstance(e, Rolled) else e for e in step.events]
        step.change(last=step.game.last and replace(step.game.last, dice=None))


def _upshot(game: Game, dice: Dice, caller: Player) -> object:
    """What a roll does, apart from which dice did it."""
    step = Step(game)
    _land(step, dice, caller)
    after, events = step.finish()
    facts = (replace(e, named=()) if isinstance(e, Drinks) else e for e in events)
    news = frozenset(fact for fact in facts if not isinstance(fact, Rolled | Scored | Met))
    return replace(after, last=None, memory=Memory(), explained=None), news


def _take_up_dice(step: Step, by: Player | None) -> Player:
    """Who is throwing, if a throw is in order."""
    if step.game.paused:
        raise Refusal(Reason.PAUSED)
    if step.game.short_handed:
        raise Refusal(Reason.WAITING_FOR_PLAYERS)
    if by and by != step.game.roller and isinstance(step.game.question, WhoGetsDice):
        handing.give_dice(step, unheard := GiveDice((by,)))
        step.tell(Done(unheard))
    elif isinstance(step.game.question, RollOff):
        step.at_table(by := by or step.game.roller)
        step.change_turn(roller=by)  # the order hardly matters
    elif not step.game.dice_handed_over:
        move_on(step)
    if by is None:
        return step.game.throwers[0]
    step.at_table(by)
    if by not in (step.game.holders or step.game.throwers):
        raise Refusal(Reason.OUT_OF_TURN, by, step.game.throwers[0])
    return by


def _land(step: Step, dice: Dice, caller: Player) -> None:
    if step.game.dice_handed_over:
        handing.land(step, dice, caller)
        return
    step.tell(Rolled(dice))
    if isinstance(step.game.question, RollToStart):
        opening.land(step, sum(dice))
        return
    turn = step.game.turn
    if not turn.rolls:
        count_turn(step)
    step.change_turn(rolls=turn.rolls + 1, doubles=turn.doubles + (dice[0] == dice[1]))
    game, enforcer = step.game, Enforcer(step, caller, dice)
    fitting = game.rulebook.fitting(game.options, dice)
    applied = applying(
        {name: rule for name, rule in fitting.items() if _holds(rule.when, game)}, enforcer.hands_out
    )
    enforcer.enforce(applied)
    if (again := enforcer.again) is None:
        again = game.rules.turn == "until-dry" and any(map(enforcer.hands_out, applied.values()))
    step.change_turn(over=not again)
    step.change(rolls=game.rolls + 1, last=Throw(caller, dice, tuple(applied)))
    met = game.memory.rules
    new = {name: rule for name, rule in applied.items() if met.count(name) < NEW_FOR}
    step.tell(Scored(dice, tuple(applied.values()), tuple(new.values())))
    step.change(memory=Memory((*met, *new)[-REMEMBERED:]))


def _holds(when: When, game: Game) -> bool:
    """Whether the conditions beyond the dice are met."""
    turn = game.turn
    return (
        when.hat in (None, game.wearer)
        and (when.doubles_in_turn is None or turn.doubles % when.doubles_in_turn == 0)
        and when.first_roll in (None, turn.rolls == 1)
        and (when.by is None or when.by.casefold() == turn.roller.casefold())
    )


def off_table(step: Step, action: OffTable) -> None:
    if not (rules := prevailing(step.game.rules.on("off-table"))):
        step.tell(Fell(void=False))
        return
    thrower = _take_up_dice(step, action.by)
    enforcer = Enforcer(step, thrower, fallen=1 if step.game.one_die_each else action.dice)
    enforcer.enforce(rules)
    step.tell(Fell(void=bool(enforcer.again)))
    step.change(last=Throw(thrower, None, tuple(rules)))


def miscount(step: Step, action: Miscount) -> None:
    step.at_table(action.player)
    if not (rules := prevailing(step.game.rules.on("wrong-total"))):
        raise Refusal(Reason.NO_PENALTY)
    step.tell(Miscounted(action.player))
    Enforcer(step, action.player).enforce(rules)
    last = step.game.last or Throw(action.player, None)
    step.change(last=replace(last, rules=tuple(dict.fromkeys([*last.rules, *rules]))))
