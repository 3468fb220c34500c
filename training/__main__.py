"""Rebuild the shipped weights in place, from a data folder. docs/developers/training.md gives its layout."""

import argparse
import hashlib
import json
import shutil
from collections.abc import Callable, Mapping
from itertools import islice
from math import ceil
from pathlib import Path
from random import Random

import numpy as np
import torch

from models.transcriber import TRANSCRIBER
from simulation.corpus import Corpus
from simulation.model import find
from simulation.scripts import Split
from threeman.sound import expectation
from threeman.sound.recognisers import Recognisers
from threeman.storage import paths
from training import finder, speak
from training.care import train as care
from training.clatter import train as clatter
from training.conversations import ANY_TALK, TABLE_TALK, Conversations
from training.judge import examples, fit
from training.transcriber import train as transcriber
from training.transcriber.cuts import LONGEST_S, SHORT_S, cuts
from voice.clatter import WEIGHTS as CLATTER_WEIGHTS
from voice.recognition import judge
from voice.recognition.finder import WEIGHTS as FINDER_WEIGHTS

RECORD = Path(__file__).with_name("outputs.json")

# It takes the shares of the talk, the number of steps, and any weights to go on from.
Learn = Callable[[Mapping[str, float], int, Path | None], None]


def train_clatter(data: Path, effort: float) -> list[Path]:
    speak.ensure(data, "train/lines")
    clatter.train(data, ceil(4000 * effort), CLATTER_WEIGHTS)
    return [CLATTER_WEIGHTS]


def train_finder(data: Path, effort: float) -> list[Path]:
    def learn(shares: Mapping[str, float], steps: int, start: Path | None) -> None:
        conversations = _conversations(data, shares, effort, seed=3 if start else 0)
        finder.train(islice(conversations, ceil(1.2 * steps)), steps, FINDER_WEIGHTS, start)

    finder.average(_two_rounds(learn, (2000, 1500), effort, FINDER_WEIGHTS, data), FINDER_WEIGHTS)
    return [FINDER_WEIGHTS]


def train_transcriber(data: Path, effort: float) -> list[Path]:
    def learn(shares: Mapping[str, float], steps: int, start: Path | None) -> None:
        conversations = _conversations(data, shares, effort, seed=2 if start else 1)
        heard = cuts(conversations, Random(0), SHORT_S if start else LONGEST_S)
        transcriber.train(TRANSCRIBER.base(paths.cache()), heard, steps, TRANSCRIBER.change, start)

    transcriber.average(
        *_two_rounds(learn, (1500, 2400), effort, TRANSCRIBER.change, data), TRANSCRIBER.change
    )
    return [TRANSCRIBER.change]


def train_care(data: Path, effort: float) -> list[Path]:
    return [care.train(data, effort)]


def fit_judge(data: Path, effort: float) -> list[Path]:
    speak.ensure(data, "fit/evenings", "fit/quick-lines")
    scenes = examples.Scenes(Corpus(data, Split.FIT), np.random.default_rng(0), noises=ceil(12 * effort))
    counts, recognisers = {scenes.game: 24, scenes.conversation: 42}, Recognisers.load(find())
    made = (make(number) for make, count in counts.items() for number in range(ceil(count * effort)))
    heard = [examples.examples(scene, recognisers.transcribe) for scene in made]
    fit.write(fit.fit(fit.Table.of(heard)), judge.WEIGHTS, expectation.WEIGHTS)
    for name, share in fit.worth(heard):
        print(f"Without {name}, the surprise grows by {share:.1%}.")
    return [judge.WEIGHTS, expectation.WEIGHTS]


# In order: each may learn from what those before it hear. Each gives the files that it wrote.
PARTS: dict[str, Callable[[Path, float], list[Path]]] = {
    "clatter": train_clatter,
    "finder": train_finder,
    "transcriber": train_transcriber,
    "care": train_care,
    "judge": fit_judge,
}


def _two_rounds(learn: Learn, steps: tuple[int, int], effort: float, weights: Path, data: Path) -> list[Path]:
    """The weights after any talk, and then after what a table says most. The data folder keeps both."""
    kept: list[Path] = []
    for shares, count in zip((ANY_TALK, TABLE_TALK), (ceil(it * effort) for it in steps), strict=True):
        if not (path := data / f"train/round-{len(kept) + 1}-{count}-steps-{weights.name}").exists():
            learn(shares, count, kept[-1] if kept else None)
            shutil.copy(weights, path)
        kept.append(path)
    return kept


def _conversations(data: Path, shares: Mapping[str, float], effort: float, seed: int) -> Conversations:
    speak.ensure(data, *(speak.SETS.keys() & {f"train/{name}" for name in shares}))
    return Conversations(Corpus(data, Split.TRAIN), shares, np.random.default_rng(seed), ceil(60 * effort))


def record(written: Path, effort: float) -> None:
    """A test holds each shipped file to this record, so that none comes from anywhere else."""
    entry = {"effort": effort, "sha256": hashlib.sha256(written.read_bytes()).hexdigest()}
    records = json.loads(RECORD.read_text()) | {written.relative_to(RECORD.parents[1]).as_posix(): entry}
    RECORD.write_text(json.dumps(records, indent=1, sort_keys=True) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", choices=PARTS, action="append")
    parser.add_argument("--effort", type=float, default=1, help="the share of the usual steps and scenes")
    args = parser.parse_args()
    torch.set_num_threads(1)  # for more cores, run the parts side by side
    for part in (part for part in PARTS if part in (args.only or PARTS)):
        for written in PARTS[part](args.data, args.effort):
            record(written, args.effort)


if __name__ == "__main__":
    main()
