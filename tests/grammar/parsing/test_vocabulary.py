from collections import defaultdict

import pytest

from engine import actions as do
from engine.game import Seat
from grammar.parsing.parser import Moment, Parser
from grammar.parsing.phrases import PHRASES, Topic
from grammar.parsing.vocabulary import NUMBER, OTHER, network, read
from grammar.words import spelling

NAMES = ["Sam", "Tom", "Alex", "Maria"]
PARSER = Parser([Seat(name) for name in NAMES])
ARCS = defaultdict(list)
for here, *arc in network([name.lower() for name in NAMES]):
    ARCS[here].append(arc)


def reports(words, here=0):
    """Every way in which the network can report these words, with its chance."""
    for there, said, reported, chance in ARCS[here]:
        if there is None and not words:
            yield (), chance
        elif there is not None and (not said or [said] == words[:1]):
            for rest, odds in reports(words[bool(said) :], there):
                yield (reported,) * bool(said) + rest, chance * odds


def likeliest(text):
    words = spelling(text.replace("Tom's", "Tom 's"))
    return list(max(reports(words), key=lambda each: each[1])[0])


@pytest.mark.parametrize("phrase", PHRASES, ids=lambda phrase: phrase.example)
def test_every_example_is_likelier_as_its_phrase_than_as_chatter(phrase):
    moment = Moment(frozenset(phrase.topics[:1]))
    said = phrase.example.replace("Maria joins", "someone joins")
    assert read(likeliest(said), PARSER, moment).match.phrase is phrase


@pytest.mark.parametrize(
    ("said", "reported"),
    [
        ("four five six", ["four", "five", NUMBER]),
        ("sam broke the window", ["sam", "broke", "the", OTHER]),
        ("road tree and sick", ["rolled", "three", "and", "six"]),
        ("five fours", ["five", "four"]),
        ("two fours", ["two", "fours"]),
    ],
)
def test_the_network_reports_what_the_parser_needs(said, reported):
    assert likeliest(said) == reported


@pytest.mark.parametrize(
    ("said", "complete", "unfinished", "open_ended"),
    [
        ("rolled four and five", True, False, False),
        ("four five", True, False, True),
        ("give the dice to sam", True, False, True),
        ("rolled a four", True, True, True),
        ("rolled four and", False, True, False),
        (f"rolled {OTHER}", False, False, False),
        ("four uh five", False, True, False),
        ("uh", False, False, False),
    ],
)
def test_words_are_complete_unfinished_or_foreign(said, complete, unfinished, open_ended):
    reading = read(said.split(), PARSER, Moment())
    assert (bool(reading.meaning), reading.unfinished, reading.open_ended) == (
        complete,
        unfinished,
        open_ended,
    )


def test_a_short_answer_is_awaited_only_while_its_question_is_open():
    assert read(["sam"], PARSER, Moment()).meaning is None
    reading = read(["sam"], PARSER, Moment(frozenset({Topic.HAT})))
    assert (reading.meaning, reading.awaited) == (do.Pick(("Sam",)), True)
