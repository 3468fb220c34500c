"""What the table can do to a game."""

from engine.game import FinishLine, Group
from engine.rules.schema import Lesson, TurnLength
from engine.values import Dice, Hat, Player, Value


class Action(Value, tag_field="intent"):
    """The tags are stored in saved games and printed by `threeman hear`."""


class Roll(Action, tag="roll"):
    dice: Dice
    by: Player | None = None
    total: int | None = None  # as volunteered by the caller, right or wrong
    by_referee: bool = False  # it threw them, so they say nothing of the table's dice


class RollNumber(Action, tag="total"):
    """One number: a die if it can be one, and otherwise a total."""

    number: int
    by: Player | None = None
    by_referee: bool = False


DiceCall = Roll | RollNumber


class GiveDice(Action, tag="give_dice"):
    players: tuple[Player, ...]


class GiveDrinks(Action, tag="give_drinks"):
    shares: tuple[tuple[Player, int | None], ...]  # those with no number split the rest


class GiveHat(Action, tag="give_hat"):
    player: Player
    hat: Hat = "three-man"


class Pick(Action, tag="pick"):
    """Names alone, as the answer to the open question."""

    players: tuple[Player, ...]


class Skip(Action, tag="skip"):
    pass


class MakeRule(Action, tag="make_rule"):
    text: str
    lesson: Lesson | None = None  # what the words mean, if they can be enforced


class Teach(Action, tag="teach_rule"):
    lesson: Lesson
    also: tuple[Lesson, ...] = ()  # said in the same breath
    aside: bool = False  # it is not the rule that a player has won and is being asked for


class NoDrink(Action, tag="no_drink"):
    """The table's word that a rule's own words ask for no drink, so they may be said to anyone."""

    words: tuple[str, ...]


class SetTurnLength(Action, tag="set_turn_length"):
    turn: TurnLength


class SwitchRules(Action, tag="switch_rules"):
    name: str  # of a built-in set


class DropRule(Action, tag="drop_rule"):
    author: Player | None = None
    words: str = ""  # that are in it


class BreakRule(Action, tag="rule_broken"):
    """Any penalty that the table calls."""

    player: Player
    count: int = 1


class Pardon(Action, tag="pardon"):
    """Drinks taken off a tally."""

    player: Player
    count: int = 1


class SetTally(Action, tag="set_tally"):
    player: Player
    count: int


class WasLast(Action, tag="was_last"):
    player: Player


class Miscount(Action, tag="miscount"):
    player: Player


class OffTable(Action, tag="off_table"):
    dice: int = 2
    by: Player | None = None


class SetTurn(Action, tag="set_turn"):
    player: Player


class SkipTurn(Action, tag="skip_turn"):
    player: Player | None = None  # or the roller


class GoAway(Action, tag="away"):
    player: Player


class ComeBack(Action, tag="back"):
    player: Player


class Leave(Action, tag="leave"):
    player: Player


class Join(Action, tag="join"):
    player: Player
    after: Player | None = None
    spoken: str = ""


class Swap(Action, tag="swap"):
    first: Player
    second: Player


class MoveSeat(Action, tag="move_seat"):
    player: Player
    after: Player


class TurnAround(Action, tag="turn_around"):
    """Play goes the other way from the present roller."""


class SetGroup(Action, tag="set_group"):
    players: tuple[Player, ...]
    group: Group | None


class SetWater(Action, tag="set_water"):
    player: Player
    water: bool


class SetLimit(Action, tag="set_limit"):
    limit: int | None
    player: Player | None = None  # or the whole table


class SetCap(Action, tag="set_cap"):
    cap: int | None


class SetOption(Action, tag="set_option"):
    option: str
    on: bool


class SetPaused(Action, tag="set_paused"):
    paused: bool


class Tick(Action, tag="tick"):
    """Time spent waiting for a player who is away."""

    seconds: float


class SetFinishLine(Action, tag="set_finish_line"):
    line: FinishLine | None = None


class LastRound(Action, tag="last_round"):
    """The game ends once everyone has had one more turn."""


class Countdown(Action, tag="countdown"):
    """The minutes that are left of a timed game."""

    minutes: int


class Explain(Action, tag="explain"):
    """Begin or end a lesson, in which each rule is explained when it first comes up."""

    on: bool


Answer = GiveDice | GiveDrinks | WasLast | MakeRule | Pick | Skip  # to one of the game's questions
# What moves play on, as against news of care, seats, rules or penalties.
Play = DiceCall | Answer | OffTable | Miscount | SetTurn | SkipTurn
