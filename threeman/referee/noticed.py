"""What the listener notices, besides calls."""

from typing import NamedTuple


class Thrown(NamedTuple):
    """Dice were heard to land."""


class Uncalled(NamedTuple):
    """They landed some seconds ago, and no roll has been counted since."""


class NearlyHeard(NamedTuple):
    """Speech that came close to being a call, and was turned down."""

    words: str
