"""How long to wait after a phrase, in case its speaker says more."""

from itertools import pairwise
from math import inf
from typing import NamedTuple

from voice.recognition.activity import Activity, Speech
from voice.recognition.ranking import Ranking
from voice.recognition.spotting import HESITATION, R, Spot

# Seconds after its last word at which...
FIRST_LOOK = 0.2  # ...a clear phrase is weighed, if there is a pause,
SECOND_LOOK = 0.33  # any other,
SLOWEST = 0.62  # one from a slow speaker,
LAST_LOOK = 0.72  # and for the last time one that talk follows.

# Seconds
FOLLOW = 0.5  # from look to look while a phrase is being said
STILL_GOING = 0.05  # a word that ends this near the end of the sound may have been cut
LOOK_AGAIN = 0.14  # and gets another look this much later
BRISK_WORD, BRISK_LETTER = 0.4, 0.068  # whoever takes longer over a number, or a sentence, is a slow speaker

CLEAR, POSSIBLE = 3.5, -1  # leads and margins
NO_MORE, PERHAPS_MORE = -2, -1.5  # the log odds of more from the same speaker


class Due(NamedTuple):
    """When a phrase can first be weighed, and when for the last time."""

    first: float
    last: float


def due(ranking: Ranking[R], last_word: float, activity: Activity) -> Due:
    """`last_word` is when the last word that has been heard ends, whoever said it."""
    now, phrase, reading = activity.now, ranking.phrase, ranking.phrase.reading
    speech = activity.speech(phrase.start) or Speech(phrase.start, phrase.end, -inf)
    paused, end = now >= speech.end + FIRST_LOOK, min(phrase.end, speech.end)
    _, more = activity.said_more(phrase.start, phrase.end)
    goes_on = reading.unfinished or more > NO_MORE
    begun = ranking.unfinished > min(POSSIBLE, ranking.lead) or (reading.unfinished and not paused)
    if begun and (paused or goes_on):
        first = last = min(max(last_word, end), speech.end, end + FOLLOW) + HESITATION
    elif paused:
        last = end + _patience(phrase, speech, activity)
        first = now if ranking.clarity >= CLEAR and not reading.open_ended else last
    elif reading.open_ended and not reading.bare:  # "give dice to Sam... and Tom"
        first = last = min(activity.onset(end + FIRST_LOOK, speech.peak), end + LAST_LOOK) + SECOND_LOOK
    else:
        promising = ranking.lead > 0 and phrase.before.cue < 0.9 and goes_on
        first, last = end + SECOND_LOOK, end + (LAST_LOOK if promising else SECOND_LOOK)
    if now - phrase.end < STILL_GOING and now < end + HESITATION:
        return Due(max(first, now + LOOK_AGAIN), inf)
    cancellable = ranking.lead > 0 and not reading.whole_roll  # "Sam is back... with the ice"
    if cancellable and more > PERHAPS_MORE and now > first - STILL_GOING:
        first = last = max(last, end + (SLOWEST if paused else LAST_LOOK))
    # Word ends move a little from look to look, which is no reason for another.
    return Due(*(min(time, now) if time < now + STILL_GOING else time for time in (first, last)))


def _patience(phrase: Spot[R], speech: Speech, activity: Activity) -> float:
    """Longer for somebody who speaks slowly, and in a din that can hide a soft word."""
    if not phrase.reading.open_ended:
        return SECOND_LOOK
    if activity.in_a_din(speech.peak):
        return SLOWEST
    words, length = phrase.words, phrase.end - phrase.start
    if phrase.reading.bare or len(words) < 3:
        gaps = [b.start - a.end for a, b in pairwise(words) if phrase.reading.bare]
        return min(SECOND_LOOK + max(gaps, default=0) + max(length - BRISK_WORD * len(words), 0), SLOWEST)
    slowness = length - BRISK_LETTER * sum(len(word.text) for word in words)
    return min(SECOND_LOOK + max(slowness, 0), LAST_LOOK)
