"""The one command that rebuilds the weights, on a tiny corpus, in a copy of the repository."""

import json
import shutil
import subprocess
import sys
from importlib.util import find_spec
from itertools import accumulate, cycle

import numpy as np
import pytest
import soundfile

from simulation import dice
from simulation.corpus import RECORDED_SETS, SYNTHETIC_SETS
from simulation.table import ROOT
from training.acoustics import reels
from voice import files
from voice.audio import RATE

PACKAGES = ("engine", "grammar", "models", "simulation", "threeman", "training", "voice")
WEIGHTS = [
    "voice/recognition/acoustics.npz",
    "voice/clatter.npz",
    "voice/recognition/speech.npz",
    "voice/recognition/same_voice.npz",
    "voice/recognition/judge.toml",
    "threeman/sound/expectation.toml",
]
SAID = {
    "calls/rolled-four-and-five": {"text": "Rolled four and five.", "kind": "roll"},
    "calls/undo-that": {"text": "Undo that.", "kind": "call"},
    "chatter/the-code-is-four-five-one-two": {"text": "The code is four five one two.", "kind": "talk"},
    "chatter/did-tom-bring-his-guitar": {"text": "", "kind": "talk"},
}
REELS = "adults english foreign synthetic music noise remarks numbers table headsets"


def write_set(stem, sounds, entries, index=None):
    stem.parent.mkdir(parents=True, exist_ok=True)
    soundfile.write(stem.with_suffix(".flac"), np.concatenate(sounds), RATE)
    for entry, sound, end in zip(entries, sounds, accumulate(map(len, sounds)), strict=True):
        entry |= {"start": end - len(sound), "end": end}
    stem.with_suffix(".json").write_text(json.dumps(index or {"clips": entries}))


def write_corpus(data):
    sounds = [np.concatenate([*files.blocks(ROOT / f"audio_fixtures/{name}.ogg")]) for name in SAID]
    borrowed = [
        f"benchmarks/{name}" for name in (*RECORDED_SETS, *SYNTHETIC_SETS, "training-speech", "party-noise")
    ]
    for stem in (*borrowed, "train/lines", "train/fast-lines", "fit/lines", "fit/fast-lines"):
        entries = [
            it | {"speaker": speaker} for speaker in ("coffee-orders", "another") for it in SAID.values()
        ]
        write_set(data / stem, 2 * sounds, entries)
    for split in ("train", "fit"):
        lines = [it | {"speaker": name} for it, name in zip(SAID.values(), cycle(["Sam", "Tom"]))]
        lines[0]["means"] = "rolled four and five"
        game = {"rules": "classic", "players": ["Sam", "Alex", "Tom"], "lines": [{"throws": "Sam"}, *lines]}
        write_set(data / split / "evenings", sounds, lines, {"games": [game]})
    chance = np.random.default_rng(0)
    kinds = [{"kind": kind, "licence": "CC0", "source": kind, "path": kind} for kind in ("throw", "other")]
    write_set(data / "benchmarks/table-sounds", [dice.throw(chance), dice.other_sound(chance)], kinds)
    for name in REELS.split():
        reels.save(data / f"reels/{name}/tiny.opus", sounds[:1], minutes=1)


@pytest.mark.skipif(not find_spec("torch"), reason="training needs PyTorch, which .ci/run installs")
def test_every_weight_is_rebuilt_and_loads_and_what_went_in_is_recorded(tmp_path, model):
    for package in PACKAGES:
        shutil.copytree(ROOT / package, tmp_path / package)
    write_corpus(tmp_path / "data")

    def run(*arguments):
        done = subprocess.run(
            [sys.executable, "-m", *arguments], cwd=tmp_path, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr

    # The judge goes first, as networks that have had one step find it nothing to learn from.
    for parts in (["judge"], ["acoustics", "same-voice", "clatter", "speech"]):
        run("training", "data", "--effort", "0.0001", *(f"--only={part}" for part in parts))
    assert not [name for name in WEIGHTS if (tmp_path / name).read_bytes() == (ROOT / name).read_bytes()]
    record = json.loads((tmp_path / "training/inputs.json").read_text())
    assert {part["effort"] for part in record.values()} == {0.0001}
    assert "train/lines.flac" in record["speech"]["sha256"]
    run(
        "threeman", "hear", ROOT / "audio_fixtures/calls/yes.ogg", "--players", "Sam,Tom,Al", "--model", model
    )
