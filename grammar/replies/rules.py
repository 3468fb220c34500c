"""Rules as sentences, made from the same description that the engine plays."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.game import Game
from engine.rules import effects as do
from engine.rules.file import SETS, built_in
from engine.rules.lessons import stacked
from engine.rules.schema import Rule, RuleSet, TurnLength, applying
from engine.values import Dice, ways_to_make
from grammar.commands import Preferences
from grammar.replies.clauses import effects, occasion, provisos, sayable, without_words
from grammar.replies.own_words import exception, is_withheld
from grammar.replies.terms import made_rule, option_name
from grammar.words import listed, number, sentence

FOR_THE_HAT = "One die each: the first three takes the hat."
FOR_THE_START = "The highest roll starts."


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


def house_rules(game: Game, preferences: Preferences) -> list[str]:
    """What sets this table apart from the built-in rules that it plays, or that its file is nearest to."""
    stated = all_rules(game, preferences)
    names = [game.rules.name] if game.rules.name in SETS else SETS
    usual = ({*rule_set(built_in(name).house, preferences)} for name in names)
    own = min(([line for line in stated if line not in known] for known in usual), key=len)
    latest = {lesson.rule.when: lesson.rule for lesson in game.rules.lessons}
    dropped = [recite(rule, game.rules, preferences) for rule in latest.values() if not rule.then]
    own += [line for line in dropped if line not in own]
    return own or ["There are none.", title(game.rules, game.options), "To hear those, say: read the rules."]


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
    rule = sayable(rule, preferences)
    return sentence(f"{occasion(rule)}: {lead}{effects(rule, rules, preferences)}")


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
    return recite(without_words(rule) if withheld else rule, game.rules, preferences)


def outcome(dice: Dice, rules: RuleSet, preferences: Preferences) -> str:
    """Everything that one roll does."""
    fitting = {name: rule for name, rule in rules.rules.items() if rule.when.fits(dice)}
    certain = {name: rule for name, rule in fitting.items() if not provisos(replace(rule.when, dry=None))}

    def can_apply(name: str) -> bool:
        return name in applying(certain | {name: fitting[name]}, lambda rule: rule.does(do.HandsOut))

    parts = [
        ", ".join([*provisos(rule.when), effects(sayable(rule, preferences), rules, preferences)])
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
