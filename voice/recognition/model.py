"""A Vosk model's folder, and the recognisers that are made from it."""

import os
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from voice.audio import AudioError
from voice.recognition.acoustics import tuned
from voice.recognition.fst import Arc, Lexicon, language_model
from voice.recognition.recogniser import SEARCH, Recogniser
from voice.system import ascii_temporary_folder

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

        So it is given a copy of the folder, with our network as the language model.
        """
        ours: dict[Path, bytes | bytearray] = {_LANGUAGE_MODEL: language_model(network, self.lexicon)}
        search = "".join(f"\n--{name}={value}" for name, value in SEARCH.items())
        with self._explaining():
            ours[_SETTINGS] = (self.folder / _SETTINGS).read_bytes() + search.encode()
            names = self._files()
            if acoustics := tuned((self.folder / _ACOUSTICS).read_bytes()):
                ours[_ACOUSTICS] = acoustics
                names = [name for name in names if name.parent != _ADAPTATION]
            return self._load(names, ours)

    def for_dictation(self) -> Recogniser:
        """The model as it came, with its whole language."""
        with self._explaining():
            return self._load(self._files(), {})

    def _files(self) -> list[Path]:
        folders = os.walk(self.folder, followlinks=True)
        return [Path(folder, name).relative_to(self.folder) for folder, _, names in folders for name in names]

    def _load(self, names: Iterable[Path], ours: Mapping[Path, bytes | bytearray]) -> Recogniser:
        with ascii_temporary_folder() as temporary:
            copy = Path(temporary, "model")
            for name in names:
                (copy / name).parent.mkdir(parents=True, exist_ok=True)
                if name in ours:
                    _write(copy / name, ours[name])
                else:
                    _link((self.folder / name).resolve(), copy / name)
            return Recogniser(copy)

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except AudioError:
            raise
        except OSError as error:
            raise AudioError(f"Cannot set up the speech model in {self.folder}: {error}.") from error
        except Exception as error:  # Vosk raises nothing narrower
            raise AudioError(
                f"Cannot load the speech model in {self.folder}: a file is missing or damaged."
            ) from error


def _write(path: Path, content: bytes | bytearray) -> None:
    try:
        path.write_bytes(content)
    except OSError as error:
        raise AudioError(
            f"Cannot write to the temporary folder {path.parents[2]}: {error.strerror}."
        ) from error


def _link(source: Path, target: Path) -> None:
    """Windows refuses most users a symbolic link, and some file systems refuse both kinds."""
    for link in (os.symlink, os.link):
        with suppress(OSError):
            link(source, target)
            return
    shutil.copyfile(source, target)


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
