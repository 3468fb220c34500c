"""An open stream to one device, which notices when the device goes and takes it back when it returns."""

import contextlib
import functools
import itertools
import threading
from collections.abc import Callable
from typing import Any, ClassVar

from voice import system
from voice.audio import BLOCK, RATE, AudioError, Samples
from voice.devices import discovery, portaudio
from voice.devices.discovery import Kind
from voice.devices.faults import Faults
from voice.devices.portaudio import Frozen

# Of the buffer. A microphone's is usually only headroom, but every answer waits behind a speaker's.
LATENCY_S = {Kind.MICROPHONE: 0.1, Kind.SPEAKER: 0.04}
# The system's own mix of a microphone's channels would cancel two that are opposed.
CHANNELS = {Kind.MICROPHONE: 2, Kind.SPEAKER: 1}
GONE_AFTER_S = 1.5  # with no callback
RETRY_S = 0.5  # between tries to get a device back
# A rescan interrupts the other stream, and a gap in listening costs more than a gap in speech.
RESCAN_EVERY = {Kind.MICROPHONE: 6, Kind.SPEAKER: 60}  # tries
HOST_ERROR = -9999  # all that PortAudio says when Windows denies the microphone

Transfer = Callable[[Samples, int], None]


class Denied(AudioError):
    """The system will not give us the microphone, until the user lets it."""


class Stream:
    """Calls `transfer(frames, rate)` on the device's thread, to read or fill a (frames, channels) array."""

    _streams: ClassVar[set["Stream"]] = set()  # like each `_port`, changed only on PortAudio's thread

    def __init__(self, kind: Kind, name: str | None, transfer: Transfer, faults: Faults) -> None:
        self._kind, self._name, self._transfer, self._faults = kind, name, transfer, faults
        self.gone = False
        self.latency = LATENCY_S[kind]
        self._port: Any = None
        self._flowing = threading.Event()
        self._closing = threading.Event()
        portaudio.library()
        try:
            portaudio.call(self._open)
        except (Denied, Frozen) as error:  # either may be put right during the game
            self._report(str(error))
        threading.Thread(target=self._watch, name=str(kind), daemon=True).start()

    def close(self) -> None:
        self._closing.set()
        with contextlib.suppress(Frozen):
            portaudio.call(self._drop, GONE_AFTER_S)

    def _open(self) -> None:
        library, device = portaudio.library(), discovery.find(self._kind, self._name)
        stream = library.InputStream if self._kind is Kind.MICROPHONE else library.OutputStream
        is_delay = self._kind is Kind.MICROPHONE and system.fills_whole_buffers()
        self.latency = max(BLOCK / RATE if is_delay else LATENCY_S[self._kind], device.latency)
        channel_counts = dict.fromkeys([min(CHANNELS[self._kind], device.channels), 1, device.channels])
        for rate, channels in itertools.product((RATE, device.rate), channel_counts):
            try:
                self._port = stream(
                    device=device.index,
                    samplerate=rate,
                    channels=channels,
                    blocksize=BLOCK * rate // RATE,
                    latency=self.latency,
                    callback=lambda frames, *_, rate=rate: self._callback(frames, rate),
                )
                self._port.start()
            except library.PortAudioError as error:
                self._drop()
                cause, *codes = error.args
            else:
                self._streams.add(self)
                return
        if self._kind is Kind.MICROPHONE and HOST_ERROR in codes:
            raise Denied(f"The microphone will not open. {system.privacy_hint()}")
        raise AudioError(f"The {self._kind} {device.name!r} cannot be used. {cause}.")

    def _callback(self, frames: Samples, rate: int) -> None:
        self._transfer(frames, rate)
        self._flowing.set()

    def _drop(self) -> None:
        self._streams.discard(self)
        port, self._port = self._port, None
        if port is not None:
            portaudio.close(port)

    def _watch(self) -> None:
        tries = 0
        while not self._closing.wait(RETRY_S):
            self._flowing.clear()
            if self._flowing.wait(GONE_AFTER_S if self._port else 0):
                tries, self.gone = 0, False
                self._faults.end("stream")
                continue
            tries += 1
            attempt = portaudio.submit(functools.partial(self._reopen, tries % RESCAN_EVERY[self._kind] == 0))
            try:
                error = attempt.exception(portaudio.TIMEOUT_S if self.gone else GONE_AFTER_S)
            except TimeoutError:
                self._report(f"The {self._kind} is not answering. Restart the sound system, or the computer.")
                attempt.exception()
                continue
            if isinstance(error, Denied):
                self._report(str(error))
            elif error or (tries > 1 and not self.gone):  # a stall that reopening cures is not worth a word
                self._report(f"The {self._kind} has gone. Plug it back in.")

    def _report(self, trouble: str) -> None:
        if not self._closing.is_set():
            self.gone = True
            self._faults.begin("stream", trouble)

    def _reopen(self, rescan: bool = False) -> None:
        if not self._closing.is_set():
            self._drop()
            if rescan:
                self.rescan()
            self._open()

    @classmethod
    def rescan(cls) -> None:
        """Look for devices anew, which closes every stream for a moment."""
        streams = list(cls._streams)
        for stream in streams:
            stream._drop()
        portaudio.restart()
        for stream in streams:
            with contextlib.suppress(AudioError):  # its own watcher takes over
                stream._reopen()
