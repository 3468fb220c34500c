"""A table that has never played."""

from collections import Counter

import pytest

from engine.values import FACES
from simulation.evenings import opened
from simulation.table import new_game, new_referee, say
from threeman.evening.lobby import Lobby
from threeman.evening.phases import start_game
from threeman.referee.moves import Moves
from threeman.referee.referee import Referee
from threeman.referee.throwing import throw
from threeman.setup.draft import Draft
from threeman.setup.new_game import GameSetup
from threeman.setup.rules import load
from voice.audio import RATE
from voice.synthesis.voice import Voice

THREE = ["Sam", "Ann", "Tom"]


@pytest.fixture
def referee():
    return new_referee(players=THREE)


def test_only_a_first_game_says_to_roll_two_dice_and_call_them():
    first, second = (opened("--players", "Sam,Ann,Tom").opening for _ in range(2))
    assert "roll two dice and call" in first
    assert "roll two dice" not in second


@pytest.mark.linux
def test_a_new_table_is_rolling_after_less_than_thirty_seconds_of_talk():
    table = opened("--players", "Sam,Ann,Tom", lines=["teach us the game"])
    with Voice() as voice:
        assert len(voice.samples(f"{table.opening} {table.last}")) < 25 * RATE  # and a few to ask in


def test_asking_to_be_taught_starts_a_lobby_that_is_ready():
    lobby = Lobby(Draft(GameSetup(load())))
    for line in "Sam, Ann", "play for points", "play five rounds", "teach us the game", "Tom":
        assert lobby.read(line).accepted
    assert not lobby.ending
    lobby.read("teach us the game")
    game = lobby.draft.setup().game()
    assert (bool(lobby.ending), game.explained, game.care.points, game.finish_line.amount) == (
        True,
        (),
        True,
        5,
    )


def test_a_lesson_explains_each_rule_once(referee):
    assert "That's the rule" not in say(referee, "4 5")
    assert "roll two dice and call" in say(referee, "teach us the game")
    assert "A nine means the player on the right: Sam drinks." in say(referee, "4 5")
    said = say(referee, "3 6")
    assert "Any three, die or total, means the Three Man: Sam drinks." in said
    assert "Nine, right: Ann drinks." in said
    assert "Name who gets them." in say(referee, "2 2")
    assert "That's the rule" not in say(referee, "skip", "stop the lesson", "1 6")


@pytest.mark.parametrize(
    ("lines", "answer"),
    [
        (
            "what is the hat?",
            "Any three, die or total: the Three Man drinks. An eleven: the roller takes the hat.",
        ),
        ("how do you win?", "Whoever is handed the fewest drinks for each roll wins."),
        ("play five rounds;how do you win?", "The game lasts five rounds. Round 1 of 5."),
        (
            "2 2;Ann;3 4;why does Ann drink seven?",
            "Sam passed the dice to Ann, and they came up three and four.",
        ),
        ("2 2;Ann;4 4;why does Sam drink eight?", "Doubles go back on the giver."),
        ("4 5;Ann broke the rule;why does Ann drink?", "The table called a penalty on Ann."),
        ("4 5;why does Ann drink?", "Ann was handed nothing for the last roll."),
    ],
)
def test_a_question_gets_a_real_answer(referee, lines, answer):
    assert answer in say(referee, *lines.split(";"))


def test_why_gives_only_the_rules_that_named_that_player(referee):
    assert (
        say(referee, "3 6", "why does Tom drink?")
        == "Sam rolled three and six. A nine: the player on the right drinks."
    )


def test_the_referee_rolls_as_many_dice_as_are_in_hand(referee):
    say(referee, "roll for me")
    assert (referee.game.rolls, referee.game.last.by) == (1, "Sam")
    say(referee, "undo", "2 2", "give the dice to Ann and Tom", "roll the dice for Tom")
    assert referee.game.question.landed[0] == "Tom"
    say(referee, "roll for me")
    assert (referee.game.rolls, referee.game.holders) == (1, ())


def test_its_dice_are_fair():
    game = new_game()
    counts = Counter(throw(game, None, None).dice for _ in range(36_000))
    chi_squared = sum((counts[first, second] - 1000) ** 2 / 1000 for first in FACES for second in FACES)
    assert chi_squared < 115  # fair dice exceed it less than once in a billion runs


def test_words_taught_in_the_lobby_are_a_drink_until_the_table_says_not():
    lobby = Lobby(Draft(GameSetup(load())))
    for line in "Sam, Ann, Tom", "Sam is the three man", "house rule: on a ten you sing":
        assert lobby.read(line).accepted
    journal, _ = start_game(lobby.draft.home, lobby.draft.setup())
    referee = Referee(Moves(journal))
    assert "sing" not in say(referee, "Sam is on water", "4 6")
    assert say(referee, "that's not a drink") == 'Shall I say "you sing" even to someone on water?'
    assert "you sing" in say(referee, "yes", "it's Sam's turn", "4 6")


@pytest.mark.parametrize("care", ["Sam is on water", "limit Sam to ten", "say sips", "play for points"])
def test_a_lesson_does_not_read_out_the_words_that_a_player_was_spared(referee, care):
    say(referee, "teach us the game", care, "house rule: on a ten the roller downs a shot", "yes")
    assert "shot" not in say(referee, "4 6")


def test_a_lesson_that_recites_a_drink_says_who_is_on_water():
    said = say(new_referee("hatman"), "Sam is on water", "teach us the game", "1 3")
    assert "the Three Man drinks, and the roller takes the hat. Sam is on water." in said


def test_asking_why_someone_on_water_drinks_is_told_that_they_do_not(referee):
    assert say(referee, "Tom is on water", "4 5", "why does Tom drink").endswith("Tom is on water.")


@pytest.mark.parametrize(
    ("lines", "answer"),
    [
        ("play for points;Are points good or bad?", "Points are bad: whoever is handed the fewest"),
        ("do I want points", "Whoever is handed the fewest drinks for each roll wins. On water, a point"),
        ("I don't get it", "On your turn, roll two dice and call out both numbers. Rolls hand out drinks"),
        ("4 5;I don't get it", "Sam rolled four and five. A nine: the player on the right drinks. Rolls"),
        ("2 2;Ann;3 4;I'm so confused", "Sam passed the dice to Ann"),
        ("what are the house rules", "There are none."),
        ("Tom is on water;4 5;what's the score", "Drinks: Sam 0, Ann 0, Tom 0. Points on water: Tom 1."),
        ("any house rules?", "There are none."),
        ("house rules", "There are none."),
        ("I have no idea what's going on", "On your turn, roll two dice"),
        (
            "Tom is on water;1 6;I don't get it at all",
            "Sam rolled one and six. A seven: everyone drinks. Tom is on",
        ),
        ("play for points;stop playing for points", "Drinks it is. A drink is just a sip."),
    ],
)
def test_someone_who_is_lost_gets_an_answer(referee, lines, answer):
    assert say(referee, *lines.split(";")).startswith(answer)


def test_the_house_rules_are_only_the_tables_own(tmp_path):
    own = '[rules.ten]\nwhen = { total = 10 }\nthen = [{ do = "reverse" }]'
    (tmp_path / "ours.toml").write_text(f'version = 1\nbased_on = "classic"\n{own}')
    referee = new_referee(tmp_path / "ours.toml")
    say(referee, "house rule: seven is left", "yes", "house rule: nine does nothing", "yes")
    assert say(referee, "what are the house rules") == (
        "A seven: the player on the left drinks. A ten: play reverses. A nine: nothing happens."
    )
