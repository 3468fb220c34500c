"""Whether to act on what was heard, to ask, or to stay silent. `benchmarks/fit.py` fits the weights."""

from enum import Enum, auto
from itertools import pairwise
from math import exp
from typing import NamedTuple

from voice.tape import Tape
from voice.verdict import R, Verdict

ACT = 0.56  # the least chance that it was a call, and this very call
ASK = 0.5  # the least chance that it was a call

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


# fmt: off
IS_A_CALL = Evidence(0.56, -0.46, 0.55, -24.4, -3.7, -6.1, -3.54, 1.61, 1.85)
IS_THIS_CALL = Evidence(0.36, -2.71, 2.37, -4.3, -8.9, -2.45, 0.12, 1.5, 0.8)
# fmt: on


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

    if chance(a_call) * chance(this_call) >= ACT:
        return Belief.SURE
    return Belief.DOUBTFUL if chance(a_call) >= ASK else Belief.CHATTER
