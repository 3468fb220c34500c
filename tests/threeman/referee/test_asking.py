"""What the referee asks when the listener is not sure."""

import pytest

from engine.actions import Roll
from simulation.table import drinks, new_referee, say
from threeman.referee.call import VOICE, Call


@pytest.mark.parametrize(
    ("lines", "question"),
    [
        (["1 4"], "Alex, what did you roll?"),
        (["2 2", "give dice to Tom"], "Tom, what did you roll?"),
        (["2 2", "give dice to Tom and Maria"], "Tom and Maria, what did you roll?"),
        (["2 2"], None),
        (["pause the game"], None),
        (["end the game"], None),
    ],
)
def test_dice_with_no_call_are_asked_about_only_when_a_roll_is_due(lines, question):
    say(referee := new_referee(), *lines)
    reply = referee.ask_for_roll()
    assert (reply and reply.said) == (question and [question])


def test_two_close_rolls_are_both_offered_and_only_a_new_call_decides():
    referee = new_referee()
    doubtful = Call(Roll((4, 5)), "four and five", VOICE, 0, 1, 1, sure=False, rival=(4, 1))
    assert referee.hear(doubtful).said == ["Four and five, or four and one?"]
    assert (say(referee, "yes"), referee.game.rolls) == ("", 0)
    say(referee, "four and one")
    assert (referee.game.last.dice, drinks(referee.game), referee.pending) == ((4, 1), {}, None)
