"""Gather the sound that the model practises on, as one reel for each source, with no transcripts."""

import json
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import accumulate
from math import inf
from pathlib import Path
from random import Random

import numpy as np
import soundfile
import soxr

from grammar.network import talk
from grammar.words import number
from simulation.corpus import SYNTHETIC_SETS, Corpus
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
    "table/kokoro": SYNTHETIC_SETS,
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


def gather(folder: Path, corpus: Corpus) -> None:
    """It needs Debian's package lists, ffmpeg and Flite."""
    adults = corpus.borrowed("training-speech", whole=True)
    save(folder / "adults/speechocean.opus", (line.samples for line in adults), inf)
    for name, sets in BORROWED.items():
        save(folder / f"{name}.opus", (line.samples for each in sets for line in corpus.borrowed(each)), inf)
    for name, (package, pattern, minutes) in RECORDED.items():
        save(folder / f"{name}.opus", recorded(package, pattern, Random(name)), minutes)
    for name, minutes in SYNTHETIC.items():
        clips = (say(line, f"flite:{name}") for line in lines(Random(name)))
        save(folder / f"synthetic/{name}.opus", clips, minutes)
