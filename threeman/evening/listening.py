"""Calls from a microphone or a recording, as messages for an evening."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator

from engine.values import Player
from threeman.evening.inbox import HEARTBEAT, Inbox, Stop, Wake
from threeman.referee.call import Call
from threeman.sound.calls import CallFinder
from voice.audio import BLOCK, RATE, Samples

BLOCK_SECONDS = BLOCK / RATE
LAG_BLOCKS = 1000

WhoSpoke = Callable[[float, float], Player | None]  # between two times on the audio's clock


def with_speaker(call: Call, who_spoke: WhoSpoke) -> Call:
    return call._replace(speaker=who_spoke(call.start, call.end))


def from_microphone(
    blocks: Iterable[Samples], finder: CallFinder, inbox: Inbox, who_spoke: WhoSpoke = lambda *_: None
) -> None:
    lags = deque[float](maxlen=LAG_BLOCKS)  # of the audio's clock behind the evening's

    def timed() -> Iterator[Samples]:
        for count, block in enumerate(blocks, 1):
            lags.append(inbox.clock() - count * BLOCK_SECONDS)
            yield block

    # The least lag is the clocks' difference. Any more is the listener being behind.
    for noticed in finder.notice(timed(), behind_s=lambda: lags[-1] - min(lags)):
        if isinstance(noticed, Call):
            call, lag = with_speaker(noticed, who_spoke), min(lags)
            noticed = call._replace(start=call.start + lag, end=call.end + lag, at=call.at + lag)
        inbox.post(noticed)


class Playback:
    """A recording keeps the evening's time, and waits for the game where a microphone could not."""

    def __init__(self) -> None:
        self._blocks = 0
        self.inbox = Inbox(lambda: self._blocks * BLOCK_SECONDS)

    def calls(self, blocks: Iterable[Samples], finder: CallFinder) -> Iterator[Call]:
        """Whatever else is noticed goes straight to the inbox."""

        def timed() -> Iterator[Samples]:
            for block in blocks:
                self._blocks += 1
                if self._blocks % round(HEARTBEAT / BLOCK_SECONDS) == 0:
                    self.inbox.post(Wake()).result()
                yield block

        for noticed in finder.notice(timed()):
            if isinstance(noticed, Call):
                yield noticed
            else:
                self.inbox.post(noticed).result()

    def play(self, calls: Iterable[Call]) -> None:
        """Start the calls on their way. The evening ends with them."""

        def deliver() -> None:
            for call in calls:
                self.inbox.post(call).result()
            self.inbox.post(Stop())

        self.inbox.feed("recording", deliver)
