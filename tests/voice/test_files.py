import io
import os
import struct
import subprocess
import sys
from itertools import islice
from pathlib import Path

import numpy as np
import pytest
import soundfile

from voice import files
from voice.audio import BLOCK, RATE, AudioError


def tone(rate, seconds=2):
    return (0.5 * np.sin(2 * np.pi * 440 * np.arange(rate * seconds) / rate)).astype(np.float32)


@pytest.mark.parametrize(
    ("suffix", "rate", "channels"),
    [("wav", 16_000, 1), ("wav", 8_000, 6), ("flac", 96_000, 2), ("ogg", 22_050, 1), ("mp3", 44_100, 2)],
)
def test_any_file_comes_out_as_the_same_blocks(tmp_path, suffix, rate, channels):
    path = tmp_path / f"tone.{suffix}"
    soundfile.write(path, np.tile(tone(rate)[:, None], channels), rate)
    blocks = list(files.blocks(path))
    assert {(block.shape, block.dtype.name) for block in blocks} == {((BLOCK,), "float32")}
    assert np.std(np.concatenate(blocks) - tone(RATE)) < 0.02


def test_what_is_saved_comes_back_padded_to_a_whole_block(tmp_path):
    samples = tone(RATE)[: BLOCK + 7]
    files.save(tmp_path / "a.flac", samples)
    read = np.concatenate(list(files.blocks(tmp_path / "a.flac")))
    assert read == pytest.approx(np.pad(samples, (0, BLOCK - 7)), abs=1e-4)


def test_numbers_that_are_not_sound_are_tamed(tmp_path):
    soundfile.write(tmp_path / "a.wav", np.array([np.nan, np.inf, -9.0]), RATE, subtype="FLOAT")
    assert next(files.blocks(tmp_path / "a.wav"))[:3] == pytest.approx([0, 1, -1])


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: None, "No such file"),
        (lambda path: path.mkdir(), "directory"),
        (lambda path: path.touch(), "empty"),
        (lambda path: soundfile.write(path, np.zeros(0), RATE), "no sound"),
        (lambda path: path.write_text("four and five"), "not audio"),
    ],
)
def test_a_bad_file_is_refused_before_the_first_block(tmp_path, make, cause):
    make(tmp_path / "a.wav")
    with pytest.raises(AudioError, match=cause):
        files.blocks(tmp_path / "a.wav")


def test_a_file_cut_short_is_called_damaged(tmp_path):
    path = tmp_path / "a.flac"
    files.save(path, tone(RATE))
    path.write_bytes(path.read_bytes()[:-3000])
    with pytest.raises(AudioError, match="damaged"):
        list(files.blocks(path))


def test_a_file_that_cannot_be_written_is_named(tmp_path):
    with pytest.raises(AudioError, match="Cannot write"):
        files.save(tmp_path / "nowhere" / "a.wav", tone(RATE))


def wav(riff=None, data=None):
    """With those sizes in its header in place of the true ones."""
    soundfile.write(file := io.BytesIO(), tone(RATE), RATE, format="WAV")
    content = bytearray(file.getvalue())
    for at, size in ((4, riff), (40, data)):
        if size is not None:
            struct.pack_into("<I", content, at, size)
    return bytes(content)


@pytest.mark.parametrize(
    "sizes", [(), (0, 0), (36, 0), (356, 320), (2**32 - 1, 2**32 - 1), (2**31 + 36, 2**31)]
)
def test_a_wav_is_read_to_its_end_whatever_its_header_says(tmp_path, sizes):
    (tmp_path / "a.wav").write_bytes(wav(*sizes))
    assert np.concatenate(list(files.blocks(tmp_path / "a.wav"))) == pytest.approx(tone(RATE), abs=1e-4)


@pytest.mark.parametrize("name", ["-"] if sys.platform == "win32" else ["-", "/dev/stdin"])
def test_a_pipe_can_be_checked_and_then_read(name):
    script = f"from voice.files import *; blocks(Path({name!r})); print(len(list(blocks(Path({name!r})))))"
    assert int(subprocess.check_output([sys.executable, "-c", script], input=wav(0, 0))) == 2 * RATE // BLOCK


