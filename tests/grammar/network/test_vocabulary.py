import pytest

from engine import actions as do
from engine.game import Seat
from grammar.network.vocabulary import Vocabulary
from grammar.parsing.parser import Moment, Parser
from grammar.phrases.phrase import Topic

PARSER = Parser([Seat(name) for name in ("Sam", "Tom", "Alex", "Maria")])


def read(words, *topics):
    return Vocabulary(PARSER, Moment(frozenset(topics))).read(tuple(words.split()))


@pytest.mark.parametrize(
    ("said", "traits"),
    [
        ("rolled double fours", "meaning whole_roll"),
        ("four five", "meaning open_ended bare"),
        ("ref four five", "meaning open_ended bare addressed"),
        ("give the dice to sam", "meaning open_ended"),
        ("rolled a four", "meaning unfinished rare"),
        ("give the dice to", "unfinished"),
        ("give the dice to sam and", "unfinished"),
        ("four", "unfinished bare"),
        ("rolled four and five to", ""),
        ("one six two", "bare"),
        ("rolled [unk]", ""),
        ("whose turn house rule seven is left", ""),
        ("four uh five", "bare"),
        ("five one one five", "unfinished bare"),
        ("rolled four and five", "meaning whole_roll"),
        ("four and five", "meaning open_ended whole_roll bare"),
        ("[um]", "neutral"),
        ("[need] [need] double sixes", "dismissed"),
        ("[not] [um] give dice to tom", "dismissed"),
        ("four five [minutes]", "dismissed"),
    ],
)
def test_what_some_words_amount_to(said, traits):
    assert {name for name, value in read(said)._asdict().items() if value} == set(traits.split())


def test_a_short_answer_is_awaited_only_while_its_question_is_open():
    assert read("sam").meaning is None
    reading = read("sam", Topic.HAT)
    assert (reading.meaning, reading.awaited) == (do.Pick(("Sam",)), True)


def test_the_unknown_words_of_a_rule_are_left_for_dictation():
    places, command = read("the rule is [unk] [unk]", Topic.RULE).dictated
    assert (places, command("speak french")) == (range(3, 5), do.MakeRule("speak french"))
