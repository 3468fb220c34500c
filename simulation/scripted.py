"""Scripted input for the listener's stages: a tiny vocabulary, and utterances that need no sound."""

from typing import NamedTuple

import numpy as np

from voice.audio import RATE
from voice.recognition.candidates import Prior, candidates
from voice.recognition.decoding import Cut, Decoded
from voice.recognition.recogniser import Transcript, Word
from voice.recognition.speech import NUMBERS, Utterance

CALLS = {"four five": (4, 5), "five four": (4, 5), "four one": (1, 4), "three and four": (3, 4), "undo": None}
CLEAR = 75  # a score for one second


class Reading(NamedTuple):
    meaning: object = None
    places: range = range(0)
    kind: str = "talk"
    numbers: tuple[int, int] | None = None
    unfinished: bool = False
    wait_s: float = 0
    after_an_aside: bool = False
    more_is_due: bool = False


def read(transcript: Transcript) -> Reading:
    words = transcript.texts
    for call, dice in CALLS.items():
        if call in " ".join(words) and "not" not in words:
            places = range(first := words.index(call.split()[0]), first + len(call.split()))
            return Reading(dice or call, places, "roll" if dice else "call", dice, wait_s=0 if dice else 0.3)
    return Reading(unfinished=words == ("three",))


def utterance(start=1.0, end=2.0, began=0.999, ended=0.999, kind="roll", numbers=(4, 5)) -> Utterance:
    kinds = dict.fromkeys(("talk", "roll", "call"), 0.001) | {kind: 0.998}
    chances = np.array([[0.995 if n == said else 0.001 for n in NUMBERS] for said in numbers], np.float32)
    return Utterance(start, end, began, ended, kinds, chances)


def transcript(text: str, score: float = CLEAR, start: float = 1, end: float = 2) -> Transcript:
    edges = np.linspace(start, end, len(text.split()) + 1).tolist()
    return Transcript(tuple(map(Word, text.split(), edges, edges[1:])), score)


def decoded(*scored: tuple[str, float], **edges) -> Decoded:
    """Each transcript with its score beside the best's."""
    said = utterance(**edges)
    transcripts = [transcript(text, CLEAR + score, said.start, said.end) for text, score in scored]
    return Decoded(
        said, transcripts, Cut(np.zeros(round((said.end - said.start) * RATE), np.float32), said.start)
    )


def candidate(*scored: tuple[str, float], prior=Prior(), **edges):  # noqa: B008
    (only,) = candidates([decoded(*scored, **edges)], read, lambda *_: prior)
    return only
