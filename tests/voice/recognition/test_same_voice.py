"""The real network, on synthetic voices that it was not trained on."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simulation.table import ROOT
from simulation.voices import HISS, silence, trimmed
from voice import files
from voice.recognition.same_voice import said_more


def speech(name):
    sound = np.concatenate(list(files.blocks(ROOT / "audio_fixtures" / f"{name}.ogg")))
    return trimmed(sound * (abs(sound) > abs(sound).max() / 200))


def sides(before, words, after):
    sound = np.concatenate([before, words, after])
    sound += HISS * np.random.default_rng(0).standard_normal(len(sound), np.float32)
    return said_more(sound, len(before), len(before) + len(words))


CALL, OTHER, QUIET = speech("calls/rolled-four-and-five"), speech("faults/nothing-around-it"), silence(0.8)
BESIDE = {"silence": QUIET, "another speaker": np.r_[silence(0.1), OTHER, silence(0.1)]}


@pytest.mark.parametrize("beside", BESIDE)
def test_more_is_likelier_at_any_cut_within_a_call_than_at_its_edges(beside):
    before, after = sides(BESIDE[beside], CALL, BESIDE[beside])
    assert max(before, after) < 0
    for fifths in range(1, 5):
        head, tail = np.split(CALL, [len(CALL) * fifths // 5])
        assert sides(QUIET, head, tail)[1] > after
        assert sides(head, tail, QUIET)[0] > before


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.integers(0, 3000), st.integers(0, 3000), st.integers(0, 3000), st.sampled_from([0, 1e-6, 1]))
def test_any_span_of_any_sound_has_odds(length, start, end, level):
    assert np.isfinite(said_more(CALL[:length] * level, min(start, length), min(end, length))).all()
