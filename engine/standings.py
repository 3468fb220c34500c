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
    rolls = around_rolls(states)
    sat = Counter(player for before, _ in rolls for player in before.present)
    seats = [seat for seat in states[-1].seats if sat[seat.player]]
    regulars = [seat for seat in seats if 2 * sat[seat.player] > len(rolls)] or seats
    per_roll = {seat.player: Fraction(seat.drinks, sat[seat.player]) for seat in regulars}
    best = tuple(player for player, rate in per_roll.items() if rate == min(per_roll.values()))
    return () if 1 < len(best) == len(per_roll) else best


def around_rolls(states: Sequence[Game]) -> list[tuple[Game, Game]]:
    """The game before and after each roll."""
    return [(before, after) for before, after in pairwise(states) if after.rolls > before.rolls]


def points_on_water(game: Game) -> dict[Player, int]:
    """What those on water were handed and did not drink. It is in no tally, but counts towards who wins."""
    seats = map(game.seat, game.on_water)
    return {seat.player: seat.drinks - seat.had for seat in seats if seat.drinks > seat.had}
