"""Rules as sentences, made from the same description that the engine plays."""

from collections.abc import Iterator
from typing import assert_never

from msgspec.structs import replace

from engine.game import Game
from engine.rules import effects as do
from engine.rules.schema import Rule, RuleSet, When, applying
from engine.values import Dice, ways_to_make
from grammar.commands import Preferences
from grammar.replies.events import dice_name, made_rule, option_name, wearer
from grammar.words import listed, number, sentence

_WHO: dict[do.Who, str] = {
    "roller": "the roller",
    "left": "the player on the left",
    "right": "the player on the right",
    "opposite": "the player opposite",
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


def title(rules: RuleSet, options: tuple[str, ...]) -> str:
    name = rules.name if rules.name.lower().endswith("rules") else f"{rules.name} rules"
    return sentence(name + (f", with {listed([*map(option_name, options)])}" if options else ""))


def briefing(game: Game, preferences: Preferences) -> Iterator[str]:
    """What a newcomer needs before the first roll."""
    yield title(game.rules, game.options)
    yield wearer(game.three_man)
    if game.six_man:
        yield wearer(game.six_man, "six-man")
    if game.rules.concerns("other-group") and not any(seat.group for seat in game.seats):
        yield "Tell me who is in group one, and who is in group two."
    for rule in game.rules.on("roll").values():
        if do.Drink("three-man") in rule.then and not (preferences.brief or _provisos(rule.when)):
            yield f"The hat {preferences.unit}s on {condition(rule.when).partition(',')[0]}."
            break


def all_rules(game: Game, preferences: Preferences) -> list[str]:
    return [*rule_set(game.rules, preferences), *map(made_rule, game.made_rules)]


def rule_set(rules: RuleSet, preferences: Preferences) -> Iterator[str]:
    yield from (recite(rule, rules, preferences) for rule in rules.rules.values())
    if rules.turn == "until-dry":
        yield f"A turn lasts until a roll hands out no {preferences.unit}."


def recite(rule: Rule, rules: RuleSet, preferences: Preferences) -> str:
    instead = "instead, " if any(name in rules.rules for name in rule.instead_of) else ""
    return sentence(f"{condition(rule.when)}: {instead}{_effects(rule, rules, preferences)}")


def outcome(dice: Dice, rules: RuleSet, preferences: Preferences) -> str:
    """Everything that one roll does."""
    fitting = {name: rule for name, rule in rules.rules.items() if rule.when.fits(dice)}
    certain = {name: rule for name, rule in fitting.items() if not _provisos(replace(rule.when, dry=None))}

    def can_apply(name: str) -> bool:
        return name in applying(
            certain | {name: fitting[name]}, lambda rule: any(isinstance(e, do.Wet) for e in rule.then)
        )

    parts = [
        ", ".join([*_provisos(rule.when), _effects(rule, rules, preferences)])
        for name, rule in fitting.items()
        if can_apply(name)
    ]
    return "; ".join(parts) or "nothing"


def rules_for_number(wanted: int, rules: RuleSet) -> list[Rule]:
    """The rules that name a number, or fit a roll with that total."""
    return [
        rule
        for rule in rules.on("roll").values()
        if wanted in (rule.when.face, rule.when.number, *(rule.when.dice or ()))
        or (
            (rule.when.total or rule.when.dice or rule.when.doubles)
            and any(map(rule.when.fits, ways_to_make(wanted)))
        )
    ]


def condition(when: When) -> str:
    if when.on != "roll":
        return _OCCASIONS[when.on]
    dice = [
        when.dice and dice_name(when.dice),
        when.total and f"a total of {number(when.total)}",
        when.face and f"a {number(when.face)} on either die",
        when.number and f"any {number(when.number)}, die or total",
        when.doubles is not None and ("doubles" if when.doubles else "not doubles"),
    ]
    return ", ".join([*(part for part in dice if part), *_provisos(when)]) or "any roll"


def _provisos(when: When) -> list[str]:
    """The conditions that depend on more than the dice."""
    provisos = [
        when.hat and _WEARERS[when.hat],
        when.doubles_in_turn and f"after {number(when.doubles_in_turn)} doubles in one turn",
        when.first_roll is not None and f"{'on' if when.first_roll else 'after'} a turn's first roll",
        when.dry and "if nobody else drinks",
    ]
    return [proviso for proviso in provisos if proviso]


def _effects(rule: Rule, rules: RuleSet, preferences: Preferences) -> str:
    return (
        ", and ".join(_effect(effect, rules, preferences.unit) for effect in rule.then) or "nothing happens"
    )


def _effect(effect: do.Effect, rules: RuleSet, unit: str) -> str:
    match effect:
        case do.Drink(who, count):
            return f"{_WHO[who]} {unit}s" + ("" if count == 1 else f" {_amount(count)}")
        case do.Give(count):
            return f"the roller gives out {_amount(count)}"
        case do.Pass("split"):
            return "the roller may pass the dice to one or two players"
        case do.Pass():
            return "the roller passes the dice to one player, whose doubles send them back"
        case do.MoveHat(to):
            return _HAT_MOVES[to]
        case do.MakeRule():
            return "the roller makes a rule"
        case do.Reverse():
            return "play reverses"
        case do.Race(text):
            return f"{text}, and the last one {unit}s"
        case do.Forfeit(who, text):
            return f"{_WHO[who]} {text}"
        case do.MissTurn():
            return "the roller misses a turn"
        case do.RollAgain():
            return "the dice are rolled again"
        case do.EndTurn():
            return "the turn ends"
        case do.StartClock(seconds):
            cap = f", up to {number(rules.bathroom_cap)}" if rules.bathroom_cap else ""
            return f"one {unit} for every {number(seconds)} seconds{cap}"
        case _:
            assert_never(effect)


def _amount(count: do.Amount) -> str:
    return number(count) if isinstance(count, int) else _AMOUNTS[count]
