"""An open stream to one device, which notices when the device goes and takes it back when it returns."""

import contextlib
import itertools
import threading
from collections.abc import Callable
from typing import Any, ClassVar

from voice.audio import BLOCK, RATE, AudioError, Samples
from voice.devices import discovery
from voice.devices.discovery import Kind
from voice.devices.faults import Faults

# Seconds of buffer. A microphone's is only headroom, but every answer waits behind a speaker's.
LATENCY = {Kind.MICROPHONE: 0.1, Kind.SPEAKER: 0.04}
PATIENCE = 1.5  # seconds without a callback, after which a device has gone
RETRY = 0.5  # seconds between tries to get it back
# A rescan interrupts the other line, and a gap in listening costs more than a gap in speech.
RESCAN_EVERY = {Kind.MICROPHONE: 6, Kind.SPEAKER: 60}  # tries

Transfer = Callable[[Samples, int], None]


class Stream:
    """Calls `transfer(frames, rate)` on PortAudio's thread, to read or fill a (frames, channels) array."""

    _streams: ClassVar[set["Stream"]] = set()
    _lock = threading.RLock()  # PortAudio is not thread-safe

    def __init__(self, kind: Kind, name: str | None, transfer: Transfer, faults: Faults) -> None:
        self._kind, self._name, self._transfer, self._faults = kind, name, transfer, faults
        self.gone = False
        self._port: Any = None
        self._flowing = threading.Event()
        self._closing = threading.Event()
        with self._lock:
            self._open()
            self._streams.add(self)
        self._watcher = threading.Thread(target=self._watch, name=str(kind), daemon=True)
        self._watcher.start()

    def close(self) -> None:
        self._closing.set()
        with self._lock:
            self._streams.discard(self)
            self._drop()
        self._flowing.set()
        self._watcher.join()

    def _open(self) -> None:
        portaudio = discovery.portaudio()
        device = discovery.find(self._kind, self._name)
        stream = portaudio.InputStream if self._kind is Kind.MICROPHONE else portaudio.OutputStream
        for rate, channels in itertools.product((RATE, device.rate), (1, device.channels)):
            try:
                self._port = stream(
                    device=device.index,
                    samplerate=rate,
                    channels=channels,
                    blocksize=BLOCK * rate // RATE,
                    latency=LATENCY[self._kind],
                    callback=lambda frames, *_, rate=rate: self._callback(frames, rate),
                )
                self._port.start()
            except portaudio.PortAudioError as error:
                self._drop()
                cause = error.args[0]
            else:
                return
        raise AudioError(f"The {self._kind} {device.name!r} cannot be used. {cause}.")

    def _callback(self, frames: Samples, rate: int) -> None:
        self._transfer(frames, rate)
        self._flowing.set()

    def _drop(self) -> None:
        stream, self._port = self._port, None
        if stream is not None:
            stream.close()

    def _watch(self) -> None:
        tries = 0
        while not self._closing.wait(RETRY):
            self._flowing.clear()
            if self._flowing.wait(PATIENCE if self._port else 0):
                tries, self.gone = 0, False
                self._faults.end("line")
                continue
            tries += 1
            with self._lock:
                if self._closing.is_set():
                    return
                self._drop()
                if tries % RESCAN_EVERY[self._kind] == 0:
                    self.rescan()
                else:
                    self._reopen()
            if tries > 1 or not self._port:  # a stall that reopening cures is not worth a word
                self.gone = True
                self._faults.begin("line", f"The {self._kind} has gone. Plug it back in.")

    def _reopen(self) -> None:
        with contextlib.suppress(AudioError):
            self._open()

    @classmethod
    def rescan(cls) -> None:
        """PortAudio lists devices only as it starts, and starting it again closes every stream."""
        portaudio = discovery.portaudio()
        with cls._lock:
            for stream in cls._streams:
                stream._drop()
            with contextlib.suppress(portaudio.PortAudioError):
                portaudio._terminate()
            with contextlib.suppress(portaudio.PortAudioError):
                portaudio._initialize()
                for stream in cls._streams:
                    stream._reopen()
