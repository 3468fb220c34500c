"""Vosk, used one stretch of sound at a time: samples in, the likeliest transcripts out."""

import json
from pathlib import Path
from typing import NamedTuple

import numpy as np
import vosk

from voice.audio import RATE, Samples

ALTERNATIVES = 16
DEPTH = 6  # a transcript that scores this much below the best is not found
LIFETIME = 300  # seconds of sound that one of Vosk's recognisers decodes
SEARCH = {
    "beam": 10,
    "lattice-beam": DEPTH,
    "min-active": 50,
    "max-active": 400,
    "frames-per-chunk": 51,  # the sound is all there, and long chunks are cheaper
    "determinize-max-delay": 10_000,  # once, at the end
    "max-mem": 300_000,  # or a murmur that fits a thousand phrases takes seconds
}

_QUIET = -3  # Kaldi's errors, too, come back as exceptions


class Word(NamedTuple):
    text: str
    start: float
    end: float


class Transcript(NamedTuple):
    words: tuple[Word, ...]
    score: float  # a log likelihood, comparable among transcripts of the same sound

    @property
    def text(self) -> str:
        return " ".join(self.texts)

    @property
    def texts(self) -> tuple[str, ...]:
        return tuple(word.text for word in self.words)


class Recogniser:
    def __init__(self, folder: Path) -> None:
        vosk.SetLogLevel(_QUIET)
        self._model = vosk.Model(str(folder))
        self._renew()

    def _renew(self) -> None:
        """Vosk joins the lexicon to the network as it goes, and keeps each place that it has ever reached."""
        self._vosk = vosk.KaldiRecognizer(self._model, RATE)
        self._vosk.SetMaxAlternatives(ALTERNATIVES)
        self._vosk.SetWords(True)
        self._fed = 0  # Vosk times its words from the first sample that it was ever given

    def transcribe(self, samples: Samples, start: float = 0) -> list[Transcript]:
        """The best first, with times counted on from `start`."""
        if self._fed > LIFETIME * RATE:
            self._renew()
        shift = start - self._fed / RATE
        self._fed += len(samples)
        self._vosk.AcceptWaveform((samples.clip(-1, 1) * 32767).astype(np.int16).tobytes())
        return [
            Transcript(
                tuple(Word(w["word"], w["start"] + shift, w["end"] + shift) for w in one.get("result", ())),
                one["confidence"],
            )
            for one in json.loads(self._vosk.FinalResult())["alternatives"]
        ]
