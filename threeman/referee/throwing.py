"""Throwing the dice for someone who cannot."""

from random import SystemRandom

from engine.actions import DiceCall, Roll, RollNumber
from engine.game import Game
from engine.values import FACES, Player

_CHANCE = SystemRandom()


def throw(game: Game, player: Player | None, speaker: Player | None) -> DiceCall:
    """As many fair dice as are in hand, for the player named, or the speaker's turn, or whoever is due."""
    by = player or (speaker if speaker in game.throwers else None)
    first, second = _CHANCE.choices(FACES, k=2)
    if game.one_die_each:
        return RollNumber(first, by, by_referee=True)
    return Roll((first, second), by, by_referee=True)
