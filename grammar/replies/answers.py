"""Answers to the table's enquiries."""

import re
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from engine.game import LEFT, Game, Seat
from engine.rules.effects import MoveHat
from engine.rules.schema import Rule
from engine.standings import points_on_water
from grammar import commands as ask
from grammar.commands import Preferences
from grammar.parsing.parser import topics
from grammar.phrases.catalogue import PHRASES
from grammar.phrases.phrase import Phrase, Topic
from grammar.replies.care import limits
from grammar.replies.finishing import FOR_POINTS
from grammar.replies.learning import how_to_win, what_the_hat_is
from grammar.replies.prompts import prompt
from grammar.replies.rules import all_rules, house_rules, outcome, recite, rules_for_number, sparing, title
from grammar.replies.terms import amount, dice_name, wearer
from grammar.words import counted, listed, number, sentence

_DRINK = re.compile("drink|sip|water")
_HELP_KINDS = ("Roll", "Repair", "Seats", "Ask", "Rules aloud")
_PREFERENCES = {
    "brief": ("Full announcements.", "Brief it is."),
    "sips": ("Drinks it is.", "Sips it is."),
    "strict": ("A bare pair counts again.", 'Strict: start each call with "rolled".'),
    "slow": ("Normal speed.", "Slower it is."),
    "muted": ("My voice is on.", "Muted. To hear me again, say: unmute."),
    "points": ("Drinks it is.", FOR_POINTS),
}


def answer(enquiry: ask.Enquiry, game: Game, preferences: Preferences) -> list[str]:
    rules = sparing(game)

    def recited(found: Iterable[Rule], otherwise: str) -> list[str]:
        return [recite(rule, rules, preferences) for rule in found] or [otherwise]

    match enquiry:
        case ask.WhoIsThreeMan():
            return [wearer(game.three_man), *([wearer(game.six_man, "six-man")] if game.six_man else [])]
        case ask.WhichWay():
            return [f"Play goes {game.direction}.", prompt(game, preferences)]
        case ask.WhoIsBeside(player, places):
            side = "left" if places == LEFT else "right"
            return [f"On the {side} of {game.seat(player).player}: {game.neighbour(player, places)}."]
        case ask.WhoIsPlaying():
            return [*_table(game), *limits(game, preferences).values()]
        case ask.IsOnWater() if preferences.points:
            return [FOR_POINTS]
        case ask.IsOnWater(player):
            is_so = game.seat(player).water or player in game.on_water
            return [f"Yes, {player} is on water." if is_so else f"No, {player} is not on water."]
        case ask.HowHatMoves():
            moving = (rule for rule in rules.rules.values() if rule.does(MoveHat))
            return recited(moving, "No roll moves the hat.")
        case ask.Score(str(player)):
            points = points_on_water(game).get(player, 0)
            also = [f"{player} also has {counted(points, 'point')}."] * bool(points)
            return [_tally(game.seat(player), preferences), *also]
        case ask.ReadRules(own=True):
            return house_rules(game, preferences)
        case ask.ReadRules():
            return [title(game.rules, game.options), *all_rules(game, preferences)]
        case ask.WhatDoes(int(wanted)):
            return recited(rules_for_number(wanted, rules), sentence(f"{number(wanted)} does nothing"))
        case ask.WhatDoes(dice=(first, second)):
            return [sentence(f"{dice_name((first, second))}: {outcome((first, second), rules, preferences)}")]
        case ask.WhatDoes():
            return recited(filter(_about_doubles, rules.rules.values()), "Doubles do nothing.")
        case ask.WhatIsTheHat():
            return what_the_hat_is(game, preferences)
        case ask.HowToWin():
            return [*how_to_win(game, preferences)]
        case ask.Help():
            return ["You can say:", *(sentence(example) for example in _examples(game, preferences))]
    return [prompt(game, replace(preferences, brief=False))]


def preference_set(setting: str, on: bool, preferences: Preferences) -> str:
    return FOR_POINTS if setting == "sips" and preferences.points else _PREFERENCES[setting][on]


def _about_doubles(rule: Rule) -> bool:
    when = rule.when
    return bool(when.doubles or when.doubles_in_turn or (when.dice and when.dice[0] == when.dice[1]))


def _table(game: Game) -> Iterator[str]:
    away = [player for player in game.players if player not in game.present]
    for label, players in ("Playing", game.present), ("Away", away), ("On water", game.on_water):
        if players:
            yield f"{label}: {listed(players)}."


def _examples(game: Game, preferences: Preferences) -> Iterator[str]:
    """Answers to the open question, then one phrase of each everyday kind, in this table's names."""
    asked = topics(game) - {Topic.RESULT}
    phrases = [p for p in PHRASES if asked.intersection(p.topics) and Topic.AFTERTHOUGHT not in p.topics][:4]
    phrases += [next(phrase for phrase in PHRASES if phrase.kind == kind) for kind in _HELP_KINDS]
    others = [player for player in game.present if player != game.roller] or game.players
    tom = (game.throwers if game.dice_handed_over else others)[-1]
    sam = next((player for player in others if player != tom), tom)
    for example in examples(phrases, preferences):
        if sam != tom or not ("Sam" in example and "Tom" in example):
            yield example.replace("Sam", "{0}").replace("Tom", "{1}").format(sam, tom)


def examples(phrases: Iterable[Phrase], preferences: Preferences) -> list[str]:
    """Those that suit the table: a game for points shows none about drink."""
    return [
        phrase.example
        for phrase in phrases
        if not (preferences.points and (phrase.kind == "Care" or _DRINK.search(phrase.example)))
    ]


def score(game: Game, preferences: Preferences) -> Iterator[str]:
    """What each really had, in the order of their seats: drinking more wins no place."""
    tallies = {seat.player: game.tally(seat) for seat in game.seats}
    for label, counts in (f"{preferences.unit}s", tallies), ("points on water", points_on_water(game)):
        if counts:
            yield sentence(f"{label}: " + ", ".join(f"{player} {count}" for player, count in counts.items()))


def _tally(seat: Seat, preferences: Preferences) -> str:
    if preferences.points:
        return f"{seat.player} has {amount(seat.drinks, preferences)}."
    tonight = f" That makes {number(seat.tonight)} this evening." if seat.earlier else ""
    return f"{seat.player} has had {amount(seat.had, preferences)}.{tonight}"
