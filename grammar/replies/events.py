"""Events as sentences. The dice come first, so that a mishearing is caught at once."""

from collections.abc import Iterator, Sequence

from engine import actions as do
from engine import events, questions
from engine.game import Game
from engine.values import Dice
from grammar.commands import Preferences
from grammar.replies import drinks, finishing, learning, own_words
from grammar.replies.clauses import condition
from grammar.replies.prompts import is_under_way, prompt_if_news
from grammar.replies.reasons import Reasons
from grammar.replies.rules import title, turn_length
from grammar.replies.teaching import change
from grammar.replies.terms import amount, dice_name, made_rule, option_name, wearer
from grammar.words import listed, number, sentence

CLOCK_CALLS_EVERY = 6  # drinks; any oftener is nagging


def announce(
    happened: Sequence[events.Event], game: Game, preferences: Preferences, cause: str = ""
) -> list[str]:
    """What happened, a sentence at a time, without what comes next. `cause` is from `reasons.cause`."""
    reasons = Reasons(happened, game, preferences, cause)
    handed = [event for event in happened if isinstance(event, events.Drinks)]
    is_roll = any(isinstance(event, events.Scored) for event in happened)
    told: list[str] = []
    for event in happened:
        if event in handed[:1]:
            told += drinks.round_of(handed, game, preferences, reasons, may_toast=is_roll)
        elif not (isinstance(event, events.Met) and reasons.say_all_of(event.rule)):
            told += (reasons.for_sequel(event) + line for line in _tell(event, game, preferences))
    # Where the next roller goes unnamed, the dice alone would sound like a call that was cut off.
    is_bare = len(told) == 1 and isinstance(happened[0], events.Rolled | events.RolledNumber)
    return [*told, "Nothing."] if is_bare and not prompt_if_news(happened, game, preferences) else told


def dice_call(dice: Dice, game: Game, preferences: Preferences) -> str:
    return sentence(dice_name(dice, brief=preferences.brief or is_under_way(game)))


def _tell(event: events.Event, game: Game, preferences: Preferences) -> Iterator[str]:
    match event:
        case events.Rolled(dice):
            yield dice_call(dice, game, preferences)
        case events.Scored(rules=rules) if not preferences.brief:
            yield from own_words.roll_names(rules, game, preferences)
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
        case events.RuleMade(rule) if rule.lesson:
            yield f"{rule.author}'s rule."
        case events.RuleMade(rule):
            yield made_rule(rule)
            yield from own_words.exception(game) if rule.text else ()
        case events.RuleDropped(rule):
            yield f"Dropped {made_rule(rule)}"
        case events.Learnt(lesson, overlap) if lesson.author:
            yield change(lesson.rule, overlap, game.rules, preferences)
        case events.Unlearnt(rule) if rule.is_standing and preferences.points and rule.drink_words:
            yield "Dropped that rule."
        case events.Unlearnt(rule) if rule.is_standing:
            yield sentence(f"dropped the rule: {rule.words[0]}")
        case events.Unlearnt(rule):
            yield f"Dropped the rule for {condition(rule.when)}."
        case events.Leads(players, final=False):
            yield f"{listed(players)} {'leads' if len(players) == 1 else 'are level'}."
        case events.Leads(players):
            yield f"{players[0]} was highest." if len(players) == 1 else f"A tie: {listed(players)}."
        case events.ClockRuns(player, stopped=stopped) if (
            player in game.on_water or game.seat(player).may_need_water
        ):
            yield from [f"{player} misses this turn."] * stopped
        case events.ClockRuns(player, count, stopped=True):
            yield f"{player} owes {amount(count, preferences)}, and misses the turn."
        case events.ClockRuns(player, count) if count % CLOCK_CALLS_EVERY == 0:
            yield f"{player} owes {amount(count, preferences)} so far."
        case events.Owes(player) if player in game.on_water:
            yield f"{player} is away, and on water."
        case events.Owes(player) if game.seat(player).may_need_water:
            yield f"{player} is away."
        case events.Owes(player, count):
            yield f"{player} is away, and owes {amount(count, preferences)} more."
        case events.HatMoves(str(player), "three-man") if is_under_way(game):
            yield f"{player}'s hat."
        case events.HatMoves(player, hat):
            yield wearer(player, hat)
        case events.Reversed(direction):
            is_known = preferences.brief or is_under_way(game)
            yield "Reverse!" if is_known else f"Reverse: now {direction}."
        case events.Forfeits():
            yield from own_words.forfeits(event, game, preferences)
        case events.Said():
            yield own_words.said(event, game, preferences)
        case events.RoleTaken(player, role):
            yield sentence(f"{player} is the {role}")
        case events.WillMissTurn(player):
            yield f"{player} will miss a turn."
        case events.MissesTurn(player):
            yield f"{player} misses this turn."
        case events.Met(rule):
            yield from learning.explanation(rule, game, preferences)
        case events.Done(action):
            yield from _acknowledge(action, game, preferences)


