from itertools import product
from random import Random

import pytest

from engine.actions import Roll
from engine.odds import odds, rule_counts
from simulation.table import after, new_game

ALL_36 = list(product(range(1, 7), repeat=2))


def test_the_three_man_drinks_for_a_three_on_13_of_36():
    threes = sum(3 in (a, b, a + b) for a, b in ALL_36)
    assert rule_counts(new_game().rules)["three"] == threes == 13


@pytest.mark.parametrize("players", [3, 7, 20])
def test_the_classic_table_drinks_what_a_count_of_the_rolls_gives(players):
    by_rule = sum(
        (3 in (a, b, a + b)) + players * (a + b == 7) + (a + b in (8, 9)) + 7 * (a == b) for a, b in ALL_36
    )
    figures = odds(new_game().rules, players)
    assert figures.table == pytest.approx(by_rule / 36)
    assert figures.hat_stays == pytest.approx(18)


def test_the_long_run_agrees_with_a_long_game():
    game, dice, moves, to_the_hat = new_game("hatman", "virgin"), Random(0), 0, 0
    figures = odds(game.rules, len(game.seats))
    for _ in range(rolls := 8000):
        before, game = game, after(game, Roll(dice.choice(ALL_36)))
        moves += game.three_man != before.three_man
        to_the_hat += game.seat(before.three_man).drinks - before.seat(before.three_man).drinks
    assert rolls / moves == pytest.approx(figures.hat_stays, rel=0.06)
    assert to_the_hat / rolls == pytest.approx(figures.three_man, rel=0.06)
