"""Each other system's branch, given the behaviour that the system is documented to have."""

import ctypes
import os
import runpy
import sys
from types import SimpleNamespace

import pytest
import wakepy

from simulation.soundcard import until
from voice import system


@pytest.fixture
def windows(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has none of these")
@pytest.mark.parametrize(
    ("program", "command"),
    [
        ("apt", "sudo apt install libportaudio2"),
        ("pacman", "sudo pacman -S portaudio"),
        ("brew", "brew install portaudio"),
        ("other", "install portaudio with your system's package manager"),
    ],
)
def test_the_install_hint_suits_the_system(tmp_path, monkeypatch, program, command):
    (tmp_path / program).touch(mode=0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert system.install_hint("portaudio") == command


def test_the_screen_is_kept_awake_until_the_end(monkeypatch):
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "yes")
    with system.keep_awake():
        (mode,) = until(lambda: [mode for mode in wakepy.global_modes() if mode.active], "the hold")
        assert mode.name == "keep.presenting"
    until(lambda: not mode.active, "the release")


def test_on_windows_a_worker_gets_its_own_process_group(windows):
    assert runpy.run_path(system.__file__)["OWN_PROCESS_GROUP"] == {"creationflags": 0x200}


@pytest.mark.parametrize("console", [True, False])
def test_on_windows_nul_is_not_a_terminal(windows, monkeypatch, console):
    kernel32 = SimpleNamespace(GetConsoleMode=lambda handle, mode: console)
    monkeypatch.setattr(os, "isatty", lambda descriptor: True)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel32), raising=False)
    monkeypatch.setitem(sys.modules, "msvcrt", SimpleNamespace(get_osfhandle=int))
    assert system.is_terminal(0) == console


def test_on_macos_the_c_librarys_standard_output_is_discarded(monkeypatch):
    streams = {"__stdoutp": SimpleNamespace(value="the terminal")}
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(ctypes, "CDLL", lambda _: SimpleNamespace(fopen=lambda path, _: path.decode()))
    monkeypatch.setattr(ctypes, "c_void_p", SimpleNamespace(in_dll=lambda _, name: streams[name]))
    system.quieten_sound_libraries()
    assert streams["__stdoutp"].value == os.devnull
