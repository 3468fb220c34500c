"""Sound from the phones, on its way to the listener. None of it is kept here."""

import time
from http import HTTPStatus
from typing import Annotated

import msgspec
import numpy as np
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from engine.game import MAX_PLAYERS
from engine.values import Value
from threeman.web.access import Allowance
from threeman.web.feed import Feed
from voice.microphones.chooser import Flaw
from voice.microphones.live import GONE_S, LiveMicrophones
from voice.microphones.phone import Piece

MOST_PHONES = MAX_PLAYERS
SAMPLE, HIGHEST_RATE = np.dtype("<i2"), 96_000
# In seconds of sound.
LONGEST_PIECE = 0.5
LEAST_CHARGE = 0.04  # for a piece, however short
FULL_ALLOWANCE, ALLOWANCE_PER_SECOND = 2.0, 1.25
LARGEST_PIECE = round(LONGEST_PIECE * HIGHEST_RATE) * SAMPLE.itemsize  # bytes

ADVICE = {
    Flaw.SILENT: "Your phone sends only silence. Check that no call or other app has its microphone.",
    Flaw.LATE: "Your phone's sound comes too late to use. Take off any headset, or move nearer the Wi-Fi.",
    Flaw.APART: "Your phone doesn't hear the table. Lay it face up in front of you.",
}


class Label(Value):
    """What a piece of sound says about itself, in its address."""

    phone: Annotated[str, msgspec.Meta(min_length=1, max_length=40)]
    rate: Annotated[int, msgspec.Meta(ge=8000, le=HIGHEST_RATE)]
    start: Annotated[int, msgspec.Meta(ge=0, le=2**40)]
    seat: str = ""


class Microphones:
    def __init__(self, listener: LiveMicrophones, feed: Feed) -> None:
        self._listener, self._feed = listener, feed
        self._allowances: dict[str, Allowance] = {}

    async def receive(self, request: Request) -> Response:
        """The answer is advice for the phone's owner, and is empty while its sound is of use."""
        if request.scope["scheme"] != "https":
            raise HTTPException(HTTPStatus.FORBIDDEN, "Sound is taken only over the secure link.")
        try:
            label = msgspec.convert(dict(request.query_params), Label, strict=False)
        except msgspec.ValidationError as error:
            raise HTTPException(HTTPStatus.BAD_REQUEST, f"That sound is wrongly labelled: {error}.") from None
        if len(body := await request.body()) > round(LONGEST_PIECE * label.rate) * SAMPLE.itemsize:
            raise HTTPException(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "That is too long.")
        if not body or len(body) % SAMPLE.itemsize:
            raise HTTPException(HTTPStatus.BAD_REQUEST, "That is not 16-bit sound.")
        samples = (np.frombuffer(body, SAMPLE) / 2**15).astype(np.float32)
        if not self._allowance(label.phone).spend(max(len(samples) / label.rate, LEAST_CHARGE)):
            raise HTTPException(HTTPStatus.TOO_MANY_REQUESTS, "That is more sound than one microphone makes.")
        seated = self._feed.snapshot.game.players if self._feed.snapshot else []
        owner = label.seat if label.seat in seated else ""
        self._listener.receive(Piece(label.phone, owner, label.rate, label.start, samples, time.monotonic()))
        state = self._listener.states.get(label.phone)
        return PlainTextResponse(ADVICE[state.flaw] if state and state.flaw else "")

    def _allowance(self, phone: str) -> Allowance:
        if phone not in self._allowances:
            self._allowances = {name: each for name, each in self._allowances.items() if each.idle_s < GONE_S}
            if len(self._allowances) >= MOST_PHONES:
                raise HTTPException(HTTPStatus.CONFLICT, f"{MOST_PHONES} phones are listening already.")
            self._allowances[phone] = Allowance(FULL_ALLOWANCE, ALLOWANCE_PER_SECOND)
        return self._allowances[phone]
