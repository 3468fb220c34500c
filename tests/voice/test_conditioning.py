import numpy as np
import pytest

from simulation.microphones import FAULTS, hum, mains
from simulation.soundcard import above, loudness
from simulation.table import ROOT
from voice import files
from voice.audio import BLOCK, RATE
from voice.conditioning import Conditioner
from voice.framing import Framer


@pytest.fixture(scope="module")
def speech():
    call = np.concatenate(list(files.blocks(ROOT / "audio_fixtures/calls/rolled-four-and-five.ogg")))
    calls = np.tile(np.pad(above(-26, 1, call), (RATE // 2, 0)), 3)
    return (calls + np.random.default_rng(0).normal(0, 0.001, len(calls))).astype(np.float32)


def conditioned(frames, conditioner=None):
    framer = Framer(RATE, conditioner)
    chunks = frames.astype(np.float32).reshape(len(frames) // BLOCK, BLOCK, -1)
    return np.concatenate([block for chunk in chunks for block in framer.feed(chunk)])


def error_db(found, wanted, start=RATE // 2):
    return 20 * np.log10(np.sqrt(np.mean((found - wanted)[start:] ** 2)) / loudness(wanted) + 1e-9)


@pytest.mark.parametrize("channels", [[1], [1, 1], [1, -1]])
def test_clean_sound_comes_through_exactly_and_at_once(speech, channels):
    assert np.array_equal(conditioned(np.outer(speech, channels)), speech)


def test_an_offset_is_gone_from_the_first_block(speech):
    assert error_db(conditioned(speech + 0.1), speech, start=0) < -30


@pytest.mark.parametrize("fault", [name for name in FAULTS if name.endswith("Hz")])
def test_the_mains_is_named_and_taken_out(speech, fault):
    conditioner = Conditioner()
    assert error_db(conditioned(FAULTS[fault](speech), conditioner), speech) < -15
    assert f"{conditioner.hum.hertz:.0f} Hz" in fault


@pytest.mark.parametrize(("hertz", "harmonics"), [(60, 30), (50.11, 150)])
def test_a_buzz_that_is_a_click_in_each_cycle_is_taken_out(speech, hertz, harmonics):
    phase = 2 * np.pi * hertz * np.arange(len(speech)) / RATE
    clicks = sum(np.cos(order * phase) for order in range(1, harmonics + 1))
    assert error_db(conditioned(speech + above(4, loudness(speech), clicks)), speech) < -15


def test_a_hum_can_come_and_go(speech):
    conditioner = Conditioner()
    conditioned(speech, conditioner)
    assert error_db(conditioned(hum(speech, 60), conditioner), speech, start=len(speech) // 2) < -15
    assert error_db(conditioned(speech, conditioner), speech, start=len(speech) // 2) < -30
    assert not conditioner.hum


def test_a_held_note_is_not_a_hum():
    note = (0.1 * mains(2 * RATE, 110, harmonics=10)).astype(np.float32)
    assert error_db(conditioned(note), note) < -60


def test_muting_a_faulty_microphone_gives_silence(speech):
    conditioner = Conditioner()
    conditioned(hum(speech, 50) + 0.1, conditioner)
    assert not conditioned(np.zeros(RATE), conditioner).any()
