"""Audio files, read as a stream in the same blocks that a microphone gives."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soundfile

from voice.audio import RATE, AudioError, Samples
from voice.framing import Framer

READ_FRAMES = 16_384


class _Forwards(soundfile.SoundFile):  # type: ignore[misc]
    """Where it can, soundfile seeks after every read, and each seek garbles a moment of an MP3."""

    def seekable(self) -> bool:
        return False


def blocks(path: Path) -> Iterator[Samples]:
    """The file in blocks, the last one padded with silence. A bad file fails here, not when read."""
    try:
        with path.open("rb") as raw:
            if not raw.read(1):
                raise AudioError(f"{path} is empty.")
        sound = _Forwards(path)
    except OSError as error:
        raise AudioError(f"Cannot read {path}: {error.strerror}.") from error
    except (soundfile.SoundFileError, TypeError) as error:  # TypeError: a .raw file has no header
        raise AudioError(f"{path} is not audio. WAV, FLAC, Ogg and MP3 files work.") from error
    if not sound.frames:
        sound.close()
        raise AudioError(f"{path} is empty: it holds no sound.")
    return _stream(sound)


def _stream(sound: soundfile.SoundFile) -> Iterator[Samples]:
    framer = Framer(sound.samplerate)
    with sound:
        try:
            while len(frames := sound.read(READ_FRAMES, dtype="float32", always_2d=True)):
                # A floating-point file can hold anything at all.
                yield from framer.feed(np.nan_to_num(frames).clip(-1, 1))
        except soundfile.SoundFileError as error:
            raise AudioError(f"{sound.name} is damaged, and cannot be read to its end.") from error
    yield from framer.finish()


def save(path: Path, samples: Samples) -> None:
    """Write a file in the format that its suffix names."""
    try:
        soundfile.write(path, samples.clip(-1, 1), RATE)
    except (soundfile.SoundFileError, TypeError) as error:
        raise AudioError(f"Cannot write {path}: {error}") from error
