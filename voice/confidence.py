"""Whether to act on what was heard, to ask, or to stay silent. `benchmarks/fit.py` fits the weights."""

from enum import Enum, auto
from itertools import pairwise
from math import exp
from typing import NamedTuple

from voice.tape import Tape
from voice.verdict import R, Verdict

ACT = 0.5  # the least chance that it was a call, and this very call
ASK = 0.5  # the least chance that it was a call
TOSS_UP = 0.6  # a rival this close is asked about whatever the weights say, as is speech left over

CLOSE_RACE = 1.5  # the margin at which a rival has faded to a third
TALK_FADES = 0.6  # and the seconds in which earlier talk has
FAR_DB = 14  # talk this much softer than a call has nothing to do with it
GOOD_FIT = 110  # score a second
MOST_STRAY = 0.3  # seconds, beyond which more makes no difference


class Belief(Enum):
    CHATTER = auto()
    DOUBTFUL = auto()
    SURE = auto()


class Evidence(NamedTuple):
    lead: float  # over the best transcript that means nothing
    rival: float  # 1 when another meaning scores as well, fading to 0
    fit: float  # how well the words fit the sound, up to 1
    unexplained: float  # voiced seconds between and after the words
    overrun: float  # seconds by which the speech outlasts the words
    after_talk: float  # 1 straight after foreign speech, fading to 0
    after_numbers: float  # the same, for bare numbers after talk that ended in a number
    awaited: float  # 1 for an answer to the open question
    constant: float = 1


IS_A_CALL = Evidence(
    lead=0.65,
    rival=0.04,
    fit=0.61,
    unexplained=-27.08,
    overrun=-2.29,
    after_talk=-6.45,
    after_numbers=-8.33,
    awaited=3.47,
    constant=1.57,
)
IS_THIS_CALL = Evidence(
    lead=0.35,
    rival=-3.71,
    fit=1.96,
    unexplained=-8.08,
    overrun=-9.32,
    after_talk=-2.82,
    after_numbers=9.93,
    awaited=1.42,
    constant=1.24,
)


def gather(verdict: Verdict[R], talk: Verdict[R] | None, tape: Tape) -> Evidence:
    """`talk` is the last speech before this that was no phrase."""
    speech, words = verdict.speech, verdict.phrase.words
    gaps = [*((a.end, b.start) for a, b in pairwise(words)), (words[-1].end, speech.end)]
    after_talk = 0.0
    if talk:
        nearness = min(max((talk.speech.peak - speech.peak + FAR_DB) / 6, 0), 1)
        after_talk = nearness * exp(min(talk.speech.end - speech.start, 0) / TALK_FADES)
    return Evidence(
        lead=verdict.lead,
        rival=exp(-verdict.margin / CLOSE_RACE),
        fit=min(verdict.phrase.score / (words[-1].end - words[0].start) / GOOD_FIT, 1),
        unexplained=min(sum(tape.voiced(speech, *gap) for gap in gaps), MOST_STRAY),
        overrun=min(max(speech.end - words[-1].end, 0), MOST_STRAY),
        after_talk=after_talk,
        after_numbers=after_talk if talk and talk.numbers and verdict.reading.bare else 0,
        awaited=verdict.reading.awaited,
    )


def belief(evidence: Evidence, a_call: Evidence = IS_A_CALL, this_call: Evidence = IS_THIS_CALL) -> Belief:
    def chance(weights: Evidence) -> float:
        return 1 / (1 + exp(-sum(w * x for w, x in zip(weights, evidence, strict=True))))

    settled = evidence.rival < TOSS_UP and evidence.overrun < MOST_STRAY
    if settled and chance(a_call) * chance(this_call) >= ACT:
        return Belief.SURE
    return Belief.DOUBTFUL if chance(a_call) >= ASK else Belief.CHATTER
