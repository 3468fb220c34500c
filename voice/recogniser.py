"""Vosk, used one stretch of sound at a time: samples in, the likeliest transcripts out."""

import json
import mmap
import os
import shutil
import struct
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import vosk

from voice.audio import RATE, AudioError, Samples

UNKNOWN = "[unk]"

# Wider than the model's own search, which drops the right words in noise.
SEARCH = {"beam": 14, "lattice-beam": 6, "frames-per-chunk": 51}
ALTERNATIVES = 20

_SYMBOL_TABLE = struct.pack("<i", 2125658996)  # how OpenFst marks one


class Word(NamedTuple):
    text: str
    start: float
    end: float


class Transcript(NamedTuple):
    words: tuple[Word, ...]
    score: float  # a log likelihood, comparable among transcripts of the same sound

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)


class Model:
    """A Vosk model folder, loaded."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        vosk.SetLogLevel(-3)
        # Vosk reads its search settings only from the folder, which is the user's: so it gets a shadow.
        with tempfile.TemporaryDirectory() as temporary:
            shadow = Path(temporary, "model")
            link = shutil.copyfile if sys.platform == "win32" else os.symlink
            try:
                shutil.copytree(folder.resolve(), shadow, copy_function=link)
                settings = shadow / "conf" / "model.conf"
                own = settings.read_text()
                settings.unlink()
                settings.write_text(own + "".join(f"\n--{name}={value}" for name, value in SEARCH.items()))
                self.loaded = vosk.Model(str(shadow))
            except Exception as error:  # Vosk raises nothing narrower
                raise AudioError(f"{folder} is not a speech model that Vosk can load.") from error

    def knows(self, word: str) -> bool:
        return bool(self.loaded.vosk_model_find_word(word) >= 0)

    def words(self) -> Iterator[str]:
        """The whole vocabulary. Vosk cannot list it, so it is read from the language model's header."""
        with (
            (self._folder / "graph" / "Gr.fst").open("rb") as file,
            mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as fst,
        ):

            def number(size: int) -> int:
                return int.from_bytes(fst.read(size), "little")

            fst.seek(fst.find(_SYMBOL_TABLE) + len(_SYMBOL_TABLE))
            fst.read(number(4) + 8)  # the table's name and its next free key
            for _ in range(number(8)):
                word = fst.read(number(4)).decode()
                fst.read(8)  # its key
                if word[0].isalpha():
                    yield word


class Recogniser:
    """It favours the word pairs of its phrases, as often as they occur. With no phrases it takes dictation."""

    def __init__(self, model: Model, phrases: Iterable[str] | None = None) -> None:
        grammar = [] if phrases is None else [json.dumps([*phrases, UNKNOWN], ensure_ascii=False)]
        self._vosk = vosk.KaldiRecognizer(model.loaded, RATE, *grammar)
        self._vosk.SetMaxAlternatives(ALTERNATIVES)
        self._vosk.SetWords(True)
        self._fed = 0  # Vosk times its words from the first sample that it was ever given

    def transcribe(self, samples: Samples, start: float = 0) -> list[Transcript]:
        """The best first, with times counted on from `start`."""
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
