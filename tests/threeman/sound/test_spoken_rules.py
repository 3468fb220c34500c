"""The recordings are synthetic, in Flite's voices, and named after their words."""

from pathlib import Path

import pytest

from grammar.parsing.parser import Moment
from grammar.phrases.rules.sentences import teaching
from simulation.table import new_game
from threeman.sound.hearing import calls_in
from voice import files

RULES = {
    "house-rule-seven-is-left": "seven is left",
    "from-now-on-a-four-and-a-two-makes-you-the-thumb-master": "four and two is thumb master",
    "house-rule-keep-rolling-until-nobody-drinks": "keep rolling until nobody drinks",
    "from-now-on-i-work-from-home-on-fridays": None,
}


@pytest.mark.parametrize(("name", "rule"), RULES.items())
def test_a_spoken_rule_is_heard_whole_and_its_dice_are_no_roll(finder, name, rule):
    blocks = files.blocks(Path(__file__).parent / "spoken" / f"{name}.ogg")
    heard = [call.command for call in calls_in(blocks, finder, new_game().seats, Moment()) if call.sure]
    assert heard == ([teaching(rule)] if rule else [])
