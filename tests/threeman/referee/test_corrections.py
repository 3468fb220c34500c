"""A correction replaces the latest step of its own kind, and nothing else."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from engine.values import ROLLS
from simulation.table import drinks, new_referee, say, wait

FOUR = ["Sam", "Alex", "Tom", "Maria"]


def ends(lines, rules="classic"):
    """The game, apart from how much of its drinks care let through."""
    referee = new_referee(*rules.split(), players=FOUR)
    for line in lines.split("|"):
        wait(referee, int(line[1:-1])) if line.startswith("(") else say(referee, line)
    game = referee.game
    seats = tuple(replace(seat, taken=0) for seat in game.seats)
    return replace(game, rulebook=None, seats=seats, last=game.last and replace(game.last, taken=()))


@pytest.mark.parametrize(
    ("lines", "twin"),
    [
        ("4 5|Tom is on water|correction 4 6", "4 6|Tom is on water"),
        ("4 5|wait, Tom is in the bathroom", "4 5|Tom is in the bathroom"),
        ("4 5|correction 4 7|correction 4 6", "4 6"),
        ("4 5|4 7|no, I said 4 and 6", "4 5|4 6"),
        ("4 5|4 7|Tom is on water|no, I said 4 and 6", "4 5|Tom is on water|4 6"),
        ("4 5|correction rolled a seven|(600)|2 6", "4 5|2 6"),
        ("4 5|correction rolled a seven|Tom is on water|what's the score|2 6", "2 6|Tom is on water"),
        ("4 5|Tom rolled 1 2|no|correction 4 6", "4 6"),
        ("4 5|correction 4 6|undo|correction 2 6", "2 6"),
        ("Tom is away|Tom rolled a seven|what's the score|4 5", "Tom is away|4 5"),
        ("I got a three|and a four", "3 4"),
        ("I got a three|no I said rolled a two|four", "2 4"),
        ("4 5|correction, I got a three|and a four", "3 4"),
        ("4 5|I got a three|undo", "4 5"),
        ("4 5|doubles|fours", "4 5|4 4"),
        ("2 2|pass the dice to Maria|(5)|and Tom", "2 2|Maria and Tom"),
        ("2 2|Tom rolled five and six", "2 2|Tom|5 6"),
        ("2 2|one each to Tom and Maria|Maria got a six|six and two", "2 2|Tom and Maria|2 6"),
        (
            "2 2|Tom and Maria|Tom got a six|Maria got a two|correction Tom got a five",
            "2 2|Tom and Maria|Tom got a five|Maria got a two",
        ),
        ("4 4|Alex|Sam is in the bathroom|Alex rolled 2 and 3", "4 4|Alex|2 3|Sam is in the bathroom"),
        ("2 2|Tom|Maria broke the rule|correction 2 3", "2 3|Maria broke the rule"),
        ("2 2|Tom|Maria is on water|correction, Alex", "2 2|Alex|Maria is on water"),
        ("double twos, give them to Tom|no I said Alex", "2 2|Alex"),
        ("double twos, give them to Sam", "2 2"),
        ("5 6|Tom|correction 1 4", "1 4"),
        ("4 5|give the hat to Tom|correction 1 4", "1 4|give the hat to Tom"),
        ("Tom is away|correction, Maria is away", "Maria is away"),
        ("Tom is away|4 5|correction, Maria is away", "Tom is away|4 5|Maria is away"),
        ("4 5|Tom is away|correction 4 6|correction Maria is away|correction 1 4", "1 4|Maria is away"),
    ],
)
def test_it_ends_like_its_plain_twin(lines, twin):
    assert ends(lines) == ends(twin)


@pytest.mark.parametrize(
    ("lines", "twin"),
    [
        ("5 5|four to Tom|no I said Maria", "5 5|four to Maria"),
        ("5 5|four to Tom|skip it|correction five to Tom", "5 5|five to Tom|skip it"),
        ("5 5|skip it|correction all to Tom", "5 5|all to Tom"),
        ("1 1|the rule is no names|Tom broke the rule|correction 1 4", "1 4|Tom broke the rule"),
    ],
)
def test_answers_are_corrected_too(lines, twin):
    assert ends(lines, "hatman") == ends(twin, "hatman")


def test_what_went_is_said_in_the_games_terms():
    referee = new_referee(players=FOUR)
    assert (
        say(referee, "Tom is away", "correction, Maria is away")
        == "Corrected: Maria is away. Tom is at the table. Sam rolls."
    )
    assert say(referee, "4 5", "undo") == "Undone: Four and five. Tom is let off. Sam rolls."
    assert say(referee, "redo") == "Redone: Four and five. One drink back on Tom. Alex rolls."
    assert drinks(referee.game) == {"Tom": 1}


UNRELATED = ["{} is on water", "{} is away", "{} is back", "{} broke the rule", "{} is leaving", "Zoe joins"]
UNRELATED += ["limit {} to two", "swap {} and Maria", "pause the game", "turn on six man", "it's {}'s turn"]
UNRELATED += ["what's the score", "whose turn is it", "be brief", "pass the crisps", "end the game|no"]
ANSWERS = ["give dice to {}", "give two drinks to {}", "skip it", "the rule is no names"]
rolls = st.sampled_from(ROLLS).map(lambda dice: "rolled {} and {}".format(*dice))


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from(["classic", "hatman"]),
    st.lists(rolls, min_size=2, max_size=4),
    st.lists(st.tuples(st.sampled_from(UNRELATED + ANSWERS), st.sampled_from(FOUR)), max_size=6),
)
def test_whatever_is_said_in_between_the_game_ends_as_if_the_right_roll_had_been_called(rules, dice, between):
    *earlier, wrong, right = dice
    referee = new_referee(rules, players=FOUR)
    say(referee, *earlier, wrong)
    said, kept = [], []
    for form, name in between:
        said += (lines := form.format(name).split("|"))
        before = referee.game
        say(referee, *lines)
        kept += lines * (form in UNRELATED and (referee.game is not before))
    corrected = ends("|".join([*earlier, wrong, *said, f"correction {right}"]), rules)
    assert corrected == ends("|".join([*earlier, right, *kept]), rules)


@pytest.mark.parametrize(
    "called", [["Tom rolled 3", "Maria rolled 5"], ["Maria rolled 5", "Tom rolled 3"], ["3 5"]]
)
@pytest.mark.parametrize(("face", "had"), [(4, {"Tom": 4, "Maria": 5}), (5, {"Sam": 10})])
def test_one_split_die_is_corrected_and_the_other_stands(called, face, had):
    referee = new_referee()
    said = say(referee, "2 2", "Tom and Maria", *called, f"correction Tom rolled {face}")
    assert {seat.player: seat.had for seat in referee.game.seats if seat.had} == had
    assert all(f"{player} drinks" in said for player in had)
