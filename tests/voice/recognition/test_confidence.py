import numpy as np
import pytest

from grammar.network.vocabulary import Reading
from voice.recognition.confidence import Belief, Judge, Weights
from voice.recognition.evidence import SIGNS, Evidence
from voice.recognition.listener import Heard
from voice.recognition.recogniser import Word

NOTHING = Evidence(**dict.fromkeys(Evidence._fields, 0) | {"constant": 1})
UNWEIGHED = {"constant", "lead_in_talk"}  # which only rules a phrase out
BY_LEAD = Weights({"lead": 1}, *[{"constant": 9}] * 3)


def heard(lead, start=0, meaning="four and five", last=True, margin=6, cue=0):
    evidence = NOTHING._replace(lead=lead, margin=margin, cue_before=cue)
    return Heard(
        (Word("", start, start + 1),), Reading(meaning), evidence, last, np.zeros(0), start, start + 1
    )


def test_every_measure_has_a_weight_of_its_own_sign():
    assert {name for signs in SIGNS.values() for name in signs} == set(Evidence._fields) - UNWEIGHED
    for question, weights in Weights.fitted()._asdict().items():
        assert weights.keys() == {*SIGNS[question], "constant"}
        assert [name for name, sign in SIGNS[question].items() if sign * weights[name] < 0] == []


def test_a_doubt_waits_for_the_last_look():
    assert [Judge(BY_LEAD).belief(heard(3, last=last, margin=0)) for last in (False, True)] == [
        Belief.CHATTER,
        Belief.DOUBTFUL,
    ]


@pytest.mark.parametrize(
    ("lead", "again", "belief"),
    [
        (-0.5, {"start": 3}, Belief.SURE),
        (-0.5, {"start": 30}, Belief.CHATTER),
        (-0.5, {"start": 3, "meaning": "four and six"}, Belief.CHATTER),
        (-0.5, {"start": 3, "cue": 1}, Belief.CHATTER),
        (-6, {"start": 3}, Belief.CHATTER),
    ],
    ids=["the same", "much later", "another call", "a wish", "plain chatter"],
)
def test_a_call_that_got_no_answer_adds_to_the_evidence_for_its_repeat(lead, again, belief):
    judge = Judge(BY_LEAD)
    assert judge.belief(heard(lead)) is Belief.CHATTER
    assert judge.belief(heard(lead, **again)) is belief
