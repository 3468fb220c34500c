"""Each likely utterance, cut out of the stream and transcribed once."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from voice.audio import RATE, Samples
from voice.recognition.features import STEP
from voice.recognition.recogniser import Transcript
from voice.recognition.settings import Settings
from voice.recognition.speech import Utterance

KEPT_S = 12
VOWEL_LEVEL = 0.048  # of full scale, at which the recogniser hears best

Transcribe = Callable[[Samples, float], list[Transcript]]  # some sound, and the time at which it begins


class Cut(NamedTuple):
    sound: Samples
    start: float

    @property
    def seconds(self) -> float:
        return len(self.sound) / RATE


class Decoded(NamedTuple):
    utterance: Utterance
    transcripts: list[Transcript]
    cut: Cut


class RecentSound:
    def __init__(self) -> None:
        self._sound = np.zeros(0, np.float32)
        self._dropped = 0

    @property
    def now(self) -> float:
        return (self._dropped + len(self._sound)) / RATE

    def add(self, sound: Samples) -> None:
        self._dropped += (old := max(len(self._sound) - KEPT_S * RATE, 0))
        self._sound = np.concatenate([self._sound[old:], sound])

    def between(self, start: float, end: float) -> Samples:
        """As much of that span as is still kept."""
        first, stop = (max(round(time * RATE) - self._dropped, 0) for time in (start, end))
        return self._sound[first:stop]

    def cut(self, utterance: Utterance, margin_s: float) -> Cut:
        """At the recogniser's level, however loud its speaker was."""
        start = max(round((utterance.start - margin_s) * RATE), self._dropped) / RATE
        sound = self.between(start, utterance.end + margin_s)
        return Cut(sound * (VOWEL_LEVEL / (float(np.quantile(levels(sound), 0.9)) + 1e-6)), start)


def levels(sound: Samples) -> Samples:
    """The root mean square of each step."""
    return np.sqrt(np.add.reduceat(sound**2, np.arange(0, len(sound), STEP)) / STEP)


class Decoder:
    """For one stream. The speech network reports an utterance again at each step, as it grows surer."""

    def __init__(self, transcribe: Transcribe, sound: RecentSound, settings: Settings) -> None:
        self._transcribe, self._sound, self._settings = transcribe, sound, settings
        self._done = deque[Decoded](maxlen=12)

    def decode(self, utterances: Iterable[Utterance]) -> Iterator[Decoded]:
        for utterance in utterances:
            if earlier := next((it for it in self._done if self._is_same(it.utterance, utterance)), None):
                yield earlier._replace(utterance=utterance)
            elif self._is_likely(utterance):
                cut = self._sound.cut(utterance, self._settings.margin_s)
                self._done.appendleft(Decoded(utterance, self._transcribe(*cut), cut))
                yield self._done[0]

    def before(self, utterance: Utterance, max_pause_s: float) -> Decoded | None:
        """The last that ended shortly before it, from the start that was likeliest."""
        pauses = ((utterance.start - it.utterance.end, it) for it in reversed(self._done))
        near = [(pause, it) for pause, it in pauses if -self._settings.margin_s < pause < max_pause_s]
        return min(near, key=lambda each: round(each[0] / self._settings.margin_s))[1] if near else None

    def _is_same(self, one: Utterance, other: Utterance) -> bool:
        return max(abs(one.start - other.start), abs(one.end - other.end)) < self._settings.same_edge_s

    def _is_likely(self, utterance: Utterance) -> bool:
        chance, settings = utterance.began * utterance.ended, self._settings
        as_a_call = chance * (1 - utterance.kinds["talk"])
        return chance > settings.min_talk_chance or as_a_call > settings.min_utterance_chance
