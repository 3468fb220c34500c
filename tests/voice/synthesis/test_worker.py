"""The choice of a system voice, given the lists that Windows and macOS are documented to have."""

import sys
import threading
from pathlib import Path
from types import SimpleNamespace

import pytest

from voice.synthesis import worker

SAPI = {"Hedda": "407", "Nameless": None, "Mike": "409;9", "Hazel": "809"}
APPLE = {"Albert": "en_US", "Anna": "de_DE", "Karen": "en_AU", "Samantha": "en_US"}


def token(name):
    return SimpleNamespace(Id=name, GetDescription=lambda: name, GetAttribute=lambda _: SAPI[name])


class Engine:
    """Its sound is the name of its voice."""

    def __init__(self, default):
        self.settings = {"voice": default}
        self.setProperty = self.settings.__setitem__
        self.connect = self.runAndWait = lambda *_: None

    def getProperty(self, name):  # noqa: N802
        if name != "voices":
            return self.settings[name]
        if sys.platform == "win32":
            raise ValueError("invalid literal for int() with base 16: '409;9'")
        return [SimpleNamespace(id=name, name=name, languages=[code]) for name, code in APPLE.items()]

    def save_to_file(self, _, path):
        Path(path).write_text(self.settings["voice"])


@pytest.mark.parametrize(
    ("platform", "default", "wanted", "chosen"),
    [
        ("win32", "Hedda", None, "Mike"),
        ("win32", "Hazel", None, "Hazel"),
        ("win32", "Hazel", "hedda", "Hedda"),
        ("darwin", "Anna", None, "Samantha"),
        ("darwin", "", None, "Samantha"),
        ("darwin", "Karen", None, "Karen"),
    ],
)
def test_the_referee_speaks_english_unless_told_otherwise(monkeypatch, platform, default, wanted, chosen):
    sapi = SimpleNamespace(GetVoices=lambda: map(token, SAPI))
    monkeypatch.setattr(sys, "platform", platform)
    monkeypatch.setitem(sys.modules, "pyttsx3", SimpleNamespace(Engine=lambda: Engine(default)))
    monkeypatch.setitem(sys.modules, "comtypes.client", SimpleNamespace(CreateObject=lambda _: sapi))
    assert worker.system_engine(1.0, wanted)("Sam rolls.").decode() == chosen


def test_an_engine_that_fails_gives_its_own_reason(monkeypatch):
    engine, callbacks = Engine("Karen"), {}
    engine.connect = callbacks.__setitem__
    engine.save_to_file = lambda *_: callbacks["error"](name=None, exception=OSError("no sound device"))
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setitem(sys.modules, "pyttsx3", SimpleNamespace(Engine=lambda: engine))
    with pytest.raises(OSError, match="no sound device"):
        worker.system_engine(1.0, None)("Sam rolls.")


def test_piper_is_loaded_before_any_thread_reads_the_input(monkeypatch):
    order = []
    monkeypatch.setattr(worker, "piper_engine", lambda *_: order.append("load"))
    monkeypatch.setattr(threading.Thread, "start", lambda _: order.append("read") or sys.exit())
    monkeypatch.setattr(worker, "os", SimpleNamespace(dup=int, dup2=max, fdopen=lambda *_: None))
    with pytest.raises(SystemExit):
        worker.main("voice.onnx", 1.0, None)
    assert order == ["load", "read"]
