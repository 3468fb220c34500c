"""Vosk, used one stretch of sound at a time: samples in, the likeliest transcripts out."""

import json
import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np
import vosk

from voice.audio import RATE, AudioError, Samples
from voice.recognition.fst import Arc, Lexicon, language_model
from voice.recognition.tuning import tuned

ALTERNATIVES = 16
DEPTH = 6  # a transcript that scores this much below the best is not found
SEARCH = {
    "beam": 12,
    "lattice-beam": DEPTH,
    "min-active": 50,
    "max-active": 800,
    "frames-per-chunk": 51,  # the sound is all there, and long chunks are cheaper
    "determinize-max-delay": 10_000,  # once, at the end
    "max-mem": 1_000_000,  # or a murmur that fits a thousand phrases takes seconds
}

_SETTINGS, _LANGUAGE_MODEL = Path("conf/model.conf"), Path("graph/Gr.fst")
_ACOUSTICS, _ADAPTATION = Path("am/final.mdl"), Path("ivector")
_STDERR = 2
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
        return " ".join(word.text for word in self.words)


class Recogniser:
    def __init__(self, folder: Path) -> None:
        vosk.SetLogLevel(_QUIET)
        self._vosk = vosk.KaldiRecognizer(vosk.Model(str(folder)), RATE)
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


class Model:
    """A Vosk model's folder, which is only ever read."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        with self._loading():
            self.lexicon = Lexicon(folder / _LANGUAGE_MODEL)

    def for_network(self, network: Iterable[Arc]) -> Recogniser:
        """Vosk's own phrase lists allow any order of their words, and its search is set only in the folder.

        So it is given a shadow of the folder, with our network as the language model.
        """
        ours: dict[Path, bytes | bytearray] = {_LANGUAGE_MODEL: language_model(network, self.lexicon)}
        search = "".join(f"\n--{name}={value}" for name, value in SEARCH.items())
        with self._loading(), tempfile.TemporaryDirectory() as temporary:
            ours[_SETTINGS] = (self.folder / _SETTINGS).read_bytes() + search.encode()
            names = {path.relative_to(self.folder) for path in self.folder.rglob("*") if path.is_file()}
            if acoustics := tuned((self.folder / _ACOUSTICS).read_bytes()):
                ours[_ACOUSTICS] = acoustics
                names = {name for name in names if name.parent != _ADAPTATION}
            shadow = Path(temporary, "model")
            link = shutil.copyfile if sys.platform == "win32" else os.symlink
            for name in names:
                (shadow / name).parent.mkdir(parents=True, exist_ok=True)
                if name in ours:
                    (shadow / name).write_bytes(ours[name])
                else:
                    link((self.folder / name).resolve(), shadow / name)
            return Recogniser(shadow)

    @contextmanager
    def _loading(self) -> Iterator[None]:
        errors = os.dup(_STDERR)  # OpenFst reports a damaged file there, whatever the log level
        try:
            with Path(os.devnull).open("w") as nowhere:
                os.dup2(nowhere.fileno(), _STDERR)
            yield
        except OSError as error:
            raise AudioError(f"Cannot set up the speech model in {self.folder}: {error}.") from error
        except Exception as error:  # Vosk raises nothing narrower
            raise AudioError(
                f"Cannot load the speech model in {self.folder}: a file is missing or damaged."
            ) from error
        finally:
            os.dup2(errors, _STDERR)
            os.close(errors)
