"""The machine's microphones and speakers, and the system libraries that reach them."""

import ctypes
import functools
import os
import platform
from dataclasses import dataclass
from enum import Enum
from typing import Any, NamedTuple

from voice.audio import AudioError
from voice.system import install_hint


class Kind(Enum):
    MICROPHONE = "input"
    SPEAKER = "output"

    def __str__(self) -> str:
        return self.name.lower()


class Names(NamedTuple):
    inputs: list[str]
    outputs: list[str]


@dataclass(frozen=True)
class Device:
    index: int
    name: str
    rate: int
    channels: int


@functools.cache
def portaudio() -> Any:
    """The sounddevice module. Importing it starts PortAudio, which a typed game does without."""
    if platform.libc_ver()[0] == "glibc":
        _silence_c_libraries()
    try:
        import sounddevice
    except OSError as error:
        raise AudioError(f"Sound needs the PortAudio library: {install_hint('portaudio')}") from error
    except Exception as error:  # its own error class is out of reach when the import fails
        raise AudioError(f"The sound system would not start: {error}") from error
    return sounddevice


def _silence_c_libraries() -> None:
    """ALSA and PortAudio print pages about every fault, through C's stderr. Python's is left as it is."""
    libc = ctypes.CDLL(None)
    libc.fopen.restype = ctypes.c_void_p
    ctypes.c_void_p.in_dll(libc, "stderr").value = libc.fopen(os.devnull.encode(), b"we")


def names() -> Names:
    """What can be chosen as a microphone, and as a speaker."""
    return Names(_names(Kind.MICROPHONE), _names(Kind.SPEAKER))


def find(kind: Kind, name: str | None) -> Device:
    """The system's default, or the device with that name or else with those words in its name."""
    devices = _devices(kind)
    if not devices:
        raise AudioError(f"No {kind} was found. Plug one in, and check the system's sound settings.")
    if not name:
        default = portaudio().default.device[kind.value]
        return next((device for device in devices if device.index == default), devices[0])
    matches = [device for device in devices if name.casefold() in device.name.casefold()]
    if not matches:
        raise AudioError(f"No {kind} is called {name!r}. Choose from: {', '.join(_names(kind))}.")
    return min(matches, key=lambda device: len(device.name))


def _names(kind: Kind) -> list[str]:
    return list(dict.fromkeys(device.name for device in _devices(kind)))


def _devices(kind: Kind) -> list[Device]:
    return [
        Device(found["index"], found["name"], round(found["default_samplerate"]), channels)
        for found in portaudio().query_devices()
        if (channels := found[f"max_{kind.value}_channels"])
    ]
