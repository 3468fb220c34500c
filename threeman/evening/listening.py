"""Calls from a microphone or a recording, as messages for an evening."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor

from engine.values import Player
from threeman.evening.inbox import HEARTBEAT, Inbox, Stop, Trouble, Wake
from threeman.referee.call import Call
from threeman.referee.referee import Referee
from threeman.sound.calls import CallFinder
from threeman.sound.game_listener import Found
from voice.audio import BLOCK, RATE, AudioError, Samples

BLOCK_SECONDS = BLOCK / RATE
LAG_BLOCKS = 500
CALL_LOST = "A call was lost. {} Please type it."

WhoSpoke = Callable[[float, float], Player | None]  # between two times on the audio's clock


def with_speaker(call: Call, who_spoke: WhoSpoke) -> Call:
    return call._replace(speaker=who_spoke(call.start, call.end))


class Reporter:
    """Posts the failure of some work on another thread as trouble, which its next success ends."""

    def __init__(self, inbox: Inbox, part: str, wording: str) -> None:
        self._inbox, self._part, self._wording = inbox, part, wording
        self._failed = False

    def report(self, work: Future[None]) -> None:
        if (error := work.exception()) or self._failed:
            self._inbox.post(Trouble(self._part, self._wording.format(error) if error else ""))
        self._failed = bool(error)


def from_microphone(
    blocks: Iterable[Samples], finder: CallFinder, inbox: Inbox, who_spoke: WhoSpoke = lambda *_: None
) -> None:
    """Listens on this thread and takes dictation on another, which keeps the calls in order."""
    lags = deque[float](maxlen=LAG_BLOCKS)  # of the audio's clock behind the evening's

    def timed() -> Iterator[Samples]:
        for count, block in enumerate(blocks, 1):
            lags.append(inbox.clock() - count * BLOCK_SECONDS)
            yield block

    def deliver(found: Found, lag: float) -> None:
        if isinstance(noticed := finder.take_down(found), Call):
            call = with_speaker(noticed, who_spoke)
            inbox.post(call._replace(start=call.start + lag, end=call.end + lag, at=call.at + lag))
        elif noticed is not None:
            inbox.post(noticed)

    report = Reporter(inbox, "dictation", CALL_LOST).report
    with ThreadPoolExecutor(1, "dictation") as dictation:
        for found in finder.find(timed()):
            lag = min(lags)  # any more is the listener catching up
            dictation.submit(deliver, found, lag).add_done_callback(report)


class Playback:
    """A recording keeps the evening's time, and waits for the game where a microphone could not."""

    def __init__(self) -> None:
        self._blocks = 0
        self.inbox = Inbox(lambda: self._blocks * BLOCK_SECONDS)

    @staticmethod
    def keep_up(finder: CallFinder, referee: Referee) -> None:
        if building := finder.follow(referee.parser, referee.moment):
            building.result()

    def calls(self, blocks: Iterable[Samples], finder: CallFinder) -> Iterator[Call]:
        """Whatever else is noticed goes straight to the inbox."""

        def timed() -> Iterator[Samples]:
            for block in blocks:
                self._blocks += 1
                if self._blocks % round(HEARTBEAT / BLOCK_SECONDS) == 0:
                    self.inbox.post(Wake()).result()
                yield block

        for found in finder.find(timed()):
            try:
                noticed = finder.take_down(found)
            except AudioError as error:
                self.inbox.post(Trouble("dictation", CALL_LOST.format(error)))
                continue
            if isinstance(noticed, Call):
                yield noticed
            elif noticed is not None:
                self.inbox.post(noticed).result()

    def play(self, calls: Iterable[Call]) -> None:
        """Start the calls on their way. The evening ends with them."""

        def deliver() -> None:
            for call in calls:
                self.inbox.post(call).result()
            self.inbox.post(Stop())

        self.inbox.feed("recording", deliver)
