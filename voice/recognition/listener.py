"""From a stream of sound to the phrases said in it: when to look, and when to stop waiting for more."""

from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from math import inf
from typing import Generic, NamedTuple

from voice.audio import Samples
from voice.recognition.activity import Activity, Speech
from voice.recognition.evidence import MARGIN, Evidence, gather
from voice.recognition.ranking import Look, Ranking, rank
from voice.recognition.recogniser import Transcript, Word
from voice.recognition.spotting import HESITATION, SOFT_DB, R, Spot, Vocabulary

# Seconds after its last word at which...
FIRST_LOOK = 0.2  # ...a clear phrase is weighed, if there is a pause,
SECOND_LOOK = 0.33  # any other,
SLOWEST = 0.62  # one from a slow speaker,
LAST_LOOK = 0.72  # and for the last time one that talk follows.

# Seconds
HOP, OVERLAP = 0.8, 0.8  # in unbroken talk: from look to look, and how much of the last one each takes in
FOLLOW = 0.5  # from look to look while a phrase is being said
OPENING = 1.2  # most calls are over by then, so the first look waits for that or for a pause
CONTEXT = 0.9  # before a phrase, for the words that would dismiss it
LATELY = 1.0  # whoever is loudest in this time sets the level
PRE_ROLL = 0.4
SOFT_START = 0.6  # speech too soft to notice may begin this long before it is noticed
STILL_GOING = 0.05  # a word that ends this near the end of the sound may have been cut
LOOK_AGAIN = 0.14  # and gets another look this much later
LONGEST = 9  # no call takes longer
BRISK_WORD, BRISK_LETTER = 0.4, 0.068  # whoever takes longer over a number, or a sentence, is a slow speaker

# Leads and margins
CLEAR, POSSIBLE, HOPELESS = 3.5, -1, -2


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
        self._cut: tuple[float, float, list[Ranking[R]]] = 0, 0, []  # the last phrase that was cut out

    def listen(self, blocks: Iterable[Samples]) -> Iterator[Heard[R]]:
        for block in blocks:
            self._activity.add(block)
            if self._is_time_to_look():
                yield from self._look(ended=False)
        yield from self._look(ended=True)

    def settle(self, heard: Heard[R]) -> None:
        """It has been acted on, so its words are not heard again."""
        self._since = self._weighed = heard.words[-1].end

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
            return
        peak = (self._activity.speech(lately) or speech).peak
        start = max(reach, self._activity.onset(reach, peak) - PRE_ROLL)
        look = self._decode(peak, start, now)
        for ranking in look.rankings:
            phrase = ranking.phrase
            done = phrase.start < self._since - MARGIN or phrase.end < self._weighed + SECOND_LOOK / 2
            if done or ranking.lead < HOPELESS:
                continue
            ripe, last = (now, now) if ended else self._plan(ranking, look)
            if start == reach > max(phrase.start - CONTEXT / 2, now - LONGEST, self._since) and now >= ripe:
                self._expect(phrase.start, now)  # it needs more of what came before
                return
            if now < last:
                self._expect(phrase.start, ripe if now < ripe else last)
            else:
                self._weighed = phrase.end
            if now >= ripe:
                yield from self._weigh(ranking, start, now >= last)
        if len(look.unfinished) > 1 and now < look.last_word + HESITATION - FOLLOW:
            self._expect(look.unfinished[0].start, now + FOLLOW)

    def _expect(self, start: float, look_at: float) -> None:
        self._begun, self._look_at = min(self._begun, start), min(self._look_at, look_at)

    def _decode(self, peak: float, start: float, end: float) -> Look[R]:
        start = round(max(start, 0), 2)
        transcripts = self._transcribe(self._activity.sound(peak, start, end), start)
        return rank(transcripts, self._vocabulary, self._activity, peak)

    def _plan(self, ranking: Ranking[R], look: Look[R]) -> tuple[float, float]:
        """When a phrase can first be weighed, and when for the last time."""
        now, phrase = self._activity.now, ranking.phrase
        speech = self._activity.speech(phrase.start) or Speech(phrase.start, phrase.end, -inf)
        paused, end = now >= speech.end + FIRST_LOOK, min(phrase.end, speech.end)
        if ranking.unfinished > min(POSSIBLE, ranking.lead):
            ripe = last = min(max(look.last_word, end), speech.end, end + FOLLOW) + HESITATION
        elif not paused:
            promising = ranking.lead > 0 and phrase.before.cue < 0.9
            last = end + (LAST_LOOK if promising else SECOND_LOOK)
            ripe = end + SECOND_LOOK
            if phrase.reading.open_ended and not phrase.reading.bare:  # "give dice to Sam... and Tom"
                resumed = self._activity.onset(end + FIRST_LOOK, speech.peak)
                ripe = last = max(last, min(resumed, end + LAST_LOOK) + SECOND_LOOK)
        else:
            last = end + self._patience(ranking, speech)
            ripe = now if ranking.clarity >= CLEAR and not phrase.reading.open_ended else last
        if now - phrase.end < STILL_GOING and now < end + HESITATION:
            return max(ripe, now + LOOK_AGAIN), inf
        # Word ends move a little from look to look, which is no reason for another.
        return ripe - STILL_GOING * (ripe < now + STILL_GOING), last - STILL_GOING * (
            last < now + STILL_GOING
        )

    def _patience(self, ranking: Ranking[R], speech: Speech) -> float:
        """Longer for somebody who speaks slowly, and in a din that can hide a soft word."""
        phrase = ranking.phrase
        if not phrase.reading.open_ended:
            return SECOND_LOOK
        if self._activity.in_a_din(speech.peak):
            return SLOWEST
        words, length = phrase.words, phrase.end - phrase.start
        if phrase.reading.bare or len(words) < 3:
            gaps = [b.start - a.end for a, b in pairwise(words) if phrase.reading.bare]
            return min(SECOND_LOOK + max(gaps, default=0) + max(length - BRISK_WORD * len(words), 0), SLOWEST)
        slowness = length - BRISK_LETTER * sum(len(word.text) for word in words)
        return min(SECOND_LOOK + max(slowness, 0), LAST_LOOK)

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
