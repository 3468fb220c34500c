"""The measures, and the judge with its shipped weights."""

import pytest

from simulation.scripted import candidate
from voice.recognition.candidates import Prior
from voice.recognition.judge import TOSS_UP, Judge, State
from voice.recognition.measures import Doubts, measure
from voice.recognition.surroundings import Surroundings

JUDGE = Judge.fitted()
CLEAR = ("four five", 0)


def decided(found, waited_s=0.7):
    now = found.utterance.end + waited_s
    return JUDGE.decide(found, measure(found), now)


def test_every_doubt_has_a_cost_and_none_counts_in_a_calls_favour():
    assert set(JUDGE.costs) == set(Doubts._fields)
    assert all(cost > 0 for cost in JUDGE.costs.values())


@pytest.mark.parametrize(
    ("found", "doubt"),
    [
        (candidate(CLEAR, ended=0.01), "speaker_went_on"),
        (candidate(CLEAR, began=0.01), "speaker_began_earlier"),
        (candidate(CLEAR, kind="talk"), "sounds_like_talk"),
        (candidate(("[unk]", 0), ("four five", -4)), "talk_fits_better"),
        (candidate(("four one", 0), ("four five", -3)), "another_call_fits_too"),
        (candidate(CLEAR, numbers=(4, 6)), "other_numbers_fit_better"),
        (candidate(("[unk] four five", 0)), "words_before"),
        (candidate(("four five [unk]", 0)), "words_after"),
        (candidate(("four five", -45)), "unclear"),
        (candidate(CLEAR)._replace(around=Surroundings(voice_after=0.9)), "same_voice_after"),
        (candidate(CLEAR)._replace(around=Surroundings(lull=0, softer_db=10)), "softer_than_the_talk"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_doubt_is_measured_and_lowers_the_chance(found, doubt):
    clear, doubtful = decided(candidate(CLEAR)), decided(found)
    assert getattr(clear.doubts, doubt) < 0.02 < 0.3 < getattr(doubtful.doubts, doubt)
    assert doubtful.chance < clear.chance


def test_a_clear_roll_is_acted_on_at_once():
    assert decided(candidate(CLEAR), 0.15).state is State.ACTED


def test_a_call_that_may_go_on_waits_as_long_as_it_asks():
    undo = candidate(("undo", 0), kind="call")
    assert [decided(undo, waited_s).state for waited_s in (0.2, 0.6)] == [State.WAITING, State.ACTED]


def test_a_doubtful_call_waits_and_is_then_ignored_with_its_reason():
    cut_short = candidate(CLEAR, ended=0.002, prior=Prior(-2))
    assert decided(cut_short, 0.3).state is State.WAITING
    assert (decided(cut_short).state, decided(cut_short).reason) == (State.IGNORED, "speaker went on")


def test_a_toss_up_between_two_rolls_is_not_acted_on():
    assert (
        decided(candidate(("four one", 0), ("four five", 0), numbers=(4, 4), began=0.7)).state
        is not State.ACTED
    )


def test_a_toss_up_is_given_as_the_reason():
    either = candidate(("four one", 0), ("four five", 0), numbers=(4, 4), prior=Prior(5))
    assert decided(either).reason == TOSS_UP


def test_a_roll_that_was_surely_called_but_not_surely_heard_is_asked_about():
    either = candidate(("four one", -25), ("four five", -25), numbers=(4, 4), prior=Prior(1))
    assert decided(either).state is State.ASKED


def test_a_barred_call_is_ignored_however_clear():
    decision = decided(candidate(CLEAR, prior=Prior(9, barred="no throw")))
    assert (decision.state, decision.reason) == (State.IGNORED, "no throw")


def test_an_important_call_is_asked_about_on_less():
    def states(important):
        priors = (Prior(-half / 2, important=important) for half in range(40))
        return [decided(candidate(CLEAR, prior=prior)).state for prior in priors]

    assert states(True).count(State.IGNORED) < states(False).count(State.IGNORED)
    assert states(True).count(State.ACTED) == states(False).count(State.ACTED)
