"""The published versions and `common`, typed in from their descriptions and not from the rules files."""

import pytest

from engine import questions
from engine.actions import GiveHat, GoAway, OffTable, Roll, RollNumber, SetTurn, Skip
from engine.game import Seat
from engine.moves.setup import start
from simulation.table import PLAYERS, ROOT, after, drinks, new_game

TABLE = """
    | common      | pinkymcdrinky | barmeister  | drinkswap   | epicnight          | drinklaughchug
1-1 | pass        | give 1        | pass        | pass; rule  | me; me; reverse    | give 1
1-2 | TM          | TM            | TM          | TM; TM      | TM; hat            | TM
1-3 | TM          | TM            |             | TM          | thumb              | TM
1-4 |             | race          | thumb       |             |                    |
1-5 |             |               |             | race        |                    |
1-6 | right       | left          | right       | right       | right              | right
2-2 | pass        | give 2        | pass        | pass        | thumb; reverse     | give 2
2-3 | TM          | TM            |             | TM          |                    | TM
2-4 |             |               |             | race        |                    |
2-5 | right       | left          | right       | right       | right              | right
2-6 |             |               |             |             |                    |
3-3 | TM; pass    | TM; give 3    | pass        | TM; pass; race | reverse         | TM; give 3
3-4 | TM; right   | TM; left      | right       | TM; right   | right              | TM; right
3-5 | TM          | TM            |             | TM          |                    | TM
3-6 | TM          | TM            | across      | TM; left    | across             | TM
4-4 | pass        | give 4        | pass        | pass        | reverse            | give 4
4-5 |             |               | across      | left        | across             |
4-6 | all         |               | all         | all         | all                |
5-5 | all; pass   | give 5        | all; pass   | all; pass   | all; reverse       | give 5
5-6 | left        | right         | left        |             | left               | left
6-6 | pass        | give 6        | pass        | pass        | finish; reverse    | give 6
"""
HEAD, *ROWS = [[cell.strip() for cell in row.split("|")] for row in TABLE.strip("\n").splitlines()]
LONG_TURNS = ("common", "pinkymcdrinky", "barmeister")
DRINKERS = {
    "TM": ["Sam"],
    "me": ["Tom"],
    "left": ["Maria"],
    "right": ["Alex"],
    "across": ["Priya"],
}  # Tom rolls
DRINKERS |= {"all": PLAYERS, "finish": ["Tom"] * 5}
ASKED = {
    "pass": questions.WhoGetsDice(),
    "rule": questions.WhatRule(),
    "race": questions.WhoWasLast("fingers on noses", drink=False),
}
ASKED |= {f"give {count}": questions.WhoDrinks(count) for count in range(1, 7)}


def version(name):
    return new_game(name if name == "common" else ROOT / f"examples/{name}.toml")


def hatless(name):
    game = start(version(name).rulebook, [Seat(player) for player in PLAYERS], seed=0)
    assert (game.roller, game.three_man) == ("Maria", None)
    return game


@pytest.mark.parametrize("name", HEAD[1:])
def test_every_roll_does_what_the_version_says(name):
    for row in ROWS:
        parts = row[HEAD.index(name)].split("; ")
        game = after(version(name), SetTurn("Tom"), Roll(tuple(map(int, row[0].split("-")))))

        drinkers = [player for part in parts for player in DRINKERS.get(part, [])]
        asked = {ASKED[part] for part in parts if part in ASKED}
        assert drinks(game) == {player: drinkers.count(player) for player in drinkers}, row
        assert set(game.questions) == asked, row
        assert game.three_man == ("Tom" if "hat" in parts else "Sam"), row
        assert game.roles == (("Thumb Master", "Tom"),) * ("thumb" in parts), row
        again = name in LONG_TURNS and (drinkers or asked)
        following = "Tom" if again else "Alex" if "reverse" in parts else "Maria"
        assert after(game, Roll((2, 6))).last.by == following, row


@pytest.mark.parametrize(
    ("name", "dice", "drunk", "next_roller"),
    [
        ("common", (3, 5), {}, "Alex"),
        ("drinklaughchug", (3, 5), {}, "Alex"),
        ("barmeister", (1, 2), {"Sam": 1}, "Sam"),
        ("drinkswap", (3, 5), {"Sam": 1}, "Priya"),
    ],
)
def test_a_wearer_who_rolls_a_three_picks_the_next(name, dice, drunk, next_roller):
    game = after(version(name), Roll(dice))
    assert game.question == questions.WhoGetsHat()
    game = after(game, GiveHat("Maria"))
    assert (game.three_man, drinks(game), game.roller) == ("Maria", drunk, next_roller)


def test_the_hat_can_come_off_until_the_next_three():
    game = after(version("pinkymcdrinky"), Roll((3, 5)))
    assert (game.three_man, drinks(game)) == (None, {"Sam": 1})
    assert after(game, Roll((2, 6)), Roll((2, 3))).three_man == "Alex"


def test_dice_off_the_table_cost_one_and_are_rolled_again():
    game = after(version("pinkymcdrinky"), OffTable())
    assert (drinks(game), game.roller) == ({"Sam": 1}, "Sam")


@pytest.mark.parametrize(
    ("name", "wearer"), [("common", "Maria"), ("pinkymcdrinky", "Maria"), ("epicnight", "Priya")]
)
def test_the_first_three_takes_the_hat(name, wearer):
    game = after(hatless(name), Roll((3, 5)))
    assert drinks(game) == {}
    assert (game if game.three_man else after(game, Roll((1, 2)))).three_man == wearer


@pytest.mark.parametrize(("name", "first"), [("barmeister", "Sam"), ("drinkswap", "Alex")])
def test_one_die_each_until_a_three(name, first):
    game = after(hatless(name), RollNumber(6), RollNumber(1), RollNumber(3))
    assert (game.three_man, game.roller, game.questions, game.rolls) == ("Sam", first, (), 0)


@pytest.mark.parametrize("way_out", [Skip(), Roll((2, 6)), GiveHat("Tom")])
def test_rolling_for_the_hat_traps_nobody(way_out):
    game = after(hatless("barmeister"), GoAway("Maria"), RollNumber(2), way_out)
    assert game.three_man in game.present
    assert not game.questions


def test_the_highest_roll_starts_and_a_tie_rolls_again():
    game = after(hatless("drinklaughchug"), *map(Roll, [(1, 3), (5, 6), (3, 3), (6, 5), (1, 2)]))
    assert (game.question, game.roller) == (questions.RollToStart(("Priya", "Alex")), "Priya")
    game = after(game, Roll((2, 3)), RollNumber(9))
    assert (game.roller, game.questions, game.three_man, drinks(game)) == ("Alex", (), None, {})
    assert after(game, Roll((3, 5))).three_man == "Alex"
