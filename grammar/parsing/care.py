"""Care amid other words. A request for it is never just dropped, and only a plain statement lifts it."""

from collections.abc import Sequence
from itertools import zip_longest

from engine import actions as do
from engine import care
from engine.game import Game
from grammar.commands import Command, Guess
from grammar.parsing.judging import Part
from grammar.phrases.asides import Role
from grammar.phrases.phrase import singles

_TALK = (Role.UNKNOWN, Role.REMARK, Role.UNREAL, Role.WISH)
_ASKING = {"is", "are", "was", "why", "who", "does"}
_SUPPOSING = {"if", "when", "whenever", "unless", "last", "yesterday", "remember"}


def with_doubts(command: Command | None, parts: Sequence[Part], game: Game | None) -> Command | None:
    """The utterance's command, or a guess for the referee to ask about."""
    if not command:
        return _half_meant(parts)
    lifts = game and any(care.loosens(each, game) for each in singles(command))
    return Guess(command) if lifts and any(part.role in _TALK for part in parts) else command


def gives_water(command: Command) -> bool:
    return all(isinstance(each, do.SetWater) and each.water for each in singles(command))


def _half_meant(parts: Sequence[Part]) -> Guess | None:
    """Such as "I think Tom needs water", but not "Tom is driving me mad" or "if Tom is on water"."""
    if any(part.role is Role.NEGATION or _SUPPOSING.intersection(part.keys) for part in parts):
        return None
    if parts and parts[0].keys[0] in _ASKING:
        return None
    for part, following in zip_longest(parts, parts[1:]):
        if part.command and part.phrase and not part.phrase.terse:
            ends = not following or following.after_pause or following.role is not Role.UNKNOWN
            if all(map(care.protects, singles(part.command))) and (ends or "water" in part.keys):
                return Guess(part.command)
    return None
