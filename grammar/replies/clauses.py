"""The two halves of a rule in words: when it applies, and what it does."""

from typing import assert_never

from msgspec.structs import replace

from engine.rules import effects as do
from engine.rules.schema import Rule, RuleSet, When
from engine.values import FACES
from grammar.commands import Preferences
from grammar.replies.terms import dice_name, takes
from grammar.words import number

_WHO: dict[do.Who, str] = {
    "roller": "the roller",
    "left": "the player on the left",
    "right": "the player on the right",
    "opposite": "the player opposite",
    "previous": "the previous player",
    "next": "the next player",
    "everyone": "everyone",
    "others": "everyone else",
    "three-man": "the Three Man",
    "six-man": "the Six Man",
    "other-group": "the other group",
}
_AMOUNTS = {"total": "the total", "face": "the higher die", "fallen": "one for each fallen die"}
_OCCASIONS = {
    "off-table": "dice off the table",
    "wrong-total": "a wrong total",
    "away": "away when the turn comes",
    "join": "a newcomer",
    "always": "at all times",
}
_WEARERS = {
    "roller": "rolled by the Three Man",
    "other": "while someone else has the hat",
    "nobody": "while nobody has the hat",
}
_HAT_MOVES = {
    "roller": "the roller takes the hat",
    "chosen": "the roller chooses who has the hat",
    "nobody": "the hat comes off",
}
_PASSES = {
    "split": "the roller may pass the dice to one or two players",
    "bounce": "the roller passes the dice to one player, whose doubles send them back",
    "split-bounce": "the roller passes the dice to one or two players, whose doubles send them back",
}


def occasion(rule: Rule) -> str:
    return condition(rule.when) + (
        f", called {rule.called.rstrip('.!')}" if rule.called and rule.then else ""
    )


def condition(when: When) -> str:
    if when.on != "roll":
        return _OCCASIONS[when.on]
    dice = [
        when.dice and dice_name(when.dice),
        when.total and _totals(when.totals),
        when.face and f"a {number(when.face)} on either die",
        when.number and f"any {number(when.number)}, die or total",
        when.doubles is not None and ("doubles" if when.doubles else "not doubles"),
    ]
    return ", ".join([*(part for part in dice if part), *provisos(when)]) or "any roll"


def _totals(totals: tuple[int, ...]) -> str:
    """Above six, a number can only be a total."""
    said = " or ".join(map(number, totals))
    return f"a total of {said}" if min(totals) in FACES else f"an {said}" if said[0] == "e" else f"a {said}"


def roll_of(when: When) -> str:
    """The condition, without its finer points."""
    return condition(when).partition(",")[0]


def provisos(when: When) -> list[str]:
    """The conditions that depend on more than the dice."""
    found = [
        when.by and f"rolled by {when.by}",
        when.hat and _WEARERS[when.hat],
        when.doubles_in_turn and f"after {number(when.doubles_in_turn)} doubles in one turn",
        when.first_roll is not None and f"{'on' if when.first_roll else 'after'} a turn's first roll",
        when.dry and "if nothing else is handed out",
    ]
    return [proviso for proviso in found if proviso]


def whom(who: do.Who) -> str:
    return who.player if isinstance(who, do.Named) else _WHO[who]


def effects(rule: Rule, rules: RuleSet, preferences: Preferences) -> str:
    if not rule.then:
        return f"it is called {rule.called.rstrip('.!')}" if rule.called else "nothing happens"
    if rule.is_standing:
        return rule.words[0] or _left_out(preferences)
    told = ", and ".join(_effect(effect, rules, preferences) for effect in rule.then)
    return told.replace("the roller", "the newcomer") if rule.when.on == "join" else told


def _effect(effect: do.Effect, rules: RuleSet, preferences: Preferences) -> str:
    match effect:
        case do.Drink(who, count):
            return f"{whom(who)} {takes(count if isinstance(count, int) else _AMOUNTS[count], preferences)}"
        case do.Give(count):
            return f"the roller gives out {_amount(count)}"
        case do.Finish(who) if preferences.unit == "drink":
            return f"{whom(who)} finishes their drink"
        case do.Finish(who):
            return _effect(do.Drink(who, do.FINISH), rules, preferences)
        case do.RollForDrinks(who):
            return f"{whom(who)} rolls both dice and {takes('the total', preferences)}"
        case do.Pass(style):
            return _PASSES[style]
        case do.TakeRole(role):
            return f"the roller becomes {role}"
        case do.MoveHat(to):
            return _HAT_MOVES[to]
        case do.MakeRule():
            return "the roller makes a rule"
        case do.Reverse():
            return "play reverses"
        case do.Race(text):
            return f"{text}, and the last one {takes(1, preferences)}"
        case do.Forfeit(who, text):
            return f"{whom(who)} {text}"
        case do.Say(""):
            return _left_out(preferences)
        case do.Say(text, who):
            return f'I {f"tell {whom(who)}" if who else "say"} "{text}"'
        case do.MissTurn():
            return "the roller misses a turn"
        case do.RollAgain():
            return "the dice are rolled again"
        case do.EndTurn():
            return "the turn ends"
        case do.StartClock(seconds):
            cap = f", up to {number(rules.bathroom_cap)}" if rules.bathroom_cap else ""
            return f"one {preferences.unit} for every {number(seconds)} seconds{cap}"
        case _:
            assert_never(effect)


def _left_out(preferences: Preferences) -> str:
    return f"words that are {'left out of a game for points' if preferences.points else 'not for everyone'}"


def _amount(count: do.Amount) -> str:
    return number(count) if isinstance(count, int) else _AMOUNTS[count]


def sayable(rule: Rule, preferences: Preferences) -> Rule:
    return without_words(rule) if preferences.points and rule.drink_words else rule


def without_words(rule: Rule) -> Rule:
    def unworded(effect: do.Effect) -> do.Effect:
        if isinstance(effect, do.Race):
            return do.Race("hands up")
        return do.Say("") if isinstance(effect, do.Worded) else effect

    return replace(rule, then=tuple(map(unworded, rule.then)), called=None)
