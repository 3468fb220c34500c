"""Have synthetic voices say the scripted games and random lines, as sets like the benchmarks'.

usage: python -m training.speak DATA_FOLDER SET...
"""

import json
import sys
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

import soundfile

from simulation import scripts, voices
from simulation.kokoro import Kokoro
from simulation.scripts import ENGLISH_VOICES, OTHER_VOICES, PLAYERS, TEST_VOICES, Split
from training.lines import BROAD, RARE, TABLE, Shares, lines
from voice.audio import RATE, Samples

QUICK_VOICES = {"flite:slt": 3, "flite:rms": 3, "flite:awb": 3, "flite:kal16": 2, "john": 3, "ljspeech": 3}
LINES_FOR_EACH_VOICE = 6

Say = Callable[[str, str, float], Samples]  # words, a voice and a speed


def games(stem: Path, data: Path, split: Split) -> None:
    """With a voice to a seat."""
    chance, spoken = Random(split), [scripts.read(path) for path in scripts.scripts(split)]
    for number, game in enumerate(spoken):
        cast = (TEST_VOICES * 5)[5 * number :] if split is Split.TEST else iter(lambda: _voice(chance), None)
        seats = dict(zip(game["players"], cast, strict=False))
        for line in (line for line in game["lines"] if "text" in line):
            line["voice"] = seats[line["speaker"]]
    said = [line for game in spoken for line in game["lines"] if "text" in line]
    _save(stem, said, Kokoro(data / "kokoro").say, {"games": spoken})


def natural_lines(stem: Path, data: Path, count: int, shares: Shares = BROAD) -> None:
    chance, clips = Random(stem.name), _random_lines(stem, data, count, shares)
    for first in range(0, count, LINES_FOR_EACH_VOICE):
        voice = _voice(chance)
        for clip in clips[first : first + LINES_FOR_EACH_VOICE]:
            clip["voice"] = voice
    _save(stem, clips, Kokoro(data / "kokoro").say, {"clips": clips})


def quick_lines(stem: Path, data: Path, count: int, shares: Shares = BROAD) -> None:
    """Many more wordings and names, in voices that are quick to make."""
    chance, clips = Random(stem.name), _random_lines(stem, data, count, shares)
    for clip in clips:
        (clip["voice"],) = chance.choices([*QUICK_VOICES], [*QUICK_VOICES.values()])
    _save(stem, clips, lambda text, voice, _: voices.say(text, voice), {"clips": clips})


def _random_lines(stem: Path, data: Path, count: int, shares: Shares) -> list[dict[str, Any]]:
    """Those that the judge is fitted to name the benchmarks' players."""
    players = PLAYERS if stem.parent.name == Split.FIT else ()
    written = lines(
        shares, Random(" ".join([stem.name, *players])), data / "benchmarks/care-lines.tsv", players
    )
    return [line._asdict() for line in islice(written, count)]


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
            samples = say(clip["text"], clip["voice"], chance.uniform(0.85, 1.25))
            clip |= {"start": file.frames, "end": file.frames + len(samples)}
            file.write(0.7 * samples / abs(samples).max())
    stem.with_suffix(".json").write_text(json.dumps(index, indent=0))


SETS: dict[str, Callable[[Path, Path], None]] = {
    "train/quick-lines": partial(quick_lines, count=3000),
    "train/lines": partial(natural_lines, count=700),
    "train/more-lines": partial(natural_lines, count=900),
    "train/table-lines": partial(natural_lines, count=650, shares=TABLE),
    "train/more-table-lines": partial(natural_lines, count=650, shares=TABLE),
    "train/rare-lines": partial(quick_lines, count=2500, shares=RARE),
    "fit/quick-lines": partial(quick_lines, count=300),
    "fit/evenings": partial(games, split=Split.FIT),
    "test/evenings": partial(games, split=Split.TEST),
}


def ensure(data: Path, *names: str) -> None:
    """Makes those of the sets that are missing."""
    for name in names:
        if not (data / f"{name}.json").exists():
            SETS[name](data / name, data)


if __name__ == "__main__":
    ensure(Path(sys.argv[1]), *sys.argv[2:])
