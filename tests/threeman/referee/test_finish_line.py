"""A game that is played to an end: the warning, the standings and the winner."""

import time
from datetime import datetime

import pytest

from engine.game import FinishLine
from engine.standings import winners
from grammar.amounts import read_time
from grammar.words import keys
from simulation.evenings import opened
from simulation.table import new_referee, say, wait
from threeman.referee.deadline import started
from threeman.views.lines import state

THREE = ["Sam", "Alex", "Tom"]
FLAGS = ["--players", "Sam,Alex,Tom", "--three-man", "Sam"]
NOTHING, HAT, RIGHT, REVERSE = "1 4", "1 2", "4 5", "4 6"
OVER = "The game is over. For another, say: new game."


@pytest.fixture
def referee():
    return new_referee(players=THREE)


def test_reaching_the_score_loses_after_a_warning(referee):
    say(referee, "play to five", RIGHT, HAT, HAT, HAT)
    assert "Sam is close to five. Alex is winning." in say(referee, HAT)
    assert not state(referee)["over"]
    ending = "Alex wins! That's the game, after 6 rolls. Drinks: Sam 5, Alex 0, Tom 1."
    assert say(referee, HAT).endswith(f"Sam drinks. {ending} {OVER}")
    assert {"over": True, "winners": ["Alex"], "awaiting": "new_game"}.items() <= state(referee).items()
    assert (say(referee, HAT), referee.game.rolls) == (OVER, 6)


@pytest.mark.parametrize("repair", ["undo", "no, 1 4", "take one off Sam", "no finish line", "play to ten"])
def test_a_finish_can_be_taken_back(referee, repair):
    say(referee, "play to two", HAT, HAT)
    assert state(referee)["over"]
    say(referee, repair)
    assert (state(referee)["over"], state(referee)["awaiting"]) == (False, "roll")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("who's winning", "Alex wins!"),
        ("who won?", "Alex won the last game."),
        ("who has won the most", "Alex 1."),
    ],
)
def test_a_finished_game_has_a_winner_to_ask_about(referee, line, said):
    assert say(referee, "play to two", RIGHT, HAT, HAT, line).endswith(said)


def test_a_finish_line_that_is_passed_already_is_refused(referee):
    assert say(referee, HAT, HAT, "play to two").startswith("The game is past that already.")


def test_the_last_of_the_rounds_brings_the_standings(referee):
    say(referee, "play five rounds", RIGHT, "2 6")
    said = [say(referee, NOTHING) for _ in range(13)]
    assert [turn for turn, words in enumerate(said, 3) if "Sam and Alex are winning" in words] == [12]
    assert "Last round!" in said[9]
    assert "Sam and Alex win!" in said[-1]


@pytest.mark.parametrize(
    "before", [[NOTHING], ["play five rounds", "2 2"], ["play to twenty", NOTHING, NOTHING]]
)
def test_calling_the_last_round_gives_everyone_one_more_turn(referee, before):
    assert say(referee, *before, "last round").startswith("Last round! One more turn each.")
    say(referee, NOTHING, "last round", NOTHING)
    assert not referee.game.is_over
    assert say(referee, RIGHT).endswith(OVER)


@pytest.mark.parametrize(
    ("upset", "rollers"),
    [
        ("go the other way", ["Alex", "Tom"]),
        ("skip Alex", ["Tom"]),
        ("skip Tom", ["Alex"]),
        ("Tom is in the bathroom", ["Alex"]),
        ("Maria joins after Sam", ["Alex", "Tom"]),
        ("rename Tom to Tommy", ["Alex", "Tommy"]),
    ],
)
def test_nobody_gets_two_turns_in_the_last_round(referee, upset, rollers):
    say(referee, "last round", NOTHING, upset)
    rolled = []
    while not referee.game.is_over:
        rolled.append(referee.game.roller)
        say(referee, NOTHING)
    assert rolled == rollers
    say(referee, "Tom is back")
    assert referee.game.is_over


def test_the_last_round_names_the_roller_when_it_passes_somebody_over():
    referee = new_referee("hatman", players=THREE)
    say(referee, *["2 6"] * 21, "last round", "2 6")
    assert say(referee, REVERSE).endswith("Tom rolls.")


def test_a_last_round_is_for_its_own_game_alone():
    game = opened(*FLAGS, "--to", 20, lines=["last round", *[NOTHING] * 3, "new game", *[NOTHING] * 3]).game
    assert (game.rolls, game.is_over, game.finish_line) == (3, False, FinishLine("score", 20))


def test_the_last_round_waits_for_passed_dice(referee):
    say(referee, "play one round", NOTHING, NOTHING, "2 2", "Sam")
    assert not referee.game.is_over
    assert "Sam drinks three. Alex and Tom win!" in say(referee, HAT)


def test_a_timed_game_warns_twice_and_ends_by_itself(referee):
    say(referee, "play for six minutes", RIGHT, "2 6")
    assert wait(referee, 50) == []
    assert wait(referee, 300) == ["Five minutes left.", "One minute left."]
    assert wait(referee, 60)[:2] == ["Time is up.", "Sam and Alex win!"]


@pytest.mark.parametrize(
    ("now", "ends"), [("02 20:00", "02 23:30"), ("02 09:00", "02 11:30"), ("02 23:45", "03 11:30")]
)
def test_a_time_is_the_next_that_the_clock_shows(referee, now, ends):
    now, ends = (datetime.fromisoformat(f"2027-01-{time}").timestamp() for time in (now, ends))
    assert say(referee, "play until 11:30").startswith("The game ends at eleven thirty.")
    assert started(referee.game.finish_line, now).deadline == ends


