"""Rules as sentences, made from the same description that the engine plays."""

from collections.abc import Iterator
from typing import assert_never

from msgspec.structs import replace

from engine.game import Game
from engine.rules import effects as do
from engine.rules.lessons import Overlap, stacked
from engine.rules.schema import Rule, RuleSet, TurnLength, When, applying
from engine.values import FACES, Dice, ways_to_make
from grammar.commands import Preferences
from grammar.replies.own_words import exception, is_withheld
from grammar.replies.terms import dice_name, made_rule, option_name, takes
from grammar.words import listed, number, sentence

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
FOR_THE_HAT = "One die each: the first three takes the hat."
FOR_THE_START = "The highest roll starts."


def whom(who: do.Who) -> str:
    return who.player if isinstance(who, do.Named) else _WHO[who]


def title(rules: RuleSet, options: tuple[str, ...]) -> str:
    name = rules.name if rules.name.lower().endswith("rules") else f"{rules.name} rules"
    extras = [*map(option_name, options)]
    if taught := _lessons_in_force(rules):
        extras.append(f"{number(taught)} of your own")  # the echo of "house rule" would be a call
    return sentence(f"{name}, with {listed(extras)}" if extras else name)


def _lessons_in_force(rules: RuleSet) -> int:
    """The last one for a roll counts even if it only took a rule away."""
    standing = {(rule.when, rule.then) for rule in rules.rules.values()}
    taught = [(lesson.rule.when, lesson.rule.then) for lesson in rules.lessons]
    return len(standing.intersection(taught) | dict(taught).items())


def all_rules(game: Game, preferences: Preferences) -> list[str]:
    """The table's own first."""
    words = [made_rule(rule) for rule in game.made_rules if not rule.lesson]
    may_be_a_drink = words or any(rule.drink_words for rule in game.rules.on("always").values())
    return [*words, *rule_set(sparing(game), preferences), *(exception(game) if may_be_a_drink else ())]


def rule_set(rules: RuleSet, preferences: Preferences) -> Iterator[str]:
    taught, added = {lesson.rule.when for lesson in rules.lessons}, stacked(rules.rules)
    for name, rule in sorted(rules.rules.items(), key=lambda item: item[1].when not in taught):
        yield recite(rule, rules, preferences, also=name in added)
    if rules.turn == "until-dry":
        yield turn_length(rules.turn, preferences)
    if rules.first_hat == "one-die":
        yield FOR_THE_HAT
    if rules.first_turn == "highest-roll":
        yield FOR_THE_START
    if rules.play_follows_hat:
        yield "Play goes on after a new Three Man."


def turn_length(turn: TurnLength, preferences: Preferences) -> str:
    return (
        f"A turn lasts until a roll hands out no {preferences.unit}."
        if turn == "until-dry"
        else "A turn is one roll."
    )


def recite(rule: Rule, rules: RuleSet, preferences: Preferences, also: bool = False) -> str:
    instead = any(name in rules.rules for name in rule.instead_of)
    lead = "also, " if also else "instead, " if instead else ""
    rule = _sayable(rule, preferences)
    return sentence(f"{_occasion(rule)}: {lead}{_effects(rule, rules, preferences)}")


def first_met(rule: Rule, rules: RuleSet, preferences: Preferences) -> str:
    """For a lesson, straight after what the rule did."""
    effects = _effects(_sayable(rule, preferences), rules, preferences)
    return sentence(f"That's the rule for {condition(rule.when)}: {effects}")


def _sayable(rule: Rule, preferences: Preferences) -> Rule:
    return _without_words(rule) if preferences.points and rule.drink_words else rule


def _without_words(rule: Rule) -> Rule:
    def without_words(effect: do.Effect) -> do.Effect:
        if isinstance(effect, do.Race):
            return do.Race("hands up")
        return do.Say("") if isinstance(effect, do.Worded) else effect

    return replace(rule, then=tuple(map(without_words, rule.then)), called=None)