def _overtaken(question: questions.Question, preferences: Preferences) -> Iterator[str]:
    match question:
        case questions.WhoGetsDice():
            yield "No pass."
        case questions.WhoDrinks(count):
            yield sentence(f"{amount(count, preferences)} not given")
        case questions.WhoGetsHat():
            yield "No new Three Man."
        case questions.WhatRule():
            yield "No rule made."
        case questions.WhoWasLast():
            yield "Nobody was last."
        case questions.BathroomClock():
            yield "The clock stops."
        case questions.RollForHat():
            yield "I drew for the hat."


def _acknowledge(action: do.Action, game: Game, preferences: Preferences) -> Iterator[str]:
    match action:
        case do.BreakRule(player):
            yield f"Penalty for {player}."
        case do.Pardon(player, count):
            yield sentence(f"{amount(count, preferences)} off {player}")
        case do.SetTally(player, count):
            yield f"{player}'s tally is {number(count)}."
            yield from [f"{player} is on water."] * (player in game.on_water)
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
        case do.MoveSeat(player, after):
            yield f"{player} now sits after {after}."
        case do.SetGroup(players, group):
            yield f"{f'Group {number(group)}' if group else 'No group'}: {listed(players)}."
        case do.SetWater() | do.SetLimit() | do.SetCap() if preferences.points:
            yield "Noted for other games. It changes nothing while we play for points."
        case do.SetWater(player, False) if player in game.on_water:
            yield f"{player} has reached the limit, and stays on water until it is lifted."
        case do.SetWater(player, water):
            yield f"{player} is {'on' if water else 'off'} water."
        case do.SetLimit(limit, player):
            whose = f"{player}'s" if player else "The table's"
            yield f"{whose} limit is {amount(limit, preferences) if limit else 'lifted'}."
        case do.SetCap(cap):
            yield f"At most {amount(cap, preferences)} at a time." if cap else "The cap is lifted."
        case do.SetOption(option, on):
            yield sentence(f"{option_name(option)} is {'on' if on else 'off'}")
        case do.Teach(lesson):  # after a read-back
            yield "Kept." if lesson.rule.is_standing else "Kept, from the next roll."
        case do.NoDrink():
            yield "Then it is for everyone."
        case do.SetTurnLength(turn):
            yield turn_length(turn, preferences)
        case do.SwitchRules():
            yield title(game.rules, game.options)
        case do.SetPaused(False):
            yield "Back to the game."
        case do.SetFinishLine(line):
            yield finishing.finish_line(line, preferences) if line else finishing.NO_FINISH_LINE
        case do.Countdown(minutes):
            yield finishing.time_left(minutes)
        case do.Explain(True):
            yield from (*learning.introduction(preferences), wearer(game.three_man))
        case do.Explain(False):
            yield "That's the end of the lesson."
