"""The echo filter in simulated rooms, judged by what the real recogniser makes of its output."""

from itertools import cycle
from pathlib import Path

import numpy as np
import pytest
import soxr

from grammar.names import read_seats
from grammar.parsing.parser import Moment
from simulation.soundcard import above, loudness, reverberant
from threeman.sound.hearing import calls_in, open_finder
from voice import files
from voice.audio import BLOCK, RATE
from voice.echo.filter import TAIL, EchoFilter
from voice.synthesis.voice import Voice

NOISE = 0.001
pytestmark = pytest.mark.linux  # the rooms and levels are chosen for eSpeak's voice

CALL = Path(__file__).parents[3] / "audio_fixtures/calls/rolled-four-and-five.ogg"


def seconds(count):
    return round(count * RATE)


@pytest.fixture(scope="module")
def hear(model):
    finder = open_finder(model)
    return lambda sound: list(
        calls_in(sound.reshape(-1, BLOCK), finder, read_seats("Sam,Alex,Tom"), Moment())
    )


@pytest.fixture(scope="module")
def rolls():
    """Announcements that are calls word for word, 2 s apart after a second of silence."""
    with Voice(speed=0.8) as voice:
        said = [voice.samples(f"Rolled {dice}.") for dice in ("four and five", "one and six", "two and five")]
    return np.concatenate([np.zeros(RATE, np.float32), *(np.pad(s, (0, 2 * RATE - len(s))) for s in said)])


@pytest.fixture(scope="module")
def speech():
    """Seven seconds of announcing, with silence on either side."""
    with Voice() as voice:
        said = voice.samples("Three and six, Alex the Three Man drinks, Tom drinks, Maria rolls.")
    return np.pad(np.resize(said, seconds(7)), (RATE, seconds(1.5)))


def echo(played, gain=0.2, delay=0.1, rings=0.0):
    response = np.pad(reverberant(rings) if rings else [1.0], (seconds(delay) + 7, 0))
    size = len(played) + len(response)
    return gain * np.fft.irfft(np.fft.rfft(played, size) * np.fft.rfft(response, size), size)[: len(played)]


def noisy(sound):
    return (sound + np.random.default_rng(1).normal(0, NOISE, len(sound))).astype(np.float32)


def filtered(heard, played, bursts=(1,)):
    """`bursts` is how many of the speaker's blocks arrive with each of the microphone's."""
    room, due, out = EchoFilter(), list(played.reshape(-1, BLOCK)), []
    for block, count in zip(heard.reshape(-1, BLOCK), cycle(bursts)):
        out += room.feed(block, due[:count])
        del due[:count]
    return np.concatenate(out)


def after(change, first, second):
    return np.concatenate([first[: seconds(change)], second[seconds(change) :]])


ROOMS = {
    "loud": lambda played: echo(played, gain=1),
    "faint": lambda played: echo(played, gain=0.05),
    "late": lambda played: echo(played, delay=0.5),
    "ringing": lambda played: echo(played, delay=0.3, rings=0.3),
    "distorting": lambda played: echo(np.tanh(3 * played)),
    "drifting": lambda played: echo(soxr.resample(played, RATE, RATE + 3)[: len(played)]),
    "turned up": lambda played: after(5, echo(played, gain=0.03), echo(played, gain=0.5)),
    "headphones pulled out": lambda played: after(5, 0 * played, echo(played)),
    "delay jumps": lambda played: after(5, echo(played, delay=0.05), echo(played, delay=0.35)),
}


@pytest.mark.parametrize("room", ROOMS)
def test_an_echo_that_would_be_obeyed_is_not(hear, rolls, room):
    heard = noisy(ROOMS[room](rolls))
    assert hear(heard)
    assert hear(filtered(heard, rolls)) == []


def test_clatter_does_not_let_the_echo_in(hear, rolls):
    phase = np.arange(len(rolls)) % seconds(0.25)
    clatter = np.random.default_rng(2).normal(0, 0.3, len(rolls)) * (phase < seconds(0.03))
    between = echo(rolls) * (phase > seconds(0.05)) * (phase < seconds(0.23))
    out = filtered(noisy(echo(rolls) + clatter), rolls)
    assert abs(out @ between[: len(out)]) < 0.05 * (between @ between)


@pytest.mark.parametrize(
    ("gain", "delay", "rings", "decibels", "bursts"),
    [
        (0.1, 0.1, 0, 10, (1,)),
        (0.1, 0.3, 0.4, 10, (1,)),
        (0.1, 0.1, 0.4, 10, (4, 0, 0, 0)),
        (0.1, 0.1, 0, 3, (1,)),
        (0, 0, 0, 0, (1,)),  # headphones
    ],
)
def test_a_call_over_the_voice_is_heard(hear, speech, gain, delay, rings, decibels, bursts):
    call = above(decibels, 0.1 * loudness(speech), np.concatenate(list(files.blocks(CALL))))
    heard = echo(speech, gain, delay, rings)
    heard[seconds(3) : seconds(3) + len(call)] += call
    assert [sorted(c.command.dice) for c in hear(filtered(noisy(heard), speech, bursts))] == [[4, 5]]


def test_the_voice_is_replaced_by_the_rooms_noise_and_nothing_else_is_touched(speech):
    heard = noisy(echo(speech, gain=0.5))
    out = filtered(heard, speech)
    assert np.array_equal(out[:RATE], heard[:RATE])
    assert np.array_equal(out[seconds(8) + TAIL * BLOCK :], heard[seconds(8) + TAIL * BLOCK :])
    levels = out[RATE : seconds(8)].reshape(-1, seconds(0.1)).std(axis=1)
    assert levels == pytest.approx(NOISE, rel=0.3)


@pytest.mark.parametrize("delay", [0.1, 0.4])
def test_no_syllable_escapes_as_announcements_start_and_stop(rolls, delay):
    played = np.tile(rolls, 2)
    out = filtered(noisy(echo(played, gain=1, delay=delay)), played)
    assert out.reshape(-1, BLOCK).std(axis=1).max() < 3 * NOISE


def test_it_is_deaf_only_until_it_has_heard_its_own_echo(speech):
    room, deaf = EchoFilter(), []
    for heard, played in zip(noisy(echo(speech)).reshape(-1, BLOCK), speech.reshape(-1, BLOCK), strict=True):
        room.feed(heard, [played])
        deaf.append(room.deaf)
    assert (any(deaf[:100]), deaf[101], any(deaf[200:])) == (False, True, False)
