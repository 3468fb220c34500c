"""From a stream of sound to the phrases said in it: when to look, and when to stop waiting for more."""

from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from math import inf
from typing import Generic, NamedTuple

from voice.audio import Samples
from voice.recognition.activity import Activity, Speech
from voice.recognition.confidence import Evidence, gather
from voice.recognition.ranking import R, Ranking, Vocabulary, weigh
from voice.recognition.recogniser import DEPTH, Transcript, Word

# Seconds of pause after which...
FIRST_LOOK = 0.2  # ...a clear phrase is taken,
SECOND_LOOK = 0.36  # one that is doubtful or could go on,
SLOWEST = 0.62  # the same from a slow speaker,
HESITATION = 1.0  # and an unfinished one is given up.

# Seconds
PRE_ROLL = 0.25
SOFT_START = 0.6  # speech too soft to notice may begin this long before it is noticed
STILL_GOING = 0.05  # a word that ends this near the end of the sound may have been cut
LOOK_AGAIN = 0.14  # and gets another look this much later
ECHO = 0.08  # sound this soon after speech is still that speech
FRAGMENT = 0.9  # anything shorter may be the misheard start of a call
OPENING = 1.2  # enough of a long utterance to tell that it is no call
LONGEST = 9  # no call takes longer
BRISK_WORD = 0.4  # whoever takes longer over a word is a slow speaker

# Leads and margins
CLEAR, LIKELY, POSSIBLE, HOPELESS = 3.5, 2, -1, -4


class Heard(NamedTuple, Generic[R]):
    """Something that may have been a phrase. Its evidence says whether to believe it."""

    words: tuple[Word, ...]
    reading: R
    evidence: Evidence
    sound: Samples  # which begins at `start`
    start: float
    at: float


class Listener(Generic[R]):
    """At each pause it decodes the utterance so far, so a look that comes too early loses nothing."""

    def __init__(
        self, transcribe: Callable[[Samples, float], list[Transcript]], vocabulary: Vocabulary[R]
    ) -> None:
        self._transcribe, self._vocabulary = transcribe, vocabulary
        self._activity = Activity()
        self._since = 0.0  # all before this is settled
        self._talk: Ranking[R] | None = None  # the last that was no phrase
        self._held: Ranking[R] | None = None
        self._earlier: Ranking[R] | None = None  # the utterance up to its last long pause
        self._looked_at = self._look_at = self._settle_at = 0.0

    def listen(self, blocks: Iterable[Samples]) -> Iterator[Heard[R]]:
        activity = self._activity
        for block in blocks:
            activity.add(block)
            speech = activity.speech(self._since)
            if not speech:
                self._forget(max(self._since, activity.now - SOFT_START))
            elif activity.now - speech.start > LONGEST:
                self._forget(activity.now)
            elif self._held and speech.end <= self._looked_at:
                if activity.now >= self._look_at:
                    self._look(speech)
            elif activity.now >= speech.end + FIRST_LOOK:
                self._look(speech)
            else:
                continue
            if self._held and activity.now >= self._settle_at:
                yield from self._settle(self._held)
        if speech := activity.speech(self._since):
            yield from self._settle(self._look(speech))

    def _look(self, speech: Speech) -> Ranking[R]:
        if self._held and (resumed := self._after(self._held.speech)) and resumed.start > self._looked_at:
            self._earlier = self._held
        ranking = self._weigh(speech, self._since)
        if ranking.promise < 0 and self._earlier and (rest := self._after(self._earlier.speech)):
            # Perhaps what was held was only talk, and a call has followed it.
            alone = self._weigh(rest, self._earlier.speech.end + ECHO)
            if alone.promise > ranking.promise:
                ranking, self._talk = alone, self._earlier
                self._forget(self._earlier.speech.end + ECHO)
        if self._held and speech.end <= self._looked_at and self._held.outweighs(ranking):
            ranking = self._held
        self._held, self._looked_at = ranking, self._activity.now
        self._look_at, self._settle_at = self._plan(ranking)
        return ranking

    def _after(self, speech: Speech) -> Speech | None:
        return self._activity.speech(speech.end + ECHO)

    def _weigh(self, speech: Speech, since: float) -> Ranking[R]:
        activity, start = self._activity, round(max(speech.start - PRE_ROLL, since - ECHO, 0), 2)

        def until(end: float) -> Ranking[R]:
            transcripts = self._transcribe(activity.sound(speech, start, end), start)
            return weigh(transcripts, self._vocabulary, speech, activity)

        long = speech.end - speech.start > 2 * OPENING
        if long and (opening := until(speech.start + OPENING)).promise < HOPELESS:
            return opening
        return until(activity.now)

    def _plan(self, ranking: Ranking[R]) -> tuple[float, float]:
        """When to look again and when to settle, unless the speech goes on."""
        now, (start, end, _), reading = self._activity.now, ranking.speech, ranking.reading
        if ranking.promise < HOPELESS:
            return inf, end + HESITATION if ranking.likeliest and end - start < FRAGMENT else now
        if ranking.likeliest and now - ranking.likeliest[-1].end < STILL_GOING and now < end + HESITATION:
            return now + LOOK_AGAIN, inf
        if ranking.clarity >= CLEAR and not (reading.open_ended or reading.unfinished):
            return inf, now
        if now + LOOK_AGAIN / 2 < (second_look := end + self._patience(ranking)):
            return second_look, inf
        return inf, end + HESITATION if ranking.unfinished > min(POSSIBLE, ranking.lead) else now

    def _patience(self, ranking: Ranking[R]) -> float:
        """Longer for somebody who speaks slowly, and in a din that can hide a soft word."""
        (start, end, _), words = ranking.speech, ranking.phrase.words
        if not ranking.reading.open_ended:
            return SECOND_LOOK
        slowness = max([0, *(b.start - a.end for a, b in pairwise(words))]) if ranking.reading.bare else 0
        slowness += max(0, end - start - BRISK_WORD * len(words))
        return SLOWEST if self._activity.in_a_din(ranking.speech) else min(SECOND_LOOK + slowness, SLOWEST)

    def _settle(self, ranking: Ranking[R]) -> Iterator[Heard[R]]:
        activity, speech, talk = self._activity, ranking.speech, self._talk
        if ranking.likeliest and ranking.lead < LIKELY:
            self._talk = ranking
        self._forget(min(activity.now, max([speech.end + ECHO, *(word.end for word in ranking.likeliest)])))
        if ranking.reading.meaning and ranking.lead > -DEPTH:
            start = max(speech.start - PRE_ROLL, 0)
            sound = activity.sound(speech, start, activity.now)
            yield Heard(
                ranking.phrase.words,
                ranking.reading,
                gather(ranking, talk, activity),
                sound,
                start,
                activity.now,
            )

    def _forget(self, until: float) -> None:
        self._since, self._held, self._earlier = until, None, None


def utterances(blocks: Iterable[Samples]) -> Iterator[Samples]:
    """Each stretch of speech, whatever its words."""
    activity, since = Activity(), 0.0
    for block in blocks:
        activity.add(block)
        if not (speech := activity.speech(since)):
            since = max(since, activity.now - SOFT_START)
        elif activity.now > min(speech.end + SLOWEST, speech.start + LONGEST):
            yield activity.sound(speech, speech.start - PRE_ROLL, speech.end + SECOND_LOOK)
            since = activity.now
    if speech := activity.speech(since):
        yield activity.sound(speech, speech.start - PRE_ROLL, activity.now)
