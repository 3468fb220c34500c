"""Whole lines at a real table. Each must read as its plain twin does. The wordings are model-written."""

import pytest

from engine import actions as do
from engine.refusals import Reason
from grammar import commands as ask
from grammar.parsing.typed import read_line
from simulation.table import new_referee, say

# What has been said before. Sam has the hat and rolls first; then Alex, Tom, Maria and Priya.
ROLLED, DOUBLES, PASSED = "classic|1 4", "classic|1 4|2 2", "classic|1 4|2 2|give dice to Tom"
ONE_EACH, AWAY = "classic|1 4|2 2|one each to Tom and Maria", "classic|1 4|Tom is away"
EIGHT_TO_GIVE, RULE = "hatman|1 4|4 4", "hatman|1 4|1 1"


def table(before):
    rules, *lines = before.split("|")
    say(referee := new_referee(rules), *lines)
    return referee


def read(before, line):
    referee = table(before)
    return read_line(line, referee.parser, referee.moment)


def rows(*groups):
    return [(before, said, meant) for before, meant, ways in groups for said in ways.split("|")]


def drinks(**shares):
    return do.GiveDrinks(tuple(shares.items()))


TWO_SIX = do.Roll((2, 6))
# fmt: off
CALLS = rows(
    (ROLLED, TWO_SIX,
     "ah bugger, two and six|two and six lads|a two and a miserable six|two and six, this table hates me"
     "|two six Priya drinks|two and six, two and six!|rolled twenty six|26|bad roll, 2 6"
     "|two and five, no wait, two and six|two and five, sorry, six|I wanted a three, got two and six"
     "|oh no, two and six|two and six, Tom, drink"),
    (ROLLED, do.Roll((5, 5)), "double flipping fives|fives!|doubles, five and five|a five and another five"),
    (ROLLED, do.RollNumber(9), "nine|that's a nine|nine, unlucky for some"),
    (ROLLED, do.RollNumber(3), "three|I got a three"),
    (ROLLED, ask.Doubles(), "doubles!|I rolled doubles"),
    ("classic|I got a three", do.RollNumber(4), "and a four|four"),
    ("classic|doubles", do.Roll((4, 4)), "fours|four"),
    (ROLLED, ask.Correction(TWO_SIX),
     "whoops, two and six|I said two six|not one and four, two and six|two and six, not one and four"
     "|scratch that, two and six|sorry, it was two and six|it wasn't one and four, it was two and six"),
    (ROLLED, ask.Correction(do.Roll((1, 6))), "that was a six, not a four|the four was a six"),
    (PASSED, TWO_SIX, "wait, two and six"),
    (PASSED, ask.Correction(TWO_SIX), "no, it was two and six"),
    (PASSED, ask.Correction(do.Pick(("Maria",))), "no, Maria|Maria, not Tom|actually give them to Maria"),
    (DOUBLES, do.Pick(("Tom",)),
     "lob 'em to Tom|Tom, he's been quiet|wait, Tom|Maria, no, Tom|to the guy on my left|all yours, Tom"
     "|don't give them to Maria, give them to Tom|give them to Tom for being late"),
    (DOUBLES, do.Pick(("Sam",)), "the three man|hand them to the three man"),
    (DOUBLES, ask.Guess(do.Pick(("Tom",))), "Tom merits these"),
    (ROLLED, ask.Several((do.Roll((3, 3)), do.Pick(("Tom",)))),
     "double threes, both to Tom|double threes, Tom"),
    (ROLLED, ask.Several((do.GoAway("Tom"), TWO_SIX)), "Tom's on the balcony, two and six"),
    (ONE_EACH, ask.Several((do.RollNumber(4, "Maria"), do.RollNumber(2, "Tom"))), "Maria four Tom two"),
    (EIGHT_TO_GIVE, drinks(Tom=4, Maria=4), "half to Tom, half to Maria|Tom and Maria, four each"),
    (EIGHT_TO_GIVE, drinks(Tom=2, Maria=None), "a couple for Tom and Maria gets the rest"),
    (EIGHT_TO_GIVE, drinks(Sam=2, Tom=2, Maria=2, Priya=2), "two each|two for everyone"),
    (EIGHT_TO_GIVE, drinks(Sam=None, Tom=None, Maria=None, Priya=None),
     "everyone|everybody else|all of you|give them to everyone|everyone drinks"),
    (EIGHT_TO_GIVE, drinks(Tom=2), "2 Tom|okay everyone, two to Tom|three to Tom, no, make it two"),
    (EIGHT_TO_GIVE, drinks(Tom=1), "give Tom a drink"),
    (ROLLED, do.BreakRule("Tom"), "Tom, drink|give Tom a drink|add a drink to Tom|Tom swore so he drinks"),
    (ROLLED, do.Pardon("Sam", 2), "take two off Sam|knock two drinks off Sam's tally"),
    (ROLLED, do.OffTable(), "sloppy jalopy|party foul"),
    (ROLLED, do.GoAway("Tom"),
     "wait, Tom is in the loo|toms in the bog, skip him|Tom's gone to feed the cat"),
    (AWAY, do.ComeBack("Tom"), "he's back|I'm back|welcome back, Tom"),
    (ROLLED, ask.Undo(), "undo, undo|you counted that twice"),
    (ROLLED, ask.Undo(reroll=True), "re-roll"),
    (ROLLED, ask.Undo(reroll=True, or_news=True), "that doesn't count"),
    (ROLLED, do.SkipTurn(), "skip him"),
    (ROLLED, do.Join("Mike"), "wait, Mike joins|Mike's playing|deal Mike in"),
    (ROLLED, do.Join("Mike", "Tom"), "add Mike between Maria and Tom"),
    (ROLLED, ask.Several((do.Join("Bo"), do.Join("Jo"))), "Bo and Jo join the game"),
    (RULE, do.MakeRule("no boxcars"), "no boxcars|okay, new rule: no boxcars"),
    (ROLLED, ask.LastCall(), "who drinks?|what was the last roll?"),
    (ROLLED, ask.WhatDoes(8), "what does it mean for me if I throw an eight"),
)
TALK = rows(
    (ROLLED, None,
     "come on, double fives|double fives, come on|double fives please|let's go double fives|not double fives"
     "|if I get two and six, Tom is leaving|I got two and six last night|two and six, I bet|two and six?"
     "|two and six, just kidding|two six packs|three, two, one, blast off|two to Tom|two, please|one sec"
     "|no fives|Tom swore he would come|Tom is out of luck|Tom drinks|who wants a drink|he's back"
     "|what's the cricket score|whose turn is it to cook|music is playing|mum is leaving|forget it"),
    (EIGHT_TO_GIVE, None, "thanks everyone|everyone is watching|come on everyone|is everyone ready"),
    (DOUBLES, None,
     "Tom, where are the crisps|pass the lighter to Tom|give them to Tom's brother|not Tom|thanks Tom"
     "|come on Tom|pass Tom a drink|shall I give them to Tom?"),
)
# fmt: on


