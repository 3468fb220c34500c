"""What the game can be waiting for, other than an ordinary roll."""

from engine.values import Player, Value


class Asked(Value, tag_field="type"):
    """The tags are stored in saved games."""


class WhoGetsDice(Asked, tag="WhoGetsDice"):
    bounce: bool = False  # both dice go to one player, and doubles send them back to be rolled


class HandedDice(Asked, tag="HandedDice"):
    holders: tuple[Player, ...]
    bounce: bool = False
    landed: tuple[Player, int] | None = None  # of two holders, the one who has called already


class BouncedDice(Asked, tag="BouncedDice"):
    pass


class WhoDrinks(Asked, tag="WhoDrinks"):
    count: int


class WhoGetsHat(Asked, tag="WhoGetsHat"):
    pass


class WhatRule(Asked, tag="WhatRule"):
    pass


class WhoWasLast(Asked, tag="WhoWasLast"):
    race: str


class BathroomClock(Asked, tag="BathroomClock"):
    interval: int
    seconds: float = 0


Question = (
    WhoGetsDice | HandedDice | BouncedDice | WhoDrinks | WhoGetsHat | WhatRule | WhoWasLast | BathroomClock
)
