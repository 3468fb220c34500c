"""Calls that come straight after the last: a second caller of the same roll, or an afterthought."""

from engine.actions import Action, GiveDice, GiveDrinks, Pick, Roll, RollNumber
from engine.game import Game
from grammar.commands import AndAlso, Command, Correction, ThatMakes
from threeman.referee.call import KEYBOARD, VOICE, Call

FOLLOW_UP_SECONDS = 1.5  # from the end of one call to the start of the next
AFTERTHOUGHT_SECONDS = 5  # to the time by which such a call has been said and recognised


def follows(call: Call, last: Call) -> bool:
    """A keyboard never repeats itself by accident, and a tap is matched by the step that it names."""
    is_soon = call.start - last.end <= FOLLOW_UP_SECONDS
    return is_soon and (call.source == VOICE or call.source == KEYBOARD != last.source)


def may_go_on(last: Call | None, now: float) -> bool:
    if not last or now > last.end + AFTERTHOUGHT_SECONDS:
        return False
    return last.source == VOICE and isinstance(last.command, Roll | GiveDice | GiveDrinks)


def amended(call: Call, last: Call | None, game: Game) -> Call:
    """The call, or the correction of the last that it amounts to."""
    typed_on = call.source != VOICE and isinstance(call.command, AndAlso)  # which takes its time
    if last and (typed_on or follows(call, last)) and (whole := _amendment(last.command, call, game)):
        return call._replace(command=Correction(whole), words=f"{last.words} {call.words}")
    return call


def _amendment(first: Command, call: Call, game: Game) -> Action | None:
    match first, call.command:
        case Roll(dice, by, None), ThatMakes(total) | Roll(total=int(total)):
            same_roll = isinstance(call.command, ThatMakes) or same_call(first, call.command)
            fined = call.sure and total != sum(dice) and game.rules.on("wrong-total")
            return Roll(dice, by, total) if same_roll and fined else None
        case GiveDice((one,)), AndAlso(another) if one != another:
            return GiveDice((one, another))
        case GiveDrinks(((one, None),)), AndAlso(another) if one != another:
            return GiveDrinks(((one, None), (another, None)))
    return None


def same_call(first: Command, second: Command) -> bool:
    """Whether both are calls of one thing. Two holders of a die each may well both say "four"."""
    if isinstance(first, Roll) and isinstance(second, Roll):
        return sorted(first.dice) == sorted(second.dice)
    if isinstance(first, Roll) and isinstance(second, RollNumber):
        return sum(first.dice) == second.number
    if isinstance(first, GiveDice) and isinstance(second, Pick):
        return first.players == second.players
    return first == second and not (isinstance(first, RollNumber) and first.by is None)
