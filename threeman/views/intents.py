"""Commands as `threeman hear` and recordings' manifests write them."""

from typing import Any

from msgspec import to_builtins

from engine import actions as do
from engine.values import only_roll
from grammar.commands import Command, Correction, Impossible, MayNeedWater, RepairRoll, Several

Intent = dict[str, Any]


def intent(command: Command) -> Intent:
    match command:
        case Correction(corrected):
            return {"intent": "correction", "to": intent(corrected)}
        case RepairRoll(numbers=()):
            return {"intent": "undo", "players": [command.by]}
        case RepairRoll(_, numbers, by):
            right = (
                do.Roll((numbers[0], numbers[1]), by) if len(numbers) == 2 else do.RollNumber(numbers[0], by)
            )
            return intent(Correction(right))
        case MayNeedWater():
            return {"intent": "unsure"}
        case Several((first, *rest)):
            return intent(first) | {"then": [*map(intent, rest)]}
        case Impossible():  # the referee only says why
            return {"intent": "unsure"}
        case do.RollNumber(total, by) if dice := only_roll(total):
            return intent(do.Roll(dice, by))
        case do.GiveDrinks(shares):
            players, counts = map(list, zip(*shares, strict=True))
            count = None if None in counts else sum(counts)
            return {"intent": "give_drinks", "players": players, "count": count, "shares": counts}
    fields = {
        key: list(value) if isinstance(value, tuple) else value for key, value in to_builtins(command).items()
    }
    if "player" in fields:
        fields["players"] = [fields.pop("player")]
    return fields
