"""Any of the last ten rolls can be put right or taken back, and a tally can be set."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from engine.actions import Roll
from engine.play import apply
from engine.standings import winners
from engine.values import ROLLS
from grammar.commands import RepairRoll
from simulation.table import drinks, new_referee, say
from threeman.referee.call import KEYBOARD, Call, Outcome
from threeman.referee.rolls import recent_rolls

FOUR = ["Sam", "Alex", "Tom", "Maria"]


def table(lines, rules="classic"):
    referee = new_referee(rules, players=FOUR)
    return referee, say(referee, *lines.split("|"))


def outcome(referee):
    """The game and its winners, apart from what has been drunk, which no repair takes back."""
    game = referee.game
    seats = tuple(replace(seat, taken=0) for seat in game.seats)
    return replace(game, rulebook=None, seats=seats), winners(referee.moves.history.states)


def tapped(referee, roll, numbers=()):
    return referee.hear(Call(RepairRoll(roll.place, numbers), "a repair", KEYBOARD, exact=True))


@pytest.mark.parametrize(
    ("lines", "twin"),
    [
        ("4 5|2 6|3 1|hang on, Alex's roll was actually two and five", "4 5|2 5|3 1"),
        ("4 5|2 6|3 1|correction, Alex rolled double twos", "4 5|2 2|3 1"),
        ("4 5|2 6|3 1|change Tom's roll to two sixes", "4 5|2 6|6 6"),
        ("4 5|2 6|3 1|Sam's roll was 4 6, not 4 5|Alex's roll was 1 4", "4 6|1 4|3 1"),
        ("4 5|2 6|3 1|Sam's roll was 4 6|no, it was 3 2", "4 6|2 6|3 2"),
        ("4 5|2 6|3 1|Sam's roll was 4 6|undo", "4 5|2 6|3 1"),
        ("4 5|2 6|3 1|Sam's roll was 4 6|cocked", "4 6|2 6"),
        ("4 5|1 4|1 4|1 4|2 6|1 4|Sam's roll before last was 1 4", "1 4|1 4|1 4|1 4|2 6|1 4"),
        ("2 2|Tom|3 5|4 5|Sam's roll was double threes", "3 3|Tom|3 5|4 5"),
        ("2 2|Tom rolled 3 5|correction 4 5", "2 2|Tom|4 5"),
        (
            "2 2|Tom and Maria|Tom got a 3|Maria got a 5|4 5|Tom's roll was a four",
            "2 2|Tom and Maria|4 5|4 5",
        ),
        ("4 5|2 6|Zoe joins|Tom is away|1 4|Sam's roll was 5 6", "5 6|2 6|Zoe joins|Tom is away|1 4"),
    ],
)
def test_it_ends_like_the_game_that_was_called_rightly(lines, twin):
    assert outcome(table(lines)[0]) == outcome(table(twin)[0])


@pytest.mark.parametrize(
    ("lines", "twin"),
    [
        ("2 4|2 4|Sam's roll was 4 5", "4 5|it's Alex's turn|2 4"),
        ("4 5|2 4|2 4|Sam's roll before last was 2 6", "2 6|it's Sam's turn|2 4|2 4"),
    ],
)
def test_later_rolls_stay_with_their_rollers_where_the_turn_would_have_gone_otherwise(lines, twin):
    assert outcome(table(lines, "hatman")[0]) == outcome(table(twin, "hatman")[0])


def test_the_referee_says_what_changed():
    assert table("4 5|2 6|3 1|Sam's roll was 2 6")[1] == (
        "Corrected: Sam rolled two and six. Alex drinks. Maria is let off. Maria rolls."
    )


def test_a_roll_that_is_taken_back_leaves_later_rolls_and_the_turn():
    referee, said = table("4 5|4 5|4 5|undo Sam's roll")
    assert said == "Undone: Sam's four and five. Maria is let off. Maria rolls."
    assert drinks(referee.game) == {"Sam": 1, "Alex": 1}
    assert [roll.by for roll in recent_rolls(referee.moves.history)] == [("Tom",), ("Alex",)]
    assert say(referee, "take back Tom's roll").endswith("Tom rolls.")


@pytest.mark.parametrize(
    ("rules", "lines", "why"),
    [
        ("classic", "2 2|Tom|3 5|4 5|Sam's roll was 2 3", "Tom's later roll could not stand"),
        ("classic", "2 2|Tom|3 5|4 5|undo Sam's roll", "Tom's later roll could not stand"),
        ("classic", "4 5|undo Tom's roll", "no such roll of Tom's"),
        ("classic", "4 5|" + "it's Tom's turn|1 4|" * 10 + "undo Sam's roll", "among the last ten"),
    ],
)
def test_a_repair_that_cannot_be_made_changes_nothing(rules, lines, why):
    referee, said = table(lines, rules)
    assert why in said
    assert outcome(referee) == outcome(table(lines.rpartition("|")[0], rules)[0])


@pytest.mark.parametrize("later", ["", "|4 5"])
def test_both_split_dice_are_corrected_as_one_step(later):
    referee, _ = table(f"2 2|Tom and Maria|Tom got a 3|Maria got a 5{later}")
    split = next(roll for roll in recent_rolls(referee.moves.history) if len(roll.by) == 2)
    assert (split.by, split.numbers) == (("Tom", "Maria"), (3, 5))
    assert "Back at you" not in " ".join(tapped(referee, split, (5, 3)).said)
    assert drinks(referee.game) == drinks(table(f"2 2|Tom and Maria|5 3{later}")[0].game)


@pytest.mark.parametrize("repair", ["undo Sam's roll", "Sam's roll was 1 4", "set Maria to zero"])
def test_no_repair_frees_anyone_from_a_limit(repair):
    referee, _ = table(f"limit Maria to one|4 5|1 4|{repair}")
    assert (drinks(referee.game), referee.game.on_water) == ({}, ["Maria"])


def test_a_repair_asks_nobody_on_water_to_drink():
    referee, said = table("1 4|1 4|Maria is on water|Sam's roll was 4 5")
    assert "Maria has water" in said
    assert referee.game.seat("Maria").taken == 0


def test_a_tally_that_is_set_is_shown_and_counts_towards_a_limit():
    referee, said = table("limit Tom to five|set Tom to five")
    assert said == "Tom's tally is five. Tom is on water. Sam rolls."
    assert "Tom 5" in say(referee, "what's the score")
    assert "Tom 2" in say(referee, "Tom's score should be 2", "what's the score")


NEWS = [
    "Tom is on water",
    "Tom is away",
    "Tom is back",
    "Alex broke the rule",
    "Zoe joins",
    "set Sam to nine",
]
ANSWERS = ["Tom", "Alex and Maria", "skip it", "the rule is no names"]
dice = st.sampled_from(ROLLS)


def give_the_dice(referee, player, thrown):
    """As a table does when the referee expects somebody else to roll."""
    after, _ = apply(referee.game, Roll(thrown))
    if after.last.by != player or after.rolls == referee.game.rolls:
        say(referee, f"it's {player}'s turn")


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from(["classic", "hatman", "common"]),
    st.lists(st.tuples(dice, st.sampled_from(["", "", *NEWS, *ANSWERS])), min_size=2, max_size=8),
    st.integers(0, 6),
    dice,
)
def test_a_correction_gives_the_game_that_was_called_rightly_or_says_why_not(rules, calls, wrong, right):
    wrong %= len(calls) - 1
    referee, twin = (new_referee(rules, players=FOUR) for _ in range(2))
    for place, (thrown, then) in enumerate(calls):
        rolls = referee.game.rolls
        say(referee, "rolled {} and {}".format(*thrown))
        roller = referee.game.last.by
        if referee.game.rolls > rolls:
            give_the_dice(twin, roller, thrown)
        say(twin, "rolled {} and {}".format(*(right if place == wrong else thrown)))
        if referee.read(then).accepted:
            say(twin, then)
    if twin.game.roller != referee.game.roller:
        say(twin, f"it's {referee.game.roller}'s turn")

    before = outcome(referee)
    reply = tapped(referee, recent_rolls(referee.moves.history)[len(calls) - 1 - wrong], right)
    if reply.outcome is Outcome.REFUSED:
        assert (outcome(referee), "Nothing is changed" in reply.said[0]) == (before, True)
    else:
        assert outcome(referee) == outcome(twin)
        say(referee, "undo")
        assert outcome(referee) == before


def test_a_player_who_is_renamed_keeps_their_care_rolls_and_rules():
    lines = "house rule: on a five Tom drinks|yes|limit Tom to nine|4 5|1 4|2 2|Sam and Maria"
    referee, said = table(f"{lines}|rename Tom to Tommy")
    assert said.startswith("Tom is now Tommy.")
    assert "'Tom'" not in repr(
        [(step.game, step.game.rules, step.actions) for step in referee.moves.history.steps]
    )
    assert referee.game.seat("Tommy").limit == 9
    assert say(referee, "Tommy's roll was double ones").startswith("Corrected:")
    assert "Tommy is let off" in say(referee, "undo Alex's roll")


@pytest.mark.parametrize(
    "lines",
    [
        "Zoe joins|Zoe is on water|undo|1 4|rename Tom to Zoe",
        "Tom is on water|Zoe joins|undo|1 4|rename Tom to Zoe|undo",
        "Zoe joins|limit Zoe to fifty|undo|limit everyone to one|Tom, drink|rename Tom to Zoe",
    ],
)
def test_a_rename_onto_someone_known_keeps_the_stricter_care(lines):
    assert table(lines)[0].game.on_water == ["Zoe"]


def test_a_rename_cannot_take_a_name_that_is_in_use():
    assert "there twice" in table("rename Tom to Sam")[1]
