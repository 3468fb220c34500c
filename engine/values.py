"""What the rest of the game is made of."""

import re
from itertools import combinations_with_replacement
from typing import Literal, dataclass_transform

from msgspec import Struct

Player = str
Dice = tuple[int, int]
Hat = Literal["three-man", "six-man"]

FACES = range(1, 7)
TOTALS = range(2, 13)
ROLLS: tuple[Dice, ...] = tuple(combinations_with_replacement(FACES, 2))

# What a terminal would obey or reorder by, and no name or rule may hold.
CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


@dataclass_transform(frozen_default=True)
class Value(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Immutable, compared by content, and checked when read from a file."""


def ways_to_make(total: int) -> list[Dice]:
    return [dice for dice in ROLLS if sum(dice) == total]


def only_roll(number: int) -> Dice | None:
    """The roll that a lone number must be under any rules: it is no single die, and is made in one way."""
    ways = ways_to_make(number)
    return ways[0] if len(ways) == 1 and number not in FACES else None
