"""The machine's microphones and speakers."""

from dataclasses import dataclass
from enum import Enum

from voice.audio import AudioError
from voice.devices import portaudio

LONGEST_NAME = 31  # on Windows, which cuts off the rest


class Kind(Enum):
    MICROPHONE = "input"
    SPEAKER = "output"

    def __str__(self) -> str:
        return self.name.lower()


@dataclass(frozen=True)
class Device:
    index: int
    name: str
    host: str
    rate: int
    channels: int
    latency: float  # the fewest seconds of buffer that it works with
    default: bool


def find(kind: Kind, name: str | None) -> Device:
    """The system's default, or the device with that name or else with those words in its name."""
    found = devices(kind)
    if not found:
        raise AudioError(f"No {kind} was found. Plug one in, and check the system's sound settings.")
    if not name:
        return max(found, key=lambda device: device.default)
    for words in (name, name[:LONGEST_NAME]):
        if matches := [device for device in found if words.casefold() in device.name.casefold()]:
            return min(matches, key=lambda device: len(device.name))
    raise AudioError(f"No {kind} is called {name!r}. Choose from: {', '.join(names(kind))}.")


def devices(kind: Kind) -> list[Device]:
    """Those of the default host API. Windows lists each under three more, where it may not open."""
    library = portaudio.library()

    def query() -> list[Device]:
        host = library.query_hostapis(library.default.hostapi)
        return [
            Device(
                found["index"],
                found["name"],
                host["name"],
                round(found["default_samplerate"]),
                channels,
                found[f"default_low_{kind.value}_latency"],
                found["index"] == host[f"default_{kind.value}_device"],
            )
            for found in map(library.query_devices, host["devices"])
            if (channels := found[f"max_{kind.value}_channels"])
        ]

    try:
        return portaudio.call(query)
    except library.PortAudioError:  # it failed to start again after a rescan
        return []


def names(kind: Kind) -> list[str]:
    """Those that can be chosen."""
    return list(dict.fromkeys(device.name for device in devices(kind)))
