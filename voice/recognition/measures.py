"""The doubts that can be measured about a candidate. Each is zero for a perfect call, and grows from there.

To add one, give it a field and a line in `measure`, and refit: the judge and `hear --explain` follow.
"""

from math import exp, log
from typing import NamedTuple

from voice.recognition.candidates import Candidate, R

DEEPEST = 6  # no chance counts as less than e to the minus this
WORD_S = 0.3  # for which a word usually lasts
CLEAR_DB = 20  # above the room, from which more makes no difference


class Doubts(NamedTuple):
    """A doubt that ends in "too" is a slight one, and one that ends in "better" a grave one."""

    # By the finder
    speaker_went_on: float
    speaker_began_earlier: float
    # By the transcriber
    not_a_whole_utterance: float
    talk_fits_better: float
    talk_fits_too: float
    another_call_fits_better: float
    another_call_fits_too: float
    unclear: float
    words_left_out: float  # as they are too few for its length
    # By Vosk
    vosk_read_other_numbers: float
    vosk_read_no_numbers: float
    # By its level
    drowned: float


# These bear on which call it was, more than on whether it was one.
WHICH_CALL = ("another_call_fits_better", "another_call_fits_too", "vosk_read_other_numbers")


def measure(candidate: Candidate[R]) -> Doubts:
    cut, numbers, words = candidate.cut, candidate.reading.numbers, len(candidate.text.split())
    calls = candidate.chance + candidate.rivals
    is_checked = bool(numbers and cut.transcription.check)
    return Doubts(
        speaker_went_on=_surprise(cut.utterance.ended) * cut.utterance.trust,
        speaker_began_earlier=_surprise(candidate.began) * cut.utterance.trust,
        not_a_whole_utterance=_surprise(candidate.whole),
        talk_fits_better=_surprise(calls / (calls + candidate.talk)),
        talk_fits_too=_slight(calls / (calls + candidate.talk)),
        another_call_fits_better=_surprise(candidate.chance / calls),
        another_call_fits_too=_slight(candidate.chance / calls),
        unclear=_surprise(calls + candidate.talk) / words**0.5,
        words_left_out=_surprise(WORD_S * (words + 1) / (cut.utterance.end - cut.utterance.start)),
        vosk_read_other_numbers=is_checked and candidate.checked not in (None, numbers),
        vosk_read_no_numbers=is_checked and candidate.checked is None,
        drowned=max(1 - cut.clear_db / CLEAR_DB, 0) ** 2,
    )


def _surprise(chance: float) -> float:
    return -log(min(max(chance, exp(-DEEPEST)), 1))


def _slight(chance: float) -> float:
    """It tells 99% from 90%, which `_surprise` hardly does."""
    return DEEPEST - _surprise(1 - chance)
