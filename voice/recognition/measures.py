"""The doubts that can be measured about a candidate. Each is zero for a perfect call, and grows from there.

To add one, give it a field and a line in `measure`, and refit: the judge and `hear --explain` follow.
"""

from math import exp, log
from typing import NamedTuple

from voice.recognition.candidates import Candidate, R

DEEPEST = 6  # no chance counts as less than e to the minus this
MOST_ASIDE = 4  # words around a call, from which more make no difference
SOFTEST_DB = 8  # below the table, from which a player is only far from the microphone


class Doubts(NamedTuple):
    """A doubt with "perhaps" or "too" is a slight one. The one before it is the same doubt, when grave."""

    # By the finder
    speaker_went_on: float
    # By the transcriber
    not_a_whole_utterance: float
    perhaps_not_whole: float
    talk_fits_better: float
    another_call_fits_better: float
    another_call_fits_too: float
    unclear: float
    never_plain: float  # in any of its cuts
    # By the parser
    amid_other_words: float
    # By Vosk
    vosk_read_other_numbers: float
    vosk_read_no_numbers: float
    # By its level
    softer_than_the_table: float


# These bear on which call it was, and the others on whether it was one.
WHICH_CALL = {
    "another_call_fits_better",
    "another_call_fits_too",
    "vosk_read_other_numbers",
    "vosk_read_no_numbers",
}


def measure(candidate: Candidate[R]) -> Doubts:
    cut, numbers, words = candidate.cut, candidate.reading.numbers, len(candidate.text.split())
    calls = candidate.chance + candidate.rivals
    is_checked = bool(numbers and cut.transcription.check)
    return Doubts(
        speaker_went_on=1 - cut.utterance.ended,
        not_a_whole_utterance=_surprise(candidate.whole),
        perhaps_not_whole=_slight(candidate.whole),
        talk_fits_better=_surprise(calls / (calls + candidate.talk)),
        another_call_fits_better=_surprise(candidate.chance / calls),
        another_call_fits_too=_slight(candidate.chance / calls),
        unclear=_surprise(calls + candidate.talk) / words**0.5,
        never_plain=1 - candidate.at_best,
        amid_other_words=min(max(words - candidate.reading.words, 0), MOST_ASIDE),
        vosk_read_other_numbers=is_checked and candidate.checked not in (None, numbers),
        vosk_read_no_numbers=is_checked and candidate.checked is None,
        softer_than_the_table=min(max(cut.softer_db, 0), SOFTEST_DB),
    )


def _surprise(chance: float) -> float:
    return -log(min(max(chance, exp(-DEEPEST)), 1))


def _slight(chance: float) -> float:
    """It tells 99% from 90%, which `_surprise` hardly does."""
    return DEEPEST - _surprise(1 - chance)
