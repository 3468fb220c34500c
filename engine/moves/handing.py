"""Dice handed to other players. They count drinks and trigger no other rule."""

from msgspec.structs import replace

from engine.actions import GiveDice
from engine.events import Matched, Rolled, RolledNumber
from engine.questions import BouncedDice, HandedDice, WhoGetsDice
from engine.refusals import Reason, Refusal
from engine.step import Step
from engine.values import Dice, Player


def give_dice(step: Step, action: GiveDice) -> None:
    if isinstance(handed := step.game.question, HandedDice) and not (handed.landed or handed.forced):
        # Until a die lands, the giver may change their mind.
        offer = step.answer(HandedDice, Reason.NO_DICE_TO_GIVE).offer
    else:
        offer = step.answer(WhoGetsDice, Reason.NO_DICE_TO_GIVE)
    step.at_table(*action.players)
    if step.game.roller in action.players:
        raise Refusal(Reason.NOT_YOURSELF, step.game.roller)
    if len(action.players) > offer.most_holders:
        raise Refusal(Reason.BOTH_DICE_TO_ONE)
    step.follow_up(HandedDice(action.players, offer.bounce, split=offer.split))


def land(step: Step, dice: Dice, caller: Player) -> None:
    giver, handed = step.game.roller, step.game.question
    dice = _by_holder(handed, dice) if isinstance(handed, HandedDice) else dice
    one_each = step.game.one_die_each
    step.change(questions=step.game.questions[1:])
    if step.game.last:
        step.change(last=replace(step.game.last, by=caller, dice=dice))
    if not isinstance(handed, HandedDice):
        step.tell(Rolled(dice))
        step.penalties[giver] += 2 * sum(dice)
    elif dice[0] != dice[1] or handed.forced:
        step.tell(Rolled(dice))
        shares = dice if one_each else (sum(dice),)
        step.penalties.update(dict(zip(handed.holders, shares, strict=True)))
    else:
        step.tell(Matched(dice))
        if handed.bounce and giver in step.game.present:
            step.follow_up(BouncedDice())
        elif giver in step.game.players:  # one who is away cannot roll, and owes these dice
            step.penalties[giver] += sum(dice)


def _by_holder(handed: HandedDice, dice: Dice) -> Dice:
    """A pair is called in the holders' order, but a die that has been called by name stays its holder's."""
    if handed.landed:
        holder, face = handed.landed
        if dice[handed.holders.index(holder)] != face and face in dice:
            return dice[1], dice[0]
    return dice


def land_one(step: Step, holder: Player, face: int) -> None:
    """One of two holders calls their die. Nobody drinks until both are known, as they may match."""
    handed = step.answer(HandedDice, Reason.NO_QUESTION)
    step.follow_up(replace(handed, landed=(holder, face)))
    if handed.landed and handed.landed[0] != holder:
        faces = dict([handed.landed, (holder, face)])
        land(step, (faces[handed.holders[0]], faces[handed.holders[1]]), holder)
    else:
        step.tell(RolledNumber(face))
