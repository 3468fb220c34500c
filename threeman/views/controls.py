"""A game's controls: what the open question wants tapped, and what a repair would change."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine import questions
from engine.actions import Action, GiveDice, Roll, RollNumber
from engine.game import Game
from engine.values import Player
from grammar.commands import RepairRoll
from threeman.referee.dealing import pickable, shares_in_words
from threeman.referee.pending import HalfRoll, YesOrNo
from threeman.referee.referee import Referee
from threeman.referee.rolls import recent_rolls
from threeman.referee.undoing import next_to_undo
from threeman.storage.history import History
from threeman.views import buttons
from threeman.views.pad import Pad, PastRoll, Picking, SingleDice


def added_to(pad: Pad, referee: Referee) -> Pad:
    game, awaits_yes, dealt = referee.game, referee.awaits_yes, referee.dealt
    other = "Tap yes or no" if awaits_yes else _hint_other_than_dice(game, dealt)
    return replace(
        pad,
        hint=other or _hint_for_dice(game),
        wants_dice=not other,
        wants_rule=isinstance(game.question, questions.WhatRule),
        answers=buttons.answers(game, awaits_yes, dealt),
        picking=None if awaits_yes else picking(game),
        one_die=one_die(game),
        undoes=undoes(referee),
        rolls=last_rolls(referee.moves.history),
    )


def _hint_other_than_dice(game: Game, dealt: Sequence[Player]) -> str:
    if game.is_over:
        return "Game over"
    if game.paused:
        return "Paused"
    if game.short_handed:
        return "Waiting for players"
    match game.question:
        case questions.WhoGetsDice():
            return "Tap who gets the dice"
        case questions.WhoDrinks(count):
            return f"{count - len(dealt)} to go" if dealt else "Tap a seat for each"
        case questions.WhoGetsHat():
            return "Tap who gets the hat"
        case questions.WhoWasLast():
            return "Tap who was last"
        case questions.WhatRule():
            return "Type the rule below"
        case questions.BathroomClock():
            return "Waiting"
    return ""


def _hint_for_dice(game: Game) -> str:
    if game.one_die_each:
        return "Tap each die by name"
    return "Tap the roll, or a second seat" if picking(game) else "Tap the roll"


def picking(game: Game) -> Picking | None:
    players = pickable(game)
    return Picking(players, deals=isinstance(game.question, questions.WhoDrinks)) if players else None


def one_die(game: Game) -> SingleDice:
    if not game.one_die_each:
        return ()
    faces = dict([game.landed] if game.landed else [])
    return tuple((player, faces.get(player)) for player in game.holders or game.throwers)


def undoes(referee: Referee) -> str:
    if referee.dealt:
        return shares_in_words(referee.dealt)
    if isinstance(pending := referee.pending, YesOrNo | HalfRoll):
        return pending.call.words
    if not (step := next_to_undo(referee.moves.history)):
        return ""
    return next(filter(None, map(_in_brief, step.actions)), step.heard)


def last_rolls(history: History) -> tuple[PastRoll, ...]:
    return tuple(
        PastRoll(roll.by, roll.numbers, roll.one_die or len(roll.by) > 1, RepairRoll(roll.place))
        for roll in recent_rolls(history)
    )


def _in_brief(action: Action) -> str:
    match action:
        case Roll((first, second)):
            return f"{first}-{second}"
        case RollNumber(number, by):
            return f"{by}'s {number}" if by else str(number)
        case GiveDice():
            return "the pass"
    return ""
