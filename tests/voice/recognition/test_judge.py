"""The shipped judge, on scripted candidates."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simulation.scripted import cut, read
from voice.recognition.candidates import Prior, candidates
from voice.recognition.judge import Judge, State

SURE = ("four five", 0.99)


def decide(*transcripts, waited_s=0.6, prior=Prior(), **details):  # noqa: B008
    first, *_ = candidates([cut(*transcripts, **details)], None, read)
    return Judge.fitted().decide(first, prior, first.utterance.end + waited_s)


def test_a_clear_call_is_acted_on_at_once_unless_it_asks_for_time():
    assert decide(SURE, waited_s=0.15).state is State.ACTED
    assert decide(("undo that", 0.99), waited_s=0.15).state is State.WAITING


def test_an_unfinished_call_waits_for_the_talk_that_follows_it():
    first, *_ = candidates([cut(SURE)], None, read)
    halves = [
        first._replace(reading=first.reading._replace(unfinished=it), may_go_on=True) for it in (True, False)
    ]
    assert [Judge.fitted().decide(it, Prior(), 3.5).state for it in halves] == [State.WAITING, State.ACTED]


def test_a_toss_up_between_two_rolls_is_asked_about_however_expected_they_are():
    assert decide(("four five", 0.55), ("four one", 0.44), prior=Prior(9)).state is State.ASKED


def test_a_call_that_talk_fits_far_better_is_not_even_asked_about():
    assert decide(("four five", 0.1), ("for fun", 0.85), prior=Prior(9)).state is State.IGNORED


def test_a_roll_that_vosk_contradicts_needs_more_evidence():
    doubtful = ("four five", 0.7), ("four one", 0.2)
    assert decide(*doubtful, check="four five").state is State.ACTED
    assert decide(*doubtful, check="four one").state is not State.ACTED
    assert decide(("four five", 0.999), check="four one", prior=Prior(2)).state is State.ACTED


@pytest.mark.parametrize(
    ("transcripts", "details", "reason"),
    [
        ([("four five", 0.01), ("for fun", 0.98)], {}, "talk fits better"),
        ([SURE], {"ended": 0.003}, "speaker went on"),
        ([SURE], {"prior": Prior(barred="no throw was heard")}, "no throw was heard"),
    ],
)
def test_what_is_not_acted_on_has_its_reason(transcripts, details, reason):
    decision = decide(*transcripts, **details)
    assert (decision.state is State.ACTED, decision.reason) == (False, reason)


def test_a_doubtful_call_that_is_important_is_asked_about():
    even = Prior(-Judge.fitted().a_call)
    assert decide(SURE, prior=even).state is State.IGNORED
    assert decide(SURE, prior=even._replace(important=True)).state is State.ASKED


@settings(derandomize=True, max_examples=50, deadline=None)
@given(*[st.floats(0.01, 1)] * 3)
def test_no_doubt_counts_in_a_calls_favour(chance, began, ended):
    doubted = decide(("four five", chance), ("for fun", 1 - chance), began=began, ended=ended)
    assert doubted.chance <= decide(("four five", 1), began=1, ended=1).chance
