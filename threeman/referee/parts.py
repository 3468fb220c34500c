"""A command taken apart: its moves and its requests, in the order to obey them."""

from collections.abc import Iterator

from engine import actions as do
from engine import care
from grammar.commands import Command, Correction, Request, Several
from grammar.replies.teaching import RuleChange
from threeman.referee.moves import Move

MoveOrRequest = Move | Request


def parts(command: Command) -> list[MoveOrRequest]:
    """What a command asks for, in order, with actions that follow each other as one move.

    Care is taken out and goes first, so that it holds for the rest and no refusal or question can lose it.
    """
    singles = list(_singles(command))
    joining = {action.player for part in singles for action in _actions(part) if isinstance(action, do.Join)}
    first = [p for p in singles if is_care(p) and getattr(_actions(p)[0], "player", None) not in joining]
    rest: list[MoveOrRequest] = []
    for part in (part for part in singles if part not in first):
        if (
            isinstance(part, Move)
            and rest
            and isinstance(last := rest[-1], Move)
            and part.corrects <= last.corrects
            and not isinstance(part.main, RuleChange)  # so that a no to it costs nothing else
        ):
            rest[-1] = last._replace(actions=last.actions + part.actions)
        else:
            rest.append(part)
    return [Move(tuple(action for part in first for action in _actions(part))), *rest] if first else rest


def is_care(part: MoveOrRequest) -> bool:
    return isinstance(part, Move) and all(map(care.protects, part.actions))


def _actions(part: MoveOrRequest) -> tuple[do.Action, ...]:
    return part.actions if isinstance(part, Move) else ()


def _singles(command: Command, corrects: bool = False) -> Iterator[MoveOrRequest]:
    match command:
        case do.Action():
            yield Move((command,), corrects)
        case Correction(corrected):
            yield from _singles(corrected, corrects=True)
        case Several(commands):
            for each in commands:
                yield from _singles(each, corrects)
        case _:
            yield command
