"""Who is to do what next, and when the table needs telling."""

from collections.abc import Sequence
from typing import assert_never

from engine import events, questions
from engine.game import Game
from engine.refusals import Reason, Refusal
from grammar.commands import Preferences
from grammar.replies import own_words
from grammar.replies.refusals import explain
from grammar.replies.terms import amount, takes
from grammar.words import listed

SETTLING_IN = 12  # rolls

_UPSETS = events.Overtaken | events.Reversed | events.MissesTurn | events.Done


def is_under_way(game: Game) -> bool:
    """Whether the table has the rhythm of the game, and needs only the news. In a lesson it never has."""
    return game.explained is None and game.rolls > max(SETTLING_IN, len(game.seats))


def prompt_if_news(happened: Sequence[events.Event], game: Game, preferences: Preferences) -> str:
    """Once the game is under way, a roll or its gift of drinks needs none if the dice go on as usual."""
    roll = next((event for event in happened if isinstance(event, events.Scored)), None)
    is_gift = {type(event) for event in happened} == {events.Drinks} and game.turn.rolls
    if (roll or is_gift) and is_under_way(game) and not any(isinstance(e, _UPSETS) for e in happened):
        if _goes_on_as_usual(game):
            return ""
        if isinstance(game.question, questions.WhoGetsDice) and roll and not (roll.new or game.is_over):
            return f"{game.roller}, who to?"
    return prompt(game, preferences)


def _goes_on_as_usual(game: Game) -> bool:
    if game.question or game.is_over or not game.last:
        return False
    if game.rules.turn == "until-dry":
        return game.turn.rolls > 0
    return game.roller == game.following(game.last.by)


def prompt(game: Game, preferences: Preferences) -> str:
    """Who is to do what next."""
    roller = game.roller
    if game.is_over:
        return explain(Refusal(Reason.OVER))
    if game.paused:
        return "The game is paused."
    if game.short_handed:
        return "Waiting for two players."
    match question := game.question:
        case None if preferences.brief:
            return "Again." if game.turn.rolls else f"{roller}."
        case None:
            return f"{roller} rolls again." if game.turn.rolls else f"{roller} rolls."
        case questions.WhoGetsDice():
            return f"{roller}, who gets the dice?"
        case questions.HandedDice(holders, landed=None):
            return f"{listed(holders)}, roll {'both' if len(holders) == 1 else 'one each'}."
        case questions.HandedDice():
            return f"{game.throwers[0]}, what did you roll?"
        case questions.BouncedDice() if roller in game.on_water:
            return f"{roller}, roll both."
        case questions.BouncedDice():
            return f"{roller}, roll both and {takes('double', preferences, several=True)}."
        case questions.WhoDrinks(count):
            return f"{roller}, give out {amount(count, preferences)}."
        case questions.WhoGetsHat():
            return f"{roller}, who gets the hat?"
        case questions.WhatRule():
            return f"{roller}, make a rule." + ("" if preferences.brief else " Start with: the rule is.")
        case questions.WhoWasLast():
            return f"{own_words.race(question, game, preferences)} Who was last?"
        case questions.BathroomClock():
            return f"{roller} is away, and the clock is running."
        case questions.RollForHat():
            return f"{roller}, try for the hat."  # the echo of "roll one die" would be a call
        case questions.RollToStart():
            return f"{roller}, roll to start."
        case _:
            assert_never(question)
