"""Sound that comes unevenly: from pipes, and from phones over a network."""

import threading
import time
from collections import deque
from itertools import islice
from types import SimpleNamespace

import numpy as np
import pytest

from voice.audio import BLOCK, RATE, AudioError
from voice.devices.microphone import Timed
from voice.echo.filter import EchoFilter
from voice.echo.remover import EchoGate, EchoRemover
from voice.microphones.live import LiveMicrophones
from voice.microphones.phone import Phone, Piece
from voice.microphones.recorded import as_they_come
from voice.synthesis.voice import Voice

NOISE = np.random.default_rng(0).normal(0, 0.01, 8 * RATE).astype(np.float32)
PIECE = 800


def piece(start, length=PIECE, sound=NOISE, arrived=0.0):
    return Piece("a", "Sam", RATE, start, sound[start : start + length], arrived)


def heard(pieces, echo=None):
    phone = Phone(pieces[0], echo or EchoRemover(None, EchoGate()))
    return np.concatenate([block for each in pieces for block in phone.blocks(each)])


def test_lost_sound_becomes_silence_and_sound_sent_twice_is_heard_once():
    sound = heard([piece(0), piece(1600), piece(1600), piece(2000, 1200)])
    assert sound == pytest.approx(np.concatenate([NOISE[:800], np.zeros(800), NOISE[1600:3200]]), abs=1e-3)


def test_a_reloaded_page_starts_afresh():
    phone = Phone(piece(5 * RATE), EchoRemover(None, EchoGate()))
    assert [phone.is_continued_by(piece(start)) for start in (5 * RATE + PIECE, 0)] == [True, False]


@pytest.mark.parametrize("method", [EchoFilter, EchoGate])
@pytest.mark.linux
def test_the_referees_voice_is_removed_even_from_sound_that_the_network_held_up(method):
    with Voice() as voice:
        said = voice.samples("Rolled four and five. Tom drinks. Alex rolls.")
    played = np.pad(said, (2 * RATE, len(NOISE)))[: len(NOISE)]
    sound = NOISE / 10 + np.roll(played, RATE // 5) / 3
    log = deque(Timed(number * BLOCK / RATE, block) for number, block in enumerate(played.reshape(-1, BLOCK)))
    times = {start: (start + PIECE) / RATE for start in range(0, len(sound), PIECE)}
    pieces = [piece(start, sound=sound, arrived=5 if 2 < at < 5 else at) for start, at in times.items()]
    left = heard(pieces, EchoRemover(SimpleNamespace(follow=lambda: log), method()))
    assert np.abs(left).max() < np.abs(sound).max() / 20


def test_the_stream_goes_on_in_silence_when_the_only_phone_stops_and_then_forgets_it(monkeypatch):
    monkeypatch.setattr("voice.microphones.live.IDLE_S", 0.05)
    live = LiveMicrophones(None)
    blocks = live.blocks()
    live.receive(piece(0, arrived=time.monotonic()))
    sound = np.concatenate(list(islice(blocks, 8)))
    assert sound == pytest.approx(np.pad(NOISE[:PIECE], (0, 3 * BLOCK)), abs=1e-3)
    assert [state.owner for state in live.states.values()] == ["Sam"]
    monkeypatch.setattr("voice.microphones.live.GONE_S", 0)
    list(islice(blocks, 10))
    assert not live.states


def test_a_listener_that_has_fallen_behind_skips_the_phones_old_sound():
    live = LiveMicrophones(None)
    live.receive(piece(0, arrived=time.monotonic() - 10))
    live.receive(piece(RATE, arrived=time.monotonic()))
    assert next(live.blocks()) == pytest.approx(NOISE[RATE:][:BLOCK], abs=1e-3)


def test_pipes_are_read_in_step_and_one_that_stalls_holds_up_no_other():
    going_on = threading.Event()

    def stalling():
        yield from range(2)
        going_on.wait(30)
        yield from range(2, 6)

    arrivals = as_they_come({"": range(5), "Sam": stalling()})
    assert list(islice(arrivals, 7)) == [("", 0), ("Sam", 0), ("", 1), ("Sam", 1), ("", 2), ("", 3), ("", 4)]
    going_on.set()
    assert list(arrivals) == [("Sam", number) for number in range(2, 6)]


def test_a_pipes_fault_is_raised():
    def damaged():
        yield 0
        raise AudioError("It is damaged.")

    with pytest.raises(AudioError, match="damaged"):
        list(as_they_come({"": range(1000), "Sam": damaged()}))
