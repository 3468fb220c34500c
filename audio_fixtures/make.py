"""Synthesise the recordings that the manifests list and that do not exist yet.

usage: python -m audio_fixtures.make
Needs the dev dependencies, and downloads the Piper voices once.
"""

from functools import cache
from pathlib import Path

import numpy as np
import piper
import soxr

from models import voices
from threeman import fixtures, home
from voice import recording
from voice.audio import RATE, Samples

ROOT = Path(__file__).parents[1]
GAP = 2.5  # seconds between calls, so that none amends the one before
LEVEL = 0.05
HISS = LEVEL / 100  # exact silence would look like a dead microphone
PITCHES = {"": 1.0, "low": 0.92, "high": 1.08}


@cache
def _voice(name: str) -> piper.PiperVoice:
    return piper.PiperVoice.load(voices.locate(name, home.cache()))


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


def main() -> None:
    for manifest in (*ROOT.glob("audio_fixtures/*/manifest.toml"), ROOT / "threeman/demo/manifest.toml"):
        for each in fixtures.read(manifest.parent).recording:
            if not (path := manifest.parent / each.file).exists():
                recording.save(path, scene(each.says, each.voice.split(", ")))
                print(path.relative_to(ROOT))


if __name__ == "__main__":
    main()
