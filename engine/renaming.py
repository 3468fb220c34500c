"""Where players' names stand in the game's values, and those values under another name."""

from collections.abc import Iterator
from typing import Any, TypeVar

from msgspec.structs import replace

from engine.rules.rulebook import Rulebook
from engine.values import Player, Value

T = TypeVar("T")

# The fields whose text is a name. Any other text, such as a rule's, stays as it is.
_NAMING = {"player", "players", "by", "after", "first", "second", "roller", "resumes_after", "author"}
_NAMING |= {"three_man", "six_man", "holders", "landed", "waiting", "leaders", "shares", "taken", "roles"}
_NAMING |= {"turns_left"}


def names_in(value: object, naming: bool = False) -> Iterator[Player]:
    match value:
        case str() if naming:
            yield value
        case tuple():
            for each in value:
                yield from names_in(each, naming)
        case Value():
            for field in value.__struct_fields__:
                yield from names_in(getattr(value, field), field in _NAMING)


class Renaming:
    """Games, actions and rules with one name changed. States that shared a rulebook still share one."""

    def __init__(self, old: Player, new: Player) -> None:
        self._old, self._new = old, new
        self._rulebooks: dict[Rulebook, Rulebook] = {}

    def __call__(self, value: T) -> T:
        renamed: T = self._within(value)
        return renamed

    def _within(self, value: Any, naming: bool = False) -> Any:
        match value:
            case str() if naming and value == self._old:
                return self._new
            case tuple():
                return tuple(self._within(each, naming) for each in value)
            case dict():
                return {key: self._within(each) for key, each in value.items()}
            case Value():
                fields = value.__struct_fields__
                return replace(value, **{f: self._within(getattr(value, f), f in _NAMING) for f in fields})
            case Rulebook():
                if value not in self._rulebooks:
                    house = self._within(value.house)
                    self._rulebooks[value] = value if house == value.house else Rulebook(house, value.options)
                return self._rulebooks[value]
        return value
