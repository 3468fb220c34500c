"""Whether to act on what was heard, to ask, or to stay silent. `benchmarks/fit.py` fits the weights."""

from enum import Enum, auto
from itertools import pairwise
from math import exp
from typing import NamedTuple

from voice.recognition.activity import Activity
from voice.recognition.ranking import R, Ranking

ACT = 0.6  # the least chance that it was a call, and this very call
ASK = 0.5  # the least chance that it was a call
TOSS_UP = 0.55  # a margin this small is asked about whatever the weights say, as is speech left over

TALK_FADES = 0.6  # the seconds in which earlier talk fades to a third
FAR_DB = 14  # talk this much softer than a call has nothing to do with it
GOOD_FIT = 110  # score a second
FAINT_DB = 15  # above the room: most speech that is fainter comes from across it
MOST_STRAY, AMPLE = 0.3, 1.5  # seconds, beyond which more makes no difference


class Belief(Enum):
    CHATTER = auto()
    DOUBTFUL = auto()
    SURE = auto()


class Evidence(NamedTuple):
    lead: float  # over the transcripts that mean nothing
    margin: float  # over any other meaning
    fit: float  # how well the words fit the sound, up to 1
    length: float  # seconds: a long phrase is seldom an accident
    faint: float  # decibels by which the speaker falls short of standing out
    unexplained: float  # voiced seconds between and after the words
    overrun: float  # seconds by which the speech outlasts the words
    after_talk: float  # 1 straight after foreign speech, fading to 0
    after_numbers: float  # the same, for bare numbers after talk that ended in a number
    awaited: float  # 1 for an answer to the open question
    constant: float = 1


IS_A_CALL = Evidence(
    lead=0.53,
    margin=0.19,
    fit=1.07,
    length=0.85,
    faint=-0.55,
    unexplained=-14.37,
    overrun=-5.26,
    after_talk=-5.27,
    after_numbers=-5.51,
    awaited=2.93,
    constant=-0.49,
)
IS_THIS_CALL = Evidence(
    lead=0.13,
    margin=0.81,
    fit=1.71,
    length=1.9,
    faint=-0.2,
    unexplained=9.19,
    overrun=-8.2,
    after_talk=-1.45,
    after_numbers=-2.26,
    awaited=-0.58,
    constant=-3.24,
)


def gather(ranking: Ranking[R], talk: Ranking[R] | None, activity: Activity) -> Evidence:
    """`talk` is the last speech before this that was no phrase."""
    speech, words = ranking.speech, ranking.phrase.words
    gaps = [*((a.end, b.start) for a, b in pairwise(words)), (words[-1].end, speech.end)]
    after_talk = 0.0
    if talk:
        nearness = min(max((talk.speech.peak - speech.peak + FAR_DB) / 6, 0), 1)
        after_talk = nearness * exp(min(talk.speech.end - speech.start, 0) / TALK_FADES)
    drowned = ranking.reading.unfinished and activity.in_a_din(speech)  # the rest may have been said
    length = words[-1].end - words[0].start
    return Evidence(
        lead=ranking.lead,
        margin=0 if drowned else ranking.margin,
        fit=min(ranking.phrase.score / length / GOOD_FIT, 1),
        length=min(length, AMPLE),
        faint=max(activity.room + FAINT_DB - speech.peak, 0),
        unexplained=min(sum(activity.voiced(speech, *gap) for gap in gaps), MOST_STRAY),
        overrun=min(max(speech.end - words[-1].end, 0), MOST_STRAY),
        after_talk=after_talk,
        after_numbers=after_talk if talk and talk.numbers and ranking.reading.bare else 0,
        awaited=ranking.reading.awaited,
    )


def belief(evidence: Evidence, a_call: Evidence = IS_A_CALL, this_call: Evidence = IS_THIS_CALL) -> Belief:
    def chance(weights: Evidence) -> float:
        return 1 / (1 + exp(-sum(w * x for w, x in zip(weights, evidence, strict=True))))

    settled = evidence.margin > TOSS_UP and evidence.overrun < MOST_STRAY
    if settled and chance(a_call) * chance(this_call) >= ACT:
        return Belief.SURE
    return Belief.DOUBTFUL if chance(a_call) >= ASK else Belief.CHATTER
