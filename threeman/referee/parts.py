"""A command taken apart: requests, and moves, whose actions are played as one step."""

from typing import NamedTuple

from engine import actions as do
from grammar.commands import Command, Correction, Request, Several

DiceCall = do.Roll | do.RollNumber


class Move(NamedTuple):
    actions: tuple[do.Action, ...]
    corrects: bool = False

    @property
    def main(self) -> do.Action:
        """The action that says what kind of call it is."""
        return next((action for action in self.actions if isinstance(action, DiceCall)), self.actions[0])

    def with_main(self, *actions: do.Action) -> "Move":
        place = self.actions.index(self.main)
        return self._replace(actions=(*self.actions[:place], *actions, *self.actions[place + 1 :]))


Part = Move | Request


def parts(command: Command) -> list[Part]:
    """What a command asks for, in order, with actions that follow each other as one move."""
    match command:
        case do.Action():
            return [Move((command,))]
        case Correction(corrected):
            return [p._replace(corrects=True) if isinstance(p, Move) else p for p in parts(corrected)]
        case Several(commands):
            found: list[Part] = []
            for part in (part for each in commands for part in parts(each)):
                if (
                    isinstance(part, Move)
                    and not part.corrects
                    and found
                    and isinstance(last := found[-1], Move)
                ):
                    found[-1] = last._replace(actions=last.actions + part.actions)
                else:
                    found.append(part)
            return found
    return [command]
