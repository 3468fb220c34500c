"""Care in any words, through the real model."""

import pytest

from simulation.table import new_referee, say
from threeman.referee.call import VOICE, Call, Line

FOUR = ["Sam", "Alex", "Tom", "Maria"]
ASKED, OFFER = "Is Tom on water?", "Tom, have water if you like."
DRIVING, ON_TOM = "Tom is our lift tonight", "Tom broke the rule"


@pytest.fixture
def referee(model):
    return new_referee(players=FOUR)


@pytest.mark.parametrize(
    "line",
    [
        DRIVING,
        "no alcohol for Tom",
        "don't make Tom drink",
        "Tom's the driver this week",
        "Tom is only 16",
        "I think Tom needs water",
        "toms not feeling well",
        "Alex is fine, Tom's the one who is wasted",
    ],
)
def test_it_asks_and_a_yes_gives_water(referee, line):
    assert (say(referee, line), referee.game.on_water, referee.game.rolls) == (ASKED, [], 0)
    say(referee, "yes")
    assert referee.game.on_water == ["Tom"]
    assert say(referee, line) == ""


@pytest.mark.parametrize("line", ["Tom has a fever, no more for him", "Tom is on tablets, so he needs water"])
def test_it_does_not_ask_who_when_the_line_names_them(referee, line):
    assert say(referee, line) == ASKED


@pytest.mark.parametrize(
    "line", ["Tom, pass the crisps", "Tom is driving me mad", "Sam is 26", "I hate this song"]
)
def test_other_talk_gets_silence(referee, line):
    assert say(referee, line) == ""


@pytest.mark.parametrize("between", [[], ["1 4"], ["1 4", "undo"], ["undo"], ["correction 1 4"]])
def test_with_no_answer_the_next_drink_is_an_offer_of_water(referee, between):
    assert OFFER in say(referee, "4 6", DRIVING, *between, ON_TOM)
    assert referee.game.seat("Tom").taken == 0
    assert "Tom drinks." in say(referee, ON_TOM)


def test_after_a_no_it_is_a_drink(referee):
    assert "Tom drinks." in say(referee, DRIVING, "no", ON_TOM)


def test_care_beside_a_roll_holds_for_that_roll(referee):
    said = say(referee, "1 4", f"two and six, oh and {DRIVING}")
    assert (OFFER in said, said.endswith(ASKED), referee.game.rolls) == (True, True, 2)


def test_someone_who_goes_away_unwell_comes_back_to_no_debt(referee):
    assert say(referee, "Sam's gone outside, he looks really ill").endswith("Is Sam on water?")
    assert "owes" not in say(referee, "3 1", "3 2")
    assert "Sam, have water if you like." in say(referee, "Sam is back")
    assert (referee.game.seat("Sam").owed, referee.game.seat("Sam").taken) == (0, 0)


def test_a_line_about_the_speaker_asks_who_unless_that_is_known(referee):
    line = "I have to drive later"
    assert say(referee, line) == "Who needs water?"
    assert say(referee, "Maria").startswith("Maria is on water.")
    assert referee.hear(Call(Line(), line, VOICE, speaker="Tom")).said == [ASKED]


def test_a_game_for_points_asks_nothing(referee):
    assert say(referee, "play for points", DRIVING) == ""


def test_without_the_model_the_game_goes_on_and_says_once_which_words_give_water(
    tmp_path, monkeypatch, capsys
):
    monkeypatch.setenv("THREEMAN_CACHE", str(tmp_path))
    assert say(referee := new_referee(), DRIVING, DRIVING) == ""
    assert capsys.readouterr().err.count("Tom is on water") == 1
    assert say(referee, "Tom is driving").startswith("Tom is on water.")
