"""What has to be settled before care is given or lifted: whom it is for, and whether it was meant."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from engine import actions as do
from engine import care
from engine.game import Game
from engine.values import Player
from grammar.commands import Preferences
from grammar.phrases.phrase import SOMEONE, SPEAKER
from grammar.replies.care import lift_question
from threeman.referee.call import VOICE, Call
from threeman.referee.moves import Move
from threeman.referee.parts import MoveOrRequest

Personal = do.SetWater | do.SetLimit | do.ComeBack


def as_said_by(speaker: Player | None, wanted: Sequence[MoveOrRequest], game: Game) -> list[MoveOrRequest]:
    return _rewritten(wanted, lambda action: named(action, speaker, game))


def named(action: do.Action, speaker: Player | None, game: Game) -> list[do.Action]:
    """With the speaker for "I" and "me". If that is unknown, care waits for a name, and a gift is dropped."""
    known = speaker if any(seat.player == speaker for seat in game.seats) else None
    if isinstance(action, do.Pick) and SPEAKER in action.players:
        return [do.Pick((known,))] if known else []
    if not (isinstance(action, Personal) and action.player == SPEAKER):
        return [action]
    if isinstance(action, do.ComeBack) and known in (None, *game.present):
        away = [seat.player for seat in game.seats if seat.away and not seat.gone]
        return [do.ComeBack(SOMEONE if len(away) > 1 else away[0])] if away else []
    return [replace(action, player=known or SOMEONE)]


def naming(players: Sequence[Player], actions: Sequence[do.Action]) -> tuple[do.Action, ...]:
    """The actions that lacked a name, for each of these players."""
    return tuple(replace(action, player=player) for action in actions for player in players)


def questions_last(wanted: Sequence[MoveOrRequest], game: Game) -> list[MoveOrRequest]:
    """What may need a name or a yes goes apart and last, so that waiting for it holds nothing else up."""
    moves = [part for part in wanted if isinstance(part, Move)]
    actions = [action for move in moves for action in move.actions]
    lifts = tuple(action for action in actions if care.loosens(action, game))
    nameless = tuple(filter(lacks_name, actions))
    rest = _rewritten(wanted, lambda action: [action] * (action not in lifts + nameless))
    lifting = [move._replace(actions=lifts) for move in moves if lifts and lifts[0] in move.actions]
    return [*rest, *lifting[:1], *[Move(nameless)] * bool(nameless)]


def lacks_name(action: object) -> bool:
    return isinstance(action, Personal) and action.player == SOMEONE


def check_lift(move: Move, call: Call, game: Game, preferences: Preferences) -> str | None:
    """The question to ask first, if words that may have been misheard or misread would lift care."""
    lifts = [each for each in move.actions if isinstance(each, care.Change) and care.loosens(each, game)]
    plain = move.agreed or (call.sure and call.source != VOICE)
    return lift_question(lifts, preferences) if lifts and not plain else None


def _rewritten(
    wanted: Sequence[MoveOrRequest], rewrite: Callable[[do.Action], list[do.Action]]
) -> list[MoveOrRequest]:
    found: list[MoveOrRequest] = []
    for part in wanted:
        if not isinstance(part, Move):
            found.append(part)
        elif actions := tuple(new for action in part.actions for new in rewrite(action)):
            found.append(part._replace(actions=actions))
    return found
