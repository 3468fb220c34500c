"""What one look at some sound makes of it: each phrase that may be there, and how far it leads its rivals."""

from collections.abc import Iterable, Iterator
from math import exp, log
from typing import Generic, NamedTuple

import numpy as np

from voice.recognition.activity import Activity
from voice.recognition.recogniser import DEPTH, Transcript, Word
from voice.recognition.spotting import DRIFT, Neighbours, R, Spot, Spotted, Vocabulary, spot

# In noise, soft words pass for silence: so a transcript gains this for each voiced second that it covers.
COVERAGE = 12
AWAITED = 2  # what an answer gains while its question is open


class Ranking(NamedTuple, Generic[R]):
    """One stretch of the sound, in which some of the transcripts have a phrase."""

    phrase: Spot[R]  # the best wording of the likeliest meaning, with its neighbours in all wordings
    lead: float  # of all meanings over none
    margin: float  # of the phrase over any other meaning
    unfinished: float  # of its being the beginning of a longer phrase, over all else
    score: float  # of the best transcript
    lost: bool = False  # a later look at the same sound did not find it

    @property
    def clarity(self) -> float:
        return min(self.lead, self.margin)


class Look(NamedTuple, Generic[R]):
    rankings: list[Ranking[R]]  # in the order said
    unfinished: tuple[Word, ...]  # the last words of the best transcript, if they begin a phrase
    last_word: float  # when that transcript ends


def rank(
    transcripts: list[Transcript], vocabulary: Vocabulary[R], activity: Activity, peak: float
) -> Look[R]:
    def rescored(one: Transcript) -> tuple[float, Spotted[R], Transcript]:
        spotted = spot(one.words, vocabulary, activity)
        voiced = sum(activity.voiced(peak, word.start, word.end) for word in one.words)
        awaited = any(each.reading.awaited for each in spotted.spots)
        return one.score + COVERAGE * voiced + AWAITED * awaited, spotted, one

    ranked = sorted(map(rescored, transcripts), key=lambda each: -each[0])
    best, likeliest, transcript = ranked[0]
    weighed = [(exp(score - best), spotted) for score, spotted, _ in ranked]
    rankings = sorted(_rankings(weighed, transcript.score), key=lambda ranking: ranking.phrase.end)
    return Look(rankings, likeliest.unfinished, max((word.end for word in transcript.words), default=0))


def _rankings(weighed: list[tuple[float, Spotted[R]]], score: float) -> Iterator[Ranking[R]]:
    whole = sum(odds for odds, _ in weighed)

    def against(odds: float, others: float) -> float:
        return log((odds + exp(-DEPTH)) / (max(others, 0) + exp(-DEPTH)))

    found: list[Spot[R]] = []
    for first in (each for _, spotted in weighed for each in spotted.spots):
        if any(map(first.overlaps, found)):
            continue
        rivals = [
            (odds, max(here, key=lambda each: each.end - each.start))
            for odds, spotted in weighed
            if (here := [*filter(first.overlaps, spotted.spots)])
        ]
        # Wordings of one meaning add up.
        support = [
            sum(o for o, other in rivals if other.reading.meaning == it.reading.meaning) for _, it in rivals
        ]
        phrase = rivals[int(np.argmax(support))][1]
        found += [first, phrase]
        meant = sum(odds for odds, _ in rivals)
        begun = sum(
            odds
            for odds, it in weighed
            if it.unfinished and phrase.start - DRIFT < it.unfinished[0].start < phrase.words[0].end
        )
        yield Ranking(
            phrase._replace(
                before=_mean((odds, it.before) for odds, it in rivals),
                after=_mean((odds, it.after) for odds, it in rivals),
            ),
            lead=against(meant, whole - meant),
            margin=against(max(support), meant - max(support)),
            unfinished=against(begun, whole - begun),
            score=score,
        )


def _mean(weighed: Iterable[tuple[float, Neighbours]]) -> Neighbours:
    odds, neighbours = zip(*weighed, strict=True)
    return Neighbours(*np.average(neighbours, 0, odds).tolist())
