"""What the game can be waiting for, other than an ordinary roll."""

from engine.values import Player, Value


class Asked(Value, tag_field="type"):
    """The tags are stored in saved games."""


class WhoGetsDice(Asked, tag="WhoGetsDice"):
    bounce: bool = False  # doubles send them back to be rolled
    split: bool = False  # they may go to two players even so

    @property
    def most_holders(self) -> int:
        return 1 if self.bounce and not self.split else 2


class HandedDice(Asked, tag="HandedDice"):
    holders: tuple[Player, ...]
    bounce: bool = False
    landed: tuple[Player, int] | None = None  # of two holders, the one who has called already
    split: bool = False
    forced: bool = False  # a rule named the holder, so nobody gave them and they cannot go back

    @property
    def offer(self) -> WhoGetsDice:
        return WhoGetsDice(self.bounce, self.split)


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
    drink: bool = True  # whether the race itself may be a drink


class BathroomClock(Asked, tag="BathroomClock"):
    interval: int
    seconds: float = 0


class RollForHat(Asked, tag="RollForHat"):
    """One die each, round the table, until a three."""


class RollToStart(Asked, tag="RollToStart"):
    """Both dice each, and the highest total starts."""

    waiting: tuple[Player, ...]
    leaders: tuple[Player, ...] = ()
    best: int = 0


RollOff = RollForHat | RollToStart
Question = (
    WhoGetsDice
    | HandedDice
    | BouncedDice
    | WhoDrinks
    | WhoGetsHat
    | WhatRule
    | WhoWasLast
    | BathroomClock
    | RollForHat
    | RollToStart
)
