"""Vosk, which reads a cut as the nearest of some listed phrases. Its errors are not the transcriber's."""

import json
import os
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from functools import lru_cache
from math import prod
from pathlib import Path
from tempfile import TemporaryFile

import numpy as np
import vosk

from voice.audio import RATE, AudioError, Samples
from voice.recognition.features import level
from voice.recognition.transcriber import Transcript

OTHER = "[unk]"  # for words that are in no phrase
BEST_LEVEL = 0.048  # of full scale
_QUIET, _STDERR = -3, 2


class PhraseReader:
    def __init__(self, folder: Path) -> None:
        vosk.SetLogLevel(_QUIET)
        try:
            with _failing_on_complaint(), chdir(folder):  # on Windows, Vosk opens only ASCII paths
                self._model = vosk.Model(".")
        except Exception as error:  # Vosk raises nothing narrower
            raise AudioError(
                f"Cannot load the speech model in {folder}: a file is missing or damaged."
            ) from error
        self._recogniser = lru_cache(1)(self._build)

    def read(self, cut: Samples, phrases: tuple[str, ...]) -> Transcript:
        """Vosk may give the phrases' words in any order, so the text has to be parsed."""
        recogniser = self._recogniser(phrases)
        samples = (cut * BEST_LEVEL / (level(cut) + 1e-6)).clip(-1, 1)
        recogniser.AcceptWaveform((samples * 32767).astype(np.int16).tobytes())
        result = json.loads(recogniser.FinalResult())
        return Transcript(result["text"], prod(word["conf"] for word in result.get("result", ())))

    def _build(self, phrases: tuple[str, ...]) -> vosk.KaldiRecognizer:
        """Vosk would drop only the word that it lacks, and leave a phrase that nobody says."""
        known = [it for it in phrases if all(self._model.vosk_model_find_word(w) >= 0 for w in it.split())]
        recogniser = vosk.KaldiRecognizer(self._model, RATE, json.dumps([*known, OTHER]))
        recogniser.SetWords(True)
        return recogniser


@contextmanager
def _failing_on_complaint() -> Iterator[None]:
    """OpenFst reports a damaged graph only on standard error, and Vosk would crash on it later."""
    errors = os.dup(_STDERR)
    with TemporaryFile() as complaints:
        os.dup2(complaints.fileno(), _STDERR)
        try:
            yield
        finally:
            os.dup2(errors, _STDERR)
            os.close(errors)
        complaints.seek(0)
        if b"ERROR" in (complaint := complaints.read()):
            raise ValueError(complaint)
