"""What Undo and Correct would change, in a few words for their buttons."""

from collections import Counter
from collections.abc import Sequence

from engine.actions import Action, DiceCall, GiveDice, Roll, RollNumber
from engine.values import Player
from threeman.referee.corrections import this_roll
from threeman.referee.pending import HalfRoll, YesOrNo
from threeman.referee.referee import Referee
from threeman.referee.undoing import next_to_undo
from threeman.storage.history import History
from threeman.views.pad import Correctable
from threeman.views.table import one_die


def undoes(referee: Referee, dealt: Sequence[Player]) -> str:
    if dealt:
        return shares_in_words(dealt)
    if isinstance(pending := referee.pending, YesOrNo | HalfRoll):
        return pending.heard
    if not (step := next_to_undo(referee.moves.history)):
        return ""
    return next(filter(None, map(_in_brief, step.actions)), step.heard)


def correctable(history: History) -> Correctable | None:
    calls = [past for past in this_roll(history) if isinstance(past.action, DiceCall)]
    if not calls:
        return None
    before, after = calls[0].before, calls[0].after
    if not before.one_die_each:
        return Correctable(_in_brief(calls[0].action))
    if before.holders and not after.holders and after.last and after.last.dice:
        faces = tuple(zip(before.holders, after.last.dice, strict=True))
    elif before.holders:
        faces = tuple((player, face) for player, face in one_die(after) if face)
    else:
        rolled = calls[0].action
        faces = ((rolled.by or before.roller, rolled.number),) if isinstance(rolled, RollNumber) else ()
    return Correctable("-".join(str(face) for _, face in faces) or _in_brief(calls[0].action), faces)


def shares_in_words(dealt: Sequence[Player]) -> str:
    return ", ".join(f"{count} to {player}" for player, count in Counter(dealt).items())


def _in_brief(action: Action) -> str:
    match action:
        case Roll((first, second)):
            return f"{first}-{second}"
        case RollNumber(number, by):
            return f"{by}'s {number}" if by else str(number)
        case GiveDice():
            return "the pass"
    return ""
