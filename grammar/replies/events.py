"""Events as sentences. The dice come first, so that a mishearing is caught at once."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import assert_never

from engine import actions as do
from engine import events, questions
from engine.game import Game, MadeRule
from engine.values import Dice, Hat, Player
from grammar.commands import Preferences
from grammar.words import listed, number, plural, sentence

HATS: dict[Hat, str] = {"three-man": "Three Man", "six-man": "Six Man"}
CLOCK_CALLS_EVERY = 6  # drinks; any oftener is nagging


def announce(happened: Sequence[events.Event], game: Game, preferences: Preferences) -> list[str]:
    """What happened, a sentence at a time, without what comes next."""
    drinks = [event for event in happened if isinstance(event, events.Drinks)]
    told: list[str] = []
    for event in happened:
        if not isinstance(event, events.Drinks):
            told += _tell(event, preferences)
        elif event is drinks[0]:
            told += _round_of_drinks(drinks, game, preferences)
    return told


def prompt(game: Game, preferences: Preferences) -> str:
    """Who is to do what next."""
    roller = game.roller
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
            return f"{roller}, roll both and {preferences.unit} double."
        case questions.WhoDrinks(count):
            return f"{roller}, give out {amount(count, preferences)}."
        case questions.WhoGetsHat():
            return f"{roller}, who gets the hat?"
        case questions.WhatRule():
            return f"{roller}, make a rule." + ("" if preferences.brief else " Start with: the rule is.")
        case questions.WhoWasLast(race):
            return f"{sentence(race)} Who was last?"
        case questions.BathroomClock():
            return f"{roller} is away, and the clock is running."
        case _:
            assert_never(question)


def dice_name(dice: Dice, brief: bool = False) -> str:
    first, second = dice
    if first == second:
        return f"double {plural(first)}"
    return f"{number(first)} {'' if brief else 'and '}{number(second)}"


def amount(count: int, preferences: Preferences) -> str:
    return f"{number(count)} {preferences.unit}{'' if count == 1 else 's'}"


def wearer(player: Player | None, hat: Hat = "three-man") -> str:
    return f"{player} is the {HATS[hat]}." if player else "Nobody has the hat."


def direction(clockwise: bool) -> str:
    return "clockwise" if clockwise else "counterclockwise"


def made_rule(rule: MadeRule) -> str:
    return sentence(f"{rule.author}'s rule: {rule.text}") if rule.text else f"{rule.author}'s rule."


def option_name(option: str) -> str:
    return option.replace("-", " ")


def _round_of_drinks(drinks: list[events.Drinks], game: Game, preferences: Preferences) -> Iterator[str]:
    if len(drinks) > 2 and {each.player for each in drinks} >= set(game.present):
        usual = min((each.taken for each in drinks if each.taken), default=0)
        yield f"Everyone {_drink(usual, preferences)}."
        drinks = [each for each in drinks if each.taken != usual]
    rounds: defaultdict[int, list[Player]] = defaultdict(list)
    for each in drinks:
        if each.hat and not preferences.brief:
            yield f"{each.player}, the {HATS[each.hat]}, {_drink(each.taken, preferences)}."
        else:
            rounds[each.taken].append(each.player)
    for taken, players in rounds.items():
        yield f"{listed(players)} {_drink(taken, preferences, several=len(players) > 1)}."


def _drink(count: int, preferences: Preferences, several: bool = False) -> str:
    if count == 0:
        return "have water" if several else "has water"
    verb = preferences.unit + ("" if several else "s")
    return verb if count == 1 else f"{verb} {number(count)}"


def _tell(event: events.Event, preferences: Preferences) -> Iterator[str]:
    match event:
        case events.Rolled(dice):
            yield sentence(dice_name(dice, preferences.brief))
        case events.RolledNumber(total):
            yield sentence(number(total))
        case events.Matched(dice):
            yield from (sentence(dice_name(dice)), "Back at you!")
        case events.Overtaken(question):
            yield from _overtaken(question, preferences)
        case events.Miscounted(player):
            yield f"{player} can't count."
        case events.Fell(void):
            yield "Off the table: no roll." if void else "Dice on the floor count."
        case events.RuleMade(rule):
            yield made_rule(rule)
        case events.RuleDropped(rule):
            yield f"Dropped {made_rule(rule)}"
        case events.ClockRuns(player, count, stopped=True):
            yield f"{player} owes {amount(count, preferences)}, and misses the turn."
        case events.ClockRuns(player, count) if count % CLOCK_CALLS_EVERY == 0:
            yield f"{player} owes {amount(count, preferences)} so far."
        case events.Owes(player, count):
            yield f"{player} is away, and owes {amount(count, preferences)} more."
        case events.HatMoves(player, hat):
            yield wearer(player, hat)
        case events.Reversed(clockwise):
            yield "Reverse!" if preferences.brief else f"Reverse: now {direction(clockwise)}."
        case events.Forfeits(players, text):
            yield from (f"{player} {text.rstrip('.')}." for player in players)
        case events.WillMissTurn(player):
            yield f"{player} will miss a turn."
        case events.MissesTurn(player):
            yield f"{player} misses this turn."
        case events.Done(action):
            yield from _acknowledge(action, preferences)


def _overtaken(question: questions.Question, preferences: Preferences) -> Iterator[str]:
    match question:
        case questions.WhoGetsDice():
            yield "No pass."
        case questions.WhoDrinks(count):
            yield sentence(f"{amount(count, preferences)} not given")
        case questions.WhoGetsHat():
            yield "No new Three Man."
        case questions.WhatRule():
            yield "No new rule."
        case questions.WhoWasLast():
            yield "Nobody was last."
        case questions.BathroomClock():
            yield "The clock stops."


def _acknowledge(action: do.Action, preferences: Preferences) -> Iterator[str]:
    match action:
        case do.BreakRule(player):
            yield f"Penalty for {player}."
        case do.Pardon(player, count):
            yield sentence(f"{amount(count, preferences)} off {player}")
        case do.GoAway(player):
            yield f"{player} is away."
        case do.ComeBack(player):
            yield f"Welcome back, {player}."
        case do.Leave(player):
            yield f"Good night, {player}."
        case do.Join(player, after):
            yield f"Welcome, {player}, after {after}."
        case do.Swap(first, second):
            yield f"{first} and {second} swap seats."
        case do.SetGroup(players, group):
            yield f"{f'Group {number(group)}' if group else 'No group'}: {listed(players)}."
        case do.SetWater(player, water):
            yield f"{player} is {'on' if water else 'off'} water."
        case do.SetLimit(limit, player):
            whose = f"{player}'s" if player else "The table's"
            yield f"{whose} limit is {amount(limit, preferences) if limit else 'lifted'}."
        case do.SetCap(cap):
            yield f"At most {amount(cap, preferences)} at a time." if cap else "The cap is lifted."
        case do.SetOption(option, on):
            yield sentence(f"{option_name(option)} is {'on' if on else 'off'}")
        case do.SetPaused(False):
            yield "Back to the game."
