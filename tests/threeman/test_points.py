"""A game for points has no word of drink, whatever the table does, and leaves people's care alone."""

import re
import subprocess
import sys
from random import Random

import msgspec
import pytest

from engine.rules.file import SETS, built_in_options
from engine.values import ROLLS
from grammar.commands import Preferences, SetPreference
from grammar.phrases.catalogue import PHRASES
from simulation.evenings import Running, opened
from simulation.table import ROOT, TYPED, new_game, new_referee, say, threeman
from threeman.referee.call import VOICE, Call
from threeman.views import buttons, editor

DRINK = re.compile(
    r"\b(drink|dr[au]nk|sip|water|shot|beer|booze|alcohol|glass|sober|whiskey)\w*", re.IGNORECASE
)
FLAGS = ["--players", "Sam,Alex,Tom,Maria", "--three-man", "Sam"]
LEFT_OUT = ("play for drinks", "end the game", "that's not a drink")  # the last asks to hear a rule's words
CALLS = [phrase.example for phrase in PHRASES if phrase.example not in LEFT_OUT]
CALLS += [f"turn on {option.replace('-', ' ')}" for option in built_in_options()]
ANSWERS = ["Tom", "Alex and Maria", "yes", "no", "undo", "redo", "no, 4 5", "why", "who drinks?", "skip"]
ANSWERS += ["Tom is back", "resume the game", "no finish line", "read the rules"]
DRINKING_RULES = ["on a five the roller has a whiskey", "on a six everyone does a shot", "drink left-handed"]
# Names for scripts, and the table's own words.
NOT_OURS = {"command", "heard", "undoes", "credit"}


def words_in(shown):
    match shown:
        case str():
            yield shown
        case dict():
            yield from (
                words for key, each in shown.items() if key not in NOT_OURS for words in words_in(each)
            )
        case list() | tuple():
            yield from (words for each in shown for words in words_in(each))


def menus(game, preferences):
    choices = editor.choices(preferences)
    return [
        *(buttons.for_a_seat(game, player) for player in game.players),
        buttons.for_the_table(game),
        buttons.settings(game, preferences),
        buttons.what_to_say(game, preferences),
        [label for label, *_ in choices.pop("effects")],
        choices,
    ]


@pytest.mark.parametrize(("seed", "rules"), list(enumerate([*SETS, *sorted(ROOT.glob("examples/*.toml"))])))
def test_no_sentence_and_no_screen_has_a_word_of_drink(seed, rules, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: None)  # thousands of steps, on a disk that may be slow
    chance = Random(seed)
    with Running(*FLAGS, "--rules", rules, "--water", "Tom", "--limit", "Alex=2", "--cap", 2) as table:
        for rule in DRINKING_RULES:
            table.say(f"house rule: {rule}", "yes")
        shown = [table.say("1 6", "play for points")]
        for line in chance.sample(CALLS, len(CALLS) // 2):
            for each in "{} {}".format(*chance.choice(ROLLS)), line, chance.choice(ANSWERS):
                shown += [table.say(each), table.pad]
        shown += [menus(table.game, table.referee.moves.preferences), table.say("new game", "yes")]
        shown += [table.say("1 6"), table.close().closing, table.pad]
    name = table.game.rules.name
    ours = {
        re.sub(re.escape(name), "", words, flags=re.IGNORECASE)
        for words in words_in(msgspec.to_builtins(shown))
    }
    assert len(ours) > 100
    assert not [words for words in ours if DRINK.search(words)]


def test_points_are_handed_to_all_and_count_towards_no_limit():
    care = ["--water", "Tom", "--limit", "Alex=2", "--cap", 1]
    with Running(*FLAGS, *care, "--points") as table:
        assert "Everyone gets a point." in table.say("1 6", "1 6", "1 6")
        assert "Tom gets eleven points." in table.say("2 2", "Tom", "5 6")
        assert [place.drinks for place in table.pad.places] == [3, 3, 14, 3]
        assert "Tom is on water. Alex's limit is two drinks." in table.say("play for drinks")
        assert table.say("what's the score").startswith("Drinks: Sam 0, Alex 0, Tom 0, Maria 0.")
        table.say("1 6")
    assert [seat.tonight for seat in table.game.seats] == [1, 1, 0, 1]


def test_water_that_is_asked_for_in_a_game_for_points_holds_in_the_next():
    opened(*FLAGS, "--points", lines=["Tom is on water"])
    assert opened(*FLAGS).game.on_water == ["Tom"]


def test_undo_does_not_bring_drink_back():
    assert "Maria gets a point." in opened(*FLAGS, lines=["1 6", "play for points", "undo", "4 5"]).last


def test_a_voice_needs_a_yes_to_bring_drink_back():
    referee = new_referee()
    say(referee, "play for points")
    reply = referee.hear(Call(SetPreference("points", False), "play for drinks", VOICE, 0, 0, 0))
    assert (reply.said, referee.game.care.points) == (["Stop playing for points?"], True)
    say(referee, "yes")
    assert not referee.game.care.points


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ("4 4;give two points to Tom", "Tom gets two points."),
        ("1 6;take a point off Alex", "One point off Alex."),
        ("1 6;how many points has Alex got", "Alex has one point."),
        ("house rule: on a five the roller gets two points;yes;1 4", "Sam gets two points."),
    ],
)
def test_calls_and_rules_can_speak_of_points(lines, said):
    referee = new_referee("hatman")
    assert said in say(referee, "play for points", *lines.split(";"))


@pytest.mark.parametrize(
    ("flags", "red"), [(["--points", "--to", 11], ["red: 11 for Sam"]), (["--water", "Sam"], [])]
)
def test_the_example_script_follows_a_game_to_its_end(flags, red):
    played = threeman(*TYPED, *flags, lines=["1 4", "5 6", "2 2", "Sam", "6 5", "new game", "yes"]).stdout
    lights = subprocess.check_output([sys.executable, ROOT / "examples/lights.py"], input=played, text=True)
    assert lights.splitlines() == [
        "gold: Alex has the hat",
        "blue: doubles",
        *red,
        "green: won by Alex and Tom",
    ]


def test_a_game_for_points_offers_no_option_that_is_unfit_for_a_family():
    def options(**preferences):
        return {
            button.label for button in buttons.settings(new_game(), Preferences(**preferences))[-1].buttons
        }

    assert options() - options(points=True) == {"virgin", "opposite sex"}
