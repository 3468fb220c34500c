"""The doubts that can be measured about a candidate. Each is zero for a perfect call, and grows from there.

To add one, give it a field and a line in `measure`, and refit: the judge and `hear --explain` follow.
"""

from collections.abc import Sequence
from math import exp, log
from typing import NamedTuple

from voice.recognition.candidates import Candidate, R, total
from voice.recognition.recogniser import DEPTH, Word

MAX_BEFORE_S, MAX_AFTER_S = 1.5, 0.5  # more stray words than this are no worse
CLEAR_SCORE_PER_S = 60  # the recogniser's, from which speech counts as clear
SHORT_CALL = 1.5  # words
USUAL_DB, FAR_DB = 3, 15  # below the loudest speaker: anybody at the table, and the furthest that counts


class Doubts(NamedTuple):
    """`talk_fits_too` measures a slight doubt, and `talk_fits_better` a grave one."""

    # By the speech network
    speaker_went_on: float
    speaker_began_earlier: float
    sounds_like_talk: float
    other_numbers_fit_better: float
    # By the recogniser
    talk_fits_better: float
    talk_fits_clear_speech: float
    talk_fits_too: float
    another_call_fits_too: float
    words_before: float
    words_after: float
    unclear: float
    aside_may_be_a_wish: float  # before a roll, in unclear speech
    # By what lies around it. In a lull, what is heard beside a call is more often its speaker's.
    same_voice_after: float
    call_may_go_on: float
    softer_than_the_talk: float


# These bear on which call it was, more than on whether it was one.
WHICH_CALL = ("other_numbers_fit_better", "another_call_fits_too", "unclear")


def measure(candidate: Candidate[R]) -> Doubts:
    utterance, wordings, around = candidate.utterance, candidate.wordings, candidate.around
    own, rivals = total(wordings), total(candidate.rivals)
    before = sum(it.share * _seconds(it.words[: it.reading.places.start], MAX_BEFORE_S) for it in wordings)
    after = sum(it.share * _seconds(it.words[it.reading.places.stop :], MAX_AFTER_S) for it in wordings)
    clarity = candidate.score / candidate.cut.seconds / CLEAR_SCORE_PER_S - 1
    softer = min(max(around.softer_db - USUAL_DB, 0) / (FAR_DB - USUAL_DB), 1)
    return Doubts(
        speaker_went_on=_surprise(utterance.ended),
        speaker_began_earlier=_surprise(utterance.began),
        sounds_like_talk=_trust_in_kind(candidate) * _surprise(utterance.kinds[candidate.reading.kind]),
        other_numbers_fit_better=_surprise(candidate.numbers_chance),
        talk_fits_better=_surprise(own + rivals),
        talk_fits_clear_speech=_surprise(own + rivals) * max(clarity, 0),
        talk_fits_too=_slight(own + rivals),
        another_call_fits_too=_slight(own / (own + rivals)),
        words_before=before / own,
        words_after=after / own,
        unclear=max(-clarity, 0),
        aside_may_be_a_wish=max(-clarity, 0)
        * bool(candidate.reading.numbers and candidate.reading.after_an_aside),
        same_voice_after=around.voice_after * around.lull,
        call_may_go_on=around.voice_after * (candidate.reading.wait_s > 0),
        softer_than_the_talk=softer * (1 - around.lull),
    )


def _trust_in_kind(candidate: Candidate[R]) -> float:
    """The speech network knows the ways to call a roll, but takes most longer calls for talk."""
    reading = candidate.reading
    return 1 if reading.numbers else min(SHORT_CALL / len(reading.places), 1)


def _seconds(words: Sequence[Word], most: float) -> float:
    return min(sum(word.end - word.start for word in words), most)


def _surprise(chance: float) -> float:
    """Minus the log of a chance, as far down as the recogniser's search goes."""
    return -log(max(chance, exp(-DEPTH)))


def _slight(chance: float) -> float:
    """It tells 99% from 90%, which `_surprise` hardly does."""
    return DEPTH - _surprise(1 - chance)
