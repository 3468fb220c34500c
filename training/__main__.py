"""Rebuild the shipped weights in place, from a data folder. docs/training.md gives its layout."""

import argparse
import hashlib
import json
from collections.abc import Callable
from functools import cache
from itertools import islice
from math import ceil
from pathlib import Path

import numpy as np
import torch

from grammar.network import talk
from simulation.corpus import Corpus
from simulation.model import find
from simulation.scripts import Split
from threeman.sound import expectation
from training.acoustics import reels, tune
from training.clatter import train as clatter
from training.judge import examples, fit
from training.same_voice import train as same_voice
from training.speech import train as speech
from training.speech.conversations import Conversations
from voice.recognition import judge
from voice.recognition.model import Model
from voice.recognition.speech import WEIGHTS as SPEECH_WEIGHTS

RECORD = Path(__file__).with_name("inputs.json")


def acoustics(data: Path, effort: float) -> list[str]:
    tune.tune(find(), _reels(data), effort)
    return ["reels"]


def voices(data: Path, effort: float) -> list[str]:
    same_voice.train(_reels(data), effort)
    return ["reels"]


def dice(data: Path, effort: float) -> list[str]:
    clatter.train(data / "benchmarks", ceil(4000 * effort))
    return ["benchmarks"]


def utterances(data: Path, effort: float) -> list[str]:
    conversations = Conversations(_spoken(data, Split.TRAIN), np.random.default_rng(0), ceil(60 * effort))
    speech.train([*islice(conversations, ceil(1500 * effort))], ceil(2050 * effort), SPEECH_WEIGHTS)
    return ["benchmarks", Split.TRAIN]


def weights(data: Path, effort: float) -> list[str]:
    scenes, model = (
        examples.Scenes(_spoken(data, Split.FIT), np.random.default_rng(0), ceil(12 * effort)),
        Model(find()),
    )
    counts = {scenes.game: 12, scenes.conversation: 50, scenes.quiet_room: 16}
    made = (make(number) for make, count in counts.items() for number in range(ceil(count * effort)))
    recognisers = cache(lambda *players: model.for_network(talk.network([name.lower() for name in players])))
    heard = [examples.examples(scene, recognisers(*scene.players).transcribe) for scene in made]
    fit.write(fit.fit(fit.Table.of(heard)), judge.WEIGHTS, expectation.WEIGHTS)
    for name, share in fit.worth(heard):
        print(f"Without {name}, the surprise grows by {share:.1%}.")
    return ["benchmarks", Split.FIT]


# In order: each may learn from what those before it hear. Each gives the folders that it read.
PARTS: dict[str, Callable[[Path, float], list[str]]] = {
    "acoustics": acoustics,
    "same-voice": voices,
    "clatter": dice,
    "speech": utterances,
    "judge": weights,
}


def _reels(data: Path) -> Path:
    if not (folder := data / "reels").exists():
        reels.gather(folder, Corpus(data, Split.TRAIN))
    return folder


def _spoken(data: Path, split: Split) -> Corpus:
    if not (data / split).exists():
        from training import speak  # which needs Kokoro, where ready-made speech does not

        speak.everything(data, split)
    return Corpus(data, split)


def record(part: str, data: Path, folders: list[str], effort: float) -> None:
    files = sorted(path for folder in folders for path in (data / folder).rglob("*") if path.is_file())
    digests = {
        path.relative_to(data).as_posix(): hashlib.sha256(path.read_bytes()).hexdigest() for path in files
    }
    earlier = json.loads(RECORD.read_text()) if RECORD.exists() else {}
    RECORD.write_text(json.dumps(earlier | {part: {"effort": effort, "sha256": digests}}, indent=1) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", choices=PARTS, action="append")
    parser.add_argument("--effort", type=float, default=1, help="the share of the usual steps and scenes")
    args = parser.parse_args()
    torch.set_num_threads(1)  # the networks are too small to gain from more
    for part in (part for part in PARTS if part in (args.only or PARTS)):
        record(part, args.data, PARTS[part](args.data, args.effort), args.effort)


if __name__ == "__main__":
    main()
