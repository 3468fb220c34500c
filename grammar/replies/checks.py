"""Saying a call back, to check it or to recall it."""

from collections.abc import Sequence
from contextlib import suppress

from engine import actions as do
from engine.events import Drinks, Event, Rolled
from engine.game import Game
from engine.play import in_full
from engine.refusals import Refusal
from engine.values import Dice
from grammar.commands import Preferences
from grammar.replies.care import is_on_water
from grammar.replies.events import announce
from grammar.replies.terms import amount, dice_name, takes
from grammar.words import listed, sentence


def did_you_mean(actions: Sequence[do.Action], words: str, game: Game, preferences: Preferences) -> str:
    """One short question about a doubtful call."""
    with suppress(Refusal):
        match [in_full(game, action) for action in actions]:
            case [do.Roll(dice)]:
                return sentence(f"{dice_name(dice)}?")
            case [do.GiveDice(players)]:
                return f"The dice to {listed(players)}?"
            case [do.GiveHat(player, "three-man")]:
                return f"The hat to {player}?"
            case [do.GiveDrinks(((player, count),))]:
                return sentence(f"{amount(count, preferences) if count else 'all'} to {player}?")
            case [do.Join(player, None)] if player:
                return f"Is {player.title() if player.islower() else player} joining the game?"
            case [do.SetWater(player, True)] if not preferences.points:
                return is_on_water((player,))
            case [do.WasLast(player)]:
                return f"Was {player} last?"
    return f"Did you say: {words}?"


def which_roll(one: Dice, other: Dice) -> str:
    return sentence(f"{dice_name(one)}, or {dice_name(other)}?")


def what_was_rolled(game: Game) -> str:
    return f"{listed(game.throwers)}, what did you roll?"


def last_roll(before: Game, now: Game, preferences: Preferences) -> list[str]:
    """The dice, and the drinks since the game was as before them."""
    if not now.last:
        return ["Nobody has rolled yet."]
    was, dry = {seat.player: seat for seat in before.seats}, now.on_water
    drinks: list[Event] = [
        Drinks(s.player, s.drinks - old.drinks, 0 if s.player in dry else s.taken - old.taken)
        for s in now.seats
        if s.player in now.present and s.drinks > (old := was.get(s.player, s)).drinks
    ]
    said = announce([Rolled(now.last.dice), *drinks] if now.last.dice else drinks, now, preferences)
    return said if drinks else [*said, f"Nobody {takes(1, preferences)}."]
