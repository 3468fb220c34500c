import re

import pytest

from simulation.table import new_game, new_referee, say

WATER = "Sam is on water"
BARKS = "house rule: on a five the roller barks like a dog"


def rolled(rule, *lines):
    """What is said when Sam rolls a five under that rule, after those lines."""
    return say(new_referee(), f"house rule: on a five {rule}", "yes", *lines, "1 4")


def test_own_words_are_asked_about_only_when_that_matters_to_somebody():
    def kept(rule, *care):
        return say(new_referee(), *care, f"house rule: {rule}", "yes")

    assert kept("nines are charades", WATER).endswith("I'm looking after Sam. Is that a drink?")
    assert kept("no swearing", "say sips").endswith("We only take sips. Is that a drink?")
    assert kept("no swearing").endswith("Sam rolls.")
    for clear in "nines go left", "nines are a social", "nine is noses", "on a nine you chug a cider":
        assert kept(clear, WATER).endswith("Sam rolls.")


@pytest.mark.parametrize("care", [WATER, "limit Sam to ten", "cap penalties at three", "say sips"])
@pytest.mark.parametrize(
    "rule",
    [
        "the roller stands up and has a whiskey",
        "the roller sings or does a whiskey",
        "you have a glass of whiskey",
        "take a single whiskey",
        "Sam has a whiskey",
    ],
)
def test_words_for_a_protected_player_are_withheld(rule, care):
    assert "whiskey" in rolled(rule)
    assert "whiskey" not in rolled(rule, care)


@pytest.mark.parametrize("answer", ["yes", "never mind", "carry on", "what's the score"])
def test_only_a_no_makes_them_safe(answer):
    assert "Sam has water." in say(new_referee(), WATER, BARKS, "yes", answer, "1 4")


@pytest.mark.parametrize("answer", ["no", "no it isn't", "it's not a drink"])
def test_after_a_no_they_are_said_to_anyone(answer):
    assert "Sam barks like a dog." in say(new_referee(), WATER, BARKS, "yes", answer, "1 4")


def test_the_table_can_say_later_that_it_is_no_drink():
    lines = WATER, "that's not a drink"
    assert "Sam has water." in rolled("the roller barks", *lines, "no")
    assert "Sam barks." in rolled("the roller barks", *lines, "yes")
    assert "Sam has water." in rolled("the roller barks", *lines, "yes", "undo")


def test_a_rule_in_a_file_is_a_drink_unless_its_key_says_not(tmp_path):
    rule = 'version = 1\n[rules.a]\nwhen = {}\nthen = [{ do = "forfeit", who = "roller", text = "barks" }]\n'
    for name, key, said in ("old", "", "Sam has water."), ("new", "drink = false", "Sam barks."):
        (path := tmp_path / f"{name}.toml").write_text(rule + key)
        assert said in say(new_referee(path), WATER, "1 4")
    referee = new_referee(tmp_path / "old.toml")
    assert "Sam barks." in say(referee, WATER, "1 4", "that's no drink", "yes", "it's Sam's turn", "1 4")


@pytest.mark.parametrize(
    ("rule", "said"),
    [
        ("everyone does a tequila", "Not for Sam: Everyone does a tequila."),
        ("it's a waterfall", "Not for Sam: A waterfall."),
        ("the left buys everyone a tequila", "Alex buys everyone a tequila. Not for Sam."),
        ("the left has a tequila and so does the roller", "and so does the roller. Not for Sam."),
        ("it is called tequila", "Not for Sam: Tequila!"),
    ],
)
def test_words_for_the_whole_table_name_those_who_are_excused(rule, said):
    assert said in rolled(rule, WATER)
    assert not re.search("tequila|waterfall", rolled(rule, "cap penalties at three").lower())


def test_a_standing_rule_is_read_with_its_exception():
    referee = new_referee()
    said = say(referee, WATER, "house rule: swearing costs a shot", "yes", "read the rules")
    assert said.endswith("Any drink in your own rules is not for Sam.")


def test_undo_at_the_question_takes_back_the_rule():
    say(referee := new_referee(), WATER, "house rule: nines are charades", "yes", "undo")
    assert referee.game.rules == new_game().rules


@pytest.mark.parametrize("rule", ["Tom drinks two", "Tom drinks a yard of ale", "Tom downs his cider"])
def test_nothing_makes_a_rule_tell_someone_on_water_to_drink(rule):
    say(referee := new_referee(), "Tom is on water", f"house rule: on a five {rule}", "yes", "no")
    say(referee, "that's not a drink", "yes")
    assert "Tom has water" in say(referee, "1 4")
    for question in "why", "why does Tom drink":
        assert not re.search("Tom d", say(referee, question))


def test_a_rule_that_names_a_player_is_counted_and_spared_like_any_other():
    say(referee := new_referee(), "house rule: on a five Tom drinks two", "yes", "limit Tom to three")
    assert "Tom drinks two." in say(referee, "1 4")
    assert "Tom drinks. That's the limit" in say(referee, "1 4")
    assert "A total of five: Tom has water." in say(referee, "read the rules")
    assert "Tom" not in say(referee, "Tom is leaving", "1 4")
    assert referee.game.seat("Tom").drinks == 4


def test_the_read_back_says_when_nothing_would_move_the_hat():
    assert "no roll moves the hat" in say(new_referee(), "house rule: eleven is right")
    assert "no roll moves the hat" not in say(new_referee(), "house rule: nine is left")


@pytest.mark.parametrize("rule", ["Tom can't laugh", "skip the next player", "🐸", "no 🐸"])
@pytest.mark.parametrize("lead", ["", "the rule is "])
def test_a_made_up_rule_is_kept_as_given(rule, lead):
    assert say(new_referee("hatman"), "1 1", lead + rule).startswith(f"Sam's rule: {rule}.")
