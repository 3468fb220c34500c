"""A table's rule set with every option that it may turn on."""

from functools import cache, reduce

from msgspec.structs import replace

from engine.refusals import Reason, Refusal
from engine.rules.lessons import learn
from engine.rules.schema import Option, Rule, RuleSet
from engine.values import Dice


class Rulebook:
    """Never changed, so the states of a game share one until the table teaches a rule or switches sets."""

    def __init__(self, house: RuleSet, options: dict[str, Option]) -> None:
        self.house = house
        self.options = options
        self.in_force = cache(self._combine)
        self.fitting = cache(self._fitting)

    def amended(self, **settings: object) -> "Rulebook":
        return Rulebook(replace(self.house, **settings), self.options)

    @property
    def lasting(self) -> "Rulebook":
        """Without the rules that were won in play."""
        lessons = tuple(lesson for lesson in self.house.lessons if not lesson.author)
        return self if lessons == self.house.lessons else self.amended(lessons=lessons)

    def _fitting(self, chosen: tuple[str, ...], dice: Dice) -> dict[str, Rule]:
        return {name: rule for name, rule in self.in_force(chosen).rules.items() if rule.when.fits(dice)}

    def _combine(self, chosen: tuple[str, ...]) -> RuleSet:
        rules = self.house.rules
        for name in chosen:
            if (option := self.options.get(name)) is None:
                raise Refusal(Reason.UNKNOWN_OPTION, name)
            if clash := next((other for other in option.clashes if other in chosen), None):
                raise Refusal(Reason.CONTRADICTS, name, clash)
            counts_doubles = any(rule.when.doubles_in_turn for rule in option.rules.values())
            if counts_doubles and not self.house.has_long_turns:
                raise Refusal(Reason.NEEDS_LONG_TURNS, name, self.house.name)
            rules = {key: rule for key, rule in rules.items() if key not in option.remove}
            # A table's own rule may happen to have the same name, and must not be lost.
            rules |= {f"{key} ({name})" if key in rules else key: rule for key, rule in option.rules.items()}
        return replace(self.house, rules=reduce(learn, self.house.lessons, rules))
