"""What happened in one step, and the order to tell it in."""

from engine import actions as do
from engine.game import MadeRule
from engine.questions import Question
from engine.rules.effects import Who
from engine.rules.lessons import Overlap
from engine.rules.schema import Lesson, Rule
from engine.values import Dice, Hat, Player, Value


class Event(Value):
    pass


class Rolled(Event):
    dice: Dice


class RolledNumber(Event):
    number: int


class Matched(Event):
    """Handed-over dice came up doubles, and go back on the giver."""

    dice: Dice


class Scored(Event):
    """A roll that was put to the rules, as handed-over dice and roll-offs are not."""

    dice: Dice
    rules: tuple[Rule, ...]
    new: tuple[Rule, ...]  # those of them that the table has hardly met


class Overtaken(Event):
    """A question that a roll has left unanswered."""

    question: Question


class Miscounted(Event):
    player: Player


class Fell(Event):
    void: bool


Acknowledged = (
    (do.GiveDice | do.BreakRule | do.Pardon | do.SetTally)
    | (do.GoAway | do.ComeBack | do.Leave | do.Join | do.Swap | do.MoveSeat | do.SetGroup)
    | (do.SetWater | do.SetLimit | do.SetCap)
    | (do.Teach | do.NoDrink | do.SetTurnLength | do.SwitchRules | do.SetOption)
    | (do.SetPaused | do.SetFinishLine | do.LastRound | do.Countdown | do.Explain)
)


class Done(Event):
    """An action whose only news is that it was taken."""

    action: Acknowledged


class RuleMade(Event):
    rule: MadeRule


class RuleDropped(Event):
    rule: MadeRule


class Learnt(Event):
    lesson: Lesson
    overlap: Overlap


class Unlearnt(Event):
    rule: Rule


class Leads(Event):
    """The highest rolls so far of those to start. Once all have rolled, several leaders roll again."""

    players: tuple[Player, ...]
    final: bool


class Forfeits(Event):
    players: tuple[Player, ...]
    text: str
    drink: bool = True


class Said(Event):
    """A rule's own words."""

    text: str
    to: Player | None = None  # or the whole table
    drink: bool = True


class ClockRuns(Event):
    player: Player
    drinks: int
    stopped: bool


class Drinks(Event):
    player: Player
    count: int
    taken: int  # less than the count for a player on water, at a limit or under a cap
    named: tuple[Who, ...] = ()  # what the rules called the player
    finishes: bool = False  # only ever for a player whom no limit or cap protects
    offered: bool = False  # water is offered in its place


class Owes(Event):
    player: Player
    count: int


class HatMoves(Event):
    player: Player | None
    hat: Hat = "three-man"


class Reversed(Event):
    direction: str


class RoleTaken(Event):
    player: Player
    role: str


class WillMissTurn(Event):
    player: Player


class MissesTurn(Event):
    player: Player


class Met(Event):
    """A rule that has come up for the first time in a lesson."""

    rule: Rule


# The dice or the call come first, then other causes, a rule's own words, the drinks, and what follows them.
_ORDER = (
    Rolled | RolledNumber | Matched,
    Scored | Done,
    Overtaken | Miscounted | Fell | RuleMade | RuleDropped | Learnt | Unlearnt | Leads | ClockRuns,
    Forfeits | Said,
    Drinks | Owes,
    Event,
)


def place_in_telling(event: Event) -> int:
    return next(place for place, kinds in enumerate(_ORDER) if isinstance(event, kinds))
