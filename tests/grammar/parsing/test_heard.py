import pytest

from engine.actions import ComeBack
from engine.game import Seat
from grammar.parsing.heard import Vocabulary
from grammar.parsing.parser import Moment, Parser
from grammar.phrases.wordings import plain_calls, plain_rolls
from simulation.table import new_referee, say


def read(text, *before):
    say(referee := new_referee(), "1 4", *before)
    return Vocabulary(referee.parser, referee.moment).read(text)


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ("Four and five", "Rolled five, four", True),
        ("Two fives", "Two five", False),
        ("Four five", "Oops, four five", False),
        ("Tom", "Give them to Tom", True),
        ("Tom", "Maria", False),
        ("House rule, no pointing", "House rule, no painting", True),
    ],
)
def test_wordings_of_one_call_have_one_gist(one, other, is_same):
    first, second = (read(text, "2 2").gist for text in (one, other))
    assert None not in (first, second)
    assert (first == second) == is_same


@pytest.mark.parametrize("text", ["Come on, double sixes", "Spotify is playing", "Four", "", "..."])
def test_talk_has_no_gist(text):
    assert read(text).gist is None


@pytest.mark.parametrize(("text", "unfinished"), [("Rolled four and", True), ("Three", True), ("Tom", False)])
def test_the_start_of_a_call_is_unfinished(text, unfinished):
    assert read(text).unfinished == unfinished


def test_the_wait_grows_with_what_may_follow():
    waits = [
        read(text).wait_s
        for text in ("Rolled four and five", "Four five", "Give dice to Tom", "I got a three")
    ]
    assert waits == sorted(set(waits))


@pytest.mark.parametrize(
    ("written", "player"), [("Shivon", "Siobhan"), ("Pria", "Priya"), ("Tim", None), ("Time", None)]
)
def test_an_unusual_name_may_be_written_as_it_sounds(written, player):
    parser = Parser([Seat(name) for name in ("Siobhan", "Priya", "Tom")])
    assert Vocabulary(parser, Moment()).read(f"{written} is back").meaning == (player and ComeBack(player))


def test_vosks_lists_have_every_roll_and_the_plain_calls():
    say(referee := new_referee(), "2 2")
    read = Vocabulary(referee.parser, referee.moment).read
    rolls = {read(text).numbers for text in {*plain_rolls()}}
    assert len(rolls - {None}) == 21
    meanings = {type(read(text).meaning).__name__ for text in {*plain_calls(("sam", "tom"))}}
    assert {"GiveDice", "Pick", "Undo", "SetWater", "GoAway", "ComeBack", "GiveHat"} < meanings
