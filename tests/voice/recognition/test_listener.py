"""The stages together, with scripted utterances and transcripts."""

import pytest

from simulation.scripted import heard, listen, utterance
from voice.recognition.candidates import Prior
from voice.recognition.judge import State

FOUR_FIVE = heard(("four five", 0.99))
TOSS_UP = heard(("four five", 0.55), ("four one", 0.44))


def outcomes(said, **how):
    return [(it.candidate.text, it.state) for it in listen(said, **how)[0]]


def test_a_clear_call_is_transcribed_once_and_acted_on_once_and_soon():
    (decision,), transcribed = listen({utterance(): FOUR_FIVE})
    assert (decision.state, transcribed) == (State.ACTED, 1)
    assert decision.at < 2.2


def test_a_doubtful_call_is_transcribed_twice_and_asked_about_once_with_its_rival():
    (decision,), transcribed = listen({utterance(): TOSS_UP}, prior=Prior(3))
    assert (decision.state, decision.runner_up.text, transcribed) == (State.ASKED, "four one", 2)


def test_a_call_that_is_barred_is_ignored_once():
    assert outcomes({utterance(): FOUR_FIVE}, prior=Prior(barred="no")) == [("four five", State.IGNORED)]


def test_talk_gets_no_decision_and_an_unlikely_utterance_no_transcript():
    assert listen({utterance(): heard(("nice hat", 0.9))}) == ([], 1)
    assert listen({utterance(ended=0.05): FOUR_FIVE}) == ([], 0)


@pytest.mark.parametrize(("together", "calls"), [("come on, four five", []), ("four five", [State.ACTED])])
def test_after_a_lull_two_utterances_are_one_if_the_transcriber_writes_them_as_one(together, calls):
    said = {utterance(1, 1.5): heard(("come on", 0.99)), utterance(2.1, 3): FOUR_FIVE}
    said[utterance(1, 3, began=0)] = heard((together, 0.9))
    assert [state for _, state in outcomes(said)] == calls


def test_quiet_after_a_call_ends_it_though_the_finder_is_unsure():
    assert outcomes({utterance(ended=0.1): heard(("four five", 0.9))}) == [("four five", State.ACTED)]


def test_a_call_that_waits_is_not_lost_to_the_next_speaker():
    said = {utterance(): heard(("undo that", 0.99)), utterance(2.05, 2.4): heard(("hey", 0.9))}
    assert outcomes(said) == [("undo that", State.ACTED)]


def test_a_call_that_waits_is_dropped_if_its_speaker_went_on():
    said = {utterance(): heard(("undo that", 0.99)), utterance(1, 2.4): heard(("undo that knot", 0.9))}
    assert State.ACTED not in dict(outcomes(said)).values()


def test_words_that_were_answered_are_not_cut_again():
    first, second = listen({utterance(): FOUR_FIVE, utterance(1, 3.5): FOUR_FIVE}, prior=Prior(due=True))[0]
    assert second.candidate.utterance.start > first.candidate.utterance.end


@pytest.mark.parametrize(("pause_s", "calls"), [(1.3, [("three and four", State.ACTED)]), (2, [])])
def test_a_call_may_have_a_pause_in_it(pause_s, calls):
    halves = {utterance(): heard(("three", 0.99)), utterance(2 + pause_s, 5): heard(("and four", 0.99))}
    assert outcomes(halves) == calls


def test_half_a_roll_waits_for_a_second_half_that_follows_it():
    halves = {utterance(): heard(("rolled three", 0.99)), utterance(2.5, 3.2): heard(("and four", 0.99))}
    assert outcomes(halves, prior=Prior(due=True)) == [("rolled three and four", State.ACTED)]


def test_a_call_that_waits_is_not_lost_to_a_later_noise_that_is_ignored():
    said = {
        utterance(): heard(("undo that", 0.99)),
        utterance(2.1, 2.4): heard(("four five", 0.02), whole=0.01),
    }
    assert outcomes(said) == [("undo that", State.ACTED)]


@pytest.mark.parametrize(("behind_s", "transcribed"), [(0, 3), (1, 1), (2, 0)])
def test_a_listener_that_is_behind_does_less(behind_s, transcribed):
    said = {utterance(): TOSS_UP, utterance(4, 8): heard(("a long story", 0.9))}
    assert listen(said, behind_s)[1] == transcribed
