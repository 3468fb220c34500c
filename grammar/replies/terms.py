"""The game's terms, as every reply says them."""

from collections.abc import Sequence

from engine.game import Game, MadeRule
from engine.values import Dice, Hat, Player
from grammar.commands import Preferences
from grammar.words import counted, listed, number, plural, sentence

HATS: dict[Hat, str] = {"three-man": "Three Man", "six-man": "Six Man"}


def dice_name(dice: Dice, brief: bool = False) -> str:
    first, second = dice
    if first == second:
        return f"double {plural(first)}"
    return f"{number(first)} {'' if brief else 'and '}{number(second)}"


def amount(count: int, preferences: Preferences) -> str:
    return counted(count, preferences.unit)


def takes(how_many: int | str, preferences: Preferences, several: bool = False) -> str:
    """What follows a player's name: "drinks two", "gets a point" or "sips the total"."""
    ending = "" if several else "s"
    if preferences.points:
        said = amount(how_many, preferences) if isinstance(how_many, int) else how_many
        return f"get{ending} {'a point' if how_many == 1 else said}"
    said = number(how_many) if isinstance(how_many, int) else how_many
    return preferences.unit + ending + ("" if how_many == 1 else f" {said}")


def doing(players: Sequence[Player], verb: str = "is") -> str:
    """The names, and the verb made to agree with them: "Sam leads", or "Sam and Tom lead"."""
    for_several = {"is": "are", "has": "have"}.get(verb, verb.removesuffix("s"))
    return f"{listed([*players])} {verb if len(players) == 1 else for_several}"


def wearer(player: Player | None, hat: Hat = "three-man") -> str:
    return f"{player} is the {HATS[hat]}." if player else "Nobody has the hat."


def spared(player: Player, game: Game, several: bool = False) -> str:
    if player in game.on_water:
        return "have water" if several else "has water"
    return "are let off" if several else "is let off"


def made_rule(rule: MadeRule) -> str:
    return sentence(f"{rule.author}'s rule: {rule.text}") if rule.text else f"{rule.author}'s rule."


def option_name(option: str) -> str:
    return option.replace("-", " ")
