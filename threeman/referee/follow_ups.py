"""Spoken calls within one breath of the last: a second caller of the same roll, or an afterthought."""

from engine.actions import Action, GiveDice, Pick, Roll, RollNumber
from engine.game import Game
from grammar.commands import AndAlso, Command, Correction, ThatMakes
from threeman.referee.call import Call

FOLLOW_UP_SECONDS = 1.5  # seconds from the end of one call to the start of the next


class FollowUps:
    def __init__(self) -> None:
        self.last: Call | None = None  # if it was spoken, and changed the game

    @property
    def may_go_on(self) -> bool:
        return bool(self.last and isinstance(self.last.command, Roll | GiveDice | Pick))

    def merge(self, call: Call, game: Game) -> Call | None:
        """The call to act on, which is a correction if it amends the last. None if it adds nothing."""
        if (last := self.last) and call.start - last.end <= FOLLOW_UP_SECONDS:
            if amended := _amendment(last.command, call, game):
                return call._replace(command=Correction(amended), words=f"{last.words} {call.words}")
            if same_call(last.command, call.command):
                self.last = last._replace(end=call.end)
                return None
        return None if isinstance(call.command, AndAlso | ThatMakes) else call


def _amendment(first: Command, call: Call, game: Game) -> Action | None:
    match first, call.command:
        case Roll(dice, by, None), ThatMakes(total) | Roll(total=int(total)):
            same_roll = isinstance(call.command, ThatMakes) or same_call(first, call.command)
            fined = call.sure and total != sum(dice) and game.rules.on("wrong-total")
            return Roll(dice, by, total) if same_roll and fined else None
        case GiveDice((one,)) | Pick((one,)), AndAlso(another) if one != another:
            return GiveDice((one, another)) if game.dice_handed_over else Pick((one, another))
    return None


def same_call(first: Command, second: Command) -> bool:
    """Whether both are calls of one thing. Two holders of a die each may well both say "four"."""
    if isinstance(first, Roll) and isinstance(second, Roll):
        return sorted(first.dice) == sorted(second.dice)
    if isinstance(first, Roll) and isinstance(second, RollNumber):
        return sum(first.dice) == second.number
    return first == second and not isinstance(first, RollNumber)
