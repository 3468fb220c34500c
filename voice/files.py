"""Audio files and pipes, read as a stream in the same blocks that a microphone gives."""

import io
import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import numpy as np
import soundfile

from voice.audio import RATE, AudioError, Samples
from voice.framing import Framer

READ_FRAMES = 16_384
HEADER = 4096  # bytes, in which a WAV's sound starts
LAST_FRAME = 2048  # bytes that a decoder may rightly leave unread
STDIN = Path("-")
NEED_CONVERTING = {".aac", ".amr", ".m4a", ".mov", ".mp4", ".webm", ".wma"}
SAMPLE_BYTES = {"PCM_U8": 1, "PCM_16": 2, "PCM_24": 3, "PCM_32": 4, "FLOAT": 4, "DOUBLE": 8}


class _Forwards(soundfile.SoundFile):  # type: ignore[misc]
    """Where it can, soundfile seeks after every read, and each seek garbles a moment of an MP3."""

    def seekable(self) -> bool:
        return False


def is_stream(path: Path) -> bool:
    """Whether its sound may still be on its way."""
    return path == STDIN or path.is_fifo() or path.is_char_device()


def is_standard_input(path: Path) -> bool:
    return path in (STDIN, Path("/dev/stdin"), Path("/dev/fd/0"))


def blocks(path: Path) -> Iterator[Samples]:
    """The sound in blocks, the last one padded with silence.

    A bad file fails here. A pipe is not touched until its first block is asked for.
    """
    if is_stream(path):
        return _from_pipe(path)
    with _reading(path):
        with path.open("rb") as file:
            header = file.read(HEADER)
        if not header or (header.startswith(b"RIFF") and _size(header, path.stat().st_size) is None):
            return _from_bytes(path.read_bytes(), path)
        return _from_file(path.open("rb"), path)


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise AudioError(f"Cannot read {path}: {error.strerror}.") from error
    except (soundfile.SoundFileError, TypeError) as error:  # TypeError: a .raw file has no header
        if path.suffix.lower() in NEED_CONVERTING:
            raise AudioError(f"{path} must be converted first: {_conversion(path)}") from error
        raise AudioError(f"{path} is not audio. WAV, FLAC, Ogg and MP3 files work.") from error


def _conversion(path: Path) -> str:
    return f'ffmpeg -i "{path}" "{path.with_suffix(".wav")}"'


def _sound_starts(header: bytes) -> int | None:
    """Where the samples begin, if that is a WAV's whole header."""
    tag = header.find(b"data", 0, HEADER)
    return tag + 8 if header.startswith(b"RIFF") and 0 < tag <= len(header) - 8 else None


def _size(header: bytes, length: float) -> float | None:
    """How many bytes of sound a WAV holds. None if the recorder never went back to write that down."""
    if not (start := _sound_starts(header)):
        return length
    whole, size = (int.from_bytes(header[at : at + 4], "little") for at in (4, start - 4))
    return None if not size or whole + 8 <= start + size < length else size


def _from_bytes(content: bytes, path: Path) -> Iterator[Samples]:
    if not content:
        raise AudioError(f"{path} is empty.")
    file = io.BytesIO(content)
    if (start := _sound_starts(content)) and _size(content, len(content)) is None:
        file.getbuffer()[start - 4 : start] = b"\xff" * 4  # to the end of the file
    return _from_file(file, path)


def _from_file(file: BinaryIO, path: Path) -> Iterator[Samples]:
    try:
        sound = _Forwards(file)
    except soundfile.SoundFileError:
        if path.suffix.lower() != ".mp3":
            raise
        sound = _Forwards(path)  # an MP3 that starts with padding is known only by its name
        file.seek(0, io.SEEK_END)
    if not sound.frames:
        raise AudioError(f"{path} is empty: it holds no sound.")

    def chunks() -> Iterator[Samples]:
        with file, sound:
            try:
                while len(frames := sound.read(READ_FRAMES, dtype="float32", always_2d=True)):
                    yield frames
            except soundfile.SoundFileError as error:
                raise AudioError(f"{path} is damaged, and cannot be read to its end.") from error
            # These decoders stop at the length that the start of the file gives or suggests.
            rest = file.read(LAST_FRAME + 1) if sound.format in ("MP3", "OGG") else b""
            if len(rest) > LAST_FRAME and not rest.startswith(b"APETAGEX"):
                raise AudioError(f"Only the start of {path} can be read. Convert it: {_conversion(path)}")

    return _framed(chunks(), sound.samplerate)


def _from_pipe(path: Path) -> Iterator[Samples]:
    """A plain WAV is read as it arrives, and anything else once it has all come."""
    # Unbuffered, as a buffer's lock would be held at exit by a thread that still waits for sound.
    with _reading(path), open(0 if path == STDIN else path, "rb", buffering=0, closefd=path != STDIN) as pipe:
        header = b""
        while not (start := _sound_starts(header)) and len(header) < HEADER and (more := pipe.read(HEADER)):
            header += more
        wav = soundfile.info(io.BytesIO(header)) if start else None
        if wav and wav.subtype in SAMPLE_BYTES:
            layout = {"samplerate": wav.samplerate, "channels": wav.channels, "subtype": wav.subtype}
            size = _size(header, math.inf) or math.inf
            pieces = _whole_frames(header[start:], pipe, wav.channels * SAMPLE_BYTES[wav.subtype], size)
            chunks = (
                soundfile.read(io.BytesIO(piece), dtype="float32", always_2d=True, format="RAW", **layout)[0]
                for piece in pieces
            )
            yield from _framed(chunks, wav.samplerate)
        else:
            yield from _from_bytes(header + pipe.read(), path)


def _whole_frames(waiting: bytes, pipe: BinaryIO, frame_bytes: int, size: float) -> Iterator[bytes]:
    """The next `size` bytes, as soon as they come, in pieces that never split a frame."""
    while size >= frame_bytes:
        if whole := int(min(len(waiting), size)) // frame_bytes * frame_bytes:
            yield waiting[:whole]
            waiting, size = waiting[whole:], size - whole
        elif more := pipe.read(READ_FRAMES):
            waiting += more
        else:
            return


def _framed(chunks: Iterable[Samples], rate: int) -> Iterator[Samples]:
    framer = Framer(rate)
    for frames in chunks:
        yield from framer.feed(np.nan_to_num(frames).clip(-1, 1))  # floating point can hold anything at all
    yield from framer.finish()


def save(path: Path, samples: Samples) -> None:
    """Write a file in the format that its suffix names."""
    try:
        soundfile.write(path, samples.clip(-1, 1), RATE)
    except (soundfile.SoundFileError, TypeError) as error:
        raise AudioError(f"Cannot write {path}: {error}") from error
