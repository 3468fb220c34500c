"""Synthetic speech, in Piper's voices, which are downloaded once, and in Flite's."""

import io
import subprocess
from functools import cache

import numpy as np
import piper
import soundfile
import soxr

from models import voices
from threeman.storage import paths
from voice.audio import BLOCK, RATE, Samples
from voice.synthesis.worker import load_piper

GAP = 2.5  # seconds between calls, so that none amends the one before
LEVEL = 0.05
HISS = LEVEL / 100  # exact silence would look like a dead microphone
PITCHES = {"": 1.0, "low": 0.92, "high": 1.08}


@cache
def _voice(name: str) -> piper.PiperVoice:
    return load_piper(voices.locate(name, paths.cache()))


def speech(text: str, voice: str) -> Samples:
    """`voice` is a Piper voice, perhaps with a pitch: "john", "cori low"."""
    name, _, pitch = voice.partition(" ")
    chunks = list(_voice(name).synthesize(text, piper.SynthesisConfig(length_scale=1.1)))
    samples = np.concatenate([chunk.audio_float_array for chunk in chunks])
    samples = soxr.resample(samples, chunks[0].sample_rate * PITCHES[pitch], RATE)
    return np.asarray(samples * LEVEL / samples.std(), np.float32)


def silence(seconds: float) -> Samples:
    return np.zeros(int(seconds * RATE), np.float32)


def scene(lines: tuple[str, ...], cast: list[str]) -> Samples:
    """The lines, spoken by each voice in turn. A line such as "(6)" is that many seconds of silence."""
    parts = []
    for place, line in enumerate(lines):
        parts.append(silence(GAP if place else 1))
        parts.append(silence(float(line[1:-1])) if line[0] == "(" else speech(line, cast[place % len(cast)]))
    samples = np.concatenate([*parts, silence(1)])
    return samples + HISS * np.random.default_rng(0).standard_normal(len(samples), np.float32)


def say(text: str, voice: str) -> Samples:
    """In a Piper voice ("john low") or one of Flite's ("flite:slt high"), with no silence around it."""
    if voice.startswith("flite:"):
        name, _, pitch = voice.removeprefix("flite:").partition(" ")
        wav = subprocess.check_output(["flite", "-voice", name, "-t", text, "-o", "/dev/stdout"])
        samples, rate = soundfile.read(io.BytesIO(wav), dtype="float32")
        samples = soxr.resample(samples, rate * PITCHES[pitch], RATE)
    else:
        samples = speech(text, voice)
    samples = trimmed(samples)
    return samples * LEVEL / samples.std()


def trimmed(samples: Samples) -> Samples:
    """From the first block to the last that is within 35 dB of the loudest."""
    power = (samples[: len(samples) // BLOCK * BLOCK].reshape(-1, BLOCK) ** 2).mean(1)
    first, *_, last = np.flatnonzero(power > power.max() / 10**3.5)
    return samples[first * BLOCK : (last + 1) * BLOCK]
