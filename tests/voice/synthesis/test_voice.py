import subprocess
import sys
from importlib import import_module

import numpy as np
import psutil
import pytest
from platformdirs import user_cache_path

from models import voices
from simulation.soundcard import until
from voice.audio import BLOCK, RATE, AudioError
from voice.devices.speaker import PAUSE
from voice.synthesis.voice import Voice


@pytest.fixture
def voice():
    if sys.platform == "win32" and import_module("sounddevice").default.device[1] < 0:
        pytest.skip("Windows' voices cannot even write a file on a computer with no speaker")
    with Voice() as voice:
        yield voice


def worker(parent=None):
    (child,) = (c for c in psutil.Process(parent).children() if "worker.py" in " ".join(c.cmdline()))
    return child


@pytest.mark.linux
def test_an_ordinary_roll_is_announced_in_under_four_seconds(voice):
    sentences = ["Three and six.", "Alex, the Three Man, drinks.", "Tom drinks.", "Alex rolls."]
    assert 3 < (sum(len(voice.samples(sentence)) for sentence in sentences) + 3 * PAUSE * BLOCK) / RATE < 4


def test_a_sentence_has_no_silence_at_either_end(voice):
    blocks = np.abs(voice.samples("Tom drinks.").reshape(-1, BLOCK)).max(axis=1)
    assert min(blocks[0], blocks[-1]) > 0.005


def test_a_natural_voice_says_what_it_is_given(finder):
    with Voice(voices.locate("ljspeech", user_cache_path("threeman"))) as natural:
        samples = natural.samples("Four and five. Everyone drinks.")
    heard = finder.recognisers.transcriber.transcribe(np.pad(samples, RATE // 4), [])
    assert "everyone drinks" in heard.transcripts[0].text.lower()


def test_the_pace_can_change_between_sentences(voice):
    usual = voice.samples("Tom drinks.")
    voice.pace = 0.5
    assert len(voice.samples("Tom drinks.")) > 1.5 * len(usual)


@pytest.mark.linux
def test_every_sentence_is_said_at_the_same_pace(voice):
    lengths = [len(voice.samples("Tom drinks." + " " * count)) for count in range(150)]  # past the cache
    assert np.ptp(lengths) <= BLOCK


@pytest.mark.linux
def test_speed_and_name_change_the_voice(voice):
    usual = voice.samples("Tom drinks.")
    with Voice(speed=0.5) as slow, Voice(name="scotland") as scottish:
        assert len(slow.samples("Tom drinks.")) > 1.5 * len(usual)
        assert not np.array_equal(scottish.samples("Tom drinks."), usual)


@pytest.mark.parametrize(
    "text", ["Tom\ndrinks", "Tom\x01\x00 drinks", "[[Tom]] <drinks>", "Tom \ud800drinks"]
)
def test_markup_and_control_characters_are_not_obeyed(voice, text):
    assert len(voice.samples(text)) == pytest.approx(len(voice.samples("Tom drinks")), abs=3 * BLOCK)


@pytest.mark.parametrize("text", ["", " ... ", "\x1b"])
def test_a_sentence_without_words_is_silent(voice, text):
    assert len(voice.samples(text)) == 0


def test_the_cache_forgets_what_was_used_longest_ago(voice, monkeypatch):
    monkeypatch.setattr("voice.synthesis.voice.CACHE_SAMPLES", 2.5 * len(voice.samples("Tom drinks.")))
    for sentence in ("Sam drinks.", "Tom drinks.", "Pam drinks."):
        voice.samples(sentence)
    assert [voice.cached(f"{name} drinks.") is None for name in ("Sam", "Tom", "Pam")] == [True, False, False]


@pytest.mark.linux
def test_a_hung_worker_is_replaced(voice, monkeypatch):
    voice.samples("One.")
    hung = worker()
    hung.suspend()
    with monkeypatch.context() as hurry:
        hurry.setattr(voice, "_timeout_s", 0.2)
        with pytest.raises(AudioError, match="stopped answering"):
            voice.samples("Two.")
    assert not hung.is_running()
    assert voice.samples("Two.").any()


@pytest.mark.linux
def test_a_worker_that_died_between_sentences_costs_none(voice):
    voice.samples("One.")
    dead = worker()
    dead.kill()
    until(lambda: dead.status() == psutil.STATUS_ZOMBIE and dead.num_threads() == 1, "the worker's end")
    assert voice.samples("Two.").any()


@pytest.mark.linux
def test_the_worker_goes_when_its_parent_is_killed():
    script = "from voice.synthesis.voice import *; (v := Voice()).samples('1'); print(flush=True); input()"
    with subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as p:
        p.stdout.readline()
        orphan = worker(p.pid)
        p.kill()

    def gone():
        try:
            return orphan.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    assert until(gone, "the worker's end")


@pytest.mark.linux
def test_a_missing_espeak_gets_the_fix(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text("import ctypes; ctypes.cdll.LoadLibrary = open")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with Voice() as voice, pytest.raises(AudioError, match=r"needs eSpeak NG to speak: .* espeak-ng"):
        voice.samples("One.")


def test_a_missing_piper_gets_the_fix(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "piper", None)
    with pytest.raises(AudioError, match=r"threeman\[piper\]"):
        Voice(tmp_path / "voice.onnx")


def test_a_damaged_piper_voice_is_reported(tmp_path):
    with Voice(tmp_path / "voice.onnx") as voice, pytest.raises(AudioError, match=r"voice\.onnx"):
        voice.samples("One.")


@pytest.mark.linux
def test_an_unknown_voice_gets_some_that_exist():
    with Voice(name="hal 9000") as voice, pytest.raises(AudioError, match=r"'hal 9000'; try English"):
        voice.samples("One.")


@pytest.mark.parametrize("speed", [0, 3, float("nan")])
def test_an_absurd_speed_is_refused(speed):
    with pytest.raises(AudioError, match="speed"):
        Voice(speed=speed)


def test_a_slow_first_start_is_allowed_for(voice, monkeypatch):
    monkeypatch.setattr(voice, "_timeout_s", 0)
    assert voice.samples("One.").any()
