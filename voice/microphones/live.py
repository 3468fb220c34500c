"""The computer's microphone, if it has one, and phones that come and go, as one live stream."""

import queue
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from threading import Thread
from typing import NamedTuple

from voice.audio import BLOCK, RATE, Samples
from voice.devices.speaker import Speaker
from voice.diagnosis import metered
from voice.echo.filter import EchoFilter
from voice.echo.remover import EchoGate, EchoRemover
from voice.microphones.chooser import ROOM, SILENT_AFTER, Chooser, Flaw
from voice.microphones.phone import Phone, Piece

BACKLOG = 1000  # blocks and pieces that may wait for the listener
IDLE_S = 0.5  # with no sound from anywhere, after which the stream goes on in silence
STALE_S = 1.5  # a listener that is further behind leaves the phones out, so that it can catch up
GONE_S = 2.0  # with nothing from a phone
MOST_FILTERED = 6  # phones that still hear while the referee speaks, as each filter takes 5% of a core


class PhoneState(NamedTuple):
    owner: str
    flaw: Flaw | None


class LiveMicrophones:
    """`blocks` runs on the listener's thread. Any other thread may use the rest."""

    def __init__(self, speaker: Speaker | None) -> None:
        self.states: dict[str, PhoneState] = {}  # replaced and never changed, so it is safe to read
        self.level = 0.0  # of the phones, from 0 to 1
        self._speaker = speaker
        self._chooser = Chooser()
        self._phones: dict[str, Phone] = {}
        self._arrivals: queue.Queue[Piece | Samples | Exception] = queue.Queue(BACKLOG)
        self._closed = False

    def receive(self, piece: Piece) -> None:
        """Returns at once. A listener that has fallen far behind loses the piece."""
        with suppress(queue.Full):
            self._arrivals.put_nowait(piece)

    def blocks(self, room: Iterable[Samples] = ()) -> Iterator[Samples]:
        """Until it is closed. `room` is the computer's own microphone."""
        Thread(target=self._pass_on, args=(room,), name="room", daemon=True).start()
        reviewed = 0.0
        while not self._closed:
            try:
                arrival = self._arrivals.get(timeout=IDLE_S)
            except queue.Empty:
                yield from self._chooser.pause(round(IDLE_S * RATE / BLOCK))
            else:
                if isinstance(arrival, Exception):
                    raise arrival
                yield from (
                    self._hear(arrival) if isinstance(arrival, Piece) else self._chooser.add(ROOM, arrival)
                )
            if (now := time.monotonic()) - reviewed > IDLE_S / 2:
                self._review(reviewed := now)

    def owner(self, start_s: float, end_s: float) -> str | None:
        """Whose phone the talker in that part of the stream sat at, if that is clear."""
        state = self.states.get(self._chooser.nearest(start_s, end_s) or ROOM)
        return state.owner or None if state else None

    def close(self) -> None:
        self._closed = True

    def _pass_on(self, room: Iterable[Samples]) -> None:
        try:
            for block in room:
                self._arrivals.put(block)
        except Exception as error:
            self._arrivals.put(error)

    def _hear(self, piece: Piece) -> Iterator[Samples]:
        if time.monotonic() - piece.arrived > STALE_S:
            return
        if piece.phone in self._phones and not self._phones[piece.phone].is_continued_by(piece):
            self._drop(piece.phone)
        if piece.phone not in self._phones:
            filtered = sum(isinstance(phone.echo.method, EchoFilter) for phone in self._phones.values())
            method = EchoFilter() if filtered < MOST_FILTERED else EchoGate()
            self._phones[piece.phone] = Phone(piece, EchoRemover(self._speaker, method))
        self.level = metered(piece.samples, self.level)
        for block in self._phones[piece.phone].blocks(piece):
            yield from self._chooser.add(piece.phone, block)

    def _review(self, now: float) -> None:
        for name in [name for name, phone in self._phones.items() if now - phone.latest.arrived > GONE_S]:
            self._drop(name)
        self.level *= bool(self._phones)
        self.states = {
            name: PhoneState(phone.latest.owner, self._flaw(name, phone))
            for name, phone in self._phones.items()
        }

    def _flaw(self, name: str, phone: Phone) -> Flaw | None:
        """The chooser cannot tell a silent phone from one that is gated while the referee speaks."""
        if phone.latest.arrived - phone.sounded > SILENT_AFTER / RATE:
            return Flaw.SILENT
        return None if (flaw := self._chooser.flaw(name)) is Flaw.SILENT else flaw

    def _drop(self, name: str) -> None:
        self._phones.pop(name).echo.close()
        self._chooser.remove(name)
