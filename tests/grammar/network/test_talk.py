from collections import defaultdict
from functools import cache

import pytest

from engine.game import Seat
from grammar.network.talk import network
from grammar.network.vocabulary import Vocabulary
from grammar.parsing.parser import Moment, Parser
from grammar.phrases.catalogue import PHRASES
from grammar.words import spelling

NAMES = ["Sam", "Tom", "Alex", "Maria"]
PARSER = Parser([Seat(name) for name in NAMES])
ARCS = defaultdict(list)
for here, there, said, *arc in network([name.lower() for name in NAMES]):
    ARCS[here, said].append((there, *arc))


@cache
def best(words, here=0):
    """The chance of the likeliest way in which the network can report these words, and that way."""
    ways = [(0, ())]
    for said in {"", *words[:1]}:
        for there, reported, chance in ARCS[here, said]:
            if there is not None:
                odds, rest = best(words[bool(said) :], there)
                ways.append((chance * odds, (reported,) * bool(said) + rest))
            elif not words:
                ways.append((chance, ()))
    return max(ways)


def likeliest(text):
    return best(tuple(spelling(text.replace("Tom's", "Tom 's"))))[1]


@pytest.mark.parametrize(
    "phrase",
    [p for p in PHRASES if p.weight >= 1 and "<text>" not in p.template and "<newcomer>" not in p.template],
    ids=lambda phrase: phrase.example,
)
def test_a_common_example_is_likelier_as_its_phrase_than_as_chatter(phrase):
    moment = Moment(frozenset(phrase.topics[:1]))
    assert Vocabulary(PARSER, moment).read(likeliest(phrase.example)).meaning == PARSER.parse(
        phrase.example, moment
    )


@pytest.mark.parametrize(
    ("said", "reported"),
    [
        ("four five nine", "four five [number]"),
        ("long cold night for two", "[unk] [unk] [unk] for two"),
        ("sam broke the window", "sam broke the [unk]"),
        ("road tree and sick", "rolled three and six"),
        ("two fours", "two fours"),
        (
            "long cold night rolled four and five with my sister",
            "[unk] [unk] [unk] rolled four and five [unk] [unk] [unk]",
        ),
        ("okay four and five mate", "[um] four and five [um]"),
        ("come on double sixes", "[need] [need] double sixes"),
        ("not double fives", "[not] double fives"),
        ("oops four and six", "oops four and six"),
        ("one sec", "[unk] [unk]"),
    ],
)
def test_the_network_reports_what_the_parser_needs(said, reported):
    assert " ".join(likeliest(said)) == reported
