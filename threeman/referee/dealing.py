"""Tapped seats. Drinks add up on them, and are played as one call."""

from collections import Counter
from collections.abc import Sequence

from engine import actions as do
from engine import questions
from engine.game import Game
from engine.values import Player

DEALING_SECONDS = 5  # drinks on seats are announced after so long a pause


def pickable(game: Game) -> tuple[Player, ...]:
    """The seats that answer the open question."""
    match None if game.paused or game.is_over else game.question:
        case questions.WhoGetsHat() | questions.WhoWasLast():
            return tuple(game.present)
        case questions.WhoGetsDice() | questions.WhoDrinks():
            pass
        case questions.HandedDice((_,), forced=False) as handed if handed.offer.most_holders == 2:
            pass
        case _:
            return ()
    return tuple(player for player in game.present if player != game.roller)


def picked(game: Game, player: Player) -> do.Action:
    """A second seat gets one of the dice that the first was given."""
    if isinstance(handed := game.question, questions.HandedDice):
        return do.GiveDice(tuple(dict.fromkeys([*handed.holders, player]))[-handed.offer.most_holders :])
    return do.Pick((player,))


def shares(dealt: Sequence[Player]) -> do.GiveDrinks:
    """`dealt` has a name for each drink."""
    return do.GiveDrinks(tuple(Counter(dealt).items()))


def shares_in_words(dealt: Sequence[Player]) -> str:
    return ", ".join(f"{count} to {player}" for player, count in shares(dealt).shares)
