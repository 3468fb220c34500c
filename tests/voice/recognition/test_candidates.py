import pytest

from simulation.scripted import cut, read
from voice.recognition.candidates import candidates


def by_text(*cuts, before=None):
    return {it.text: it for it in candidates(cuts, before, read)}


def test_wordings_of_one_call_add_up_and_other_calls_and_talk_stand_against_them():
    found = by_text(cut(("five four", 0.2), ("four five", 0.4), ("four one", 0.1), ("for fun", 0.25)))
    assert [*found] == ["four five", "four one"]
    assert found["four five"][3:7] == pytest.approx((0.6, 0.6, 0.1, 0.25))


def test_talk_is_no_candidate():
    assert not by_text(cut(("nice hat", 0.9)))


def test_starts_that_give_one_call_add_up_and_the_likelier_start_counts_for_more():
    found = by_text(
        cut(("four five", 1), began=0.5),
        cut(("oh, four five", 1), start=0.5, began=0.3),
        cut(("four one", 1), start=0.1, began=0.1),
    )
    assert found["four five"].chance > 6 * found["four one"].chance


@pytest.mark.parametrize(
    ("first", "then", "call"),
    [
        ("three", "and four", ["three and four"]),
        ("three", "four five", ["four five"]),
        ("hey", "and four", []),
    ],
)
def test_only_an_unfinished_call_is_joined_to_words_that_are_no_call_themselves(first, then, call):
    assert [*by_text(cut((then, 1)), before=cut((first, 1)))] == call
