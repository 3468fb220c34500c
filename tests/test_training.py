"""The one command that rebuilds the weights, on a tiny corpus, in a copy of the repository."""

import hashlib
import json
import os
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
from simulation.model import CACHE
from simulation.table import ROOT
from voice import files
from voice.audio import RATE

PACKAGES = ("engine", "grammar", "models", "simulation", "threeman", "training", "voice")
RECORD = json.loads((ROOT / "training/outputs.json").read_text())
SAID = {
    "calls/rolled-four-and-five": {"text": "Rolled four and five."},
    "calls/give-dice-to-sam": {"text": "Give dice to Sam.", "names": ["Sam"]},
    "chatter/the-code-is-four-five-one-two": {"text": "The code is four five one two."},
    "chatter/did-tom-bring-his-guitar": {"text": ""},
}


OWN_SETS = [f"train/{kind}lines" for kind in ("", "more-", "quick-", "table-", "more-table-", "rare-")]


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
    for stem in (*borrowed, *OWN_SETS, "fit/quick-lines"):
        entries = [
            it | {"speaker": speaker} for speaker in ("coffee-orders", "another") for it in SAID.values()
        ]
        write_set(data / stem, 2 * sounds, entries)
    lines = [it | {"speaker": name} for it, name in zip(SAID.values(), cycle(["Sam", "Tom"]))]
    lines[0]["means"] = "rolled four and five"
    game = {"rules": "classic", "players": ["Sam", "Alex", "Tom"], "lines": [{"throws": "Sam"}, *lines]}
    for stem in ("fit/evenings", "benchmarks/evenings"):
        write_set(data / stem, sounds, lines, {"games": [game]})
    chance = np.random.default_rng(0)
    kinds = [{"kind": kind, "licence": "CC0", "source": kind, "path": kind} for kind in ("throw", "other")]
    write_set(data / "benchmarks/table-sounds", [dice.throw(chance), dice.other_sound(chance)], kinds)
    care = ["label\tkind\tline", "care\tdriving\t{name} is driving", "talk\tgame\t{name} has the hat"]
    (data / "benchmarks/care-lines.tsv").write_text("\n".join(care))


def digest(path):
    return hashlib.sha256(path.read_bytes()).hexdigest()


def test_every_shipped_weight_is_what_a_full_run_of_the_command_wrote():
    shipped = [
        path
        for name in PACKAGES
        for path in (ROOT / name).rglob("*")
        if path.suffix in (".npz", ".safetensors")
    ]
    assert {path.relative_to(ROOT).as_posix() for path in shipped} < RECORD.keys()
    assert {name: {"effort": 1, "sha256": digest(ROOT / name)} for name in RECORD} == RECORD


@pytest.mark.skipif(not find_spec("torch"), reason="training needs PyTorch, which .ci/run installs")
def test_every_weight_is_rebuilt_and_loads(tmp_path, model, monkeypatch):
    for package in PACKAGES:
        shutil.copytree(ROOT / package, tmp_path / package)
    write_corpus(tmp_path / "data")
    # Preparing a model replaces the one that was prepared before, which other tests are using.
    monkeypatch.setenv("THREEMAN_MODEL", str(model))
    shutil.copytree(
        CACHE, tmp_path / "cache", ignore=shutil.ignore_patterns("lock"), copy_function=os.symlink
    )
    monkeypatch.setenv("THREEMAN_CACHE", str(tmp_path / "cache"))

    def run(*arguments):
        done = subprocess.run(
            [sys.executable, "-m", *arguments], cwd=tmp_path, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr

    # The judge goes first, as networks that have had one step find it nothing to learn from.
    for parts in (["judge"], ["clatter", "finder", "transcriber", "care"]):
        run("training", "data", "--effort", "0.0001", *(f"--only={part}" for part in parts))
    record = json.loads((tmp_path / "training/outputs.json").read_text())
    assert record == {name: {"effort": 0.0001, "sha256": digest(tmp_path / name)} for name in RECORD}
    assert not [name for name in RECORD if record[name]["sha256"] == RECORD[name]["sha256"]]
    run(
        "threeman", "hear", ROOT / "audio_fixtures/calls/yes.ogg", "--players", "Sam,Tom,Al", "--model", model
    )
