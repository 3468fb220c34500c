"""Keeping the referee's own voice out of one microphone's sound."""

from collections import deque
from collections.abc import Sequence

import numpy as np

from voice.audio import Samples
from voice.devices.microphone import Timed
from voice.devices.speaker import Speaker
from voice.echo.filter import TAIL, EchoFilter

LONGEST_ECHO_S = 1.0  # after which what was played has no echo left


class EchoGate:
    """Gives silence for as long as the voice may be in the air. Unlike the filter, it costs nothing."""

    def __init__(self) -> None:
        self._tail = 0

    @property
    def deaf(self) -> bool:
        return self._tail > 0

    def feed(self, heard: Samples, played: Sequence[Samples]) -> list[Samples]:
        self._tail = TAIL if any(block.any() for block in played) else max(self._tail - 1, 0)
        return [np.zeros_like(heard) if self._tail else heard]


class EchoRemover:
    """Close it, or the speaker goes on telling it what is played."""

    def __init__(self, speaker: Speaker | None, method: EchoFilter | EchoGate) -> None:
        self.method, self._speaker = method, speaker
        self._played = speaker.follow() if speaker else deque[Timed]()

    def clean(self, heard: Timed) -> list[Samples]:
        """Going by the microphone's time keeps the two in step when its sound is read late."""
        played = []
        while self._played and self._played[0].at <= heard.at:
            at, block = self._played.popleft()
            if at > heard.at - LONGEST_ECHO_S:
                played.append(block)
        return self.method.feed(heard.block, played)

    def close(self) -> None:
        if self._speaker:
            self._speaker.unfollow(self._played)
