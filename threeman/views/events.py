"""What happened, as scripts read it. The manual's table of events is made from these kinds."""

from collections.abc import Iterable
from types import UnionType
from typing import Any, NamedTuple, get_args

from msgspec import to_builtins

from engine import events as happened
from threeman.referee import moves


class Kind(NamedTuple):
    events: type | UnionType
    fields: str  # those of the event that are reported, with spaces between
    meaning: str


# fmt: off
_KINDS = {
    "roll": Kind(happened.Rolled | happened.Matched, "dice", "Two dice landed, passed dice included."),
    "number": Kind(happened.RolledNumber, "number", "One die landed, or only a total was called."),
    "drinks": Kind(happened.Drinks, "player count taken",
        "The rules handed out `count`. The player is asked for `taken`, which is 0 on water or for points."),
    "owes": Kind(happened.Owes, "player count", "The rules handed drinks to a player who is away."),
    "hat": Kind(happened.HatMoves, "player hat",
        "The `three-man` or `six-man` hat went to a player, or to nobody."),
    "reversed": Kind(happened.Reversed, "direction", "Play now goes `clockwise` or `counterclockwise`."),
    "role": Kind(happened.RoleTaken, "player role", "A player became Thumb Master, or the like."),
    "misses_turn": Kind(happened.MissesTurn, "player", "A player missed their turn."),
    "forfeit": Kind(happened.Forfeits, "players", "A rule's own words asked something of these players."),
    "miscount": Kind(happened.Miscounted, "player", "A player called the wrong total."),
    "off_table": Kind(happened.Fell, "void", "Dice fell. If `void`, they are rolled again."),
    "rule_made": Kind(happened.RuleMade | happened.Learnt, "", "A rule was made or taught."),
    "rule_dropped": Kind(happened.RuleDropped | happened.Unlearnt, "",
        "A made-up or taught rule was dropped."),
    "correction": Kind(moves.Corrected, "", "The events that follow stand in for those of an earlier call."),
    "undo": Kind(moves.TakenBack, "rolls drinks",
        "Calls were taken back. The numbers are the changes, such as -1, to the rolls and to each tally."),
    "redo": Kind(moves.PlayedAgain, "rolls drinks", "Calls that had been undone were played again."),
    "game_over": Kind(moves.GameOver, "winners",
        'A game ended, by "new game" too. It comes again if a repair changes the winners. A draw has none.'),
}
# fmt: on


def kinds() -> dict[str, tuple[str, list[str]]]:
    """For each `type`, what it means and its fields."""
    found = {name: (kind.meaning, kind.fields.split()) for name, kind in _KINDS.items()}
    for call in get_args(happened.Acknowledged):
        fields = ["players" if field == "player" else field for field in call.__struct_fields__]
        found[call.__struct_config__.tag] = call.__doc__ or "", fields
    return found


def described(event: happened.Event) -> dict[str, Any] | None:
    """None for what only shapes an announcement. A call that was simply taken is named by its intent."""
    if isinstance(event, happened.Done):
        details = _fields(event.action, event.action.__struct_fields__)
        if "player" in details:
            details["players"] = [*filter(None, [details.pop("player")])]
        return {"type": event.action.__struct_config__.tag, **details}
    for name, kind in _KINDS.items():
        if isinstance(event, kind.events):
            return {"type": name, **_fields(event, kind.fields.split())}
    return None


def _fields(value: object, names: Iterable[str]) -> dict[str, Any]:
    return {name: to_builtins(getattr(value, name)) for name in names}
