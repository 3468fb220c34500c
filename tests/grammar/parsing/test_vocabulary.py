from collections import defaultdict
from functools import cache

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


@cache
def best(words, here=0, barred=None):
    """The chance of the likeliest way in which the network can report these words, and that way."""
    ways = [(0, ())]
    for there, said, reported, chance in ARCS[here]:
        if there is None and not words:
            ways.append((chance, ()))
        elif there is not None and ((said,) == words[:1] or (not said and (here, there) != barred)):
            odds, rest = best(words[1:], there) if said else best(words, there, (there, here))
            ways.append((chance * odds, (reported,) * bool(said) + rest))
    return max(ways)


def likeliest(text):
    return list(best(tuple(spelling(text.replace("Tom's", "Tom 's"))))[1])


@pytest.mark.parametrize("phrase", [p for p in PHRASES if p.weight >= 1], ids=lambda phrase: phrase.example)
def test_a_common_example_is_likelier_as_its_phrase_than_as_chatter(phrase):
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
        ("rolled double fours", True, False, False),
        ("four five", True, False, True),
        ("give the dice to sam", True, False, True),
        ("rolled a four", True, True, True),
        ("give the dice to", False, True, False),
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
