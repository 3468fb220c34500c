"""From a stream of sound to the phrases said in it: when to look, at how much, and what to do with a find."""

from collections.abc import Callable, Iterable, Iterator
from math import inf
from typing import Generic, NamedTuple

from voice.audio import Samples
from voice.recognition.activity import Activity
from voice.recognition.evidence import MARGIN, Evidence, gather
from voice.recognition.ranking import Look, Ranking, rank
from voice.recognition.recogniser import Transcript, Word
from voice.recognition.spotting import HESITATION, SOFT_DB, R, Spot, Vocabulary
from voice.recognition.timing import (
    BRISK_WORD,
    FIRST_LOOK,
    FOLLOW,
    LOOK_AGAIN,
    NO_MORE,
    SECOND_LOOK,
    SLOWEST,
    Due,
    due,
)

# Seconds
HOP, OVERLAP = 0.8, 0.8  # in unbroken talk: from look to look, and how much of the last one each takes in
OPENING = 1.2  # most calls are over by then, so the first look waits for that or for a pause
CONTEXT = 0.9  # before a phrase, for the words that would dismiss it
LATELY = 1.0  # whoever is loudest in this time sets the level
PRE_ROLL = 0.4
SOFT_START = 0.6  # speech too soft to notice may begin this long before it is noticed
LONGEST = 9  # no call takes longer

LIKELY, HOPELESS = 2, -3.5  # leads


class Heard(NamedTuple, Generic[R]):
    """Something that may have been a phrase. Its evidence says whether to believe it."""

    words: tuple[Word, ...]
    reading: R
    evidence: Evidence
    last: bool  # if not, it will be weighed again with more of what follows
    sound: Samples  # which begins at `start`
    start: float
    at: float


