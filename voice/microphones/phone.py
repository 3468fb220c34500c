"""A microphone whose sound comes over a network, in pieces that may be late, lost or sent twice."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from voice.audio import BLOCK, RATE, Samples
from voice.devices.microphone import Timed
from voice.echo.remover import EchoRemover
from voice.framing import Framer

LONGEST_GAP_S = 0.5  # that is filled with silence. After a longer one the sound is lined up afresh.
PIECES_TIMED = 50


class Piece(NamedTuple):
    phone: str
    owner: str  # whose seat it lies at, if anyone's
    rate: int
    start: int  # how many samples the phone had recorded before these
    samples: Samples
    arrived: float  # in monotonic seconds


class Phone:
    def __init__(self, first: Piece, echo: EchoRemover) -> None:
        self.echo, self.latest = echo, first
        self.sounded = first.arrived  # when it last sent more than zeros
        self._framer = Framer(first.rate)
        self._next = first.start
        self._lags = deque[float](maxlen=PIECES_TIMED)  # of the phone's clock behind ours

    def is_continued_by(self, piece: Piece) -> bool:
        return piece.rate == self.latest.rate and abs(piece.start - self._next) <= LONGEST_GAP_S * piece.rate

    def blocks(self, piece: Piece) -> Iterator[Samples]:
        """Those that the piece completes, less the referee's voice."""
        self.latest, gap, end = piece, piece.start - self._next, piece.start + len(piece.samples)
        if piece.samples.any():
            self.sounded = piece.arrived
        samples = np.pad(piece.samples, (gap, 0)) if gap > 0 else piece.samples[-gap:]
        self._next = max(self._next, end)
        # The quickest piece tells when the sound was in the air. Any slower one was held up on its way.
        self._lags.append(piece.arrived - end / piece.rate)
        blocks, ended = self._framer.feed(samples[:, None]), end / piece.rate + min(self._lags)
        for place, block in enumerate(blocks, 1 - len(blocks)):
            yield from self.echo.clean(Timed(ended + place * BLOCK / RATE, block))