@pytest.mark.parametrize(("before", "said", "meant"), CALLS + TALK, ids=[row[1] for row in CALLS + TALK])
def test_the_words_around_a_call_decide_what_it_is(before, said, meant):
    assert read(before, said) == meant


@pytest.mark.parametrize(
    ("said", "like", "reason", "about"),
    [
        ("4 7", do.Roll((4, 6)), Reason.NO_SUCH_NUMBER, "7"),
        ("correction four and nine", ask.Correction(do.Roll((4, 6))), Reason.NO_SUCH_NUMBER, "nine"),
        ("give the hat to bob", do.GiveHat("Priya"), Reason.NOT_PLAYING, "bob"),
        ("Bob's back", do.ComeBack("Priya"), Reason.NOT_PLAYING, "Bob"),
    ],
)
def test_a_stranger_or_an_impossible_die_earns_its_reason(said, like, reason, about):
    command = read(ROLLED, said)
    assert (command.like, command.refusal.reason, command.refusal.about) == (like, reason, (about,))


@pytest.mark.parametrize("word", ["4 Tom ", "a ", "one and ", "Mike ", "'s ", "?"])
def test_a_very_long_line_is_no_call(word):
    assert read(EIGHT_TO_GIVE, word * (1000 // len(word))) is None


@pytest.mark.parametrize(
    ("heard", "meant"),
    [
        ("to tom", ask.Guess(drinks(Tom=2))),
        ("for two tom", drinks(Tom=4)),
        ("won to", do.Roll((1, 2))),
        ("four", None),
        ("two and six , [unk] [unk]", TWO_SIX),
        ("two and six [unk] [unk]", None),
    ],
)
def test_heard_words_may_be_spelt_either_way(heard, meant):
    referee = table(EIGHT_TO_GIVE)
    assert referee.parser.read(heard.split(), referee.moment).command == meant


@pytest.mark.parametrize(
    ("asked", "answer"),
    [
        ("which way are we going", "Play goes clockwise. Alex rolls."),
        ("who's playing", "Playing: Sam, Alex, Maria and Priya. Away: Tom."),
        ("how do I lose the hat", "the roller takes the hat"),
    ],
)
def test_everyday_questions_are_answered(asked, answer):
    assert answer in say(table(AWAY), asked)
