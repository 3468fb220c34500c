"""The finder of utterances and its features, on synthetic recordings."""

import numpy as np
import pytest

from simulation.table import ROOT
from voice import files
from voice.audio import RATE
from voice.recognition.features import STEP, Features
from voice.recognition.finder import Finder
from voice.recognition.settings import SETTINGS


def sound(name):
    samples = np.concatenate(list(files.blocks(ROOT / "audio_fixtures" / f"{name}.ogg")))
    return samples[: len(samples) // STEP * STEP]


def surest(samples):
    """By the second in which it ends."""
    finder = Finder()
    found = [it for step in samples.reshape(-1, STEP) for it in finder.add(step)[:1] if it.ended > 0.5]
    return [*{round(it.end): it for it in sorted(found, key=lambda it: it.ended)}.values()]


def test_features_depend_neither_on_the_volume_nor_on_how_the_sound_arrives():
    samples, features = sound("faults/amid-banter"), Features()
    in_steps = np.vstack([features.add(step) for step in samples.reshape(-1, STEP)])
    np.testing.assert_allclose(Features().add(samples / 20), in_steps, atol=0.02)


def test_a_roll_has_its_edges():
    samples = sound("faults/digital-silence")
    (found,) = surest(samples)
    assert (found.start, found.end) == pytest.approx((2, len(samples) / RATE - 2), abs=0.12)


def test_a_call_is_told_from_the_talk_that_runs_up_to_it_and_on_from_it():
    length_s = len(sound("faults/nothing-around-it")) / RATE
    finder, start_s = Finder(), 3.25  # of the call
    found = [it for step in sound("faults/amid-banter").reshape(-1, STEP) for it in finder.add(step)[:1]]
    roll = max((it for it in found if abs(it.end - start_s - length_s) < 0.2), key=lambda it: it.ended)
    assert roll.start == pytest.approx(start_s, abs=0.2)
    assert roll.began * roll.ended > SETTINGS.min_early_chance


@pytest.mark.parametrize("level", [0, 0.001, 0.3])
def test_silence_and_hiss_hold_no_utterance(level):
    assert surest(level * np.random.default_rng(0).standard_normal(200 * STEP, np.float32)) == []
