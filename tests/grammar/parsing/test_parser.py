import pytest

from engine import actions as do
from engine.game import Seat
from grammar import commands as ask
from grammar.parsing.parser import Moment, Parser, words_of
from grammar.phrases.catalogue import PHRASES
from grammar.phrases.phrase import Topic
from grammar.phrases.rules.sentences import teaching
from simulation.table import after, new_game

PARSER = Parser([Seat("Sam"), Seat("Tom"), Seat("Mary-Jane"), Seat("José"), Seat("Siobhan", "shiv on")])
FOUR_FIVE = do.Roll((4, 5))

# Ways that different people might put each thing; model-written.
WAYS = [
    (FOUR_FIVE, "rolled four and five|I got a four and a five|four and five|four five|4 5|4-5|4, 5!|ROLLED 4 & 5"
     "|okay, uh, I rolled a 4 and a 5|she got four and five|it's a four and a five|just rolled four and five"
     "|I have a four and a five|we got four five|four plus five"),
    (do.Roll((3, 3)), "double threes|two threes|a pair of threes|rolled double three|three and three|double 3s"
     "|I got two threes|pair of 3's|I threw double threes|both threes"),
    (do.Roll((2, 3)), "two three|two and three"),
    (do.Roll((1, 1)), "snake eyes|I got snake eyes|double ones|snake-eyes!"),
    (do.Roll((6, 6)), "boxcars|box cars|double sixes"),
    (do.Roll((4, 5), "Tom"), "Tom rolled four and five|Tom got a 4 and a 5|Tom just threw four five"),
    (do.Roll((4, 5), total=9), "four and five, that's nine|4 and 5 makes 9|rolled four five equals nine"
     "|four and five is nine"),
    (do.RollNumber(7), "rolled a seven|I rolled 7|I got a seven"),
    (do.GiveDice(("Sam",)), "give dice to Sam|pass the dice to Sam|hand the dice to Sam please|Sam gets the dice"
     "|give Sam the dice|I'll give the dice to Sam|dice to Sam|give both dice to Sam|dice go to Sam"
     "|I'm giving the dice to Sam"),
    (do.GiveDice(("Sam", "Tom")), "pass the dice to Sam and Tom|one each to Sam and Tom|give Sam and Tom the dice"
     "|give one die each to Sam and Tom"),
    (do.GiveDrinks((("Sam", 3),)), "give three drinks to Sam|give Sam 3 drinks|I give three sips to Sam"
     "|three drinks to Sam|give three to Sam"),
    (do.GiveHat("José"), "give the hat to José|Jose is the three man|José's the new Three Man|José gets the hat"
     "|make José the three man|pass the hat to jose|José has the hat|hat to José|the hat goes to José|José is 3 man"),
    (do.BreakRule("Mary-Jane"), "Mary-Jane broke the rule|mary jane broke a rule|Mary Jane just broke my rule"
     "|Mary-Jane has to drink for that|add one to Mary-Jane for spilling"),
    (do.GiveDice(("Tom",)), "send both dice Tom's way"),
    (do.DropRule(), "drop the last rule|let's get rid of that last rule"),
    (ask.Help(), "what can I say|what kind of things can I tell you"),
    (do.OffTable(), "dice off the table|the dice fell off the table|dice on the floor|sloppy dice|I dropped the dice"
     "|off the table"),
    (do.OffTable(1), "one die fell|a die fell off the table|one of the dice is on the floor|one die off the table"),
    (do.GoAway("Siobhan"), "Siobhan is in the bathroom|shiv on is away|Siobhan's in the loo|Siobhan stepped out"
     "|Siobhan went to the toilet|Siobhan is taking a break|Siobhan is going to the restroom"),
    (do.ComeBack("Tom"), "Tom is back|Tom's back|Tom came back|Tom is back from the bathroom|Tom has returned"
     "|Tom just got back from the bathroom"),
    (do.Leave("Tom"), "Tom is leaving|Tom's going home|Tom left the game|remove Tom|Tom went home|Tom quits|Tom leaves"),
    (do.Join("Maria", "Sam"), "Maria joins after Sam|Maria is joining after Sam|add Maria after Sam"),
    (do.Swap("Sam", "Tom"), "swap Sam and Tom|switch Sam with Tom|Sam and Tom swap seats"),
    (do.SetTurn("Tom"), "it's Tom's turn|Tom's turn|no, it's Tom's go|Tom rolls next|it is Tom\u2019s turn"
     "|it's supposed to be Tom's turn"),
    (ask.Undo(), "undo|undo that|take that back|scratch that|undo the last roll|Undo, please."),
    (ask.Correction(do.Roll((4, 6))), "correction, four and six|no, I said four and six|I meant 4 and 6"
     "|sorry, make that four six|no it was a four and a six|change that to 4 and 6|correction: rolled 4 6"
     "|wait, that last roll was a four and a six|my mistake, the dice were four and six"),
    (ask.Repeat(), "say that again|repeat that|can you say that again|what did you say?"),
    (ask.WhoseTurn(), "whose turn is it|who's up|whose go is it?|who rolls next|whos turn|who's next"),
    (ask.WhoIsThreeMan(), "who is the three man|who's three man|who has the hat|who's got the hat?"),
    (ask.Score(), "what's the score|whats the score|what are the scores|tell me the score|score check"),
    (ask.Score("Sam"), "how many has Sam had|how many drinks has Sam had|what's Sam's score|what's Sam's total"),
    (ask.WhatDoes(7), "what does a seven do|what happens on a 7|what does seven mean|what happens if I roll a seven"),
    (do.SetOption("snake-eyes", True), "turn on snake eyes|turn snake eyes on|enable snake-eyes"),
    (do.SetWater("Sam", True), "Sam is on water|Sam's drinking water|put Sam on water"),
]  # fmt: skip


