"""What a table that is new to the game is told."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.game import Game
from engine.renaming import names_in
from engine.rules import effects as do
from engine.rules.schema import Rule
from grammar.commands import Preferences
from grammar.replies.care import on_water
from grammar.replies.clauses import condition, effects, sayable
from grammar.replies.finishing import finish_line, progress
from grammar.replies.own_words import is_withheld
from grammar.replies.prompts import prompt
from grammar.replies.rules import recite
from grammar.replies.terms import takes, wearer
from grammar.words import sentence

# An example of a call is left out, as its echo would be one.
HOW_TO_ROLL = "On your turn, roll two dice and call out both numbers."
OFFER = "New to it? Say: teach us the game."


def aim(preferences: Preferences) -> str:
    return f"Rolls hand out {preferences.unit}s, and whoever is handed the fewest wins."


def introduction(preferences: Preferences) -> list[str]:
    """Only what the first roll needs."""
    return [aim(preferences), HOW_TO_ROLL, "I keep the score, and explain each rule as it comes up."]


def explanation(rule: Rule, game: Game, preferences: Preferences) -> Iterator[str]:
    """The rule, and how to answer what it asks."""
    is_spared = not set(game.on_water).isdisjoint(names_in(rule.then))
    if preferences.points or not (is_spared or is_withheld(rule, game, preferences)):
        does = effects(sayable(rule, preferences), game.rules, preferences)
        yield sentence(f"that's the rule for {condition(rule.when)}: {does}")
    for effect in rule.then:
        match effect:
            case do.Drink():  # the rule's words make no exception
                yield from on_water(game)
            case do.Pass():
                yield f"Name who gets them. Each {takes('what they roll', preferences)}."
                yield from ["Doubles go back on the giver."] * (effect.style == "split")
            case do.Give():
                yield "Say how many go to whom."


def in_a_nutshell(last_roll: list[str], game: Game, preferences: Preferences) -> list[str]:
    """For someone who is lost: what has just happened, the aim, and what to do now."""
    offer = ["For the reason at every roll, say: teach us the game."] * (game.explained is None)
    return [
        *(last_roll or [HOW_TO_ROLL]),
        *on_water(game),
        aim(preferences),
        *offer,
        prompt(game, replace(preferences, brief=False)),
    ]


def what_the_hat_is(game: Game, preferences: Preferences) -> list[str]:
    rules = game.rules
    about = [
        recite(rule, rules, preferences) for rule in rules.on("roll").values() if _is_about_the_hat(rule)
    ]
    return ["The hat marks the Three Man, whom some rolls pick on.", *about, wearer(game.three_man)]


def how_to_win(game: Game, preferences: Preferences) -> Iterator[str]:
    if preferences.points:
        yield "Points are bad: whoever is handed the fewest for each roll wins."
    else:
        yield f"Whoever is handed the fewest {preferences.unit}s for each roll wins."
        yield "On water, a point counts the same, so points are bad too."
    if not (line := game.finish_line):
        yield "The game ends when you like. For a finish line, say: play five rounds."
        return
    yield finish_line(line, preferences)
    if line.kind == "rounds":
        yield f"{progress(game)}."


def _is_about_the_hat(rule: Rule) -> bool:
    return rule.does(do.MoveHat) or any(getattr(effect, "who", None) == "three-man" for effect in rule.then)
