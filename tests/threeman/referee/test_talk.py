"""Everyday lines that once got silence, or the wrong answer."""

import pytest

from engine.game import Seat
from grammar.names import pronounce
from simulation.table import new_referee, say

FOUR = ["Sam", "Alex", "Tom", "Maria"]


def answer(lines, players=FOUR):
    return say(new_referee(players=players), *lines.split(";"))


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ("who's on Tom's left", "On the left of Tom: Maria."),
        ("who is to the right of Tom", "On the right of Tom: Alex."),
        ("rolled six, six and five", "Six and five."),
        ("2 2;Right back to Tom", "Tom, roll both."),
        ("4 5 👍", "Four and five."),
        ("Tom is on water 🙂", "Tom is on water."),
        ("4 5;that's wrong", "What should it be?"),
        ("4 5;Maria rolled that", "I had Sam rolling. Is it Maria's turn?"),
        ("2 6;Tom rolled that;yes", "Maria drinks."),
        ("go the other way;1 4", "Maria rolls."),
        ("move Sam after Tom;who's playing", "Playing: Alex, Tom, Sam and Maria."),
        ("put Maria between Alex and Sam;who's playing", "Playing: Sam, Maria, Alex and Tom."),
        ("Tom and Maria are away;they're back", "Welcome back, Tom. Welcome back, Maria."),
        ("Tom and Maria are away;he's back", "Who is back?"),
        ("Tom is away;Tom's back everyone budge up", "Welcome back, Tom."),
        ("that's Tom off to the kitchen", "Tom is away."),
        ("Kev's here", "Welcome, Kev"),
        ("Tom's not here tonight", "Good night, Tom."),
        ("play again", "Start a new game?"),
        ("4 5;2 6;what did Sam roll", "Sam rolled four and five."),
        ("Tom rolled doubles;fours", "Is it Tom's turn?"),
        ("put Zoe between Sam and Tom", "Sam and Tom are not side by side."),
        ("three and five, drink up Sam", "Three and five."),
        ("2 2;Sam gives them to Tom", "Tom, roll both."),
        ("4 5;oh wait, Alex rolled 2 6", "Tom rolls."),
        ("talk slower", "Slower it is."),
        ("mute", "Muted."),
    ],
)
def test_it_is_done_or_asked_about(lines, said):
    assert said in answer(lines)


@pytest.mark.parametrize(
    "lines",
    [
        "no, Tom's left, not his right",
        "it's on Tom's left",
        "I rolled a four;That is a good one!",
        "Only small ones. It's the jellyfish that get you.",
        "Tom's back hurts",
        "Sam is 26",
        "Sam is twenty six",
        "the bus is at 10:35",
        "Pizza's here",
        "2 2;Maria gives them to Tom",
        "4 5;2 6;Sam didn't roll",
    ],
)
def test_it_is_only_talk(lines):
    assert answer(lines) == ""


def test_two_players_who_call_a_cocked_die_take_back_one_roll():
    say(referee := new_referee(), "4 5", "2 6", "it was cocked", "yeah cocked die")
    assert referee.game.last.dice == (4, 5)


def test_a_name_needs_none_of_its_emoji():
    assert answer("2 2;give dice to Kim", ["Sam", "Kim 🍺", "Tom"]) == "Kim 🍺, roll both."


def test_a_name_is_said_as_it_is_listened_for():
    seats = [Seat(name) for name in ("Саша", "李明", "MAX", "*Kim*", "Jo 🍺", "José")]
    assert pronounce("Саша, 李明, MAX, *Kim*, Jo 🍺, José.", seats) == "sasha, liming, max, kim, jo, José."