class Listener(Generic[R]):
    """Looks at the last seconds in each pause, and every so often while there is none.

    Each look decodes afresh, so one that comes too early loses nothing.
    """

    def __init__(
        self, transcribe: Callable[[Samples, float], list[Transcript]], vocabulary: Vocabulary[R]
    ) -> None:
        self._transcribe, self._vocabulary = transcribe, vocabulary
        self._activity = Activity()
        self._since = 0.0  # all before this is settled
        self._weighed = 0.0  # and all before this matters only as context
        self._begun = inf  # the start of a phrase that is yet to be weighed for the last time
        self._looked_at, self._look_at = 0.0, inf
        self._pending: list[tuple[Ranking[R], float]] = []  # phrases still to be weighed, and by when
        self._cut: tuple[float, float, list[Ranking[R]]] = 0, 0, []  # the last phrase that was cut out

    def listen(self, blocks: Iterable[Samples]) -> Iterator[Heard[R]]:
        for block in blocks:
            self._activity.add(block)
            if self._is_time_to_look():
                yield from self._look(ended=False)
        yield from self._look(ended=True)

    def settle(self, heard: Heard[R]) -> None:
        """It has been acted on, so its words are not heard again."""
        self._since = heard.words[-1].end
        self._weighed = max(self._weighed, self._since)

    def hear_out(self, heard: Heard[R], blocks: Iterator[Samples]) -> Heard[R]:
        """With the sound of all that its speaker goes on to say, in which no other phrase is looked for."""
        activity, start = self._activity, heard.start
        peak = activity.peak(heard.words[0].start, heard.words[-1].end)
        while activity.peak(activity.now - SLOWEST, activity.now) > peak - SOFT_DB:
            if activity.now > start + LONGEST or (block := next(blocks, None)) is None:
                break
            activity.add(block)
        self._since = self._weighed = activity.now
        return heard._replace(sound=activity.sound(peak, start, activity.now), at=activity.now)

    def _is_time_to_look(self) -> bool:
        now = self._activity.now
        if now >= self._look_at:
            return True
        speech = self._activity.speech(max(self._since, now - HOP - OVERLAP))
        if not speech or speech.end + FIRST_LOOK <= self._looked_at:
            return False
        # Talk in the background gets half as many looks.
        waited, new = now - self._looked_at, min(self._looked_at, speech.end - BRISK_WORD)
        if now >= speech.end + FIRST_LOOK:
            return waited >= HOP or (waited >= LOOK_AGAIN and self._activity.stands_out(new))
        if waited < HOP or now < speech.start + OPENING:
            return False
        return waited >= 2 * HOP or self._activity.stands_out(new)

    def _look(self, ended: bool) -> Iterator[Heard[R]]:
        now = self._activity.now
        unseen = max(self._looked_at, now - 2 * HOP)
        reach = min(self._begun - CONTEXT, unseen - OVERLAP, now - HOP - OVERLAP)
        reach = max(reach, now - LONGEST, self._since)
        lately = max(min(self._begun, now - LATELY), reach)
        self._looked_at, self._look_at, self._begun = now, inf, inf
        if not (speech := self._activity.speech(reach)):
            yield from self._follow_up([], ended)
            return
        peak = (self._activity.speech(lately) or speech).peak
        start = max(reach, self._activity.onset(reach, peak) - PRE_ROLL)
        look = self._decode(peak, start, now)
        seen = [ranking for ranking in look.rankings if ranking.lead >= HOPELESS]
        waiting = [ranking.phrase for ranking, _ in self._pending]
        worthy = [ranking for ranking in seen if self._is_worth_weighing(ranking, waiting)]
        yield from self._follow_up(worthy, ended)
        cut_off = start == reach > max(now - LONGEST, self._since)
        for ranking in (each for each in worthy if self._is_unsettled(each.phrase)):
            phrase = ranking.phrase
            first, last = Due(now, now) if ended else due(ranking, look.last_word, self._activity)
            if now >= first and cut_off and self._lacks_context(phrase, start):
                self._expect(phrase.start, now)
                self._pending.append((ranking, last))
                return
            if now >= last:
                self._weighed = max(self._weighed, phrase.end)
            else:
                self._expect(phrase.start, first if now < first else last)
                self._pending += [(ranking, last)] if last < inf else []
            if now >= first:
                yield from self._weigh(ranking, start, last=now >= last)
        if len(look.unfinished) > 1 and now < look.last_word + HESITATION - FOLLOW:
            self._expect(look.unfinished[0].start, now + FOLLOW)

    def _follow_up(self, seen: list[Ranking[R]], ended: bool) -> Iterator[Heard[R]]:
        """The next speaker's words can swallow a phrase that an earlier look found. It is still weighed."""
        pending, self._pending = self._pending, []
        for ranking, last in pending:
            phrase = ranking.phrase
            if not self._is_unsettled(phrase) or any(other.phrase.replaces(phrase) for other in seen):
                continue
            if ended or self._activity.now >= last:
                self._weighed = max(self._weighed, phrase.end)
                yield from self._weigh(ranking._replace(lost=True), since=-inf, last=True)
            else:
                self._pending.append((ranking, last))
                self._expect(phrase.start, last)

    def _is_worth_weighing(self, ranking: Ranking[R], waiting: list[Spot[R]]) -> bool:
        """Not if it has been dealt with, nor if it is doubtful and in the middle of somebody's sentence."""
        phrase, lead = ranking.phrase, ranking.lead
        if any(map(phrase.is_same_call, waiting)):
            return True
        if phrase.end < self._weighed + SECOND_LOOK / 2 and not any(map(phrase.overlaps, waiting)):
            return False
        if lead >= LIKELY or self._activity.now < phrase.end + FIRST_LOOK:
            return True
        return max(self._activity.said_more(phrase.start, phrase.end)) <= max(lead, 0)

    def _is_unsettled(self, phrase: Spot[R]) -> bool:
        return phrase.start >= self._since - MARGIN

    def _lacks_context(self, phrase: Spot[R], since: float) -> bool:
        return (
            since > phrase.start - CONTEXT / 2
            and self._activity.said_more(phrase.start, phrase.end)[0] > NO_MORE
        )

    def _expect(self, start: float, look_at: float) -> None:
        self._begun, self._look_at = min(self._begun, start), min(self._look_at, look_at)

    def _decode(self, peak: float, start: float, end: float) -> Look[R]:
        start = round(max(start, 0), 2)
        transcripts = self._transcribe(self._activity.sound(peak, start, end), start)
        return rank(transcripts, self._vocabulary, self._activity, peak)

    def _weigh(self, among: Ranking[R], since: float, last: bool) -> Iterator[Heard[R]]:
        activity, phrase = self._activity, among.phrase
        peak, start = activity.peak(phrase.start, phrase.end), max(phrase.start - PRE_ROLL, 0)
        crowded = phrase.start - since > PRE_ROLL + 2 * MARGIN or max(*phrase.before, *phrase.after) > 0.2
        if alone := self._alone(phrase, peak) if crowded else among:
            sound, evidence = activity.sound(peak, start, activity.now), gather(alone, among, activity)
            yield Heard(alone.phrase.words, alone.phrase.reading, evidence, last, sound, start, activity.now)

    def _alone(self, phrase: Spot[R], peak: float) -> Ranking[R] | None:
        """The phrase decoded again, cut out of the talk around it and at its own level."""
        start, end, rankings = self._cut
        if max(abs(phrase.start - start), abs(phrase.end - end)) > MARGIN * 0.6:
            start, end = phrase.start, phrase.end
            rankings = self._decode(peak, start - MARGIN, end + MARGIN).rankings
            self._cut = start, end, rankings
        return max(
            (it for it in rankings if it.phrase.overlaps(phrase)), key=lambda it: it.lead, default=None
        )


def utterances(blocks: Iterable[Samples]) -> Iterator[Samples]:
    """Each stretch of speech, whatever its words."""
    activity, since = Activity(), 0.0
    for block in blocks:
        activity.add(block)
        if not (speech := activity.speech(since)):
            since = max(since, activity.now - SOFT_START)
        elif activity.now > min(speech.end + SLOWEST, speech.start + LONGEST):
            yield activity.sound(speech.peak, speech.start - PRE_ROLL, speech.end + SECOND_LOOK)
            since = activity.now
    if speech := activity.speech(since):
        yield activity.sound(speech.peak, speech.start - PRE_ROLL, activity.now)
