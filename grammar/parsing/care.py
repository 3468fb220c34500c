"""Care amid other words: only a plain statement lifts it."""

from collections.abc import Sequence

from engine import actions as do
from engine import care
from engine.game import Game
from grammar.commands import Command, Guess
from grammar.parsing.judging import Part
from grammar.phrases.asides import Role
from grammar.phrases.phrase import singles

_TALK = (Role.UNKNOWN, Role.REMARK, Role.UNREAL, Role.WISH)


def with_doubts(command: Command | None, parts: Sequence[Part], game: Game | None) -> Command | None:
    """The utterance's command, or a guess for the referee to ask about."""
    if not command:
        return None
    lifts = game and any(care.loosens(each, game) for each in singles(command))
    return Guess(command) if lifts and any(part.role in _TALK for part in parts) else command


def gives_water(command: Command) -> bool:
    return all(isinstance(each, do.SetWater) and each.water for each in singles(command))
