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
        ("rolled double fours", "meaning numbers"),
        ("four five", "meaning numbers wait_s bare"),
        ("ref four five", "meaning numbers wait_s bare addressed after_an_aside"),
        ("give the dice to sam", "meaning unfinished wait_s"),
        ("rolled a four", "meaning unfinished more_is_due wait_s"),
        ("give the dice to", "unfinished"),
        ("give the dice to sam and", "meaning unfinished more_is_due wait_s"),
        ("four", "unfinished"),
        ("one six two", "unfinished"),
        ("four five [number]", ""),
        ("rolled [unk]", ""),
        ("four uh five", "unfinished"),
        ("five one one five", "unfinished"),
        ("four and five", "meaning numbers wait_s bare"),
        ("[need] [need] double sixes", ""),
        ("[not] [um] give dice to tom", ""),
        ("four five [minutes]", ""),
    ],
)
def test_what_some_words_amount_to(said, traits):
    found = {name for name, value in read(said)._asdict().items() if value}
    assert found - {"kind", "places"} == set(traits.split())


def test_a_call_is_found_among_chatter_and_placed():
    reading = read("[unk] rolled four and five [unk] [unk]")
    assert (reading.meaning, reading.places, reading.kind) == (do.Roll((4, 5)), range(1, 5), "roll")


def test_a_short_answer_is_awaited_only_while_its_question_is_open():
    assert read("sam").meaning is None
    reading = read("sam", Topic.HAT)
    assert (reading.meaning, reading.awaited) == (do.Pick(("Sam",)), True)


def test_the_unknown_words_of_a_rule_are_left_for_dictation():
    places, command = read("the rule is [unk] [unk]", Topic.RULE).dictated
    assert (places, command("speak french")) == (range(3, 5), do.MakeRule("speak french"))


def test_what_follows_from_now_on_counts_only_if_dictation_finds_a_rule_in_it():
    places, command = read("from now on a four [unk] [unk]").dictated
    assert places == range(3, 7)
    assert isinstance(command("a four and a two makes you thumb master"), do.Teach)
    assert command("i work from home") is None
