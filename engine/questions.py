"""What the game can be waiting for, other than an ordinary roll."""

from engine.values import Player, Value


class Asked(Value, tag=True):
    pass


class WhoGetsDice(Asked):
    bounce: bool = False  # both dice go to one player, and doubles send them back to be rolled


class HandedDice(Asked):
    holders: tuple[Player, ...]
    bounce: bool = False
    landed: tuple[Player, int] | None = None  # of two holders, the one who has called already


class BouncedDice(Asked):
    pass


class WhoDrinks(Asked):
    count: int


class WhoGetsHat(Asked):
    pass


class WhatRule(Asked):
    pass


class WhoWasLast(Asked):
    race: str


class BathroomClock(Asked):
    interval: int
    seconds: float = 0


Question = (
    WhoGetsDice | HandedDice | BouncedDice | WhoDrinks | WhoGetsHat | WhatRule | WhoWasLast | BathroomClock
)
