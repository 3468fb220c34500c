"""A table's rules as a rules file."""

import json
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from engine.rules.file import VERSION
from engine.rules.rulebook import Rulebook


def as_toml(rulebook: Rulebook, options: tuple[str, ...]) -> str:
    """A file that plays just as these rules do. Rules won in play last one game, and are left out."""
    rulebook = rulebook.lasting
    house = replace(rulebook.in_force(()), lessons=())
    if Rulebook(house, rulebook.options).in_force(options).rules != rulebook.in_force(options).rules:
        house, options = replace(rulebook.in_force(options), lessons=()), ()  # a lesson has changed an option
    settings = {"version": VERSION, **to_builtins(house)} | ({"options": options} if options else {})
    tables = [_pairs({key: value for key, value in settings.items() if key != "rules"}, "\n")]
    for name, rule in house.rules.items():
        rule = replace(rule, instead_of=tuple(other for other in rule.instead_of if other in house.rules))
        key = name if name.isascii() and name.replace("-", "").isalnum() else _value(name)
        tables.append(f"[rules.{key}]\n" + _pairs(to_builtins(rule), "\n"))
    return "\n\n".join(tables) + "\n"


def _pairs(table: dict[str, Any], between: str) -> str:
    return between.join(f"{key} = {_value(value)}" for key, value in table.items())


def _value(value: object) -> str:
    if isinstance(value, dict):
        return f"{{ {_pairs(value, ', ')} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_value, value))}]"
    return json.dumps(value, ensure_ascii=False)  # TOML writes strings, numbers and truth values alike
