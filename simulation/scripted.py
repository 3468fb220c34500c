"""Scripted stages for the listener: a tiny vocabulary, and utterances that need no sound."""

from typing import NamedTuple

import numpy as np

from voice.audio import BLOCK, RATE
from voice.recognition.candidates import Prior
from voice.recognition.cuts import Cut
from voice.recognition.finder import LAGS, STEP_S, Utterance
from voice.recognition.judge import Judge
from voice.recognition.listener import Listener, Stages
from voice.recognition.transcriber import Transcript, Transcription

ROLLS = {"four five": (4, 5), "five four": (4, 5), "four one": (1, 4), "three and four": (3, 4)}


class Reading(NamedTuple):
    gist: object = None
    numbers: tuple[int, int] | None = None
    unfinished: bool = False
    wait_s: float = 0
    words: int = 3


def read(text: str) -> Reading:
    """A call counts after a comma too, unless it is wished for."""
    call = "" if text.startswith("come on") else text.rpartition(", ")[2]
    if call == "undo that":
        return Reading(call, wait_s=0.7)
    if call.startswith("rolled three"):
        return Reading(call, unfinished=call == "rolled three", wait_s=0.9 * (call == "rolled three"))
    return Reading(ROLLS.get(call), ROLLS.get(call), unfinished=text == "three")


def utterance(start=1.0, end=2.0, began=0.999, ended=0.999) -> Utterance:
    return Utterance(start, end, began, ended)


def heard(*transcripts: tuple[str, float], whole=0.999, check="") -> Transcription:
    return Transcription([Transcript(*each) for each in transcripts], whole, check)


def cut(*transcripts: tuple[str, float], check="", **edges) -> Cut:
    return Cut(utterance(**edges), heard(*transcripts, check=check))


def listen(said: dict[Utterance, Transcription], behind_s=0.0, prior=Prior()):  # noqa: B008
    """The decisions of a listener with the real judge, and how many times it transcribed."""
    now, transcribed = 0.0, []

    def reported():
        ended = [it for it in said if LAGS.start <= (now - it.end) / STEP_S < LAGS.stop]
        return [it for it in ended if it.end == ended[-1].end]

    def transcribe(sound):
        transcribed.append(min(reported(), key=lambda it: abs(it.end - it.start + 0.5 - len(sound) / RATE)))
        return said[transcribed[-1]]

    listener = Listener(
        Stages(lambda _: reported(), transcribe, read, lambda *_: prior, Judge.fitted().decide)
    )
    decisions, hiss = [], np.random.default_rng(0).standard_normal(BLOCK, np.float32)
    while (now := now + BLOCK / RATE) < max(it.end for it in said) + 2:
        is_spoken = any(it.start < now < it.end for it in said)
        decisions += listener.add(hiss * (0.05 if is_spoken else 0.001), behind_s)
    return decisions, len(transcribed)
