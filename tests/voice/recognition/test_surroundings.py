import numpy as np
import pytest

from simulation.scripted import utterance
from voice.audio import RATE
from voice.recognition.decoding import RecentSound
from voice.recognition.surroundings import survey


def around(*stretches):
    """Of the second from 5 to 6, given the seconds and the level of each stretch of noise."""
    sound, chance = RecentSound(), np.random.default_rng(0)
    for seconds, level in stretches:
        sound.add(level * chance.standard_normal(round(seconds * RATE), np.float32))
    return survey(sound, utterance(5, 6))


ROOM, TALK = 0.001, 0.05


def test_a_lone_call_comes_in_a_lull_with_no_talk_after_it():
    found = around((5, ROOM), (1, TALK), (0.6, ROOM))
    assert (found.lull, found.talk_after, round(found.softer_db)) == (1, False, 0)


def test_talk_with_only_short_pauses_is_no_lull():
    found = around(*[(0.6, TALK), (0.4, ROOM)] * 5, (1, TALK), (0.2, ROOM), (0.4, TALK))
    assert (found.lull, found.talk_after) == (0, True)


def test_a_far_speaker_is_softer_than_the_loudest():
    assert around((3, ROOM), (2, TALK), (1, TALK / 4), (0.6, ROOM)).softer_db == pytest.approx(12, abs=1)
