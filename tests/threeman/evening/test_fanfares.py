import numpy as np
import pytest

from simulation.table import new_referee, say
from threeman.evening.fanfares import TUNES, script
from voice.audio import BLOCK, RATE
from voice.clatter import ClatterDetector


def with_tunes(lines):
    """The last announcement, with the name of each tune in brackets."""
    referee, (*earlier, last) = new_referee(players=["Sam", "Alex", "Tom"]), lines.split("; ")
    say(referee, "whose turn is it", *earlier)
    names = {id(tune): f"[{kind}]" for kind, tune in TUNES.items()}
    played = script(referee.read(last), referee.game.seats, referee.moves.preferences.brief)
    return " ".join(names.get(id(each), each) for each in played)


@pytest.mark.parametrize(
    ("lines", "heard"),
    [
        ("1 4; 5 6", "Five and six. [hat] "),
        ("1 4; 1 4; no, it was 5 6", "Corrected: Five and six. [hat] "),
        ("1 6", "One and six. [social] "),
        ("2 2; Tom; 4 4", "Double fours. [back_at_you] "),
        ("play to two; 4 5; 1 2; 1 2", "Alex wins! [finish] "),
        ("be brief; 4 5; 1 2; end the game; yes", "Alex wins! [finish] "),
    ],
)
def test_an_occasion_has_one_tune_which_never_holds_up_the_dice(lines, heard):
    assert heard in (played := with_tunes(lines))
    assert played.count("[") == 1


@pytest.mark.parametrize("lines", ["4 5", "2 2; Tom; 6 5", "be brief; 1 6", "1 6; undo", "end the game; yes"])
def test_nothing_else_has_a_tune(lines):
    assert "[" not in with_tunes(lines)


@pytest.mark.parametrize("penalty", ["drinks six", "finishes their drink"])
def test_a_heavy_round_is_not_cheered(penalty):
    played = with_tunes(f"house rule: on a five everyone {penalty}; yes; 1 4")
    assert "Everyone" in played
    assert "[" not in played


@pytest.mark.parametrize("gain", [0.05, 1])
@pytest.mark.parametrize("kind", TUNES)
def test_a_tune_is_no_throw_even_with_its_echo_left_in(kind, gain):
    room = np.random.default_rng(0).normal(0, 0.001, 4 * RATE).astype(np.float32)
    room[RATE : RATE + len(TUNES[kind])] += gain * TUNES[kind]
    clatters = filter(None, map(ClatterDetector().add, room.reshape(-1, BLOCK)))
    assert all(clatter.log_odds < -2 for clatter in clatters)
