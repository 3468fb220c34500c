"""Rules as data: when each applies, and what it does."""

import re
from collections.abc import Callable
from functools import lru_cache
from types import UnionType
from typing import Annotated, Literal

from msgspec import Meta, field
from msgspec.structs import replace

from engine.rules.effects import Aimed, Effect, RollAgain, TakeRole, Text, Who, Worded
from engine.values import ROLLS, Dice, Player, Value

Face = Annotated[int, Meta(ge=1, le=6)]
Total = Annotated[int, Meta(ge=2, le=12)]
Occasion = Literal["roll", "off-table", "wrong-total", "away", "join", "always"]
Wearer = Literal["roller", "other", "nobody"]
TurnLength = Literal["one-roll", "until-dry"]
FirstHat = Literal["drawn", "nobody", "one-die"]
FirstTurn = Literal["drawn", "highest-roll"]

_TO_DRINK = re.compile(
    r"\b(drink|sip|swig|gulp|chug|skull|scull|shot|shotgun|pint|beer|booze|waterfall)(s|[gp]?ing)?\b"
    r"|\b(downs?|necks?|sinks?) (it|an?|one|two|three|your|their|his|her|the)\b"
    r"|\bbottoms up\b|[🍺🍻🍷🥃🍸🍹🥂🍾]",
    re.IGNORECASE,
)


class When(Value):
    """Every condition that is given must hold."""

    on: Occasion = "roll"
    dice: tuple[Face, Face] | None = None
    total: Total | Annotated[tuple[Total, ...], Meta(min_length=1, max_length=11)] | None = None
    face: Face | None = None
    number: Face | None = None  # as a face or as the total
    doubles: bool | None = None
    hat: Wearer | None = None
    doubles_in_turn: Annotated[int, Meta(ge=2, le=4)] | None = None
    first_roll: bool | None = None
    dry: bool | None = None  # no other rule hands out a drink
    by: Player | None = None  # who has to have rolled it

    @property
    def totals(self) -> tuple[int, ...]:
        return (self.total,) if isinstance(self.total, int) else self.total or ()

    @property
    def rolls(self) -> frozenset[Dice]:
        return _rolls(self)

    @property
    def provisos(self) -> "When":
        """The conditions that depend on more than the dice."""
        return replace(self, dice=None, total=None, face=None, number=None, doubles=None)

    def fits(self, dice: Dice) -> bool:
        """Whether the dice alone allow the rule."""
        doubles = dice[0] == dice[1]
        return (
            self.on == "roll"
            and self.dice in (None, dice, dice[::-1])
            and (self.total is None or sum(dice) in self.totals)
            and self.face in (None, *dice)
            and self.number in (None, *dice, sum(dice))
            and self.doubles in (None, doubles)
            and (doubles or self.doubles_in_turn is None)
        )


@lru_cache(maxsize=1024)
def _rolls(when: When) -> frozenset[Dice]:
    return frozenset(filter(when.fits, ROLLS))


class Rule(Value):
    when: When
    then: tuple[Effect, ...]
    instead_of: tuple[str, ...] = ()
    called: Text | None = None  # the table's name for the roll
    drink: bool = True  # whether its own words may ask for a drink, which only the table can tell

    @property
    def words(self) -> tuple[str, ...]:
        """What the referee says for it without understanding."""
        texts = (effect.text for effect in self.then if isinstance(effect, Worded))
        return (self.called, *texts) if self.called else tuple(texts)

    @property
    def drink_words(self) -> tuple[str, ...]:
        """Its words, until the table has said that they are no drink."""
        return self.words if self.drink or self.says_to_drink else ()

    @property
    def says_to_drink(self) -> bool:
        """Whether its words are a drink whatever the table says."""
        return any(map(_TO_DRINK.search, self.words))

    def does(self, kind: type | UnionType) -> bool:
        return any(isinstance(effect, kind) for effect in self.then)

    @property
    def is_standing(self) -> bool:
        """Whether it is only words, which hold at all times and which the table enforces."""
        return self.when.on == "always"


class Lesson(Value):
    """A rule taught at the table."""

    rule: Rule
    instead: bool = False  # of every wider rule, such as "doubles" for double ones
    author: Player | None = None  # who won it in play, for one game only
    adds: bool = False  # even to a rule for the very same roll


class RuleSet(Value):
    name: str
    rules: dict[str, Rule] = field(default_factory=dict)
    turn: TurnLength = "one-roll"
    first_hat: FirstHat = "drawn"
    bathroom_cap: int = 12  # 0 lifts it
    first_turn: FirstTurn = "drawn"
    play_follows_hat: bool = False  # once the hat is rolled for or chosen, the player after its wearer rolls
    lessons: tuple[Lesson, ...] = ()  # laid over the rules and the options, oldest first

    def on(self, occasion: Occasion) -> dict[str, Rule]:
        return {name: rule for name, rule in self.rules.items() if rule.when.on == occasion}

    @property
    def has_long_turns(self) -> bool:
        again = (RollAgain() in rule.then and not rule.when.dry for rule in self.on("roll").values())
        return self.turn == "until-dry" or any(again)

    @property
    def effects(self) -> list[Effect]:
        return [effect for rule in self.rules.values() for effect in rule.then]

    @property
    def roles(self) -> set[str]:
        return {effect.name for effect in self.effects if isinstance(effect, TakeRole)}

    def concerns(self, who: Who) -> bool:
        return any(isinstance(effect, Aimed) and effect.who == who for effect in self.effects)


class Option(Value):
    """A variation that can be laid over any rule set."""

    rules: dict[str, Rule]
    remove: tuple[str, ...] = ()
    clashes: tuple[str, ...] = ()


def prevailing(rules: dict[str, Rule]) -> dict[str, Rule]:
    """Of the rules that fit one roll, those that no other stands in for."""
    displaced = {name for rule in rules.values() for name in rule.instead_of}
    return {name: rule for name, rule in rules.items() if name not in displaced}


def applying(fitting: dict[str, Rule], hands_out: Callable[[Rule], bool]) -> dict[str, Rule]:
    """The rules that a roll sets off. Those for a dry roll come last, if no other hands out a drink."""
    rules = prevailing(fitting)
    first = {name: rule for name, rule in rules.items() if not rule.when.dry}
    return first if any(map(hands_out, first.values())) else first | rules
