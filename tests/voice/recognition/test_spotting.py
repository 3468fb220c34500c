import pytest

from grammar.network.vocabulary import Reading
from voice.recognition.recogniser import Word
from voice.recognition.spotting import Neighbours, Spot


def spot(start, end, meaning):
    alone = Neighbours(0, 0, 0, 0)
    return Spot((Word("", start, end),), Reading(meaning), alone, alone)


@pytest.mark.parametrize(
    ("later", "replaces"),
    [
        (spot(1, 2, "four and six"), True),
        (spot(1, 3, "four and five, no, six"), True),
        (spot(1.3, 1.7, "four and five"), True),
        (spot(1, 1.5, "four"), False),
        (spot(1.6, 2.5, "five two"), False),
        (spot(3, 4, "four and five"), False),
    ],
    ids=["reread", "goes on", "same call", "stops short", "runs into other talk", "said again"],
)
def test_a_phrase_is_still_weighed_unless_a_later_look_reads_all_of_it(later, replaces):
    assert later.replaces(spot(1, 2, "four and five")) is replaces
