"""Commands as `threeman hear` and recordings' manifests write them."""

import re
from typing import Any

from msgspec import to_builtins

from engine import actions as do
from engine.values import ways_to_make
from grammar.commands import Command, Correction, SetPreference

Intent = dict[str, Any]

_NAMES = {
    do.GoAway: "away",
    do.ComeBack: "back",
    do.BreakRule: "rule_broken",
    do.RollNumber: "total",
    SetPreference: "set_manner",
}


def intent(command: Command) -> Intent:
    match command:
        case Correction(corrected):
            return {"intent": "correction", "to": intent(corrected)}
        case do.RollNumber(total, by) if len(ways := ways_to_make(total)) == 1:
            return intent(do.Roll(ways[0], by))
        case do.GiveDrinks(shares):
            players, counts = map(list, zip(*shares, strict=True))
            count = None if None in counts else sum(counts)
            return {"intent": "give_drinks", "players": players, "count": count, "shares": counts}
    fields = {
        key: list(value) if isinstance(value, tuple) else value for key, value in to_builtins(command).items()
    }
    if "player" in fields:
        fields["players"] = [fields.pop("player")]
    return {"intent": _NAMES.get(type(command), snake_case(command)), **fields}


def snake_case(value: object) -> str:
    return "_".join(re.findall("[A-Z][a-z]+", type(value).__name__)).lower()
