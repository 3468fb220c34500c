from datetime import UTC, datetime
from random import Random

import pytest

from engine.results import Outcome, Result, fairness, records
from simulation.table import new_referee, say
from threeman.storage.games import result_of


def played(*lines):
    referee = new_referee(players=["Sam", "Alex", "Tom"])
    say(referee, *lines)
    return result_of(datetime.now(UTC), referee.moves.history)


@pytest.mark.parametrize(
    ("lines", "passes"),
    [
        (["2 2", "give the dice to Tom", "1 4"], ("Tom",)),
        (["2 2", "give the dice to Tom", "give the dice to Alex", "1 4"], ("Alex",)),
        (["double twos, give the dice to Tom and Alex"], ("Tom", "Alex")),
        (["2 2", "Tom rolled 1 4"], ("Tom",)),
        (["2 2", "give the dice to Tom", "undo", "1 4"], ()),
        (["2 2", "give the dice to Tom", "correction, 2 4"], ()),
    ],
)
def test_only_the_passes_that_stood_are_counted(lines, passes):
    assert [outcome.passes for outcome in played(*lines).outcomes] == [passes, (), ()]


def test_only_the_dice_that_stood_are_counted_and_no_bare_total():
    lines = "6 6", "no, I said 1 4", "5 6", "undo", "2 2", "give the dice to Sam and Tom", "Sam rolled a 5"
    assert played(*lines, "Tom rolled a 1", "rolled eleven").faces == (2, 2, 0, 1, 1, 0)


def test_dice_that_the_referee_threw_are_not_counted():
    game = played("2 2", "give the dice to Alex and Tom", "roll for me", "roll for me", "roll for me")
    assert (game.rolls, game.faces) == (2, (0, 2, 0, 0, 0, 0))


def test_water_wins_nobody_the_game():
    game = played("Tom is on water", "4 5", "1 2", "2 4")
    assert (game.winners, [outcome.hat_rolls for outcome in game.outcomes]) == (["Alex"], [3, 0, 0])


def test_a_streak_ends_with_a_loss_and_not_with_an_absence():
    games = [[Outcome("Sam", won)] if won is not None else [] for won in (1, 1, 1, 0, 1, None, 1)]
    sam = records([Result(datetime.now(UTC), 1, tuple(each), ()) for each in games])["Sam"]
    assert (sam.games, sam.wins, sam.streak, sam.best_streak) == (6, 5, 2, 3)


@pytest.mark.parametrize(("six_weight", "least", "most"), [(1, 0, 12), (2, 470, 500)])
def test_fair_dice_are_seldom_doubted_and_loaded_ones_are(six_weight, least, most):
    chance = Random(0)
    throws = (chance.choices(range(6), [1] * 5 + [six_weight], k=400) for _ in range(500))
    assert least <= sum(fairness([*map(dice.count, range(6))]) == "uneven" for dice in throws) <= most


def test_a_few_dice_are_not_judged():
    assert fairness([0, 0, 0, 0, 0, 20]) == "too_few"