@pytest.mark.parametrize(
    ("lines", "won"),
    [
        ([], ()),
        (["Tom is on water", RIGHT, "2 6", HAT], ("Alex",)),  # water wins nothing
        (
            [HAT, RIGHT, "2 6", RIGHT, "Maria is joining", NOTHING],
            ("Alex",),
        ),  # nor coming late
        (["1 6", "Maria is joining", "1 6", "1 6", "penalty for Sam"], ("Alex", "Tom", "Maria")),  # per roll
    ],
)
def test_the_winner_was_handed_the_fewest_per_roll(referee, lines, won):
    for line in lines:
        referee.read(line)
    assert winners(referee.moves.history.states) == won


@pytest.mark.parametrize(
    ("flags", "line"),
    [
        (["--to", 20], FinishLine("score", 20)),
        (["--rounds", 5], FinishLine("rounds", 5)),
        (["--minutes", 30], FinishLine("minutes", 30)),
        (["--until", "23:30"], FinishLine("time", 1410, from_midnight=True)),
    ],
)
def test_the_table_keeps_its_points_and_finish_line_until_they_are_lifted(flags, line):
    opened(*FLAGS, "--points", *flags, lines=[RIGHT])
    for game in opened(resume=1).game, opened().game, opened(lines=["new game", "yes"]).game:
        assert (game.finish_line.unstarted, game.care.points) == (line, True)
    game = opened("--to", 0, "--no-points").game
    assert (game.finish_line, game.care.points) == (None, False)


def test_a_game_that_is_over_needs_no_yes_for_another():
    game = opened(*FLAGS, "--to", 1, lines=[RIGHT, "new game"]).game
    assert (game.rolls, game.is_over) == (0, False)


@pytest.mark.parametrize(
    ("said", "told"),
    [
        ("until 10:35", "ends at ten thirty five."),
        ("until 10.35", "ends at ten thirty five."),
        ("until ten thirty five", "ends at ten thirty five."),
        ("until 9:05", "ends at nine oh five."),
        ("until nine oh five", "ends at nine oh five."),
        ("until 10pm", "ends at ten o'clock at night."),
        ("until 7:30 p.m.", "ends at seven thirty in the evening."),
        ("until half past eleven", "ends at eleven thirty."),
        ("till quarter to one", "ends at twelve forty five."),
        ("until midnight", "ends at midnight."),
        ("until 25:61", "Until when?"),
        ("for two hours", "lasts 120 minutes."),
        ("for an hour and a half", "lasts ninety minutes."),
        ("for 1.5 hours", "lasts ninety minutes."),
        ("for 1h30", "lasts ninety minutes."),
        ("for half an hour", "lasts thirty minutes."),
        ("for 30 mins", "lasts thirty minutes."),
        ("for one hundred and twenty minutes", "lasts 120 minutes."),
        ("for 999 minutes", "lasts 999 minutes."),
        ("for 1000 minutes", "can't be 1,000."),
        ("to twenty five", "twenty five drinks loses."),
        ("to 150", "can't be 150."),
        ("to 1,000", "can't be 1,000."),
    ],
)
def test_an_amount_is_read_whole_and_no_dice_are_found_in_it(referee, said, told):
    assert told in say(referee, f"play {said}")
    assert referee.game.rolls == 0


@pytest.mark.linux
@pytest.mark.parametrize(
    ("now", "until", "minutes"),
    [
        ("2026-06-01T09:00-04:00", "23:30", 870),
        ("2026-06-01T09:00-04:00", "eleven pm", 840),
        ("2026-06-01T09:00-04:00", "midnight", 900),
        ("2026-06-01T21:00-04:00", "11:30", 150),
        ("2026-11-01T01:45-04:00", "1:30", 45),  # the hour that autumn repeats
        ("2026-11-01T01:10-05:00", "1:30", 20),
        ("2026-03-08T01:45-05:00", "2:30", 15),  # the hour that spring leaves out
    ],
)
def test_a_finish_time_is_the_next_instant_at_which_the_clock_shows_it(monkeypatch, now, until, minutes):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "EST5EDT,M3.2.0,M11.1.0")
        time.tzset()
        line = started(read_time(keys(until)), datetime.fromisoformat(now).timestamp())
    time.tzset()
    assert line.minutes_left == minutes


def test_a_bad_time_is_shown_as_text(capsys):
    with pytest.raises(SystemExit):
        opened(*FLAGS, "--until", "\x1b[2Jx")
    assert "'\\x1b[2Jx' is not a time" in capsys.readouterr().err


def test_the_table_can_ask_how_long_is_left(referee):
    say(referee, "play for ten minutes")
    wait(referee, 125)
    assert say(referee, "how long is left") == "Eight minutes left."


def test_a_roll_that_is_undone_after_the_time_is_up_can_be_called_again(referee):
    say(referee, "play for one minute", RIGHT)
    wait(referee, 61)
    say(referee, "undo")
    assert wait(referee, 5) == []
    assert say(referee, NOTHING).startswith("One and four.")
    assert "Time is up." in wait(referee, 1)


@pytest.mark.parametrize("repair", ["no, it was 2 6", "Sam's roll was 2 6"])
def test_a_repair_that_changes_the_winner_says_so(referee, repair):
    assert "Sam and Tom win!" in say(referee, "play for points", "play to one", RIGHT, repair)
