"""The reasons that an announcement gives: while a rule is new to the table, and all through a lesson."""

from collections.abc import Sequence

from engine import actions, events
from engine.game import Game
from engine.questions import HandedDice
from engine.rules import effects as do
from engine.rules.schema import Rule, When
from grammar.commands import Preferences
from grammar.replies.clauses import condition, whom
from grammar.replies.terms import HATS
from grammar.words import number

_SIDES: dict[do.Who, str] = {
    "left": "left",
    "right": "right",
    "opposite": "across",
    "previous": "previous player",
    "next": "next player",
    "other-group": "other group",
}
_EFFECTS: dict[type[events.Event], type[do.Effect]] = {
    events.HatMoves: do.MoveHat,
    events.Reversed: do.Reverse,
    events.RoleTaken: do.TakeRole,
}
_FOR_ALL: tuple[do.Who, ...] = ("everyone", "others")


def cause(action: actions.Action, before: Game) -> str:
    """For a lesson: the reason for drinks that come from no rule, where nothing else says it."""
    match action:
        case actions.Roll() | actions.RollNumber() if isinstance(handed := before.question, HandedDice):
            return "what the dice show" if handed.forced else "passed dice"
        case actions.Roll() | actions.RollNumber() if before.dice_handed_over:
            return "twice the dice"
        case actions.GiveDrinks():
            return f"{before.roller}'s choice"
        case actions.WasLast():
            return "last in the race"
        case actions.ComeBack():
            return "owed from being away"
        case actions.Join():
            return "for joining"
    return ""


class Reasons:
    """For one announcement. Each is a lead, such as "Seven, left: ", or nothing once the table knows it."""

    def __init__(
        self, happened: Sequence[events.Event], game: Game, preferences: Preferences, cause: str = ""
    ) -> None:
        self._in_lesson = game.explained is not None
        self._cause = cause * self._in_lesson
        self._met = [event.rule for event in happened if isinstance(event, events.Met)]
        self._named = {who for event in happened if isinstance(event, events.Drinks) for who in event.named}
        self._rules: Sequence[Rule] = ()  # those that still need a reason
        self._total = 0
        if roll := next((event for event in happened if isinstance(event, events.Scored)), None):
            new = [rule for rule in roll.new if not (rule.called or preferences.brief)]
            self._rules, self._total = roll.rules if self._in_lesson else new, sum(roll.dice)

    def for_player(self, drinks: events.Drinks) -> tuple[str, str]:
        """What comes before the name, and the hat to mention after it."""
        hits = self._hits(drinks.named)
        if any(rule in self._met for rule, _ in hits):
            return _lead([_spelt_out(rule.when, who) for rule, who in hits]), ""
        hat = next((f", the {HATS[hat]}," for hat in HATS if any(who == hat for _, who in hits)), "")
        if not self._in_lesson:  # one reason is enough, and a hat is one
            is_hat = not HATS.keys().isdisjoint(drinks.named)
            hits = [(rule, who) for rule, who in hits if not is_hat and who not in _FOR_ALL][:1]
        return _lead([self._short(rule.when, who) for rule, who in hits] or [self._cause]), hat

    def for_everyone(self) -> str:
        return _lead([self._short(rule.when) for rule, _ in self._hits(_FOR_ALL)] or [self._cause])

    def for_sequel(self, event: events.Event) -> str:
        """A rule that is met for the first time in a lesson is recited instead."""
        kind = _EFFECTS.get(type(event))
        rules = [rule for rule in self._rules if kind and rule.does(kind) and rule not in self._met]
        return _lead([self._short(rule.when) for rule in rules[:1]])

    def say_all_of(self, rule: Rule) -> bool:
        """Whether they leave nothing of the rule to explain."""
        match rule.then:
            case (do.Drink(who, 1),):
                return rule in self._rules and who in self._named
        return False

    def _hits(self, named: Sequence[do.Who]) -> list[tuple[Rule, do.Who]]:
        return [
            (rule, effect.who)
            for rule in self._rules
            for effect in rule.then
            if isinstance(effect, do.Drink | do.Finish) and effect.who in named
        ]

    def _short(self, when: When, who: do.Who = "roller") -> str:
        face = when.face or when.number
        roll = (
            (when.total and number(self._total))
            or (face and f"any {number(face)}")
            or (when.first_roll and when.dry and "a dry start")
            or (self._in_lesson and condition(when))
        )
        return ", ".join(part for part in (roll, _SIDES.get(who)) if part)


def _spelt_out(when: When, who: do.Who) -> str:
    roll = condition(when)
    return f"{roll}{',' * (',' in roll)} means {whom(who)}"


def _lead(reasons: list[str]) -> str:
    words = ", and ".join(filter(None, reasons))
    return words and f"{words[0].upper()}{words[1:]}: "
