"""How much is said, over a whole game."""

import re
from random import Random
from statistics import mean

import pytest

from engine import questions
from simulation.evenings import opened
from simulation.table import new_referee, say

SIX = ["Sam", "Alex", "Tom", "Maria", "Priya", "Jo"]
TWO_ROUNDS = ["1 4"] * 12


def play(referee, rolls):
    """Each call of a seeded game, and its answer."""
    luck = Random(1)
    while (game := referee.game).rolls < rolls:
        others = [player for player in game.present if player != game.roller]
        match game.question:
            case questions.WhoGetsDice():
                line = " and ".join(luck.sample(others, luck.choice([1, 1, 2])))
            case questions.WhoDrinks() | questions.WhoGetsHat():
                line = luck.choice(others)
            case questions.WhatRule():
                line = "skip it"
            case _:
                line = f"{luck.randint(1, 6)} {luck.randint(1, 6)}"
        yield line, say(referee, line)


@pytest.mark.parametrize("rules", ["classic", "hatman", "common"])
def test_a_game_under_way_takes_six_words_a_call_and_keeps_its_care(rules):
    referee = new_referee(rules, players=SIX)
    say(referee, "Tom is on water")
    early, late = [*play(referee, 20)], [*play(referee, 150)]
    assert mean(len(said.split()) for _, said in late) <= 6
    for line, said in early + late:
        assert line[0].isalpha() or re.match(r"(One|Two|Three|Four|Five|Six|Double) (and )?\w+\.", said)
        assert not re.search(r"Tom(?!, give)[\w ,]* drink|Everyone drinks|not on water", said)
    talk = " ".join(said for _, said in early + late)
    assert talk.count("water") - talk.count("water or a break") == talk.count("Tom has water") == 1
    assert talk.count("water or a break") > 4


@pytest.mark.parametrize(
    ("rules", "lines", "said"),
    [
        ("classic", "1 4", "One four. Nothing."),
        ("classic", "4 5", "Four five. Nine, right: Jo drinks."),
        ("classic", "4 5|4 5|4 5", "Four five. Alex drinks."),
        ("classic", "2 2|Jo|1 4", "One four. Jo drinks five. Alex rolls."),
        ("classic", "2 2|skip|2 2|skip|2 2", "Double twos. Tom, who to?"),
        ("classic", "2 2|1 4", "One four. No pass. Tom rolls."),
        ("classic", "skip Alex|1 4", "One four. Alex misses this turn. Tom rolls."),
        ("classic", "4 5|correction 1 4", "Corrected: One four. Nothing. Jo is let off. Alex rolls."),
        (
            "classic",
            "Jo is on water|2 2|Jo|6 5",
            "Six five. Jo has water, and gets eleven points. Alex rolls.",
        ),
        ("classic", "Jo is on water|4 5|2 2|Jo|6 5", "Six five. Jo gets eleven points. Tom rolls."),
        (
            "classic",
            "Jo is on water|1 6|1 6|3 4",
            "Three four. Cheers, everyone! Sam, the Three Man, drinks two.",
        ),
        (
            "classic",
            "1 6|1 6|Jo is on water|1 6",
            "One six. Jo has water, and gets a point. Everyone else drinks.",
        ),
        (
            "classic",
            "2 6|2 6|1 4|1 4|Tom's roll was two and six",
            "Corrected: Tom rolled two and six. Maria drinks. Priya rolls.",
        ),
        ("hatman", "1 4", "One four. Alex rolls."),
        ("hatman", "1 6", "One six. Seven, left: Alex drinks."),
        ("hatman", "4 6|4 6|4 6", "Four six. Reverse! Jo rolls."),
        ("hatman", "2 2|Jo", "Jo drinks four."),
    ],
)
def test_after_two_rounds_only_the_news_is_said(rules, lines, said):
    assert say(new_referee(rules, players=SIX), *TWO_ROUNDS, *lines.split("|")) == said


@pytest.mark.parametrize("rules", ["classic", "hatman", "common"])
def test_a_lesson_gives_a_reason_for_every_drink_for_as_long_as_it_lasts(rules):
    referee = new_referee(rules, players=SIX)
    say(referee, "teach us the game")
    order = re.compile(rf"([^.!]*)({'|'.join(SIX)}|Everyone|else|Man,) drinks?\b")
    first_orders = [found for _, said in play(referee, 60) if (found := order.search(said))]
    assert len(first_orders) > 30
    assert [found.string for found in first_orders if ": " not in found[1]] == []


def test_a_lesson_puts_two_drinks_down_to_two_rules():
    referee = new_referee(players=SIX)
    say(referee, "teach us the game", *["3 6"] * 12)
    assert "Any three: Sam, the Three Man, drinks. Nine, right: Jo drinks." in say(referee, "3 6")
    assert "Any three, and nine, right: Sam, the Three Man, drinks two." in say(referee, "3 6")


@pytest.mark.parametrize(
    "flags",
    [
        "",
        "--table Friday --gentle --limit Alex=5 --rounds 5",
        "--rules common --with six-man,opposite-sex,bathroom --minutes 90",
    ],
)
def test_regulars_hear_thirty_words_at_most_and_who_is_on_water(flags):
    table = ["--players", ",".join(SIX), *flags.split()]
    opened(*table, lines=["Tom and Jo are on water", "house rule: on a ten the roller drinks", "yes"])
    again = opened(*table).opening
    assert len(again.split()) <= 30
    assert "Tom and Jo are on water." in again
    assert again.endswith(" rolls.")


def test_the_first_game_for_drinks_says_that_a_drink_is_a_sip():
    openings = [opened("--players", "Sam,Ann,Tom", *flags).opening for flags in (["--points"], [], [])]
    assert ["just a sip" in opening for opening in openings] == [False, True, False]
    assert "the fewest wins" in openings[0]
