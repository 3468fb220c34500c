"""What a rule can do. Each is a `{ do = "..." }` table in a rules file."""

from typing import Annotated, Literal

from msgspec import Meta

from engine.values import Player, Value


class Named(Value):
    """A player by name. The rule does nothing to anyone while they are not playing."""

    player: Player


_Place = Literal["roller", "left", "right", "opposite", "previous", "next", "three-man", "six-man"]
One = _Place | Named
Who = Literal[_Place, "everyone", "others", "other-group"] | Named
Amount = Annotated[int, Meta(ge=1, le=100)] | Literal["total", "face", "fallen"]
MAX_TEXT = 200
Text = Annotated[str, Meta(min_length=1, max_length=MAX_TEXT)]

FINISH = 5  # what finishing a drink counts as


class Do(Value, tag_field="do"):
    pass


class Drink(Do, tag="drink"):
    who: Who
    count: Amount = 1


class Finish(Do, tag="finish"):
    who: Who = "roller"


class RollForDrinks(Do, tag="roll-for-drinks"):
    who: One


class Give(Do, tag="give"):
    count: Amount = 1


class Pass(Do, tag="pass"):
    style: Literal["split", "bounce", "split-bounce"] = "split"


class MoveHat(Do, tag="hat"):
    to: Literal["roller", "chosen", "nobody"] = "roller"


class TakeRole(Do, tag="role"):
    name: Text


class MakeRule(Do, tag="make-rule"):
    pass


class Reverse(Do, tag="reverse"):
    pass


class Race(Do, tag="race"):
    text: Text


class Forfeit(Do, tag="forfeit"):
    who: Who
    text: Text


class Say(Do, tag="say"):
    text: Text
    who: One | None = None  # or the whole table


class MissTurn(Do, tag="miss-turn"):
    pass


class RollAgain(Do, tag="roll-again"):
    pass


class EndTurn(Do, tag="end-turn"):
    pass


class StartClock(Do, tag="clock"):
    seconds: Annotated[int, Meta(ge=1, le=3600)] = 5


Effect = (
    Drink
    | Finish
    | RollForDrinks
    | Give
    | Pass
    | MoveHat
    | TakeRole
    | MakeRule
    | Reverse
    | Race
    | Forfeit
    | Say
    | MissTurn
    | RollAgain
    | EndTurn
    | StartClock
)
Aimed = Drink | Finish | RollForDrinks | Forfeit  # those that always have a `who`
Worded = Race | Forfeit | Say  # those in the table's own words
HandsOut = Drink | Finish | RollForDrinks | Give | Pass | Race  # a drink
