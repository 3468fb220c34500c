"""Calls from a microphone or a recording, as messages for an evening."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor

from threeman.evening.inbox import HEARTBEAT, Inbox, Stop, Trouble, Wake
from threeman.referee.call import Call
from threeman.referee.referee import Referee
from threeman.sound.calls import CallFinder, Found
from voice.audio import BLOCK, RATE, Samples

BLOCK_SECONDS = BLOCK / RATE
LAG_BLOCKS = 500


def keep_up(inbox: Inbox, finder: CallFinder, referee: Referee) -> None:
    """Keep the finder on what the game is waiting for, and on its players."""

    def report(built: Future[None]) -> None:
        if error := built.exception():
            inbox.post(Trouble("names", f"{error} Type the calls that name the newcomer."))

    if building := finder.follow(referee.parser, referee.moment):
        building.add_done_callback(report)


def from_microphone(blocks: Iterable[Samples], finder: CallFinder, inbox: Inbox) -> None:
    """Listens on this thread and takes dictation on another, which keeps the calls in order."""
    lags = deque[float](maxlen=LAG_BLOCKS)  # of the audio's clock behind the evening's

    def timed() -> Iterator[Samples]:
        for count, block in enumerate(blocks, 1):
            lags.append(inbox.clock() - count * BLOCK_SECONDS)
            yield block

    def deliver(found: Found, lag: float) -> None:
        call = finder.take_down(found)
        inbox.post(call._replace(start=call.start + lag, end=call.end + lag, at=call.at + lag))

    def report(delivery: Future[None]) -> None:
        if error := delivery.exception():
            inbox.post(Trouble("dictation", f"A call was lost: {error} Please type it."))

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
        def timed() -> Iterator[Samples]:
            for block in blocks:
                self._blocks += 1
                if self._blocks % round(HEARTBEAT / BLOCK_SECONDS) == 0:
                    self.inbox.post(Wake()).result()
                yield block

        return finder.listen(timed())

    def play(self, calls: Iterable[Call]) -> None:
        """Start the calls on their way. The evening ends with them."""

        def deliver() -> None:
            for call in calls:
                self.inbox.post(call).result()
            self.inbox.post(Stop())

        self.inbox.feed("recording", deliver)
