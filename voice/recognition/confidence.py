"""Whether to act on what was heard, to ask, or to stay silent. `benchmarks/fit.py` fits the weights."""

import tomllib
from collections import deque
from enum import Enum, auto
from math import exp, prod
from pathlib import Path
from typing import NamedTuple

from voice.recognition.evidence import Evidence
from voice.recognition.listener import Heard
from voice.recognition.spotting import R

WEIGHTS = Path(__file__).with_name("weights.toml")

ACT = 0.78  # the least chance that it was a call, and this very call
ACT_EARLY = 0.94  # the same, when waiting a little would tell more
ASK = 0.94  # the least chance that it was a call
TOSS_UP = 0.5  # a margin this small is asked about whatever the weights say
BEATEN = -1  # words that chatter leads by more are no call, either
# Whoever gets no answer says it again. That is so many times likelier than the same words twice in chatter.
REPEATED, REPEAT_SECONDS = 30, 10


class Belief(Enum):
    CHATTER = auto()
    DOUBTFUL = auto()
    SURE = auto()


class Weights(NamedTuple):
    """Four logistic fits to the evidence, each for one chance."""

    said: dict[str, float]  # that a phrase was said here
    starts: dict[str, float]  # that its speaker said nothing else before it
    ends: dict[str, float]  # or after it
    right: dict[str, float]  # that it was this phrase

    @classmethod
    def fitted(cls) -> "Weights":
        return cls(**tomllib.loads(WEIGHTS.read_text()))

    def chances(self, evidence: Evidence) -> tuple[float, float]:
        """That it was a call, and that it was this very call."""
        odds = (sum(weight * getattr(evidence, name) for name, weight in fit.items()) for fit in self)
        chances = [1 / (1 + exp(-each)) for each in odds]
        return prod(chances[:-1]), prod(chances)


class _Unanswered(NamedTuple):
    meaning: object
    end: float
    chance: float


class Judge:
    """For one stream of sound."""

    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._unanswered = deque[_Unanswered](maxlen=8)

    def belief(self, heard: Heard[R]) -> Belief:
        """A phrase that will be weighed again is not yet asked about."""
        evidence = heard.evidence
        support = 1 + REPEATED * self._said_before(heard) * (1 - evidence.cue_before)  # wishes are chanted
        chances = self._weights.chances(evidence)
        a_call, this_call = (support * chance / (support * chance + 1 - chance) for chance in chances)
        if max(evidence.lead, evidence.lead_in_talk) < BEATEN:
            return Belief.CHATTER
        if this_call >= (ACT if heard.last else ACT_EARLY) and evidence.margin > TOSS_UP:
            self._unanswered.clear()
            return Belief.SURE
        if not heard.last:
            return Belief.CHATTER
        self._unanswered.append(_Unanswered(heard.reading.meaning, heard.words[-1].end, chances[1]))
        return Belief.DOUBTFUL if a_call >= ASK else Belief.CHATTER

    def _said_before(self, heard: Heard[R]) -> float:
        """The chance that this call was made just now, and not acted on."""
        start, meaning = heard.words[0].start, heard.reading.meaning
        same = (
            it for it in self._unanswered if it.meaning == meaning and 0 < start - it.end < REPEAT_SECONDS
        )
        return max((it.chance for it in same), default=0)