@pytest.mark.skipif(sys.platform == "win32", reason="a pipe has no name there")
@pytest.mark.parametrize(("subtype", "channels"), [("PCM_16", 1), ("PCM_U8", 1), ("PCM_24", 2), ("FLOAT", 2)])
def test_a_piped_wav_is_given_as_it_arrives(subtype, channels):
    soundfile.write(file := io.BytesIO(), np.tile(tone(RATE)[:, None], channels), RATE, subtype, format="WAV")
    content, (out, into) = file.getvalue(), os.pipe()
    blocks = files.blocks(Path(f"/dev/fd/{out}"))
    os.write(into, content[:4001])  # which ends inside a sample
    first = list(islice(blocks, 3))
    os.write(into, content[4001:16000])
    os.close(into)
    heard = np.concatenate([*first, *blocks])[:-BLOCK]
    assert len(heard) > 10 * BLOCK
    assert heard == pytest.approx(tone(RATE)[: len(heard)], abs=0.01)


def titled(kind):
    """As ffmpeg writes it to a pipe: a title before the samples, and no sizes."""
    with soundfile.SoundFile(file := io.BytesIO(), "w", RATE, 1, format=kind) as sound:
        sound.title = "Friday data"
        sound.write(tone(RATE))
    content = bytearray(file.getvalue())
    if kind == "RF64":
        content[20:44] = bytes(24)
    struct.pack_into("<I", content, content.rindex(b"data", 0, 200) + 4, 2**32 - 1)
    return bytes(content)


@pytest.mark.parametrize("kind", ["WAV", "RF64"])
@pytest.mark.parametrize("piped", [False, True])
def test_a_title_is_no_part_of_the_sound(tmp_path, kind, piped):
    (path := tmp_path / "a.wav").write_bytes(titled(kind))
    script = "from voice.files import *; save(Path('b.wav'), np.concatenate([*blocks(STDIN)]))"
    if piped:
        subprocess.run([sys.executable, "-c", script], input=titled(kind), cwd=tmp_path, check=True)
    heard = np.concatenate(list(files.blocks(tmp_path / "b.wav" if piped else path)))
    assert heard == pytest.approx(tone(RATE), abs=1e-4)


def encoded(kind):
    """Loud and then silent, so that its start is a poor guide to its length."""
    samples = np.pad(np.random.default_rng(0).normal(0, 0.2, 44_100), (0, 4 * 44_100))
    options = {"bitrate_mode": "VARIABLE", "compression_level": 0.4} if kind == "MP3" else {}
    soundfile.write(file := io.BytesIO(), samples, 44_100, format=kind, **options)
    return file.getvalue()


@pytest.mark.parametrize(
    "make",
    [
        lambda: encoded("MP3") * 2,
        lambda: encoded("OGG") + encoded("OGG"),
        lambda: (mp3 := encoded("MP3"))[mp3.find(b"\xff\xfb", 4) :],  # no length, as when written to a pipe
    ],
)
def test_a_file_that_cannot_be_read_to_its_end_says_so(tmp_path, make):
    (tmp_path / "a").write_bytes(make())
    with pytest.raises(AudioError, match=r"Only the start .* ffmpeg"):
        list(files.blocks(tmp_path / "a"))


@pytest.mark.parametrize(
    ("before", "after"),
    [(b"", b"TAG" + bytes(125)), (b"", b"APETAGEX" + bytes(9000)), (bytes(100), b"")],
    ids=["ID3", "APE", "padding"],
)
def test_what_surrounds_an_mp3_is_no_fault(tmp_path, before, after):
    (tmp_path / "a.mp3").write_bytes(before + encoded("MP3") + after)
    assert len(list(files.blocks(tmp_path / "a.mp3"))) == 5 * RATE // BLOCK


def test_a_phone_recording_gets_the_command_that_converts_it(tmp_path):
    (tmp_path / "memo.m4a").write_bytes(b"\0\0\0\x1cftypM4A \0\0\0\0M4A mp42isom")
    with pytest.raises(AudioError, match=r'ffmpeg -i ".*memo\.m4a" ".*memo\.wav"'):
        files.blocks(tmp_path / "memo.m4a")
