"""Who is winning. The aim is to be handed the fewest, so water and limits make no difference."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from engine.game import Game
from engine.values import Player


def winners(states: Sequence[Game]) -> tuple[Player, ...]:
    """Who was handed the fewest for each roll that they sat through, from every state of one game.

    Nobody wins by coming late or leaving early: it takes over half of the rolls, if anyone sat so many.
    Players who are level all win, unless that is all of them. Before the first roll nobody does.
    """
    rolls = [before for before, after in pairwise(states) if after.rolls > before.rolls]
    sat = Counter(player for before in rolls for player in before.present)
    seats = [seat for seat in states[-1].seats if sat[seat.player]]
    regulars = [seat for seat in seats if 2 * sat[seat.player] > len(rolls)] or seats
    per_roll = {seat.player: Fraction(seat.drinks, sat[seat.player]) for seat in regulars}
    best = tuple(player for player, rate in per_roll.items() if rate == min(per_roll.values()))
    return () if 1 < len(best) == len(per_roll) else best
