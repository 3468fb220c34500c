"""Gather the sound that the model practises on, as one reel for each source. None of it needs a transcript.

usage: python -m training.corpus FOLDER BENCHMARK_FOLDER
Needs Debian's package lists, ffmpeg and Flite.
"""

import json
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import accumulate
from math import inf
from pathlib import Path
from random import Random

import numpy as np
import soundfile
import soxr

from benchmarks.recorded import NEAR_MISSES, TRAINED_ON, Recorded, half_of
from grammar.network import talk
from grammar.words import number
from simulation.voices import say, trimmed
from voice.audio import RATE, Samples

LONGEST = 6 * RATE  # of one clip
# Each reel's Debian package, its files there, and the most minutes to take.
RECORDED = {
    "english/allison": ("asterisk-core-sounds-en-g722", "*.g722", 20),
    "english/hedgehogs": ("hedgewars-data", "voices/*[!_]??/*.ogg", 10),
    "foreign/june": ("asterisk-core-sounds-fr-g722", "*.g722", 6),
    "foreign/carlo": ("asterisk-core-sounds-it-g722", "*.g722", 8),
    "foreign/czech": ("fillets-ng-data-cs", "*.ogg", 25),
    "foreign/dutch": ("fillets-ng-data-nl", "*.ogg", 15),
    "foreign/letters": ("klettres-data", "*.ogg", 12),
    "foreign/potatoes": ("ktuberling-data", "*.ogg", 15),
    "foreign/stamps": ("tuxpaint-stamps-default", "*_desc*.ogg", 35),
    "music/hedgehogs": ("hedgewars-data", "Music/*.ogg", 12),
    "noise/hedgehogs": ("hedgewars-data", "Sounds/*.ogg", 3),
}
# Flite's voices and their minutes. Piper's are left to the benchmarks.
SYNTHETIC = {"slt": 30, "rms": 30, "awb": 30, "kal16": 20}
# The benchmarks' sets for each reel.
BORROWED = {
    "remarks/speechocean": ("remarks",),
    "numbers/an4": ("human-pairs", "human-talk"),
    "headsets/fsdd": ("narrowband-pairs",),
    "table/kokoro": ("commands", "casual", *NEAR_MISSES),
}
WORDS = talk.common_words()


def recorded(package: str, pattern: str, chance: Random) -> Iterator[Samples]:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["apt-get", "download", "-qq", package], cwd=folder, check=True)
        subprocess.run(["dpkg", "-x", *Path(folder).glob("*.deb"), folder], check=True)
        paths = sorted(Path(folder).rglob(pattern))
        for path in chance.sample(paths, len(paths)):
            sound = _read(path)
            starts = range(0, len(sound) - RATE // 5, LONGEST)
            for start in chance.sample(starts, min(len(starts), 5)):
                if (piece := sound[start : start + LONGEST]).std() > 1e-3:
                    yield trimmed(piece)


def _read(path: Path) -> Samples:
    if path.suffix == ".g722":
        command = ["ffmpeg", "-v", "error", "-i", path, "-f", "f32le", "-"]
        return np.frombuffer(subprocess.check_output(command), np.float32)
    sound, rate = soundfile.read(path, dtype="float32", always_2d=True)
    return soxr.resample(sound.mean(1), rate, RATE)


def lines(chance: Random) -> Iterator[str]:
    """Phrases and numbers, and more of other words: or the model learns to hear dice in any murmur."""
    ways = defaultdict(list)
    for here, there, said, reported, odds in talk.network(chance.sample(WORDS, 60)):
        if said == reported or reported.startswith("["):  # all but the misheard words
            ways[here].append((there, said, odds**0.6))

    def phrase(here: int | None = 0) -> Iterator[str]:
        while here is not None:
            ((here, said, _),) = chance.choices(ways[here], [odds for *_, odds in ways[here]])
            yield said

    def common() -> str:
        return WORDS[int(len(WORDS) ** chance.random() ** 0.6) - 1]

    numbers = ["oh", "oh", *map(number, [*range(1, 7), *range(1, 7), *range(13), *range(20, 100, 10)])]
    short = [word for word in WORDS if len(word) <= 5]
    while True:
        for words in (
            [word for word in phrase() if word][:8] or [common()],
            chance.choices(numbers, k=chance.randint(2, 4)),
            chance.sample([chance.choice(numbers), *chance.sample(short, 2)], 3)[: chance.randint(2, 3)],
            [common() for _ in range(chance.randint(2, 6))],
            [common() for _ in range(chance.randint(2, 6))],
        ):
            yield chance.choice([" ", " ", " ", ", "]).join(words) + chance.choice("..!?")


def save(path: Path, clips: Iterable[Samples], minutes: float) -> None:
    """The clips end to end, and beside them where each begins."""
    kept, length = [], 0
    for clip in clips:
        kept.append(clip)
        if (length := length + len(clip)) > minutes * 60 * RATE:
            break
    path.parent.mkdir(parents=True, exist_ok=True)
    with soundfile.SoundFile(path, "w", RATE, 1, "OPUS", format="OGG", compression_level=0.89) as reel:
        for clip in kept:
            reel.write(clip)
    path.with_suffix(".json").write_text(json.dumps([0, *accumulate(map(len, kept))]))


def make(name: str) -> None:
    chance, folder = Random(name), Path(sys.argv[1])
    if name in RECORDED:
        package, pattern, minutes = RECORDED[name]
        save(folder / f"{name}.opus", recorded(package, pattern, chance), minutes)
    else:
        clips = (say(line, f"flite:{name}") for line in lines(chance))
        save(folder / f"synthetic/{name}.opus", clips, SYNTHETIC[name])


def borrow(folder: Path, benchmarks: Path) -> None:
    """The speech that the benchmarks set aside for training, and one half of their other speakers."""
    recorded = Recorded(benchmarks)
    save(
        folder / "adults/speechocean.opus", (clip.samples for clip in recorded.clips("training-speech")), inf
    )
    for reel, sets in BORROWED.items():
        clips = recorded.clips(*sets, half=TRAINED_ON)
        save(folder / f"{reel}.opus", (c.samples for c in clips if half_of(c.speaker) == TRAINED_ON), inf)


if __name__ == "__main__":
    borrow(*map(Path, sys.argv[1:]))
    with ProcessPoolExecutor() as pool:
        list(pool.map(make, [*SYNTHETIC, *RECORDED]))
