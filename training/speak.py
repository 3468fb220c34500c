"""Have synthetic voices say the scripted games and random lines, as sets like the benchmarks'.

usage: python -m training.speak DATA_FOLDER train|fit|test
"""

import json
import sys
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

import soundfile

from simulation import scripts, voices
from simulation.kokoro import Kokoro
from simulation.scenes import PLAYERS
from simulation.scripts import ENGLISH_VOICES, OTHER_VOICES, TEST_VOICES, Split
from training.lines import lines
from voice.audio import RATE, Samples

FAST_VOICES = ("flite:slt", "flite:rms", "flite:awb", "flite:kal16", "john", "cori", "ljspeech")
LINES_FOR_EACH_VOICE = 8

Say = Callable[[str, str, float], Samples]  # words, a voice and a speed


def games(folder: Path, split: Split, kokoro: Kokoro) -> None:
    """Writes `evenings.flac` and `evenings.json`, with a voice to a seat."""
    chance, spoken = Random(split), [scripts.read(path) for path in scripts.scripts(split)]
    for number, game in enumerate(spoken):
        cast = (TEST_VOICES * 5)[5 * number :] if split is Split.TEST else iter(lambda: _voice(chance), None)
        seats = dict(zip(game["players"], cast, strict=False))
        for line in (line for line in game["lines"] if "text" in line):
            line["voice"] = seats[line["speaker"]]
    said = [line for game in spoken for line in game["lines"] if "text" in line]
    _save(folder / "evenings", said, kokoro.say, {"games": spoken})


def natural_lines(folder: Path, split: Split, count: int, kokoro: Kokoro) -> None:
    """Writes `lines.flac` and `lines.json`."""
    chance, clips = Random(split), []
    texts = islice(_lines(chance, split), count)
    while some := [*islice(texts, LINES_FOR_EACH_VOICE)]:
        voice = _voice(chance)
        clips += [{"text": text, "kind": kind, "voice": voice} for text, kind in some]
    _save(folder / "lines", clips, kokoro.say, {"clips": clips})


def fast_lines(folder: Path, split: Split, count: int) -> None:
    """Writes `fast-lines.flac` and `.json`: many more wordings, in voices that are quick to make."""
    chance = Random(f"fast {split}")
    clips = [{"text": text, "kind": kind} for text, kind in islice(_lines(chance, split), count)]
    talk = [{"text": text, "kind": "talk"} for text in _scripted_talk(split)]
    clips += chance.sample(talk, min(count // 3, len(talk)))
    for clip in clips:
        (clip["voice"],) = chance.choices(FAST_VOICES, [3 if ":" in voice else 1 for voice in FAST_VOICES])
    _save(folder / "fast-lines", clips, lambda text, voice, _: voices.say(text, voice), {"clips": clips})


def _lines(chance: Random, split: Split) -> Iterator[tuple[str, str]]:
    """Those that are fitted to name the benchmarks' players."""
    return lines(chance, PLAYERS if split is Split.FIT else None)


def _scripted_talk(split: Split) -> Iterator[str]:
    for path in scripts.scripts(split):
        yield from (it["text"] for it in scripts.read(path)["lines"] if "text" in it and "means" not in it)


def _voice(chance: Random) -> str:
    """Two times in three, a blend."""
    english, other = chance.sample(ENGLISH_VOICES, 2), chance.choice(OTHER_VOICES)
    return chance.choice([english[0], other, "+".join(english), *[f"{english[0]}+{other}"] * 3])


def _save(stem: Path, clips: list[dict[str, Any]], say: Say, index: dict[str, Any]) -> None:
    """Says each clip, and notes in it where it lies in the one file."""
    chance = Random(0)
    stem.parent.mkdir(parents=True, exist_ok=True)
    with soundfile.SoundFile(stem.with_suffix(".flac"), "w", RATE, 1) as file:
        for clip in clips:
            samples = say(clip["text"], clip["voice"], chance.uniform(0.9, 1.2))
            clip |= {"start": file.frames, "end": file.frames + len(samples)}
            file.write(0.7 * samples / abs(samples).max())
    stem.with_suffix(".json").write_text(json.dumps(index, indent=0))


def everything(data: Path, split: Split) -> None:
    """All that the split needs."""
    kokoro, folder = Kokoro(data / "kokoro"), data / split
    games(folder, split, kokoro)
    if split is not Split.TEST:
        natural_lines(folder, split, 1100 if split is Split.TRAIN else 240, kokoro)
        fast_lines(folder, split, 1500 if split is Split.TRAIN else 600)


if __name__ == "__main__":
    everything(Path(sys.argv[1]), Split(sys.argv[2]))
