"""A Vosk model's folder, and the recognisers that are made from it."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from voice.audio import AudioError
from voice.recognition.fst import Arc, Lexicon, language_model
from voice.recognition.recogniser import SEARCH, Recogniser
from voice.recognition.tuning import tuned

_SETTINGS, _LANGUAGE_MODEL = Path("conf/model.conf"), Path("graph/Gr.fst")
_ACOUSTICS, _ADAPTATION = Path("am/final.mdl"), Path("ivector")
_STDERR = 2


class Model:
    """The folder is only ever read."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        with self._explaining():
            self.lexicon = Lexicon(folder / _LANGUAGE_MODEL)

    def for_network(self, network: Iterable[Arc]) -> Recogniser:
        """Vosk's own phrase lists allow any order of their words, and its search is set only in the folder.

        So it is given a shadow of the folder, with our network as the language model.
        """
        ours: dict[Path, bytes | bytearray] = {_LANGUAGE_MODEL: language_model(network, self.lexicon)}
        search = "".join(f"\n--{name}={value}" for name, value in SEARCH.items())
        with self._explaining(), tempfile.TemporaryDirectory() as temporary:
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
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise AudioError(f"Cannot set up the speech model in {self.folder}: {error}.") from error
        except Exception as error:  # Vosk raises nothing narrower
            raise AudioError(
                f"Cannot load the speech model in {self.folder}: a file is missing or damaged."
            ) from error


@contextmanager
def quietly() -> Iterator[None]:
    """OpenFst reports a damaged file on standard error, whatever the log level.

    This silences the whole process, so it is only for the first load, before a game runs.
    """
    errors = os.dup(_STDERR)
    try:
        with Path(os.devnull).open("w") as nowhere:
            os.dup2(nowhere.fileno(), _STDERR)
        yield
    finally:
        os.dup2(errors, _STDERR)
        os.close(errors)
