"""PortAudio as it is documented to behave on Windows and macOS."""

import sys
import threading
from itertools import islice
from types import SimpleNamespace

import numpy as np
import pytest

from simulation.soundcard import until
from voice.audio import BLOCK, RATE
from voice.devices import discovery, portaudio
from voice.devices.discovery import Kind
from voice.devices.microphone import Microphone
from voice.devices.speaker import Speaker
from voice.synthesis.voice import Voice

HOSTS = ["MME", "Windows DirectSound", "Windows WASAPI", "Windows WDM-KS"]
ARRAY = "Microphone Array (Realtek(R) Audio)"
LISTED = [  # host, name, inputs, outputs
    (0, "Microsoft Sound Mapper - Input", 2, 0),
    (0, ARRAY[:31], 2, 0),
    (0, "Speakers (Realtek(R) Audio)", 0, 2),
    (1, ARRAY, 2, 0),
    (2, ARRAY, 2, 0),
    (3, "Microphone Array ()", 2, 0),
    (3, "Speakers ()", 0, 2),
]


class Windows:
    """Stands in for the sounddevice module."""

    class PortAudioError(Exception):
        pass

    default = SimpleNamespace(hostapi=0)

    def __init__(self):
        self.denied, self.opened, self.closable = False, [], threading.Event()
        self.closable.set()

    def query_hostapis(self, index):
        devices = [number for number, (host, *_) in enumerate(LISTED) if host == index]
        return dict(name=HOSTS[index], devices=devices, default_input_device=1, default_output_device=2)  # noqa: C408

    def query_devices(self, index):
        _, name, inputs, outputs = LISTED[index]
        found = {"index": index, "name": name, "default_samplerate": 44100.0}
        found |= {"max_input_channels": inputs, "max_output_channels": outputs}
        return found | {"default_low_input_latency": 0.09, "default_low_output_latency": 0.09}

    def open(self, **settings):
        if self.denied:
            cause = "Error opening InputStream: Unanticipated host error"
            raise self.PortAudioError(cause, -9999, (0, 1, "Undefined external error."))
        self.opened.append(
            SimpleNamespace(**settings, start=lambda: None, close=lambda: self.closable.wait(30))
        )
        return self.opened[-1]

    InputStream = OutputStream = open

    def hear(self, level, seconds=BLOCK / RATE):
        frames = np.random.default_rng(0).normal(0, level, (round(seconds * RATE), 2))
        self.opened[-1].callback(frames.astype(np.float32))


@pytest.fixture
def windows(monkeypatch):
    windows = Windows()
    monkeypatch.setattr(portaudio, "library", lambda: windows)
    monkeypatch.setattr(portaudio, "restart", lambda: None)
    return windows


@pytest.mark.parametrize("name", [None, "microphone array", ARRAY])
def test_a_device_is_chosen_within_the_default_host_api(windows, name):
    assert discovery.find(Kind.MICROPHONE, name).index == 1
    assert discovery.names(discovery.Kind.SPEAKER) == ["Speakers (Realtek(R) Audio)"]


def test_a_speaker_gets_the_buffer_that_it_needs(windows):
    with Speaker(Voice(), None, print):
        assert windows.opened[0].latency == 0.09


@pytest.mark.parametrize(("platform", "latency"), [("win32", 0.1), ("darwin", 0.09)])
def test_a_microphone_gets_headroom_only_where_that_adds_no_delay(windows, monkeypatch, platform, latency):
    monkeypatch.setattr(sys, "platform", platform)
    with Microphone(None, print):
        assert windows.opened[0].latency == latency


def test_a_speaker_is_never_sent_exact_silence(windows):
    with Speaker(Voice(), None, print):
        for _ in range(3):
            windows.opened[0].callback(frames := np.zeros((BLOCK, 1), np.float32))
    assert 2**-15 < np.abs(frames).max() < 0.001


def test_a_denied_microphone_gets_the_privacy_hint_and_is_taken_once_allowed(windows, monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    windows.denied, troubles = True, []
    with Microphone(None, troubles.append) as microphone:
        assert "Settings > Privacy & security > Microphone" in troubles[0]
        assert not next(microphone.blocks()).block.any()
        windows.denied = False
        until(lambda: windows.opened, "another try")
        until(lambda: windows.hear(0.1) or microphone.working, "the microphone")
    assert troubles[1:] == [""]


def test_a_stream_that_never_closes_is_left_behind(windows):
    windows.closable.clear()
    Microphone(None, print).close()
    assert any(thread.name == "closing" for thread in threading.enumerate())
    with Microphone(None, print) as another:
        assert another.working
        assert len(windows.opened) == 2
        windows.closable.set()


@pytest.mark.parametrize(
    ("heard", "dead"),
    [
        ([(0, 4)], True),
        ([(0.1, 1), (0, 15)], False),
        ([(0.1, 1), (0, 21)], True),
        ([(0, 1), (0.1, 1), (0, 100), (0.1, 1), (0, 100)], False),
        ([(0, 1), (0.1, 1), (0, 121)], True),
    ],
    ids=["muted at first", "a pause", "muted later", "a gate", "a gate, muted later"],
)
def test_a_noise_gate_is_not_taken_for_a_dead_microphone(windows, heard, dead):
    troubles = []
    with Microphone(None, troubles.append) as microphone:
        for level, seconds in heard:
            windows.hear(level, seconds)
        list(islice(microphone.blocks(), sum(seconds for _, seconds in heard) * RATE // BLOCK))
    assert any("only silence" in trouble for trouble in troubles) == dead
