"""What the table can do to a game."""

from engine.game import Group
from engine.values import Dice, Hat, Player, Value


class Action(Value):
    pass


class Roll(Action):
    dice: Dice
    by: Player | None = None
    total: int | None = None  # as volunteered by the caller, right or wrong


class RollNumber(Action):
    """One number: a single handed-over die, or else a total."""

    number: int
    by: Player | None = None


class GiveDice(Action):
    players: tuple[Player, ...]


class GiveDrinks(Action):
    shares: tuple[tuple[Player, int | None], ...]  # those with no number split the rest


class GiveHat(Action):
    player: Player
    hat: Hat = "three-man"


class Pick(Action):
    """Names alone, as the answer to the open question."""

    players: tuple[Player, ...]


class Skip(Action):
    pass


class MakeRule(Action):
    text: str


class DropRule(Action):
    author: Player | None = None


class BreakRule(Action):
    player: Player


class WasLast(Action):
    player: Player


class Miscount(Action):
    player: Player


class OffTable(Action):
    dice: int = 2
    by: Player | None = None


class SetTurn(Action):
    player: Player


class GoAway(Action):
    player: Player


class ComeBack(Action):
    player: Player


class Leave(Action):
    player: Player


class Join(Action):
    player: Player
    after: Player | None = None
    spoken: str = ""


class Swap(Action):
    first: Player
    second: Player


class SetGroup(Action):
    players: tuple[Player, ...]
    group: Group | None


class SetWater(Action):
    player: Player
    water: bool


class SetLimit(Action):
    limit: int | None
    player: Player | None = None  # or the whole table


class SetCap(Action):
    cap: int | None


class SetOption(Action):
    option: str
    on: bool


class SetPaused(Action):
    paused: bool


class Tick(Action):
    """Time spent waiting for a player who is away."""

    seconds: float
