"""Remarks, records and endings."""

from collections import Counter
from random import Random

import pytest

from grammar.replies.remarks import QUIET_ROLLS
from simulation.evenings import Running, opened
from simulation.table import new_referee, say

THREE = ["Sam", "Alex", "Tom"]
FLAGS = ["--players", "Sam,Alex,Tom", "--three-man", "Sam"]
NOTHING, HAT, ALL, RIGHT = "1 4", "1 2", "1 6", "4 5"
QUIET = [ALL] * QUIET_ROLLS  # nobody leads, and nobody is lucky


def remarks(referee):
    return [step.remark for step in referee.moves.history.steps if step.remark]


@pytest.fixture
def referee():
    return new_referee(players=THREE)


def test_a_change_of_lead_is_noticed_and_then_the_lead_won_back(referee):
    assert "Alex takes the lead." in say(referee, *QUIET, RIGHT, HAT)
    assert "Tom moves in front." in say(
        referee, "set Alex to twenty", "take two off Tom", *[ALL] * 20, NOTHING
    )
    assert "Alex takes the lead back from Tom!" in say(referee, "set Alex to one", *[ALL] * 52, NOTHING)
    assert len(remarks(referee)) == 3


def test_a_remark_is_not_made_again_after_an_undo(referee):
    assert "Alex takes the lead." in say(referee, *QUIET, RIGHT, HAT)
    assert "lead" not in say(referee, "undo", HAT) + say(referee, NOTHING)


def test_two_who_pass_the_dice_to_and_fro_are_rivals(referee):
    to_and_fro = "2 2", "Alex", HAT, "2 2", "Sam", HAT, "2 2", "Sam", HAT
    assert "rivalry" not in say(referee, *to_and_fro)
    assert "Sam and Alex: a rivalry!" in say(referee, *QUIET[3:], "2 2", "Alex")


def test_a_record_is_noticed_kept_and_not_claimed_by_a_shorter_run():
    with Running(*FLAGS) as table:
        assert table.say("what's the record?") == "There is no record yet."
        assert "Alex has the luckiest run on record!" in table.say(RIGHT, *[HAT] * 11)
        assert table.say(HAT, ALL, "what's the record?").startswith("The record is thirteen rolls in a row")
    assert "Alex pulls ahead." in opened(*FLAGS, lines=[RIGHT, *[HAT] * 11]).last


@pytest.mark.parametrize("quiet", ["be brief", "teach us the game"])
def test_a_brief_referee_and_a_lesson_have_no_remarks(referee, quiet):
    say(referee, quiet, *QUIET, RIGHT, HAT)
    assert not remarks(referee)


def test_an_evening_has_a_few_remarks_a_game_in_new_words_and_none_for_a_drinker():
    chance, told, counts = Random(0), Counter(), []
    with Running("--players", "Sam,Alex,Tom,Maria,Priya,Jo", "--three-man", "Sam") as table:
        for _ in range(3):
            while (was := table.game).rolls < 100:
                answer = was.question and not was.holders
                line = chance.choice([p for p in was.players if p != was.roller]) if answer else ""
                said = table.referee.read(line or f"{chance.randint(1, 6)} {chance.randint(1, 6)}").said
                if remark := table.referee.moves.history.steps[-1].remark:
                    assert all(table.game.seat(p).drinks == was.seat(p).drinks for p in remark.players)
                    words = [each for each in said if "drink" not in each and "roll" not in each][-1]
                    told[
                        tuple(word for word in words[:-1].split() if word.strip(":") not in was.players)
                    ] += 1
            counts.append(len(remarks(table.referee)))
            table.say("new game", "yes")
    assert all(2 <= count <= 8 for count in counts), counts
    assert max(told.values()) == 1


@pytest.mark.parametrize(
    ("flags", "lines"),
    [
        ([], ["new game", "yes"]),
        ([], ["end the game", "yes"]),
        (["--web"], ["end the game", "yes"]),
        (["--web"], ["change the table", "yes"]),
    ],
)
def test_every_game_gets_its_ending_once_and_the_winner_first(flags, lines):
    with Running(*FLAGS, *flags) as table:
        said = table.say(RIGHT, HAT, *lines)
    assert said.startswith("Alex wins! That's the game, after 2 rolls. Drinks: Sam 1, Alex 0, Tom 1.")
    assert said.count("wins") == 1


def test_an_evening_has_standings_from_its_second_game():
    with Running(*FLAGS, "--points", "--to", 2) as table:
        assert "Wins in" not in table.say(RIGHT, HAT, HAT)
        assert "wins" not in table.say("new game")
        assert "Wins in two games: Alex 2." in table.say(
            "give the hat to Sam", "it's Sam's turn", RIGHT, HAT, HAT
        )
        assert table.say("who is winning tonight") == "Wins in two games: Alex 2."


def test_a_winner_with_more_drinks_than_someone_on_water_is_explained():
    said = opened(*FLAGS, lines=["Tom is on water", RIGHT, ALL, HAT, "new game", "yes"]).last
    assert said.startswith("Alex wins! The fewest handed out per roll wins.")
    assert "Tom 0. Points on water: Tom 2." in said


def test_a_corrected_last_roll_counts_for_no_award(referee):
    said = say(referee, "play to one", "2 2", NOTHING, NOTHING, "2 2", "no, it was 4 5")
    assert "That's the game" in said
    assert "doubles" not in said


def test_whatever_ends_a_game_or_changes_its_result_says_who_won(referee):
    say(referee, "play to one", RIGHT, "undo")
    assert "Sam and Alex win! That's the game" in say(referee, "redo")
    assert "Tom is let off. Sam and Tom win! The game is over." in say(referee, "no, it was 2 6")
    assert "Sam and Alex win! The game is over." in say(referee, "undo")
    assert "win" not in say(referee, "Kev joins")
