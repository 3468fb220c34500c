"""Audio files and pipes, read as a stream in the same blocks that a microphone gives."""

import io
import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import numpy as np
import soundfile

from voice.audio import RATE, AudioError, Samples
from voice.framing import Framer

READ_FRAMES = 16_384
HEADER = 1 << 16  # bytes, in which a WAV's sound starts
LAST_FRAME = 2048  # bytes that a decoder may rightly leave unread
UNKNOWN_SIZE = 2**32 - 1
STDIN = Path("-")
NEED_CONVERTING = {".aac", ".amr", ".m4a", ".mov", ".mp4", ".webm", ".wma"}
SAMPLE_BYTES = {
    "PCM_U8": 1,
    "PCM_16": 2,
    "PCM_24": 3,
    "PCM_32": 4,
    "FLOAT": 4,
    "DOUBLE": 8,
    "ULAW": 1,
    "ALAW": 1,
}


class _Forwards(soundfile.SoundFile):  # type: ignore[misc]
    """Where it can, soundfile seeks after every read, and each seek garbles a moment of an MP3."""

    def seekable(self) -> bool:
        return False


class _Wav(NamedTuple):
    """A WAV of plain samples, which can be read however wrong the sizes in its header are."""

    header: bytes
    layout: dict[str, Any]
    start: int  # of the samples

    @classmethod
    def of(cls, header: bytes) -> "_Wav | None":
        """None for any other format, and until all of the header has come."""
        if not header.startswith((b"RIFF", b"RF64")):
            return None
        with suppress(soundfile.SoundFileError), soundfile.SoundFile(file := io.BytesIO(header)) as wav:
            start = file.tell()  # where the library would read on
            if header[start - 8 : start - 4] == b"data" and wav.subtype in SAMPLE_BYTES:
                layout = {"samplerate": wav.samplerate, "channels": wav.channels, "subtype": wav.subtype}
                return cls(header, layout, start)
        return None

    def size(self, length: float) -> float:
        """Of the samples, in a file of that length. Endless if the recorder never went back to write it."""
        whole, size = (int.from_bytes(self.header[at : at + 4], "little") for at in (4, self.start - 4))
        return math.inf if size in (0, UNKNOWN_SIZE) or whole + 8 <= self.start + size < length else size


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
        length, wav = path.stat().st_size, _Wav.of(header)
        if wav and length > wav.start and wav.size(length) == math.inf:
            return _from_pipe(path)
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


def _from_file(file: BinaryIO, path: Path) -> Iterator[Samples]:
    if not file.read(1):
        raise AudioError(f"{path} is empty.")
    file.seek(0)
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
        while not (wav := _Wav.of(header)) and len(header) < HEADER and (more := pipe.read(HEADER)):
            header += more
        if not wav:
            yield from _from_file(io.BytesIO(header + pipe.read()), path)
            return
        frame_bytes = wav.layout["channels"] * SAMPLE_BYTES[wav.layout["subtype"]]
        chunks = (
            soundfile.read(io.BytesIO(piece), dtype="float32", always_2d=True, format="RAW", **wav.layout)[0]
            for piece in _whole_frames(header[wav.start :], pipe, frame_bytes, wav.size(math.inf))
        )
        yield from _framed(chunks, wav.layout["samplerate"])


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
