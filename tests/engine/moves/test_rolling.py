"""Every roll of both sets, typed in from the published table and not from the rules files."""

import pytest

from engine.actions import Roll, SetTurn
from engine.questions import WhatRule, WhoDrinks, WhoGetsDice, WhoGetsHat
from simulation.table import PLAYERS, after, drinks, new_game

TABLE = """
1-1 | pass           | rule              | no
1-2 | TM             | TM; hat           | yes
1-3 | TM             | TM; hat           | yes
1-4 |                |                   | no
1-5 |                |                   | no
1-6 | everyone       | left              | yes
2-2 | pass           | give 4            | yes
2-3 | TM             | TM; hat           | yes
2-4 |                |                   | no
2-5 | everyone       | left              | yes
2-6 | left           |                   | no
3-3 | TM; pass       | TM; TM; hat; give 6 | yes
3-4 | TM; everyone   | TM; left; hat     | yes
3-5 | TM; left       | TM; hat           | yes
3-6 | TM; right      | TM; everyone; hat | yes
4-4 | left; pass     | give 8            | yes
4-5 | right          | everyone          | yes
4-6 |                | reverse           | no
5-5 | pass           | give 10           | yes
5-6 | hat            | right             | yes
6-6 | pass           | give 12           | yes
"""
ROWS = [[cell.strip() for cell in row.split("|")] for row in TABLE.strip().splitlines()]
CASES = [("classic", roll, does, "no") for roll, does, _, _ in ROWS] + [
    ("hatman", r, d, a) for r, _, d, a in ROWS
]
DRINKERS = {"TM": ["Sam"], "left": ["Maria"], "right": ["Alex"], "everyone": PLAYERS}  # when Tom rolls


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(("rules", "roll", "does", "again"), CASES)
def test_a_roll_does_what_the_table_says(rules, roll, does, again, order):
    parts = does.split("; ")
    game = after(new_game(rules), SetTurn("Tom"), Roll(tuple(map(int, roll.split("-")))[::order]))

    drinkers = [player for part in parts for player in DRINKERS.get(part, [])]
    asked = [WhoDrinks(int(part[5:])) for part in parts if part.startswith("give")]
    asked += [WhoGetsDice()] * ("pass" in parts) + [WhatRule()] * ("rule" in parts)
    assert drinks(game) == {player: drinkers.count(player) for player in drinkers}
    assert game.three_man == ("Tom" if "hat" in parts else "Sam")
    assert game.clockwise == ("reverse" not in parts)
    assert list(game.questions) == asked
    following = "Tom" if again == "yes" else "Alex" if "reverse" in parts else "Maria"
    assert after(game, Roll((1, 4))).last.by == following


def test_a_three_man_who_rolls_eleven_chooses_the_next():
    assert after(new_game(), Roll((5, 6))).question == WhoGetsHat()


def test_left_stays_left_when_play_reverses():
    game = after(new_game("hatman"), Roll((4, 6)), Roll((1, 6)))
    assert (game.roller, drinks(game)) == ("Priya", {"Sam": 1})
