"""Speech, in which friends say the words of calls to each other. The wordings are model-written."""

import pytest

from engine import actions as do
from grammar import commands as ask
from grammar.parsing.parser import words_of
from simulation.table import new_referee, say


def meanings(line, *before):
    """Heard, and typed."""
    say(referee := new_referee(), *before)
    return [referee.parser.read(words_of(line), referee.moment, heard).command for heard in (True, False)]


@pytest.mark.parametrize(
    "line",
    [
        "nine",
        "that's nine",
        "nine, get it down you",
        "five and four, she never misses",
        "four and five makes nine",
        "they're four and five",
        "why me",
        "what did I do",
        "talk less, my head hurts",
        "Six and five, come on.",
        "Five and six, please.",
        "Go on, double sixes.",
        "Five and a six and I'm a free man.",
        "You rolled a three, you wear it.",
        "She got a nine, that's me.",
        "He got doubles, so you're drinking twelve.",
        "Drink, Tom.",
        "five two seven",
        "eight two six",
        "one five oh one five",
        "Tom's next.",
        "Tom, be quiet a second.",
    ],
)
def test_what_friends_say_after_a_roll_is_a_call_only_when_typed(line):
    heard, typed = meanings(line, "4 5")
    assert heard is None
    assert typed


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("four and five", do.Roll((4, 5))),
        ("rolled four and five, she never misses", do.Roll((4, 5))),
        ("two and six, she never misses", do.Roll((2, 6))),
        ("five two, seven", do.Roll((5, 2))),
        ("oh five two", do.Roll((5, 2))),
        ("five two five two", do.Roll((5, 2))),
        ("I rolled a nine", do.RollNumber(9)),
        ("referee, why me", ask.Why()),
        ("why does Tom drink", ask.Why("Tom")),
    ],
)
def test_a_plain_call_is_still_heard(line, meant):
    assert meanings(line, "4 5") == [meant, meant]


def test_a_name_that_is_one_among_others_is_no_answer():
    assert meanings("even Tom", "2 2") == [None, do.Pick(("Tom",))]


@pytest.mark.parametrize(
    "line",
    [
        "why play for drinks",
        "play for drinks?",
        "should we play to twenty",
        "he said stop the lesson",
        "why bring back the house rules",
        "save this table as Friday?",
        "she said roll for me",
        "Tom, roll for me",
        "Tom can you roll for me",
        "good roll for me",
        "no roll for me",
    ],
)
def test_an_order_that_is_only_discussed_is_no_call(line):
    assert meanings(line, "4 5") == [None, None]


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("Who rolled for me?", ask.LastCall()),
        ("who threw the dice for Tom", ask.LastCall()),
        ("who will roll the dice for Tom", ask.WhoseTurn()),
        ("roll for me?", ask.RollFor()),
        ("referee, could you roll for me?", ask.RollFor()),
        ("okay just roll the dice for Tom", ask.RollFor("Tom")),
        ("why don't we play for points", ask.SetPreference("points", True)),
        ("can we save this table as Friday?", ask.SaveTable("Friday")),
    ],
)
def test_a_question_is_an_order_only_if_it_asks_the_referee_to_act(line, meant):
    assert meanings(line, "4 5") == [meant, meant]


def test_passed_dice_may_be_called_as_a_total():
    assert meanings("nine", "2 2", "Tom") == [do.RollNumber(9)] * 2


@pytest.mark.parametrize(
    "line",
    [
        "Tom, naturally",
        "righto, Tom",
        "Tom, old bean",
        "That pizza was mine. Tom.",
        "Tom, you ate my chips",
        "Tom for the cheek",
        "right back to Tom",
        "Stick it on Tom.",
        "Whack them over to Tom.",
        "Tom can cop it.",
        "Erm, Tom, I think.",
        "Is it me? Okay, Tom.",
        "Without a doubt, Tom.",
        "Tom, for eating my chips.",
        "Have fun with those, Tom.",
        "That's for last time, Tom.",
        "Tom's turn, I reckon.",
    ],
)
def test_a_name_answers_however_it_is_wrapped(line):
    assert meanings(line, "2 2") == [do.Pick(("Tom",))] * 2


@pytest.mark.parametrize(
    "line",
    [
        "Sam, you owe me",
        "Sam, mate",
        "Tom ate my chips",
        "blame Tom",
        "shut up, Tom",
        "put the kettle on, Tom",
        "Tom, any crisps?",
        "I think Tom's scared.",
        "There are three other people here, Tom.",
        "Don't drop them, Tom.",
    ],
)
def test_pleading_and_teasing_answer_nothing(line):
    assert meanings(line, "2 2") == [None, None]


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("Nine goes to the right, Tom's left.", None),
        ("No, Tom's left, not yours.", None),
        ("That's Tom's left.", None),
        ("Tom needs a top up.", None),
        ("Right, Tom's left.", do.Leave("Tom")),
        ("That's a boring one.", None),
        ("Nae threes, Tom, please.", None),
        ("Nearly! Three and five.", do.Roll((3, 5))),
        ("Double sixes, maybe.", None),
        ("Three and five for Alex.", do.Roll((3, 5), "Alex")),
        ("Three and five for Tom.", None),
        ("Tom's sneaking off to the loo.", do.GoAway("Tom")),
        ("Tom's moving on to water from here.", do.SetWater("Tom", True)),
    ],
)
def test_the_words_beside_a_call_decide_whether_it_is_one(line, meant):
    assert meanings(line, "2 4") == [meant, meant]


def heard_while_giving(line):
    say(referee := new_referee("hatman"), "5 5")
    return referee.parser.read(words_of(line), referee.moment).command


@pytest.mark.parametrize(
    "line",
    [
        "I hope Tom gets six.",
        "Come on, ten to Tom!",
        "You should give four to Priya.",
        "Sam, give them to Tom.",
        "He's gonna give Tom ten.",
        "Tom deserves all ten.",
        "Maria has four already.",
        "Five for Tom would be funny.",
        "Two for Tom, please, please.",
        "Tom! Tom! Tom!",
        "Tom has two kids.",
        "Five to seven, Maria, that's when it starts.",
    ],
)
def test_advice_to_whoever_gives_out_drinks_is_no_answer(line):
    assert heard_while_giving(line) is None


@pytest.mark.parametrize(
    "line", ["Four to Tom.", "Sam gives Tom four.", "Four to Tom, he deserves it.", "Give Tom four, please."]
)
def test_the_answer_itself_is_heard(line):
    assert heard_while_giving(line) == do.GiveDrinks((("Tom", 4),))
