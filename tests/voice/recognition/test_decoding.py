import numpy as np
import pytest

from simulation.scripted import transcript, utterance
from voice.audio import RATE
from voice.recognition.decoding import KEPT_S, VOWEL_LEVEL, Decoder, RecentSound
from voice.recognition.settings import SETTINGS


def recent(seconds, level=0.1):
    sound = RecentSound()
    for _ in range(seconds):
        sound.add(level * np.random.default_rng(0).standard_normal(RATE, np.float32))
    return sound


def starts_decoded(*steps):
    starts = []
    decoder = Decoder(lambda _, start: starts.append(start) or [transcript("undo")], recent(4), SETTINGS)
    last = [[*decoder.decode([each])] for each in steps][-1]
    return [round(start + SETTINGS.margin_s, 2) for start in starts], last


@pytest.mark.parametrize("level", [0.001, 0.5])
def test_a_cut_has_its_margins_its_time_and_the_recognisers_level(level):
    sound, start = recent(KEPT_S + 8, level).cut(utterance(17, 18), 0.25)
    assert (len(sound) / RATE, start) == (1.5, 16.75)
    assert sound.std() == pytest.approx(VOWEL_LEVEL, rel=0.1)


def test_an_utterance_is_decoded_once_and_keeps_the_latest_chances():
    starts, (last,) = starts_decoded(utterance(ended=0.4), utterance(1.03, 2.03, ended=0.9))
    assert (starts, last.utterance.ended) == ([1], 0.9)


def test_another_edge_is_decoded_afresh():
    assert starts_decoded(utterance(), utterance(start=0.5))[0] == [1, 0.5]


@pytest.mark.parametrize(
    ("kind", "ended", "is_decoded"), [("roll", 0.1, True), ("talk", 0.1, False), ("talk", 0.9, True)]
)
def test_what_sounds_like_a_call_is_decoded_on_less(kind, ended, is_decoded):
    assert bool(starts_decoded(utterance(ended=ended, kind=kind))[0]) == is_decoded
