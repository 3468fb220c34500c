from itertools import pairwise

import numpy as np
import pytest

from simulation.dice import drums, other_sound, throw
from simulation.rooms import in_a_room
from simulation.table import ROOT
from voice import files
from voice.audio import BLOCK, RATE
from voice.clatter import STEP, ClatterDetector, Network

GAP_S = 3


def reports(sound):
    """Each clatter, with the second at which it was reported."""
    detector, sound = ClatterDetector(), sound.astype(np.float32)
    ends = range(BLOCK, len(sound), BLOCK)
    return [(found, end / RATE) for end in ends if (found := detector.add(sound[end - BLOCK : end]))]


def clear(sound):
    return [clatter for clatter, _ in reports(sound) if clatter.log_odds > 0]


def spaced(make, count, hiss=0.001):
    """In a room, with the first sound at GAP_S and each later one GAP_S after the last."""
    rng = np.random.default_rng(1)
    track = rng.normal(0, hiss, (count + 1, GAP_S * RATE))
    for row in track[1:]:
        sound = in_a_room(make(rng), rng)[: len(row)]
        row[: len(sound)] += sound * 0.03 / sound.std()
    return track.ravel()


@pytest.fixture(scope="module")
def talk():
    paths = sorted((ROOT / "audio_fixtures/chatter").glob("*.ogg"))
    sound = np.concatenate([block for path in paths for block in files.blocks(path)])
    return sound * 0.03 / sound.std()


def test_each_throw_is_reported_once_soon_and_with_its_start():
    found = [(clatter, when) for clatter, when in reports(spaced(throw, 20)) if clatter.log_odds > -1]
    starts = GAP_S * np.arange(1, 21)
    assert [clatter.at for clatter, _ in found] == pytest.approx(starts, abs=0.25)
    assert np.median([when for _, when in found] - starts) < 0.72
    assert sum(clatter.log_odds > 0 for clatter, _ in found) >= 18


def test_throws_are_heard_under_talk_as_loud_as_they_are(talk):
    sound = spaced(throw, 20)
    times = np.array([clatter.at for clatter, _ in reports(sound + np.resize(talk, len(sound)))])
    assert sum(abs(times - GAP_S * count).min() < 0.3 for count in range(1, 21)) >= 19


def test_a_minute_of_talk_is_seldom_taken_for_a_throw(talk):
    assert len(clear(talk)) <= 1


@pytest.mark.xfail(strict=True, reason="A known limit: the network has only heard drums behind other sound.")
def test_drums_are_not_throws():
    assert not clear(spaced(lambda rng: drums(rng, GAP_S), 10))


def test_most_glasses_coins_claps_and_knocks_are_not_taken_for_throws():
    assert len(clear(spaced(other_sound, 50))) <= 10


@pytest.mark.parametrize("gain", [0.03, 10])
def test_the_level_makes_no_difference(gain):
    sound = spaced(throw, 5)
    assert np.array(clear(gain * sound)) == pytest.approx(np.array(clear(sound)), abs=0.1)


def test_digital_silence_and_its_edges_get_less_than_one_chance_in_seven():
    silence, hiss = np.zeros(3 * RATE), np.random.default_rng(0).normal(0, 0.01, 3 * RATE)
    assert not [it for it, _ in reports(np.concatenate([silence, hiss, silence])) if it.log_odds > -1.8]
    assert not reports(hiss)


def test_throws_are_heard_through_a_noise_gate():
    assert len(clear(spaced(throw, 10, hiss=0))) >= 9


def test_the_network_gives_the_same_however_the_stream_is_cut():
    sound = spaced(throw, 1).astype(np.float32)
    at_once, in_parts = Network(), Network()
    for network in (at_once, in_parts):
        network.log_odds(sound[:STEP])
    cuts = STEP * np.array([1, 2, 5, 90, 97, 180])
    parts = [in_parts.log_odds(sound[start:end]) for start, end in pairwise(cuts)]
    assert np.concatenate(parts) == pytest.approx(at_once.log_odds(sound[STEP : cuts[-1]]), abs=0.01)
