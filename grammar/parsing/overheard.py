"""Talk between friends that has the words of a call. Typed, the same words are meant for the referee."""

from collections.abc import Sequence

from engine import actions as do
from engine.game import Game
from engine.questions import WhoDrinks, WhoGetsDice, WhoGetsHat
from engine.values import FACES
from grammar import commands as ask
from grammar.parsing.judging import Part, is_thrown
from grammar.phrases.asides import REPAIRS, Role

_ADDRESSES = {"ref", "referee", "computer"}
_COMPLAINING = {"i", "me", "we", "mean", "it"}  # in a "why"


def is_between_friends(call: Part, parts: Sequence[Part], game: Game | None) -> bool:
    """Whether the only call in some speech is a total, a retold roll, a wish or a complaint."""
    corrects = isinstance(call.command, do.DiceCall) and any(part.role in REPAIRS for part in parts)
    if corrects or any(not _ADDRESSES.isdisjoint(part.keys) for part in parts):
        return False
    remarked = any(part.role in (Role.UNKNOWN, Role.REMARK) for part in parts)
    match call.command:
        case do.RollNumber(total) if total not in FACES:
            answers = bool(game and game.dice_handed_over) and not remarked
            return not (answers or is_thrown(call))
        case do.Roll() if call.keys[:2] == ("they", "are"):  # ages, or a roll explained
            return True
        case do.Roll(dice, total=total):
            last = game and game.last and game.last.dice
            told_again = bool(last) and sorted(dice) == sorted(last or ()) and "rolled" not in call.keys
            return told_again and (remarked or total is not None or "plus" in call.keys)
        case ask.Why():
            return remarked or not _COMPLAINING.isdisjoint(call.keys)
        case ask.SetPreference() | ask.Hush() | ask.WhatDoes() | ask.AskBack():
            return remarked
        case do.SetFinishLine() | do.Explain() | ask.RollFor() | ask.WhatIsTheHat() | ask.HowToWin():
            return remarked
    return False


def is_pleading(call: Part, parts: Sequence[Part], game: Game | None, heard: bool) -> bool:
    """Whoever has to choose is often called by name. Typed alone, that name earns its refusal."""
    if not (game and call.command == do.Pick((game.roller,)) and call.phrase and call.phrase.terse):
        return False
    if isinstance(game.question, WhoGetsHat):  # which the roller may keep
        return any(part.role is not Role.FILLER for part in parts if part is not call)
    return isinstance(game.question, WhoGetsDice | WhoDrinks) and (heard or len(parts) > 1)
