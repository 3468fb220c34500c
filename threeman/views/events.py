"""What happened, as scripts read it."""

from typing import Any

from engine import events as happened
from engine.events import Event
from grammar.replies.terms import direction
from threeman.referee.moves import Corrected, GameOver, Restored
from threeman.views.intents import intent


def described(event: Event) -> dict[str, Any] | None:
    """None for what only shapes an announcement."""
    match event:
        case happened.Rolled(dice) | happened.Matched(dice):
            return {"type": "roll", "dice": dice}
        case happened.RolledNumber(number):
            return {"type": "number", "number": number}
        case happened.Drinks(player, count):
            return {"type": "drinks", "player": player, "count": count, "taken": event.taken}
        case happened.Owes(player, count):
            return {"type": "owes", "player": player, "count": count}
        case happened.HatMoves(player, hat):
            return {"type": "hat", "player": player, "hat": hat}
        case happened.Reversed(clockwise):
            return {"type": "reversed", "direction": direction(clockwise)}
        case happened.RoleTaken(player, role):
            return {"type": "role", "player": player, "role": role}
        case happened.MissesTurn(player):
            return {"type": "misses_turn", "player": player}
        case happened.Forfeits():
            return {"type": "forfeit", "players": event.players}
        case happened.Miscounted(player):
            return {"type": "miscount", "player": player}
        case happened.Fell():
            return {"type": "off_table"}
        case happened.RuleMade() | happened.Learnt():
            return {"type": "rule_made"}
        case happened.RuleDropped() | happened.Unlearnt():
            return {"type": "rule_dropped"}
        case happened.Done(action):
            details = intent(action)
            return {"type": details.pop("intent"), **details}
        case Corrected():
            return {"type": "correction"}
        case Restored(forwards):
            return {"type": "redo" if forwards else "undo"}
        case GameOver(winners):
            return {"type": "game_over", "winners": winners}
    return None