def sparing(game: Game) -> RuleSet:
    """The game's rules, to be recited. None tells a player on water, by name, to drink."""
    dry = [do.Named(player) for player in game.on_water]

    def spared(effect: do.Effect) -> do.Effect:
        if isinstance(effect, do.Drink | do.Finish | do.RollForDrinks) and effect.who in dry:
            return do.Forfeit(effect.who, "has water")
        return effect

    rules = {
        name: replace(rule, then=tuple(map(spared, rule.then))) for name, rule in game.rules.rules.items()
    }
    return replace(game.rules, rules=rules)


def as_it_applied(name: str, game: Game, preferences: Preferences) -> str:
    """A rule that has just been played, without any words that were withheld."""
    rule = sparing(game).rules[name]
    withheld = is_withheld(game.rules.rules[name], game, preferences)
    return recite(_without_words(rule) if withheld else rule, game.rules, preferences)


def change(rule: Rule, overlap: Overlap, rules: RuleSet, preferences: Preferences) -> str:
    """A new rule, and whether it replaces the old ones or adds to them."""
    told = f"{_occasion(rule)}: {_effects(rule, rules, preferences)}"
    if rule.is_standing:
        return sentence(told)
    if gone := [old for old in (overlap.replaced | overlap.displaced).values() if old.then]:
        told += f", instead of {_old(gone[0], rule)}"
    elif rule.then and overlap.beside:
        told += f", as well as {_old(next(iter(overlap.beside.values())), rule)}"
    elif rule.then:
        told += ", as well as any other rule"
    return sentence(told)


def _old(old: Rule, new: Rule) -> str:
    match old.then, new.then:
        case (do.Drink(who, 1),), (do.Drink(other),) if who != other and old.when.rolls == new.when.rolls:
            return whom(who)
    return f"the rule for {roll_of(old.when)}" if old.when != new.when else "the old rule"


def _occasion(rule: Rule) -> str:
    return condition(rule.when) + (
        f", called {rule.called.rstrip('.!')}" if rule.called and rule.then else ""
    )


def outcome(dice: Dice, rules: RuleSet, preferences: Preferences) -> str:
    """Everything that one roll does."""
    fitting = {name: rule for name, rule in rules.rules.items() if rule.when.fits(dice)}
    certain = {name: rule for name, rule in fitting.items() if not _provisos(replace(rule.when, dry=None))}

    def can_apply(name: str) -> bool:
        return name in applying(
            certain | {name: fitting[name]}, lambda rule: any(isinstance(e, do.Wet) for e in rule.then)
        )

    parts = [
        ", ".join([*_provisos(rule.when), _effects(_sayable(rule, preferences), rules, preferences)])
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
        when.total and _totals(when.totals),
        when.face and f"a {number(when.face)} on either die",
        when.number and f"any {number(when.number)}, die or total",
        when.doubles is not None and ("doubles" if when.doubles else "not doubles"),
    ]
    return ", ".join([*(part for part in dice if part), *_provisos(when)]) or "any roll"


def _totals(totals: tuple[int, ...]) -> str:
    """Above six, a number can only be a total."""
    said = " or ".join(map(number, totals))
    return f"a total of {said}" if min(totals) in FACES else f"an {said}" if said[0] == "e" else f"a {said}"


def roll_of(when: When) -> str:
    """The condition, without its finer points."""
    return condition(when).partition(",")[0]


def _provisos(when: When) -> list[str]:
    """The conditions that depend on more than the dice."""
    provisos = [
        when.by and f"rolled by {when.by}",
        when.hat and _WEARERS[when.hat],
        when.doubles_in_turn and f"after {number(when.doubles_in_turn)} doubles in one turn",
        when.first_roll is not None and f"{'on' if when.first_roll else 'after'} a turn's first roll",
        when.dry and "if nothing else is handed out",
    ]
    return [proviso for proviso in provisos if proviso]


def _effects(rule: Rule, rules: RuleSet, preferences: Preferences) -> str:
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
