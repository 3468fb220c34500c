"""Audio files, read as a stream in the same blocks that a microphone gives."""

import functools
import io
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soundfile

from voice.audio import RATE, AudioError, Samples
from voice.framing import Framer

READ_FRAMES = 16_384
HEADER = 4096  # bytes, in which a WAV's sound starts
STDIN = Path("-")
NEED_CONVERTING = {".aac", ".amr", ".m4a", ".mov", ".mp4", ".webm", ".wma"}


class _Forwards(soundfile.SoundFile):  # type: ignore[misc]
    """Where it can, soundfile seeks after every read, and each seek garbles a moment of an MP3."""

    def seekable(self) -> bool:
        return False


def blocks(path: Path) -> Iterator[Samples]:
    """The file in blocks, the last one padded with silence. A bad file fails here, not when read."""
    try:
        sound = _Forwards(_source(path))
    except OSError as error:
        raise AudioError(f"Cannot read {path}: {error.strerror}.") from error
    except (soundfile.SoundFileError, TypeError) as error:  # TypeError: a .raw file has no header
        if path.suffix.lower() in NEED_CONVERTING:
            command = f'ffmpeg -i "{path}" "{path.with_suffix(".wav")}"'
            raise AudioError(f"{path} must be converted first: {command}") from error
        raise AudioError(f"{path} is not audio. WAV, FLAC, Ogg and MP3 files work.") from error
    if not sound.frames:
        sound.close()
        raise AudioError(f"{path} is empty: it holds no sound.")
    return _stream(sound, path)


def _source(path: Path) -> Path | io.BytesIO:
    """The file itself, unless it has to be read into memory first."""
    if path != STDIN and path.is_file():
        with path.open("rb") as file:
            header = file.read(HEADER)
        if header and not _unfinished(header, path.stat().st_size):
            return path
        content = path.read_bytes()
    else:
        content = _piped(path)
    if not content:
        raise AudioError(f"{path} is empty.")
    source = io.BytesIO(content)
    if size_at := _unfinished(content[:HEADER], len(content)):
        source.getbuffer()[size_at : size_at + 4] = b"\xff" * 4  # to the end of the file
    return source


@functools.cache
def _piped(path: Path) -> bytes:
    """Kept, because a pipe can be read only once."""
    return sys.stdin.buffer.read() if path == STDIN else path.read_bytes()


def _unfinished(header: bytes, length: int) -> int | None:
    """Where a WAV gives the size of its sound, if the recorder never went back to put that right."""
    size_at = header.find(b"data") + 4
    if not header.startswith(b"RIFF") or size_at < 4:
        return None
    whole, size = (int.from_bytes(header[at : at + 4], "little") for at in (4, size_at))
    return size_at if not size or whole + 8 <= size_at + 4 + size < length else None


def _stream(sound: soundfile.SoundFile, path: Path) -> Iterator[Samples]:
    framer = Framer(sound.samplerate)
    with sound:
        try:
            while len(frames := sound.read(READ_FRAMES, dtype="float32", always_2d=True)):
                # A floating-point file can hold anything at all.
                yield from framer.feed(np.nan_to_num(frames).clip(-1, 1))
        except soundfile.SoundFileError as error:
            raise AudioError(f"{path} is damaged, and cannot be read to its end.") from error
    yield from framer.finish()


def save(path: Path, samples: Samples) -> None:
    """Write a file in the format that its suffix names."""
    try:
        soundfile.write(path, samples.clip(-1, 1), RATE)
    except (soundfile.SoundFileError, TypeError) as error:
        raise AudioError(f"Cannot write {path}: {error}") from error
