"""A table's rule set with every option that it may turn on."""

from msgspec.structs import replace

from engine.refusals import Reason, Refusal
from engine.rules.schema import Option, RuleSet


class Rulebook:
    """Fixed for a whole game, so every state of the game shares one."""

    def __init__(self, house: RuleSet, options: dict[str, Option]) -> None:
        self.house = house
        self.options = options
        self._in_force: dict[tuple[str, ...], RuleSet] = {}

    def in_force(self, chosen: tuple[str, ...]) -> RuleSet:
        if chosen not in self._in_force:
            self._in_force[chosen] = self._combine(chosen)
        return self._in_force[chosen]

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
        return replace(self.house, rules=rules)
