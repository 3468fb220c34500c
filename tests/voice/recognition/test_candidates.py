import pytest

from simulation.scripted import candidate, decoded, read
from voice.recognition.candidates import Prior, candidates, total


def test_talk_is_no_candidate():
    assert not [*candidates([decoded(("nice one", 0), ("[unk]", -1))], read, lambda *_: Prior())]


def test_a_call_that_talk_beats_is_still_a_candidate_with_its_share():
    assert total(candidate(("[unk]", 0), ("four five", -2)).wordings) == pytest.approx(0.12, abs=0.01)


def test_wordings_of_one_meaning_add_up():
    found = candidate(("four one", 0), ("four five", -0.5), ("five four", -0.5), numbers=(4, 4))
    assert (found.reading.meaning, found.text, len(found.rivals)) == ((4, 5), "four five", 1)


@pytest.mark.parametrize(("numbers", "meaning"), [((5, 4), (4, 5)), ((4, 1), (1, 4))])
def test_the_speech_networks_numbers_choose_among_close_transcripts(numbers, meaning):
    assert candidate(("four one", 0), ("four five", -1), numbers=numbers).reading.meaning == meaning


def test_what_is_expected_gains_on_its_rivals():
    def expect(reading, _):
        return Prior(3 * (reading.meaning == (4, 5)))

    (found,) = candidates([decoded(("four one", 0), ("four five", -1), numbers=(4, 4))], read, expect)
    assert (found.reading.meaning, found.prior.log_odds) == ((4, 5), 3)


def test_starts_that_give_one_meaning_share_their_chances():
    starts = [decoded(("four five", 0), began=0.5), decoded(("oh four five", 0), start=0.6, began=0.3)]
    starts.append(decoded(("undo", 0), start=1.5, began=0.2))
    found = candidates(starts, read, lambda *_: Prior())
    assert [it.utterance.began for it in found] == pytest.approx([0.8, 0.8, 0.2])
