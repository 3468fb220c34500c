"""The speech network and its features, on synthetic recordings."""

import numpy as np
import pytest

from simulation.table import ROOT
from voice import files
from voice.audio import RATE
from voice.recognition.features import STEP, Features
from voice.recognition.speech import SpeechFinder


def sound(name):
    samples = np.concatenate(list(files.blocks(ROOT / "audio_fixtures" / f"{name}.ogg")))
    return samples[: len(samples) // STEP * STEP]


def surest(samples):
    """By the second in which it ends."""
    finder = SpeechFinder()
    found = [it for step in samples.reshape(-1, STEP) for it in finder.add(step)[:1] if it.ended > 0.5]
    return [*{round(it.end): it for it in sorted(found, key=lambda it: it.ended)}.values()]


def test_features_depend_neither_on_the_volume_nor_on_how_the_sound_arrives():
    samples, features = sound("faults/amid-banter"), Features()
    in_steps = np.vstack([features.add(step) for step in samples.reshape(-1, STEP)])
    np.testing.assert_allclose(Features().add(samples / 20), in_steps, atol=0.02)


def test_a_roll_has_its_edges_its_kind_and_its_numbers():
    samples = sound("faults/digital-silence")
    (found,) = surest(samples)
    assert (found.start, found.end) == pytest.approx((2, len(samples) / RATE - 2), abs=0.12)
    assert min(found.kinds["roll"], found.names((5, 4))) > 0.9


def test_a_call_is_told_from_the_talk_that_runs_up_to_it_and_on_from_it():
    (roll,) = [it for it in surest(sound("faults/amid-banter")) if it.kinds["roll"] > 0.5]
    assert roll.end - roll.start == pytest.approx(len(sound("faults/nothing-around-it")) / RATE, abs=0.2)


@pytest.mark.parametrize("level", [0, 0.001, 0.3])
def test_silence_and_hiss_hold_no_utterance(level):
    assert surest(level * np.random.default_rng(0).standard_normal(200 * STEP, np.float32)) == []
