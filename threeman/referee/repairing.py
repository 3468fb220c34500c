"""Repairing any of the last ten rolls: which one is meant, and what the table is told."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from engine import actions as do
from engine.refusals import Reason, Refusal
from engine.values import FACES
from grammar.commands import RepairRoll
from grammar.replies.events import announce
from grammar.replies.repair import all_changes, roll_repaired
from grammar.words import number
from threeman.referee.moves import Corrected, Move, Moves
from threeman.referee.parts import MoveOrRequest
from threeman.referee.replaying import replay
from threeman.referee.rolls import REPAIRABLE, PastRoll, recent_rolls
from threeman.storage.history import History


def aimed(wanted: Sequence[MoveOrRequest], history: History) -> Iterator[MoveOrRequest]:
    """A correction that names a roller is about that player's latest roll, whoever has rolled since."""
    for part in wanted:
        match part:
            case Move((do.Roll(_, str(by)) | do.RollNumber(_, str(by)) as call, *rest), True, False) if (
                _rolled_earlier(by, history)
            ):
                numbers = call.dice if isinstance(call, do.Roll) else (call.number,)
                yield RepairRoll(by=by, numbers=numbers)
                yield from [Move(tuple(rest))] * bool(rest)
            case _:
                yield part


def _rolled_earlier(player: str, history: History) -> bool:
    theirs = [player in roll.by for roll in recent_rolls(history)]
    return any(theirs) and not (theirs[0] or player in history.game.holders)


def repair(moves: Moves, request: RepairRoll, heard: str) -> list[str] | Move:
    """What to say; or, for the latest roll, the plain correction that this is. Raises `Refusal`."""
    rolls = recent_rolls(moves.history)
    roll = _find(request, rolls)
    right = _right_call(request, roll) if request.numbers else None
    if right and roll is rolls[0]:
        return Move((right,), corrects=True, agreed=True)
    history, was, preferences = moves.history, moves.game, moves.preferences
    steps, events = replay(history, roll, right)
    steps[-1] = replace(steps[-1], game=(game := moves.counted(steps[-1].game)))
    by = (request.by,) if request.by and len(request.numbers) == 1 else roll.by
    said = [*roll_repaired(by, roll.numbers, request.numbers), *announce(events, game, preferences)]
    said += all_changes(was, game, preferences, events)
    replaces = len(history.steps) - 1 - roll.place
    steps[0] = replace(steps[0], heard=heard, said=" ".join(said), automatic=False, replaces=replaces)
    for step in steps:
        moves.journal.record(step)
    moves.note((), Corrected(), *events)
    return [*said, *moves.commentary.finish(was, game)]


def _find(request: RepairRoll, rolls: Sequence[PastRoll]) -> PastRoll:
    found = [roll for roll in rolls if roll.place == request.place or request.by in roll.by]
    if request.before < len(found):
        return found[request.before]
    if request.by:
        raise Refusal(Reason.NO_ROLL_OF_THEIRS, request.by, number(REPAIRABLE))
    raise Refusal(Reason.NO_SUCH_ROLL)


def _right_call(request: RepairRoll, roll: PastRoll) -> do.DiceCall:
    """The call that should have been made. Of split dice, a holder's one die leaves the other as it was."""
    numbers, called = request.numbers, roll.calls[0].action
    by = roll.by[0] if roll.one_die else getattr(called, "by", None)  # a name may also have been a pass
    if len(roll.by) == 2 and request.by and len(numbers) == 1 and numbers[0] in FACES:
        numbers = tuple(
            numbers[0] if p == request.by else n for p, n in zip(roll.by, roll.numbers, strict=True)
        )
    elif len(numbers) == 2 and (roll.one_die or (len(roll.by) == 2 and request.by)):
        raise Refusal(Reason.ONE_DIE_EACH, request.by or roll.by[0])
    if len(numbers) == 1:
        return do.RollNumber(numbers[0], by)
    return do.Roll((numbers[0], numbers[1]), by if len(roll.by) == 1 else None)