@pytest.mark.parametrize(
    ("said", "meant"), [(said, meant) for meant, ways in WAYS for said in ways.split("|")]
)
def test_people_put_it_in_many_ways(said, meant):
    assert PARSER.parse(said, Moment()) == meant


@pytest.mark.parametrize(
    "said",
    ["", "?!", "four or five", "four five six", "seven and two", "is Tom back", "give dice to Bob",
     "don't undo that", "Tom was back by ten", "we need a four and a five"],
)  # fmt: skip
def test_talk_is_not_a_call(said):
    assert PARSER.parse(said, Moment()) is None


@pytest.mark.parametrize(
    ("said", "topic", "meant"),
    [
        ("Sam", Topic.HAT, do.Pick(("Sam",))),
        ("a four for Tom", Topic.ONE_DIE, do.RollNumber(4, "Tom")),
        ("yes", Topic.YES_OR_NO, ask.Yes()),
        ("I'll keep it", Topic.HAT, do.Skip()),
        ("four to Tom, six to Sam", Topic.DRINKS, do.GiveDrinks((("Tom", 4), ("Sam", 6)))),
        ("The rule is: No first names!", Topic.RULE, do.MakeRule("No first names")),
    ],
)
def test_an_answer_counts_only_while_its_question_is_open(said, topic, meant):
    assert PARSER.parse(said, Moment(frozenset({topic}))) == meant
    assert PARSER.parse(said, Moment()) is None


def test_strict_listening_wants_a_lead_word():
    assert PARSER.parse("four five", Moment(strict=True)) is None
    assert PARSER.parse("rolled four five", Moment(strict=True)) == FOUR_FIVE


@pytest.mark.parametrize("phrase", PHRASES, ids=lambda phrase: phrase.example)
def test_a_phrase_parses_its_example(phrase):
    game = after(
        new_game(players=["Sam", "Tom", "Alex"]),
        do.Roll((4, 5)),
        do.GoAway("Tom"),
        do.SetPaused(True),
        do.SetWater("Sam", True),
        teaching("no rhymes"),
    )
    parse = PARSER.read(
        words_of(phrase.example), Moment(frozenset(phrase.topics[:1]), game=game), heard=False
    )
    assert {call.phrase.example for call in parse.calls} == {phrase.example}
